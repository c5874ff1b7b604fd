"""The client's results as a PDF: the winners, each game, and then a page for each certificate."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from graphics.render.results.certificate import draw_certificate
from graphics.render.results.chart import chart_height, draw_chart
from graphics.render.results.sheet import Sheet, Text
from showctl.offline_results import ClientResults, GameSummary, HardQuestion, Row, plot_of

POINTS_PER_INCH = 72
MARGIN = 40
ROW_HEIGHT, WINNER_HEIGHT, HEADING_HEIGHT = 28, 92, 42
MAX_QUESTION_HEIGHT = 200
MAX_TITLE_HEIGHT = 340
"""With its logo, and the page's margins."""
MAX_PORTRAITS = 3
LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def as_pdf(results: ClientResults) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    is_letter = QLocale.system().territory() in LETTER_COUNTRIES
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(POINTS_PER_INCH)
    writer.setTitle(results.title)
    writer.setCreator("showctl")
    with QPainter(writer) as painter:
        sheet = Sheet(painter, results.brand)
        _Pages(writer, sheet, results).draw()
        writer.setPageOrientation(QPageLayout.Orientation.Landscape)
        for certificate in results.certificates:
            writer.newPage()
            draw_certificate(sheet, results, certificate, QRectF(0, 0, writer.width(), writer.height()))
    return bytes(buffer.data().data())


