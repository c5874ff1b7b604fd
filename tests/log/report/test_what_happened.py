"""A report tells each clue as it happened, and gives each answer to whoever gave it."""

import re

import pytest

from showctl.engine.director import Origin
from showctl.engine.races import Press
from tests.log.report.support import report_of, rows_of
from tests.log.report.test_results import at_board
from tests.support import SCENARIOS, Game

SHEET = "category,clue,response,round\nRivers,Longest,Nile,1\nRivers,Widest,Amazon,1\nMaps,Last,Atlas,final"


def rivers(**options):
    return at_board(questions=SHEET, options={"values": [[200, 400]], "daily_doubles": [0], **options})


def wagered():
    return rivers().play("adjust Ana 500; adjust Ben 300; to-final; until wager; wager Ana 100; wager Ben 50")


def writing():
    game = Game(format="fifth-grader", rules="tv", options={"classmates": ["Kit", "Lou"]})
    return game.play("until classmate; classmate Kit; until pick; pick 1 1; write Ana Mine; write Kit Theirs")


def page_of(game, folder):
    return report_of(game, folder, ".html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("start", "script", "result"),
    [
        (rivers, "pick A1; arm; buzz Ana; wrong; buzz Ben; right", "Right: Ben"),
        (rivers, "pick A1; arm; buzz Ana; wrong; pass", "No right answer"),
        (rivers, "pick A1; pass", "No answer"),
        (rivers, "practice; arm; buzz Cy; right", "Right: Cy"),
        (rivers, "adjust Ana 5; adjust Ben 5; end-game; tiebreak; arm; buzz Ben; wrong; pass", "No right answer"),
        (writing, "next; answer; wrong; save; right", "Saved by Kit!"),
        (writing, "next; answer; wrong; save; wrong", "Wrong: Ana"),
        (writing, "next; copy; right", "Right: Ana, with Kit’s answer"),
        (writing, "next; walk", "Ana walked away"),
    ],
)
def test_clue_has_the_result_that_aired(start, script, result, tmp_path):
    game = start().play(script)
    assert game.view("audience").stage.result.text == result
    assert rows_of(game, tmp_path)("clue", "result", "first_result") == [(result, "")]
    assert f">{result}</p>" in page_of(game, tmp_path)


def test_clue_that_is_still_open_or_was_taken_back_has_no_result(tmp_path):
    game = rivers().play("pick A2; pass; undo; undo; pick A1; arm; buzz Ana; wrong")
    assert rows_of(game, tmp_path)("clue", "result") == [("",), ("",)]


def test_result_follows_a_correction_and_keeps_what_aired(tmp_path):
    game = rivers().play("pick A1; arm; buzz Ana; wrong; pass; next; overturn 1 A1 Ana")
    assert rows_of(game, tmp_path)("clue", "result", "first_result") == [("Right: Ana", "No right answer")]


def test_saved_miss_is_wrong_and_names_the_cheats_and_the_classmate(tmp_path):
    rows = rows_of(writing().play("next; peek; answer; wrong; right Kit; save"), tmp_path)
    assert rows("response", "player", "right", "paid", "note", "written") == [
        ("Ana", False, 1000, "Peeked at Kit, Saved by Kit", "Mine"),
        ("Kit", True, 0, "Peek + Save", "Theirs"),
    ]
    assert rows("clue", "text") == [("Ana wrong, +$1,000 (Peeked at Kit, Saved by Kit); Kit right (Peek + Save)",)]
    assert ("Ana", 0, 1) in rows("standing", "player", "right_responses", "wrong_responses")


def test_copied_answer_is_the_helpers_even_after_they_are_replaced(tmp_path):
    game = writing().play("next; copy; right; replace-player Kit Zed")
    rows = rows_of(game, tmp_path)
    assert rows("response", "player", "note", "written", "written_by") == [
        ("Ana", "Copied Kit", "Theirs", "Kit"),
        ("Kit", "Copy", "Theirs", ""),
    ]
    assert rows("clue", "result") == [("Right: Ana, with Kit’s answer",)]
    assert "Mine" not in page_of(game, tmp_path).partition('id="log"')[0]


