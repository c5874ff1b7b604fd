"""The launcher, worked as its user works it: by what its controls say."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QWidget

from consoles.launcher.window import Launcher
from consoles.style import make_application
from tests.support import PATIENCE


class Producer:
    def __init__(self, qtbot, monkeypatch, port):
        make_application()
        self.qtbot, self.monkeypatch, self.opened = qtbot, monkeypatch, []
        monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not self.opened.append(Path(url.toLocalFile())))
        self.window = Launcher(port)
        self.window.show()

    def until(self, condition):
        found = []

        def holds():
            found.append(condition())
            assert found[-1], self.text()

        self.qtbot.waitUntil(holds, timeout=PATIENCE * 1000)
        return found[-1]

    def visible(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def text(self):
        return "\n".join(label.text() for label in self.visible(QLabel))

    def sees(self, words):
        self.until(lambda: words in self.text())

    def buttons(self, words):
        named = (each for each in self.visible(QAbstractButton) if words in (each.text() or each.accessibleName()))
        return [button for button in named if button.isEnabled()]

    def click(self, words, which=0):
        self.until(lambda: self.buttons(words))[which].click()

    def control(self, name, which=0):
        return self.until(lambda: [each for each in self.visible(QWidget) if each.accessibleName() == name])[which]

    def type(self, name, text):
        entry = self.control(name)
        entry.selectAll()
        entry.insert(text)
        self.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def select(self, name, words, which=0):
        menu = self.control(name, which)
        index = menu.findText(words, Qt.MatchFlag.MatchContains)
        assert index >= 0
        menu.setCurrentIndex(index)
        menu.activated.emit(index)

    def choose(self, button, path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            self.monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
        self.click(button)

    def close(self):
        self.window.running.stop()
        self.until(lambda: not self.window.running.what)
        self.window.close()


@pytest.fixture
def producer(qtbot, monkeypatch, port, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr("consoles.launcher.new_show.user_documents_path", lambda: tmp_path)
    made = Producer(qtbot, monkeypatch, port)
    yield made
    made.close()
