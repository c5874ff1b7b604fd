"""Every record in words, and the corrections among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from showctl.engine import common, records, seats
from showctl.engine.game import Event, Game
from showctl.engine.races import finish_text
from showctl.engine.records import Record
from showctl.engine.version_1 import QuestionsChanged
from showctl.log.report.journal import Entry, Journal

CORRECTING: dict[type, str] = {
    records.Undone: "Undo",
    records.Redone: "Redo",
    records.Replanned: "Question change",
    common.Adjusted: "Adjustment",
    common.Withheld: "Answer withheld",
    records.PersonRenamed: "Name change",
    seats.PlayerAdded: "New player",
    seats.PlayerRemoved: "Player removed",
    seats.PlayerReplaced: "Player replaced",
    common.QuestionSwapped: "Question change",
    common.QuestionsEdited: "Question change",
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
    for entry in journal.entries:
        record, game = entry.record, entry.game
        phrases = (_describe(event, entry, earlier, journal) for event in record.events)
        text = record.step or "; ".join(filter(None, phrases)) or record.command
        kinds = [CORRECTING[type(event)] for event in record.events if type(event) in CORRECTING]
        correction = "Ruling changed" if entry.amends else next(iter(kinds), "")
        reason = next((str(event.reason) for event in record.events if getattr(event, "reason", "")), "")
        effect = ", ".join(
            f"{game.name(player)} {game.money(game.score(player) - change)} → {game.money(game.score(player))}"
            for player, change in entry.changes.items()
        )
        yield AuditLine(record, text, correction, reason, effect, entry.undone, entry.practice)
        earlier = game


def _describe(event: Any, entry: Entry, earlier: Game, journal: Journal) -> str:
    game = entry.game
    match event:
        case records.ShowOpened():
            return f"Opened {event.plan.title}"
        case records.Pressed():
            return finish_text(game.name(event.player), event, journal.openings.get(event.race))
        case records.Undone() | records.Redone() if entry.step:
            return f"{'Took back' if isinstance(event, records.Undone) else 'Restored'}: {entry.step.record.step}"
        case records.Stopped():
            return f"Buzzers and timers stopped ({event.reason})"
        case records.Noted() | records.BuzzersSeated():
            return event.text
        case common.Written():
            what = f": {event.text}" if event.text else " by hand" if event.ink else ""
            return f"{game.name(event.player)} wrote{what}"
        case records.PersonRenamed():
            return f"{event.was} is now {event.name}"
        case common.QuestionSwapped():
            return f"A spare took the place of: {earlier.question(event.slot).clue}"
        case QuestionsChanged() if event.removed:
            return f"A spare took the place of: {'; '.join(earlier.question(slot).clue for slot in event.questions)}"
        case common.QuestionsEdited() | QuestionsChanged():
            return f"Read again from the sheet: {', '.join(event.questions)}"
        case records.Replanned():
            return f"The questions of game {event.number} were read again"
        case Event() if event.lasting:
            return event.describe(game)
    return ""
