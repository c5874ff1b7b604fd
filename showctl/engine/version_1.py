"""Events that only logs of format version 1 hold, and what they mean now."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec
from msgspec import structs

from showctl.engine import records
from showctl.engine.common import with_spares
from showctl.engine.evening import Evening, Fact
from showctl.engine.game import Event, Game
from showctl.engine.records import Record
from showctl.engine.roster import Roster
from showctl.engine.seats import PlayerAdded, PlayerReplaced
from showctl.engine.setup import Player, Question
from showctl.engine.show import Play, Show
from showctl.protocol.buzzers import Device
from showctl.protocol.commands import Command, Refusal


class Renamed(Event[Game], frozen=True, tag="renamed"):
    player: int
    name: str


class Joined(Event[Game], frozen=True, tag="joined"):
    player: Player
    score: int


class QuestionsChanged(Event[Game], frozen=True, tag="questions-changed"):
    """A swap if anything is `removed`, and otherwise a reload."""

    aside = lasting = True
    questions: dict[str, Question]
    removed: tuple[str, ...] = ()

    def apply(self, game: Game) -> Game:
        if self.removed:
            return with_spares(game, self.questions, self.removed)
        return game.but(questions={**game.questions, **self.questions})


VERSION_1_EVENTS = (Renamed, Joined, QuestionsChanged)
_UPGRADED = frozenset({Renamed, Joined, records.Noted, records.GameOpened, records.LineupConfirmed})


def upgraded(show: Show, record: Record) -> Record:
    """The record as it would be written now. Any other comes back equal."""
    if not record.events:
        return structs.replace(record, events=tuple(_switches(record.command)))
    if _UPGRADED.isdisjoint(map(type, record.events)):
        return record
    return structs.replace(record, events=tuple(_upgraded(show, event) for event in record.events))


def after_undo(show: Show, restored: Play) -> Evening:
    """Version 1 lost changes of questions on an undo into a side game or an earlier game, and the old ones aired."""
    number, facts = show.play.number, show.evening.facts.get(show.play.number, ())
    if restored.number != number:
        kept = [fact for fact in facts if not _changes_questions(show.evening, fact)]
    elif restored.parked:
        last = restored.parked.last_fact
        kept = [fact for fact in facts if fact.seq <= last or not _changes_questions(show.evening, fact)]
    else:
        return show.evening
    return show.evening.with_game_facts(number, kept)


def _changes_questions(evening: Evening, fact: Fact) -> bool:
    laid_out_again = isinstance(fact.events[0], records.GameOpened) and fact.seq not in evening.replanned
    return laid_out_again or isinstance(fact.events[0], QuestionsChanged)


def _switches(line: str) -> Iterator[Any]:
    """These were logged as bare commands."""
    if line.startswith(("mute-desk", "unmute-desk", "triggers")):
        with suppress(Refusal):
            command = Command.parse(line)
            words = " ".join(command.words)
            if command.verb == "triggers":
                yield records.TriggersSwitched(words.casefold() == "on")
            elif command.verb in ("mute-desk", "unmute-desk"):
                yield records.DeskMuted(words, command.verb == "mute-desk")


def _upgraded(show: Show, event: Any) -> Any:
    roster, game = show.evening.roster, show.real_play.game
    match event:
        case Joined(player=player):
            return PlayerAdded(structs.replace(player, holder=roster.find(player.name) or 0), event.score)
        case Renamed():
            return _renaming(roster, game, event)
        case records.GameOpened() | records.LineupConfirmed():
            return structs.replace(event, players=tuple(_people(roster, event.players)))
        case records.Noted(topic="buzzer-seating"):
            return records.BuzzersSeated(msgspec.convert(event.detail["devices"], tuple[Device, ...]), event.text)
    return event


def _renaming(roster: Roster, game: Game, event: Renamed) -> Any:
    """`rename` also served to replace a player, and allowed a name that another game had."""
    player, known = game.player(event.player), roster.find(event.name)
    if known in (None, player.person):
        return records.PersonRenamed(player.person, event.name, player.name)
    if known is not None and game.played_by(known) is None:
        return PlayerReplaced(player, roster.player(known))
    return records.PersonRenamed(player.person, _numbered(roster, event.name), player.name)


def _people(roster: Roster, players: tuple[Player, ...]) -> Iterator[Player]:
    """One person could have two ids, and two seats could have one name."""
    taken = {player.person for player in players}
    for player in players:
        known = roster.find(player.name)
        if known is not None and known not in taken:
            taken.add(known)
            yield structs.replace(player, holder=known)
        elif known is not None and player.person not in roster.names:
            yield structs.replace(player, name=_numbered(roster, player.name))
        else:
            yield player


def _numbered(roster: Roster, name: str) -> str:
    return next(free for number in count(2) if roster.find(free := f"{name} ({number})") is None)
