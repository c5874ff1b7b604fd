"""Undo, redo, hold, resume and timers."""

import pytest

from showctl.engine.director import Origin
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer
from tests.support import Game

NO_DOUBLES = {"daily_doubles": [0, 0]}


def television(script=""):
    return Game(rules="tv", options=NO_DOUBLES).play(f"until pick; {script}")


def cues(game):
    return [cue.name for cue in game.records[-1].cues]


def action(game, verb, role="producer"):
    return next(each for each in game.view(role).actions if each.words[0] == verb)


def test_undo_names_its_step_and_goes_back_to_the_titles():
    game = television("pick A1; arm; buzz Ben; wrong")
    assert action(game, "undo").label == "Undo: Ben wrong, −$200"
    while "undo" in game.state().offered:
        game.play("undo")
    assert game.show.play == Game(rules="tv", options=NO_DOUBLES).show.play
    while "redo" in game.state().offered:
        game.play("redo")
    assert game.state().scores == {"Ana": 0, "Ben": -200, "Cy": 0}


def test_undo_restates_the_look_and_repeats_no_sting():
    game = television("pick A1; arm")
    assert cues(game) == ["armed"]
    game.play("buzz Ben; right; undo")
    assert cues(game) == ["clue"]
    game.play("redo")
    assert cues(game) == ["clue"]
    game.play("next; undo; undo; undo; undo; undo")
    assert cues(game) == ["board"]


def test_a_ruling_after_undo_opens_the_rebound_but_an_adjustment_does_not():
    game = television("pick A1; arm; buzz Ben; undo; adjust Ana 1; buzz Cy; expect responding none; refuse resume")
    game.play("arm; buzz Ben; right; undo; wrong; buzz Cy; expect responding Cy")
    assert game.state().scores == {"Ana": 1, "Ben": -200, "Cy": 0}


def test_hold_stops_the_timer_and_resume_gives_back_what_was_left():
    game = television("pick A1; arm; wait 2; hold")
    assert cues(game) == ["hold"]
    game.play("wait 60; refuse hold; resume")
    assert cues(game) == ["resume", "armed"]
    assert game.play("wait 2.9").state().phase == "armed"
    assert game.play("wait 0.2").state().phase == "closed"


def test_commands_work_on_hold_and_leave_the_hold_look_standing():
    game = television("hold; pick A1")
    assert cues(game) == []
    game.play("arm; buzz Ana; expect responding none; resume; buzz Ana; expect responding Ana")


def test_a_timer_from_before_an_undo_does_not_fire():
    game = television("pick A1; arm; wait 3; undo; wait 30")
    assert game.state().phase == "reading"
    assert game.play("arm; wait 4.9").state().phase == "armed"


def test_undoing_an_expiry_gives_the_whole_time_again_once_armed():
    game = television("pick A1; arm; wait 5; undo; wait 30")
    assert (game.view().timer.left, game.view().timer.since) == (5, None)
    assert game.play("arm; wait 5").state().phase == "closed"


def test_writing_survives_undo_and_the_clock_waits_for_resume():
    game = television("adjust Ana 100; to-final; until wager; wager Ana 5; next; wait 10; write Ana Paris; next; undo")
    assert game.view().timer.left == 20
    game.play("wait 60; undo; redo")
    assert game.view().stage.answers[0].text == "Paris"
    assert action(game, "resume").primary
    assert game.play("resume; wait 30").state().phase == "final-reveal"


def test_what_is_not_a_step_survives_undo_and_keeps_redo():
    game = television("pick A1; undo; rename Ben Bea; add-player Di; fire winner Di; slide holding; buzz Ana")
    game.play("redo; undo; undo")
    assert list(game.state().scores) == ["Ana", "Bea", "Cy", "Di"]
    assert game.view("audience").slide.kind == "holding"


def test_undo_does_not_roll_the_dice_again():
    game = Game().play("until pick; undo; undo; next")
    first = game.view().stage.dice
    assert game.play("buzz Ana; undo; next").view().stage.dice == first


