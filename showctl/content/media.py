"""The pictures, sounds and clips that go with questions."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Literal

MEDIA_KINDS: dict[str, Literal["picture", "audio", "video"]] = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".svg", ".tif", ".tiff"), "picture"),
    **dict.fromkeys((".mp3", ".wav", ".ogg", ".oga", ".opus", ".flac", ".m4a", ".aac", ".aiff", ".wma"), "audio"),
    **dict.fromkeys((".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".wmv", ".mpg", ".mpeg", ".ogv"), "video"),
}


def file_hash(path: Path) -> str:
    """Empty if the file cannot be read."""
    try:
        status = path.stat()
        return _hash(path, status.st_mtime_ns, status.st_size) if path.is_file() else ""
    except OSError:
        return ""


@lru_cache(maxsize=4096)
def _hash(path: Path, modified: int, size: int) -> str:
    """`modified` and `size` keep a long clip from being read again until it changes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
