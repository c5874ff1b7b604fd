"""Events that any game may have."""

from collections.abc import Iterator

from msgspec import structs

from showctl.engine.game import Event, Game
from showctl.engine.setup import Player, Question
from showctl.protocol.cues import Cue


def signed(game: Game, amount: int) -> str:
    return ("+" if amount > 0 else "") + game.money(amount)


class Adjusted(Event[Game], frozen=True, tag="adjusted"):
    aside = True
    player: int
    amount: int
    reason: str = ""

    def apply(self, game: Game) -> Game:
        return game.paid(self.player, self.amount)

    def describe(self, game: Game) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        return f"{game.name(self.player)} adjusted {signed(game, self.amount)}{reason}"


class GameEnded(Event[Game], frozen=True, tag="game-ended"):
    winners: tuple[int, ...]

    def apply(self, game: Game) -> Game:
        return game.but(phase="over", over=True, winners=self.winners, responding=None)

    def describe(self, game: Game) -> str:
        return f"Game won by {game.names(self.winners) or 'nobody'}"

    def cues(self, game: Game) -> Iterator[Cue]:
        for player in self.winners:
            yield game.sting("winner", player)
        yield game.look("end")


class TieBroken(Event[Game], frozen=True, tag="tie-broken"):
    winner: int

    def apply(self, game: Game) -> Game:
        return game.but(tiebreak_winner=self.winner)


class _Penned(Event[Game], frozen=True):
    aside = True
    slot: str
    player: int

    def amend(self, game: Game, **changes: object) -> Game:
        writing = structs.replace(game.writing(self.slot, self.player), **changes)
        return game.but(writings={**game.writings, (self.slot, self.player): writing})


class Written(_Penned, frozen=True, tag="written"):
    lasting = True
    text: str = ""
    ink: str = ""

    def apply(self, game: Game) -> Game:
        return self.amend(game, text=self.text, ink=self.ink)


class Transcribed(_Penned, frozen=True, tag="transcribed"):
    text: str

    def apply(self, game: Game) -> Game:
        return self.amend(game, text=self.text, ink="")

    def describe(self, game: Game) -> str:
        return f"{game.name(self.player)}’s answer typed in"


class Withheld(_Penned, frozen=True, tag="withheld"):
    def apply(self, game: Game) -> Game:
        return self.amend(game, withheld=True)

    def describe(self, game: Game) -> str:
        return f"{game.name(self.player)}’s answer kept off the picture"


class Renamed(Event[Game], frozen=True, tag="renamed"):
    aside = lasting = True
    player: int
    name: str

    def apply(self, game: Game) -> Game:
        players = (structs.replace(each, name=self.name) if each.id == self.player else each for each in game.players)
        return game.but(players=tuple(players))


class Joined(Event[Game], frozen=True, tag="joined"):
    """Takes the last seat, so that nobody's buzzer or light moves."""

    aside = lasting = True
    player: Player
    score: int

    def apply(self, game: Game) -> Game:
        return game.but(players=(*game.players, self.player), scores={**game.scores, self.player.id: self.score})


class QuestionsChanged(Event[Game], frozen=True, tag="questions-changed"):
    aside = lasting = True
    questions: dict[str, Question]
    removed: tuple[str, ...] = ()

    def apply(self, game: Game) -> Game:
        kept = {slot: question for slot, question in game.questions.items() if slot not in self.removed}
        swapped = [slot for slot in self.questions if self.removed and slot in game.questions]
        return game.but(
            questions=kept | self.questions,
            spoiled=(*game.spoiled, *(game.questions[slot] for slot in swapped)),
            writings={key: writing for key, writing in game.writings.items() if key[0] not in swapped},
        )


COMMON_EVENTS = (
    Adjusted,
    GameEnded,
    TieBroken,
    Written,
    Transcribed,
    Withheld,
    Renamed,
    Joined,
    QuestionsChanged,
)
COMMON_LOOKS = ("end", "hold")
COMMON_STINGS = ("start", "right", "wrong", "time-up", "winner", "resume")
