"""Finds the files that a log names, wherever its show's folder has gone."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from os.path import normpath
from pathlib import Path

from msgspec import structs

from showctl.content.media.cache import MediaCache
from showctl.content.media.files import file_hash, is_file
from showctl.content.media.whereabouts import LEVELS_SEARCHED, Whereabouts
from showctl.protocol.media import ShowFile

MAX_FILES_LISTED = 2000
Found = dict[ShowFile, ShowFile]
"""By each file as the log names it, the file that is here, with its path and its hash. Missing ones are left out."""


class FileSearch:
    """One search of the disk. A file with the right hash is taken wherever it is; else the one in its place is."""

    def __init__(self, whereabouts: Whereabouts, show_id: str, cache: MediaCache) -> None:
        self._whereabouts, self._cache = whereabouts, cache
        self._primary_hashes = cache.read_hashes(show_id)
        self._show_folders = list(dict.fromkeys(path.parent for path in whereabouts.likely()))
        self._matched_folders: dict[Path, None] = {}
        """Nearby folders that have one of the show's files."""

    def find(self, files: Iterable[ShowFile]) -> Found:
        files = list(files)
        # All hashes first, since a match tells which nearby folder is this show's.
        exact = {file: self._by_hash(file) for file in files}
        copies = {file.sha256: path for file, path in exact.items() if file.sha256 and path}
        return self._describe((file, exact[file] or copies.get(file.sha256) or self._by_place(file)) for file in files)

    def find_quickly(self, files: Iterable[ShowFile]) -> Found:
        """Takes a file that is in its place to be unchanged, so that a resuming show reads no long video."""
        found = {}
        for file in files:
            expected = structs.replace(file, sha256=file.sha256 or self._primary_hashes.get(file.path, ""))
            places = (self._cache.path(expected), *self._usual_places(file))
            if path := next((path for path in places if path and is_file(path)), None):
                found[file] = ShowFile(str(path), expected.sha256 or file_hash(path), self._whereabouts.hint(file))
        return found

    def _describe(self, paths: Iterable[tuple[ShowFile, Path | None]]) -> Found:
        hint = self._whereabouts.hint
        return {file: ShowFile(str(path), file_hash(path), hint(file)) for file, path in paths if path}

    def _by_hash(self, file: ShowFile) -> Path | None:
        for sha256 in filter(None, dict.fromkeys((file.sha256, self._primary_hashes.get(file.path)))):
            for path in (*self._usual_places(file), self._cache.path(structs.replace(file, sha256=sha256))):
                if path and file_hash(path) == sha256:
                    return path
            for folder in self._nearby_folders:
                if file_hash(path := self._within(folder, file)) == sha256:
                    if not self._whereabouts.hint(file).startswith("../"):
                        self._matched_folders[folder] = None
                    return path
            for path in self._listing:
                if path.suffix.casefold() == file.suffix and file_hash(path) == sha256:
                    return path
        return None

    def _by_place(self, file: ShowFile) -> Path | None:
        """The file that is in this one's place, whatever its hash, and whatever the case of its name."""
        places = self._usual_places(file)
        if not (file.sha256 or file.hint):
            # A theme's file in a log of version 1.0. Others need their hash there, since shows may share a file.
            places += (self._within(folder, file) for folder in self._matched_folders)
        spellings = {str(path).casefold() for path in places}
        respelt = (path for path in self._listing if str(path).casefold() in spellings)
        return next((path for path in chain(places, respelt) if file_hash(path)), None)

    def _usual_places(self, file: ShowFile) -> list[Path]:
        places = [self._within(folder, file) for folder in self._show_folders]
        if Path(file.path).is_absolute():
            places.append(Path(file.path))
        return list(dict.fromkeys([*places, self._within(self._whereabouts.log.absolute().parent, file)]))

    def _within(self, folder: Path, file: ShowFile) -> Path:
        return Path(normpath(folder / self._whereabouts.hint(file)))

    @cached_property
    def _nearby_folders(self) -> list[Path]:
        return [path.parent for path in self._whereabouts.nearby()]

    @cached_property
    def _listing(self) -> list[Path]:
        return [path for folder in self._show_folders for path in islice(_files_under(folder), MAX_FILES_LISTED)]


def _files_under(top: Path) -> Iterator[Path]:
    for folder, folders, names in islice(os.walk(top), MAX_FILES_LISTED):
        deep = len(Path(folder).relative_to(top).parts) >= LEVELS_SEARCHED
        folders[:] = [] if deep else [name for name in folders if not name.startswith(".")]
        yield from (Path(normpath(folder), name) for name in names)
