"""Decks, picking, swapping, and what `check` says of a sheet (G2)."""

import pytest
from msgspec import structs

from showctl.engine.director import Origin
from showctl.engine.reloading import reload
from showctl.formats.fifth_grader.decks import MAX_CARDS_PER_DECK
from tests.formats.fifth_grader.shows import ask, home, win
from tests.formats.playing import action, answers, cells, offered, problems, refusal, stage
from tests.support import SCENARIOS, Game

SHEET = (SCENARIOS / "grades.csv").read_text(encoding="utf-8")
ONE_CARD = "grade,question,answer\n1,Only question,Only answer\n"


def text(game, script):
    return stage(game.play(script)).card.text


def dealt(game):
    state = game.play("until pick").show.game
    return [state.question(space.slot).clue for space in state.turn.spaces]


def test_pick_takes_the_first_free_space_unless_one_is_named():
    game = home()
    assert text(game, ask("4 2")) == "Question 4-2"
    assert stage(game).card.heading == "4th Grade Spelling"
    assert text(game, "answer; right;" + ask(4)) == "Question 4-1"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pick", "GRADE [SPACE]"),
        ("pick 6", "1 to 5, or million"),
        ("pick 1 3", "from 1 to 2"),
        ("pick 1 1", "That space of grade 1 is marked"),
        ("pick MILLION", "once every space is marked"),
    ],
)
def test_bad_pick_is_refused_with_its_reason(line, reason):
    assert reason in refusal(home().play(win(1) + "until pick"), line)


def test_unplayed_cards_go_back_and_played_ones_do_not():
    game = home().play(win("1 2") + "end-turn")
    assert dealt(game)[:4] == ["Question 1-1", "Question 1-3", "Question 2-1", "Question 2-2"]


def test_shuffle_follows_the_seed_and_keeps_each_deck_apart():
    cards = dealt(home(shuffle=True))
    assert cards == dealt(home(shuffle=True)) != dealt(home(shuffle=True, seed=8))
    assert [card[9] for card in cards] == list("1122334455M")
    assert dealt(home(shuffle=True, questions=SHEET + "1,Art,One more,Answer\n"))[2:] == cards[2:]


def test_board_shows_subjects_only_if_the_sheet_has_them():
    assert cells(home().play("until pick"))["1 2"].label == "Spelling"
    assert cells(home(questions=ONE_CARD).play("until pick"))["1 1"].label == "Question 1"


def test_empty_deck_gives_blank_cards_each_with_its_own_answers():
    game = home(questions=ONE_CARD)
    assert text(game, "until pick; pick 2; write Ben Badger") == ""
    assert "of your own" in stage(game, "host").card.notes
    game.play("next; answer; right; expect score Ana 1000; end-turn; until pick; pick 2")
    assert answers(game, "host")["Ben"].text == ""


def test_spoiled_question_is_swapped_for_one_of_its_grade_and_its_answers_are_dropped():
    game = home().play("until pick; pick 3; write Ben Badger")
    assert [choice.label for choice in action(game, "swap").inputs[0].choices] == ["3 1"]
    assert text(game, "swap 3 1") == "Question 3-8"
    assert answers(game, "host")["Ben"].text == ""
    assert "Question 3-1" not in {question.clue for question in game.show.game.questions.values()}
    assert "swap" not in offered(game.play("next"))


def test_sheets_own_spare_is_never_dealt_but_can_be_swapped_in():
    game = home(questions="grade,round,question,answer\n1,,First,B\n2,,Second,C\n1,spare,Spare,A\n")
    assert dealt(game)[:2] == ["First", ""]
    assert [choice.label for choice in action(game, "swap").inputs[0].choices] == ["1 1"]
    assert text(game, "swap 1 1; pick 1") == "Spare"


def test_reload_mends_unplayed_cards_and_tops_up_a_short_deck():
    game = home(questions=ONE_CARD + "2,Tpyo,Answer\n").play(win(1))
    first, second = game.show.game_plan.questions
    sheet = [structs.replace(each, clue=clue) for each, clue in ((first, "Late"), (second, "Typo"), (first, "New"))]
    game.director.note(Origin("test"), *reload(game.show, [tuple(sheet)]).events)
    assert stage(game).card.text == "Only question"
    assert dealt(game.play("end-turn"))[:3] == ["New", "", "Typo"]


def test_later_game_of_an_evening_deals_only_what_was_not_played():
    game = Game(format="fifth-grader", options={"shuffle": False}, game=[{}, {}]).play(win(1) + "end-game")
    assert dealt(game)[:2] == ["Question 1-2", "Question 1-3"]


def test_short_sheet_is_a_warning_with_the_count_per_grade():
    assert problems("warning", format="fifth-grader", players=list("ABCD")) == ""
    warning = problems("warning", format="fifth-grader", players=list("ABCDE"), questions=SHEET + "2,Art,More,More\n")
    assert "for 5 full turns: grade 1 has 8 of 10, grade 2 has 9 of 10," in warning
    assert "the million has 4 of 5" in warning


def test_check_names_rows_that_will_not_be_dealt():
    many = "".join(f"1,Art,Extra {number},Answer\n" for number in range(MAX_CARDS_PER_DECK))
    warning = problems("warning", format="fifth-grader", questions=SHEET.replace("\n1,Math", "\n,Math") + many)
    assert "row 2: this question has no grade" in warning
    assert f"first {MAX_CARDS_PER_DECK} questions of grade 1" in warning


@pytest.mark.parametrize(
    ("level", "keys", "message"),
    [
        ("error", {"questions": SCENARIOS / "board.csv"}, "No question has a grade"),
        ("error", {"options": {"spaces_per_grade": 1}}, "needs 6 steps, not 11"),
        ("error", {"options": {"spaces_per_grade": 0}}, "spaces_per_grade"),
        ("error", {"options": {"ladder": [1] * 11}}, "lowest first"),
        ("error", {"options": {"pawns": ["apple", "apple"]}}, "Only one player can have the apple"),
        ("error", {"options": {"classmates": ["Kit", "ana"]}}, "Two people are called"),
        ("warning", {"options": {"safe_amounts": [30_000]}}, "30,000 is not a step"),
    ],
)
def test_check_finds_faulty_options(level, keys, message):
    assert message in problems(level, format="fifth-grader", **keys)
