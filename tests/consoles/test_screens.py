"""Sharing a screen with the audience, and staying off the projector."""

import os
import sys
from contextlib import ExitStack
from itertools import cycle
from subprocess import PIPE, Popen

import pytest
from msgspec import structs
from PySide6.QtCore import QRect

from consoles.painting import Canvas
from consoles.shell.cover import HIDDEN, PrivacyCover
from consoles.shell.placement import opening_place
from consoles.windows import ROLES
from graphics.placement import SHARE_OF_ONLY_SCREEN
from showctl.protocol.messages import Status, Viewed
from showctl.protocol.panels import Media
from showctl.protocol.status import Row, Section
from tests.support import Game, eventually, need

pytestmark = pytest.mark.usefixtures("deft")
LEFT, RIGHT = "1280/300x800/200+0+0", "1280/300x800/200+1280+0"
FILLED = "Full screen on projector, 1280×800, keys go to the console"
ALARM = "The screen 'projector' is not connected. Plug it in, or choose another."
UNPLUGGED = f"In a window, 464×261, keys go to the console {ALARM}"


def test_one_click_lifts_the_cover_from_every_console_of_that_show(seat, port):
    game = Game(format="fifth-grader", options={"shuffle": False}).play("until pick; pick 1; write Ben Timbuktu")
    host, keeper = (seat(role, cover=PrivacyCover(port)) for role in ("host", "scorekeeper"))
    for crew in (host, keeper):
        crew.source.take(Viewed(game.view()))
        crew.source.take(Status((Section("Joining", (Row("Host", link="http://192.0.2.1/SECRET"),)),)))
    drawn = keeper.console.operator
    assert drawn.view.stage.card.response == HIDDEN
    assert not [secret for secret in ("Answer 1-1", "Timbuktu", "SECRET") if secret in f"{drawn.view}{drawn.sections}"]

    host.tap("It is private")
    keeper.wait(lambda: not drawn.covered)
    assert (drawn.view, drawn.sections) == (keeper.source.view, keeper.source.sections)
    assert not keeper.buttons("It is private")

    keeper.source.take(Viewed(structs.replace(game.view(), show="another")))
    assert drawn.covered


def test_the_cover_hides_the_name_of_a_clip(seat, port, monkeypatch):
    view, host, drawn = Game().play("until pick; pick A1").view(), seat("host", cover=PrivacyCover(port)), []
    card = structs.replace(view.stage.card, media=Media("clips/bolero.mp3", "audio"))
    monkeypatch.setattr(Canvas, "text", lambda canvas, area, text, *_, **__: drawn.append(text))
    host.source.take(Viewed(structs.replace(view, stage=structs.replace(view.stage, card=card))))
    host.console.grab()
    assert "Audio" in drawn and "bolero" not in str(drawn)
    host.tap("It is private")
    host.console.grab()
    assert "Audio: bolero.mp3" in drawn


@pytest.mark.parametrize("screen", [QRect(0, 0, 1366, 728), QRect(1920, 25, 1920, 1055)])
def test_the_consoles_open_within_the_screen_and_leave_the_picture_and_each_title_bar_clear(screen):
    places = [opening_place(role, screen, shared=True) for role in ROLES]
    assert all(screen.contains(place) for place in places)
    assert all(place.width() < screen.width() * (1 - SHARE_OF_ONLY_SCREEN) for place in places)
    assert places[0].top() < places[1].top() < places[2].top()


@pytest.mark.parametrize("role", ROLES)
def test_a_console_runs_as_a_process_and_ends_with_its_show(live, role):
    show = live()
    listener = show.listen("producer" if role == "host" else "host")
    process = show.start_part("consoles", role)
    eventually(lambda: any(row.label == role.title() for each in listener.sections.values() for row in each.rows))
    process.stdin.close()
    assert process.wait() == 0


@pytest.fixture
def desktop():
    """Starts programs on a virtual display with a window manager."""
    need("Xvfb", "openbox", "xrandr", "xdotool")
    with ExitStack() as stack:
        environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}

        def start(*command):
            process = stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, text=True, env=environment))
            stack.callback(process.terminate)
            return process

        server = start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "2560x800x24")
        environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        yield start


