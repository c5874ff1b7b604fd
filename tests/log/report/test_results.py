"""What a report says."""

import re
from contextlib import suppress
from datetime import datetime
from random import Random

import pytest
from msgspec import structs

from showctl.client.script import play_script
from showctl.engine.director import Origin
from showctl.engine.format import Format
from showctl.engine.registry import find_format
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.simulation import next_moves
from showctl.protocol.commands import Refusal
from tests.formats.test_example import SHEET, installed
from tests.log.report.support import report_of, rows_of
from tests.support import SCENARIOS, Game

__all__ = ["installed"]
SCRIPTS = sorted(SCENARIOS.glob("*.script"))
NO_DAILY_DOUBLES = {"daily_doubles": [0, 0], "buzz_seconds": 0, "response_seconds": 0}


def played(script):
    game = Game(script.with_suffix(".toml"))
    play_script(script.read_text(encoding="utf-8"), script.name, game)
    return game


def at_board(**keys):
    return Game(rules="tv", options=NO_DAILY_DOUBLES | keys.pop("options", {}), **keys).play("until pick")


@pytest.mark.parametrize("script", [each for each in SCRIPTS if "televised" in each.name], ids=lambda each: each.stem)
def test_televised_game_is_reported_with_its_published_coryat_scores(script, tmp_path):
    game = played(script)
    published = re.findall(r"([ABC]) (-?\d+)", script.read_text(encoding="utf-8").splitlines()[-1])
    rows = rows_of(game, tmp_path)
    assert sorted(rows("standing", "player", "coryat_score")) == [(name, int(score)) for name, score in published]
    for name, score in rows("standing", "player", "score"):
        assert sum(paid for player, paid in rows("response", "player", "paid") if player == name) == score


@pytest.mark.parametrize(
    "script", [each for each in SCRIPTS if "televised" not in each.name], ids=lambda each: each.stem
)
def test_every_scenario_is_reported_with_its_scores_and_all_its_records(script, tmp_path):
    game = played(script)
    rows = rows_of(game, tmp_path)
    assert dict(rows("standing", "player", "score")) == game.state().scores
    assert rows("record", "seq") == [(record.seq,) for record in game.records]
    assert all(text for (text,) in rows("record", "text"))
    assert {slot for slot, undone in rows("clue", "slot", "undone") if not undone} >= set(game.show.game.played)
    assert "<svg" in report_of(game, tmp_path, ".html").read_text(encoding="utf-8")


def test_races_give_margins_reactions_and_buzzer_success(tmp_path):
    game = at_board().play("pick A1; buzz Cy; wait 0.1; arm; wait 0.1; buzz Cy; wait 0.1; buzz Ben Ana@12; wrong")
    game.play("wait 0.4; buzz Ana; right")
    rows = rows_of(game, tmp_path)
    assert rows("press", "race", "player", "outcome", "margin_ms", "reaction_ms", "source") == [
        (1, "Cy", "early", None, -100, "script"),
        (1, "Cy", "locked-out", None, 100, "script"),
        (1, "Ben", "won", 0, 200, "script"),
        (1, "Ana", "beaten", 12, 212, "script"),
        (2, "Ana", "won", 0, 400, "script"),
    ]
    names = "player", "races_entered", "buzzer_success_percent", "races_early", "median_reaction_ms", "best_reaction_ms"
    assert rows("standing", *names) == [
        ("Ana", 2, 50, 0, 306, 212),
        ("Cy", 1, 0, 1, None, None),
        ("Ben", 1, 100, 0, 200, 200),
    ]


def test_dead_heat_is_won_by_whoever_wins_the_dice(tmp_path):
    game = at_board(options={"buzz_tie": "die", "dice": "table"})
    game.play("pick A1; arm; buzz Ana Ben; roll Ana 3; roll Ben 3; roll Ana 1; roll Ben 6")
    won = {name for name, races in rows_of(game, tmp_path)("standing", "player", "races_won") if races}
    assert won == {game.state().responding}


def test_undone_steps_count_for_nothing_and_stay_in_the_audit(tmp_path):
    game = at_board().play("pick B1; undo; pick A1; arm; buzz Ana; right; undo; undo; arm; buzz Ben; wrong; undo; redo")
    rows = rows_of(game, tmp_path)
    assert rows("clue", "slot", "undone") == [("1 B1", True), ("1 A1", False)]
    assert rows("press", "player", "undone") == [("Ana", True), ("Ben", False)]
    assert rows("response", "player", "right", "paid") == [("Ben", False, -200)]
    assert ("Ana", 0, 0) in rows("standing", "player", "right_responses", "races_entered")
    assert ("Ana right, +$200", True) in rows("record", "text", "undone")
    assert ("Ben wrong, −$200", False) in rows("record", "text", "undone")
    assert rows("correction", "correction", "scores")[1] == ("Undo", "Ana $200 → $0")


