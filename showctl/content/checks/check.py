"""Everything that is wrong with a show or a sheet, found in one pass."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from showctl.content.boards import Section, sections
from showctl.content.checks.crowd import crowd_problems
from showctl.content.checks.media import media_problems
from showctl.content.importers.question_file import read_sheet
from showctl.content.media.show_files import THEME, media_of, music_files, slide_files
from showctl.content.sheets.proofing import proofread
from showctl.content.sheets.reading import Sheet, collector_paused
from showctl.content.shows.show import RIG_NAME, arranged, read_show
from showctl.content.trial import best_trial
from showctl.content.wording import quoted
from showctl.devices.osc.checks import rig_problems
from showctl.engine.registry import find_format
from showctl.engine.setup import GamePlan, Problem, Question, ShowPlan
from showctl.errors import Unusable
from showctl.protocol.panels import Media

JSON_BATCH = 1000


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

    def json_parts(self) -> Iterator[str]:
        """Yields the report as one JSON object in pieces, so that a bank is not held twice."""
        problems = [{"level": problem.level, "message": problem.message} for problem in self.problems]
        yield f'{{"problems": {json.dumps(problems)}, "questions": ['
        questions = [question for sheet in self.sheets for question in sheet.questions]
        for start in range(0, len(questions), JSON_BATCH):
            batch = json.dumps(list(map(_as_data, questions[start : start + JSON_BATCH])))[1:-1]
            yield f", {batch}" if start else batch
        yield "]}\n"


def is_show(path: Path) -> bool:
    return path.is_dir() or path.suffix.casefold() == ".toml"


@collector_paused()
def check_show(path: Path, rig: Path | None = None) -> Report:
    """Checks a show, its sheets and a rig: by default the one beside the show, if there is one."""
    reading = read_show(path)
    report = Report(reading.problems, reading.sheets, plan=reading.plan, seeded=reading.seeded)
    report.problems += (problem for sheet in reading.sheets for problem in proofread(sheet))
    theme = dict.fromkeys(reading.plan.theme.used_files(), THEME) if reading.plan else {}
    people = reading.plan.theme.people if reading.plan else ()
    owners = {each.picture: f"The picture of {quoted(each.name)}" for each in people}
    theme = {file: owners.get(file.path, place) for file, place in theme.items()}
    media = media_of(question for sheet in reading.sheets for question in sheet.questions)
    slides = slide_files(reading.plan) | music_files(reading.plan) if reading.plan else {}
    report.problems += media_problems(theme | slides | media, to_play_here=True)
    report.problems += rig_problems(rig or (path if path.is_dir() else path.parent) / RIG_NAME, reading.plan)
    if reading.plan:
        report.games = [(plan, sections(plan, game)) for plan, game in arranged(reading.plan)]
        if reading.plan.crowd:
            report.problems += crowd_problems(reading.plan.crowd, report.games, reading.sheets)
    return report


@collector_paused()
def check_sheet(path: Path, **read_as: Any) -> Report:
    try:
        sheet = read_sheet(path, **read_as)
    except Unusable as error:
        return Report([Problem("error", str(error))])
    plan, game = best_trial(sheet.questions)
    # Options are a show's business, and this sheet has none yet.
    found = (problem for problem in find_format(plan.format).check(game, sheet.questions) if not problem.option)
    problems = [
        *sheet.problems,
        *found,
        *proofread(sheet),
        *media_problems(media_of(sheet.questions), to_play_here=False),
    ]
    return Report(problems, [sheet], [(plan, sections(plan, game))])


def _as_data(question: Question) -> dict[str, object]:
    return {
        "round": question.round,
        "grade": question.grade,
        "category": question.category,
        "value": question.value,
        "clue": question.clue,
        "response": question.response,
        "daily_double": question.daily_double,
        "choices": question.choices,
        "accept": question.accept,
        "reject": question.reject,
        **({"crowd": True} if question.crowd else {}),
        **_media_data("media", question.media),
        **_media_data("answer_media", question.answer_media),
        "id": question.id or None,
        "notes": question.notes or None,
        "place": question.place,
    }


def _media_data(name: str, media: Media | None) -> dict[str, object]:
    if media is None:
        return {name: None}
    layout = {None: None, True: "full screen", False: "beside"}[media.full_screen]
    return {name: media.path, f"{name}_start": media.start, f"{name}_end": media.end, f"{name}_layout": layout}
