"""Which files a show uses, and its views and theme with the paths that they have on this machine."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct, structs

from showctl.content.media.cache import MediaCache
from showctl.content.media.search import FileSearch, Found
from showctl.content.media.whereabouts import Whereabouts
from showctl.engine.setup import Question, ShowPlan
from showctl.engine.show import Show
from showctl.protocol.media import ShowFile
from showctl.protocol.music import MOMENTS
from showctl.protocol.panels import Media
from showctl.protocol.slides import Slide
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

THEME = "The theme"
"""Stands for a place in the sheet, for the theme's files."""


def media_of(questions: Iterable[Question]) -> dict[ShowFile, str]:
    """Each file of these questions and their answers, with a place in the sheet that names it."""
    return {media.file: each.place for each in questions for media in (each.media, each.answer_media) if media}


def files_in(value: object) -> Iterator[ShowFile]:
    """Every file in a plan or any part of one, whichever of its fields names it."""
    if isinstance(value, ShowFile | Media):
        yield value if isinstance(value, ShowFile) else value.file
    elif isinstance(value, Struct | dict | list | tuple):
        parts = structs.astuple(value) if isinstance(value, Struct) else value
        for part in parts.values() if isinstance(parts, dict) else parts:
            yield from files_in(part)


def slide_files(plan: ShowPlan) -> dict[ShowFile, str]:
    """Each file of the show's slides, with a slide that names it. Any slide can be called up at any time."""
    return {media.file: f"The slide '{name}'" for name, slide in plan.slides.items() for media in slide.files}


def music_files(plan: ShowPlan) -> dict[ShowFile, str]:
    """Each file under `[music]`, with a moment that names it."""
    lists = {each.name: each.tracks for each in plan.music.playlists} if plan.music else {}
    return {track.file: f"{label} music" for name, label in MOMENTS.items() for track in lists.get(name, ())}


def files_to_come(show: Show, open_slot: str) -> dict[ShowFile, str]:
    """The files of the theme, the slides and the questions that are unplayed or open, each with what names it."""
    play = show.play.parked or show.play
    unplayed = [question for slot, question in play.game.questions.items() if slot not in play.game.played]
    if open_slot in show.game.questions:
        unplayed.append(show.game.questions[open_slot])
    later = [question for plan in show.plan.games[play.number :] for question in plan.questions]
    always = dict.fromkeys(show.plan.theme.used_files(), THEME) | slide_files(show.plan) | music_files(show.plan)
    return always | media_of([*unplayed, *later])


def all_files(show: Show) -> list[ShowFile]:
    """The theme's and the slides' files, this game's, and then the rest of the evening's, which undo may go back to."""
    plays = (show.play, show.play.parked or show.play)
    games = (*(play.game for play in plays), *plays[1].finished)
    dealt = [question for game in games for question in game.questions.values()]
    planned = [question for plan in show.plan.games for question in plan.questions]
    always = [*show.plan.theme.used_files(), *slide_files(show.plan)]
    return [*dict.fromkeys([*always, *media_of([*dealt, *planned]), *music_files(show.plan)])]


@dataclass(frozen=True)
class LocalFiles:
    """Gives the files in a view or a theme their present paths and hashes. One that was not found stays as it is."""

    found: Found = field(default_factory=dict)
    damaged: frozenset[ShowFile] = frozenset()
    seconds: Mapping[ShowFile, float] = field(default_factory=dict)
    """How long each clip lasts. All three go by the file as the show names it."""

    def can_air(self, file: ShowFile) -> bool:
        return file in self.found and file not in self.damaged

    def locate(self, file: ShowFile) -> ShowFile:
        return self.found.get(file, file)

    def in_view(self, view: View) -> View:
        if view.slide or view.next_slide:
            view = structs.replace(view, slide=self._on_air(view.slide), next_slide=self._on_air(view.next_slide))
        return view.with_files(self.locate)

    def _on_air(self, slide: Slide | None) -> Slide | None:
        slide = slide and slide.with_only(self.can_air)
        if slide and slide.video:
            return structs.replace(slide, video_seconds=self.seconds.get(slide.video.file))
        return slide

    def in_theme(self, theme: Theme) -> Theme:
        return theme.with_files(self.locate)


def find_files(log: Path, show: Show, files: Sequence[ShowFile]) -> LocalFiles:
    """Searches once, for a program that reads a log without a controller."""
    search = FileSearch(Whereabouts(show.plan.source, log), show.id, MediaCache())
    found = search.find(files)
    if any(not file.sha256 and file not in found for file in files):
        # The other files' hashes may tell which folder is the show's.
        found = search.find([*files, *all_files(show)])
    return LocalFiles(found)