class _Pages:
    """Fills the pages before the certificates from the top down."""

    def __init__(self, writer: QPdfWriter, sheet: Sheet, results: ClientResults) -> None:
        self._writer, self._sheet, self._results = writer, sheet, results
        self._look, self._say = sheet.look, sheet.brand.say
        self._width, self._top, self._page = writer.width() - 2 * MARGIN, 0.0, 1

    def draw(self) -> None:
        results = self._results
        self._title()
        for game in results.games:
            self._winners(game)
        if results.overall:
            self._standings(self._say("Overall"), results.overall)
        for game in results.games:
            if game.title:
                self._new_page()
                self._game_title(game)
            self._standings(self._say("Standings"), game.rows)
            self._story(game)
            self._hardest(game.hardest)

    def _new_page(self) -> None:
        self._writer.newPage()
        self._top, self._page = MARGIN, self._page + 1
        foot = QRectF(MARGIN, self._writer.height() - MARGIN, self._width, 12)
        self._sheet.write(Text(self._results.title, 8.5, self._look.ink, is_users=True), foot.adjusted(0, 0, -30, 0))
        self._sheet.write(Text(str(self._page), 8.5, self._look.ink, side="right"), foot)

    def _take(self, height: float, gap: float = 0, kept_with: float = 0) -> QRectF:
        """The next room of this height, on a page that also has room for `kept_with` more."""
        if self._top + height + kept_with > self._writer.height() - MARGIN - 6:
            self._new_page()
        rect = QRectF(MARGIN, self._top, self._width, height)
        self._top += height + gap
        return rect

    def _heading(self, words: str, kept_with: float) -> QRectF:
        rect = self._take(HEADING_HEIGHT, kept_with=kept_with).adjusted(0, 12, 0, -4)
        self._sheet.write(Text(words, 18, self._look.ink, "title"), rect)
        return rect

    def _title(self) -> None:
        sheet, look, results = self._sheet, self._look, self._results
        title = Text(results.title, 42, look.text, "title", "centre", is_users=True)
        title = sheet.fitted(title, QSizeF(self._width, 90))
        # An evening's games begin on the next page, so its title has all that this one can spare.
        below = len(results.games) * (WINNER_HEIGHT + 8) + len(results.overall) * ROW_HEIGHT
        below += HEADING_HEIGHT if results.overall else 0
        spare = max(0, self._writer.height() - below - MAX_TITLE_HEIGHT) if results.games[0].title else 0
        logo_height = min(60 + spare / 4, 120) if sheet.brand.logo else 0
        padding = (spare + 60 - logo_height) / 2 if spare else 0
        self._top = MARGIN - 6 + padding
        logo = self._take(logo_height, logo_height / 5)
        label, name, date = self._take(20), self._take(sheet.measure(title, self._width).height()), self._take(20, 20)
        self._top += padding
        sheet.plate(QRectF(0, 0, self._writer.width() + 1, self._top), look.backdrop)
        sheet.plate(QRectF(0, self._top, self._writer.width() + 1, 4), look.accent)
        self._top += 22
        sheet.logo(logo.adjusted(110, 0, -110, 0))
        sheet.write(Text(self._say("Results"), 15, look.accent, "title", "centre"), label)
        sheet.write(title, name)
        sheet.write(Text(results.subtitle, 12, look.text, side="centre"), date)

    def _winners(self, game: GameSummary) -> None:
        sheet, look, rect = self._sheet, self._look, self._take(WINNER_HEIGHT, 8)
        sheet.plate(rect, look.panel, 8)
        room = rect.adjusted(18, 14, -18, -14)
        for row in game.winners if len(game.winners) <= MAX_PORTRAITS else ():
            side = room.height() if len(game.winners) == 1 else 40
            sheet.portrait(row.person, QRectF(room.left(), room.center().y() - side / 2, side, side))
            room.setLeft(room.left() + side + (16 if row is game.winners[-1] else 5))
        if game.winners:
            score = Text(sheet.brand.money(game.winners[0].score), 24, look.accent, "title", "right")
            width = sheet.measure(score, 150).width() + 1
            sheet.write(score, room.adjusted(room.width() - width, 0, 0, 0))
            room.setRight(room.right() - width - 12)
        if label := " · ".join(filter(None, (game.title, game.verdict if game.headline else ""))):
            sheet.write(Text(label, 14, look.accent, "title"), room.adjusted(0, 0, 0, 20 - room.height()))
            room.setTop(room.top() + 20)
        sheet.write(Text(self._results.isolated(game.headline) or game.verdict, 32, look.text, "title"), room)

    def _game_title(self, game: GameSummary) -> None:
        rect = self._take(40)
        self._sheet.write(Text(game.title, 28, self._look.ink, "title", is_users=True), rect.adjusted(0, 0, 0, -5))
        self._sheet.plate(rect.adjusted(0, rect.height() - 2.5, 0, 0), self._look.accent)

    def _standings(self, title: str, rows: Sequence[Row]) -> None:
        sheet, ink = self._sheet, self._look.ink

        def figures(rect: QRectF, right: Text, score: Text) -> None:
            sheet.write(right, QRectF(rect.right() - 180, rect.top(), 55, rect.height()))
            sheet.write(score, QRectF(rect.right() - 120, rect.top(), 110, rect.height()))

        heading = self._heading(title, ROW_HEIGHT * min(len(rows), 3)).adjusted(0, 10, 0, 0)
        figures(heading, *(Text(self._say(words), 9, ink, side="right") for words in ("Right", "Score")))
        for row in rows:
            rect, line = self._take(ROW_HEIGHT), QColor(ink)
            line.setAlphaF(0.16)
            if row.winner:
                sheet.plate(rect, self._look.accent)
            sheet.plate(QRectF(rect.left(), rect.top(), rect.width(), 0.6), line)
            sheet.write(
                Text(str(row.place or "–"), 15, ink, "title", "centre"), rect.adjusted(0, 0, 32 - rect.width(), 0)
            )
            sheet.portrait(row.person, QRectF(rect.left() + 34, rect.top() + 3.5, ROW_HEIGHT - 7, ROW_HEIGHT - 7))
            sheet.write(Text(row.person.name, 12.5, ink, is_users=True), rect.adjusted(64, 1, -170, -1))
            score = Text(sheet.brand.money(row.score), 15, ink, "title", "right")
            figures(rect, Text(str(row.right), 12, ink, side="right"), score)

    def _story(self, game: GameSummary) -> None:
        sheet, plot = self._sheet, plot_of(game, self._look.backdrop)
        if plot or game.story:
            self._heading(self._say("The story of the scores"), chart_height(plot) if plot else ROW_HEIGHT)
        if plot:
            draw_chart(sheet, plot, self._take(chart_height(plot), 10))
        for sentence in game.story:
            text = Text(self._results.isolated(sentence), 11.5, self._look.ink)
            rect = self._take(sheet.measure(text, self._width - 10).height(), 4)
            sheet.plate(rect.adjusted(0, 1, 3 - rect.width(), -1), self._look.accent)
            sheet.write(text, rect.adjusted(10, 0, 0, 0.1))

    def _hardest(self, questions: Sequence[HardQuestion]) -> None:
        sheet, look, room = self._sheet, self._look, QSizeF(self._width - 24, MAX_QUESTION_HEIGHT)
        cards = []
        for question in questions:
            text = sheet.fitted(Text(question.text, 11.5, look.text, is_users=True), room)
            response = sheet.fitted(Text(question.response, 12.5, look.accent, "title", is_users=True), room)
            cards.append(
                (question, [(each, sheet.measure(each, room.width()).height() + 1) for each in (text, response)])
            )
        heights = [29 + sum(height for _, height in texts) for _, texts in cards]
        if cards:
            self._heading(self._say("The hardest questions"), sum(heights) + 5 * len(heights))
        for (question, texts), card_height in zip(cards, heights, strict=True):
            sheet.plate(rect := self._take(card_height, 5), look.panel, 6)
            about, line = (
                Text(question.title, 8.5, look.text),
                QRectF(rect.left() + 12, rect.top() + 7, room.width(), 14),
            )
            sheet.write(about, line.adjusted(0, 0, -100, 0))
            sheet.write(replace(about, words=question.outcome, side="right"), line)
            for text, height in texts:
                line = QRectF(line.left(), line.bottom(), line.width(), height)
                sheet.write(text, line)
