"""The file that holds one game's questions. Its methods read and write the disk, on one thread at a time."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import msgspec

from showctl.content.editing.document import Document
from showctl.content.editing.merging import merged
from showctl.content.editing.rows import is_our_sheet, read_rows, rows_bytes
from showctl.content.editing.rules import Rules
from showctl.content.files import read_bytes
from showctl.content.importers.question_file import MAX_SHEET_BYTES
from showctl.content.sheets.workbook import version_of
from showctl.content.shows.sheet_keys import NamedSheet, named_sheets
from showctl.content.shows.unfinished import unfinished_game, used_before
from showctl.content.wording import counted
from showctl.engine.opening import Identity
from showctl.errors import Unusable
from showctl.files import remove_file, replace_file

BACKUPS = "backups"
MAX_BACKUPS = 50
MAX_VERSIONS = 2000


class ChangedOutside(Exception):
    """Another program has saved the sheet since it was read."""


class Unsaved(msgspec.Struct, frozen=True):
    """Edits that are not in the sheet yet, and what they were made to."""

    format: str
    base: Document
    document: Document


@dataclass
class Reading:
    rules: Rules
    document: Document
    unsaved: bool = False
    """The document has edits that the file lacks."""
    notices: list[str] = field(default_factory=list)


class GameSheet:
    def __init__(self, show: Path, index: int) -> None:
        self.show, self.index, self.folder = show, index, show.absolute().parent
        self.path: Path | None = None
        self.writable = False
        """It is our own sheet, and this game's alone. Any other is only read, and `save_as_new` takes its place."""
        self.used_earlier: frozenset[Identity] = frozenset()
        self.base: Document | None = None
        self._data: bytes | None = None
        self._versions: dict[str, Document] = {}
        """What the file has held, by the mark in its properties. Another program may have any of them open."""
        self._sharers: list[int] = []
        self._format, self._backed_up = "", False

    @property
    def data(self) -> bytes | None:
        """What the file held when it was last read or saved."""
        return self._data

    def read(self, *, empty: bool = False) -> Reading:
        """Reads the show and the sheet, with any edits that were not saved. `empty` leaves the sheet unread."""
        rules, sheets = Rules(unfinished_game(self.show, self.index).games[0]), named_sheets(self.show)
        sheet = None if empty else sheets[self.index]
        used_earlier = used_before(self.show, self.index)
        sharers = [
            at for at, each in enumerate(sheets) if sheet and each and each.path == sheet.path and at != self.index
        ]
        reading = Reading(rules, rules.laid_out([]))
        data, writable, entries, others = None, False, [], tuple[str, ...]()
        if sheet:
            data = read_bytes(sheet.path, MAX_SHEET_BYTES)
            rows = read_rows(sheet.path, self.folder, sheet.read_as)
            entries, others = rows.entries, tuple(rows.other_columns)
            if sharers:
                entries = [entry for entry in entries if entry.question.identity not in used_earlier]
            writable = not (sharers or rows.dropped) and self._is_ours(sheet, data)
            if rows.dropped:
                first = min(rows.problems, key=lambda problem: problem.level != "error")
                reading.notices.append(f"{counted(rows.dropped, 'row')} could not be read. {first.message}")
        if not sheet or (sheet.path, rules.plan.format) != (self.path, self._format):
            self._versions.clear()
        elif self._data != data and self.writable:
            self._back_up()
        self.path, self._data, self.writable = sheet.path if sheet else None, data, writable
        self._format, self._backed_up, self._sharers, self.used_earlier = (
            rules.plan.format,
            False,
            sharers,
            used_earlier,
        )
        ours, version = self.base, version_of(data or b"")
        self.base = reading.document = rules.laid_out(entries, others)
        unsaved = self._unsaved()
        if writable and ours and (opened := self._versions.get(version, ours)) is not ours:
            unsaved = Unsaved(self._format, opened, unsaved.document if unsaved else ours)
            reading.notices.append("An older version was saved over yours, so your changes have been put back in.")
        self._versions[version] = reading.document
        if unsaved:
            theirs = rules.reshaped(unsaved.base.shapes).laid_out(entries, others)
            document, spared = merged(unsaved.base, unsaved.document, theirs)
            reading.document = rules.laid_out(list(document.rows()), document.other_columns)
            reading.unsaved = True
            if spared:
                reading.notices.append(
                    f"Another program changed {counted(spared, 'question')} that you had changed here. "
                    f"Its version is on the board, and yours is under {rules.outline.piles[-1].title}."
                )
        return reading

    def changed_outside(self) -> bool:
        try:
            return self.path is not None and self.path.read_bytes() != self._data
        except OSError:
            # Excel removes a file for a moment as it saves. One that stays away is written again by the next save.
            return False

    def note(self, document: Document) -> None:
        """Keeps edits at once, in a small file that outlasts a kill, or a sheet that Excel has locked."""
        assert self.path and self.base is not None
        _write(notes_of(self.path), msgspec.json.encode(Unsaved(self._format, self.base, document)))

    def save(self, document: Document) -> None:
        """Saves a sheet that is `writable`. Raises `ChangedOutside`."""
        assert self.path and self.writable
        data = rows_bytes(self.path, document)
        if self.changed_outside():
            raise ChangedOutside
        if not self._backed_up:
            self._back_up()
        _write(self.path, data)
        self._keep(data, document)
        remove_file(notes_of(self.path))

    def save_as_new(self, document: Document) -> dict[int, Path]:
        """Writes a sheet of our own. Returns each new file that the show must now name, by game."""
        new = {}
        # Each game takes what the earlier ones leave, so changing one would change the others' boards.
        for index in self._sharers:
            new[index] = self._free_name()
            _write(new[index], rows_bytes(new[index], GameSheet(self.show, index).read().document))
        path = new[self.index] = self._free_name()
        _write(path, data := rows_bytes(path, document))
        self.path, self.writable, self._sharers, self._versions = path, True, [], {}
        self._keep(data, document)
        return new

    def _keep(self, data: bytes, document: Document) -> None:
        self._data, self.base, self._backed_up = data, document, True
        self._versions = dict(list(self._versions.items())[-MAX_VERSIONS:]) | {version_of(data): document}

    def _unsaved(self) -> Unsaved | None:
        if self.path:
            with suppress(OSError, msgspec.DecodeError):
                unsaved = msgspec.json.decode(notes_of(self.path).read_bytes(), type=Unsaved)
                return unsaved if unsaved.format == self._format else None
        return None

    def _is_ours(self, sheet: NamedSheet, data: bytes) -> bool:
        path, read_as = sheet
        inside = path.resolve().is_relative_to(self.folder.resolve()) and not path.is_symlink()
        plain = not read_as.columns and (path.suffix.casefold() == ".xlsx" or not read_as.encoding)
        return inside and plain and is_our_sheet(path, data)

    def _free_name(self) -> Path:
        names = (self.folder / f"questions{f'-{number}' if number > 1 else ''}.xlsx" for number in count(1))
        return next(name for name in names if not name.exists())

    def _back_up(self) -> None:
        """Keeps the file as it was: saving drops a spreadsheet's formulas, colours and comments."""
        if not (self.path and self._data and self.base and not self.base.is_blank):
            return
        path, folder = self.path, self.folder / BACKUPS
        stem = f"{path.stem} {time.strftime('%Y-%m-%d %H.%M.%S')}"
        names = (folder / f"{stem}{f' ({number})' if number > 1 else ''}{path.suffix}" for number in count(1))
        _write(next(name for name in names if not name.exists()), self._data)
        ours = (each for each in folder.glob("* ????-??-?? ??.??.??*") if each.name.startswith(f"{path.stem} "))
        for old in sorted(ours, key=lambda each: each.stem)[:-MAX_BACKUPS]:
            # Windows keeps one that is open in Excel, and that must not stop the save.
            with suppress(OSError):
                old.unlink()


def notes_of(sheet: Path) -> Path:
    return sheet.with_name(f".{sheet.name}.unsaved")


def game_with_unsaved_edits(show: Path) -> int | None:
    """The first game whose editor was stopped before it could save."""
    with suppress(Unusable):
        waiting = (at for at, sheet in enumerate(named_sheets(show)) if sheet and notes_of(sheet.path).exists())
        return next(waiting, None)
    return None


def _write(path: Path, data: bytes) -> None:
    try:
        replace_file(path, data)
    except OSError as error:
        raise Unusable(f"{path.name} cannot be saved: {error.strerror}. Close it in other programs.") from None
