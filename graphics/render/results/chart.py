"""The chart of a game's scores, in the PDF."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from graphics.render.results.sheet import Sheet, Text
from showctl.offline_results import Plot

ROW_HEIGHT = 15
LEFT, TOP, RIGHT, BOTTOM = 74, 20, 122, 40


def chart_height(plot: Plot) -> float:
    return plot.label_rows * ROW_HEIGHT + TOP + BOTTOM


def draw_chart(sheet: Sheet, plot: Plot, rect: QRectF) -> None:
    look, painter, area = sheet.look, sheet.painter, rect.adjusted(LEFT, TOP, -RIGHT, -BOTTOM)

    def at(x: float, y: float) -> QPointF:
        return QPointF(area.left() + x * area.width(), area.top() + y * area.height())

    sheet.plate(rect, look.backdrop, 8)
    for y, amount in plot.levels:
        faint = QColor(look.text)
        faint.setAlphaF(0.16 if amount else 0.5)
        painter.setPen(QPen(faint, 0.6))
        painter.drawLine(at(0, y), at(1, y))
        label = Text(sheet.brand.money(amount), 8.5, look.text, side="right")
        sheet.write(label, QRectF(rect.left() + 4, at(0, y).y() - 6, LEFT - 10, 12))
    for x, number in plot.numbers:
        sheet.write(
            Text(str(number), 8.5, look.text, side="centre"),
            QRectF(at(x, 1) + QPointF(-15, 5), at(x, 1) + QPointF(15, 17)),
        )
    caption = Text(sheet.brand.say("Questions played"), 8.5, look.text, side="centre")
    sheet.write(caption, QRectF(area.left(), area.bottom() + 19, area.width(), 12))
    for line in plot.lines:
        pen = QPen(QColor(line.colour), 2.6 if line.winner else 1.6)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline([at(x, y) for x, y in line.points])
        middle = at(1, line.label_y)
        sheet.plate(QRectF(middle.x() + 6, middle.y() - 5, 6, 10), line.colour, 1.5)
        room = QRectF(middle.x() + 16, middle.y() - ROW_HEIGHT / 2, RIGHT - 22, ROW_HEIGHT)
        sheet.write(Text(line.person.name, 9.5, look.text, is_users=True), room)
