"""Lays out the chart of a game's scores. It steps by question, so that a break takes no room."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from showctl.log.report.people import holders
from showctl.log.report.results import GameResult

WIDTH, HEIGHT = 1000, 380
LEFT, RIGHT, TOP, BOTTOM = 84, 750, 34, 346
LABEL_GAP = 24
TIME_LABELS = 7
MAX_LABEL_CHARACTERS = 19
LETTER_WIDTH = 7.5


@dataclass
class Point:
    wall: float
    round: str
    title: str
    scores: Mapping[int, int]
    people: Mapping[int, int]
    """The person in each player's place."""
    wagerers: tuple[int, ...] = ()


@dataclass
class Dot:
    x: float
    y: float
    tip: str
    wagered: bool


@dataclass
class Series:
    player: int
    name: str
    score: str
    path: str
    end_y: float
    label_y: float
    dots: list[Dot]


@dataclass
class Chart:
    series: list[Series]
    levels: list[tuple[float, str, bool]]
    """Each grid line's height and amount, and whether that is zero."""
    times: list[tuple[float, float]]
    rounds: list[tuple[float, float, str]]
    """Where each begins, its width, and its title if there is room."""


def chart_of(game: GameResult) -> Chart | None:
    """None until there is something to draw."""
    points, state = _points(game), game.state
    if len(points) < 2 or state.by_crowd:
        return None
    amounts = levels([score for point in points for score in point.scores.values()])
    across = [round(LEFT + (RIGHT - LEFT) * index / (len(points) - 1), 1) for index in range(len(points))]

    def height(amount: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (amount - amounts[0]) / (amounts[-1] - amounts[0]), 1)

    def tip(point: Point, player: int) -> str:
        return f"{point.title}: {game.names[point.people[player]]} {state.money(point.scores[player])}"

    ranked = sorted(game.standings, key=lambda standing: -standing.score)
    series = []
    for standing, label_y in zip(ranked, spread([height(each.score) for each in ranked]), strict=True):
        player, name = standing.player, ", then ".join(game.holders(standing.player))
        own = [
            (x, point, point.scores[player]) for x, point in zip(across, points, strict=True) if player in point.scores
        ]
        dots = [
            Dot(x, height(score), tip(point, player), player in point.wagerers)
            for (_, _, before), (x, point, score) in pairwise(own)
            if score != before or player in point.wagerers
        ]
        path = "M" + "L".join(f"{x} {height(score)}" for x, _, score in own)
        name = name if len(name) <= MAX_LABEL_CHARACTERS else standing.name
        # The middle is left out, because teams' names often differ only at the end.
        short = name if len(name) <= MAX_LABEL_CHARACTERS else f"{name[: MAX_LABEL_CHARACTERS - 7]}…{name[-6:]}"
        series.append(Series(player, short, state.money(standing.score), path, height(standing.score), label_y, dots))
    every = math.ceil(len(points) / TIME_LABELS)
    return Chart(
        series,
        [(height(amount), state.money(amount), amount == 0) for amount in amounts],
        [(x, point.wall) for x, point in list(zip(across, points, strict=True))[::every]],
        list(_rounds(points, across)),
    )


def _points(game: GameResult) -> list[Point]:
    clues = {(clue.game, clue.slot): clue for clue in game.clues}
    began = game.steps[0] if game.steps else game.opening
    points = [Point(began.record.wall, "", "The start", game.opening.game.scores, holders(game.opening.game))]
    for key, group in groupby(game.steps, lambda entry: entry.clue):
        steps = list(group)
        if key:
            clue = clues[key]
            wagerers = tuple(response.player for response in clue.responses if response.wager is not None)
            people = holders(steps[-1].game) | {each.player: each.person for each in clue.responses if each.person}
            points.append(Point(clue.wall, clue.round, clue.title, steps[-1].game.scores, people, wagerers))
        else:
            moved = [entry for entry in steps if entry.changes]
            points += [
                Point(each.record.wall, points[-1].round, each.record.step, each.game.scores, holders(each.game))
                for each in moved
            ]
    # Somebody may have joined since the last step.
    points[-1].scores, points[-1].people = game.state.scores, {**holders(game.state), **points[-1].people}
    return points


def levels(scores: list[int]) -> list[int]:
    """About five round amounts that take in zero and every score."""
    low, high = min(0, *scores), max(1, *scores)
    power = 10 ** max(0, math.floor(math.log10((high - low) / 6)))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 6 >= high - low)
    return list(range(low // step * step, high + step, step))


def spread(heights: list[float], gap: float = LABEL_GAP, bottom: float = BOTTOM) -> list[float]:
    """Moves labels, top first, just far enough that none overlaps another or leaves the chart."""
    for index in range(1, len(heights)):
        heights[index] = max(heights[index], heights[index - 1] + gap)
    return [min(height, bottom - gap * (len(heights) - 1 - index)) for index, height in enumerate(heights)]


def _rounds(points: list[Point], across: list[float]) -> Iterator[tuple[float, float, str]]:
    for title, group in groupby(range(1, len(points)), lambda index: points[index].round):
        indexes = list(group)
        left = across[indexes[0] - 1]
        width = across[indexes[-1]] - left
        room = width + (WIDTH - RIGHT) * (indexes[-1] == len(points) - 1)
        yield left, round(width, 1), title if len(title) * LETTER_WIDTH < room else ""
