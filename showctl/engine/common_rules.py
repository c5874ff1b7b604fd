"""Commands that mean the same in every game."""

import re
from collections.abc import Callable

from showctl.engine.common import Adjusted, GameEnded, Transcribed, Withheld, Written
from showctl.engine.format import AnyFormat, Events, Pens
from showctl.engine.game import Game
from showctl.protocol.commands import Command, Refusal, short_text, whole_number

INK = re.compile(r"(?:M\d{1,4} \d{1,3}(?:L\d{1,4} \d{1,3})*)*", re.ASCII)


def adjust(rules: AnyFormat, game: Game, command: Command) -> Events:
    name, number, reason = command.arguments("PLAYER AMOUNT [REASON...]")
    player, amount = game.competitor(name), whole_number(number, "The amount")
    if (floor := rules.floor(game)) is not None:
        amount = max(amount, min(0, floor - game.scores[player]))
    yield Adjusted(player, amount, short_text(reason, "A reason"))


def end_game(rules: AnyFormat, game: Game, command: Command) -> Events:
    command.arguments()
    if game.over:
        raise Refusal("The game is over.")
    if not rules.between_questions(game):
        raise Refusal("Finish this question first.")
    yield GameEnded(rules.winners(game))


def write(rules: AnyFormat, game: Game, command: Command) -> Events:
    name, text = command.arguments("PLAYER TEXT...")
    pens, player = _writer(rules, game, name, in_time=True)
    yield Written(pens.slot, player, text=short_text(text, "An answer"))


def draw(rules: AnyFormat, game: Game, command: Command) -> Events:
    name, ink = command.arguments("PLAYER PATH")
    pens, player = _writer(rules, game, name, in_time=True)
    if not INK.fullmatch(ink):
        raise Refusal("Finger writing must be a path such as M10 20L30 40.")
    yield Written(pens.slot, player, ink=ink)


def transcribe(rules: AnyFormat, game: Game, command: Command) -> Events:
    name, text = command.arguments("PLAYER TEXT...")
    pens, player = _writer(rules, game, name)
    if player in pens.revealed:
        raise Refusal(f"{game.name(player)}’s answer has been revealed.")
    yield Transcribed(pens.slot, player, short_text(text, "An answer"))


def withhold(rules: AnyFormat, game: Game, command: Command) -> Events:
    (name,) = command.arguments("PLAYER")
    pens, player = _writer(rules, game, name)
    if game.writing(pens.slot, player).withheld:
        raise Refusal(f"{game.name(player)}’s answer is already withheld.")
    yield Withheld(pens.slot, player)


def _writer(rules: AnyFormat, game: Game, name: str, in_time: bool = False) -> tuple[Pens, int]:
    player, pens = game.find(name), rules.pens(game)
    if pens is None:
        raise Refusal("There is no question to answer in writing now.")
    if player not in pens.writers:
        raise Refusal(f"{game.name(player)} has no answer to write for this question.")
    if in_time and not pens.open:
        raise Refusal("Writing time is over.")
    return pens, player


COMMON_RULES: dict[str, Callable[[AnyFormat, Game, Command], Events]] = {
    "adjust": adjust,
    "end-game": end_game,
    "write": write,
    "draw": draw,
    "transcribe": transcribe,
    "withhold": withhold,
}
