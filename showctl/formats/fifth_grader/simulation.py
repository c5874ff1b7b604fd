"""A simulated player who is surer of the low grades, cheats when in doubt, and knows when to leave."""

import shlex
from random import Random

from showctl.formats import MOST_TEXT
from showctl.formats.fifth_grader import cheats, questions, rulings, the_class, turns
from showctl.formats.fifth_grader.state import DECKS, PICKING, Cheat, State

KNOWS = dict(zip(DECKS, (0.92, 0.85, 0.8, 0.7, 0.6, 0.5), strict=True))
GUESS = "I was off school that day"


def next_move(game: State, chance: Random) -> list[str]:
    """None where the engine's own players and crew will do: writing, and `next`."""
    words = _words(game, chance)
    return [shlex.join(words)] if words else []


def _words(game: State, chance: Random) -> list[str]:
    if turns.needs_classmate(game):
        return ["classmate", game.name(chance.choice(game.bench))]
    if game.phase in PICKING and _is_tempted(game) and chance.random() < 0.35:
        return ["walk"]
    if game.phase == "board":
        easiest = game.turn.free[:-1][:4]
        return ["pick", *chance.choice(easiest).name.split()]
    if game.phase == "answering":
        return _answer(game, chance)
    if game.phase == "saving":
        keeps_the_save = game.lives_left and not rulings.why_not_decline(game) and chance.random() < 0.3
        return ["pass"] if keeps_the_save else _cheat(game, "save", chance)
    if the_class.is_face_down(game):
        return ["next"]
    if (members := the_class.unruled(game)) and chance.random() < 0.8:
        return ["mark-class", *(game.name(each) for each in members if _is_right(game, each, chance))]
    if waiting := rulings.due(game):
        if hidden := [each for each in cheats.face_down(game) if each != game.turn.player]:
            return ["reveal", game.name(hidden[0])]
        return ["right" if _is_right(game, waiting[0], chance) else "wrong", game.name(waiting[0])]
    return []


def _answer(game: State, chance: Random) -> list[str]:
    asked = game.asked
    if peeked := asked.cheats.get("peek"):
        return ["answer", game.writing(asked.slot, peeked).text]
    if chance.random() < KNOWS[asked.space.deck]:
        return ["answer", _correct(game)]
    if usable := [cheat for cheat in game.cheats_left if cheat != "save"]:
        return _cheat(game, usable[0], chance)
    return ["walk"] if _is_tempted(game) and chance.random() < 0.6 else ["answer", GUESS]


def _is_tempted(game: State) -> bool:
    at_risk = not game.lives_left and game.pawn_amount > game.options.safe_amount(game.turn.step)
    return at_risk and "save" not in game.cheats_left and not questions.why_not_walk(game)


def _cheat(game: State, cheat: Cheat, chance: Random) -> list[str]:
    trusted = [each for each in game.helpers if game.writing(game.asked.slot, each).text == _correct(game)]
    return [cheat, game.name(chance.choice([*game.helpers, *trusted, *trusted]))]


def _is_right(game: State, player: int, chance: Random) -> bool:
    writer = game.asked.cheats.get("copy", player) if player == game.turn.player else player
    text = game.writing(game.asked.slot, writer).text
    return text == _correct(game) if text and _correct(game) else chance.random() < 0.7


def _correct(game: State) -> str:
    return " ".join(game.question(game.asked.slot).response[:MOST_TEXT].split())
