"""A few buzz-in questions for which the real game waits: a practice, or a producer's tiebreak."""

from random import Random
from typing import Any, ClassVar, Literal, get_args

from msgspec import structs

from showctl.engine.commands.arguments import Words
from showctl.engine.commands.declaration import Button, InPhase, command
from showctl.engine.format import Buzzers, Events, Format
from showctl.engine.game import Event, Game
from showctl.engine.panels import question_card, score_rows
from showctl.engine.records import SideGameOpened
from showctl.engine.setup import Question
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.cues import Cue
from showctl.protocol.panels import Stage, Verdict
from showctl.protocol.roles import Viewer

Phase = Literal["reading", "armed", "responding", "closed"]
PRACTICE = Question("This is how many buzzers each player needs.", "What is one?", notes="Nothing is scored.")


class SideGame(Game, frozen=True, kw_only=True):
    phase: Phase = "reading"
    purpose: str
    contenders: tuple[int, ...]
    missed: tuple[int, ...] = ()
    number: int = 1

    @property
    def slot(self) -> str:
        """Empty once the written questions have run out."""
        return [*self.questions, ""][min(self.number - 1, len(self.questions))]

    def asking(self) -> "SideGame":
        return self.but(played=self.played | {self.slot})

    @property
    def eligible(self) -> tuple[int, ...]:
        out = (*self.missed, self.responding)
        return tuple(player for player in self.contenders if player in self.scores and player not in out)

    @property
    def settled(self) -> bool:
        """Whether the real game can go on."""
        left = sum(player in self.scores for player in self.contenders)
        return self.phase == "closed" and (self.purpose == "Practice" or self.tiebreak_winner is not None or left < 2)


class Moved(Event[SideGame], frozen=True, tag="side-game.moved"):
    label: str
    phase: Phase
    responding: int | None = None
    missed: tuple[int, ...] = ()
    winner: int | None = None
    further: bool = False
    cue: Cue | None = None
    drawn: bool = False

    def apply(self, game: SideGame) -> SideGame:
        return game.but(
            phase=self.phase,
            responding=self.responding,
            missed=self.missed,
            tiebreak_winner=self.winner,
            number=game.number + self.further,
        ).asking()

    def describe(self, game: SideGame) -> str:
        return f"{game.purpose}: {self.label}"

    def cues(self, game: SideGame) -> tuple[Cue, ...]:
        return (self.cue,) if self.cue else ()

    def settled_tie(self, game: SideGame) -> str:
        return f"{game.name(self.responding)} won the draw" if self.drawn and self.responding else ""


def side_game(real: Game, buzzers: Buzzers | None, opened: SideGameOpened) -> SideGame:
    return SideGame(
        title=real.title,
        options=buzzers or Buzzers(),
        theme=real.theme,
        players=real.players,
        questions=opened.questions,
        scores=real.scores,
        departed=real.departed,
        purpose=opened.purpose,
        contenders=opened.players,
    ).asking()


during = InPhase[Phase]
NOT_NOW = "That is not possible at this point of the practice or tiebreak."


@command(
    "arm",
    "Opens the buzzers",
    why_not=during("reading", otherwise=NOT_NOW),
    buttons=Button("Arm", "Space", primary=True),
)
def arm(game: SideGame) -> Events:
    yield Moved("buzzers armed", "armed")


@command(
    "pass",
    "Closes the question",
    why_not=during("reading", "armed", otherwise=NOT_NOW),
    buttons=Button("No answer", "P"),
)
def give_up(game: SideGame) -> Events:
    yield Moved("no answer", "closed", missed=game.missed)


@command(
    "right",
    "Rules the response right",
    Words("PLAYER", optional=True),
    why_not=during("responding", otherwise=NOT_NOW),
    buttons=Button("Right", "Y", tone="right"),
)
def right(game: SideGame, named: tuple[str, ...]) -> Events:
    yield Moved("right", "closed", winner=game.responding, cue=game.sting("right", game.responding))


@command(
    "wrong",
    "Rules it wrong, and opens the buzzers to the others",
    Words("PLAYER", optional=True),
    why_not=during("responding", otherwise=NOT_NOW),
    buttons=Button("Wrong", "N", tone="wrong"),
)
def wrong(game: SideGame, named: tuple[str, ...]) -> Events:
    player = game.responding
    assert player is not None
    yield Moved(
        "wrong", "armed" if game.eligible else "closed", missed=(*game.missed, player), cue=game.sting("wrong", player)
    )


@command(
    "next",
    "Shows another question",
    why_not=lambda game: "" if game.phase == "closed" and not game.settled else NOT_NOW,
    buttons=Button("Go on", "Space", primary=True),
)
def ask_another(game: SideGame) -> Events:
    yield Moved("another question", "reading", further=True, cue=game.look("clue"))


class SideGameRules(Format[SideGame]):
    title = "a practice or tiebreak question"
    presets: ClassVar[dict[str, Any]] = {}
    phases = get_args(Phase)
    looks = ("clue", "armed")
    stings = ("buzz",)
    events = (Moved,)
    commands = (arm, give_up, right, wrong, ask_another)
    state = SideGame

    def decide(self, game: SideGame, command: Command, chance: Random) -> Events:
        if command.verb not in self.verbs:
            raise Refusal(f"'{command.verb}' is not possible until the {game.purpose.lower()} is finished.")
        return super().decide(game, command, chance)

    def buzzers(self, game: SideGame) -> Buzzers:
        state = {"reading": "waiting", "armed": "open"}.get(game.phase, "closed")
        settings: Buzzers = game.options
        return structs.replace(settings, state=state, eligible=game.eligible)

    def buzzed(self, game: SideGame, players: tuple[int, ...], chance: Random) -> Events:
        player = chance.choice(players)
        cue = game.sting("buzz", player)
        yield Moved(f"{game.name(player)} buzzed", "responding", player, game.missed, cue=cue, drawn=len(players) > 1)

    def result(self, game: SideGame, slot: str) -> tuple[Verdict, str]:
        if game.tiebreak_winner is not None:
            return "right", game.say("Right: {name}", name=game.name(game.tiebreak_winner))
        return ("wrong", game.say("No right answer")) if game.missed else ("", game.say("No answer"))

    def view(self, game: SideGame, viewer: Viewer) -> Stage:
        heading, question = game.say(game.purpose), game.question(game.slot)
        prompt = {
            "reading": "Read the question, then arm the buzzers.",
            "armed": "The buzzers are open.",
            "responding": f"{game.name(game.responding) if game.responding else ''} buzzed. Right or wrong?",
            "closed": "Give the correct response, then go on.",
        }[game.phase]
        return Stage(
            heading=heading,
            prompt=prompt if viewer.crew else "",
            card=question_card(f"side {game.number}", question, viewer, heading, revealed=game.phase == "closed"),
            scores=score_rows(game, out=set(game.competitors) - {*game.eligible, game.responding}),
        )


SIDE_GAME = SideGameRules()