def test_real_dice_that_settled_a_race_are_told(tmp_path):
    game = rivers(buzz_tie="die", dice="table").play("pick A1; arm; buzz Ana Ben; roll Ana 6; roll Ben 1; undo")
    game.play("undo; roll Ana 2; roll Ben 5; wrong; buzz Cy")
    told = "Ben won on the dice (Ana 2, Ben 5)"
    assert rows_of(game, tmp_path)("press", "player", "settled") == [("Ana", told), ("Ben", told), ("Cy", "")]
    assert f">{told}<" in page_of(game, tmp_path)


@pytest.mark.parametrize(
    ("tie", "opening", "told"),
    [("die", "pick A1", "won on the dice"), ("draw", "pick A1", "won the draw"), ("die", "practice", "won the draw")],
)
def test_computers_dice_and_draws_are_told(tie, opening, told, tmp_path):
    game = rivers(buzz_tie=tie).play(f"{opening}; arm; buzz Ana Ben; until right")
    rows, told = rows_of(game, tmp_path), f"{game.state().responding} {told}"
    assert [settled.startswith(told) for (settled,) in rows("press", "settled")] == [True, True]
    assert any(told in text for (text,) in rows("record", "text"))


def test_delayed_press_says_so_and_has_no_measured_time(tmp_path):
    game = rivers().play("pick A1; wait 1")
    game.director.press([Press(3, game.now(), "phone", late_ms=90)], Origin("phone"))
    game.play("wait 1; arm; wait 0.5")
    presses = [Press(1, game.now() - 0.017, "board"), Press(2, game.now(), "phone", late_ms=60)]
    game.director.press(presses, Origin("phone"))
    game.wait(1)
    rows = rows_of(game, tmp_path)
    assert rows("press", "player", "margin_ms", "reaction_ms", "late_ms") == [
        ("Cy", None, None, 90),
        ("Ana", 0, 483, None),
        ("Ben", None, None, 60),
    ]
    assert ("Ben", 1, None) in rows("standing", "player", "races_entered", "best_reaction_ms")
    page = page_of(game, tmp_path)
    assert page.count("Ben beaten; the press arrived 60 ms late") == 2
    assert page.count("Cy early; the press arrived 90 ms late") == 2
    assert "+17 ms" not in page


def test_withheld_answer_is_marked_wherever_it_is_printed(tmp_path):
    game = writing().play("write Kit Rude; withhold Kit; withhold Ana; undo; next; copy; wrong")
    rows = rows_of(game, tmp_path)
    assert rows("response", "player", "written", "withheld") == [("Ana", "Rude", True), ("Kit", "Rude", True)]
    assert [text for (text,) in rows("record", "text") if " wrote" in text] == [
        "Ana wrote: Mine",
        "Kit wrote: Theirs (answer withheld)",
        "Kit wrote: Rude (answer withheld)",
    ]
    page = page_of(game, tmp_path)
    assert page.count(">Rude</q>") == page.count(">Withheld</span>") == 2


def test_undo_and_redo_name_the_clue(tmp_path):
    game = rivers().play("pick A2; undo; pick A1; arm; buzz Ana; right; undo; redo; next")
    game.play("to-final; until wager; wager Ana 5; undo")
    assert [text for (text,) in rows_of(game, tmp_path)("correction", "text")] == [
        "Took back: Picked Rivers for $400",
        "Took back: Ana right, +$200 (Rivers, $200)",
        "Restored: Ana right, +$200 (Rivers, $200)",
        "Took back: Ana’s wager (Final Jeopardy!)",
    ]


