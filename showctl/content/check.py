"""Everything that is wrong with a show or a sheet, found in one pass."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from showctl.content.boards import Section, sections
from showctl.content.proofing import proofread
from showctl.content.reading import Sheet
from showctl.content.sheet import read_sheet
from showctl.content.show import arranged, read_show
from showctl.content.trial import best_trial
from showctl.engine.registry import find_format
from showctl.engine.setup import GamePlan, Problem, Question, ShowPlan
from showctl.errors import Unusable


@dataclass
class Report:
    problems: list[Problem]
    """An error keeps the show from starting, and a warning does not."""
    sheets: list[Sheet] = field(default_factory=list)
    games: list[tuple[GamePlan, list[Section]]] = field(default_factory=list)
    plan: ShowPlan | None = None
    seeded: bool = False
    """Whether what is dealt at random will be dealt the same in the show."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]

    def as_data(self) -> dict[str, Any]:
        return {
            "problems": [{"level": problem.level, "message": problem.message} for problem in self.problems],
            "questions": [_as_data(question) for sheet in self.sheets for question in sheet.questions],
        }


def is_show(path: Path) -> bool:
    return path.is_dir() or path.suffix.casefold() == ".toml"


def check_show(path: Path) -> Report:
    reading = read_show(path)
    report = Report(reading.problems, reading.sheets, plan=reading.plan, seeded=reading.seeded)
    report.problems += (problem for sheet in reading.sheets for problem in proofread(sheet))
    if reading.plan:
        report.games = [(plan, sections(plan, game)) for plan, game in arranged(reading.plan)]
    return report


def check_sheet(path: Path, *, encoding: str | None = None, columns: Mapping[str, str] | None = None) -> Report:
    try:
        sheet = read_sheet(path, encoding=encoding, columns=columns)
    except Unusable as error:
        return Report([Problem("error", str(error))])
    plan, game = best_trial(sheet.questions)
    problems = [*sheet.problems, *find_format(plan.format).check(game, sheet.questions), *proofread(sheet)]
    return Report(problems, [sheet], [(plan, sections(plan, game))])


def _as_data(question: Question) -> dict[str, Any]:
    return {
        "round": question.round,
        "grade": question.grade,
        "category": question.category,
        "value": question.value,
        "clue": question.clue,
        "response": question.response,
        "daily_double": question.daily_double,
        "choices": question.choices,
        "media": question.media.path if question.media else None,
        "notes": question.notes or None,
        "place": question.place,
    }
