"""The theme's files and the question's picture, made small enough for a room full of phones."""

import asyncio
import hashlib
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from showctl.protocol.crowd_wire import CrowdFile
from showctl.protocol.media import ShowFile
from showctl.protocol.theme import FONT_FILES

MAX_PICTURE_PIXELS = 900, 900
PICTURE_QUALITY = 75
MAX_UNCHANGED_BYTES = 2_000_000
UNCHANGED_TYPES = {".svg": "image/svg+xml"} | dict.fromkeys(FONT_FILES, "application/octet-stream")


def address_of(file: ShowFile) -> str:
    """A file's own name may give the response away."""
    return f"/files/{hashlib.sha256(f'{file.sha256} {file.path}'.encode()).hexdigest()[:24]}"


class PhoneFiles:
    def __init__(self, locate: Callable[[ShowFile], ShowFile]) -> None:
        self._locate = locate
        self._offered: dict[str, ShowFile] = {}
        self._made: dict[str, asyncio.Task[CrowdFile | None]] = {}

    def offer(self, files: list[ShowFile]) -> None:
        """Sets the only files that a worker may have."""
        self._offered = {address_of(file): file for file in files}
        self._made = {name: made for name, made in self._made.items() if name in self._offered}

    async def read(self, name: str) -> CrowdFile:
        """Each is made once, on another thread. One that is missing is looked for again."""
        if (file := self._offered.get(name)) is None:
            return CrowdFile(name)
        if name not in self._made:
            self._made[name] = asyncio.create_task(asyncio.to_thread(_for_phones, name, self._locate(file)))
        if (made := await self._made[name]) is None:
            self._made.pop(name, None)
        return made or CrowdFile(name)


def _for_phones(name: str, file: ShowFile) -> CrowdFile | None:
    # A restart must be quick, and most questions have no picture.
    from PIL import Image

    from showctl.photos import UNREADABLE, upright_in_srgb

    path = Path(file.path)
    try:
        size = path.stat().st_size
    except OSError:
        return None
    try:
        if kind := UNCHANGED_TYPES.get(file.suffix):
            return CrowdFile(name, kind, path.read_bytes() if size <= MAX_UNCHANGED_BYTES else b"")
        with Image.open(path) as opened:
            opened.draft(None, MAX_PICTURE_PIXELS)
            picture = upright_in_srgb(opened)
        picture.thumbnail(MAX_PICTURE_PIXELS)
        picture.save(data := BytesIO(), "WEBP", quality=PICTURE_QUALITY, method=2)
    except UNREADABLE:
        return CrowdFile(name)
    return CrowdFile(name, "image/webp", data.getvalue())
