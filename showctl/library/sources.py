"""The shows, folders and banks that a user's library is made of, and the files in them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from showctl.client.keys import read_private, write_private
from showctl.content.sheets.read_as import ReadAs
from showctl.content.shows.sheet_keys import named_sheets
from showctl.content.shows.show import SHOW_NAME
from showctl.content.shows.toml_file import TomlFile
from showctl.errors import Unusable

SOURCES_FILE = "library-sources.json"
FOLDER_DEPTH = 3


class Sources(Struct):
    """All are named by absolute paths."""

    shows: set[str] = set()
    folders: set[str] = set()
    """Every show in one of these, now or later, is in the library."""
    banks: dict[str, ReadAs] = {}
    removed: set[str] = set()
    """Shows whose questions are left out. What they aired still counts."""

    @staticmethod
    def load() -> "Sources":
        return read_private(SOURCES_FILE, Sources) or Sources()

    def save(self) -> None:
        write_private(SOURCES_FILE, self)


class SourceFile(Struct, frozen=True):
    path: str
    kind: Literal["show", "bank", "log"]
    owner: str
    """The path of its show, or of the bank itself."""
    title: str
    version: str
    """Changes when the file does, or the way to read it."""
    reading: ReadAs = ReadAs()


def source_files(sources: Sources) -> list[SourceFile]:
    """Each file once. A bank that has gone is still listed, so that the user is told."""
    shows = {Path(show) for show in sources.shows}
    for folder in sources.folders:
        for depth in range(FOLDER_DEPTH + 1):
            with suppress(OSError):
                shows.update(Path(folder).glob("*/" * depth + SHOW_NAME))
    files = [file for show in sorted(shows) if str(show) not in sources.removed for file in _sheets_of(show)]
    files += (_file(Path(path), "bank", Path(path), Path(path).name, bank) for path, bank in sources.banks.items())
    logs = (log for folder in {show.parent for show in shows} for log in _logs_in(folder))
    files += (_file(log, "log", log.parent, log.name, ReadAs()) for log in logs)
    return list({file.path: file for file in files}.values())


def _logs_in(folder: Path) -> Iterable[Path]:
    with suppress(OSError):
        return sorted(folder.glob("*.showlog"))
    return ()


def _sheets_of(show: Path) -> Iterator[SourceFile]:
    """A show with faults is read as far as it can be, since its questions are still worth finding."""
    with suppress(Unusable):
        title = TomlFile(show).data.get("title")
        named = title if isinstance(title, str) and title.strip() else show.parent.name
        for path, read_as in filter(None, named_sheets(show)):
            yield _file(path.resolve(), "show", show, named, read_as)


def _file(path: Path, kind: Literal["show", "bank", "log"], owner: Path, title: str, reading: ReadAs) -> SourceFile:
    stamps = []
    # A show that is running, or crashed, has its latest in the WAL. Reading a log can leave an empty one.
    for each in (path, Path(f"{path}-wal")):
        with suppress(OSError):
            if (found := each.stat()).st_size:
                stamps.append((found.st_mtime_ns, found.st_size))
    return SourceFile(str(path), kind, str(owner), title, repr((stamps, kind, str(owner), title, reading)), reading)
