"""The options, and the two presets."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.formats import MOST_AMOUNT

Amount = Annotated[int, Meta(ge=0, le=MOST_AMOUNT)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Milliseconds = Annotated[float, Meta(ge=0, le=10_000)]
Rows = Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_AMOUNT)], ...], Meta(min_length=1, max_length=10)]
COMMON = {"common": True}
EACH_ROUND = {"common": True, "each": "Round"}


def _has_daily_doubles(options: "Options") -> bool:
    return len(options.daily_doubles) < len(options.values) or any(options.daily_doubles)


def _has_allowance(options: "Options") -> bool:
    return _has_daily_doubles(options) or options.everyone_plays_final


def _has_clock_to_start(options: "Options") -> bool:
    return bool(options.final_seconds or (options.response_seconds and _has_daily_doubles(options)))


def _rolls_a_die(options: "Options") -> bool:
    return "die" in (options.first_pick, options.buzz_tie)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are the boxed game's."""

    categories: Annotated[
        int, Meta(ge=1, le=10), Meta(title="Categories", description="The most on each board", extra=COMMON)
    ] = 5
    values: Annotated[
        tuple[Rows, ...],
        Meta(min_length=1, max_length=10),
        Meta(title="Values", description="One for each row, from the top", extra=EACH_ROUND),
    ] = (
        (200, 400, 600, 800, 1000),
        (400, 800, 1200, 1600, 2000),
    )
    starting_score: Annotated[Amount, Meta(title="Starting score", description="What each player starts with")] = 1000
    negative_scores: Annotated[bool, Meta(description="A score may go below zero")] = False
    first_pick: Annotated[
        Literal["die", "first-seat"],
        Meta(
            title="First pick",
            description="Who opens the game, and a round with a tie for last",
            extra={"labels": {"die": "Roll a die", "first-seat": "The first seat"}},
        ),
    ] = "die"
    daily_doubles: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=100)] | tuple[str, ...], ...],
        Meta(title="Daily Doubles", description="How many, or their cells", extra=EACH_ROUND),
    ] = (1, 2)
    minimum_wager: Annotated[
        Amount,
        Meta(
            title="Minimum wager",
            description="The least wager on a Daily Double",
            extra={"applies": _has_daily_doubles},
        ),
    ] = 0
    wager_allowance: Annotated[
        tuple[Amount, ...],
        Meta(
            title="Wager allowance",
            description="What anyone may wager in each round; else its top value",
            extra={"applies": _has_allowance},
        ),
    ] = (1000, 2000)
    final_card: Annotated[
        bool, Meta(title="Final on the board", description="The Final covers one cell of the last board", extra=COMMON)
    ] = True
    final_cell: Annotated[
        str,
        Meta(
            title="Final cell",
            description="The cell that it covers; else the last one",
            extra={"applies": lambda options: options.final_card},
        ),
    ] = ""
    tie_window_ms: Annotated[Milliseconds, Meta(description="Presses this close to the first are tied with it")] = 10
    buzz_tie: Annotated[
        Literal["die", "draw"],
        Meta(
            title="Tied buzzers",
            description="How tied presses are settled",
            extra={"labels": {"die": "Roll a die", "draw": "Pick one at random"}},
        ),
    ] = "die"
    early_lockout_ms: Annotated[Milliseconds, Meta(description="How long an early press locks a player out")] = 0
    buzz_seconds: Annotated[
        Seconds, Meta(title="Time to buzz in", description="In seconds; 0 for no timer", extra=COMMON)
    ] = 0
    response_seconds: Annotated[
        Seconds, Meta(title="Time to answer", description="In seconds; 0 for no timer", extra=COMMON)
    ] = 0
    final_seconds: Annotated[
        Seconds, Meta(title="Time for the Final", description="In seconds; 0 for no timer", extra=COMMON)
    ] = 0
    host_starts_clock: Annotated[
        bool,
        Meta(
            title="Host starts the clock",
            description="On a Daily Double and in the Final, the clock waits until the host has read the clue",
            extra=COMMON | {"applies": _has_clock_to_start},
        ),
    ] = False
    host_reveals_response: Annotated[
        bool,
        Meta(
            title="Host shows the response",
            description="When the time to buzz in runs out, the response stays hidden until the host shows it",
            extra=COMMON | {"applies": lambda options: options.buzz_seconds},
        ),
    ] = False
    everyone_plays_final: Annotated[
        bool,
        Meta(
            title="Everyone plays the Final",
            description="Even at zero or below. Anyone may wager as much as on a Daily Double in the last round.",
            extra=COMMON,
        ),
    ] = False
    final_reveal: Annotated[
        Literal["together", "lowest-first"], Meta(description="The order in which the Final is shown")
    ] = "together"
    hide_scores_in_final: Annotated[
        bool, Meta(title="Hide scores in the Final", description="Hide scores from the wagers until the reveal")
    ] = True
    tiebreak: Annotated[
        Literal["shared", "clue"],
        Meta(
            title="Tiebreak",
            description="What equal leaders do",
            extra={"labels": {"shared": "Share the win", "clue": "Play a tiebreak clue"}},
        ),
    ] = "shared"
    dice: Annotated[
        Literal["auto", "table"],
        Meta(
            title="Dice",
            description="Who rolls",
            extra={
                "applies": _rolls_a_die,
                "labels": {"auto": "The computer", "table": "The players, with a real die"},
            },
        ),
    ] = "auto"
    round_titles: Annotated[
        tuple[str, ...], Meta(title="Name", description="The name of each round", extra=EACH_ROUND)
    ] = (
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
