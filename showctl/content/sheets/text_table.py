"""Splits CSV and TSV text into rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from showctl.content.sheets.header import HEADER_ROWS, field_count
from showctl.content.sheets.table import Table, check_size

SEPARATORS = ",;\t|"
# What is put around text to keep a spreadsheet from taking it for a formula or a number.
_GUARDED = re.compile(r"""'('*[=+\-@].*)|="([^"]*)"\Z""", re.DOTALL)


def read_text_table(text: str, name: str) -> Table:
    text = text.rstrip("\x1a")
    check_size(name, max(text.count("\n"), text.count("\r")) - 1)
    lines = io.StringIO(text, newline=None).readlines()
    if lines and (hint := re.fullmatch(r'"?sep=([^"\n])"?\W*', lines[0], re.IGNORECASE)):
        separator, lines = hint[1], lines[1:]
    else:
        separator = max(SEPARATORS, key=lambda each: _fitness(lines, each))
    check_size(name, 0, text.count(separator))
    table = Table(name, [], typed=True)
    table.rows += _rows(lines, separator, table.doubts)
    if re.search(rf"""'[=+\-@]|="(?<![^"\n{re.escape(separator)}]=")""", text):
        table.rows = [[_unguarded(cell) for cell in row] for row in table.rows]
    return table


def _unguarded(cell: str) -> str:
    return match[1] or match[2] if cell.startswith(("'", "=")) and (match := _GUARDED.match(cell)) else cell


def _fitness(lines: list[str], separator: str) -> tuple[int, int]:
    """Scores a separator. The right one shows a header, or else gives most rows the same width."""
    start = [line[:20_000] for line in lines[: HEADER_ROWS * 4]]
    rows = list(islice(_rows(start, separator, {}), HEADER_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    fields = max(map(field_count, rows), default=0)
    return fields if fields > 1 else 0, max(widths.values(), default=0)


def _rows(lines: list[str], separator: str, doubts: dict[tuple[int, int], str]) -> Iterator[list[str]]:
    """Splits the text into rows. A line with loose quotes is read alone, so that the rows below it are kept."""
    done = count = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                done, count = start + reader.line_num, count + 1
                yield row
        except csv.Error:
            row = _loose_row(lines[done].rstrip("\n"), separator)
            for column, cell in enumerate(row):
                if cell.startswith('"') and cell.count('"') % 2:
                    doubts[count, column] = "opens a quote that it never closes. Close it."
            done, count = done + 1, count + 1
            yield row


def _loose_row(line: str, separator: str) -> list[str]:
    gap = re.escape(separator)
    cells = re.findall(rf' *+(?:"((?:[^"]|"")*+)" *|([^{gap}]*)){gap}', line + separator)
    return [enclosed.replace('""', '"') or bare for enclosed, bare in cells]
