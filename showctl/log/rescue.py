"""Where a log goes when its own place will not have it, and how a later run finds it there."""

import os
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from showctl.errors import Unusable
from showctl.files import replace_file
from showctl.log.history import History
from showctl.log.reader import LogReader
from showctl.log.rows import checksum
from showctl.log.store import create_log, remove_log

MAX_STEM_CHARACTERS = 40


def rescue_folders() -> tuple[Path, ...]:
    return user_state_path("showctl"), Path(tempfile.gettempdir())


class Rescue:
    """The rescue copies of the log that belongs at `home`.

    A copy's name has a checksum of its show's first row and one of `home`, so it can be found by either.
    """

    def __init__(self, home: Path, folders: Sequence[Path] | None = None) -> None:
        self.home = home
        self._folders = rescue_folders() if folders is None else folders
        self._home_tag = f"{checksum(os.fsencode(home.resolve())):08x}"

    @property
    def lock_path(self) -> Path:
        """What to lock in place of `home`, while its folder is missing."""
        return self._folders[0] / f"rescued-{self._home_tag}"

    def save(self, history: History, last: int | None = None) -> Path:
        """Writes a new copy in the first folder that takes it. Raises `Unusable` if none does."""
        tags = f"{_show_tag(history)}-{self._home_tag}-{secrets.token_hex(2)}"
        for folder in self._folders:
            copy = folder / f"{self.home.stem[:MAX_STEM_CHARACTERS]}-rescued-{tags}.showlog"
            with suppress(Unusable, OSError):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                create_log(copy, history.rows(last=last))
                return copy
        raise Unusable("neither its folder nor the rescue folder can be written to")

    def note_home(self, history: History) -> None:
        """Notes that the show went on at `home`, for a run from wherever its earlier file was taken."""
        with suppress(OSError):
            note = self._folders[0] / f"rescued-{_show_tag(history)}-{self._home_tag}.path"
            replace_file(note, os.fsencode(self.home.resolve()), private=True)

    def own_copies(self) -> list[Path]:
        """Those of any show that ran at `home`, the newest first."""
        copies = self._find(f"*-rescued-*-{self._home_tag}-*.showlog")
        return sorted(copies, key=lambda copy: -copy.stat().st_mtime)

    def logs_of_show(self, history: History) -> list[Path]:
        """Every other place where this show is known to have gone on."""
        tag = _show_tag(history)
        homes = [Path(os.fsdecode(note.read_bytes())) for note in self._find(f"rescued-{tag}-*.path")]
        places = (*self._find(f"*-rescued-{tag}-*.showlog"), *homes)
        return [place for place in places if place.resolve() != self.home.resolve()]

    def discard_copies_within(self, history: History) -> None:
        """Removes the copies that hold nothing but what `home` now has."""
        for copy in self.own_copies():
            with suppress(Unusable, OSError):
                if history.extends(History((reader := LogReader(copy)).rows())) and not reader.damage:
                    remove_log(copy)

    def _find(self, pattern: str) -> Iterator[Path]:
        for folder in self._folders:
            with suppress(OSError):
                # Other users can write to the temporary folder.
                yield from (
                    path for path in folder.glob(pattern) if os.name == "nt" or path.stat().st_uid == os.getuid()
                )


def _show_tag(history: History) -> str:
    return f"{history.mark(1).checksum:08x}"
