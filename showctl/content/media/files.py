"""The kinds of media file, their hashes, and their paths from a show's folder."""

import hashlib
import ntpath
import os
import posixpath
from functools import lru_cache
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Literal

from showctl.protocol.media import UNCOMMON_PICTURES

MEDIA_KINDS: dict[str, Literal["picture", "audio", "video"]] = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp", ".svg"), "picture"),
    **dict.fromkeys(UNCOMMON_PICTURES, "picture"),
    **dict.fromkeys((".mp3", ".wav", ".ogg", ".oga", ".opus", ".flac", ".m4a", ".aac", ".aiff", ".wma"), "audio"),
    **dict.fromkeys((".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".wmv", ".mpg", ".mpeg", ".ogv"), "video"),
}


def is_file(path: Path) -> bool:
    """False too for a path that this user may not look at, or that this system cannot have."""
    return os.path.isfile(path)  # noqa: PTH113 (`Path.is_file` raises for those)


def file_hash(path: Path) -> str:
    """The file's SHA-256, or nothing if it cannot be read. A file is read again only once it has changed."""
    try:
        status = path.stat()
        return _hash(path, status.st_mtime_ns, status.st_size) if path.is_file() else ""
    except (OSError, ValueError):
        return ""


@lru_cache(maxsize=65_536)
def _hash(path: Path, modified: int, size: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def logged_path(path: str) -> PurePath:
    """Parses an absolute path as the system that wrote it would."""
    return PurePosixPath(path) if path.startswith("/") else PureWindowsPath(path)


def relative_path(path: str, folder: PurePath) -> str:
    """The way from `folder` to an absolute path, with `/`. Empty if it is on another drive."""
    system = ntpath if isinstance(folder, PureWindowsPath) else posixpath
    try:
        return str(system.relpath(path, str(folder))).replace(system.sep, "/")
    except ValueError:
        return ""
