"""Questions in JSON, flat or nested under their categories, as Open Trivia DB and classroom games keep them."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote_plus

from showctl.content.sheets.header import MAX_COLUMNS, field_of
from showctl.content.sheets.number_formats import shown
from showctl.content.sheets.table import Table, check_size
from showctl.errors import Unusable

TEXT_FIELDS = frozenset({"clue", "question", "response", "answer"})


def json_table(text: str, name: str, mapping: Mapping[str, str]) -> Table:
    try:
        records = list(_records(json.loads(text, strict=False), {}, set(mapping.values()), top=True))
    except json.JSONDecodeError as error:
        raise Unusable(
            f"{name} line {error.lineno}: This is not JSON ({error.msg}). Fix it, or export it again."
        ) from None
    except (RecursionError, ValueError):
        raise Unusable(f"{name} is nested too deeply or has too long a number. Export it again.") from None
    if not records:
        raise Unusable(f"{name} holds no object with a `question` and an `answer`. Check that it is a question file.")
    header = list(dict.fromkeys(key for record in records for key in record))[:MAX_COLUMNS]
    check_size(name, len(records), len(records) * len(header))
    rows = [[_text(record.get(key)) for key in header] for record in records]
    if "incorrect_answers" in header:
        rows = _unescaped(rows)
    return Table(name, [header, *rows], records=True)


def _unescaped(rows: list[list[str]]) -> list[list[str]]:
    """Undoes Open Trivia DB's escaping, which is for a web page or, on request, for a web address."""
    first = "".join(rows[0])
    unescape = unquote_plus if " " not in first and re.search("%[0-9A-F]{2}", first) else html.unescape
    return [[unescape(cell) for cell in row] for row in rows]


def _records(node: Any, outer: dict[str, Any], mapped: set[str], *, top: bool = False) -> Iterator[dict[str, Any]]:
    if isinstance(node, list):
        for item in node:
            yield from _records(item, outer, mapped)
    elif isinstance(node, dict):
        plain = {key: value for key, value in node.items() if not isinstance(value, dict | list)}
        if any(field_of(key) in TEXT_FIELDS or key in mapped for key in plain):
            own = {field_of(key) for key in node} if outer else ()
            yield {field: value for field, value in outer.items() if field not in own} | node
            return
        inner = outer | {field_of(key): plain[key] for key in plain if field_of(key) in ("round", "grade")}
        for key, value in plain.items():
            # The outermost title is the game's.
            if field_of(key) in ("category", "subject") or (key.casefold() in ("title", "name") and not top):
                inner["category"] = value
        for value in node.values():
            yield from _records(value, inner, mapped)


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(shown(item) for item in value if item is not None)
    return value if isinstance(value, str) else "" if value is None else shown(value)
