"""What was read from a question file. Every reader makes drafts, and only here do they become questions."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct, structs

from showctl.content.media.files import MEDIA_KINDS, file_hash, relative_path
from showctl.content.sheets.cells import (
    NO_CATEGORY,
    NOES,
    read_grade,
    read_layout,
    read_list,
    read_round,
    read_seconds,
    read_value,
    read_yes,
)
from showctl.content.sheets.header import Header
from showctl.content.sheets.read_as import ReadAs
from showctl.content.sheets.table import Table
from showctl.engine.setup import Problem, Question
from showctl.protocol.panels import Media

MAX_CELL_CHARACTERS = 5000
ON_THE_WEB = "On the web, not shown:"


class Draft(Struct, gc=False):
    """One question's cells, cleaned but not yet understood."""

    place: str
    clue: str = ""
    response: str = ""
    round: str = ""
    category: str = ""
    value: str = ""
    daily_double: str = ""
    grade: str = ""
    media: str = ""
    notes: str = ""
    show: str = ""
    difficulty: str = ""
    choices: tuple[str, ...] = ()
    id: str = ""
    answer_media: str = ""
    accept: str = ""
    reject: str = ""
    media_start: str = ""
    media_end: str = ""
    media_layout: str = ""
    answer_media_start: str = ""
    answer_media_end: str = ""
    answer_media_layout: str = ""
    cell: str = ""
    crowd: str = ""
    others: tuple[tuple[str, str], ...] = ()
    """The header and text of each column that is not ours. Only a sheet that `keeps_everything` is given them."""


@dataclass
class Sheet:
    path: Path
    show_folder: Path | None = None
    """What the hints of its media are relative to, if not the sheet's own folder."""
    read_as: ReadAs = field(default_factory=ReadAs)
    shape: str = "a question sheet"
    top: Table | None = None
    """The first rows of the table that its columns were looked for in."""
    header: Header | None = None
    questions: list[Question] = field(default_factory=list)
    shows: list[str] = field(default_factory=list)
    """For each question, the show of a bank that it belongs to."""
    difficulties: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    crowd_problems: list[Problem] = field(default_factory=list)
    """They matter only if the crowd plays marked questions. An older sheet's `crowd` column may mean anything."""
    ignored_columns: list[str] = field(default_factory=list)
    dropped: int = 0
    uses_ids: bool = False
    """Its `id` column is known to be meant for us: `columns` names it, or the sheet has `answer media` too."""
    ours: bool = False
    """showctl wrote its table of questions."""
    keeps_everything: bool = False
    """It is read for the editor, which must be given unfinished rows and unknown columns too."""
    _categories: dict[str, str] = field(default_factory=dict)
    _media: dict[str, Media] = field(default_factory=dict)

    def warn(self, place: str, message: str) -> None:
        self.problems.append(Problem("warning", f"{place}: {message}"))

    def drop(self, place: str, message: str, level: Literal["error", "warning"] = "error") -> None:
        self.dropped += 1
        self.problems.append(Problem(level, f"{place}: {message}"))

    def add(self, draft: Draft) -> None:
        try:
            self.questions.append(self._question(draft))
        except ValueError as error:
            self.drop(draft.place, str(error))
        else:
            self.shows.append(draft.show)
            self.difficulties.append(draft.difficulty)

    def _question(self, draft: Draft) -> Question:
        if not draft.response:
            raise ValueError("The response is missing. Fill it in, or delete the clue.")
        if not draft.clue and draft.media.casefold() in NOES:
            raise ValueError("The clue is missing. Fill it in, or delete the response.")
        texts = (draft.clue, draft.response, draft.category, draft.notes, draft.accept, draft.reject, *draft.choices)
        if len("".join(texts)) > MAX_CELL_CHARACTERS:
            raise ValueError(
                f"The question has over {MAX_CELL_CHARACTERS:,} characters. Shorten it, or close its quotes."
            )
        round_ = read_round(draft.round)
        media, answer_media = self._find_media(draft, draft.media), self._find_media(draft, draft.answer_media)
        if media:
            media = _played(media, draft.media_start, draft.media_end, draft.media_layout)
        if answer_media:
            answer_media = _played(
                answer_media, draft.answer_media_start, draft.answer_media_end, draft.answer_media_layout
            )
        category = "" if draft.category == NO_CATEGORY else draft.category.replace("\n", " ")
        return Question(
            draft.clue or ("" if media else "[picture]"),
            draft.response,
            round=round_,
            category=self._categories.setdefault(category.casefold(), category) or None,
            # A Final's value cell tends to say "wager".
            value=None if round_ in ("final", "tiebreak") else read_value(draft.value),
            daily_double=draft.daily_double.casefold() not in NOES,
            grade=read_grade(draft.grade),
            choices=draft.choices,
            media=media,
            notes=draft.notes,
            place=draft.place,
            id=draft.id,
            answer_media=answer_media,
            accept=read_list(draft.accept) if draft.accept else (),
            reject=read_list(draft.reject) if draft.reject else (),
            cell=draft.cell,
            crowd=bool(draft.crowd) and self._is_for_crowd(draft),
        )

    def _is_for_crowd(self, draft: Draft) -> bool:
        try:
            return read_yes(draft.crowd)
        except ValueError as error:
            message = f"{draft.place}: In the crowd column, {error} The crowd does not play this question."
            self.crowd_problems.append(Problem("warning", message))
            return False

    def _find_media(self, draft: Draft, cell: str) -> Media | None:
        if cell.casefold() in NOES:
            return None
        name = cell.strip('"')
        if re.match(r"(?:https?:)?//|www\.", name, re.IGNORECASE):
            draft.notes = f"{draft.notes}\n{ON_THE_WEB} {name}".strip()
            return None
        if name.startswith("file://"):
            name = unquote(re.sub(r"^file://(?:/(?=\w:))?", "", name))
        if name not in self._media:
            path = self.path.absolute().parent / name.replace("\\", "/")
            if path.suffix.casefold() not in MEDIA_KINDS:
                self.warn(
                    draft.place,
                    f"'{name}' is not a picture, sound or video file. Name one, with its extension, such as .jpg.",
                )
                return None
            hint = relative_path(str(path), self.show_folder or self.path.absolute().parent)
            self._media[name] = Media(str(path), MEDIA_KINDS[path.suffix.casefold()], file_hash(path), hint)
        return self._media[name]


def _played(media: Media, start: str, end: str, layout: str) -> Media:
    """The media with the part that is played, and where it is shown."""
    first, last = read_seconds(start) or 0.0, read_seconds(end)
    if last is not None and last <= first:
        raise ValueError(f"The media ends at {end}, which is not after its start. Correct it, or leave it empty.")
    return structs.replace(media, start=first, end=last, full_screen=read_layout(layout))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses the garbage collector, which would take a third of a bank's loading. Questions make no cycles."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
