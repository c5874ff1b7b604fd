import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from graphics.keyboard import KeyboardBuzzers
from graphics.source import ShowSource
from showctl.protocol.buzzers import BuzzerKeys


class Recording(ShowSource):
    def __init__(self):
        super().__init__()
        self.presses = []

    def press(self, device, buttons, stamp):
        self.presses.append((list(buttons), stamp))


def test_keys_keep_the_window_systems_ties_and_margins(qtbot):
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
