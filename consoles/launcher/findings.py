"""What the check finds in an open show, and how its last run was left."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from consoles.launcher.crowd.network import network_faults
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import QUESTIONS, SETUP, Fault, Page, locate, without_file_syntax
from consoles.launcher.past_runs import PastRun, read_past_run
from consoles.launcher.setup.summary import setup_summary
from showctl.errors import Unusable
from showctl.offline import Aired, check_show, counted, listed, named_sheets, row_names
from showctl.protocol.base import DEFAULT_PORT

GAME_AND_PLACE = re.compile(r"(?:Game (\d+): )?(?:([^:]*\.\w+(?: [^:]*)?): )?(.*)", re.DOTALL)
SHEET_ADVICE = re.compile(r" (?:To play one, add|Add) (?:a row|rows) [^.]*\.")


@dataclass(frozen=True)
class Findings:
    faults: list[Fault]
    outline: list[tuple[str, str]]
    """Each game and the setup, with what it has."""
    past_run: PastRun | None

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.level == "error"]

    @property
    def to_do(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.level == "to-do"]


def examine(draft: ShowDraft, aired: Aired | None = None, port: int = DEFAULT_PORT) -> Findings:
    """Checks the show, and sums up its games, its setup and its last run."""
    report = check_show(draft.path)
    faults = list(dict.fromkeys(_on_cells((locate(problem, draft) for problem in report.problems), draft)))
    # A row with an error is not in the game, which then seems to lack it.
    broken = {fault.pages for fault in faults if fault.level == "error"}
    faults = [each for each in faults if not (each.pages in broken and each.sentence.startswith("There is no Final"))]
    last = read_past_run(draft.log) if draft.log.exists() else None
    games = []
    for index, (plan, sections) in enumerate(report.games):
        players = [player.name for player in plan.players if player.competes]
        players += [f"the winner of game\u00a0{number}" for number in plan.advance]
        players += [f"the best {plan.advance_best} of the crowd"] if plan.advance_best else []
        players += ["everybody in the crowd"] if plan.by_crowd else []
        played = [entry.question for section in sections if not section.spare for entry in section.entries]
        # A game that cannot be read is not in the report, which then cannot say which game is which.
        if aired and len(report.games) == len(draft.games):
            place = f"Game {index + 1}" if len(draft.games) > 1 else ""
            faults += (
                Fault("warning", text, (Page(QUESTIONS, index),), place=place)
                for text in aired.summary(played, last.run if last and last.resumable else "")
            )
        games.append((plan.title, f"{counted(len(played), 'question')}, for {listed(players)}."))
    setup = [] if any(fault.level == "error" for fault in faults) else [(SETUP, setup_summary(draft.rig))]
    if report.plan and report.plan.crowd:
        with suppress(Unusable):
            faults += network_faults(draft.rig, port)
    return Findings(faults, games + setup, last)


def _on_cells(faults: Iterable[Fault], draft: ShowDraft) -> Iterator[Fault]:
    """Sends each fault in a game's questions to its editor, and names a row as the editor does."""
    try:
        sheets = named_sheets(draft.path)
    except Unusable:
        sheets = []
    names = cache(lambda index: row_names(sheet, draft.folder) if (sheet := sheets[index]) else {})
    for fault in faults:
        game, place, sentence = GAME_AND_PLACE.fullmatch(fault.sentence).groups("")  # type: ignore[union-attr]
        owners = [at for at, sheet in enumerate(sheets) if sheet and place.startswith(f"{sheet.path.name} ")]
        if fault.pages or not (owners or game or (len(sheets) == 1 and sheets[0] and not place)):
            yield fault
            continue
        index = int(game) - 1 if game else owners[0] if owners else 0
        where = (f"Game {index + 1}" if len(sheets) > 1 else "", names(index).get(place, place) if place else "")
        yield Fault(fault.level, _in_editor(sentence), (Page(QUESTIONS, index),), place=", ".join(filter(None, where)))


def _in_editor(sentence: str) -> str:
    sentence = SHEET_ADVICE.sub("", without_file_syntax(sentence))
    return sentence[:1].upper() + sentence[1:]
