"""The kinds of file that a pack may hold."""

from pathlib import PurePosixPath

from showctl.content.media.files import MEDIA_KINDS
from showctl.content.shows.show import SHEET_ENDINGS
from showctl.protocol.theme import FONT_FILES

ASSET_FILES = (*MEDIA_KINDS, *FONT_FILES)
PACKED_FILES = (*ASSET_FILES, *SHEET_ENDINGS, ".toml", ".txt", ".json")
"""Nothing that a system would run, and no log or key."""


def has_ending(name: str, endings: tuple[str, ...]) -> bool:
    return PurePosixPath(name).suffix.casefold() in endings
