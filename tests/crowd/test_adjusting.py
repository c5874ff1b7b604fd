"""The crew correct a score, or break a tie, in a game that the crowd plays."""

import pytest

from showctl.log import snapshots
from showctl.log.report.audit import audit
from showctl.log.report.journal import read_journal
from showctl.protocol.commands import Refusal
from tests.crowd.room import Room
from tests.crowd.test_advancing import after_the_heat, primary
from tests.crowd.test_contest import clue, tables
from tests.log.report.support import log_of


@pytest.mark.parametrize("team_score", ["average", "total", "best", "shared"])
def test_a_table_is_adjusted_by_the_amount_and_stops_at_zero(team_score, tmp_path):
    room = clue(tables({"team_score": team_score}), "A1", Ivy=None)
    room.play("adjust owls 50 Phone died; adjust Foxes -999; expect score Owls 50; expect score Foxes 0")
    assert room.points["Gil"] == (50 if team_score == "shared" else 0)
    room.play("undo; expect score Foxes 200")
    assert snapshots.unpack([snapshots.pack(room.show, 0)]).game.crowd_adjustments == room.show.game.crowd_adjustments
    line = next(each for each in audit(read_journal(log_of(room, tmp_path))) if each.correction)
    assert (line.correction, line.text) == ("Adjustment", "Owls adjusted +$50 (Phone died)")


@pytest.mark.parametrize(("name", "reason"), [("Gil", "There is no table 'Gil'"), ("Empty", "Nobody has joined Empty")])
def test_only_a_table_that_plays_is_adjusted(name, reason):
    with pytest.raises(Refusal, match=reason):
        tables().send(f"adjust {name} 5")


def test_an_adjustment_can_be_staked_only_if_it_came_before_the_final():
    room = Room(players=[]).play("until pick; adjust Gil 3000; to-final; next")
    assert room.answer("Gil", "3000") == room.answer("Hal", "2000") == ""
    room.play("until end; adjust Hal 100; expect score Gil 0; expect score Hal 100; expect winners Hal")


def test_the_crew_are_told_of_a_tie_for_first_before_the_room_is():
    room = clue(tables(), "A1", Gil=None, Hal=None, Ivy=None).play("next; to-final")
    while not (room.panel.question and room.panel.question.result):
        room.play("next")
    assert room.view("host").stage.prompt.startswith("Owls and Foxes are tied for first.")
    assert "tied" not in room.view("audience").stage.prompt
    assert "tied" not in room.play("adjust Foxes 1").view("host").stage.prompt
    room.play("next; expect winners Foxes")


def test_an_adjustment_breaks_a_tie_for_the_last_seat_and_leaves_earlier_games_alone():
    room = after_the_heat({"advance_best": 2}).play("adjust Bats 200")
    assert primary(room) == "Send through Owls, Foxes, Bats"
    assert primary(room.play("adjust Bats 1")) == "Send through Owls, Bats"
    room.play("advance; next; end-game; next; next; adjust Foxes 1000; expect score Foxes 1200; slide winners")
    assert room.view("audience").slide.rows[0].text == "Owls"
