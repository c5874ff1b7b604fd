"""The options by which the host sets the pace, and everyone plays the Final."""

import pytest

from tests.formats.jeopardy.shows import TO_FINAL, armed, column, home, sheet, tv, won
from tests.formats.playing import action, answers, cues, give, offered, refusal, scores, sent, stage

TIMED = {"buzz_seconds": 5, "response_seconds": 5, "final_seconds": 30, "starting_score": 1000}
WAGERS = f"{TO_FINAL} wager Ana 1; wager Ben 1; wager Cy 1"
either = pytest.mark.parametrize("rules", [home, tv])


def daily_double(rules, **options):
    game = rules(**TIMED | options, host_starts_clock=True, daily_doubles=[["A1"], 0])
    return game.play("until pick; pick A1; wager Ana 100")


@either
def test_a_daily_doubles_clock_waits_for_the_host_and_adds_no_reading_time(rules):
    game = daily_double(rules).play("wait 60")
    assert game.view("audience").timer is None and stage(game).card.text
    assert action(game, "next", "host").label == "Start the clock"
    assert game.play("next").view("audience").timer.seconds == 5 and "next" not in offered(game)
    assert game.play("undo").view().timer is None
    assert cues(game, "next; wait 5.1") == ["time-up Ana"]


def test_a_daily_double_can_be_ruled_before_its_clock_starts():
    assert scores(daily_double(tv).play("right"))[0] == 1100


@either
def test_the_finals_clock_music_and_pens_start_together(rules):
    game = rules(**TIMED, host_starts_clock=True).play(WAGERS)
    assert cues(game, "next; wait 60") == ["clue"]
    assert game.view().timer is None and stage(game, "player:Ana").card.text
    assert "write" not in offered(game, "player:Ana")
    assert (stage(game).scores[0].score is None) == (rules is home)
    assert cues(game, "next") == ["final-think"] and game.view().timer.seconds == 30
    give(game, "write Ana Paris", "player:Ana")
    assert game.play("wait 30.1").state().phase == "final-reveal"


def test_with_no_timer_there_is_no_clock_to_start():
    assert "next" not in offered(daily_double(home, response_seconds=0))
    assert home(host_starts_clock=True).play(f"{WAGERS}; next").state().phase == "final-think"


@either
@pytest.mark.parametrize("reveal", ["next", "pass"])
def test_time_running_out_closes_the_buzzers_and_keeps_the_response(rules, reveal):
    game = rules(**TIMED, host_reveals_response=True).play(armed())
    response = stage(game, "host").card.response
    assert cues(game, "wait 5.1") == ["time-up", "clue"]
    assert game.play("buzz Ana; wait 60").state().responding is None
    assert stage(game).prompt == "Time is up"
    assert response not in sent(game, "audience") + sent(game, "player:Ana")
    assert stage(game.play(reveal)).card.response == response and stage(game).result.text == "No answer"


def test_more_time_is_for_those_who_have_not_responded():
    game = tv(host_reveals_response=True).play(f"{armed()} buzz Ana; wrong; wait 5.1; arm")
    assert game.view().timer.left == 5
    assert game.play("buzz Ana; buzz Ben").state().responding == "Ben"


def test_a_tiebreak_clue_waits_for_its_response_too():
    game = tv(questions=sheet(*column("Owls", 1), *column("Tie", 2, "tiebreak")), **TIMED, host_reveals_response=True)
    game.play("until pick; end-round; next; arm; wait 5.1")
    assert stage(game.play("next")).card.response == "Tie response 1"


def test_on_television_a_player_below_zero_can_win_the_final():
    game = tv(everyone_plays_final=True).play(f"{armed()} buzz Ana; wrong; buzz Ben; right; {TO_FINAL}")
    assert list(answers(game)) == ["Ana", "Ben", "Cy"]
    assert "below $2,000 may still wager that much" in stage(game, "host").prompt and "0 to 2,000" in refusal(
        game, "wager Ana 2001"
    )
    assert action(game, "wager", "player:Ana").inputs[0].high == 2000
    game.play("wager Ana 2000; wager Ben 0; wager Cy 500; adjust Cy -1; next; next; right Ana; right Ben; wrong Cy")
    game.play("next;" * 11)
    assert scores(game) == [1800, 200, -501] and game.state().winners == ("Ana",)


def test_at_home_everyone_plays_with_nothing_and_a_loss_stops_at_zero():
    game = home(starting_score=0, everyone_plays_final=True).play(f"{WAGERS}; next; next")
    game.play("wrong Ana; wrong Ben; wrong Cy" + "; next" * 5)
    assert scores(game) == [0, 0, 0] and stage(game).banner.title == "No winner"


def test_a_score_above_the_allowance_can_all_be_wagered():
    game = tv(everyone_plays_final=True).play(f"{won('A1', 'Ana')} adjust Ana 5000; {TO_FINAL}")
    assert action(game, "wager", "player:Ana").inputs[0].high == 5200


def test_the_printed_rules_follow_the_options():
    show = tv(everyone_plays_final=True, host_starts_clock=True).show
    reminders = " ".join(show.rules.paper(show.game).reminders)
    assert "Everyone plays the Final" in reminders and "clue first, then allow 30 seconds" in reminders
