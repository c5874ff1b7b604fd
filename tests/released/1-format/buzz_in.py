"""A plain buzz-in quiz: the sheet's questions in order, with points for the first right answer."""

from collections.abc import Iterator
from random import Random
from types import MappingProxyType
from typing import Annotated

from msgspec import Meta, Struct

from showctl import formats
from showctl.formats import Action, Banner, Buzzers, Command, Cue, Event, Events, Refusal, Stage, Viewer


class Options(Struct, frozen=True):
    points: Annotated[int, Meta(ge=1, description="Paid for a right answer")] = 10


class Quiz(formats.Game, frozen=True, kw_only=True):
    options: Options
    slot: str = ""
    missed: tuple[int, ...] = ()

    @property
    def eligible(self) -> tuple[int, ...]:
        return tuple(player for player in self.competitors if player not in (*self.missed, self.responding))


class Asked(Event[Quiz], frozen=True, tag="asked"):
    slot: str

    def apply(self, game: Quiz) -> Quiz:
        return game.but(phase="reading", slot=self.slot, missed=(), played=game.played | {self.slot})

    def describe(self, game: Quiz) -> str:
        return f"Showed question {self.slot}"

    def cues(self, game: Quiz) -> Iterator[Cue]:
        yield game.look("clue")


class Armed(Event[Quiz], frozen=True, tag="armed"):
    def apply(self, game: Quiz) -> Quiz:
        return game.but(phase="armed")


class Buzzed(Event[Quiz], frozen=True, tag="buzzed"):
    player: int

    def apply(self, game: Quiz) -> Quiz:
        return game.but(phase="responding", responding=self.player)

    def cues(self, game: Quiz) -> Iterator[Cue]:
        yield game.sting("buzz", self.player)


class Ruled(Event[Quiz], frozen=True, tag="ruled"):
    player: int
    points: int

    def apply(self, game: Quiz) -> Quiz:
        return game.paid(self.player, self.points).but(responding=None, missed=(*game.missed, self.player))

    def describe(self, game: Quiz) -> str:
        return f"{game.name(self.player)} {'right' if self.points else 'wrong'}"

    def cues(self, game: Quiz) -> Iterator[Cue]:
        yield game.sting("right" if self.points else "wrong", self.player)


class Closed(Event[Quiz], frozen=True, tag="closed"):
    def apply(self, game: Quiz) -> Quiz:
        return game.but(phase="closed")


NEXT = Action(("next",), "Go on", key="Space", primary=True)
ARM = Action(("arm",), "Arm", key="Space", primary=True)
PASS = Action(("pass",), "Nobody", key="P")
RIGHT = Action(("right",), "Right", key="Y", tone="right")
WRONG = Action(("wrong",), "Wrong", key="N", tone="wrong")
PHASES: dict[str, tuple[str, tuple[Action, ...]]] = {
    "titles": ("Welcome everyone.", (NEXT,)),
    "reading": ("Read the question, then arm the buzzers.", (ARM, PASS)),
    "armed": ("The buzzers are open.", (PASS,)),
    "responding": ("Right or wrong?", (RIGHT, WRONG)),
    "closed": ("Give the correct answer.", (NEXT,)),
    "over": ("Thank the players.", ()),
}


class BuzzIn(formats.Format[Quiz]):
    title = "Buzz-in quiz"
    presets = MappingProxyType({"home": Options()})
    phases = tuple(PHASES)
    looks = ("clue", "armed")
    stings = ("buzz",)
    events = (Asked, Armed, Buzzed, Ruled, Closed)
    state = Quiz

    def decide(self, game: Quiz, command: Command, chance: Random) -> Events:
        prompt, offered = PHASES[game.phase]
        if all(action.words != (command.verb, *command.words) for action in offered):
            raise Refusal(f"'{command}' is not possible now. {prompt}")
        if command.verb == "next":
            slot = next((slot for slot in game.questions if slot not in game.played), None)
            yield Asked(slot) if slot else formats.GameEnded(game.leaders)
        elif game.responding is None:
            yield Armed() if command.verb == "arm" else Closed()
        else:
            right = command.verb == "right"
            yield Ruled(game.responding, game.options.points if right else 0)
            yield Closed() if right or not game.eligible else Armed()

    def buzzers(self, game: Quiz) -> Buzzers:
        if game.phase == "reading":
            return Buzzers("waiting", game.eligible, early_lockout_ms=250)
        return Buzzers("open" if game.phase == "armed" else "closed", game.eligible if game.phase != "closed" else ())

    def buzzed(self, game: Quiz, players: tuple[int, ...], chance: Random) -> Events:
        yield Buzzed(chance.choice(players))

    def between_questions(self, game: Quiz) -> bool:
        return game.phase in ("titles", "closed")

    def view(self, game: Quiz, viewer: Viewer) -> Stage:
        prompt, scores = PHASES[game.phase][0] if viewer.crew else "", formats.score_rows(game)
        if game.phase in ("titles", "over"):
            banner = formats.result_banner(game) if game.over else Banner("titles", game.title)
            return Stage(heading=game.title, prompt=prompt, banner=banner, scores=scores)
        heading = game.say("Question {number}", number=game.slot)
        question, revealed = game.questions[game.slot], game.phase == "closed"
        card = formats.question_card(game.slot, question, viewer, heading, revealed=revealed)
        return Stage(heading=game.title, prompt=prompt, card=card, scores=scores)

    def actions(self, game: Quiz, viewer: Viewer) -> tuple[Action, ...]:
        return PHASES[game.phase][1] if viewer.crew else ()
