"""The six decks. A card's slot is its deck and its place in the sheet, such as `grade 3 7`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from showctl.formats import Event, Question
from showctl.formats.fifth_grader.state import DECKS, MILLION, Space, State

SPARE = "spare"
MAX_CARDS_PER_DECK = 500
"""In one deck."""


class DecksShuffled(Event[State], frozen=True, tag="decks-shuffled"):
    decks: dict[str, tuple[str, ...]]

    def apply(self, game: State) -> State:
        return game.but(shuffled=self.decks)


def deck_of(question: Question) -> str:
    graded = str(question.grade) in DECKS and question.round not in (SPARE, "tiebreak")
    return str(question.grade) if graded else "tiebreak" if question.round == "tiebreak" else SPARE


def _prefix(deck: str) -> str:
    return f"grade {deck} " if deck.isdigit() else f"{deck} "


def arrange(questions: Sequence[Question]) -> dict[str, Question]:
    slots, counts = {}, Counter[str]()
    for question in questions:
        deck = deck_of(question)
        counts[deck] += 1
        if counts[deck] <= MAX_CARDS_PER_DECK:
            slots[f"{_prefix(deck)}{counts[deck]}"] = question
    return slots


def in_sheet_order(questions: Mapping[str, Question], deck: str) -> list[str]:
    prefix = _prefix(deck)
    return [slot for slot in questions if slot.startswith(prefix)]


def shuffle(game: State, chance: Random) -> DecksShuffled:
    """Each deck has a seed of its own, so that a new question in one leaves the others as they were."""
    decks = {}
    for deck in DECKS:
        own, slots = Random(chance.getrandbits(64)), in_sheet_order(game.questions, deck)
        if game.options.shuffle:
            own.shuffle(slots)
        decks[deck] = tuple(slots)
    return DecksShuffled(decks)


def in_dealt_order(game: State, deck: str) -> Iterator[str]:
    """Top first. A card that was added during the game lies at the bottom."""
    slots = dict.fromkeys((*game.shuffled.get(deck, ()), *in_sheet_order(game.questions, deck)))
    return (slot for slot in slots if slot in game.questions)


def unplayed(game: State, deck: str) -> Iterator[str]:
    return (slot for slot in in_dealt_order(game, deck) if slot not in game.played)


def deal(game: State) -> Iterator[Space]:
    for deck in DECKS:
        wanted = 1 if deck == MILLION else game.options.spaces_per_grade
        cards = list(islice(unplayed(game, deck), wanted))
        for number in range(1, wanted + 1):
            # Written answers are kept by slot, so each blank card needs its own.
            blank = f"blank {len(game.turns) + 1} {deck} {number}"
            yield Space(deck, number, cards[number - 1] if number <= len(cards) else blank)


def spares(game: State) -> list[str]:
    """The sheet's own, then each deck from the bottom, where a card is least likely to be missed."""
    dealt = {space.slot for space in game.turn.spaces} if game.turns and not game.over else ()
    undealt = [slot for deck in DECKS for slot in reversed(list(unplayed(game, deck))) if slot not in dealt]
    return [*unplayed(game, SPARE), *undealt]


def swappable(game: State) -> dict[str, str]:
    """A free space, or the question that is showing until pens are down."""
    if game.phase == "writing":
        spaces = [game.asked.space]
    else:
        spaces = game.turn.free if game.between_questions_of_a_turn else []
    grades = {game.questions[slot].grade for slot in spares(game)} if spaces else set()
    return {
        space.slot: space.name
        for space in spaces
        if space.slot in game.questions and grades & {None, game.questions[space.slot].grade}
    }
