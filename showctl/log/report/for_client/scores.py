"""A game's scores question by question, as they would have been if every correction had been made in time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from showctl.engine.format import AnyFormat
from showctl.engine.game import Game
from showctl.log.report.journal import Entry
from showctl.log.report.people import Holders, holders
from showctl.log.report.results import GameResult
from showctl.protocol.disputes import ClueHistory


@dataclass(frozen=True)
class ScoreLine:
    """Each mapping is by player, and includes those who later left."""

    clue: ClueHistory | None
    """None at the start."""
    scores: Mapping[int, int]
    paid: Mapping[int, int]
    """What the question itself paid or cost."""
    people: Holders


def counted_clues(game: GameResult) -> list[ClueHistory]:
    """In the order of play, without practice, a producer's tiebreak, or what was undone or voided."""
    real = {step.clue[1] for step in game.steps if step.clue and not step.side_game}
    return [clue for clue in game.clues if clue.slot in real and not (clue.undone or clue.voided)]


def score_lines(game: GameResult, rules: AnyFormat) -> list[ScoreLine]:
    """The last line has the final scores.

    A question pays what its final rulings pay. Whatever else moved a score, such as an adjustment, goes unremarked
    into the line of the question that it followed.
    """
    clues = counted_clues(game)
    steps: dict[int, Entry] = {step.record.seq: step for step in game.steps}
    before = [_game_before(steps[clue.seq], game) for clue in clues]
    rulings, total = rules.rulings(game.state), Counter[int]()
    lines = []
    for clue, then in zip([None, *clues], [*before, game.state], strict=True):
        paid = Counter[int]()
        for ruling in rulings.get(clue.slot, ()) if clue else ():
            paid[ruling.player] += ruling.paid
        total.update(paid)
        if clue and clue.slot not in rulings:
            paid.update({response.player: response.paid for response in clue.responses})
        people = holders(then) | {each.player: each.person for each in (clue.responses if clue else ())}
        scores = _corrected(then, rules, total) if then is not game.state else _all_scores(then)
        lines.append(ScoreLine(clue, scores, paid, people))
    return lines


def _game_before(step: Entry, game: GameResult) -> Game:
    """The game as a question's first step found it, with anybody who had joined by then."""
    scores = {player: score - step.changes.get(player, 0) for player, score in step.game.scores.items()}
    earlier = step.step.game if step.step and step.step.record.game == game.number else step.game
    return earlier.but(scores=scores, players=step.game.players, departed=step.game.departed)


def _all_scores(game: Game) -> dict[int, int]:
    return {**{player: gone.score for player, gone in game.departed.items() if gone.player.competes}, **game.scores}


def _corrected(then: Game, rules: AnyFormat, finally_paid: Mapping[int, int]) -> dict[int, int]:
    paid_then = Counter[int]()
    for rulings in rules.rulings(then).values():
        for ruling in rulings:
            paid_then[ruling.player] += ruling.paid
    floor, scores = rules.floor(then), {}
    for player, aired in _all_scores(then).items():
        score = aired - paid_then[player] + finally_paid.get(player, 0)
        scores[player] = score if floor is None else max(score, min(floor, aired))
    return scores
