"""Replaces a file in one step, so that a crash or a full disk leaves either the old file or the whole new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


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
        _sync(draft, os.O_RDWR)
        draft.replace(path)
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


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
