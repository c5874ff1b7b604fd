"""The replay's window, against a real controller that serves a log."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton, QTableView

from consoles.replay.scrubber import Scrubber
from consoles.replay.window import ReplayWindow
from consoles.style import make_application
from graphics.source import LiveShowSource
from showctl.protocol.replay import ReplayMoved
from tests.log.report.support import log_of
from tests.support import PATIENCE, Game, LiveShow


class Watcher:
    def __init__(self, qtbot, port):
        make_application()
        self.qtbot, self.sources, self.moved = qtbot, {}, None
        self.window = ReplayWindow(lambda role: self._connect(role, port))
        self.window.show()
        self.sources["producer"].received.connect(self._receive)
        self.until(lambda: self.moved and self.sources["producer"].live)

    def _connect(self, role, port):
        source = LiveShowSource(role, port)
        self.sources.setdefault(role, source)
        return source

    def _receive(self, message):
        if isinstance(message, ReplayMoved):
            self.moved = message

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE * 1000)

    def click(self, text):
        next(button for button in self.window.findChildren(QPushButton) if text in button.text()).click()

    def press(self, key):
        self.qtbot.keyClick(self.window, key)

    def shows(self, seq, score):
        """The audience's picture is at this record, with this score for the first seat."""
        audience = self.sources["audience"]
        self.until(lambda: self.moved.seq == seq and audience.view and audience.view.seq == seq)
        assert audience.view.stage.scores[0].score == score


@pytest.fixture
def game():
    game = Game(rules="tv", options={"daily_doubles": [0, 0]})
    return game.play("wait 600; until pick; pick A1; buzz Cy; arm; buzz Ana; wrong; undo; right; wait 600; next")


@pytest.fixture
def watcher(qtbot, tmp_path, game):
    show = LiveShow(tmp_path)
    log_of(game, tmp_path)
    made = Watcher(qtbot, show.start(replay_speed=1).port)
    yield made
    made.window.close()
    show.close()


def test_stepping_shows_the_mistake_and_its_undoing(watcher, game):
    last = game.show.seq
    watcher.press(Qt.Key.Key_End)
    watcher.shows(last, 200)
    for _ in range(3):
        watcher.press(Qt.Key.Key_Left)
    watcher.shows(last - 3, -200)
    watcher.click("Step  ›")
    watcher.shows(last - 2, 0)
    assert not watcher.moved.playing


def test_play_pause_and_speed(watcher):
    watcher.press(Qt.Key.Key_Space)
    watcher.until(lambda: not watcher.moved.playing)
    speed = watcher.window.findChild(QComboBox)
    speed.setCurrentIndex(speed.findText("4×"))
    speed.activated.emit(speed.currentIndex())
    watcher.click("Play")
    watcher.until(lambda: watcher.moved.playing and watcher.moved.speed == 4)


def test_scrubbing_ends_where_the_pointer_was_let_go(watcher, game, qtbot):
    scrubber = watcher.window.findChild(Scrubber)
    qtbot.mousePress(scrubber, Qt.MouseButton.LeftButton, pos=QPoint(20, 20))
    for x in range(20, scrubber.width() + 30, 10):
        qtbot.mouseMove(scrubber, QPoint(x, 20))
    qtbot.mouseRelease(scrubber, Qt.MouseButton.LeftButton)
    watcher.shows(game.show.seq, 200)


def test_steps_can_be_narrowed_and_chosen(watcher, game, qtbot):
    watcher.click("Pause")
    table = watcher.window.findChild(QTableView)
    steps = table.model()
    watcher.click("Corrections")
    assert [steps.index(row, 1).data() for row in range(steps.rowCount())] == ["◆ Undo: Ana wrong, −$200"]
    watcher.click("Corrections")
    qtbot.keyClicks(watcher.window.findChild(QLineEdit), "ana wrong")
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(steps.index(0, 1)).center())
    watcher.shows(game.show.seq - 3, -200)
    watcher.until(lambda: any("10:00 of 20:00" in label.text() for label in watcher.window.findChildren(QLabel)))


def test_consoles_open_and_offer_nothing(watcher):
    for role in ("host", "scorekeeper", "producer"):
        watcher.click(role.title())
        watcher.until(lambda role=role: role.title() in watcher.window.consoles[role].windowTitle())
        assert watcher.sources[role].view.actions == ()
