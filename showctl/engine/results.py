"""What came of a question, as its format states it. Every screen and the report draw this, and infer nothing."""

from collections.abc import Sequence

from showctl.engine.format import AnyFormat, Ruling
from showctl.engine.game import Game
from showctl.protocol.panels import Card, Part, Result


def result_of(rules: AnyFormat, game: Game, card: Card) -> Result:
    """For a card whose response has been revealed. A format that states no result may have put a verdict on it."""
    verdict, text = rules.result(game, card.id)
    if card.verdict and not text:
        verdict, text = card.verdict, game.say(card.verdict.title())
    rulings = () if card.id in rules.voided(game) else rules.rulings(game).get(card.id, ())
    parts = tuple(_part(game, ruling) for ruling in rulings)
    return Result(text, verdict, parts, correct_choice(card.response, card.choices))


def correct_choice(response: str, choices: Sequence[str]) -> int | None:
    """The position of the correct one, which a sheet gives as its text or else its letter."""
    response, texts = response.casefold(), [choice.casefold() for choice in choices]
    names = texts if response in texts else [chr(ord("a") + index) for index in range(len(texts))]
    return names.index(response) if response in names else None


def _part(game: Game, ruling: Ruling) -> Part:
    return Part(ruling.player, game.name(ruling.player), "right" if ruling.right else "wrong", ruling.paid, ruling.note)