@pytest.mark.parametrize(
    ("script", "texts", "result"),
    [
        ("buzz Ana; wrong; REPLACE; buzz Ben; right", "Ana wrong, −$200; Ben right, +$200", "Right: Ben"),
        ("buzz Ana; REPLACE; right", "Ana right, +$200", "Right: Ana"),
        ("buzz Ana; right; REPLACE; undo; redo; rename Ana Anna", "Anna right, +$200", "Right: Anna"),
        ("buzz Ana; REPLACE; undo; arm; buzz Dee; right", "Dee right, +$200", "Right: Dee"),
        ("buzz Ben; wrong; REPLACE; buzz Dee; right", "Ben wrong, −$200; Dee right, +$200", "Right: Dee"),
        ("buzz Ana; wrong; pass; next; REPLACE; overturn 1 A1 Dee", "Ana right, +$200 (overturned)", "Right: Ana"),
    ],
)
def test_answer_stays_with_a_player_who_is_replaced_during_a_clue(script, texts, result, tmp_path):
    game = rivers().play("pick A1; arm;" + script.replace("REPLACE", "replace-player Ana Dee"))
    assert rows_of(game, tmp_path)("clue", "text", "result") == [(texts, result)]


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("next; write Ana Atlas; REPLACE; next", "Ana right, +$100 on a wager of $100"),
        ("next; transcribe Ana Atlas; REPLACE; next", "Ana right, +$100 on a wager of $100"),
        ("next; next; REPLACE; transcribe Dee Atlas", "Ana right, +$100 on a wager of $100"),
        ("REPLACE; next; write Dee Atlas; next", "Dee right, +$100 on Ana’s wager of $100"),
        ("next; write Ana Globe; REPLACE; write Dee Atlas; next", "Dee right, +$100 on Ana’s wager of $100"),
        ("REPLACE; wager Dee 7; next; write Dee Atlas; next", "Dee right, +$7 on a wager of $7"),
    ],
)
def test_final_answer_belongs_to_whoever_wrote_it(script, text, tmp_path):
    game = wagered().play(script.replace("REPLACE", "replace-player Ana Dee") + "; right Dee; wrong Ben; until end")
    rows = rows_of(game, tmp_path)
    assert rows("clue", "text") == [(f"Ben wrong, −$50 on a wager of $50; {text}",)]
    right = dict(rows("standing", "player", "right_responses") + rows("left", "player", "right_responses"))
    assert [name for name, count in right.items() if count] == [text.split()[0]]


def test_race_is_not_won_by_somebody_who_pressed_early_and_was_replaced(tmp_path):
    game = rivers().play("pick A1; buzz Ana; replace-player Ana Dee; wait 1; arm; buzz Dee")
    rows = rows_of(game, tmp_path)
    assert rows("left", "player", "races_won") == [("Ana", 0)]
    assert ("Dee", 1) in rows("standing", "player", "races_won")


def test_right_to_left_name_is_set_apart_from_the_amount_beside_it(tmp_path):
    game = rivers().play("rename Ana דנה; pick A1; arm; buzz Ben דנה@12")
    assert "<bdi>דנה</bdi> +12 ms" in page_of(game, tmp_path)


def test_page_says_what_went_with_a_seat_and_the_chart_names_who_answered(tmp_path):
    game = rivers().play("pick A1; arm; buzz Ana; right; next; replace-player Ana Dee; pick A2; arm; buzz Dee; right")
    page = page_of(game, tmp_path)
    assert "Score, Coryat score and the line in the chart belong to the seat" in page
    assert "Rivers, $200: Ana $200" in page and "Rivers, $400: Dee $600" in page and "Ana, then Dee" in page


def test_page_gives_the_score_that_each_player_carried_in_even_if_they_joined_late(tmp_path):
    second = {"format": "fifth-grader", "rules": "home", "questions": str(SCENARIOS / "grades.csv")}
    game = at_board(game=[{}, second | {"advance": [1], "carry_scores": True}])
    game.play("adjust Ben 700; adjust Cy 100; end-game; next; advance; next; add-player Cy; adjust Cy 5; adjust Ben 50")
    table = page_of(game, tmp_path).split('id="game-2"')[1].split("</table>")[0]
    assert "Began with" in table and re.findall(r">(\$\d+)<", table) == ["$750", "$700", "$105", "$100"]


def test_a_correction_that_changes_the_winner_says_so(tmp_path):
    game = wagered().play("next; next; wrong Ana; wrong Ben; until end; adjust Ben 60; overturn final Ben")
    assert rows_of(game, tmp_path)("correction", "text")[-1][0].endswith("; Game won by Ben")
