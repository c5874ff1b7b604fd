"""The part of a log that is being rendered, with its files where they are on this machine."""

from collections.abc import Iterator

from graphics.media.stills import is_picture
from showctl.offline import Timeline, find_files, is_batch, playlists
from showctl.protocol.panels import Media
from showctl.protocol.views import View


class Recording:
    def __init__(self, timeline: Timeline, first: int, last: int) -> None:
        self.records, self.seq_at = timeline.records, timeline.seq_at
        self.unplayable: set[str] = set()
        """The paths of clips and sounds that could not be decoded."""
        self._timeline = timeline
        changes = (seq for seq in range(first, last + 1) if seq == first or not is_batch(self.records[seq - 1]))
        views = map(timeline.view_at, changes)
        self._media = {media.file: media.kind for view in views for media in _media_in(view)}
        music = playlists(timeline.show_at(last).plan)
        tracks = (track.file for each in music for track in each.tracks)
        self._used = [*dict.fromkeys([*timeline.plan.theme.used_files(), *self._media, *tracks])]
        self._files = find_files(timeline.path, timeline.show_at(last), self._used)
        self.theme = self._files.in_theme(timeline.plan.theme)
        self.playlists = [each.with_files(self._files.locate) for each in music]

    def view_at(self, seq: int) -> View:
        return self._files.in_view(self._timeline.view_at(seq))

    def file_problems(self) -> Iterator[str]:
        """A line for each file that is not drawn or heard as it aired."""
        pictures = self.theme.pictures()
        for file in self._used:
            if (found := self._files.found.get(file)) is None:
                yield (
                    f"{file.name} is left out, because it is not at {file.path} or near the log. "
                    "Put the log in the show's folder, with the show's files."
                )
            elif found.path in self.unplayable or (
                (found.path in pictures or self._media.get(file) == "picture") and not is_picture(found.path)
            ):
                yield f"{file.name} is left out, because {found.path} cannot be decoded."
            elif file.sha256 not in ("", found.sha256):
                yield f"{found.path} has changed since the show read it. It is used as it is now."


def _media_in(view: View) -> Iterator[Media]:
    if view.stage.card and view.stage.card.media:
        yield view.stage.card.media
    if view.slide:
        yield from (*view.slide.media, *view.slide.music)
