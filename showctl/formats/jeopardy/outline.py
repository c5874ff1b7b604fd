"""The boards and lists that the question editor shows, and the options that follow from changing them."""

from collections.abc import Sequence

from showctl.formats import BoardShape, Outline, Pile
from showctl.formats.jeopardy.options import Options
from showctl.formats.jeopardy.pinned import position

TAB = "Final and spares"
PILES = (
    Pile("Final", TAB, "final", wanted=1, most=1),
    Pile("Tiebreaks", TAB, "tiebreak"),
    Pile("Spares", TAB, "spare"),
)


def outline(options: Options) -> Outline:
    titles, doubles = options.round_titles, options.daily_doubles
    boards = (
        BoardShape(
            titles[index] if index < len(titles) else f"Round {index + 1}",
            options.categories,
            values,
            doubles[index] if index < len(doubles) else 0,
            index,
            (options.final_cell.strip().upper() or "last") if options.final_card else "",
        )
        for index, values in enumerate(options.values)
    )
    return Outline(tuple(boards), PILES)


def reshape(options: Options, boards: Sequence[BoardShape]) -> dict[str, object]:
    allowances = options.wager_allowance
    kept = (
        allowances[board.origin] if board.origin is not None and board.origin < len(allowances) else max(board.values)
        for board in boards
    )
    last, covered = boards[-1], position(options.final_cell)
    still_there = covered and covered[0] < last.columns and covered[1] < len(last.values)
    return {
        "categories": max(board.columns for board in boards),
        "values": [board.values for board in boards],
        "daily_doubles": [board.daily_doubles for board in boards],
        "round_titles": [board.title for board in boards],
        "wager_allowance": list(kept) if allowances else [],
        "final_card": any(board.covered for board in boards),
        "final_cell": options.final_cell if still_there else "",
    }
