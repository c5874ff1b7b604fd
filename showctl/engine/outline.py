"""What a format tells the question editor: the boards and lists that its questions fill."""

from typing import Literal

from msgspec import Struct


class BoardShape(Struct, frozen=True):
    """One round's board. `arrange` gives its cells slots such as `2 C4`, and keeps to each question's `cell`."""

    title: str
    columns: int
    values: tuple[int, ...]
    """One for each row."""
    daily_doubles: int | tuple[str, ...] = 0
    """How many are drawn if no question is marked as one, or the cells that have them."""
    origin: int | None = None
    """Its index in the outline that it came from. A round that has been added has none."""
    covered: str = ""
    """The cell where the Final stands in place of a clue, if no later board has clues. `last` is its last clue's."""


class Pile(Struct, frozen=True):
    """A list of questions: those with this round, or else this grade. The last pile takes all that are left."""

    title: str
    tab: str = "Questions"
    """Piles with the same tab stand side by side."""
    round: Literal["final", "tiebreak", "spare"] | None = None
    grade: int | Literal["million"] | None = None
    wanted: int = 0
    """How many questions a whole game takes from it."""
    most: int | None = None


class Outline(Struct, frozen=True):
    boards: tuple[BoardShape, ...] = ()
    piles: tuple[Pile, ...] = (Pile("Questions"),)
    category_name: str = "Category"
    max_boards: int = 10
    max_columns: int = 10
    max_rows: int = 10
