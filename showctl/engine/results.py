"""What came of a question, as its format states it. Every screen and the report draw this, and infer nothing."""

from msgspec import structs

from showctl.engine.format import AnyFormat, Ruling
from showctl.engine.game import Game
from showctl.protocol.panels import Card, Part, Result


def result_of(rules: AnyFormat, game: Game, slot: str) -> Result:
    """For a question whose response has been revealed."""
    verdict, text = rules.result(game, slot)
    return Result(text, verdict, tuple(_part(game, ruling) for ruling in rules.rulings(game).get(slot, ())))


def with_choice(card: Card, result: Result) -> Result:
    """Adds the correct choice, which a sheet gives as its text or else its letter."""
    response, texts = card.response.casefold(), [choice.casefold() for choice in card.choices]
    names = texts if response in texts else [chr(ord("a") + index) for index in range(len(texts))]
    return structs.replace(result, choice=names.index(response)) if response in names else result


def _part(game: Game, ruling: Ruling) -> Part:
    return Part(ruling.player, game.name(ruling.player), "right" if ruling.right else "wrong", ruling.paid, ruling.note)