def test_corrections_say_who_made_them_and_why(tmp_path):
    game = at_board().play("pick A1; arm; buzz Ana; wrong; buzz Ben; wrong; pass; next")
    game.send("overturn 1 A1 Ana Close enough", Origin("producer"))
    game.send("refund 1 A1", Origin("producer"))
    game.send("adjust Cy 50 'Loose cable'", Origin("scorekeeper"))
    game.play("rename Cy Cyd; add-player Dee")
    rows = rows_of(game, tmp_path)
    assert rows("correction", "correction", "by", "reason", "scores") == [
        ("Ruling changed", "producer", "Close enough", "Ana −$200 → $200"),
        ("Ruling changed", "producer", "", "Ben −$200 → $0"),
        ("Adjustment", "scorekeeper", "Loose cable", "Cy $0 → $50"),
        ("Name change", "script", "", ""),
        ("New player", "script", "", ""),
    ]
    assert rows("response", "player", "right", "overturned", "refunded") == [
        ("Ana", True, True, False),
        ("Ben", False, False, True),
    ]
    assert rows("standing", "place", "player") == [(1, "Ana"), (2, "Cyd"), (3, "Ben"), (3, "Dee")]
    assert "Dee" in report_of(game, tmp_path, ".html").read_text(encoding="utf-8").partition("<svg")[2]


def test_swapped_clue_is_reported_as_it_was_asked(tmp_path):
    sheet = (
        "round,category,clue,response\n" + "".join(f"1,Cats,Clue {n},Yes\n" for n in range(5)) + "spare,Cats,Spare,No"
    )
    game = at_board(questions=sheet, options={"values": [[1, 2, 3, 4, 5]], "daily_doubles": [0]})
    assert rows_of(game.play("pick A1; swap A1"), tmp_path)("clue", "clue", "correct_response") == [("Spare", "No")]


def test_clue_names_its_picture_and_its_choices(tmp_path):
    sheet = "category,clue,response,media,choice 1,choice 2\nBirds,Which is it?,Owl,media/owl.png,Owl,Wren"
    game = at_board(questions=sheet, options={"values": [[1]], "daily_doubles": [0]})
    assert rows_of(game.play("pick A1"), tmp_path)("clue", "clue") == [
        ("[picture: owl.png]\nWhich is it?\nOwl / Wren",)
    ]


def test_a_revealed_clue_names_the_picture_that_it_was_asked_with(tmp_path):
    sheet = "category,clue,response,media,answer media\nBirds,Whose?,Owl,shadow.png,owl.png"
    game = at_board(questions=sheet, options={"values": [[1]], "daily_doubles": [0]})
    assert rows_of(game.play("pick A1; pass"), tmp_path)("clue", "clue") == [("[picture: shadow.png]\nWhose?",)]


def test_practice_is_marked_and_kept_out_of_the_results(tmp_path):
    rows = rows_of(at_board().play("practice; arm; buzz Ana; right; next"), tmp_path)
    assert rows("clue", "practice") == rows("press", "practice") == [(True,)]
    assert set(rows("standing", "right_responses", "races_entered")) == {(0, 0)}


def test_tiebreak_parts_equal_scores(tmp_path):
    game = at_board().play("adjust Ana 5; adjust Ben 5; end-game; tiebreak; arm; buzz Ben; right; next")
    rows = rows_of(game, tmp_path)
    assert rows("standing", "place", "player", "winner") == [(1, "Ben", True), (2, "Ana", False), (3, "Cy", False)]
    assert rows("clue", "round", "practice", "text") == [("Tiebreak", False, "Ben right")]


def test_rehearsal_is_marked_and_places_nobody(tmp_path):
    game = Rehearsal(structs.replace(Game().show.plan, rehearsal=True))
    game.simulate(Random(1))
    rows = rows_of(game, tmp_path)
    assert set(rows("standing", "rehearsal", "place", "winner")) == {(True, None, False)}
    page = report_of(game, tmp_path, ".html").read_text(encoding="utf-8")
    assert "This was a rehearsal" in page and "Winner" not in page


