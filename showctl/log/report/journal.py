"""Notes what each record of a log did, and which steps still stand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from showctl.engine import records, version_1
from showctl.engine.common import Adjusted
from showctl.engine.format import AnyFormat
from showctl.engine.game import Event, Game
from showctl.engine.records import Record
from showctl.engine.roster import Roster
from showctl.engine.show import Show
from showctl.engine.side_game import PRACTICE, SideGame
from showctl.log.reader import LogReader
from showctl.protocol.panels import Card
from showctl.protocol.roles import PRODUCER

Clue = tuple[int, str]
"""A game's number, and a slot."""


@dataclass(eq=False, slots=True)
class Entry:
    record: Record
    game: Game
    """The real game just after the record, even during a side game."""
    playing: Game
    """The side game while there is one, and else `game`."""
    rules: AnyFormat
    """Those of `playing`."""
    changes: Mapping[int, int] = field(default_factory=dict)
    """What the record did to the scores."""
    clue: Clue | None = None
    card: Card | None = None
    round: str = ""
    responding: int | None = None
    committed: tuple[int, ...] = ()
    """The players whose answers are settled: the one who is responding, and all writers once pens are down."""
    wagers: Mapping[int, int] = field(default_factory=dict)
    """The secret ones that the crew can see."""
    settled_tie: Event[Any] | None = None
    """The event that parted tied presses."""
    practice: bool = False
    side_game: int = 0
    """The record that opened the side game that is being played."""
    amends: bool = False
    """It changed a ruling on an earlier clue, or corrected one on the clue that is showing."""
    voids: bool = False
    """It made a played clue count for nothing."""
    step: "Entry | None" = None
    """For an undo or redo, the step that it names. For anything else, the standing step that it followed."""
    undone: bool = False

    @property
    def title(self) -> str:
        """That of the open clue, such as `Rivers, $400`."""
        if card := self.card:
            return ", ".join(filter(None, (card.heading, "" if card.stake in card.heading else card.stake)))
        return (self.game.question(self.clue[1]).category or "") if self.clue else ""

    @property
    def verdicts(self) -> dict[int, bool]:
        """Who was ruled right or wrong in this step, as its cues and the scores tell."""
        if self.voids or not self.record.step or any(isinstance(event, Adjusted) for event in self.record.events):
            return {}
        return {player: change > 0 for player, change in self.changes.items()} | {
            seated.id: cue.name == "right"
            for cue in self.record.cues
            if cue.name in ("right", "wrong") and (seated := self.game.in_seat(cue.seat or 0))
        }


class Journal:
    show: Show
    """After the last record."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.damage = ""
        self.openings: dict[int, float] = {}
        """When the buzzers opened for each race."""
        self._standing: list[Entry] = []

    @property
    def steps(self) -> list[Entry]:
        """Those that stand, oldest first."""
        return self._standing

    def games(self) -> Iterator[tuple[int, Game]]:
        """Each game by its number, as it stands now."""
        return enumerate((*self.show.play.finished, self.show.real_play.game), 1)

    def person(self, player: int, entry: Entry) -> tuple[int, str]:
        """Who that player was at the time of an entry, with their latest name."""
        person = entry.game.player(player).person
        return person, self.show.evening.roster.names[person]

    def add(self, record: Record, show: Show) -> None:
        before = self.show if self.entries else show
        record = version_1.upgraded(before, record)
        last = self._standing[-1] if self._standing else None
        real, was = show.real_play, before.real_play
        entry = Entry(record, real.game, show.game, show.rules, step=last)
        if real.number == was.number and real.game.scores is not was.game.scores:
            moved = ((player, real.game.score(player) - score) for player, score in was.game.scores.items())
            entry.changes = {player: change for player, change in moved if change}
        if record.step:
            _read_step(entry, before, show, last)
            self._standing.append(entry)
        else:
            self._read_other(entry, show, last)
        if show.race.opened is not None:
            self.openings[show.race.seq] = show.race.opened
        self.entries.append(entry)
        self.show = show

    def _read_other(self, entry: Entry, show: Show, last: Entry | None) -> None:
        for event in entry.record.events:
            if isinstance(event, records.Undone):
                self._standing.pop().undone = True
            elif isinstance(event, records.Redone):
                entry.step = self.entries[event.seq - 1]
                entry.step.undone = False
                self._standing.append(entry.step)
            elif isinstance(event, records.PersonRenamed):
                self._rename_rounds(show.evening.roster, event.was)
            elif last and last.card and getattr(event, "lasting", False):
                # The open question may have been edited, or swapped for a spare.
                entry.card = show.rules.view(show.game, PRODUCER).card
        if step := entry.step:
            entry.clue, entry.round, entry.practice = step.clue, step.round, step.practice

    def _rename_rounds(self, roster: Roster, old_name: str) -> None:
        """A round may be called after a player, as a 5th Grader's turn is."""
        for entry in self.entries:
            if old_name in entry.round:
                step = entry if entry.record.step or not entry.step else entry.step
                entry.round = step.rules.view(roster.with_names(step.playing), PRODUCER).heading


def read_journal(path: Path) -> Journal:
    reader, journal = LogReader(path), Journal()
    for record, show in reader.shows():
        journal.add(record, show)
    journal.damage = reader.damage
    return journal


def _read_step(entry: Entry, before: Show, show: Show, last: Entry | None) -> None:
    """The open clue is the one on the crew's card, or else the last that a format without cards has played."""
    game, number = show.game, show.play.number
    stage = show.rules.view(game, PRODUCER)
    entry.card, entry.round, entry.responding = stage.card, stage.heading, game.responding
    entry.wagers = {answer.player: answer.wager for answer in stage.answers if answer.wager is not None}
    events = (event for event in entry.record.events if isinstance(event, Event))
    entry.settled_tie = next((event for event in events if game.responding and event.settled_tie(game)), None)
    if pens := show.rules.pens(game):
        entry.committed = () if pens.open else pens.writers
    elif game.responding is not None:
        entry.committed = (game.responding,)
    if isinstance(game, SideGame):
        entry.side_game = (last and last.side_game) or entry.record.seq
        entry.practice = PRACTICE in game.questions.values()
        entry.clue = number, f"{game.purpose.lower()} {entry.side_game}.{game.number}"
        return
    if number != before.play.number:
        return
    was = before.real_play.game
    if stage.card:
        entry.clue = number, stage.card.id
    elif not before.play.parked and (fresh := game.played - was.played):
        entry.clue = number, min(fresh)
    elif last and not last.card:
        entry.clue = last.clue
    entry.voids = len(show.rules.voided(game)) > len(show.rules.voided(was))
    declaration = show.rules.declaration(entry.record.command.partition(" ")[0])
    corrects = bool(declaration and declaration.correction)
    entry.amends = any(corrects or (number, slot) != entry.clue for slot in _amended(show.rules, was, game))


def _amended(rules: AnyFormat, before: Game, after: Game) -> list[str]:
    old, new = rules.rulings(before), rules.rulings(after)
    return [] if old is new else [slot for slot in old if [*new.get(slot, ())[: len(old[slot])]] != [*old[slot]]]
