"""Confirming who goes through to the next game: earlier winners, and the best of the crowd."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from showctl.engine import records, rundown
from showctl.engine.commands.arguments import Words
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.setup import MAX_PLAYERS, Player
from showctl.engine.show import Show
from showctl.engine.winners import few_names
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import Refusal, whole_number
from showctl.protocol.roles import Viewer

if TYPE_CHECKING:
    from showctl.engine.crowd.contest import Entrant

    Candidate = int | Entrant
    """A person of the evening, or one of the crowd."""

BEST = "best"
MAX_OFFERED_FROM_THE_CROWD = 30


def why_not_advance(show: Show) -> str:
    waiting = show.play.interval and show.next_plan and show.next_plan.stand_ins
    return "" if waiting else "No game is waiting for its players now."


def _draws_on_the_crowd(show: Show) -> bool:
    plan = show.next_plan
    assert plan
    return bool(plan.advance_best) or any(show.plan.games[number - 1].by_crowd for number in plan.advance)


def _leaderboard_game(show: Show) -> int:
    """The game as of which the crowd is ranked: the latest of its own that the next one names, or else this one."""
    plan = show.next_plan
    assert plan
    named = (number for number in plan.advance if show.plan.games[number - 1].by_crowd)
    return plan.best_after or max(named, default=show.play.number)


def _proposed(show: Show, best: int | None = None) -> list["Candidate"]:
    """With `best`, so many of the crowd stand in for those that the show asks for."""
    plan, candidates = show.next_plan, list["Candidate"](rundown.qualifiers(show))
    assert plan
    if show.evening.crowd is None:
        return candidates
    # Only a show with a crowd needs numpy, which is slow to load.
    from showctl.engine.crowd.contest import best_of

    wanted = [(_leaderboard_game(show), best or plan.advance_best)] if best or plan.advance_best else []
    wanted = wanted or [(number, 1) for number in plan.advance if show.plan.games[number - 1].by_crowd]
    entrants = {each.name: each for game, count in wanted for each in best_of(show, game, count)}
    return [*candidates, *entrants.values()]


def _name(show: Show, candidate: "Candidate") -> str:
    return show.evening.roster.names[candidate] if isinstance(candidate, int) else candidate.name


def _proposed_names(show: Show) -> list[str]:
    return list(dict.fromkeys(_name(show, each) for each in _proposed(show)))


def _fixed(show: Show) -> list[int]:
    return [player.person for player in rundown.listed_next(show) if player.competes]


def _choices(show: Show) -> tuple[Choice, ...]:
    players = {name: Choice((name,), name) for name in (_name(show, person) for person in rundown.totals(show))}
    if show.evening.crowd is None:
        return tuple(players.values())
    from showctl.engine.crowd.contest import leaderboard

    crowd = {
        each.name: Choice((each.name,), each.name, f"Place {each.rank}, with {show.game.money(each.score)}.")
        for each in leaderboard(show, _leaderboard_game(show), MAX_OFFERED_FROM_THE_CROWD)
    }
    return tuple((crowd | players if _draws_on_the_crowd(show) else players | crowd).values())


def _buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    names = _proposed_names(show)
    room, from_crowd = MAX_PLAYERS - len(_fixed(show)), _draws_on_the_crowd(show)
    is_clear = bool(names) and not (from_crowd and len(names) > room)
    if is_clear and rundown.needs_lineup(show) and not show.is_interrupted:
        yield Button(f"Send through {', '.join(names)}", "Space", primary=True)
    if from_crowd and room:
        number = Input("number", "How many of the crowd go through", 1, room)
        yield Button("Send through the best few", "Ctrl+Shift+G", (BEST,), (number,), group="more")
    everyone = _choices(show)
    places = range(1, min(len(everyone), MAX_PLAYERS, len(names) + 2) + 1)
    seats = tuple(Input("choice", f"Player {place}", choices=everyone, optional=place > 1) for place in places)
    if seats:
        yield Button("Choose who goes through", "Ctrl+G", inputs=seats, group="more" if is_clear else "main")
    elif _fixed(show):
        yield Button("Go on with the listed players", "Space", inputs=(), primary=rundown.needs_lineup(show))
    else:
        yield Button("Nobody has joined: seat stand-ins", "Space", inputs=(), primary=rundown.needs_lineup(show))


def lineup_advice(show: Show) -> str:
    """What the crew are told between games about the crowd's seats. Empty if there is nothing to add."""
    crowd, plan = show.evening.crowd, show.next_plan
    if crowd is None or plan is None:
        return ""
    if show.play.lineup:
        from showctl.engine.crowd.seating import holder_name

        seats = ((each.name, crowd.seats.get(each.person)) for each in show.play.lineup)
        called = [f"{holder_name(show, seat)} for {name}" if seat.team else name for name, seat in seats if seat]
        phones = "phones" if len(called) > 1 else "phone"
        return f"Call up {show.game.listed(called)}, with their {phones}.{_passed_over(show)}" if called else ""
    from_crowd = [each for each in _proposed(show) if not isinstance(each, int)] if plan.stand_ins else []
    if not 0 < plan.advance_best < len(from_crowd):
        return ""
    tied = tuple(each.name for each in from_crowd if each.rank == from_crowd[-1].rank)
    return f"{few_names(show.game, tied)} are tied for the last seat."


