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

    categories: Annotated[int, Meta(ge=1, le=10), Meta(description="Most columns on a board")] = 5
    values: Annotated[
        tuple[Rows, ...],
        Meta(min_length=1, max_length=10),
        Meta(description="One list for each round, one value for each row"),
    ] = (
        (200, 400, 600, 800, 1000),
        (400, 800, 1200, 1600, 2000),
    )
    starting_score: Annotated[Amount, Meta(description="What each player starts with")] = 1000
    negative_scores: Annotated[bool, Meta(description="A score may go below zero")] = False
    first_pick: Annotated[
        Literal["die", "first-seat"], Meta(description="Who opens the game, and a round with a tie for last")
    ] = "die"
    daily_doubles: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=100)] | tuple[str, ...], ...],
        Meta(description="For each round, a count or a list of cells"),
    ] = (1, 2)
    minimum_wager: Annotated[Amount, Meta(description="The least wager on a Daily Double")] = 0
    wager_allowance: Annotated[
        tuple[Amount, ...], Meta(description="What anyone may wager in each round; else its top value")
    ] = (1000, 2000)
    final_card: Annotated[bool, Meta(description="The Final covers one cell of the last board")] = True
    final_cell: Annotated[str, Meta(description="The cell that it covers; else the last one")] = ""
    tie_window_ms: Annotated[Milliseconds, Meta(description="Presses this close to the first are tied with it")] = 10
    buzz_tie: Annotated[Literal["die", "draw"], Meta(description="How tied presses are parted")] = "die"
    early_lockout_ms: Annotated[Milliseconds, Meta(description="How long an early press locks a player out")] = 0
    buzz_seconds: Annotated[Seconds, Meta(description="Time to buzz in; 0 for no timer")] = 0
    response_seconds: Annotated[Seconds, Meta(description="Time to respond; 0 for no timer")] = 0
    final_seconds: Annotated[Seconds, Meta(description="Time to write in the Final; 0 for no timer")] = 0
    final_reveal: Annotated[
        Literal["together", "lowest-first"], Meta(description="The order in which the Final is shown")
    ] = "together"
    hide_scores_in_final: Annotated[bool, Meta(description="Hide scores from the wagers until the reveal")] = True
    tiebreak: Annotated[Literal["shared", "clue"], Meta(description="Equal leaders share the win, or play a clue")] = (
        "shared"
    )
    dice: Annotated[
        Literal["auto", "table"], Meta(description="The computer rolls, or the players roll a real die")
    ] = "auto"
    round_titles: Annotated[tuple[str, ...], Meta(description="The name of each round")] = (
        "Jeopardy!",
        "Double Jeopardy!",
    )
    final_title: Annotated[str, Meta(description="The name of the Final")] = "Final Jeopardy!"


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
