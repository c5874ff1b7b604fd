"""Extra lives, playing on for fun, and the running score against the class."""

import pytest

from showctl.content.shows.show import load_show
from showctl.content.shows.template import write_show
from showctl.protocol.commands import Refusal
from tests.formats.fifth_grader.shows import SHORT, alone, ask, home, miss, stakes, stings, tv, win
from tests.log.report.support import rows_of


def on_air(game):
    return game.view("audience").stage


def with_class(**options):
    return tv(class_score=True, **SHORT | options).play("until classmate; classmate Kit;" + ask())


def test_the_host_waits_for_classmates_and_not_for_players():
    game = tv(class_score=True).play("until classmate; classmate Kit; until pick; pick 1")
    assert game.view("host").stage.prompt.endswith("an answer from 5 classmates.")
    assert game.play("write Kit Badger").view("host").stage.prompt.endswith("an answer from Lou, Max, Noor and Oz.")


@pytest.mark.parametrize("rules", ["home", "tv"])
def test_a_new_show_has_all_three(rules, tmp_path):
    options = load_show(write_show(tmp_path, format="fifth-grader", rules=rules)).games[0].options
    assert (options["extra_lives"], options["play_on"], options["class_score"]) == (2, True, True)


def test_a_miss_costs_a_life_and_the_next_question_is_for_its_usual_step():
    game = alone(extra_lives=1).play(win(1, 2) + ask(3))
    assert stakes(game) == {"Win": "$300", "Walk": "$200", "Lose": "1 life"}
    game.play("answer; wrong; expect score Ana 200")
    assert (stings(game), on_air(game).result.text) == (["wrong", "life"], "Ana lost a life")
    assert (on_air(game).tokens[-1].label, on_air(game).tokens[-1].state) == ("Lives", "spent")
    assert stakes(game.play("next")) == {"Win": "$400", "Walk": "$200", "Lose": "$0"}
    assert on_air(game.play(win(4) + "next")).banner.title == "$300 is safe"
    assert on_air(game.play(miss(5) + "expect score Ana 300; next")).banner.title == "Ana dropped out"


def test_no_life_covers_the_last_question():
    game = alone(extra_lives=3).play(miss(1) + win(2, 3, 4, 5) + "until pick")
    assert stakes(game)["Lose"] == "$300"
    assert game.play(miss("million")).show.game.turn.ending == "lost"


def test_the_save_comes_before_a_life_and_can_be_kept_at_home():
    game = home(extra_lives=1).play(miss(1))
    assert "Use a life" in [action.label for action in game.view("player:Ana").actions]
    game.play("pass;" + miss(2) + "save Ben; wrong; until pick")
    assert game.state().control == "Ben"
    assert on_air(game).tokens[-1].label == "1 life"


def test_playing_on_changes_no_money_and_ends_on_the_count(tmp_path):
    game = alone(play_on=True).play(win(1) + miss(2) + "next")
    assert (on_air(game).banner.title, on_air(game).prompt) == ("Ana dropped out", "Next: playing on for fun")
    assert stings(game.play("next")) == ["play-on"]
    game.play(miss(3) + win(4, 5) + ask("million") + "refuse walk; answer; right; expect score Ana 0")
    assert (on_air(game).card.stake, stakes(game)) == ("For fun", {"So far": "4 of 6 right"})
    assert on_air(game.play("next")).banner.title == "Ana: 4 of 6 right"
    assert on_air(game.play("next")).banner.title == "Thanks for playing"
    assert (game.state().over, game.state().winners) == (True, ())
    assert rows_of(game, tmp_path)("response", "paid", "note")[1:3] == [(-100, ""), (0, "For fun")]


def test_after_a_walk_cheats_are_for_fun_too_and_the_crew_can_stop():
    game = home(play_on=True, walk_away="any-time").play(win(1) + "next; walk;" + ask(2) + "copy Ben; right")
    assert stakes(game)["Winnings"] == "$1,000"
    game.play("end-turn")
    assert (game.state().control, game.state().scores) == ("Ben", {"Ana": 1000, "Ben": 0, "Cy": 0})
    assert game.play(miss(1) + "pass; next; end-turn").state().control == "Cy"


def test_the_class_is_shown_and_ruled_only_after_the_save():
    game = with_class().play("transcribe Lou Mine; answer; wrong; refuse mark-class; refuse right Lou; save; right")
    assert [answer.name for answer in on_air(game).answers] == ["Kit"]
    assert not on_air(game).card.revealed
    assert [answer.text for answer in on_air(game.play("next")).answers] == ["", "Mine", "", "", ""]
    assert stings(game.play("right Lou")) == []
    with pytest.raises(Refusal, match="Lou’s answer is not waiting"):
        game.send("mark-class Lou")
    game.play("mark-class Oz")
    assert (stings(game), on_air(game).result.text) == (["class-point"], "Saved by Kit! · Class: 3 of 5")
    assert stakes(game) == {"vs class": "1 – 1"}


def test_one_button_confirms_the_typed_answers_that_look_right():
    game = with_class()
    correct = game.view().stage.card.response
    for name, text in {"Kit": correct, "Lou": "No", "Max": correct, "Noor": "No"}.items():
        game.send(["transcribe", name, text])
    assert not any(action.primary for action in game.play("answer; right; next").view().actions)
    (action,) = (action for action in game.view().actions if action.key == "Ctrl+G")
    assert (action.label, action.words) == ("As they look", ("mark-class", "Kit", "Max"))


def test_at_home_the_other_players_are_the_class_and_half_is_enough():
    game = home(class_score=True).play(win(1) + "mark-class Cy;" + win(1) + "mark-class")
    assert (stakes(game), game.state().scores) == ({"vs class": "2 – 1"}, {"Ana": 2000, "Ben": 0, "Cy": 0})


def test_a_question_that_is_walked_away_from_counts_for_nobody():
    game = with_class().play("walk")
    assert (on_air(game).result.text, stakes(game)) == ("Ana walked away", {"vs class": "0 – 0"})


@pytest.mark.parametrize(
    ("right", "winners", "title"),
    [("", ("Ana",), "Ana"), ("Lou Max Oz", (), "The class won 2–1")],
)
def test_with_no_money_won_the_game_ends_on_the_score_against_the_class(right, winners, title):
    game = with_class().play(f"answer; right; mark-class {right};" + miss(2) + f"save; wrong; mark-class {right}")
    game.play("next; next")
    assert (game.state().winners, on_air(game).banner.title) == (winners, title)


def test_the_score_sheet_and_the_statistics_have_the_lives_and_the_points():
    show = home(extra_lives=2, class_score=True).play(miss(1) + "pass; mark-class Ben;" + win(1) + "mark-class Cy").show
    filled = {line.label: line.filled.get(1) for line in show.rules.paper(show.game).lines}
    assert [filled[label] for label in ("Question 1", "Question 2", "Lives lost, of 2")] == ["☒", "☑", "1"]
    figures = show.rules.statistics(show.game)
    assert (filled["Class’s points"], figures["Class’s points"][1], figures["Lives lost"][1]) == ("2", 2, 1)


def test_walking_is_not_among_the_stakes_once_an_answer_is_locked_in():
    game = home().play("until pick; pick 1; next")
    assert [fact.label for fact in game.view().stage.stakes] == ["Win", "Walk", "Lose"]
    assert [fact.label for fact in game.play("answer").view().stage.stakes] == ["Win", "Lose"]


def test_the_display_does_not_offer_a_save_that_cannot_help():
    game = with_class().play("copy; wrong")
    assert (game.state().phase, on_air(game).prompt) == ("saving", "Wrong: Ana")