class Room:
    """A laptop's screen and a projector, with a console's window and a picture's."""

    def __init__(self, desktop, role, screen=""):
        self._desktop = desktop
        self.monitor("--setmonitor", "*laptop", LEFT, "screen")
        self.monitor("--setmonitor", "projector", RIGHT, "none")
        assert "ready\n" in desktop("openbox", "--startup", "echo ready").stdout
        self._windows = desktop(sys.executable, "-m", "tests.consoles.screen_changes", role, screen)

    def monitor(self, *arguments):
        assert self._desktop("xrandr", *arguments).wait() == 0

    def use(self, steps):
        assert self._desktop("xdotool", *steps.split()).wait() == 0

    def click_picture(self):
        """Each try moves the pointer, so that two are not a double click."""
        places = cycle((100, 300))

        def click():
            self.use(f"search --name ^picture$ windowraise mousemove --window %1 {next(places)} 100 click 1")
            return "keys go to the picture" in self.report("picture")

        eventually(click)

    def report(self, window):
        print(window, file=self._windows.stdin, flush=True)
        return self._windows.stdout.readline().strip()

    def settles(self, window, expected):
        try:
            eventually(lambda: self.report(window) == expected)
        except AssertionError:
            assert self.report(window) == expected


def test_changes_of_screen_never_put_a_console_on_the_projector(desktop):
    room = Room(desktop, "host")
    room.settles("console", "laptop, 2 screens, open")
    room.monitor("--delmonitor", "projector")
    room.settles("console", "laptop, 1 screens, covered")
    room.monitor("--setmonitor", "*projector", RIGHT, "none")
    room.settles("console", "laptop, 2 screens, open")
    room.monitor("--delmonitor", "laptop")
    room.monitor("--delmonitor", "projector")
    room.monitor("--setmonitor", "*projector", LEFT, "screen")
    room.settles("console", "out of sight, 1 screens, covered")


def test_a_picture_that_goes_back_to_the_projector_leaves_the_keys_with_the_console(desktop):
    room = Room(desktop, "scorekeeper", "projector")
    room.settles("picture", FILLED)
    # Twice, since the keys would go a moment after the screen is filled.
    for _ in range(2):
        room.monitor("--delmonitor", "projector")
        room.settles("picture", UNPLUGGED)
        room.monitor("--setmonitor", "projector", RIGHT, "none")
        room.settles("picture", FILLED)


def test_a_picture_that_was_filled_by_hand_raises_an_alarm_without_its_screen_and_goes_back(desktop):
    room, in_a_window = Room(desktop, "scorekeeper"), "In a window, 1024×576, keys go to the "
    room.settles("picture", in_a_window + "console")
    room.click_picture()
    room.use("key F11")
    room.settles("picture", FILLED.replace("console", "picture"))
    room.use("mousemove 300 400 click 1")
    room.settles("picture", FILLED)
    room.monitor("--delmonitor", "projector")
    room.settles("picture", UNPLUGGED)
    room.monitor("--setmonitor", "projector", RIGHT, "none")
    room.settles("picture", FILLED)
    room.click_picture()
    room.use("key Escape")
    room.settles("picture", in_a_window + "picture")
    room.monitor("--delmonitor", "projector")
    room.settles("console", "laptop, 1 screens, covered")
    assert ALARM not in room.report("picture")


def test_a_picture_in_a_window_follows_the_projector_and_then_fills_that(desktop):
    room = Room(desktop, "scorekeeper")
    room.settles("picture", "In a window, 1024×576, keys go to the console")
    room.monitor("--delmonitor", "projector")
    room.settles("picture", "In a window, 464×261, keys go to the console")
    room.monitor("--setmonitor", "projector", RIGHT, "none")
    room.settles("picture", "In a window, 1024×576, keys go to the console")
    room.click_picture()
    room.use("key F11")
    room.settles("picture", FILLED.replace("console", "picture"))


def test_filling_the_laptops_screen_by_mistake_does_not_give_up_the_projector(desktop):
    room = Room(desktop, "scorekeeper")
    room.settles("picture", "In a window, 1024×576, keys go to the console")
    room.click_picture()
    room.use("key F11")
    room.settles("picture", FILLED.replace("console", "picture"))
    room.monitor("--delmonitor", "projector")
    room.settles("picture", UNPLUGGED.replace("console", "picture"))
    room.use("key F11")
    room.settles("picture", f"Full screen on laptop, 1280×800, keys go to the picture {ALARM}")
    room.monitor("--setmonitor", "projector", RIGHT, "none")
    room.settles("picture", FILLED.replace("console", "picture"))


def test_a_minimised_picture_raises_an_alarm_until_it_is_restored(desktop):
    room = Room(desktop, "scorekeeper", "projector")
    room.settles("picture", FILLED)
    room.use("search --name ^picture$ windowminimize")
    room.settles("picture", f"{FILLED} Its window is minimised, so its screen has no picture. Restore the window.")
    room.use("search --name ^picture$ windowactivate")
    eventually(lambda: "minimised" not in room.report("picture"))
    assert room.report("picture").startswith("Full screen on projector, 1280×800")
