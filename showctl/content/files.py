"""Reads users' files within a size limit, and says what went wrong in their words."""

import codecs
import math
from itertools import count
from pathlib import Path

from showctl.errors import Unusable
from showctl.files import once_free, replacing

MEGABYTE = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if path.is_dir():
            raise Unusable(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            data = b"" if (large := path.stat().st_size > most) else file.read(most + 1)
    except FileNotFoundError:
        raise Unusable(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        raise Unusable(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if large or len(data) > most:
        raise Unusable(f"{path} is larger than the limit of {most // MEGABYTE} MB. Split or trim it.")
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    if encoding:
        try:
            return codecs.decode(data, encoding).removeprefix("\ufeff")
        except (LookupError, TypeError, ValueError) as error:
            raise Unusable(f"{name} cannot be read as '{encoding}' ({error}). Correct `encoding`.") from None
    from charset_normalizer import from_bytes  # Slow to import.

    # The library's own ranking takes a sheet of sums and symbols for cp1252, so the first that fits is used.
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if match is None:
        raise Unusable(f"{name} is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8, or name its `encoding`.")
    return str(match)


def read_text(path: Path, most: int = MEGABYTE) -> str:
    return decode(read_bytes(path, most), str(path))


def write_bytes(path: Path, data: bytes) -> Path | None:
    """Writes a file. One that is in the way is set aside, and its new path returned."""
    try:
        if path.is_dir():
            raise Unusable(f"{path} is a folder. Name a file to write.")
        old = None
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, must not be replaced by a file.
            path.write_bytes(data)
            return None
        with replacing(path) as draft:
            draft.write_bytes(data)
            if path.is_file() and path.read_bytes() != data:
                names = (path.with_stem(f"{path.stem}.old-{number}") for number in count(1))
                old = once_free(path.rename, next(name for name in names if not name.exists()))
    except OSError as error:
        remedy = "Close it in other programs, or choose another place."
        raise Unusable(f"{path} cannot be written: {error.strerror}. {remedy}") from None
    return old
