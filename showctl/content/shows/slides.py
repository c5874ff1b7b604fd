"""Reads a show file's slides, and checks that the running order names slides that exist."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import structs

from showctl.content.media.files import MEDIA_KINDS, relative_path
from showctl.content.shows.shapes import Keys
from showctl.content.shows.show_file import ShowKeys, SlideKeys
from showctl.content.shows.toml_file import TomlFile
from showctl.content.wording import quoted, suggestion
from showctl.engine.setup import READY_MADE, TAKEN_SLIDE_NAMES, Problem, SlidePlan
from showctl.protocol.panels import Media
from showctl.protocol.slides import CROWD_TEMPLATES, Template

NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
"""It becomes part of an OSC address."""
LONG_TEXT_CHARACTERS = 500
MAX_PRIZES = 12


class SlideReader:
    def __init__(self, file: TomlFile, show: ShowKeys, file_hash: Callable[[Path], str]) -> None:
        self._file_hash = file_hash
        self.problems: list[Problem] = []
        self._file, self._show = file, show
        self._folder = file.path.absolute().parent
        self.slides: dict[str, SlidePlan] = {}
        """Those that the show defines, and the ready-made ones that its running order names."""
        for name, keys in show.slides.items():
            if self._is_free(name):
                self.slides[name.casefold()] = self._slide(name, keys)
        for where, name in self._named():
            if name.casefold() in READY_MADE and name.casefold() not in self.slides:
                self.slides[name.casefold()] = slide = SlidePlan(READY_MADE[name.casefold()])
                self._check_content(name, slide, where)
            elif name.casefold() not in self.slides and name not in show.slides:
                self._unknown(name, where)

    def before(self, index: int) -> tuple[str, ...]:
        """A game's slides. The show's own open and close the whole evening."""
        show = self._show
        return self._known([*(show.before if index == 0 else ()), *(show.game[index].before if show.game else ())])

    def after(self, index: int) -> tuple[str, ...]:
        show = self._show
        is_last = index >= len(show.game) - 1
        return self._known([*(show.game[index].after if show.game else ()), *(show.after if is_last else ())])

    def _known(self, names: list[str]) -> tuple[str, ...]:
        return tuple(name.casefold() for name in names if name.casefold() in self.slides)

    def _named(self) -> Iterator[tuple[Keys, str]]:
        tables = [((), self._show), *((("game", index), game) for index, game in enumerate(self._show.game))]
        for where, table in tables:
            yield from (((*where, "before"), name) for name in table.before)
            yield from (((*where, "after"), name) for name in table.after)

    def _error(self, keys: Keys, message: str) -> None:
        self.problems.append(Problem("error", f"{self._file.place(*keys)}: {message}", keys=keys))

    def _warn(self, keys: Keys, message: str) -> None:
        self.problems.append(Problem("warning", f"{self._file.place(*keys)}: {message}", keys=keys))

    def _unknown(self, name: str, where: Keys) -> None:
        remedy = suggestion(name, dict.fromkeys([*self.slides, *READY_MADE]))
        if name.casefold() == "break":
            remedy = "For a break, give the next game `break_minutes`, or give a slide `minutes`."
        self._error(where, f"There is no slide {quoted(name)}. {remedy}")

    def _is_free(self, name: str) -> bool:
        key = name.casefold()
        if key in TAKEN_SLIDE_NAMES:
            fault = f"The name {quoted(name)} is taken by the `slide` command. Choose another."
        elif not NAME.fullmatch(key):
            fault = f"A slide’s name has up to 40 of A to Z, digits, - and _. Put {quoted(name)} under `title`."
        elif key in self.slides:
            fault = f"Two slides are called {quoted(name)}. Rename one."
        else:
            return True
        self._error(("slides", name), fault)
        return False

    def _slide(self, name: str, keys: SlideKeys) -> SlidePlan:
        template: Template = READY_MADE.get(keys.kind or name.casefold(), "")
        media = self._files(name, "media", keys.media, ("picture", "video"), "a picture or a video")
        if len(media) > 1 and any(each.kind == "video" for each in media):
            self._error(("slides", name, "media"), "Only pictures can take turns. Give each video a slide of its own.")
        if template != "sponsors":
            # Displays then read it at the size of the frame, which it may fill.
            media = tuple(structs.replace(each, full_screen=True) for each in media)
        slide = SlidePlan(
            template=template,
            title=" ".join(keys.title.split()),
            text=keys.text.strip(),
            notes=" ".join(keys.notes.split()),
            media=media,
            music=self._files(name, "music", keys.music, ("audio",), "a sound file"),
            seconds=keys.seconds,
            minutes=keys.minutes or None,
        )
        self._check_content(name, slide, ("slides", name))
        return slide

    def _check_content(self, name: str, slide: SlidePlan, where: Keys) -> None:
        prizes = sum(bool(line.strip()) for line in slide.text.splitlines()) if slide.template == "prizes" else None
        if prizes == 0:
            self._warn(where, f"The slide {quoted(name)} has no prizes. List them in its text, one on each line.")
        elif prizes and prizes > MAX_PRIZES:
            self._warn(where, f"The slide {quoted(name)} has too many prizes to read. Put {MAX_PRIZES} on a slide.")
        elif slide.template == "sponsors" and not (slide.media or slide.text):
            self._warn(where, f"The slide {quoted(name)} has no sponsors. Add their logos, or name them in its text.")
        elif slide.template in CROWD_TEMPLATES and self._show.crowd is None:
            self._warn(
                where, f"The slide {quoted(name)} shows the crowd, and this show has none. Add one, or remove it."
            )
        elif len(slide.text) > LONG_TEXT_CHARACTERS:
            self._warn(where, f"The text of the slide {quoted(name)} is too long to read on screen. Split it.")

    def _files(
        self, name: str, key: str, written: str | list[str], kinds: tuple[str, ...], wanted: str
    ) -> tuple[Media, ...]:
        found, where = [], ("slides", name, key)
        for each in filter(None, [written] if isinstance(written, str) else written):
            path = self._folder / each.replace("\\", "/")
            if (kind := MEDIA_KINDS.get(path.suffix.casefold())) is None or kind not in kinds:
                self._warn(where, f"{quoted(each)} is not {wanted}, so the slide {quoted(name)} goes without it.")
                continue
            found.append(Media(str(path), kind, self._file_hash(path), relative_path(str(path), self._folder)))
            if not found[-1].sha256:
                self._warn(where, f"The file {each} of the slide {quoted(name)} is missing. Put it there.")
        return tuple(found)
