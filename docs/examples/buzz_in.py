"""A plain buzz-in quiz: the sheet's questions in order, with points for the first right answer."""

from random import Random
from types import MappingProxyType
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from showctl import formats
from showctl.formats import Banner, Button, Buzzers, Cue, Event, Events, InPhase, Stage, Viewer, command

Phase = Literal["titles", "reading", "armed", "responding", "closed", "over"]
during = InPhase[Phase]
PROMPTS: dict[Phase, str] = {
    "titles": "Welcome everyone.",
    "reading": "Read the question, then arm the buzzers.",
    "armed": "The buzzers are open.",
    "responding": "Right or wrong?",
    "closed": "Give the correct answer.",
    "over": "Thank the players.",
}


class Options(Struct, frozen=True):
    points: Annotated[int, Meta(ge=1, description="Paid for a right answer")] = 10


class Quiz(formats.Game, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "titles"
    slot: str = ""
    buzzed: tuple[int, ...] = ()


class Asked(Event[Quiz], frozen=True, tag="asked"):
    slot: str

    def apply(self, game: Quiz) -> Quiz:
        return game.but(phase="reading", slot=self.slot, buzzed=(), played=game.played | {self.slot})

    def cues(self, game: Quiz) -> list[Cue]:
        return [game.look("clue")]


class Moved(Event[Quiz], frozen=True, tag="moved"):
    phase: Phase
    responding: int | None = None

    def apply(self, game: Quiz) -> Quiz:
        buzzed = (*game.buzzed, self.responding) if self.responding else game.buzzed
        return game.but(phase=self.phase, responding=self.responding, buzzed=buzzed)

    def cues(self, game: Quiz) -> list[Cue]:
        return [game.sting("buzz", self.responding)] if self.responding else []


class Ruled(Event[Quiz], frozen=True, tag="ruled"):
    player: int
    points: int

    def apply(self, game: Quiz) -> Quiz:
        return game.paid(self.player, self.points)

    def describe(self, game: Quiz) -> str:
        return f"{game.name(self.player)} {'right' if self.points else 'wrong'}"

    def cues(self, game: Quiz) -> list[Cue]:
        return [game.sting("right" if self.points else "wrong", self.player)]


@command("next", "Asks a question", why_not=during("titles", "closed"), buttons=Button("Go on", "Space", primary=True))
def ask(game: Quiz) -> Events:
    slot = next((slot for slot in game.questions if slot not in game.played), None)
    yield Asked(slot) if slot else formats.GameEnded(game.leaders)


@command("arm", "Opens the buzzers", why_not=during("reading"), buttons=Button("Arm", "Space", primary=True))
def arm(game: Quiz) -> Events:
    yield Moved("armed")


@command("pass", "Closes the question", why_not=during("reading", "armed"), buttons=Button("No answer", "P"))
def close(game: Quiz) -> Events:
    yield Moved("closed")


@command("right", "Pays the points", why_not=during("responding"), buttons=Button("Right", "Y", tone="right"))
def right(game: Quiz) -> Events:
    return Ruled(game.buzzed[-1], game.options.points), Moved("closed")


@command("wrong", "Lets the others try", why_not=during("responding"), buttons=Button("Wrong", "N", tone="wrong"))
def wrong(game: Quiz) -> Events:
    return Ruled(game.buzzed[-1], 0), Moved("armed" if set(game.competitors) - set(game.buzzed) else "closed")


class BuzzIn(formats.Format[Quiz]):
    title = "Buzz-in quiz"
    presets = MappingProxyType({"home": Options()})
    state, phases = Quiz, get_args(Phase)
    events, commands = (Asked, Moved, Ruled), (ask, arm, close, right, wrong)
    looks, stings = ("clue", "armed"), ("buzz",)

    def buzzers(self, game: Quiz) -> Buzzers:
        eligible = tuple(player for player in game.competitors if player not in game.buzzed)
        if game.phase == "reading":
            return Buzzers("waiting", eligible, early_lockout_ms=250)
        return Buzzers("open" if game.phase == "armed" else "closed", eligible if game.phase != "closed" else ())

    def buzzed(self, game: Quiz, players: tuple[int, ...], chance: Random) -> Events:
        yield Moved("responding", chance.choice(players))

    def between_questions(self, game: Quiz) -> bool:
        return game.phase in ("titles", "closed")

    def view(self, game: Quiz, viewer: Viewer) -> Stage:
        prompt, scores = PROMPTS[game.phase] if viewer.crew else "", formats.score_rows(game)
        if game.phase in ("titles", "over"):
            banner = formats.result_banner(game) if game.over else Banner("titles", game.title)
            return Stage(heading=game.title, prompt=prompt, banner=banner, scores=scores)
        heading, revealed = game.say("Question {number}", number=game.slot), game.phase == "closed"
        card = formats.question_card(game.slot, game.question(game.slot), viewer, heading, revealed=revealed)
        return Stage(heading=game.title, prompt=prompt, card=card, scores=scores)
