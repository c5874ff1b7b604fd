"""The files that this machine has fetched from shows, each named by its hash."""

import hashlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec
from platformdirs import user_cache_path

from showctl.errors import Unusable
from showctl.files import once_free, replace_file
from showctl.protocol.media import ShowFile

GIGABYTE = 1_000_000_000
MAX_CACHE_BYTES = 20 * GIGABYTE
RESERVE_BYTES = GIGABYTE // 2
"""Left free, since a standby's log may be on the same disk."""
ABANDONED_SECONDS = 3600
UNFINISHED = ".part"
_CACHED_NAME = re.compile(r"[0-9a-f]{64}\.\w{1,5}")


class Download:
    """A file on its way into the cache. It gets its name there only if its hash is right."""

    def __init__(self, target: Path, size: int) -> None:
        self.target, self.size, self.received = target, size, 0
        self._draft = target.with_name(f"{target.stem}.{secrets.token_hex(4)}{UNFINISHED}")
        self._file = self._draft.open("xb")
        self._hash = hashlib.sha256()

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self._hash.update(data)
        self.received += len(data)

    def finish(self) -> None:
        if self._hash.hexdigest() != self.target.stem:
            raise Unusable("What arrived is not the show's file. It may have changed on the way.")
        self._file.close()
        try:
            once_free(self._draft.replace, self.target)
        except PermissionError:
            # Another process has fetched it too, and Windows keeps a file that is being played.
            if not self.target.is_file():
                raise
            self.discard()

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()
        with suppress(OSError):
            self._draft.unlink()


class MediaCache:
    """Every showctl process of one user shares it. When it is full, the files used longest ago are deleted."""

    def __init__(self, folder: Path | None = None, limit: int = MAX_CACHE_BYTES) -> None:
        self.folder, self._limit = folder or user_cache_path("showctl") / "media", limit

    def path(self, file: ShowFile) -> Path | None:
        """Where the file is or would be. It keeps its ending, by which fonts and browsers know its kind."""
        name = f"{file.sha256}{file.suffix}"
        return self.folder / name if _CACHED_NAME.fullmatch(name) else None

    def mark_used(self, path: Path) -> None:
        with suppress(OSError):
            os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))

    def begin(self, file: ShowFile, size: int, keep: Collection[str]) -> Download:
        """Makes room without deleting a file whose hash is in `keep`. Raises `Unusable` or `OSError`."""
        if (target := self.path(file)) is None:
            raise Unusable("It is not a kind of file that a show uses.")
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._make_room(size, keep)
        return Download(target, size)

    def read_hashes(self, show_id: str) -> dict[str, str]:
        """By each path in a show's log, the hash of the file that the primary was using for it."""
        try:
            return msgspec.json.decode(self._hashes_path(show_id).read_bytes(), type=dict[str, str])
        except (OSError, msgspec.DecodeError):
            return {}

    def write_hashes(self, show_id: str, hashes: Mapping[str, str]) -> None:
        replace_file(self._hashes_path(show_id), msgspec.json.encode(hashes), private=True)

    def _hashes_path(self, show_id: str) -> Path:
        return self.folder / f"show-{quote(show_id, safe='')}.json"

    def _make_room(self, size: int, keep: Collection[str]) -> None:
        used, unneeded = 0, []
        for path in self.folder.iterdir():
            with suppress(OSError):  # Another process is making room too, or has the file open.
                status = path.stat()
                if path.suffix == UNFINISHED and time.time() - status.st_mtime > ABANDONED_SECONDS:
                    path.unlink()
                    continue
                used += status.st_size
                if _CACHED_NAME.fullmatch(path.name) and path.stem not in keep:
                    unneeded.append((status.st_atime, status.st_size, path))
        over_limit = used + size - self._limit
        over_disk = size + RESERVE_BYTES - shutil.disk_usage(self.folder).free
        excess = max(over_limit, over_disk)
        if excess > sum(length for _, length, _ in unneeded):
            if over_disk > over_limit:
                raise Unusable("The disk is too full. Free some space on that machine.")
            raise Unusable(f"The show's files are over the limit of {self._limit / GIGABYTE:g} GB. Use smaller clips.")
        for _, length, path in sorted(unneeded):
            if excess > 0:
                # Windows keeps a file that another show is playing.
                with suppress(PermissionError):
                    path.unlink(missing_ok=True)
                    excess -= length
