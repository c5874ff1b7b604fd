"""Buzzing, rulings, timers, Daily Doubles and overturning (J3 to J9, J16, C1, C4, C8)."""

from collections import Counter

import pytest

from tests.formats.jeopardy.shows import TO_FINAL, armed, home, sheet, tv, won
from tests.formats.playing import action, cues, give, offered, refusal, scores, sent, stage

DOUBLE = {"daily_doubles": [["A1"], ["A1"]]}
MISSED_THEN_WON = armed("A3") + "buzz Ana; wrong; buzz Ben; wrong; buzz Cy; right; until pick;"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("until pick", "picked"),
        ("until pick; pick A1", "wager"),
        ("until pick; pick A2", "Arm"),
        (armed("A2"), "buzz"),
        (armed("A2") + "buzz Ana Ben", "dice"),
        (armed("A2") + "buzz Ana", "Rule"),
    ],
)
def test_next_only_presents(script, reason):
    game = home(dice="table", **DOUBLE).play(script)
    assert "next" not in offered(game)
    assert reason in refusal(game, "next")


def test_only_the_crew_have_the_response_before_the_clue_closes_and_ever_the_notes():
    game = tv(questions=sheet("Owls,Hoot,Tawny,Accept brown", header="category,clue,response,notes"))
    game.play(armed() + "buzz Ana; wrong")
    assert (stage(game, "host").card.response, stage(game, "host").card.notes) == ("Tawny", "Accept brown")
    assert "Tawny" not in sent(game, "audience") + sent(game, "player:Ben")
    assert (stage(game.play("pass")).card.response, stage(game).card.notes) == ("Tawny", "")


def test_each_early_press_starts_the_lockout_again():
    game = home(early_lockout_ms=500).play("until pick; pick A1; buzz Ana; wait 0.4; buzz Ana; arm; wait 0.4")
    game.play("buzz Ana; expect responding none; wait 0.1; buzz Ana; expect responding Ana")


@pytest.mark.parametrize(("later_ms", "tied"), [(20, True), (20.001, False)])
def test_tie_window_includes_its_last_instant(later_ms, tied):
    game = home(tie_window_ms=20, dice="table").play(armed() + f"buzz Ben Ana@{later_ms}")
    assert game.state().responding == (None if tied else "Ben")
    assert ("being settled" if tied else "Rule on") in refusal(game, "pass")


@pytest.mark.parametrize("way", ["draw", "die"])
def test_seat_order_never_decides_a_tie(way):
    games = (home(buzz_tie=way, seed=seed).play(armed() + "buzz Ana Cy") for seed in range(20))
    winners = Counter(game.state().responding for game in games)
    assert winners.keys() == {"Ana", "Cy"}
    assert min(winners.values()) >= 4


def test_press_made_before_the_ruling_does_not_take_the_rebound():
    home().play(armed() + "buzz Ana; wait 3; buzz Ben; wrong; expect responding none; buzz Ben; expect responding Ben")


def test_ruling_may_name_only_the_player_who_is_responding():
    game = home().play(armed())
    assert "Nobody is responding" in refusal(game, "right")
    assert "It is Ana" in refusal(game.play("buzz Ana"), "right Ben")
    game.play("right 1; expect score Ana 1200")


def test_negative_scores_option_lifts_the_floor_from_misses_and_adjustments():
    script = armed("A5") + "buzz Ana; wrong; adjust Ben -500"
    assert scores(home(starting_score=300).play(script)) == [0, 0, 300]
    assert scores(home(starting_score=300, negative_scores=True).play(script)) == [-700, -200, 300]


def test_rephrase_restarts_the_response_timer_and_later_the_host_is_told_that_it_is_wrong():
    game = tv().play(armed() + "buzz Ana; wait 4; rephrase")
    assert cues(game, "wait 4.9") == []
    assert cues(game, "wait 0.2") == ["time-up Ana"]
    assert scores(game) == [0, 0, 0]
    game.play("right; until pick; end-round;" + armed() + "buzz Ben")
    assert "not a question is wrong" in stage(game, "host").prompt


