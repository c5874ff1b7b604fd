"""The facts of an evening: its people, questions, running order and set-up. Undo never touches them."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from msgspec import structs

from showctl.engine import records
from showctl.engine.common import QuestionsEdited, Written
from showctl.engine.crowd.events import CrowdEvent
from showctl.engine.crowd.state import Crowd
from showctl.engine.game import Event
from showctl.engine.order import Item, running_order
from showctl.engine.records import Record
from showctl.engine.roster import Roster
from showctl.engine.seats import PlayerAdded, PlayerReplaced
from showctl.engine.setup import ShowPlan
from showctl.engine.state import State
from showctl.protocol.buzzers import Device
from showctl.protocol.commands import name_key
from showctl.protocol.slides import Slide


class Fact(State, frozen=True):
    """What one record did to a game without being a step. Every state of that game gets it, earlier ones too."""

    seq: int
    events: tuple[Any, ...]


class Setup(State, frozen=True):
    muted: Mapping[str, bool] = {}
    """By desk. Under an empty name, that of every other."""
    triggers_on: bool = True
    buzzer_devices: tuple[Device, ...] | None = None
    """None until the log has a seating."""

    def is_muted(self, desk: str) -> bool:
        return self.muted.get(name_key(desk), self.muted.get("", False))


class Evening(State, frozen=True):
    plan: ShowPlan
    roster: Roster
    order: tuple[Item, ...]
    facts: Mapping[int, tuple[Fact, ...]] = {}
    """By game number, oldest first."""
    setup: Setup = Setup()
    crowd: Crowd | None = None
    replanned: tuple[int, ...] = ()
    """The records that changed `plan`."""

    @classmethod
    def of(cls, plan: ShowPlan) -> Self:
        roster = Roster().with_people(player for game in plan.games for player in game.players)
        return cls(
            plan,
            roster,
            running_order(plan),
            crowd=Crowd(plan.crowd, plan.crowd.generated_names) if plan.crowd else None,
        )

    def place_of_game(self, number: int) -> int:
        return self.order.index(Item("game", number))

    def slide_at(self, place: int, since: float) -> Slide | None:
        """The slide or break at this place in the running order, if it went up at show time `since`."""
        item = self.order[place]
        if item.kind == "break":
            return Slide("break", since + 60 * (self.plan.games[item.game].break_minutes or 0), since=since)
        return self.own_slide(item.name, since) if item.kind == "slide" else None

    def own_slide(self, name: str, since: float, minutes: float | None = None) -> Slide:
        minutes = minutes or self.plan.slide(name).minutes
        return Slide("own", since + 60 * minutes if minutes else None, name, since)

    def after(self, record: Record, number: int) -> Self:
        """With the facts of a record that was made during game `number`."""
        evening, lasting = self, []
        for event in record.events:
            evening = evening._noted(event, record)
            if isinstance(event, records.GameOpened) and record.step:
                number = event.number
            elif isinstance(event, Event | records.GameOpened) and (
                not record.step or getattr(event, "lasting", False)
            ):
                lasting.append(event)
        if not lasting:
            return evening
        earlier = (fact for fact in evening.facts.get(number, ()) if not _overwrites(lasting[-1], fact))
        return evening.with_game_facts(number, (*earlier, Fact(record.seq, tuple(lasting))))

    def with_game_facts(self, number: int, facts: Iterable[Fact]) -> Self:
        return self.but(facts={**self.facts, number: tuple(facts)})

    def _noted(self, event: Any, record: Record) -> Self:
        match event:
            case CrowdEvent() if self.crowd:
                return self.but(crowd=self.crowd.after(event, record.time))
            case PlayerAdded():
                return self.but(roster=self.roster.with_people([event.player]))
            case PlayerReplaced():
                return self.but(roster=self.roster.with_people([event.successor]))
            case records.LineupConfirmed():
                return self.but(roster=self.roster.with_people(event.players))
            case records.PersonRenamed():
                return self.but(roster=self.roster.renamed(event.person, event.name))
            case records.GameOpened() if record.step:
                kept = filter(_outlasts_the_layout, self.facts.get(event.number, ()))
                return self.with_game_facts(event.number, kept).but(roster=self.roster.with_people(event.players))
            case records.Replanned() | records.SlidesReloaded():
                return self.but(plan=replanned(self.plan, event), replanned=(*self.replanned, record.seq))
            case records.DeskMuted():
                others = self.setup.muted if event.name else {}
                return self.but(setup=self.setup.but(muted={**others, name_key(event.name): event.muted}))
            case records.TriggersSwitched():
                return self.but(setup=self.setup.but(triggers_on=event.on))
            case records.BuzzersSeated():
                return self.but(setup=self.setup.but(buzzer_devices=event.devices))
        return self


def replanned(plan: ShowPlan, event: records.Replanned | records.SlidesReloaded) -> ShowPlan:
    if isinstance(event, records.SlidesReloaded):
        return structs.replace(plan, slides={**plan.slides, **event.slides})
    games = list(plan.games)
    games[event.number - 1] = structs.replace(games[event.number - 1], questions=event.questions)
    return structs.replace(plan, games=tuple(games))


def _overwrites(event: Any, fact: Fact) -> bool:
    """Whether it is a later draft of the same answer."""
    old = fact.events[0]
    both_drafts = isinstance(event, Written) and isinstance(old, Written) and len(fact.events) == 1
    return both_drafts and (old.slot, old.player) == (event.slot, event.player)


def _outlasts_the_layout(fact: Fact) -> bool:
    """A game that is taken back and opened afresh is laid out from its latest sheet, so slots may mean others."""
    return not isinstance(fact.events[0], Written | QuestionsEdited | records.GameOpened)
