"""Lets a batch of guests in."""

from collections import ChainMap, Counter
from collections.abc import Iterable
from typing import NamedTuple, cast

from showctl.engine.crowd.answering import REMOVED
from showctl.engine.crowd.events import Guest, GuestsJoined
from showctl.engine.crowd.names import checked_name, generated_name, unique_name
from showctl.engine.crowd.state import Crowd
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, name_key


class Application(NamedTuple):
    key: str
    name: str
    team: str = ""
    code: str = ""


def admit(show: Show, applications: Iterable[Application]) -> tuple[list[GuestsJoined], list[int | str]]:
    """The events to log, and for each application the guest's id or why it is refused. A key may come again."""
    door = _Admission(show)
    replies: list[int | str] = []
    for application in applications:
        try:
            replies.append(door.guest_for(application))
        except Refusal as refusal:
            replies.append(show.game.say(str(refusal)))
    return [GuestsJoined(tuple(door.guests))] if door.guests else [], replies


def taken_names(show: Show) -> ChainMap[str, int]:
    """Its keys are those of guests, players and teams, as `name_key` gives them. The guests' are not copied."""
    crowd = show.evening.crowd
    assert crowd
    others = (*show.evening.roster.names.values(), *(team.name for team in crowd.plan.teams))
    return ChainMap(dict.fromkeys(map(name_key, others), 0), cast(dict[str, int], crowd.by_name))


class _Admission:
    def __init__(self, show: Show) -> None:
        assert show.evening.crowd
        self.guests: list[Guest] = []
        self._crowd: Crowd = show.evening.crowd
        self._ids: dict[str, int] = {}
        self._taken = taken_names(show)
        self._teams = {name_key(team.name): number for number, team in enumerate(self._crowd.plan.teams, 1)}
        counted = self._crowd.guests if any(team.size for team in self._crowd.plan.teams) else ()
        self._sizes = Counter(guest.team for guest in counted if not guest.removed)

    def guest_for(self, application: Application) -> int:
        crowd = self._crowd
        if known := crowd.by_key.get(application.key):
            if crowd.guest(known).removed:
                raise Refusal(REMOVED)
            return known
        if known := self._ids.get(application.key):
            return known
        if not crowd.doors_open:
            raise Refusal("Joining is closed")
        if crowd.joined + len(self.guests) >= crowd.plan.limit:
            raise Refusal("This game is full")
        team, number = self._team(application), len(crowd.guests) + len(self.guests) + 1
        wanted = generated_name(number) if crowd.generated_names else checked_name(application.name)
        name = unique_name(wanted, self._taken, number)
        self._taken[name_key(name)] = number
        self._sizes[team] += 1
        self._ids[application.key] = number
        self.guests.append(Guest(name, application.key, team))
        return number

    def _team(self, application: Application) -> int:
        if not self._teams:
            return 0
        if (number := self._teams.get(name_key(application.team))) is None:
            raise Refusal("Choose a table")
        team = self._crowd.plan.teams[number - 1]
        if team.code and name_key(application.code) != name_key(team.code):
            raise Refusal("That is not this table’s code")
        if team.size and self._sizes[number] >= team.size:
            raise Refusal("That table is full")
        return number
