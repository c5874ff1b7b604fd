"""Lists that give a clue's place on the board by its position, as Factile's and howardchung's do, or by numbers."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from showctl.content.sheets.cells import read_heading, read_round, small_number
from showctl.content.sheets.header import column_name
from showctl.content.sheets.question_list import QuestionList
from showctl.content.sheets.reading import Draft
from showctl.content.wording import listed, quoted

ROWS = 5
FACTILE_HEADER = ("question", "answer", "wronganswer1", "wronganswer2", "wronganswer3", "interactivechoiceanswerhint")
FACTILE_CATEGORIES = len(FACTILE_HEADER)
STEP = 200


def is_factile(listing: QuestionList) -> bool:
    header = listing.header
    if header.row < 1 or "category" in listing.columns:
        return False
    return FACTILE_HEADER[-1] in header.keys or ("wronganswer1" in header.keys and all(_titles(listing)[:2]))


def factile(listing: QuestionList) -> Iterator[Draft]:
    """Reads titles from above the header, and rows that fill one category after another and then the Final."""
    titles, start = _titles(listing), listing.header.row + 1
    if (columns := _title_columns(listing)) != sorted(columns):
        listing.sheet.warn(
            listing.table.place(listing.header.row - 1),
            "The columns are not in Factile's order, so each title was taken to have moved with its column: "
            f"{listed(map(quoted, filter(None, titles)))}. If that is not their order, put the columns back.",
        )
    drafts = [listing.draft(index) for index in range(start, len(listing.table.rows))]
    board = drafts[: ROWS * FACTILE_CATEGORIES]
    holes = any(below.clue and not draft.clue for draft, below in pairwise(board))
    for position, draft in enumerate(drafts):
        column, row = divmod(position, ROWS)
        if column < FACTILE_CATEGORIES:
            draft.round, draft.category = "1", titles[column] or f"Category {column + 1}"
            # Only a value can keep a clue in its row, below an empty tile.
            draft.value = str((row + 1) * STEP) if holes else ""
        else:
            draft.round = "final" if position == len(board) else "spare"
        if (draft.clue or draft.response) and listing.add_choices(draft, start + position):
            yield draft


def _titles(listing: QuestionList) -> list[str]:
    return [listing.table.cell(listing.header.row - 1, column) for column in _title_columns(listing)]


def _title_columns(listing: QuestionList) -> list[int]:
    """The column of each title. The template has one above each of its headers."""
    keys, column, columns = listing.header.keys, listing.columns["clue"][0] - 1, []
    for key in FACTILE_HEADER:
        column = keys.index(key) if key in keys else column + 1
        columns.append(column)
    return columns


def is_howardchung(listing: QuestionList) -> bool:
    return {"round", "cat", "q", "a"} <= set(listing.header.keys) and "value" not in listing.columns


def howardchung(listing: QuestionList) -> Iterator[Draft]:
    """Gives each clue the value of its position. A row without a clue or a response keeps its slot empty."""
    rows = (index for index in listing.table.filled_rows() if index > listing.header.row)
    kept = {draft.place: draft for draft in listing.drafts()}
    drafts = (kept.get(listing.table.place(index)) or _slot(listing.draft(index)) for index in rows)
    for (name, _), column in groupby(drafts, lambda draft: (draft.round.casefold(), draft.category.casefold())):
        number = read_round(name) if read_heading(name) == ("round", name) else None
        for position, draft in enumerate(column, 1):
            draft.value = str(position * STEP * number) if isinstance(number, int) else ""
            if draft.clue and draft.response:
                yield draft
            elif draft.clue or draft.response:
                missing = "response" if draft.clue else "clue"
                listing.sheet.drop(draft.place, f"The {missing} is missing, so its cell stays empty.", "warning")


def has_coordinates(listing: QuestionList) -> bool:
    return bool(_coordinates(listing))


def by_coordinates(listing: QuestionList) -> Iterator[Draft]:
    """Puts each clue at its row and column. The category column may simply list the titles, one under another."""
    places = _coordinates(listing)
    drafts = [draft for draft in listing.drafts() if draft.place in places]
    written = {listing.table.place(row): listing.draft(row).category for row in _clue_rows(listing)}
    for _, group in groupby(sorted(drafts, key=lambda draft: draft.round), lambda draft: draft.round):
        board = list(group)
        columns = sorted({places[draft.place][0] for draft in board})
        top = min(places[draft.place][1] for draft in board)
        named = [(places[draft.place][0], title) for draft in board if (title := written[draft.place])]
        titles = dict(named)
        if len(set(named)) > len(titles):
            titles = dict(zip(columns, dict.fromkeys(title for _, title in named), strict=False))
        for draft in sorted(board, key=lambda draft: places[draft.place]):
            column, row = places[draft.place]
            draft.category = titles.get(column, "")
            draft.cell = f"{column_name(columns.index(column))}{row - top + 1}"
            yield draft


def _clue_rows(listing: QuestionList) -> list[int]:
    rows = range(listing.header.row + 1, len(listing.table.rows))
    return [row for row in rows if (draft := listing.draft(row)).clue or draft.response]


def _coordinates(listing: QuestionList) -> dict[str, tuple[int, int]]:
    """Each clue's column and row by its place, if every clue has both."""
    keys = listing.header.keys
    across = next((keys.index(key) for key in ("col", "column") if key in keys), None)
    if across is None or "row" not in keys:
        return {}
    places, table = {}, listing.table
    for index in _clue_rows(listing):
        column, row = (small_number(table.cell(index, each)) for each in (across, keys.index("row")))
        if column is None or row is None:
            listing.sheet.warn(table.place(index), "Its row or column is not a number, so none of them was used.")
            return {}
        places[table.place(index)] = column, row
    return places


def _slot(draft: Draft) -> Draft:
    return Draft(draft.place, round=draft.round, category=draft.category)
