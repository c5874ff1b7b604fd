"""The client's results as a workbook. Names and questions are text in it, never formulas."""

import io
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.drawing.image import Image
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from PIL import Image as Pillow
from PIL import ImageOps

from showctl.content.sheets.workbook_writer import NOT_IN_XML, text_cell
from showctl.content.shows.brand_colours import visible_on
from showctl.log.report.for_client.model import Brand, ClientResults, GameSummary, Picture, Row
from showctl.protocol.theme import FONT_FILES

MAX_TAB_CHARACTERS = 31
NOT_IN_TAB_NAMES = dict.fromkeys(map(ord, "[]:*?/\\'"), " ")
LOGO_PIXELS = (240, 72)
CHART_ROWS = 19


class Amount(int):
    """A number that is shown in the show's currency."""


Value = str | int | None


class _Tab:
    """Writes one tab from the top down."""

    def __init__(self, book: Workbook, name: str, brand: Brand, widths: Sequence[int]) -> None:
        # Room is left for the number that a repeated name is given.
        title = NOT_IN_XML.sub("", name).translate(NOT_IN_TAB_NAMES).strip()[: MAX_TAB_CHARACTERS - 2]
        self.sheet: Any = book.create_sheet(title or None)
        self.row, self._brand, self._widths = 0, brand, widths
        self.sheet.sheet_view.showGridLines = False
        self.sheet.sheet_properties.pageSetUpPr.fitToPage = True
        self.sheet.page_setup.orientation, self.sheet.page_setup.fitToHeight = "landscape", 0
        for number, width in enumerate(widths, 1):
            self.sheet.column_dimensions[get_column_letter(number)].width = width

    def cells(self, values: Sequence[Value], *, fill: str = "", colour: str = "", bold: bool = False) -> None:
        self.row += 1
        for column, value in enumerate(values, 1):
            cell = self._cell(column, value, self._font(12, colour, bold), fill)
            side = "left" if isinstance(value, str) and column <= 2 else "right" if column > 2 else "left"
            cell.alignment = Alignment(side, "center", wrap_text=True)
        lines = (_lines(value, width) for value, width in zip(values, self._widths, strict=False))
        self.sheet.row_dimensions[self.row].height = 5 + 16 * max(lines)

    def header(self, values: Sequence[Value]) -> None:
        self.cells(values, fill=self._brand.look.panel, colour=self._brand.look.text, bold=True)

    def line(self, text: str = "", size: int = 12, *, fill: str = "", colour: str = "", side: str = "left") -> None:
        """Text across the whole tab."""
        self.row += 1
        cell = self._cell(1, text or None, self._font(size, colour, size > 12), fill)
        cell.alignment = Alignment(side, "center", wrap_text=True)
        if len(self._widths) > 1:
            self.sheet.merge_cells(start_row=self.row, end_row=self.row, start_column=1, end_column=len(self._widths))
        self.sheet.row_dimensions[self.row].height = 6 + 1.35 * size * _lines(text, sum(self._widths) * 12 // size)

    def logo(self) -> None:
        if self._brand.logo:
            self.row += 1
            self.sheet.row_dimensions[self.row].height = LOGO_PIXELS[1]
            self.sheet.add_image(_image(self._brand.logo), f"A{self.row}")

    def _font(self, size: int, colour: str, bold: bool) -> Font:
        look = self._brand.look
        family = look.title_font if size > 12 else look.text_font
        name = "Calibri" if family.casefold().endswith(FONT_FILES) else NOT_IN_XML.sub("", family)
        return Font(name, size, bold=bold, color=(colour or look.ink)[1:], family=2)

    def _cell(self, column: int, value: Value, font: Font, fill: str) -> Any:
        cell = self.sheet.cell(self.row, column)
        if isinstance(value, str):
            cell.value, cell.data_type, cell.number_format = text_cell(self.sheet, value).value, "s", "@"
        elif value is not None:
            cell.value = int(value)
            cell.number_format = _number_format(self._brand.currency) if isinstance(value, Amount) else "#,##0"
        cell.font = font
        if fill:
            cell.fill = PatternFill("solid", start_color=fill[1:])
        return cell


def as_workbook(results: ClientResults) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator = NOT_IN_XML.sub("", results.title), "showctl"
    _standings(book, results)
    for game in results.games:
        _scores(book, game, results.brand)
    _hardest(book, results)
    _certificates(book, results)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _standings(book: Workbook, results: ClientResults) -> None:
    brand, look = results.brand, results.brand.look
    figures = max(len(_statistics(game.rows)) for game in results.games)
    tab = _Tab(book, brand.say("Results"), brand, (9, 42, 18, 10, *(16,) * figures))
    tab.logo()
    tab.line(results.title, 26, fill=look.backdrop, colour=look.text)
    tab.line(results.subtitle, fill=look.backdrop, colour=look.accent)
    if results.overall:
        _table(tab, brand.say("Overall"), results.overall, brand)
    for game in results.games:
        outcome = ": ".join(filter(None, (game.verdict, game.headline)))
        _table(tab, " · ".join(filter(None, (game.title, outcome))), game.rows, brand)
        tab.line()
        for sentence in game.story:
            tab.line(sentence)


def _statistics(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.statistics))


