"""What every game has, whatever its format, and the events that change it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, structs

from showctl.engine.setup import Player, Question
from showctl.engine.wording import filled
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.cues import Cue
from showctl.protocol.theme import Theme
from showctl.protocol.views import money

MAX_NAMES_IN_PROMPT = 4
NO_SEATS = "This game has no seated players: everybody plays it on their phones."
BLANK = Question("", "", notes="The sheet has no question left. Ask one of your own.")


class Writing(Struct, frozen=True):
    text: str = ""
    ink: str = ""
    withheld: bool = False


def ranked(merits: Mapping[int, Any]) -> dict[int, int]:
    """Places from 1, best first. Equal merits share one."""
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    return {player: 1 + sum(merit > merits[player] for merit in merits.values()) for player in order}


class Departure(Struct, frozen=True):
    """Somebody who was taken out of the game."""

    player: Player
    score: int


class CrowdAdjustment(Struct, frozen=True):
    """What the crew added to the score of a table, or of a guest if the show has no teams."""

    entrant: int
    amount: int
    after: int
    """The id of the crowd's latest question that counted then. A later wager can stake it."""


class Game(Struct, frozen=True, kw_only=True):
    """A format's state extends this. It is never changed in place: undo keeps the old ones."""

    title: str
    options: Any
    theme: Theme
    players: tuple[Player, ...]
    """Those who are in the game now, in seat order."""
    questions: Mapping[str, Question]
    """By slot: the name that the format gave the question's place in the game."""
    scores: Mapping[int, int]
    phase: str = "titles"
    played: frozenset[str] = frozenset()
    spoiled: tuple[Question, ...] = ()
    """Those that were swapped out."""
    swapped: frozenset[str] = frozenset()
    """The slots that a spare went into, or came from."""
    departed: Mapping[int, Departure] = {}
    control: int | None = None
    responding: int | None = None
    over: bool = False
    winners: tuple[int, ...] = ()
    tiebreak_winner: int | None = None
    writings: Mapping[tuple[str, int], Writing] = {}
    asked_room: frozenset[str] = frozenset()
    """The slots that `ask-room` opened to the crowd."""
    crowd_adjustments: tuple[CrowdAdjustment, ...] = ()

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def score(self, player: int) -> int:
        """Also that of somebody who has left, since undo can go back to a question that they played."""
        return self.departed[player].score if player in self.departed else self.scores[player]

    def paid(self, player: int, amount: int) -> Self:
        if gone := self.departed.get(player):
            return self.but(departed={**self.departed, player: Departure(gone.player, gone.score + amount)})
        return self.but(scores={**self.scores, player: self.scores[player] + amount})

    @property
    def by_crowd(self) -> bool:
        """Whether the crowd are its contestants. Their scores and winners are not kept here."""
        return not self.players

    @property
    def competitors(self) -> tuple[int, ...]:
        return tuple(player.id for player in self.players if player.competes)

    @property
    def leaders(self) -> tuple[int, ...]:
        """Those with the highest score, if it is above zero."""
        best = max(self.scores.values(), default=0)
        return tuple(player for player in self.competitors if self.scores[player] == best > 0)

    @property
    def places(self) -> dict[int, int]:
        """By player, best first. A winner comes before anybody with the same score, or a higher one."""
        winners = self.winners if self.over else ()
        return ranked({player: (player in winners, self.scores[player]) for player in self.competitors})

    def player(self, player: int) -> Player:
        """Somebody who is in the game, or has left it."""
        for each in self.players:
            if each.id == player:
                return each
        return self.departed[player].player

    def in_seat(self, seat: int) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def played_by(self, person: int | None) -> int | None:
        """The player that this person of the evening is, unless they are not in the game."""
        return next((player.id for player in self.players if player.person == person), None)

    def seat(self, player: int) -> int:
        return self.player(player).seat

    def name(self, player: int) -> str:
        return self.player(player).name

    def names(self, players: Iterable[int]) -> str:
        return self.listed([self.name(player) for player in players])

    def listed(self, names: Sequence[str]) -> str:
        *others, last = names or [""]
        return f"{', '.join(others)} {self.say('and')} {last}" if others else last

    def roll_call(self, players: Sequence[int]) -> str:
        """Their names, or their number if they are too many to read at a glance."""
        return f"{len(players)} players" if len(players) > MAX_NAMES_IN_PROMPT else self.names(players)

    def find(self, word: str) -> int:
        """The player with this name, or else this seat number."""
        if self.by_crowd:
            raise Refusal(NO_SEATS)
        wanted = name_key(word)
        named = (*(gone.player for gone in self.departed.values()), *self.players)
        by_seat = {str(player.seat): player.id for player in self.players}
        found = (by_seat | {name_key(player.name): player.id for player in named}).get(wanted)
        if found is None:
            everyone = self.names(player.id for player in self.players)
            raise Refusal(f"There is no player '{word}'. The players are {everyone}.")
        return found

    def competitor(self, word: str) -> int:
        player = self.find(word)
        if player in self.departed:
            raise Refusal(f"{self.name(player)} has left this game.")
        if player not in self.scores:
            raise Refusal(f"{self.name(player)} helps, and does not compete.")
        return player

    def question(self, slot: str) -> Question:
        """A blank one if the sheet had none left for this slot."""
        return self.questions.get(slot, BLANK)

    def tiebreak_slots(self, spares: Iterable[str]) -> list[str]:
        """The unplayed questions that were written to break a tie, and then these spares."""
        written = (slot for slot in self.questions if slot.startswith("tiebreak"))
        return [slot for slot in (*written, *spares) if slot not in self.played]

    def writing(self, slot: str, player: int) -> Writing:
        return self.writings.get((slot, player), Writing())

    def money(self, amount: int) -> str:
        return money(self.theme.currency, amount)

    def say(self, phrase: str, **values: object) -> str:
        """A phrase for the audience, in the theme's wording, with `{name}` and the like filled in."""
        return filled(phrase, self.theme.wording, values)

    def sting(self, name: str, player: int | None = None, value: int | None = None) -> Cue:
        return structs.replace(self.look(name, player, value), sting=True)

    def look(self, name: str, player: int | None = None, value: int | None = None) -> Cue:
        if player is None:
            return Cue(name, value=value)
        return Cue(name, False, self.seat(player), self.name(player), self.scores.get(player), value)


GameT = TypeVar("GameT", bound=Game)


class Event(Struct, Generic[GameT], frozen=True, tag_field="type"):
    """An outcome, in the past tense. Its `tag` is its name in every log, so it never changes."""

    aside: ClassVar[bool] = False
    """Leaves the meaning of other commands as it was, as one player's wager does to another's."""
    lasting: ClassVar[bool] = False
    """Is no step, and survives undo. It must apply to any state of its game."""

    def apply(self, game: GameT) -> GameT:
        return game

    def describe(self, game: GameT) -> str:
        """For the history and the Undo button. `game` has the event applied."""
        return ""

    def cues(self, game: GameT) -> Iterable[Cue]:
        """What it fires. `game` has the event applied."""
        return ()

    def settled_tie(self, game: GameT) -> str:
        """How it parted tied presses, if it did, for the report. `game` has its whole step applied."""
        return ""
