"""Lists that stand side by side under the same headers, as one list."""

from itertools import pairwise

from showctl.content.sheets.header import HEADER_ROWS, MAX_COLUMNS, field_of
from showctl.content.sheets.table import Table

TEXTS = frozenset({"clue", "question", "response", "answer"})


def stacked(table: Table) -> Table:
    """Puts each list under the one to its left. A title above a list is its category. Any other table is unchanged."""
    for top, row in enumerate(table.rows[:HEADER_ROWS]):
        fields = [field_of(cell[:200]) for cell in row[:MAX_COLUMNS]]
        if len(TEXTS.intersection(fields)) > 1:
            spans = _spans(fields)
            return _stacked(table, top, spans, fields) if len(spans) > 1 else table
    return table


def _spans(fields: list[str]) -> list[range]:
    """The columns of each list, if every list has the same fields in the same places."""
    first = next(filter(None, fields))
    starts = [column for column, name in enumerate(fields) if name == first]
    lists = ["/".join(fields[start:end]).rstrip("/") for start, end in pairwise([*starts, len(fields)])]
    return [range(start, start + lists[0].count("/") + 1) for start in starts] if len(set(lists)) == 1 else []


def _stacked(table: Table, top: int, spans: list[range], fields: list[str]) -> Table:
    titles = [table.cell(top - 1, span.start) if top else "" for span in spans]
    titled = all(titles) and "category" not in fields
    header = [table.rows[top][column] for column in spans[0]]
    result = Table(table.file, [[*header, "Category"] if titled else header], table.tab, origins=[top])
    for title, span in zip(titles, spans, strict=True):
        for index in range(top + 1, len(table.rows)):
            if any(cells := [table.cell(index, column) for column in span]):
                for column in span:
                    if doubt := table.doubts.get((index, column)):
                        result.doubts[len(result.rows), column - span.start] = doubt
                result.rows.append([*cells, title] if titled else cells)
                result.origins.append(index)
    return result
