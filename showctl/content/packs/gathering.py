"""Finds every file that a show names, and lays them out as one folder that needs nothing outside it."""

import os
import posixpath
from collections.abc import Iterator
from importlib.resources import files
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from msgspec import structs

from showctl.content.files import read_text
from showctl.content.media.adding import MEDIA_FOLDER
from showctl.content.media.files import is_file
from showctl.content.media.show_files import files_in
from showctl.content.packs.kinds import ASSET_FILES, PACKED_FILES, has_ending
from showctl.content.portable_names import is_portable, portable_name
from showctl.content.sheets.reading import Sheet
from showctl.content.sheets.sheet_writer import write_sheet
from showctl.content.shows.show import RIG_NAME, SHOW_NAME, read_show
from showctl.content.shows.show_file import SHEET_KEYS
from showctl.content.shows.toml_file import TomlFile
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.protocol.panels import Media

INSTALLED = Path(str(files("showctl.config")))


class GatheredShow:
    """A show's files by their places in such a folder, without its rig and logs. Raises `Unusable`.

    A file that is inside the show's folder keeps its place. Any other is given one, and what names it is rewritten.
    """

    def __init__(self, show: Path) -> None:
        self.show = _normal(show / SHOW_NAME if show.is_dir() else show)
        self.folder = self.show.parent
        self.contents: dict[str, Path | bytes] = {}
        self.missing: list[Path] = []
        self.outside: list[Path] = []
        """Those that the show names beyond its own folder, whether or not they exist."""
        self.rewritten = False
        """Whether the show names any file otherwise than by its place."""
        self._places: dict[Path, str] = {}
        self._taken = {SHOW_NAME, RIG_NAME}
        self._keys = _document(self.show)
        self._reading = read_show(self.show)
        self._gather()

    @property
    def show_text(self) -> str:
        return self._keys.as_string()

    def _gather(self) -> None:
        for game in self._games():
            if isinstance(name := game.get("questions"), str) and name:
                self._rename(game, "questions", self._add(_named(self.folder, name), ""), "")
        if isinstance(name := self._keys.get("theme"), str) and Path(name).suffix:
            self._add_theme(_named(self.folder, name))
        self._add_assets(self._keys, self.folder, "")
        for file in files_in([self._reading.plan, *(sheet.questions for sheet in self._reading.sheets)]):
            if Path(file.path).is_absolute() and not self._is_ours(Path(file.path)):
                self._add(_normal(Path(file.path)), MEDIA_FOLDER)
        for sheet in self._sheets_to_write_again():
            self._write_again(sheet)
        self.contents[SHOW_NAME] = self.show_text.encode()

    def _is_ours(self, path: Path) -> bool:
        """Whether it comes with showctl, and the show does not name it by its path."""
        return path not in self._places and path.is_relative_to(INSTALLED) and not path.is_relative_to(self.folder)

    def _games(self) -> list[dict[str, Any]]:
        """The show's own keys, and each game's."""
        games = self._keys.get("game")
        return [self._keys, *(game for game in (games if isinstance(games, list) else ()) if isinstance(game, dict))]

    def _add(self, path: Path, subfolder: str) -> str:
        """Gives a file its place, which is in `subfolder` if it needs a new one."""
        if path not in self._places:
            place = path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else ""
            if not place:
                self.outside.append(path)
            if not is_portable(place) or place.casefold() in self._taken:
                place = self._free_place(subfolder, path.stem, path.suffix)
            self._places[path] = place
            self._taken.add(place.casefold())
            if is_file(path):
                self.contents[place] = path
            else:
                self.missing.append(path)
        return self._places[path]

    def _free_place(self, subfolder: str, stem: str, suffix: str) -> str:
        stem = posixpath.join(subfolder, portable_name(stem) or "file")
        places = (f"{stem}-{number}{suffix}" if number > 1 else f"{stem}{suffix}" for number in count(1))
        return next(each for each in places if each.casefold() not in self._taken and not is_file(self.folder / each))

    def _rename(self, table: Any, key: str | int, place: str, seen_from: str) -> None:
        name = posixpath.relpath(f"/{place}", f"/{seen_from}")
        if posixpath.normpath(table[key].replace("\\", "/")) != name:
            table[key], self.rewritten = name, True

    def _add_assets(self, table: Any, folder: Path, seen_from: str) -> None:
        """Adds each picture, sound, video and font that any key names, so that a new key needs no code here."""
        for key, value in list(table.items() if isinstance(table, dict) else enumerate(table)):
            if isinstance(value, dict | list):
                self._add_assets(value, folder, seen_from)
            elif isinstance(value, str) and has_ending(value, ASSET_FILES) and is_file(path := _named(folder, value)):
                self._rename(table, key, self._add(path, MEDIA_FOLDER), seen_from)

    def _add_theme(self, path: Path) -> None:
        place = self._add(path, "")
        self._rename(self._keys, "theme", place, "")
        if place in self.contents:
            theme = _document(path)
            self._add_assets(theme, path.parent, posixpath.dirname(place))
            self.contents[place] = theme.as_string().encode()

    def _sheets_to_write_again(self) -> Iterator[Sheet]:
        """Yields those that would not read the same in their new places, which is found by trying them there."""
        sheets = {self._places[_normal(sheet.path)]: sheet.path for sheet in self._reading.sheets}
        with TemporaryDirectory(prefix="showctl-") as name:
            folder = Path(name)
            (folder / SHOW_NAME).write_text(self.show_text, encoding="utf-8", newline="")
            for place, path in sheets.items():
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                (folder / place).write_bytes(path.read_bytes())
            tried = [_outline(sheet.questions) for sheet in read_show(folder, with_theme=False).sheets]
        for sheet in self._reading.sheets:
            wanted = _outline([self._moved(question, folder) for question in sheet.questions])
            if wanted not in tried or not has_ending(sheet.path.name, PACKED_FILES):
                yield sheet

    def _moved(self, question: Question, folder: Path) -> Question:
        def moved(media: Media | None) -> Media | None:
            return media and structs.replace(
                media, path=str(folder / self._add(_normal(Path(media.path)), MEDIA_FOLDER))
            )

        return structs.replace(question, media=moved(question.media), answer_media=moved(question.answer_media))

    def _write_again(self, sheet: Sheet) -> None:
        """Puts our own sheet in the place of one whose media has moved, or that needs other files to be read."""
        if any(problem.level == "error" for problem in sheet.problems):
            raise Unusable(f"{sheet.path.name} has rows that cannot be read, which a copy would lose. Fix them first.")
        if sum(other.path == sheet.path for other in self._reading.sheets) > 1:
            raise Unusable(
                f"Games read {sheet.path.name} by different columns, and it names media outside the show's folder. "
                "Move the media into the folder, or give each game its own sheet."
            )
        old = self._places[_normal(sheet.path)]
        is_workbook = has_ending(old, (".xlsx",))
        place = old if is_workbook else self._free_place("", sheet.path.stem, ".xlsx")
        with TemporaryDirectory(prefix="showctl-") as name:
            folder = Path(name)
            write_sheet(folder / place, [self._moved(question, folder) for question in sheet.questions])
            del self.contents[old]
            self.contents[place] = (folder / place).read_bytes()
        self._taken.add(place.casefold())
        self.rewritten = True
        self._share_out_sheet_keys()
        for game in self._games():
            if isinstance(game.get("questions"), str) and _named(self.folder, game["questions"]) == self.folder / old:
                game["questions"] = place
                for key in SHEET_KEYS:
                    game.pop(key, None)

    def _share_out_sheet_keys(self) -> None:
        """Gives each game its own copy of what the show says about sheets, so that one game's can be changed."""
        show, *games = self._games()
        for key in ("questions", *SHEET_KEYS) if games else ():
            if key in show:
                value = show.pop(key).unwrap()
                for game in games:
                    game.setdefault(key, value)


def _normal(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _named(folder: Path, name: str) -> Path:
    return _normal(folder / name.replace("\\", "/"))


def _document(path: Path) -> tomlkit.TOMLDocument:
    TomlFile(path)  # It words any fault in the file's syntax.
    return tomlkit.parse(read_text(path).replace("\xa0", " "))


def _outline(questions: list[Question]) -> list[tuple[object, ...]]:
    return [
        (each.clue, each.response, *(media and _normal(Path(media.path)) for media in (each.media, each.answer_media)))
        for each in questions
    ]