def _passed_over(show: Show) -> str:
    """A late answer or a judge's ruling may change the order after the seats have been given."""
    crowd, plan, lineup = show.evening.crowd, show.next_plan, show.play.lineup
    assert crowd and plan and lineup
    seats = {each.name: crowd.seats[each.person] for each in lineup if each.person in crowd.seats}
    # A guest who was chosen from among tables has no place in their order.
    seated = {name: seat for name, seat in seats.items() if bool(seat.team) == bool(crowd.plan.teams)}
    proposed = _proposed(show, len(seated) if plan.advance_best else None)
    best = [each for each in proposed if not isinstance(each, int)]
    ahead = [each.name for each in best if not any(seat.stands_for(each.guest, each.team) for seat in seated.values())]
    behind = [name for name, seat in seated.items() if not any(seat.stands_for(each.guest, each.team) for each in best)]
    if not (ahead and behind):
        return ""
    names = (few_names(show.game, tuple(each)) for each in (ahead, behind))
    return " The scores put {} ahead of {}. To choose again, undo.".format(*names)


def _called(show: Show, name: str) -> "Candidate":
    person, crowd = show.evening.roster.find(name), show.evening.crowd
    if person is not None and person in rundown.totals(show):
        return person
    if crowd:
        from showctl.engine.crowd.advancing import entrant_called

        if entrant := entrant_called(show, name):
            return entrant
        if person is not None and person in crowd.seats:
            return person
    raise Refusal(f"Nobody called '{name}' has played in this show.")


def _stand_ins(show: Show) -> Iterator[Player]:
    """So that a show with an empty room, such as a rehearsal, can go on. The crew can rename them."""
    roster = show.evening.roster
    assert show.next_plan
    for number, name in enumerate(show.next_plan.stand_ins, roster.last_id + 1):
        yield roster.player(person) if (person := roster.find(name)) else Player(number, name)


def _chosen(show: Show, words: Sequence[str]) -> list["Candidate"]:
    if show.evening.crowd and len(words) == 2 and words[0].casefold() == BEST and words[1].isdigit():
        return _proposed(show, whole_number(words[1], "The number of seats", 1, MAX_PLAYERS))
    return [_called(show, name) for name in words] or _proposed(show)


@command(
    "advance",
    "Between games, confirms who goes through; by default, the winners. With a crowd, also name tables or guests, "
    "or write `advance best 3`.",
    Words("PLAYER", optional=True),
    why_not=why_not_advance,
    buttons=_buttons,
    roles=NOT_HOST,
    # It ignores the words, since a form adds its own to those of the button whose version it sends.
    meaning=lambda show, words: "" if why_not_advance(show) else _proposed_names(show),
)
def advance(show: Show, words: tuple[str, ...]) -> Iterator[Any]:
    roster, chosen, seats = show.evening.roster, [*_fixed(show), *_chosen(show, words)], {}
    too_many = Refusal(f"Name 1 to {MAX_PLAYERS} players: advance PLAYER...")
    if entrants := [each for each in chosen if not isinstance(each, int)]:
        from showctl.engine.crowd.advancing import take_seats

        if len(set(entrants)) > MAX_PLAYERS:
            raise too_many
        seats = take_seats(show, entrants)
    lineup = dict.fromkeys(roster.player(each) if isinstance(each, int) else seats[each][0] for each in chosen)
    lineup = lineup or dict.fromkeys(() if _choices(show) else _stand_ins(show))
    if not 1 <= len(lineup) <= MAX_PLAYERS:
        raise too_many
    yield records.LineupConfirmed(tuple(lineup))
    yield from (seated for _, seated in seats.values())
