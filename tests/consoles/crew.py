"""Works a console as a person does: through its window, by what is written on it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from consoles.shell import operator
from consoles.shell.buttons import Button
from consoles.style import make_application
from consoles.windows import make_console
from graphics.source import LiveShowSource, ShowSource
from tests.support import PATIENCE


class Seat:
    def __init__(self, qtbot, console):
        self.qtbot, self.console, self.source = qtbot, console, console.operator.source
        self.replies = []
        self.source.answered.connect(lambda words, reply: self.replies.append((words, reply)))

    @property
    def view(self):
        return self.source.view

    @property
    def scores(self):
        return {score.name: score.score for score in self.view.stage.scores}

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE * 1000)
        return condition()

    def wait_for(self, phase):
        self.wait(lambda: self.view.phase == phase)

    def buttons(self, text="", within=None):
        found = (within or self.console).findChildren(Button)
        return [button for button in found if button.isVisible() and button.text().startswith(text)]

    def tile(self, name):
        return next(tile for tile in self.console.players.tiles.shown if tile.summary.name == name)

    def touch(self, widget, point=None):
        """Whatever lies at that place gets the tap."""
        self.qtbot.wait(1)
        place = widget.mapTo(self.console, point or widget.rect().center())
        QTest.mouseClick(self.console.windowHandle(), Qt.MouseButton.LeftButton, pos=place)

    def tap(self, text, within=None):
        self.touch(self.wait(lambda: [button for button in self.buttons(text, within) if button.ready])[0])

    def tap_option(self, label):
        options = self.console.form.options
        self.wait(lambda: options.isVisible() and self.console.form.confirm.ready)
        item = options.item([option.label for option in options.options].index(label))
        options.scrollToItem(item)
        self.touch(options.viewport(), options.visualItemRect(item).center())

    def press(self, *keys):
        """Each is a key in Qt's spelling, or else text to type."""
        self.focus()
        window = self.console.windowHandle()
        for key in keys:
            if QKeySequence(key).toString() == key and len(key) > 1:
                QTest.keyClick(window, QKeySequence(key)[0].key(), QKeySequence(key)[0].keyboardModifiers())
            else:
                for letter in key:
                    QTest.keyClick(window, letter)

    def focus(self):
        if not self.console.isActiveWindow():
            self.console.activateWindow()
            self.wait(self.console.isActiveWindow)

    def does(self, gesture, *arguments):
        """Makes a gesture that gives a command, and waits until the console shows its outcome."""
        count = len(self.replies)
        gesture(*arguments)
        self.wait(lambda: len(self.replies) > count)
        words, reply = self.replies[count]
        assert not reply.refusal, (words, reply.refusal)
        self.wait(lambda: self.view.seq >= reply.seq)
        return words

    def click(self, text, within=None):
        return self.does(self.tap, text, within)

    def key(self, *keys):
        return self.does(self.press, *keys)

    def catch_up(self, show):
        seq = show.state().seq
        self.wait(lambda: self.source.live and self.view.seq >= seq)


@pytest.fixture
def seat(qtbot):
    """Opens consoles: `seat("host", show)` on a live show, or `seat("host")` to be handed views."""
    make_application()
    sources = []

    def sit(role, show=None, cover=None, size=(1280, 800), audience_source=None, alone=False):
        sources.append(LiveShowSource(role, show.port) if show else ShowSource())
        console = make_console(role, sources[-1], audience_source, cover, alone=alone)
        qtbot.addWidget(console)
        console.resize(*size)
        console.show()
        taken = Seat(qtbot, console)
        if show:
            taken.wait(lambda: taken.view and taken.source.live and taken.source.sections)
        return taken

    yield sit
    for source in sources:
        source.close()


@pytest.fixture
def deft(monkeypatch):
    """For whole games: no pause is needed between taps."""
    monkeypatch.setattr(operator, "SETTLE_SECONDS", 0)


@pytest.fixture
def clock(monkeypatch):
    """The time by which a console tells a double tap, or a pause in typing. It moves only when told to."""
    now = [1000.0]
    for module in ("operator", "buttons", "keys"):
        monkeypatch.setattr(f"consoles.shell.{module}.monotonic", lambda: now[0])

    def advance(seconds):
        now[0] += seconds + 0.001

    return advance
