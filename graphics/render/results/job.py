"""Writes a log's results in the kinds of file that their names ask for."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QLoggingCategory, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from graphics.media.emblems import logo_of, portrait_of
from graphics.render.results.pdf import as_pdf
from showctl.client.jobs import Progress, ignore_progress
from showctl.offline_results import (
    READING_SHARE,
    Picture,
    PictureReaders,
    as_page,
    as_workbook,
    client_results,
    find_files,
    read_for_report,
    save_reports,
)

WRITERS = {".html": as_page, ".pdf": as_pdf, ".xlsx": as_workbook}
LOGO_SIZE = QSize(900, 450)
JPEG_QUALITY = 90


def write_results(log: Path, targets: Sequence[Path], progress: Progress = ignore_progress) -> list[str]:
    """Saves nothing until every file is made. Returns what their reader should be told."""
    # Qt reports each font that it passes over for a script, which is no fault.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    journal = read_for_report(log, targets, progress)
    theme = journal.show.plan.theme
    files = find_files(log, journal.show, theme.used_files())
    missing: dict[str, None] = {}

    def noting(path: str, picture: Picture | None) -> Picture | None:
        if picture is None:
            missing[f"{Path(path).name} is left out, because it cannot be found or read."] = None
        return picture

    readers = PictureReaders(lambda path: noting(path, _logo(path)), lambda path: noting(path, _portrait(path)))
    results = client_results(journal, files.in_theme(theme), readers)
    made = {}
    for number, target in enumerate(targets):
        progress(READING_SHARE + (1 - READING_SHARE) * number / len(targets), f"Making {target.name}")
        made[target] = WRITERS[target.suffix.casefold()](results)
    progress(1, "Saving")
    return [*save_reports(journal, made), *missing]


def _logo(path: str) -> Picture | None:
    if (logo := logo_of(path)) is None:
        return None
    size = logo.image.size()
    size = size.scaled(size.boundedTo(LOGO_SIZE), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    image = logo.image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    return _encoded(image, "png", logo.ground.name()) if logo.ground else _encoded(image, "jpeg")


def _portrait(path: str) -> Picture | None:
    return None if (image := portrait_of(path)) is None else _encoded(image, "jpeg")


def _encoded(image: QImage, kind: str, plate: str = "") -> Picture:
    # A copy would keep the file's text fields, where a name may be.
    pixels = QImage(image.size(), QImage.Format.Format_ARGB32_Premultiplied)
    pixels.fill(Qt.GlobalColor.transparent)
    with QPainter(pixels) as painter:
        painter.drawImage(pixels.rect(), image)
    buffer = QBuffer()
    pixels.save(buffer, kind, JPEG_QUALITY if kind == "jpeg" else -1)  # type: ignore[call-overload]
    return Picture(bytes(buffer.data().data()), f"image/{kind}", image.width(), image.height(), plate)
