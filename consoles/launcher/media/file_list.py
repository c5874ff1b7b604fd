"""Files that play in turn, such as sponsors' logos or a playlist."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QPushButton, QWidget

from consoles import style
from consoles.launcher.media.audition import PlayButton
from consoles.launcher.media.intake import Intake, Source
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, paragraph, push_button
from consoles.layouts import column, holder, row
from showctl.offline import MEDIA_KINDS
from showctl.protocol.panels import Media

AUDITION_SECONDS = 30
COMPACT = "padding: 4px 6px;"


class FileList(Intake):
    changed = Signal(object, list)
    """Its subject, and the files' paths from the show's folder."""
    added = Signal(object, list)
    """The subject for which files were given, and their copies' paths. The owner decides where they go."""
    picked = Signal(int)

    def __init__(self, show_folder: Path, tasks: Tasks, kinds: Collection[str], adding: str) -> None:
        """`adding` is its button's text."""
        super().__init__(show_folder, tasks, kinds)
        self.files: list[str] = []
        self._subject: object = None
        self._list = ContentArea()
        prompt = paragraph("or drop them here", "dim")
        self.setLayout(
            column(self._list, row(push_button(adding, self.choose), prompt, grow=prompt), self.message, margin=8)
        )
        self._list.hide()

    def set_files(self, files: Sequence[str], subject: object = None) -> None:
        """Shows these files, and emits nothing. `subject` is whatever the owner knows their slide or list by."""
        if subject != self._subject:
            self._subject = subject
            self.say("")
        if list(files) != self.files:
            if self._list.isAncestorOf(self.focusWidget()):
                self.setFocus()
            self.files = list(files)
            self._list.fill(*map(self._line, range(len(files))), gap=0)
            self._list.setVisible(bool(files))
            style.restyle(self, "filled", bool(files))

    def add(self, sources: Sequence[Source]) -> None:
        subject = self._subject
        self.copy_in(sources, lambda added: self.added.emit(subject, [media.hint for media in added]))

    def choose(self) -> None:
        if paths := choose_files(self):
            self.add(paths)

    def _line(self, index: int) -> QWidget:
        file, others = self.files[index], self.files[:index] + self.files[index + 1 :]
        name = PurePosixPath(file.replace("\\", "/")).name
        label = push_button(name, partial(self.picked.emit, index), tone="quiet")
        label.setStyleSheet(f"{COMPACT} text-align: left; color: {style.TEXT}; font-weight: 500;")
        label.setMinimumWidth(1)
        label.setToolTip(file)
        line = row(label, grow=label, gap=0)
        if kind_of(file) == "audio":
            line.addWidget(_small(PlayButton(self._tasks, partial(_opening, self.show_folder / file)), name))
        for text, place in (("Up", index - 1), ("Down", index + 1)) if others else ():
            order = [*others[:place], file, *others[place:]]
            line.addWidget(button := _small(push_button(text, partial(self._change, order)), name))
            button.setEnabled(0 <= place < len(self.files))
        line.addWidget(_small(push_button("Remove", partial(self._change, others)), name))
        return holder(line)

    def _change(self, files: list[str]) -> None:
        self.set_files(files, self._subject)
        self.changed.emit(self._subject, files)


def choose_files(intake: Intake) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(intake, "Choose files", str(intake.show_folder), intake.file_filter)
    return [Path(name) for name in names]


def kind_of(file: str) -> str:
    return MEDIA_KINDS.get(PurePosixPath(file).suffix.casefold(), "")


def _small(button: QPushButton, name: str) -> QPushButton:
    button.setProperty("tone", "quiet")
    button.setStyleSheet(COMPACT)
    button.setAccessibleName(f"{button.text()}: {name}")
    return button


def _opening(path: Path) -> Iterable[Any]:
    from graphics.sound.loudness import levelled  # NumPy is slow to import.

    return levelled(Media(str(path), "audio", end=AUDITION_SECONDS))
