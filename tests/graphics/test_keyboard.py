import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent

from graphics.keyboard import KeyboardBuzzers
from graphics.source import ShowSource
from showctl.protocol.buzzers import BuzzerKeys


class Recording(ShowSource):
    def __init__(self):
        super().__init__()
        self.presses, self.uncertainties = [], []

    def press(self, device, buttons, stamp, uncertainty_ms=0):
        self.uncertainties.append(uncertainty_ms)
        self.presses.append((list(buttons), stamp))


def test_keys_keep_the_window_systems_ties_and_margins(qtbot, monkeypatch):
    monkeypatch.setattr("graphics.keyboard.TICK_MS", 1)
    source = Recording()
    keyboard = KeyboardBuzzers(source)
    source.take(BuzzerKeys(("1", "2", "3")))
    for key, time in ((Qt.Key.Key_3, 5000), (Qt.Key.Key_1, 5030), (Qt.Key.Key_2, 5030), (Qt.Key.Key_X, 5040)):
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
        event.setTimestamp(time)
        assert keyboard.eventFilter(source, event) == (key != Qt.Key.Key_X)
    qtbot.waitUntil(lambda: bool(source.presses))
    (first, earlier), (tied, later) = source.presses
    assert (first, tied) == (["3"], ["1", "2"])
    assert later - earlier == pytest.approx(0.030)


def test_a_coarse_clock_never_puts_a_press_before_one_that_was_read_earlier(qtbot, monkeypatch):
    """Windows' clock moves on between the second key and the third, though all three came within 2 ms."""
    monkeypatch.setattr("graphics.keyboard.TICK_MS", 16)
    monkeypatch.setattr("graphics.keyboard.perf_counter", iter((10.014, 10.016, 10.016)).__next__)
    source = Recording()
    keyboard = KeyboardBuzzers(source)
    source.take(BuzzerKeys(("1", "2", "3")))
    for together in ({Qt.Key.Key_1: 5000}, {Qt.Key.Key_2: 5000, Qt.Key.Key_3: 5016}):
        for key, time in together.items():
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
            event.setTimestamp(time)
            keyboard.eventFilter(source, event)
        QCoreApplication.processEvents()
    qtbot.waitUntil(lambda: len(source.presses) == 3)
    assert [stamp for _, stamp in source.presses] == pytest.approx([10.014, 10.015, 10.016])
    assert source.uncertainties == [0, 15, 15]
