"""Where a show's folder may be now. The log says only where it was when the show began."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath

from showctl.content.media.files import is_file, logged_path, relative_path
from showctl.protocol.media import ShowFile

LEVELS_SEARCHED = 3
MAX_NEIGHBOURS = 200


@dataclass(frozen=True)
class Whereabouts:
    source: str
    """The show file's absolute path in the log, which may be another system's."""
    log: Path
    named: Path | None = None
    """The show file that this run was started with."""

    @property
    def original(self) -> Path | None:
        """The show file's first place, if this system can have such a path."""
        return Path(self.source) if Path(self.source).is_absolute() else None

    def hint(self, file: ShowFile) -> str:
        """A file's path from the show's folder, worked out if the log does not have it."""
        return file.hint or (self.source and relative_path(file.path, self._logged.parent)) or file.name

    def likely(self) -> list[Path]:
        """The show files that exist in the usual places: the one that was named, beside the log, and the first."""
        log = self.log.absolute()
        named = self.named.absolute() if self.named and self.named.suffix != log.suffix else None
        paths = (named, log.parent / self._logged.name, log.with_suffix(".toml"), self.original)
        return [path for path in dict.fromkeys(paths) if path and is_file(path)]

    def nearby(self) -> list[Path]:
        """Show files of the same name around the log and the first place. Any of them may be another show's."""
        paths = (folder / self._logged.name for folder in dict.fromkeys(self._nearby_folders()))
        likely = self.likely()
        return [path for path in paths if is_file(path) and path not in likely]

    @property
    def _logged(self) -> PurePath:
        return logged_path(self.source)

    def _nearby_folders(self) -> Iterator[Path]:
        around_log = self.log.absolute().parents[:LEVELS_SEARCHED]
        names = self._logged.parent.parts[1:]
        # The log and the show's folder were moved together.
        for folder in around_log:
            yield folder
            yield from (folder.joinpath(*names[-count:]) for count in range(1, LEVELS_SEARCHED + 1))
        # The show's folder was renamed.
        for folder in (*around_log[:2], *(self.original.parents[1:2] if self.original else ())):
            with suppress(OSError):
                yield from sorted(islice(folder.iterdir(), MAX_NEIGHBOURS))