def test_buzz_timer_starts_again_for_the_rebound_and_then_shows_the_response():
    game = tv(buzz_seconds=3).play(armed() + "wait 2; buzz Ben; wrong; wait 2.9")
    assert not stage(game).card.revealed
    assert cues(game, "wait 0.2") == ["time-up"]
    assert stage(game).card.response == "Response 1-A1"
    game.play("expect control Ana")


def test_home_rules_have_no_timers():
    game = home().play(armed() + "wait 600; buzz Ana; wait 600; right;" + TO_FINAL)
    game.play("wager Ana 0; wager Ben 0; wager Cy 0; next; wait 600; write Ana Still")
    assert game.view().timer is None


def test_daily_double_hides_its_clue_until_its_player_wagers():
    game = home(**DOUBLE).play("until pick; pick A1")
    assert "Clue 1-A1" not in sent(game, "audience") + sent(game, "player:Ana")
    refusal(game, "wager Ana 5", "player:Ben")
    give(game, "wager Ana 0", "player:Ana")
    assert stage(game).card.text == "Clue 1-A1"
    assert "Rule on" in refusal(game, "pass")


@pytest.mark.parametrize(
    ("show", "options", "script", "limits"),
    [
        (home, {"wager_allowance": [1500], "minimum_wager": 50}, "", (50, 1500)),
        (home, {"wager_allowance": [1500]}, "until pick; end-round;", (0, 2000)),
        (tv, {"values": [[10, 70]]}, "adjust Ana -500;", (5, 70)),
        (tv, {}, "adjust Ana 1001;", (5, 1001)),
        (tv, {"minimum_wager": 3000}, "", (3000, 3000)),
    ],
)
def test_daily_double_wager_range(show, options, script, limits):
    game = show(**DOUBLE | options).play(script + "until pick; pick A1")
    (amount,) = action(game, "wager").inputs
    assert (amount.low, amount.high) == limits
    game.play(f"refuse wager Ana {amount.low - 1}; refuse wager Ana {amount.high + 1}; wager Ana {amount.high}")


def test_daily_double_clock_allows_for_reading_the_clue():
    game = tv(questions=sheet(f"1,Owls,{'word ' * 10},Response"), daily_doubles=[1])
    assert game.play("until pick; pick A1; wager Ana 5").view().timer.seconds == 9


def test_overturn_of_a_right_response_keeps_to_the_floor_and_can_itself_be_overturned():
    game = home(starting_score=100).play(won("A3", "Ben") + "until pick; overturn 1 a3 Ben")
    game.play("expect score Ben 0; expect control Ben; overturn 1 A3 Ben; expect score Ben 700")


def test_overturn_of_a_daily_double_uses_the_wager():
    tv(**DOUBLE).play("until pick; pick A1; wager Ana 750; wrong; until pick; overturn 1 A1 Ana; expect score Ana 750")


def test_overturn_says_beforehand_what_it_would_do():
    choice = action(home().play(MISSED_THEN_WON), "overturn").inputs[0].choices[0]
    assert (choice.words, choice.detail) == (("1", "A3", "Ana"), "Ana: $400 → $1,600")


def test_refund_gives_back_only_misses_that_followed_a_response_now_ruled_right():
    game = home().play(MISSED_THEN_WON)
    assert "Nobody lost anything" in refusal(game, "refund 1 A3")
    assert scores(game.play("overturn 1 A3 Ana")) == [1600, 400, 1600]
    assert scores(game.play("refund 1 A3; refuse refund 1 A3")) == [1600, 1000, 1600]


def test_overturn_and_refund_keep_their_reason():
    game = home().play(MISSED_THEN_WON + "overturn 1 A3 Ana judges agreed; refund 1 A3 'no chance'")
    assert [record.events[0].reason for record in game.records[-2:]] == ["judges agreed", "no chance"]
    assert action(game, "undo").label.endswith("(no chance)")


def test_overturn_is_open_in_the_final_only_before_any_wager():
    game = tv().play(MISSED_THEN_WON + TO_FINAL + "refuse wager Ana 0; overturn 1 A3 Ana; wager Ana 600")
    assert "before any Final wager" in refusal(game, "overturn 1 A3 Ben")


def test_spoiled_clue_is_swapped_for_a_spare_with_its_category_and_value():
    card = stage(home().play("until pick; pick B2; swap B2")).card
    assert (card.heading, card.stake, card.text) == ("Category 1B", "$400", "Clue 1-F1")
