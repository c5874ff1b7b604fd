"""Dice, which decide who opens a round and who won a tied race."""

from collections.abc import Iterator
from random import Random

from msgspec import structs

from showctl.formats import (
    Button,
    Competitor,
    Dice,
    Event,
    Events,
    Input,
    Number,
    Refusal,
    Roll,
    Viewer,
    command,
    possessive,
)
from showctl.formats.jeopardy.state import Contest, State


class DiceCalled(Event[State], frozen=True, tag="dice-called"):
    contest: Contest

    def apply(self, game: State) -> State:
        return game.but(contest=self.contest, phase="dice" if self.contest.purpose == "control" else "tied")

    def describe(self, game: State) -> str:
        players = game.names(self.contest.players)
        return f"{players} tied on the buzzer" if self.contest.purpose == "buzz" else "Dice for the first pick"


class Rolled(Event[State], frozen=True, tag="rolled"):
    aside = True
    player: int
    pips: int

    def apply(self, game: State) -> State:
        assert game.contest
        return game.but(contest=structs.replace(game.contest, rolls={**game.contest.rolls, self.player: self.pips}))

    def describe(self, game: State) -> str:
        return f"{game.name(self.player)} rolled {self.pips}"


class DiceDecided(Event[State], frozen=True, tag="dice-decided"):
    winner: int

    def apply(self, game: State) -> State:
        assert game.contest
        control = self.winner if game.contest.purpose == "control" else game.control
        return game.but(contest=structs.replace(game.contest, winner=self.winner), control=control)


EVENTS = (DiceCalled, Rolled, DiceDecided)


def undecided(game: State) -> Contest | None:
    return game.contest if game.contest and game.contest.winner is None and not game.over else None


def _roll_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    assert game.contest
    for place, player in enumerate(game.contest.waiting):
        name = game.name(player)
        yield Button(
            "Roll",
            "D",
            (name,),
            (Input("number", f"{possessive(name)} roll", 1, 6),),
            "player",
            place == 0,
            player=player,
        )


@command(
    "roll",
    "Enters the roll of a real die",
    Competitor(),
    Number("ROLL", low=1, high=6),
    why_not=lambda game: "" if undecided(game) else "No die is to be rolled now.",
    buttons=_roll_buttons,
)
def roll(game: State, player: int, pips: int) -> Events:
    assert game.contest
    if player not in game.contest.waiting:
        raise Refusal(f"The roll of {game.names(game.contest.waiting)} is wanted now.")
    yield Rolled(player, pips)


def after_leaving(game: State) -> State:
    """Those who are left in an undecided contest roll again."""
    contest = undecided(game)
    if contest is None or (contest.waiting and game.departed.keys().isdisjoint(contest.players)):
        return game
    players = tuple(player for player in contest.players if player in game.scores) or game.competitors
    return game.but(contest=structs.replace(contest, players=players, rolls={}))


def follow(game: State, contest: Contest, chance: Random) -> Events:
    if contest.waiting:
        if game.options.dice == "auto":
            yield from (Rolled(player, chance.randint(1, 6)) for player in contest.waiting)
        return
    deciding = (min if contest.lowest_wins else max)(contest.rolls.values())
    best = tuple(player for player in contest.players if contest.rolls[player] == deciding)
    if len(best) == 1:
        yield DiceDecided(best[0])
    else:
        yield DiceCalled(structs.replace(contest, players=best, rolls={}, attempt=contest.attempt + 1))


def panel(game: State) -> Dice | None:
    contest = game.contest
    if contest is None:
        return None
    if contest.purpose == "buzz":
        label = "Dead heat: highest roll responds"
    else:
        label = "Lowest roll picks first" if contest.lowest_wins else "Highest roll picks first"
    rolls = (Roll(each, game.name(each), contest.rolls.get(each), each == contest.winner) for each in contest.players)
    return Dice(game.say(label), tuple(rolls), contest.attempt)
