"""Every record in words, and the corrections among them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from showctl.engine import common, records, seats
from showctl.engine.crowd.events import Answered, Closed, CrewActed, GuestsJoined
from showctl.engine.edits import QuestionEdited, part_text
from showctl.engine.game import Event, Game
from showctl.engine.records import Record
from showctl.engine.version_1 import QuestionsChanged
from showctl.log.report.clues import WITHHELD_REMARK
from showctl.log.report.journal import Entry, Journal
from showctl.log.report.people import tie_text
from showctl.log.report.races import press_text

CORRECTING: dict[type, str] = {
    records.Undone: "Undo",
    records.Redone: "Redo",
    records.Replanned: "Question change",
    common.Adjusted: "Adjustment",
    common.CrowdAdjusted: "Adjustment",
    common.Withheld: "Answer withheld",
    records.PersonRenamed: "Name change",
    seats.PlayerAdded: "New player",
    seats.PlayerRemoved: "Player removed",
    seats.PlayerReplaced: "Player replaced",
    common.QuestionSwapped: "Question change",
    common.QuestionsEdited: "Question change",
    QuestionEdited: "Question change",
    QuestionsChanged: "Question change",
}


@dataclass
class AuditLine:
    record: Record
    text: str
    correction: str
    """Its kind, if it is one."""
    reason: str
    effect: str
    """Such as `Ana $400 → $800`."""
    undone: bool
    practice: bool


def audit(journal: Journal) -> Iterator[AuditLine]:
    earlier = journal.entries[0].game
    withheld = {
        (step.record.game, event.slot, event.player)
        for step in journal.steps
        for event in step.record.events
        if isinstance(event, common.Withheld)
    }
    for entry in journal.entries:
        record, game = entry.record, entry.game
        if is_batch(record):
            continue
        phrases = (_describe(event, entry, earlier, journal, withheld) for event in record.events)
        text = _step_text(entry, journal) if record.step else "; ".join(filter(None, phrases)) or record.command
        kinds = [CORRECTING[type(event)] for event in record.events if type(event) in CORRECTING]
        kinds += [event.correction for event in record.events if isinstance(event, CrewActed)]
        correction = "Clue voided" if entry.voids else "Ruling changed" if entry.amends else next(iter(kinds), "")
        reason = next((str(event.reason) for event in record.events if getattr(event, "reason", "")), "")
        effect = ", ".join(
            f"{game.name(player)} {game.money(game.score(player) - change)} → {game.money(game.score(player))}"
            for player, change in entry.changes.items()
        )
        yield AuditLine(record, text, correction, reason, effect, entry.undone, entry.practice)
        earlier = game


def is_batch(record: Record) -> bool:
    """Whether it has only guests' joins and answers, which the crowd's tables sum up."""
    return bool(record.events) and all(isinstance(event, GuestsJoined | Answered) for event in record.events)


def _step_text(entry: Entry, journal: Journal) -> str:
    """A step's name, with what that leaves out of a race: a delayed press, and how a tie was parted."""
    events = entry.record.events
    if any(isinstance(event, common.Withheld) for event in events):
        return _with_clue(entry)
    delayed = (event for event in events if isinstance(event, records.Pressed) and event.late_ms)
    remarks = (*(press_text(entry.game.name(press.player), press, None) for press in delayed), tie_text(journal, entry))
    if entry.amends:
        remarks += tuple(event.describe(entry.game) for event in events if isinstance(event, common.GameEnded))
    return "; ".join((entry.record.step, *(remark for remark in remarks if remark not in entry.record.step)))


def _with_clue(step: Entry) -> str:
    """A step's name, and the clue that it was part of, unless it is the pick that names it."""
    name, title = step.record.step, step.title or (step.round if step.wagers else "")
    is_pick = step.card and step.step and step.step.clue != step.clue and step.card.heading in name
    return f"{name} ({title})" if title and not is_pick else name


def _describe(
    event: Any, entry: Entry, earlier: Game, journal: Journal, withheld: Collection[tuple[int, str, int]]
) -> str:
    game = entry.game
    match event:
        case records.ShowOpened():
            return f"Opened {event.plan.title}"
        case records.Pressed():
            return press_text(game.name(event.player), event, journal.openings.get(event.race))
        case records.Undone() | records.Redone() if entry.step:
            return f"{'Took back' if isinstance(event, records.Undone) else 'Restored'}: {_with_clue(entry.step)}"
        case Closed():
            return "The crowd’s answers closed"
        case records.Stopped():
            return f"Buzzers and timers stopped ({event.reason})"
        case records.Noted() | records.BuzzersSeated():
            return event.text
        case common.Written():
            what = f": {event.text}" if event.text else " by hand" if event.ink else ""
            mark = WITHHELD_REMARK if (entry.record.game, event.slot, event.player) in withheld else ""
            return f"{game.name(event.player)} wrote{what}{mark}"
        case records.PersonRenamed():
            return f"{event.was} is now {event.name}"
        case CrewActed():
            return f"{event.summary}: {event.typed}" if event.typed else event.summary
        case common.QuestionSwapped():
            return f"A spare took the place of: {earlier.question(event.slot).clue}"
        case QuestionEdited():
            was, now = (part_text(each, event.part) for each in (earlier.question(event.slot), event.question))
            return f"{event.describe(game)}, from “{was}” to “{now}”"
        case QuestionsChanged() if event.removed:
            return f"A spare took the place of: {'; '.join(earlier.question(slot).clue for slot in event.questions)}"
        case common.QuestionsEdited() | QuestionsChanged():
            return f"Read again from the sheet: {', '.join(event.questions)}"
        case records.Replanned():
            return f"The questions of game {event.number} were read again"
        case Event() if event.lasting:
            return event.describe(game)
    return ""
