from showctl.engine.director import Origin
from showctl.engine.races import Press
from showctl.engine.records import Pressed
from showctl.protocol.commands import Command
from tests.support import Game


def clue(**options):
    return Game(rules="tv", options={"daily_doubles": [0, 0]} | options).play("until pick; pick A1")


def outcomes(game):
    events = (event for record in game.records for event in record.events if isinstance(event, Pressed))
    return [(game.show.game.name(event.player), event.outcome) for event in events]


def press(game, player, ago):
    game.director.press([Press(player, game.now() - ago, "test")], Origin("test"))


def test_the_crew_see_the_race_at_a_glance():
    game = clue().play("wait 1; buzz Cy; wait 0.08; arm; buzz Ben Ana@12 Cy@5")
    assert [finish.text for finish in game.view("host").crew.race] == ["Ben first", "Ana +12 ms", "Cy 80 ms early"]
    assert game.view("audience").crew is None


def test_every_press_is_logged_with_what_came_of_it():
    game = clue().play("buzz Cy; arm; buzz Cy; buzz Ana Ben@3; wait 0.3; wrong; buzz Ana; hold; buzz Ben")
    assert outcomes(game) == [
        ("Cy", "early"),
        ("Cy", "locked-out"),
        ("Ana", "won"),
        ("Ben", "beaten"),
        ("Ana", "barred"),
        ("Ben", "closed"),
    ]


def test_the_earliest_stamp_wins_although_it_arrives_second():
    game = clue().play("arm; wait 1")
    game.director.race_wait_seconds = 0.1
    press(game, 1, ago=0)
    game.wait(0.05)
    press(game, 2, ago=0.06)
    game.wait(0.05)
    assert game.state().responding == "Ben"


def test_a_press_that_arrives_after_the_decision_is_shown_as_late():
    game = clue().play("arm; wait 1; buzz Ana")
    press(game, 2, ago=0.02)
    assert game.view().crew.race[1].text == "Ben −20 ms, arrived too late"
    assert game.state().responding == "Ana"


def test_a_press_stamped_before_arming_is_early_whenever_it_arrives():
    game = clue().play("wait 1; arm; wait 0.02")
    press(game, 1, ago=0.03)
    assert outcomes(game) == [("Ana", "early")]


def test_a_press_stamped_before_the_ruling_does_not_win_the_rebound():
    game = clue().play("arm; buzz Ana; wait 1; wrong; wait 0.02")
    press(game, 2, ago=0.03)
    assert game.play("buzz Ben").state().responding == "Ben"
    assert outcomes(game)[1] == ("Ben", "closed")


def test_a_press_in_the_last_instant_beats_the_timer_over_a_slow_link():
    game = clue().play("arm")
    game.director.race_wait_seconds = 0.1
    game.wait(5.05)
    press(game, 1, ago=0.06)
    game.wait(0.1)
    assert game.state().responding == "Ana"


def test_pass_is_refused_during_a_race_and_hold_settles_it_first():
    game = clue(tie_window_ms=10).play("arm")
    game.director.command(Command("buzz", ("Ben",)), Origin("test"))
    game.play("refuse pass; hold; expect responding Ben")
    assert game.state().held


def test_a_press_made_after_the_deadline_does_not_win_while_the_timer_waits_for_slow_links():
    game = clue().play("arm")
    game.director.race_wait_seconds = 0.1
    game.wait(5.05)
    press(game, 1, ago=0.01)
    assert outcomes(game.play("wait 1")) == [("Ana", "closed")]
