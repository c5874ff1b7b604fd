"""What came of a question, as its format states it. Every screen and the report draw this, and infer nothing."""

from showctl.engine.format import AnyFormat, Ruling
from showctl.engine.game import Game
from showctl.protocol.panels import Part, Result


def result_of(rules: AnyFormat, game: Game, slot: str) -> Result:
    """For a question whose response has been revealed."""
    verdict, text = rules.result(game, slot)
    return Result(text, verdict, tuple(_part(game, ruling) for ruling in rules.rulings(game).get(slot, ())))


def _part(game: Game, ruling: Ruling) -> Part:
    return Part(ruling.player, game.name(ruling.player), "right" if ruling.right else "wrong", ruling.paid, ruling.note)
