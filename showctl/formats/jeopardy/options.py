"""The options, and the two presets."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.formats import MOST_AMOUNT

Amount = Annotated[int, Meta(ge=0, le=MOST_AMOUNT)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Milliseconds = Annotated[float, Meta(ge=0, le=10_000)]
Rows = Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_AMOUNT)], ...], Meta(min_length=1, max_length=10)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the boxed game's."""

    categories: Annotated[int, Meta(ge=1, le=10)] = 5
    values: Annotated[tuple[Rows, ...], Meta(min_length=1, max_length=10)] = (
        (200, 400, 600, 800, 1000),
        (400, 800, 1200, 1600, 2000),
    )
    starting_score: Amount = 1000
    negative_scores: bool = False
    first_pick: Literal["die", "first-seat"] = "die"
    daily_doubles: tuple[Annotated[int, Meta(ge=0, le=100)] | tuple[str, ...], ...] = (1, 2)
    minimum_wager: Amount = 0
    wager_allowance: tuple[Amount, ...] = (1000, 2000)
    """A round that is not listed allows its board's top value."""
    final_card: bool = True
    final_cell: str = ""
    tie_window_ms: Milliseconds = 10
    buzz_tie: Literal["die", "draw"] = "die"
    early_lockout_ms: Milliseconds = 0
    buzz_seconds: Seconds = 0
    response_seconds: Seconds = 0
    final_seconds: Seconds = 0
    final_reveal: Literal["together", "lowest-first"] = "together"
    hide_scores_in_final: bool = True
    tiebreak: Literal["shared", "clue"] = "shared"
    dice: Literal["auto", "table"] = "auto"
    round_titles: tuple[str, ...] = ("Jeopardy!", "Double Jeopardy!")
    final_title: str = "Final Jeopardy!"


PRESETS = {
    "home": Options(),
    "tv": Options(
        categories=6,
        starting_score=0,
        negative_scores=True,
        first_pick="first-seat",
        minimum_wager=5,
        wager_allowance=(),
        final_card=False,
        tie_window_ms=0,
        buzz_tie="draw",
        early_lockout_ms=250,
        buzz_seconds=5,
        response_seconds=5,
        final_seconds=30,
        final_reveal="lowest-first",
        hide_scores_in_final=False,
        tiebreak="clue",
    ),
}
