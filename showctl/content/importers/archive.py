"""The two widely shared banks of televised clues."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from showctl.content.importers.markup import links, plain
from showctl.content.sheets.cells import is_value, read_value, small_number
from showctl.content.sheets.header import Header
from showctl.content.sheets.question_list import QuestionList
from showctl.content.sheets.reading import Draft

ROWS = 5
STEPS = (200, 400, 100)
"""A board's lowest value: in each round today, and before the values were doubled."""


def is_archive(listing: QuestionList) -> bool:
    return {"shownumber", "airdate", "value"} <= set(listing.header.keys)


def is_season_bank(header: Header) -> bool:
    """The bank with `clue_value` and `air_date`, which is in the game's own words."""
    return {"cluevalue", "dailydoublevalue", "answer", "question", "airdate"} <= set(header.keys)


def name_season_columns(header: Header) -> None:
    if header.assumed_order:
        header.columns["clue"], header.columns["response"] = header.columns["response"], header.columns["clue"]
        header.assumed_order = False
    header.columns.setdefault("show", [header.keys.index("airdate")])


def season_bank(listing: QuestionList) -> Iterator[Draft]:
    """Round 3 is the Final, which has no value, and a quote has a backslash before it."""
    for draft in listing.drafts():
        for name in ("clue", "response", "category", "notes"):
            if "\\" in (text := getattr(draft, name)):
                setattr(draft, name, re.sub(r"""\\(["'])""", r"\1", text))
        if small_number(draft.round) == 3 and not _amount(draft.value):
            draft.round = "final"
        yield draft


def archive(listing: QuestionList) -> Iterator[Draft]:
    drafts = list(listing.drafts())
    boards: dict[tuple[str, str], dict[str, list[Draft]]] = defaultdict(lambda: defaultdict(list))
    for draft in drafts:
        if "<" in draft.clue or "&" in draft.clue:
            draft.notes, draft.clue = links(draft.clue), plain(draft.clue)
        if "<" in draft.response or "&" in draft.response:
            draft.response = plain(draft.response)
        if _amount(draft.value):
            boards[draft.show, draft.round][draft.category].append(draft)
    for board in boards.values():
        _restore_values(list(board.values()))
    yield from drafts


@lru_cache(maxsize=4096)
def _amount(text: str) -> int:
    return read_value(text) or 0 if is_value(text) else 0


def _restore_values(board: Sequence[Sequence[Draft]]) -> None:
    """Marks the Daily Doubles and restores their values. The bank holds a wager in place of each."""
    columns = [column for column in board if len(column) <= ROWS]
    amounts = [tuple(_amount(draft.value) for draft in column) for column in columns]
    step = max(STEPS, key=lambda step: sum(_fit(column, step)[0] for column in amounts))
    for column, written in zip(columns, amounts, strict=True):
        for draft, amount, value in zip(column, written, _fit(written, step)[1], strict=True):
            if amount != value:
                draft.value, draft.daily_double = str(value), "yes"


@lru_cache(maxsize=4096)
def _fit(amounts: tuple[int, ...], step: int) -> tuple[int, tuple[int, ...]]:
    """The rows, top down, that agree with the most amounts, and how many do. Unplayed clues are absent."""
    ladder = range(step, step * ROWS + 1, step)
    if len(set(amounts)) == len(amounts) and set(amounts) <= set(ladder) and len(amounts) == ROWS:
        return ROWS, amounts
    fits = ((sum(map(int.__eq__, amounts, rows)), rows) for rows in combinations(ladder, len(amounts)))
    return max(fits, key=lambda fit: fit[0])
