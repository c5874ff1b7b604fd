"""Rewrites another tool's question file as our sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from showctl.content.importers.narrowing import draw, narrow
from showctl.content.importers.question_file import read_sheet
from showctl.content.media.adding import with_own_media
from showctl.content.sheets.reading import Sheet, collector_paused
from showctl.content.sheets.sheet_writer import check_kind, write_sheet
from showctl.content.trial import best_trial, in_play
from showctl.errors import Unusable


@dataclass
class Imported:
    source: Sheet
    written: int
    playing: int
    """How many fit the game, under `rules`. The rest are spares."""
    rules: str
    set_aside: Path | None


@collector_paused()
def import_questions(
    source: Path,
    target: Path,
    *,
    show: str | None = None,
    categories: Sequence[str] = (),
    seed: int | None = None,
    **read_as: Any,
) -> Imported:
    check_kind(target)
    sheet = read_sheet(source, **read_as)
    if target.exists() and target.samefile(source):
        raise Unusable(f"{target} is the file that is being read. Give the new sheet another name.")
    if not sheet.questions:
        raise Unusable("\n".join(problem.message for problem in sheet.problems[:20]))
    kept = narrow(sheet, show, categories)
    if seed is None:
        questions, shows = [sheet.questions[index] for index in kept], [sheet.shows[index] for index in kept]
    else:
        questions, shows = draw(sheet, kept, seed), []
    questions = with_own_media(questions, target.parent, only_packed=True)
    plan, game = best_trial(questions)
    set_aside = write_sheet(target, questions, shows=shows if len(set(shows)) > 1 else ())
    return Imported(sheet, len(questions), len(in_play(game)), plan.rules, set_aside)
