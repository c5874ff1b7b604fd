"""Turns JSON, or JSON Lines, into a table."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote_plus

from showctl.content.importers.json_records import find_records
from showctl.content.importers.markup import FORMATTING, links, plain
from showctl.content.sheets.header import MAX_COLUMNS, field_of
from showctl.content.sheets.number_formats import shown
from showctl.content.sheets.reading import Sheet
from showctl.content.sheets.table import Table, check_size
from showctl.errors import Unusable

_SPACE = re.compile(r"\s*")


def json_table(text: str, name: str, sheet: Sheet) -> Table:
    try:
        values = list(_values(text))
        top = values[0] if len(values) == 1 else values
        records, items = find_records(top, set((sheet.read_as.columns or {}).values()))
    except json.JSONDecodeError as error:
        raise Unusable(
            f"{name} line {error.lineno}: This is not JSON ({error.msg}). Fix it, or export it again."
        ) from None
    except (RecursionError, ValueError):
        raise Unusable(f"{name} is nested too deeply or has too long a number. Export it again.") from None
    if rows := _plain_rows(top) if len(records) < 2 else None:
        check_size(name, len(rows), sum(map(len, rows)))
        return Table(name, rows)
    if not records:
        raise Unusable(f"{name} holds no object with a `question` and an `answer`. Check that it is a question file.")
    header = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    check_size(name, len(records), len(records) * len(header))
    rows = [[record.get(key, "") for key in header] for record in records]
    if "incorrect_answers 1" in header:
        rows = _unescaped(rows)
    elif "<" in text or "\\u003c" in text.casefold():
        _remove_markup(header, rows, name, sheet)
    columns = {column for column, key in enumerate(header) if key in items}
    return Table(name, [header, *rows], records=True, list_items=columns)


def _values(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while (at := _SPACE.match(text, at).end()) < len(text) or not at:  # type: ignore[union-attr]
        value, at = decoder.raw_decode(text, at)
        yield value


def _plain_rows(top: Any) -> list[list[str]]:
    """The rows of a list of lists, or of an object whose keys are the questions."""
    if isinstance(top, dict) and not any(map(field_of, top)):
        top = [list(pair) for pair in top.items()]
    if not isinstance(top, list) or not all(isinstance(row, list) for row in top):
        return []
    flat = not any(isinstance(cell, dict | list) for row in top for cell in row)
    return [["" if cell is None else shown(cell) for cell in row] for row in top] if flat else []


def _unescaped(rows: list[list[str]]) -> list[list[str]]:
    """Undoes Open Trivia DB's escaping, which is for a web page or, on request, for a web address."""
    first = "".join(rows[0])
    unescape = unquote_plus if " " not in first and re.search("%[0-9A-F]{2}", first) else html.unescape
    return [[unescape(cell) for cell in row] for row in rows]


def _remove_markup(header: list[str], rows: list[list[str]], name: str, sheet: Sheet) -> None:
    """Leaves the text that a browser would show, if the file is written for one."""
    declared = "html" in header
    if not (declared or any("<" in cell and FORMATTING.search(cell) for row in rows for cell in row)):
        return
    if not declared:
        sheet.warn(name, "Tags such as <i> were read as formatting, and removed. To keep one, write its < as &lt;.")
    notes = next((column for column, key in enumerate(header) if field_of(key) == "notes"), len(header))
    header[notes : notes + 1] = header[notes : notes + 1] or ["notes"]
    for row in rows:
        row += [""] * (len(header) - len(row))
        if declared and row[header.index("html")].casefold() != "true":
            continue
        linked = links(" ".join(row))
        row[:] = [plain(cell) if "<" in cell or "&" in cell else cell for cell in row]
        row[notes] = f"{row[notes]}\n{linked}".strip()
