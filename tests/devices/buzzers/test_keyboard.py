from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from graphics.keyboard import KeyboardBuzzers
from graphics.source import LiveShowSource


def test_a_key_held_since_before_the_buzzers_opened_does_not_buzz_and_a_fresh_one_does(live, qtbot, cleanup):
    show = live().play("until pick; pick A1; arm")
    feed, window = LiveShowSource("output", show.port), QWidget()
    cleanup.callback(feed.close)
    qtbot.addWidget(window)
    window.installEventFilter(keyboard := KeyboardBuzzers(feed))
    qtbot.waitUntil(lambda: bool(keyboard.keys), timeout=60_000)
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1", True)
    QCoreApplication.sendEvent(window, repeat)
    qtbot.keyClick(window, Qt.Key.Key_2)
    qtbot.waitUntil(lambda: bool(show.producer.view.crew.race), timeout=60_000)
    assert [(finish.text, finish.source) for finish in show.producer.view.crew.race] == [("Ben first", "keyboard")]
