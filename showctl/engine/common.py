"""Events that any game may have."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import structs

from showctl.engine.game import CrowdAdjustment, Event, Game
from showctl.engine.setup import Question
from showctl.engine.wording import possessive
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
        return _adjustment_text(game, game.name(self.player), self.amount, self.reason)


class CrowdAdjusted(Event[Game], frozen=True, tag="show.crowd-adjusted"):
    aside = True
    adjustment: CrowdAdjustment
    name: str
    reason: str = ""

    def apply(self, game: Game) -> Game:
        return game.but(crowd_adjustments=(*game.crowd_adjustments, self.adjustment))

    def describe(self, game: Game) -> str:
        return _adjustment_text(game, self.name, self.adjustment.amount, self.reason)


def _adjustment_text(game: Game, name: str, amount: int, reason: str) -> str:
    return f"{name} adjusted {signed(game, amount)}" + (f" ({reason})" if reason else "")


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


class CrowdGameEnded(GameEnded, frozen=True, tag="show.crowd-game-ended"):
    """It names who led at that moment. The leaderboard stays the result, and follows corrections."""

    leaders: str = ""
    score: int | None = None

    def describe(self, game: Game) -> str:
        return f"Game won by {self.leaders or 'nobody'}"

    def cues(self, game: Game) -> Iterator[Cue]:
        if self.leaders:
            yield Cue("winner", sting=True, player=self.leaders, score=self.score)
        yield game.look("end")


class TieBroken(Event[Game], frozen=True, tag="tie-broken"):
    winner: int

    def apply(self, game: Game) -> Game:
        return game.but(tiebreak_winner=self.winner)


class RoomAsked(Event[Game], frozen=True, tag="show.room-asked"):
    aside = True
    slot: str

    def apply(self, game: Game) -> Game:
        return game.but(asked_room=game.asked_room | {self.slot})

    def describe(self, game: Game) -> str:
        return "Asked the room"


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
        return f"{possessive(game.name(self.player))} answer typed in"


class Withheld(_Penned, frozen=True, tag="withheld"):
    def apply(self, game: Game) -> Game:
        return self.amend(game, withheld=True)

    def describe(self, game: Game) -> str:
        return f"{possessive(game.name(self.player))} answer kept off the display"


class QuestionSwapped(Event[Game], frozen=True, tag="show.question-swapped"):
    """A spare takes a spoiled question's place. Both are named by id, in case the game is laid out again."""

    aside = lasting = True
    slot: str
    spoiled: str
    spare: str
    question: Question
    """The spare, with the value and grade of its new place."""

    def apply(self, game: Game) -> Game:
        slot = slot_of_question(game, self.spoiled, self.slot)
        if slot is None:
            return game
        spares = [each for each in game.questions if each != slot and game.questions[each].key == self.spare]
        return with_spares(game, {slot: self.question}, spares[-1:])

    def describe(self, game: Game) -> str:
        value = f" for {game.money(self.question.value)}" if self.question.value else ""
        return f"Swapped in a spare: {self.question.category or 'a question'}{value}"


class QuestionsEdited(Event[Game], frozen=True, tag="show.questions-edited"):
    aside = lasting = True
    questions: dict[str, Question]

    def apply(self, game: Game) -> Game:
        return game.but(questions={**game.questions, **self.questions})

    def describe(self, game: Game) -> str:
        return f"Reloaded the sheet: {len(self.questions)} changed"


def slot_of_question(game: Game, question_id: str, likeliest: str) -> str | None:
    slots = (slot for slot in (likeliest, *game.questions) if slot in game.questions)
    return next((slot for slot in slots if game.questions[slot].key == question_id), None)


def with_spares(game: Game, spares: Mapping[str, Question], emptied: Collection[str]) -> Game:
    """Puts spares into slots, and drops what was written for the questions that they replace."""
    kept = {slot: question for slot, question in game.questions.items() if slot not in emptied}
    return game.but(
        questions={**kept, **spares},
        spoiled=(*game.spoiled, *(game.questions[slot] for slot in spares if slot in game.questions)),
        swapped=game.swapped.union(spares, emptied),
        writings={key: writing for key, writing in game.writings.items() if key[0] not in spares},
    )


COMMON_EVENTS = (Adjusted, GameEnded, TieBroken, Written, Transcribed, Withheld, QuestionSwapped, QuestionsEdited)
COMMON_LOOKS = ("end", "hold")
COMMON_STINGS = ("start", "right", "wrong", "time-up", "winner", "resume")
