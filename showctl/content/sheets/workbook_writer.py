"""Our sheet as a workbook that is pleasant to fill in."""

import io
import re
import secrets
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from showctl.content.sheets.answer_keys import IN_WORDS
from showctl.content.sheets.own_sheets import QUESTIONS_TAB
from showctl.content.sheets.workbook import VERSION_MARK

NAVY = "14215C"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
"""A workbook spells some characters as `_x000D_`."""
SPARE_ROWS = 1000
WIDTHS = {
    "Clue": 80,
    "Response": 34,
    "Notes": 40,
    "Show": 10,
    "Round": 11,
    "Grade": 11,
    "Value": 10,
    "Daily Double": 15,
    "Board Cell": 12,
}
MENUS = {"Round": "1,2,final,tiebreak,spare", "Grade": "1,2,3,4,5,million", "Daily Double": "yes", "Crowd": "yes"}
HELP = {
    "Round": "1, 2, final, tiebreak or spare. An empty cell continues the one above.",
    "Grade": "1 to 5, or million. Each player's turn takes up to two questions of each grade.",
    "Category": "The column's title. Five clues fill a column. An empty cell continues the one above.",
    "Subject": "Shown on the board before the question is picked.",
    "Value": "Leave it empty for the show's usual values, easiest clue first.",
    "Clue": "What the host reads out. Needed.",
    "Response": "The correct answer. Needed.",
    "Daily Double": "Write yes to place one here. With none marked, they are placed at random.",
    "Media": "A picture, sound or video file, such as media/owl.jpg, from this sheet's folder.",
    "Notes": "For the host alone, such as how to say a name.",
    "Accept": "Other answers that are right, divided by |. The host sees them beside the response.",
    "Reject": "Answers that are wrong however near they look, divided by |.",
    "Board Cell": "The clue's place on its board, such as C4. Leave it empty for its category's first free cell.",
    "Media Start": "Where a clip starts, in seconds.",
    "Media End": "Where a clip ends, in seconds.",
    "Media Layout": "full screen, or beside for beside the text.",
    "Answer Media": "A file that takes the place of Media when the answer is revealed.",
    "ID": "A name of your own for the question, such as Q17. No two may be the same.",
    "Choice 1, Choice 2…": "Add these columns for a multiple-choice question.",
}


def workbook(header: list[str], rows: Sequence[Sequence[str | int | None]]) -> bytes:
    book = Workbook(write_only=True)
    book.properties.description = VERSION_MARK + secrets.token_hex(8)
    wrapped = Alignment(wrap_text=True, vertical="top", horizontal="left")
    bold, navy = Font("Calibri", 12, bold=True, color="FFFFFF"), PatternFill("solid", start_color=NAVY)
    book.add_named_style(NamedStyle("Question header", bold, navy, alignment=Alignment(vertical="center")))
    # The text format keeps a spreadsheet from making a date of 3/4, or 7 of 007.
    book.add_named_style(NamedStyle("Question text", Font("Calibri", 11), alignment=wrapped, number_format="@"))
    book.add_named_style(NamedStyle("Question number", Font("Calibri", 11), alignment=wrapped))
    tab = book.create_sheet(QUESTIONS_TAB)
    written, header = header, [name.removesuffix(f" {IN_WORDS}") for name in header]
    _lay_out(tab, header, len(rows) + SPARE_ROWS, wrapped)
    tab.append([_cell(tab, name, "Question header") for name in written])
    for row in rows:
        tab.append([_cell(tab, value) if value else None for value in row])
    guide = book.create_sheet("Help")
    guide.column_dimensions["A"].width, guide.column_dimensions["B"].width = 22, 90
    guide.append([_cell(guide, title, "Question header") for title in ("Column", "What goes in it")])
    for name, text in HELP.items():
        if name in header or name.startswith("Choice"):
            guide.append([_cell(guide, name), _cell(guide, text)])
        elif name in ("Accept", "Reject", "Answer Media", "ID"):
            guide.append([_cell(guide, name), _cell(guide, f"Add this column if you need it. {text}")])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def text_cell(tab: Any, text: str) -> Any:
    """A cell that is never a formula. A character that XML forbids would make the file unreadable, so it is U+FFFD."""
    cell = WriteOnlyCell(tab, LIKE_AN_ESCAPE.sub("_x005F_", NOT_IN_XML.sub("\ufffd", text)))
    cell.data_type = "s"
    return cell


def _cell(tab: Any, value: str | int, style: str = "Question text") -> Any:
    cell = text_cell(tab, value) if isinstance(value, str) else WriteOnlyCell(tab, value)
    cell.style = style if isinstance(value, str) else "Question number"
    return cell


def _lay_out(tab: Any, header: list[str], height: int, alignment: Alignment) -> None:
    tab.freeze_panes = "A2"
    tab.row_dimensions[1].height = 24
    letters = {name: get_column_letter(number) for number, name in enumerate(header, 1)}
    for name, letter in letters.items():
        column = tab.column_dimensions[letter]
        column.width, column.alignment = WIDTHS.get(name, 26), alignment
        if name in MENUS:
            menu = DataValidation(type="list", formula1=f'"{MENUS[name]}"', allow_blank=True)
            menu.add(f"{letter}2:{letter}{height}")
            tab.data_validations.append(menu)
        elif name != "Value":
            column.number_format = "@"
    clue, response = letters["Clue"], letters["Response"]
    pink = DifferentialStyle(fill=PatternFill("solid", end_color="FFD6D6"))
    unanswered = Rule("expression", dxf=pink, formula=[f'AND(${clue}2<>"",${response}2="")'])
    tab.conditional_formatting.add(f"{response}2:{response}{height}", unanswered)
    group = letters.get("Grade") or letters["Category"]
    line = DifferentialStyle(border=Border(top=Side("thin", color=NAVY)))
    first_of_group = Rule("expression", dxf=line, formula=[f'AND(${group}3<>"",${group}3<>${group}2)'])
    tab.conditional_formatting.add(f"A3:{get_column_letter(len(header))}{height}", first_of_group)