def test_evening_counts_a_carried_score_once(tmp_path):
    second = {"format": "fifth-grader", "rules": "home", "questions": str(SCENARIOS / "grades.csv")}
    game = at_board(game=[{}, second | {"advance": [1], "carry_scores": True}])
    game.play("adjust Ben 700; adjust Cy 100; end-game; next; advance; next; adjust Ben 50")
    rows = rows_of(game, tmp_path)
    assert rows("standing", "game", "player", "score")[-1] == (2, "Ben", 750)
    assert rows("overall", "player", "score", "games_won") == [("Ben", 750, 1), ("Cy", 100, 0), ("Ana", 0, 0)]


def test_undoing_the_start_of_a_game_takes_it_out_of_the_results(tmp_path):
    second = {"format": "fifth-grader", "rules": "home", "questions": str(SCENARIOS / "grades.csv")}
    game = at_board(game=[{}, second]).play("end-game; next; next; next; undo; undo")
    assert set(rows_of(game, tmp_path)("standing", "game")) == {(1,)}


def test_game_that_is_opened_again_with_other_players_keeps_its_undone_races(tmp_path):
    sheet = "category,clue,response\n" + "".join(f"Topic {n // 5},Clue {n},Yes\n" for n in range(10))
    options = {"categories": 1, "values": [[1, 2, 3, 4, 5]], "daily_doubles": [0]}
    game = at_board(questions=sheet, options=options, game=[{}, {"advance": [1]}]).play("end-game; next")
    depth = game.show.depth
    game.play("advance Ana; next; until pick; pick A1; arm; buzz Ana")
    game.play("undo;" * (game.show.depth - depth) + "advance Ben; next")
    assert rows_of(game, tmp_path)("press", "game", "player", "undone") == [(2, "Ana", True)]


@pytest.mark.parametrize("seed", range(4))
def test_evening_full_of_undos_and_changes_is_reported_with_its_scores(seed, tmp_path):
    second = {"format": "fifth-grader", "rules": "home", "questions": str(SCENARIOS / "grades.csv")}
    game, chance = Game(game=[{}, second]), Random(seed)
    upsets = ["undo", "undo", "redo", "practice", "tiebreak", "hold", "buzz 1", "adjust 2 -300", "swap B2"]
    while moves := next_moves(game.show, chance):
        if chance.random() < 0.2:
            moves = chance.choices([*upsets, f"rename 1 N{game.show.seq}", "add-player Dee"], k=2)
        for move in moves:
            with suppress(Refusal):
                game.send(move)
    rows = rows_of(game, tmp_path)
    assert {name: score for number, name, score in rows("standing", "game", "player", "score") if number == 2} == (
        game.state().scores
    )
    assert report_of(game, tmp_path, ".html").read_text(encoding="utf-8").count("Scores over time") == 2


def test_format_that_keeps_no_rulings_is_read_from_its_cues_and_scores(tmp_path, monkeypatch):
    kind = type(find_format("jeopardy"))
    monkeypatch.setattr(kind, "rulings", Format.rulings)
    monkeypatch.setattr(kind, "statistics", Format.statistics)
    game = at_board().play("pick A1; arm; buzz Ana; wrong; adjust Cy 9; buzz Ben; right")
    assert rows_of(game, tmp_path)("response", "player", "right", "paid") == [("Ana", False, -200), ("Ben", True, 200)]


def test_installed_format_is_reported(installed, tmp_path):
    game = Game(format="buzz-in", questions=SHEET).play("next; arm; buzz Ben Ana@7; right")
    rows = rows_of(game, tmp_path)
    assert rows("clue", "correct_response", "text") == [("The Nile", "Ben right, +$10")]
    assert rows("press", "player", "margin_ms") == [("Ben", 0), ("Ana", 7)]
    assert "Scores over time" in report_of(game, tmp_path, ".html").read_text(encoding="utf-8")


def test_times_of_day_are_those_of_the_presses(tmp_path):
    game = Rehearsal(at_board().show.plan, began=1_800_000_000)
    play_script("until pick\nwait 60\npick A1\narm\nwait 0.25\nbuzz Ana Ben@40", "script", game)
    times = [datetime.fromisoformat(time).timestamp() for (time,) in rows_of(game, tmp_path)("press", "time_of_day")]
    assert times == pytest.approx([1_800_000_060.25, 1_800_000_060.29], abs=0.0015)
