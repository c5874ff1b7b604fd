"""The show as one thing: its title, a copy of it, and a pack for the venue."""

import secrets
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QPushButton
from shiboken6 import isValid

from consoles.launcher.editor import Editor
from consoles.launcher.problem_report import problem_report_button
from consoles.launcher.widgets import checkbox, field, open_outside, panel, paragraph, push_button, text_field
from consoles.layouts import Item, row
from showctl.errors import Unusable
from showctl.offline import Packed, duplicate_show, free_folder, load_show, portable_name, rename_folder, write_pack

BUTTON_WIDTH = 180


class FilesPage(Editor):
    moved = Signal(Path, str)
    """The show file that is to be open from now on, and what to tell the user."""

    def panels(self) -> Iterator[Item]:
        draft = self.draft
        draft.load()
        shuffle = "Printed cards will then match the show. So will a rehearsal, so do not let the players watch it."
        yield panel(
            "The show",
            field("Title", text_field(draft.keys.get("title"), self._rename), key="title"),
            self.minutes(
                "minutes",
                draft.keys.get("minutes"),
                partial(draft.set, "minutes"),
                "In minutes, for the crew’s clocks.",
            ),
            field(
                "Shuffle", checkbox("The same every time", "seed" in draft.keys, self._fix), help=shuffle, key="seed"
            ),
        )
        self._packing = push_button("Pack for the venue…", self._pack)
        self._copying = push_button("Duplicate", self._duplicate)
        reveal = push_button("Open the folder", lambda: self.tasks.attempt(lambda: open_outside(draft.folder)))
        yield panel(
            "Files",
            _offer(
                self._packing, "One file with the questions, media, branding and setup, to open on another computer."
            ),
            _offer(self._copying, "A new show with all of this one but its past runs."),
            _offer(reveal, f"Saved in {draft.folder}"),
        )
        yield row(None, problem_report_button(self, self.tasks))

    def _fix(self, fixed: bool) -> None:
        self.save(lambda: self.draft.set("seed", secrets.randbelow(1_000_000) if fixed else None))

    def _rename(self, title: str) -> None:
        was, path = self.draft.title, self.draft.path
        self.save(lambda: self.draft.set("title", title or None))
        # Not in the background: the next edit must find the folder where the draft says that it is.
        if self.draft.title == title and (renamed := rename_folder(path, was, title)) != path:
            self.draft.move_to(renamed)
            self.moved.emit(renamed, "")

    def _duplicate(self) -> None:
        path, title = self.draft.path, f"{self.draft.title[:190]} (copy)"
        folder = free_folder(self.draft.folder.parent, title)

        def done(copy: Path) -> None:
            if isValid(self):
                self.moved.emit(copy, f"This is the copy, in {folder}. Give it a title of its own.")

        self.tasks.behind(self._copying, "Copying…", lambda: duplicate_show(path, folder, title), done)

    def _pack(self) -> None:
        path = self.draft.path
        suggestion = self.draft.folder.parent / f"{portable_name(self.draft.title) or 'show'}.zip"
        name, _ = QFileDialog.getSaveFileName(self, "Pack for the venue", str(suggestion), "Packs (*.zip)")

        def pack() -> Packed:
            try:
                load_show(path)
            except Unusable:
                raise Unusable("This show would not start at the venue. Fix its problems, then pack it.") from None
            return write_pack(path, Path(name if name.casefold().endswith(".zip") else f"{name}.zip"))

        def done(packed: Packed) -> None:
            advice = "At the venue, drop it on this window."
            self.tasks.told.emit(" ".join([packed.summary, advice, *packed.warnings]))

        if name:
            self.tasks.behind(self._packing, "Packing…", pack, done)


def _offer(button: QPushButton, text: str) -> Item:
    button.setFixedWidth(BUTTON_WIDTH)
    words = paragraph(text, "dim")
    return row(button, words, grow=words, gap=14)
