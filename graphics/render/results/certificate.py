"""A certificate, which fills a page of the PDF."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSizeF

from graphics.art.brushes import inset
from graphics.render.results.sheet import Sheet, Text
from showctl.offline_results import Certificate, ClientResults

MAX_GAP = 26
Part = tuple[float, Callable[[QRectF], None]]
"""Its height, and what draws it."""


def draw_certificate(sheet: Sheet, results: ClientResults, certificate: Certificate, page: QRectF) -> None:
    look, person, room = sheet.look, certificate.person, inset(page, 58)
    # Most printers cannot reach the paper's edge.
    for margin, colour in ((18, look.panel), (34, look.paper), (41, look.accent), (44, look.paper)):
        sheet.plate(inset(page, margin), colour)

    def words(text: Text, max_height: float) -> Part:
        text = sheet.fitted(text, QSizeF(room.width(), max_height))
        return sheet.measure(text, room.width()).height(), partial(sheet.write, text)

    def award(rect: QRectF) -> None:
        text = sheet.fitted(Text(certificate.award, 30, look.ink, "title", "centre"), rect.size())
        sheet.plate(_middle(rect, sheet.measure(text, rect.width()).width() + 60), look.accent, rect.height() / 2)
        sheet.write(text, rect)

    def signature(rect: QRectF) -> None:
        sheet.plate(_middle(QRectF(rect.left(), rect.top(), rect.width(), 2), 280), look.accent)
        sheet.write(Text(results.title, 26, look.ink, "title", "centre", is_users=True), rect.adjusted(0, 10, 0, -18))
        sheet.write(Text(results.subtitle, 13, look.ink, side="centre"), rect.adjusted(0, rect.height() - 18, 0, 0))

    parts: list[Part] = [(60, lambda rect: sheet.logo(_middle(rect, 240)))] if sheet.brand.logo else []
    parts += [words(Text(sheet.brand.say("Certificate"), 18, look.ink, side="centre"), 24), (46, award)]
    if person.picture:
        parts.append((84, lambda rect: sheet.portrait(person, _middle(rect, 84))))
    parts.append(words(Text(person.name, 72, look.ink, "title", "centre", is_users=True), 92))
    if certificate.lines:
        parts.append(words(Text("\n".join(certificate.lines), 18, look.ink, side="centre"), 70))
    parts.append((64, signature))
    spare = room.height() - sum(height for height, _ in parts)
    gap = min(MAX_GAP, spare / len(parts))
    top = room.top() + (spare - gap * (len(parts) - 1)) / 2
    for height, draw in parts:
        draw(QRectF(room.left(), top, room.width(), height))
        top += height + gap


def _middle(rect: QRectF, width: float) -> QRectF:
    return QRectF(rect.center().x() - width / 2, rect.top(), width, rect.height())
