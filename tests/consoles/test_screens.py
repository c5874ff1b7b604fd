"""Sharing a screen with the audience, and staying off the projector."""

import pytest
from msgspec import structs
from PySide6.QtCore import QRect

from consoles.shell.cover import HIDDEN, Cover
from consoles.shell.placing import opening_place
from consoles.windows import ROLES
from showctl.protocol.messages import Status, Viewed
from showctl.protocol.status import Row, Section
from tests.support import Game, eventually

pytestmark = pytest.mark.usefixtures("deft")


def test_one_click_lifts_the_cover_from_every_console_of_that_show(seat, port):
    game = Game(format="fifth-grader", options={"shuffle": False}).play("until pick; pick 1; write Ben Timbuktu")
    host, keeper = (seat(role, cover=Cover(port)) for role in ("host", "scorekeeper"))
    for crew in (host, keeper):
        crew.feed.take(Viewed(game.view()))
        crew.feed.take(Status((Section("Joining", (Row("Host", link="http://192.0.2.1/SECRET"),)),)))
    drawn = keeper.console.operator
    assert drawn.view.stage.card.response == HIDDEN
    assert not [secret for secret in ("Answer 1-1", "Timbuktu", "SECRET") if secret in f"{drawn.view}{drawn.sections}"]

    host.tap("It is private")
    keeper.wait(lambda: not drawn.covered)
    assert (drawn.view, drawn.sections) == (keeper.feed.view, keeper.feed.sections)
    assert not keeper.buttons("It is private")

    keeper.feed.take(Viewed(structs.replace(game.view(), show="another")))
    assert drawn.covered


@pytest.mark.parametrize("screen", [QRect(0, 0, 1366, 728), QRect(1920, 25, 1920, 1055)])
def test_the_consoles_open_within_the_screen_and_none_hides_another(screen):
    places = [opening_place(role, screen) for role in ROLES]
    assert all(screen.contains(place) for place in places)
    assert places[0].top() < places[1].top() < places[2].top()


@pytest.mark.parametrize("role", ROLES)
def test_a_console_runs_as_a_process_and_ends_with_its_show(live, role):
    show = live()
    listener = show.listen("producer" if role == "host" else "host")
    process = show.start_part("consoles", role)
    eventually(lambda: any(row.label == role.title() for each in listener.sections.values() for row in each.rows))
    process.stdin.close()
    assert process.wait() == 0
