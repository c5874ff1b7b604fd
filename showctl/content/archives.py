"""Opens zip files that may have come from anybody, within stated limits."""

import lzma
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from showctl.content.files import MEGABYTE
from showctl.errors import Unusable

MAX_PACKED_FILES = 10_000
MAX_PACKED_BYTES = 20_000 * MEGABYTE
LIMITS = f"A pack holds up to {MAX_PACKED_FILES:,} files and {MAX_PACKED_BYTES // (1000 * MEGABYTE)} GB."
MAX_GROWTH = 200
"""How many times its own size a pack may become, beyond `SMALL_BYTES`."""
SMALL_BYTES = 100 * MEGABYTE
DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
"""`zipfile` raises RuntimeError for a password, and for a method of compression that it lacks."""


@contextmanager
def open_archive(path: Path) -> Iterator[ZipFile]:
    """Raises `Unusable`. A member yields no more than its stated size, so the stated sizes can be held to limits."""
    try:
        with ZipFile(path) as archive:
            if len(archive.infolist()) > MAX_PACKED_FILES:
                raise Unusable(f"{path.name} has too many files. {LIMITS}")
            size = sum(member.file_size for member in archive.infolist())
            unpacked = f"{path.name} would unpack to {size // MEGABYTE:,} MB"
            if size > MAX_PACKED_BYTES:
                raise Unusable(f"{unpacked}. {LIMITS}")
            if size > SMALL_BYTES + MAX_GROWTH * path.stat().st_size:
                raise Unusable(f"{unpacked}, over {MAX_GROWTH} times its size, so it was not opened.")
            yield archive
    except Unusable:
        raise
    except DAMAGE as error:
        raise Unusable(f"{path.name} is damaged, or is not a pack ({error}). Pack or copy it again.") from None
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.") from None


def read_member(archive: ZipFile, name: str, most: int) -> bytes:
    pack = Path(archive.filename or "").name
    if name not in archive.namelist():
        raise Unusable(f"{pack} has no {name}. Pack or copy it again.")
    if archive.getinfo(name).file_size > most:
        raise Unusable(f"{name} in {pack} is larger than the limit of {most // MEGABYTE} MB. Split the pack.")
    return archive.read(name)


def check_room(archive: ZipFile, folder: Path) -> None:
    size = sum(member.file_size for member in archive.infolist())
    if size > shutil.disk_usage(folder).free:
        pack = Path(archive.filename or "").name
        raise Unusable(f"{pack} needs {size // MEGABYTE:,} MB, and the disk has less than that free.")


def extract_member(archive: ZipFile, name: str, target: Path) -> None:
    """Writes a new file at a path of the caller's choosing, never at one that the archive names."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(name) as source, target.open("xb") as copy:
        shutil.copyfileobj(source, copy, MEGABYTE)


def archive_of(path: Path) -> Path | None:
    """The file that a path goes on inside, if it does."""
    return next((parent for parent in path.parents[:4] if parent.is_file()), None)
