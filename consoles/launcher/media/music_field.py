"""A playlist: its tracks in order."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from consoles import style
from consoles.launcher.media.intake import Intake, Source
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, paragraph, push_button
from consoles.layouts import column, holder, row


class MusicField(Intake):
    changed = Signal(list)
    """The tracks' paths from the show's folder."""

    def __init__(self, show_folder: Path, tasks: Tasks) -> None:
        super().__init__(show_folder, tasks, ("audio",))
        self.tracks: list[str] = []
        self._list = ContentArea()
        prompt = paragraph("Drop music here. It plays in order, and then again.", "dim")
        foot = row(prompt, push_button("Add music…", self._choose), grow=prompt)
        self.setLayout(column(self._list, foot, self.message, gap=4, margin=8))
        self.set_tracks([])

    def set_tracks(self, tracks: Sequence[str]) -> None:
        """Shows these tracks, and emits nothing."""
        self.tracks = list(tracks)
        self._list.fill(*map(self._line, range(len(tracks))), gap=0)
        self._list.setVisible(bool(tracks))
        style.restyle(self, "filled", bool(tracks))

    def add(self, sources: Sequence[Source]) -> None:
        self.copy_in(sources, lambda added: self._change([*self.tracks, *(media.hint for media in added)]))

    def _choose(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Add music", str(self.show_folder), self.file_filter)
        if names:
            self.add([Path(name) for name in names])

    def _line(self, index: int) -> QWidget:
        track = self.tracks[index]
        name, others = PurePosixPath(track).name, self.tracks[:index] + self.tracks[index + 1 :]
        is_here = (self.show_folder / track).exists()
        label = paragraph(f"{index + 1}.  {name}" + ("" if is_here else " is missing"), "" if is_here else "error")
        label.setWordWrap(False)
        line = row(label, grow=label, gap=0)
        for text, place in (("Up", index - 1), ("Down", index + 1), ("Remove", None)):
            order = others if place is None else [*others[:place], track, *others[place:]]
            button = push_button(text, lambda order=order: self._change(order), tone="quiet")  # type: ignore[misc]
            button.setAccessibleName(f"{text}: {name}")
            button.setEnabled(place is None or 0 <= place < len(self.tracks))
            line.addWidget(button)
        return holder(line)

    def _change(self, tracks: list[str]) -> None:
        self.set_tracks(tracks)
        self.changed.emit(tracks)
