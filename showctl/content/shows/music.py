"""Reads a show file's `[music]` table."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from showctl.content.media.files import MEDIA_KINDS, relative_path
from showctl.content.shows.toml_file import TomlFile
from showctl.content.wording import quoted
from showctl.engine.setup import MusicPlan, Problem
from showctl.protocol.music import MOMENTS, Level, Levels, Moment, Playlist
from showctl.protocol.panels import Media

MAX_TRACKS = 200
Tracks = str | Annotated[list[str], Meta(max_length=MAX_TRACKS)] | None


class MusicKeys(Struct, forbid_unknown_fields=True):
    """A moment that is left out has our own bed, and one that is empty has silence."""

    walk_in: Tracks = None
    break_: Tracks = field(name="break", default=None)
    titles: Tracks = None
    questions: Tracks = None
    winner: Tracks = None
    level: Level = Levels().music


class MusicReader:
    def __init__(self, file: TomlFile, keys: MusicKeys | None, file_hash: Callable[[Path], str]) -> None:
        self._file_hash = file_hash
        self.problems: list[Problem] = []
        self._file, self._folder = file, file.path.absolute().parent
        self.plan = None if keys is None else MusicPlan(tuple(self._playlists(keys)), keys.level)

    def _playlists(self, keys: MusicKeys) -> Iterator[Playlist]:
        for moment, written in zip(MOMENTS, structs.astuple(keys), strict=False):
            names = [name for name in ([written] if isinstance(written, str) else written or ()) if name]
            if names or written is None:
                yield Playlist(moment, tuple(self._tracks(moment, names)))

    def _tracks(self, moment: Moment, names: list[str]) -> Iterator[Media]:
        for name in names:
            path = self._folder / name.replace("\\", "/")
            if MEDIA_KINDS.get(path.suffix.casefold()) != "audio":
                self._warn(moment, f"{quoted(name)} is not a sound file, so it is skipped. Use an MP3 or a WAV.")
                continue
            track = Media(str(path), "audio", self._file_hash(path), relative_path(str(path), self._folder))
            if not track.sha256:
                self._warn(moment, f"The music file {name} is missing, so it is skipped. Put it there.")
            yield track

    def _warn(self, moment: Moment, message: str) -> None:
        keys = ("music", moment)
        self.problems.append(Problem("warning", f"{self._file.place(*keys)}: {message}", keys=keys))
