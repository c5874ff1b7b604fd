"""The crew's consoles in a show with a crowd."""

import pytest
from PySide6.QtCore import QPoint, QRect

from consoles.panels.crowd.glance import glance_lines
from consoles.shell.cover import COVER_KEY, PrivacyCover
from harness import free_port
from showctl.engine.crowd.groups import Grouping
from showctl.engine.crowd.lists import crowd_list
from showctl.protocol.messages import Viewed
from tests.crowd.room import Room


def show_to(crew, room, role):
    crew.source.take(Viewed(room.view(role)))
    crew.qtbot.wait(1)
    buttons = (each for each in crew.buttons() if getattr(each, "action", None) and each.action.group == "main")
    return {each.action.words: QRect(each.mapTo(crew.console, QPoint()), each.size()) for each in buttons}


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader"])
def test_ask_the_room_has_a_place_of_its_own(seat, format):
    room, host = Room(crowd={"play": "final"}, format=format), seat("host", size=(720, 640))
    before = show_to(host, room.play("until pick; pick " + ("A1" if format == "jeopardy" else "1")), "host")
    place = before.pop(("ask-room",))
    assert show_to(host, room.play("ask-room"), "host") == before
    assert host.console.glance.geometry() == place


def test_the_cover_hides_what_guests_typed_and_the_response(seat):
    room, keeper = Room().play("until pick; pick A1"), seat("scorekeeper", cover=PrivacyCover(free_port()))
    room.answer("Gil", "moon")
    grouped = {1: Grouping(room.crowd.asked[0], ())}
    keeper.source.post = lambda wanted: keeper.source.take(crowd_list(room.show, wanted, grouped))
    show_to(keeper, room, "scorekeeper")
    keeper.tap("Crowd")
    page = keeper.console.crowd
    keeper.wait(lambda: COVER_KEY in page.remark.text())
    assert (page.rows.shown, page.response.text(), keeper.console.operator.listed) == ([], "", ())
    keeper.press(COVER_KEY)
    keeper.wait(lambda: page.rows.shown and page.response.text() == room.response)


def test_the_host_is_told_how_the_room_is_doing():
    room = Room({"Gil": "A", "Hal": "A", "Ivy": "B"}, {"teams": ["A", "B"]})
    assert glance_lines(room.panel) == ("3 joined at 2 tables", "Doors open")
    room.play("until pick; pick A1; wait 2")
    room.answer("Gil"), room.answer("Hal", "no")
    assert glance_lines(room.panel)[0] == "2 of 3 in"
    assert glance_lines(room.play("arm; pass").panel) == ("1 of 2 right (50%)", "Fastest: Gil, 2.0 s")


def test_the_leaderboard_stands_in_for_the_players_of_a_game_that_has_none(seat):
    host = seat("host", size=(800, 1280))
    show_to(host, Room(players=[]).play("until pick"), "host")
    assert host.console.players.leaderboard.isVisible() and host.console.players.leaderboard.height() > 200
    show_to(host, Room().play("until pick"), "host")
    assert host.console.players.leaderboard.isHidden() and host.tile("Ana").isVisible()
