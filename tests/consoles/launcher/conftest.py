"""The launcher, worked as its user works it: by what its controls say."""

from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QWidget

from consoles.launcher.questions.grid import Grid
from consoles.launcher.window import Launcher
from consoles.style import make_application
from showctl.cli.send import LiveShow as Performer
from showctl.client import connect
from showctl.client.script import play_script
from tests.graphics.looking import texts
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
        named = (each for each in self.visible(QAbstractButton) if words in f"{each.text()}\n{each.accessibleName()}")
        return [button for button in named if button.isEnabled()]

    def click(self, words, which=0):
        """Prefers the buttons that say exactly this."""
        found = self.until(lambda: self.buttons(words))
        ([each for each in found if words in (each.text().removesuffix("  ✕"), each.accessibleName())] or found)[
            which
        ].click()

    def control(self, name, which=0):
        return self.until(lambda: [each for each in self.visible(QWidget) if each.accessibleName() == name])[which]

    def type(self, name, text, which=0):
        entry = self.control(name, which)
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

    def keys(self, text):
        """Types into whatever has the keyboard. A tab and a line break are the Tab and Enter keys."""
        for letter in text:
            self.key({"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(letter, letter))

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.until(QApplication.focusWidget), key, modifier)

    def grid(self):
        return self.until(lambda: self.visible(Grid))[0]

    def point_at(self, spot):
        return self.grid().visualRect(self.grid().cells.index_of(spot)).center()

    def click_cell(self, spot):
        self.qtbot.mouseClick(self.grid().viewport(), Qt.MouseButton.LeftButton, pos=self.point_at(spot))

    def cell(self, spot):
        """What a screen reader says of it."""
        return self.grid().cells.index_of(spot).data(Qt.ItemDataRole.AccessibleTextRole)

    def open_tab(self, words):
        tabs = self.control("Rounds and lists")
        index = next(index for index in range(tabs.count()) if tabs.tabText(index).startswith(words))
        self.qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(index).center())

    def drop(self, widget, data, at=None):
        """`data` is a file, or what is being dragged."""
        if isinstance(data, Path):
            path, data = data, QMimeData()
            data.setUrls([QUrl.fromLocalFile(path)])
        at = at or widget.rect().center()
        rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        for event in (QDragEnterEvent(at, *rest), QDragMoveEvent(at, *rest), QDropEvent(QPointF(at), *rest)):
            QApplication.sendEvent(widget, event)

    def drop_on_cell(self, spot, data):
        self.drop(self.grid().viewport(), data, self.point_at(spot))

    def previewed(self):
        """The words on the preview, once it has been drawn."""
        programme = self.control("Preview")
        self.until(lambda: programme.drawn is not None and programme.drawn is programme.view)
        return texts(programme.picture)

    def play(self, script):
        running = self.window.running
        self.until(lambda: running.what and running.ready)
        with connect("producer", port=running.port, timeout=PATIENCE) as client:
            play_script(script.replace(";", "\n"), "script", Performer(client))
            self.on_air = client.view
            return client.state()

    def stop(self):
        self.click("Stop")
        self.click("Yes, stop")
        self.until(lambda: not self.window.running.what)

    def close(self):
        self.window.running.stop()
        self.until(lambda: not self.window.running.what)
        self.window.close()
        self.window.deleteLater()


@pytest.fixture
def producer(qtbot, monkeypatch, port, tmp_path):
    monkeypatch.setattr("consoles.launcher.new_show.user_documents_path", lambda: tmp_path)
    made = Producer(qtbot, monkeypatch, port)
    yield made
    made.close()
