"""The buzz order of each clue."""

from collections import defaultdict
from collections.abc import Iterator

from showctl.engine.races import finish_text, milliseconds
from showctl.engine.records import Pressed
from showctl.log.report.journal import Entry, Journal
from showctl.log.report.people import tie_text
from showctl.protocol.disputes import PressHistory, RaceHistory

LEADING = ("won", "tied")
IN_TIME = (*LEADING, "beaten", "late")


def race_histories(journal: Journal, entries: list[Entry]) -> Iterator[RaceHistory]:
    races: dict[int, list[tuple[Entry, Pressed]]] = defaultdict(list)
    for entry in entries:
        for event in entry.record.events:
            if isinstance(event, Pressed) and event.outcome != "closed":
                races[event.race].append((entry, event))
    for race, presses in races.items():
        leaders = {press.player: entry for entry, press in presses if press.outcome in LEADING}
        # A race that nobody won stands or falls with the step that its last press followed.
        step = next(iter(leaders.values()), None) or presses[-1][0].step
        undone = step is not None and step.undone
        later = [entry for entry in entries if step and entry.record.seq >= step.record.seq and not entry.undone]
        deciding = None if undone else next((entry for entry in later if entry.responding in leaders), None)
        winner = next(iter(leaders)) if len(leaders) == 1 else deciding.responding if deciding else None
        settled = tie_text(journal, deciding) if deciding else ""
        yield RaceHistory(tuple(_presses(journal, presses, journal.openings.get(race))), winner, undone, settled)


def press_text(name: str, press: Pressed, opened: float | None) -> str:
    """Gives no time for a press that was delayed, since its stamp is a limit and no measurement."""
    if press.late_ms and press.outcome not in IN_TIME:
        return f"{finish_text(name, press, None)}; the press arrived {press.late_ms:,.0f} ms late"
    return finish_text(name, press, opened)


def _presses(journal: Journal, presses: list[tuple[Entry, Pressed]], opened: float | None) -> Iterator[PressHistory]:
    telling: dict[tuple[int, str], tuple[Entry, Pressed]] = {}
    for entry, press in sorted(presses, key=lambda each: each[1].stamp):
        key = entry.game.player(press.player).person, press.outcome
        if press.outcome == "early" or key not in telling:
            telling[key] = entry, press
    for entry, press in sorted(telling.values(), key=lambda each: each[1].stamp):
        record, (person, name) = entry.record, journal.person(press.player, entry)
        yield PressHistory(
            record.seq,
            record.wall - (record.time - press.stamp),
            press.player,
            name,
            press.outcome,
            press_text(name, press, opened),
            None if press.late_ms else press.margin_ms,
            None if press.late_ms or opened is None else milliseconds(press.stamp - opened),
            press.source,
            press.uncertainty_ms,
            person,
            press.late_ms,
        )
