"""Rows of text, whatever kind of file they came from."""

from dataclasses import dataclass, field

from showctl.content.sheets.cells import clean
from showctl.errors import Unusable

MAX_ROWS = 500_000
MAX_CELLS = 10_000_000


@dataclass
class Table:
    file: str
    rows: list[list[str]]
    tab: str = ""
    """Empty unless the workbook has several."""
    hidden: bool = False
    typed: bool = False
    """Separators divide its cells, so a stray one shifts a row."""
    records: bool = False
    """Its rows were separate objects in the file, and its header is ours."""
    ours: bool = False
    """showctl wrote it, so each row below its header is a question, whatever it says."""
    doubts: dict[tuple[int, int], str] = field(default_factory=dict)
    """Why a cell, by row and column, may not read as its writer meant."""
    list_items: set[int] = field(default_factory=set)
    """The columns that each hold one item of a list, which is never divided further."""
    origins: list[int] = field(default_factory=list)
    """Each row's place in the file, if the rows have been rearranged."""

    @property
    def name(self) -> str:
        return f"{self.file} tab '{self.tab}'" if self.tab else self.file

    def place(self, row: int) -> str:
        row = self.origins[row] if self.origins else row
        return f"{self.name} question {row}" if self.records else f"{self.name} row {row + 1}"

    def cell(self, row: int, column: int) -> str:
        return clean(self.rows[row][column]) if row < len(self.rows) and column < len(self.rows[row]) else ""

    def filled_rows(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if "".join(row).strip()]


def check_size(name: str, rows: int, cells: int = 0) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise Unusable(
            f"{name} is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
            "Split it, or clear any stray cell far below or to the right of the questions."
        )
