"""The Music page: what plays at each moment of the evening."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from consoles.launcher.draft import ShowDraft, Table, spaced, typed
from consoles.launcher.editor import Editor
from consoles.launcher.media.audition import PlayButton
from consoles.launcher.media.file_list import AUDITION_SECONDS, FileList
from consoles.launcher.options import parsed_field
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, checkbox, field, panel, paragraph
from consoles.layouts import Item, column, holder, row
from showctl.offline import formats
from showctl.protocol.commands import Refusal, whole_number
from showctl.protocol.music import MOMENTS, Levels, Moment

if TYPE_CHECKING:
    from graphics.sound.synth import Samples

WHEN: dict[Moment, str] = {
    "walk_in": "While the doors are open, and under the last slide.",
    "break": "In a break, and under the holding slide or a countdown.",
    "titles": "Under a game’s titles, the standings, and slides that have no music of their own.",
    "questions": "Quietly, during play. It stops for a question with audio or video.",
    "winner": "When a game is won, and in the finale.",
}
BUILT_IN, SILENCE = "Built-in music", "Silence"


class MusicPage(Editor):
    def __init__(self, draft: ShowDraft, tasks: Tasks) -> None:
        super().__init__(draft, tasks)
        self._turned_off: Table = {}
        """The choices from before the music was turned off, which return if it is turned on again."""

    @property
    def _keys(self) -> Table:
        return typed(self.draft.keys, "music", dict)

    def panels(self) -> Iterator[Item]:
        self.draft.load()
        is_on = "music" in self.draft.keys
        switch = checkbox("Play music from doors to goodnight", is_on, self._turn)
        about = "Tracks play in turn with no gap, all equally loud. They fade, and duck under stings and clips."
        level = parsed_field(
            "Level",
            str(self._keys.get("level", Levels().music)),
            self._set_level,
            "From 0 to 100. The crew can change it during the show.",
            key="music.level",
        )
        yield panel("Music", field("Music", switch, help=about, key="music"), *([level] if is_on else []))
        if is_on:
            yield panel("What plays", *map(self._moment, MOMENTS))

    def _moment(self, moment: Moment) -> Item:
        """It changes in place, since building the page again would drop tracks that are still being copied in."""

        def show() -> None:
            choice = SILENCE if moment in self._keys else BUILT_IN
            tracks.set_files(self._tracks(moment), moment)
            menu.offer({each: each for each in (BUILT_IN, SILENCE)}, choice)
            play.stop()
            play.setEnabled(choice == BUILT_IN)
            without_tracks.setHidden(bool(tracks.files))

        def choose(files: list[str] | None) -> None:
            self.save(lambda: self.draft.set_music(moment, files))
            show()

        name, tracks = MOMENTS[moment], FileList(self.draft.folder, self.tasks, ("audio",), "Add tracks…")
        tracks.changed.connect(lambda _, files: choose(files or None))
        tracks.added.connect(lambda _, files: choose([*self._tracks(moment), *files]))
        menu = Menu({}, BUILT_IN, lambda chosen: choose([] if chosen == SILENCE else None))
        play = PlayButton(self.tasks, partial(_built_in, moment, self._style()))
        for control, words in ((tracks, f"{name} tracks"), (menu, f"{name} music"), (play, f"Play: {name} music")):
            control.setAccessibleName(words)
        without_tracks = holder(row(menu, play, grow=menu))
        body = holder(column(paragraph(WHEN[moment], "dim"), without_tracks, tracks, gap=6))
        show()
        return field(name, body, key=f"music.{moment}")

    def _tracks(self, moment: Moment) -> list[str]:
        written = self._keys.get(moment)
        names = written if isinstance(written, list) else [written]
        return [name for name in names if name and isinstance(name, str)]

    def _style(self) -> str:
        return next((formats()[name].style for name in self.draft.format_names), "")

    def _turn(self, is_on: bool) -> None:
        if not is_on:
            self._turned_off = self._keys
        self.save(lambda: self.draft.set("music", spaced(self._turned_off) if is_on else None), rebuild=True)

    def _set_level(self, text: str) -> str:
        try:
            level = whole_number(text, "The level", 0, 100) if text else None
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        self.save(lambda: self.draft.set_music("level", level))
        return str(Levels().music if level is None else level)


def _built_in(moment: Moment, style: str) -> Iterator["Samples"]:
    from graphics.sound.loudness import levelled  # NumPy is slow to import.
    from graphics.sound.playlist import own_bed

    return levelled(structs.replace(own_bed(moment, style), end=AUDITION_SECONDS))
