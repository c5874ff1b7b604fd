"""Simulated players and crew, who work from the actions on offer and so can play any format."""

import shlex
from random import Random

from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.protocol.actions import Action, Input
from showctl.protocol.panels import Stage
from showctl.protocol.roles import PRODUCER, Viewer

GUESSES = ("No idea", "Is it Belgium?", "Forty-two", "A very large otter")


def next_moves(show: Show, chance: Random) -> list[str]:
    """The next few commands, or none once the show has ended."""
    if show.all_shown:
        return []
    if show.armed and show.buzzers:
        return player_moves(show, chance) or ["pass"]
    view = Views(show).view(PRODUCER)
    offered = [action for action in view.actions if action.group in ("main", "player") and not action.disabled]
    in_game = not (show.game_waits or show.game.over)
    if in_game and not (show.held or show.stopped) and (moves := show.rules.simulate(show.game, chance)):
        return list(moves)
    if not show.game_waits and (moves := player_moves(show, chance)):
        return moves
    rulings = [action for action in offered if action.tone == ("right" if chance.random() < 0.7 else "wrong")]
    needed = [action for action in offered if action.primary] or rulings
    fallback = [action for action in offered if action.group == "main" or action.tone]
    return [fill(chance.choice(needed or fallback or offered), view.stage, chance)]


def player_moves(show: Show, chance: Random) -> list[str]:
    """What the players would do by themselves now: press, wager or write."""
    game = show.game
    if show.armed and show.buzzers:
        keen = [player for player in show.buzzers.eligible if chance.random() < 0.55]
        presses = [f"{game.name(player)}@{chance.randint(0, 120)}" for player in keen]
        return [shlex.join(["buzz", *presses])] if presses else []
    moves = []
    pens, views = show.rules.pens(game), Views(show)
    for player in game.players:
        view = views.view(Viewer("player", player.person))
        for action in view.actions:
            if action.words[0] == "write" and pens and not action.inputs[0].value:
                question = game.questions.get(pens.slot)
                known = question.response if question and chance.random() < 0.6 else ""
                moves.append(shlex.join([*action.words, known[: action.inputs[0].high] or chance.choice(GUESSES)]))
            elif action.primary and [each.kind for each in action.inputs if not each.value] == ["number"]:
                moves.append(fill(action, view.stage, chance))
    return moves


def fill(action: Action, stage: Stage, chance: Random) -> str:
    """The action as a command, with legal inputs."""
    words = list(action.words)
    chosen = None
    for each in (each for each in action.inputs if not each.optional):
        chosen = chance.choice(each.after(chosen).choices) if each.kind == "choice" else None
        words += chosen.words if chosen else _value(each, stage, chance)
    return shlex.join(words)


def _value(wanted: Input, stage: Stage, chance: Random) -> tuple[str, ...]:
    match wanted.kind:
        case "number":
            number = chance.randint(wanted.low, wanted.high)
            return (str(max(wanted.low, number - number % 100) if wanted.high >= 100 else number),)
        case "cell":
            assert stage.board
            tops = ([cell for cell in group.cells if cell.state == "open"] for group in stage.board.groups)
            return tuple(chance.choice([cells[0] for cells in tops if cells]).name.split())
    return (chance.choice(GUESSES),)
