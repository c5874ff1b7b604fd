"""The list of questions that a search found, from which they are dragged."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import msgspec
from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from consoles import style
from consoles.painting import wrapped
from showctl.offline import Aired, Hit, Question, counted

QUESTIONS_MIME_TYPE = "application/x-showctl-questions"
MAX_AIRINGS_LISTED = 8
PADDING, LINE, SMALL_LINE, CLUE_LINES = 10, 19, 17, 2
Position = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    hit: Hit
    heading: str
    status: str
    """Whether it is in the show, a sample or aired."""
    outcome: str
    warns: bool
    details: str


def row_of(hit: Hit, aired: Aired, in_show: bool) -> Row:
    question, airings = hit.question, aired.of(hit.question)
    level = f"Grade {question.grade}" if question.grade else f"{question.value:,}" if question.value else ""
    extras = (
        question.media.kind.title() if question.media else "",
        counted(len(question.choices), "choice") if question.choices else "",
    )
    heading = " · ".join(filter(None, (question.category, level, *extras)))
    marks = [mark for mark, holds in (("In this show", in_show), ("Sample", aired.is_sample(question))) if holds]
    times = f"{len(airings)} times, last " if len(airings) > 1 else ""
    status = " · ".join([*marks, f"Aired {times}{airings[0].day}" if airings else "Not aired"])
    details = [question.clue, *question.choices, f"Response: {question.response}", question.notes]
    details += [f"From {hit.source}", *(f"Aired {airing.text}" for airing in airings[:MAX_AIRINGS_LISTED])]
    outcome = airings[0].outcome if airings else ""
    return Row(hit, heading, status, outcome, bool(marks or airings), "\n".join(filter(None, details)))


class HitModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def set_rows(self, rows: list[Row]) -> None:
        """Keeps the selection and the scroll position if the same questions still come first."""
        kept = len(self.rows)
        if not kept or [row.hit for row in rows[:kept]] != [row.hit for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        if len(rows) > kept:
            self.beginInsertRows(QModelIndex(), kept, len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        self.rows = rows
        self.dataChanged.emit(self.index(0), self.index(kept - 1))

    def questions(self, indexes: Sequence[QModelIndex]) -> list[Question]:
        return [self.rows[row].hit.question for row in sorted(index.row() for index in indexes)]

    def rowCount(self, parent: Position = QModelIndex()) -> int:  # noqa: B008 (Qt's own default)
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Position, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return f'<p style="white-space: pre-wrap">{escape(row.details)}</p>'
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{row.hit.question.clue} {row.hit.question.response}. {row.status}"
        return None

    def flags(self, index: Position) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [QUESTIONS_MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(QUESTIONS_MIME_TYPE, msgspec.json.encode(self.questions(indexes)))
        return data

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction


class HitDelegate(QStyledItemDelegate):
    """Draws a question as a card: its place and source, its clue, its response, and when it aired."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Position) -> QSize:
        return QSize(1, 2 * PADDING + 2 * SMALL_LINE + (CLUE_LINES + 1) * LINE + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Position) -> None:
        model = index.model()
        assert isinstance(model, HitModel)
        row, card = model.rows[index.row()], option.rect.adjusted(1, 1, -1, -5)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(style.SKY if selected else style.RAISED))
        painter.setBrush(QColor(style.NOTICE if selected else style.RAISED))
        painter.drawRoundedRect(card, 6, 6)
        line = QRect(card.left() + PADDING, card.top() + PADDING - 2, card.width() - 2 * PADDING, SMALL_LINE)
        painter.setFont(style.font(12, 600))
        _pair(painter, line, row.heading, style.DIM, row.hit.source)
        line = QRect(line.left(), line.bottom() + 2, line.width(), LINE)
        painter.setFont(style.font(15))
        for text in wrapped(row.hit.question.clue, painter.font(), line.width(), CLUE_LINES):
            _pair(painter, line, text, style.TEXT)
            line.translate(0, LINE)
        painter.setFont(style.font(15, 600))
        _pair(painter, line, row.hit.question.response, style.SKY)
        line = QRect(line.left(), card.bottom() - PADDING - SMALL_LINE + 4, line.width(), SMALL_LINE)
        painter.setFont(style.font(12, 600))
        _pair(painter, line, row.status, style.WARNING if row.warns else style.DIM, row.outcome)
        painter.restore()


def _pair(painter: QPainter, line: QRect, text: str, colour: str, aside: str = "") -> None:
    """Draws a line of text, with `aside` at its right in the room that is left."""
    metrics, cut = painter.fontMetrics(), Qt.TextElideMode.ElideRight
    least = min(metrics.horizontalAdvance(aside) + PADDING, line.width() // 3) if aside else 0
    text = metrics.elidedText(" ".join(text.split()), cut, line.width() - least)
    painter.setPen(QColor(colour))
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
    aside = metrics.elidedText(aside, cut, line.width() - metrics.horizontalAdvance(text) - PADDING + 2)
    painter.setPen(QColor(style.DIM))
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, aside)
