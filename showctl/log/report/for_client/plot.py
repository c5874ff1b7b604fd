"""Lays out the chart of a game's scores for the page and the PDF, in fractions of its width and height."""

from dataclasses import dataclass
from math import ceil

from showctl.content.shows.brand_colours import visible_on
from showctl.log.report.chart import levels, spread
from showctl.log.report.for_client.model import GameSummary, Person

MIN_LABEL_ROWS = 9
MAX_NUMBERS = 8


@dataclass(frozen=True)
class Line:
    person: Person
    colour: str
    """Theirs, or as near as can be seen on the chart."""
    points: list[tuple[float, float]]
    label_y: float
    winner: bool


@dataclass(frozen=True)
class Plot:
    lines: list[Line]
    """The highest score's is last, so that it is drawn on top."""
    levels: list[tuple[float, int]]
    """Each grid line's height and amount."""
    numbers: list[tuple[float, int]]
    """Some of the questions' places and numbers."""
    label_rows: int
    """The height that the chart needs, in lines of text."""


def plot_of(game: GameSummary, ground: str) -> Plot | None:
    """None until there is something to draw."""
    questions = len(game.moments) - 1
    scores = [score for moment in game.moments for score in moment.scores.values()]
    if not questions or not any(scores):
        return None
    amounts, label_rows = levels(scores), max(MIN_LABEL_ROWS, len(game.rows))

    def height(amount: int) -> float:
        return (amounts[-1] - amount) / (amounts[-1] - amounts[0])

    def points(person: int) -> list[tuple[float, float]]:
        own = ((number, moment.scores.get(person)) for number, moment in enumerate(game.moments))
        return [(number / questions, height(score)) for number, score in own if score is not None]

    rows = sorted(game.rows, key=lambda row: -row.score)
    labels = spread([height(row.score) for row in rows], 1 / label_rows, 1)
    lines = [
        Line(row.person, visible_on(row.person.colour, ground), points(row.person.id), y, row.winner)
        for row, y in zip(rows, labels, strict=True)
    ]
    least = ceil(questions / MAX_NUMBERS)
    every = least if least <= 2 else 5 * ceil(least / 5)
    numbers = [(number / questions, number) for number in range(every, questions + 1, every)]
    return Plot(lines[::-1], [(height(amount), amount) for amount in amounts], numbers, label_rows)
