"""A ruling can be reversed until the next turn's first question, and the turn is counted again."""

import pytest

from showctl.engine.director import Origin
from showctl.protocol.commands import Refusal
from tests.formats.fifth_grader.shows import SHORT, alone, ask, at_the_million, home, miss, stakes, tv, win
from tests.log.report.support import report_of, rows_of


def lost_on_the_second():
    return home().play(win(1) + miss(1) + "save Ben; wrong")


def offer(game):
    (action,) = (each for each in game.view().actions if each.words == ("overturn",))
    return action


def previews(game):
    return {choice.words: choice.detail for choice in offer(game).inputs[0].choices}


@pytest.mark.parametrize("presses", range(5))
def test_the_ruling_that_ended_a_turn_brings_it_back_with_its_save(presses):
    game = lost_on_the_second().play("next;" * presses)
    assert previews(game)["2", "Ana"] == "Ana → right: the turn goes on, Ana +$2,000, the Save comes back"
    game.play("overturn 2 Ana Misheard; expect score Ana 2000; until pick")
    stage = game.view("audience").stage
    assert (game.state().control, stakes(game)["Win"], stage.tokens[2].state) == ("Ana", "$5,000", "ready")
    assert stage.prompt == "Correction: Ana got question 2 right"
    assert game.play(win(2) + "end-turn").state().control == "Ben"


def test_it_is_refused_during_a_question_and_once_the_next_turn_has_had_one():
    game = lost_on_the_second().play("refuse overturn 3 Ana; refuse overturn 1 Ben;" + ask() + "refuse overturn 2 Ana")
    game.play("answer; right; refuse overturn 2 Ana; refuse overturn 1 Ana; overturn 1 Ben; expect score Ben 0")
    assert "overturn" not in [action.words[0] for action in game.view("host").actions]


def test_a_game_that_was_over_reopens_and_the_report_keeps_what_aired(tmp_path):
    game = alone().play(miss(1) + "next; next; overturn 1 Ana")
    assert (game.state().over, game.state().phase) == (False, "board")
    rows = rows_of(game, tmp_path)
    assert rows("clue", "result", "first_result") == [("Right: Ana", "Wrong: Ana")]
    assert rows("response", "right", "paid", "overturned") == [(True, 100, True)]
    assert game.play("undo").state().over


def test_a_helper_who_was_right_after_all_saves_the_player_and_earns_a_token(tmp_path):
    game = lost_on_the_second().play("overturn 2 Ben Spelling")
    assert "Ruling changed" in report_of(game, tmp_path, ".html").read_text(encoding="utf-8")
    assert game.state().scores == {"Ana": 2000, "Ben": 1000, "Cy": 0}
    assert game.view("audience").stage.result.text == "Saved by Ben!"


def test_a_copied_answer_changes_for_both():
    game = home().play(win(1) + ask() + "copy Ben; right; next; overturn 2 Ben")
    assert (game.state().phase, game.state().scores) == ("payout", {"Ana": 0, "Ben": 0, "Cy": 0})


def test_an_earlier_answer_that_was_wrong_costs_a_life_and_then_the_turn():
    game = alone(extra_lives=1).play(win(1, 2, 3, 4) + "next; overturn 1 Ana; expect score Ana 400")
    assert game.show.game.lives_left == 0
    assert game.play("overturn 4 Ana; expect score Ana 300").state().phase == "payout"


def test_a_safe_step_that_is_taken_back_leaves_the_screen():
    assert alone(extra_lives=1).play(win(1, 2, 3) + "next; overturn 3 Ana").state().phase == "board"


def test_what_was_played_for_fun_counts_once_the_turn_is_back():
    game = alone(play_on=True).play(miss(1) + win(2, 3) + "next; overturn 1 Ana; expect score Ana 300")
    assert stakes(game)["Win"] == "$400"


@pytest.mark.parametrize("leaving", ["walk", "end-turn"])
def test_leaving_stands_and_a_second_overturn_restores_the_turn(leaving):
    game = home(walk_away="any-time").play(miss(1) + "save Ben; right;" + win(1) + f"next; {leaving}")
    before = game.state().scores, game.show.game.turns[0].ending, game.show.game.turns[0].spent
    game.play("overturn 2 Ana; expect score Ana 0; overturn 2 Ana; overturn 1 Ana; expect score Ben 0; overturn 1 Ana")
    assert (game.state().scores, game.show.game.turns[0].ending, game.show.game.turns[0].spent) == before


def test_the_million_can_be_given_and_taken_away():
    game = at_the_million().play(miss("million") + "pass; until pick; overturn 6 Ana; next")
    assert game.state().winners == ("Ana",)
    game.play("overturn 6 Ana; expect score Ana 300; until pick")
    assert (game.state().over, game.state().control) == (False, "Ben")


def test_a_classmate_s_ruling_moves_only_the_class_s_point():
    game = tv(class_score=True, **SHORT).play("until classmate; classmate Kit;" + win(1) + "mark-class Kit Lou")
    assert previews(game)["1", "Oz"] == "Oz → right: 1 – 1 against the class"
    assert stakes(game.play("overturn 1 Oz; expect score Ana 100")) == {"vs class": "1 – 1"}


def test_two_operators_overturn_once():
    game = lost_on_the_second()
    seen = Origin("scorekeeper", token=offer(game).token)
    game.send("overturn 2 Ana", seen)
    with pytest.raises(Refusal):
        game.send("overturn 2 Ana", seen)
    assert game.state().scores["Ana"] == 2000


def test_the_preview_says_when_the_result_would_change():
    game = home().play(win(1) + "end-game")
    assert previews(game)["1", "Ana"].endswith("the lead goes to nobody, which changes the result")


def test_the_preview_says_when_a_win_over_the_class_would_be_lost():
    game = tv(class_score=True, **SHORT).play("until classmate; classmate Kit;" + win(1) + "mark-class;" + miss(2))
    game.play("save; wrong; mark-class; next; next")
    assert (game.state().winners, game.state().scores) == (("Ana",), {"Ana": 0})
    assert previews(game)["1", "Ana"].endswith("the lead goes to nobody, which changes the result")
