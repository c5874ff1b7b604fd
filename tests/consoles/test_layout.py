"""Every phase of both games, with twelve players, long names and a long clue."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect

from consoles import painting
from consoles.panels.players import Tile
from consoles.shell.buttons import MIN_TOUCH_PIXELS
from screens.consoles import FORMATS, LONG_NAMES, SCREENS, tour, view_for
from showctl.protocol.messages import Status, Viewed
from showctl.protocol.status import Section
from tests.support import Game


@pytest.fixture(scope="module")
def phases():
    return [
        (f"{format} {name}", views, crowded)
        for format in FORMATS
        for crowded in (False, True)
        for name, views in tour(format, crowded=crowded)
    ]


@pytest.fixture
def clipped(monkeypatch):
    """The texts that lost their end, or had no room for even one line."""
    texts, fit = [], painting.fit

    def watched(text, width, height, size, weight):
        fitted = fit(text, width, height, size, weight)
        if fitted.text != text or height < painting.MIN_TEXT_PIXELS:
            texts.append(text)
        return fitted

    monkeypatch.setattr(painting, "fit", watched)
    return texts


def faults(seat, size):
    console = seat.console
    seat.qtbot.wait(1)
    console.grab()
    if console.size().toTuple() != size:
        yield f"the window grew to {console.size().toTuple()}"
    places = {button: QRect(button.mapTo(console, QPoint()), button.size()) for button in seat.buttons()}
    for button, place in places.items():
        if console.touch and min(place.width(), place.height()) < MIN_TOUCH_PIXELS:
            yield f"{button.text()} is {place.width()} by {place.height()}"
        if console.touch and not button.parentWidget().rect().contains(button.geometry()):
            yield f"{button.text()} is cut off"
    if console.touch:
        for (one, here), (other, there) in combinations(places.items(), 2):
            if here.intersects(there) and not isinstance(one, Tile):
                yield f"{one.text()} overlaps {other.text()}"


@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_is_clipped_and_the_hosts_targets_are_large(seat, phases, clipped, screen):
    role, *size = SCREENS[screen]
    crew, found = seat(role, size=size), []
    for name, views, crowded in phases:
        view = view_for(views, role, crowded=crowded)
        crew.source.take(Viewed(view))
        found += [f"{name}: {fault}" for fault in faults(crew, tuple(size))]
        for action in view.actions:
            if action.primary and action.inputs:
                crew.console.operator.choose(action)
                found += [f"{name}, {action.label}: {fault}" for fault in faults(crew, tuple(size))]
                crew.console.form.dismiss()
    assert found == []
    # The producer's players lie under the preview, where the longest names of a full house are shortened.
    assert {text for text in clipped if not (role == "producer" and text.startswith(LONG_NAMES))} == set()


@pytest.mark.parametrize("screen", ["host", "host-upright"])
def test_an_alarm_and_a_notice_leave_the_hosts_targets_large(seat, phases, clipped, screen):
    role, *size = SCREENS[screen]
    host, found = seat(role, size=size), []
    host.source.take(Status((Section("Buzzers", notice="Ana, press your button", alarms=("The desk is lost.",)),)))
    for name, views, crowded in phases:
        host.source.take(Viewed(view_for(views, role, crowded=crowded)))
        found += [f"{name}: {fault}" for fault in faults(host, tuple(size))]
    assert found == []
    assert sorted(set(clipped)) == []


def test_text_shrinks_before_it_breaks_and_breaks_before_it_is_cut(seat):
    assert painting.fit("Ana", 200, 40, 24, 500).size == 24
    assert painting.fit("Featherstonehaugh", 120, 40, 24, 500).size < 24
    assert painting.fit("x" * 40, 120, 40, 24, 500).text == "x" * 40
    assert painting.fit("x" * 400, 120, 40, 24, 500).text.endswith("…")


def test_finger_writing_is_drawn_in_its_writers_tile(seat):
    game, host = Game(format="fifth-grader").play("until pick; pick 1"), seat("host")

    def bright_pixels(name):
        host.source.take(Viewed(game.view("host")))
        host.qtbot.wait(1)
        image = host.tile(name).grab().toImage()
        between_name_and_status = range(image.height() // 4 + 4, image.height() // 2 - 8)
        return sum(image.pixelColor(x, y).lightness() > 200 for x in range(300) for y in between_name_and_status)

    game.send(["draw", "Ben", "M100 200L900 200"])
    game.send(["draw", "Cy", "M100 200L150 200"])
    assert bright_pixels("Ben") > 300 > 2 * bright_pixels("Cy") > 0
