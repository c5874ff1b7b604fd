"""Replaces a file in one step, so that a crash or a full disk leaves either the old file or the whole new one."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

IN_USE_SECONDS = 1.0 if sys.platform == "win32" else 0.0
RETRY_SECONDS = 0.01
T = TypeVar("T")


def once_free(action: Callable[..., T], *arguments: object) -> T:
    """Renames, deletes or opens a file, and waits briefly if it is in use. Raises `OSError`.

    Windows refuses to rename or delete what anything has open, as a reader or a virus scanner does for a moment.
    It also refuses to open a file while that is being replaced.
    """
    deadline = time.monotonic() + IN_USE_SECONDS
    while True:
        try:
            return action(*arguments)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(RETRY_SECONDS)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields an empty draft beside `path`, which takes its place on disk when the block ends without an error.

    It makes any missing folder. Only this user can read a `private` file. Raises `OSError`, for the caller to word.
    """
    path.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
    draft = draft_of(path, os.getpid())
    try:
        draft.touch(mode=0o600 if private else 0o666)
        yield draft
        # Opened for reading too, a file on Windows would lose its last byte if that is Ctrl-Z.
        _sync(draft, os.O_WRONLY)
        once_free(draft.replace, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def draft_of(path: Path, process_id: int) -> Path:
    """Each process has its own, since the launcher and the controller may both save the same file."""
    return path.with_name(f"{path.name}.{process_id}.part")


def sync_folder(folder: Path) -> None:
    """Makes a renaming outlast a power cut."""
    # Windows and some network drives cannot sync a folder, and the file is in place by now.
    with suppress(OSError):
        _sync(folder, os.O_RDONLY)


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Writes `data` as the whole of `path`, by way of `replacing`."""
    with replacing(path, private=private) as draft:
        draft.write_bytes(data)


def remove_file(path: Path) -> None:
    """Deletes a file if it is there, by way of `once_free`."""
    with suppress(FileNotFoundError):
        once_free(path.unlink)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
