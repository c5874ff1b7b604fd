"""Whose answer was whose. A seat and its score can change hands at any moment, and an answer never does."""

from collections.abc import Iterable, Mapping

from showctl.engine.common import Transcribed, Written
from showctl.engine.game import Game
from showctl.engine.handovers import with_people_named
from showctl.log.report.journal import Entry, Journal

Holders = Mapping[int, int]
"""The person in each player's place."""


def holders(game: Game) -> dict[int, int]:
    everyone = (*game.players, *(gone.player for gone in game.departed.values()))
    return {player.id: player.person for player in everyone}


def answerers(entries: Iterable[Entry], slot: str) -> dict[int, int]:
    """For each player, who wrote last; or else who was there when they buzzed, pens went down or they were ruled on."""
    found: dict[int, int] = {}
    present: dict[int, int] = {}
    for entry in entries:
        present |= holders(entry.game)
        for event in entry.record.events:
            if isinstance(event, Written) and event.slot == slot:
                found[event.player] = present[event.player]
            elif isinstance(event, Transcribed):
                found.setdefault(event.player, present[event.player])
        for player in (*entry.committed, *entry.verdicts):
            found.setdefault(player, present[player])
    return present | found


def wagerer(player: int, first: Entry) -> int | None:
    """Who made a secret wager, in the steps just before a clue's `first`."""
    person, amount = None, first.wagers.get(player)
    step: Entry | None = first
    while step and amount is not None and step.wagers.get(player) == amount:
        person, step = step.game.player(player).person, step.step
    return person


def named(journal: Journal, game: Game, people: Holders | None = None) -> Game:
    """The game with the latest names of `people` in their places, so that a format's wording names them."""
    roster = journal.show.evening.roster
    return with_people_named(roster, roster.with_names(game), people or {})


def tie_text(journal: Journal, entry: Entry) -> str:
    """How a step parted tied presses, if it did."""
    if not entry.settled_tie:
        return ""
    return entry.settled_tie.settled_tie(named(journal, entry.playing))