def _table(tab: _Tab, title: str, rows: Sequence[Row], brand: Brand) -> None:
    figures = _statistics(rows)
    tab.line()
    tab.line(title, 18)
    tab.header([*map(brand.say, ("Place", "Name", "Score", "Right")), *map(brand.say, figures)])
    for row in rows:
        values = (row.place, row.person.name, Amount(row.score), row.right, *map(row.statistics.get, figures))
        tab.cells(values, fill=brand.look.accent if row.winner else "", bold=row.winner)


def _scores(book: Workbook, game: GameSummary, brand: Brand) -> None:
    if len(game.moments) < 2:
        return
    title, people = brand.say("The story of the scores"), [row.person for row in game.rows]
    tab = _Tab(book, game.title or title, brand, (6, 52, *(18,) * len(people)))
    tab.line(" · ".join(filter(None, (game.title, title))), 18)
    tab.row += CHART_ROWS
    tab.header([None, brand.say("Questions played"), *(person.name for person in people)])
    top = tab.row
    for number, moment in enumerate(game.moments):
        scores = (moment.scores.get(person.id) for person in people)
        tab.cells([number, moment.title, *(None if score is None else Amount(score) for score in scores)])
    chart = LineChart()
    chart.add_data(Reference(tab.sheet, 3, top, 2 + len(people), tab.row), titles_from_data=True)
    chart.set_categories(Reference(tab.sheet, 1, top + 1, 1, tab.row))
    for series, person in zip(chart.series, people, strict=True):
        series.smooth, series.graphicalProperties.line.solidFill = False, visible_on(person.colour, "#FFFFFF")[1:]
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.x_axis.tickLblPos, chart.y_axis.number_format = "low", _number_format(brand.currency)
    chart.width, chart.height = 22, 9
    tab.sheet.add_chart(chart, "A2")


def _hardest(book: Workbook, results: ClientResults) -> None:
    brand = results.brand
    if not any(game.hardest for game in results.games):
        return
    tab = _Tab(book, brand.say("The hardest questions"), brand, (70, 40, 18))
    tab.line(brand.say("The hardest questions"), 18)
    for game in results.games:
        for question in game.hardest:
            tab.header([" · ".join(filter(None, (game.title, question.title))), None, question.outcome])
            tab.cells([question.text, question.response])


def _certificates(book: Workbook, results: ClientResults) -> None:
    brand, look = results.brand, results.brand.look
    tab = _Tab(book, brand.say("Certificates"), brand, (110,))
    # Excel may ignore page breaks on a tab that is fitted to the page.
    tab.sheet.sheet_properties.pageSetUpPr.fitToPage = False
    tab.sheet.print_options.horizontalCentered = tab.sheet.print_options.verticalCentered = True
    for certificate in results.certificates:
        tab.line()
        tab.logo()
        tab.line(results.title, 28, fill=look.panel, colour=look.text, side="center")
        tab.line(certificate.award, 28, fill=look.accent, side="center")
        tab.line("", 20, fill=look.paper)
        tab.line(certificate.person.name, 48, fill=look.paper, side="center")
        for line in (*certificate.lines, ""):
            tab.line(line, 16, fill=look.paper, side="center")
        tab.line(results.subtitle, fill=look.panel, colour=look.text, side="center")
        tab.sheet.row_breaks.append(Break(tab.row))


def _lines(value: Value, width: int) -> int:
    """About how many a text wraps to, since a spreadsheet does not work that out for every kind of cell."""
    return sum(1 + len(line) // max(width - 2, 1) for line in value.split("\n")) if isinstance(value, str) else 1


def _number_format(currency: str) -> str:
    before, _, after = NOT_IN_XML.sub("", currency).partition("{amount}")
    before, after = ("".join(f"\\{letter}" for letter in part) for part in (before, after))
    return f"{before}#,##0{after};-{before}#,##0{after}"


def _image(picture: Picture) -> Image:
    """On its plate, and at twice the size that it is shown, so that it prints well."""
    with Pillow.open(io.BytesIO(picture.data)) as opened:
        fitted = ImageOps.contain(opened.convert("RGBA"), (2 * LOGO_PIXELS[0], 2 * LOGO_PIXELS[1]))
    plate = Pillow.alpha_composite(Pillow.new("RGBA", fitted.size, picture.plate or "white"), fitted)
    ImageOps.expand(plate, 12, picture.plate or "white").save(data := io.BytesIO(), "PNG")
    image = Image(data)
    image.width, image.height = image.width // 2, image.height // 2
    return image
