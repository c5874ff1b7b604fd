"""Reads users' files within a size limit, and says what went wrong in their words."""

import codecs
from pathlib import Path

from charset_normalizer import from_bytes

from showctl.errors import Unusable

MEGABYTE = 1_000_000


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
    # Left to choose among all code pages, the library misreads cp1252. Odd text is no reason to refuse.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise Unusable(f"{name} is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8.")
    return str(match)


def read_text(path: Path, most: int = MEGABYTE) -> str:
    return decode(read_bytes(path, most), str(path))
