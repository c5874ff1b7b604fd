"""The Final: secret wagers, written responses and the reveal."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from showctl.formats import Cue, Event, Events, GameEnded, Pens, Refusal, Ruling, possessive, signed, whole_number
from showctl.formats.jeopardy.state import Final, Part, State
from showctl.formats.jeopardy.tiebreak import conclude

Beat = tuple[Part, tuple[int, ...]]
"""What one `next` shows, and of whom."""
NOBODY = 0


def _amended(game: State, **changes: Any) -> State:
    return game.but(final=structs.replace(game.open_final, **changes))


class FinalOpened(Event[State], frozen=True, tag="final-opened"):
    def apply(self, game: State) -> State:
        return game.but(phase="final", final=Final(), clue=None, contest=None, control=None)

    def describe(self, game: State) -> str:
        return "Opened the Final"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("final")


class WagersCalled(Event[State], frozen=True, tag="wagers-called"):
    def apply(self, game: State) -> State:
        return game.but(phase="final-wagers")

    def describe(self, game: State) -> str:
        return "Showed the Final’s category"


class FinalWagered(Event[State], frozen=True, tag="final-wagered"):
    aside = True
    player: int
    amount: int

    def apply(self, game: State) -> State:
        return _amended(game, wagers={**game.open_final.wagers, self.player: self.amount})

    def describe(self, game: State) -> str:
        return f"{possessive(game.name(self.player))} wager"


class FinalClueShown(Event[State], frozen=True, tag="final-clue-shown"):
    order: tuple[int, ...]
    clock_waits: bool = False

    def apply(self, game: State) -> State:
        phase = "final-reading" if self.clock_waits else "final-think"
        return _amended(game, order=self.order).but(phase=phase, played=game.played | {game.final_slot})

    def describe(self, game: State) -> str:
        return "Showed the Final clue"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("clue" if self.clock_waits else "final-think")


class WritingBegan(Event[State], frozen=True, tag="writing-began"):
    def apply(self, game: State) -> State:
        return game.but(phase="final-think")

    def describe(self, game: State) -> str:
        return "Started the clock"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("final-think")


class WritingEnded(Event[State], frozen=True, tag="writing-ended"):
    def apply(self, game: State) -> State:
        return game.but(phase="final-reveal")

    def describe(self, game: State) -> str:
        return "Pens down"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("final-reveal")


class FinalRuled(Event[State], frozen=True, tag="final-ruled"):
    aside = True
    player: int
    right: bool

    def apply(self, game: State) -> State:
        return _amended(game, verdicts={**game.open_final.verdicts, self.player: self.right})

    def describe(self, game: State) -> str:
        return f"{possessive(game.name(self.player))} Final response ruled {'right' if self.right else 'wrong'}"


class Revealed(Event[State], frozen=True, tag="revealed"):
    part: Part
    players: tuple[int, ...]
    paid: tuple[Ruling, ...] = ()

    def apply(self, game: State) -> State:
        for ruling in self.paid:
            game = game.ruled(game.final_slot, ruling)
        shown = game.open_final.shown | {(self.part, player) for player in self.players}
        return _amended(game, shown=shown, latest=self.players)

    def describe(self, game: State) -> str:
        paid = "".join(f", {signed(game, ruling.paid)}" for ruling in self.paid if len(self.paid) == 1)
        return f"Showed {beat_name(game, (self.part, self.players))}{paid}"

    def cues(self, game: State) -> Iterator[Cue]:
        if self.part == "ruling":
            for player in self.players:
                yield game.sting("right" if game.open_final.verdicts[player] else "wrong", player)


EVENTS = (FinalOpened, WagersCalled, FinalWagered, FinalClueShown, WritingBegan, WritingEnded, FinalRuled, Revealed)


def wager(game: State, player: int, amount: str) -> Events:
    if player not in game.finalists:
        raise Refusal(f"{game.name(player)} has nothing to wager, and sits out the Final.")
    yield FinalWagered(player, whole_number(amount, "The wager", 0, game.final_limit(player)))


def missing_wagers(game: State) -> list[int]:
    return [player for player in game.finalists if player not in game.open_final.wagers]


def cut_wagers(game: State) -> Events:
    """Cuts each wager to a score that was lowered after it was made."""
    for player, amount in game.open_final.wagers.items():
        if amount > (most := game.final_limit(player)):
            yield FinalWagered(player, most)


def pens(game: State) -> Pens | None:
    if game.phase not in ("final-think", "final-reveal"):
        return None
    revealed = tuple(player for player in game.finalists if is_shown(game, "response", player))
    return Pens(game.final_slot, game.finalists, game.phase == "final-think", revealed)


def is_shown(game: State, part: Part, player: int = NOBODY) -> bool:
    return (part, player) in game.open_final.shown


def next_beat(game: State) -> Beat | None:
    order = tuple(player for player in game.open_final.order if player in game.scores)
    correct: Beat = ("correct", (NOBODY,))
    beats: list[Beat]
    if game.options.final_reveal == "together":
        beats = [("response", order), correct, ("ruling", order), ("wager", order)]
    else:
        parts: tuple[Part, ...] = ("response", "ruling", "wager")
        beats = [*((part, (player,)) for player in order for part in parts), correct]
    unshown = ((part, tuple(each for each in players if not is_shown(game, part, each))) for part, players in beats)
    return next((beat for beat in unshown if beat[1]), None)


def beat_name(game: State, beat: Beat) -> str:
    part, players = beat
    if part == "correct":
        return "the correct response"
    return f"{possessive(game.name(players[0]))} {part}" if len(players) == 1 else f"the {part}s"


def missing_rulings(game: State) -> list[int]:
    """Those that the reveal is waiting for."""
    beat = next_beat(game)
    if beat is None or beat[0] != "ruling":
        return []
    return [player for player in beat[1] if player not in game.open_final.verdicts]


def open_rulings(game: State) -> list[int]:
    return [player for player in game.finalists if not is_shown(game, "ruling", player)]


def rule(game: State, player: int | None, right: bool) -> Events:
    if player is None:
        unruled = [each for each in open_rulings(game) if each not in game.open_final.verdicts]
        on_screen = [each for each in open_rulings(game) if game.open_final.latest == (each,)]
        if len(meant := on_screen or unruled) != 1:
            raise Refusal("Say whose response this is, as in: right PLAYER")
        player = meant[0]
    if player not in game.finalists:
        raise Refusal(f"{game.name(player)} is not in the Final.")
    if is_shown(game, "ruling", player):
        raise Refusal(f"{possessive(game.name(player))} ruling has been shown. Undo, or overturn it after the game.")
    if game.open_final.verdicts.get(player) != right:
        yield FinalRuled(player, right)


def present(game: State) -> Events:
    if game.phase == "final-reading":
        yield WritingBegan()
    elif game.phase == "final-think":
        yield WritingEnded()
    elif game.phase == "final-reveal":
        yield from _reveal(game)
    elif not game.finalists:
        yield GameEnded(())
    elif game.phase == "final":
        yield WagersCalled()
    else:
        yield clue_shown(game)


def clue_shown(game: State) -> FinalClueShown:
    clock_waits = game.options.host_starts_clock and game.options.final_seconds > 0
    return FinalClueShown(tuple(sorted(game.finalists, key=game.scores.__getitem__)), clock_waits)


def _reveal(game: State) -> Events:
    beat = next_beat(game)
    if beat is None:
        return conclude(game)
    part, players = beat
    return [Revealed(part, players, tuple(_outcome(game, player) for player in players if part == "wager"))]


def _outcome(game: State, player: int) -> Ruling:
    right, stake = game.open_final.verdicts[player], game.open_final.wagers[player]
    return Ruling(player, right, game.payment(game.scores[player], stake, right), stake, wagered=True)
