"""File names that every system can have."""

import re

MAX_PLACE_CHARACTERS = 200
MAX_NAME_CHARACTERS = 60
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


def is_portable(place: str) -> bool:
    """Whether a path with `/` stays inside its folder, and means the same, on Windows, macOS and Linux."""
    return len(place) <= MAX_PLACE_CHARACTERS and all(
        part and part == part.rstrip(". ") and not (_FORBIDDEN.search(part) or _DEVICE.match(part))
        for part in place.split("/")
    )


def portable_name(text: str) -> str:
    """A file's or folder's name that follows the text. It is empty if none of the text can be used."""
    name = " ".join(_FORBIDDEN.sub(" ", text).split())[:MAX_NAME_CHARACTERS].strip(". ")
    return f"_{name}" if _DEVICE.match(name) else name
