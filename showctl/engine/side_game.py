"""A few buzz-in questions for which the real game waits: a practice, or a producer's tiebreak."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from msgspec import structs

from showctl.engine.format import Buzzers, Events, Format
from showctl.engine.game import Event, Game
from showctl.engine.panels import question_card, score_rows
from showctl.engine.records import SideGameOpened
from showctl.engine.setup import Question
from showctl.protocol.actions import Action
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.cues import Cue
from showctl.protocol.panels import Stage
from showctl.protocol.roles import Viewer

BLANK = Question("", "", notes="Ask a question of your own.")
PRACTICE = Question("This is how many buzzers each player needs.", "What is one?", notes="Nothing is scored.")


class SideGame(Game, frozen=True, kw_only=True):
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
        return tuple(player for player in self.contenders if player not in (*self.missed, self.responding))


class Moved(Event[SideGame], frozen=True, tag="side-game.moved"):
    label: str
    phase: str
    responding: int | None = None
    missed: tuple[int, ...] = ()
    winner: int | None = None
    further: bool = False
    cue: Cue | None = None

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


def side_game(real: Game, buzzers: Buzzers | None, opened: SideGameOpened) -> SideGame:
    return SideGame(
        title=real.title,
        options=buzzers or Buzzers(),
        theme=real.theme,
        players=real.players,
        questions=opened.questions,
        scores=real.scores,
        phase="reading",
        purpose=opened.purpose,
        contenders=opened.players,
    ).asking()


class SideGameRules(Format[SideGame]):
    title = "a practice or tiebreak question"
    presets: ClassVar[dict[str, Any]] = {}
    events = (Moved,)
    state = SideGame

    def decide(self, game: SideGame, command: Command, chance: Random) -> Events:
        player = game.responding
        match command.verb, game.phase:
            case "arm", "reading":
                yield Moved("buzzers armed", "armed")
            case "pass", "reading" | "armed":
                yield Moved("nobody answered", "closed")
            case "right", "responding":
                yield Moved("right", "closed", winner=player, cue=game.sting("right", player))
            case "wrong", "responding" if player is not None:
                phase = "armed" if game.eligible else "closed"
                yield Moved("wrong", phase, missed=(*game.missed, player), cue=game.sting("wrong", player))
            case "next", "closed":
                yield Moved("another question", "reading", further=True, cue=game.look("clue"))
            case _:
                raise Refusal(f"'{command.verb}' is not possible at this point of the {game.purpose.lower()}.")

    def buzzers(self, game: SideGame) -> Buzzers:
        state = {"reading": "waiting", "armed": "open"}.get(game.phase, "closed")
        settings: Buzzers = game.options
        return structs.replace(settings, state=state, eligible=game.eligible)

    def buzzed(self, game: SideGame, players: tuple[int, ...], chance: Random) -> Events:
        player = chance.choice(players)
        yield Moved(f"{game.name(player)} buzzed", "responding", player, game.missed, cue=game.sting("buzz", player))

    def view(self, game: SideGame, viewer: Viewer) -> Stage:
        heading, question = game.say(game.purpose), game.questions.get(game.slot, BLANK)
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

    def actions(self, game: SideGame, viewer: Viewer) -> Iterator[Action]:
        if not viewer.crew:
            return
        if game.phase == "reading":
            yield Action(("arm",), "Arm", key="Space", primary=True)
        if game.phase in ("reading", "armed"):
            yield Action(("pass",), "Nobody", key="P")
        if game.phase == "responding":
            yield Action(("right",), "Right", key="Y", tone="right")
            yield Action(("wrong",), "Wrong", key="N", tone="wrong")
        if game.phase == "closed":
            yield Action(("next",), "Go on", key="Space", primary=True)


SIDE_GAME = SideGameRules()