def test_two_operators_pressing_the_same_action_act_once():
    game = television("pick A1; arm; buzz Ben")
    token = action(game, "wrong").token
    game.send("wrong", Origin("host", Viewer("host"), token=token))
    game.play("buzz Cy")
    with pytest.raises(Refusal, match="moved on"):
        game.send("wrong", Origin("scorekeeper", Viewer("scorekeeper"), token=token))
    assert game.state().scores == {"Ana": 0, "Ben": -200, "Cy": 0}


def test_a_ruling_on_its_way_outlives_an_adjustment_and_the_response_timer():
    game = television("pick A1; arm; buzz Ben")
    token = action(game, "right").token
    game.play("adjust Cy 1; wait 6").send("right", Origin("host", Viewer("host"), token=token))
    assert game.state().scores["Ben"] == 200


def test_simultaneous_wagers_do_not_collide():
    game = Game().play("to-final; until wager")
    tokens = {player: action(game, "wager", f"player:{player}").token for player in (1, 2, 3)}
    for player, token in tokens.items():
        game.send(f"wager {player} 10", Origin("player", Viewer("player", player), token=token))
    assert "next" in game.state().offered


@pytest.mark.parametrize(
    ("viewer", "line"),
    [
        (Viewer("host"), "adjust Ana 5"),
        (Viewer("scorekeeper"), "lock"),
        (Viewer("audience"), "undo"),
        (Viewer("output"), "hold"),
        (Viewer("player", 1), "wager Ben 5"),
        (Viewer("player", 1), "wager 2 5"),
        (Viewer("player", 1), "undo"),
        (Viewer("player", 1), "buzz Ben"),
    ],
)
def test_a_role_cannot_go_beyond_its_rights(viewer, line):
    game = Game().play("to-final; until wager")
    before = game.show
    with pytest.raises(Refusal):
        game.send(line, Origin("someone", viewer))
    assert game.show is before


def test_the_lock_refuses_set_up_but_not_the_game():
    game = television(
        "lock; refuse rename Ana Al; refuse add-player Di; refuse swap A1; pick A1; unlock; rename Ana Al"
    )
    assert "Al" in game.state().scores


@pytest.mark.parametrize("line", ["adjust Ana 1000000000", "adjust Ana 1.5", "adjust Di 1", "adjust Ana", "fire smoke"])
def test_a_bad_command_says_why_and_logs_nothing(line):
    game = television()
    count = len(game.records)
    with pytest.raises(Refusal, match=r"\w{3}"):
        game.send(line)
    assert len(game.records) == count


def test_names_ignore_case_and_how_accents_were_typed_and_win_over_seats():
    game = Game(players=["Zoë", "1", "a@3"], rules="tv", options=NO_DOUBLES)
    game.play("adjust ZOE\u0308 '$1,200'; adjust 1 5; until pick; pick a1; arm; buzz a@3")
    assert (game.state().scores, game.state().responding) == ({"Zoë": 1200, "1": 5, "a@3": 0}, "a@3")


def test_resume_and_withhold_are_offered_whenever_they_can_be_given():
    game = Game(format="fifth-grader", players=["Ana"]).play("until pick; pick 1; next; undo")
    assert {"resume", "withhold"} <= set(game.state().offered)
    assert not {"resume", "withhold"} & set(game.play("resume; withhold Ana").state().offered)


def test_a_name_that_looks_like_a_late_press_ignores_case_too():
    Game(players=["Quiz", "Quiz@9"]).play("until pick; pick A1; arm; buzz quiz@9; expect responding 2")


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader"])
def test_a_prompt_counts_the_players_when_they_are_too_many_to_name(format):
    assert "A, B, C and D." in Game(format=format, players=list("ABCD")).view().stage.prompt
    assert "introduce 5 players." in Game(format=format, players=list("ABCDE")).view().stage.prompt
