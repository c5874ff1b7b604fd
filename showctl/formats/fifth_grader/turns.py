"""From the titles to the winner: turns, and what is shown between their questions (G1, G9 to G12)."""

from collections.abc import Iterator
from random import Random

from showctl.formats import Command, Cue, Event, Events, GameEnded, Refusal
from showctl.formats.fifth_grader.decks import deal
from showctl.formats.fifth_grader.state import PICKING, QUESTIONS_AT_THE_PODIUM, Space, State, Turn


class TurnBegan(Event[State], frozen=True, tag="turn-began"):
    player: int
    spaces: tuple[Space, ...]

    def apply(self, game: State) -> State:
        return game.but(phase="turn", control=self.player, turns=(*game.turns, Turn(self.player, self.spaces)))

    def describe(self, game: State) -> str:
        return f"Began {game.player_name}’s turn"

    def cues(self, game: State) -> Iterator[Cue]:
        if len(game.turns) == 1:
            yield game.sting("start")
        yield game.look("turn", self.player)


class BoardShown(Event[State], frozen=True, tag="board-shown"):
    million: bool = False

    def apply(self, game: State) -> State:
        return game.but(phase="million" if self.million else "board")

    def describe(self, game: State) -> str:
        return "Showed the last subject" if self.million else "Showed the board"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("board", game.control)


class ClassmateCalled(Event[State], frozen=True, tag="classmate-called"):
    classmate: int
    until: int

    def apply(self, game: State) -> State:
        return game.with_turn(served=(*game.turn.served, self.classmate), podium_until=self.until)

    def describe(self, game: State) -> str:
        return f"{game.name(self.classmate)} to the podium"


class SafeStepShown(Event[State], frozen=True, tag="safe-step-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="safe")

    def describe(self, game: State) -> str:
        return "Showed the safe step"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("safe", game.control, game.options.safe_amount(game.turn.step))


class TurnStopped(Event[State], frozen=True, tag="turn-stopped"):
    payout: int

    def apply(self, game: State) -> State:
        return game.with_turn(ending="stopped", payout=self.payout)

    def describe(self, game: State) -> str:
        return f"Ended {game.player_name}’s turn on {game.money(self.payout)}"


class PayoutShown(Event[State], frozen=True, tag="payout-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="payout")

    def describe(self, game: State) -> str:
        return f"Showed {game.player_name}’s winnings"


class StandingsShown(Event[State], frozen=True, tag="standings-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="standings")

    def describe(self, game: State) -> str:
        return "Showed the standings"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("board")


EVENTS = (TurnBegan, BoardShown, ClassmateCalled, SafeStepShown, TurnStopped, PayoutShown, StandingsShown)


def upcoming(game: State) -> Event[State] | None:
    """What `next` shows within a turn. None when the turn is done with."""
    if game.phase in ("titles", "standings"):
        return None
    if game.phase == "payout":
        return StandingsShown() if game.next_player else None
    if game.turn.ending:
        return PayoutShown()
    if game.phase == "revealed" and game.options.is_safe(game.turn.step):
        return SafeStepShown()
    return BoardShown(million=len(game.turn.free) == 1)


def move_on(game: State) -> Events:
    if player := game.next_player:
        yield TurnBegan(player, tuple(deal(game)))
    else:
        yield GameEnded((game.champion,) if game.champion else game.leaders)


def end_turn(game: State, command: Command, chance: Random) -> Events:
    command.arguments()
    if not game.between_questions_of_a_turn:
        raise Refusal("The game is over." if game.over else "A turn can be ended only between its questions.")
    yield TurnStopped(game.pawn_amount)
    yield from move_on(game)


def may_call_classmate(game: State) -> bool:
    return game.phase in PICKING and game.podium is None and bool(game.bench and game.cheats_left)


def needs_classmate(game: State) -> bool:
    """For the million, one may be called but need not be."""
    return game.phase == "board" and may_call_classmate(game)


def call_classmate(game: State, command: Command, chance: Random) -> Events:
    (name,) = command.arguments("NAME...")
    if not game.classmates:
        raise Refusal("This game has no classmates: the other players help.")
    classmate = game.find(name)
    game.require(*PICKING, otherwise="A classmate is called while the board is up.")
    if classmate not in game.classmates:
        raise Refusal(f"{game.name(classmate)} is not a classmate. They are {game.names(game.classmates)}.")
    if game.podium is not None:
        raise Refusal(f"{game.name(game.podium)} stays at the podium for the next question.")
    if classmate not in game.bench:
        raise Refusal(f"{game.name(classmate)} has already served in this turn.")
    if not game.cheats_left:
        raise Refusal("No cheat is left, so the podium stays empty.")
    yield ClassmateCalled(classmate, len(game.turn.asked) + QUESTIONS_AT_THE_PODIUM)
