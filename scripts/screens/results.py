"""Draws three pages of the sample evening's results for the manual."""

import os
from argparse import ArgumentParser
from importlib.resources import files
from pathlib import Path
from random import Random

from msgspec import structs
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter
from PySide6.QtPdf import QPdfDocument

from graphics.render.results.job import write_results
from harness import OFF_SCREEN, scratch_folder
from showctl.client.script import play_script
from showctl.content.shows.show import load_show
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.simulation import next_moves
from showctl.log.rows import to_row
from showctl.log.store import create_log

HEIGHT, GAP = 620, 16
SHOW_DAY = 1_797_530_000


def write_log(path: Path) -> None:
    plan = load_show(Path(str(files("showctl.config") / "shows" / "evening" / "show.toml")))
    played, chance = Rehearsal(plan), Random(3)
    while not played.show.ended:
        play_script("\n".join(next_moves(played.show, chance)), "the simulation", played)
    dated = (structs.replace(record, wall=SHOW_DAY + record.time) for record in played.records)
    create_log(path, [to_row(record, plan) for record in dated])


def side_by_side(pdf: QPdfDocument) -> QImage:
    sizes = [pdf.pagePointSize(number) for number in range(pdf.pageCount())]
    certificate = next(number for number, size in enumerate(sizes) if size.width() > size.height())
    widths = {number: round(HEIGHT * sizes[number].width() / sizes[number].height()) for number in (0, 1, certificate)}
    image = QImage(sum(widths.values()) + 4 * GAP, HEIGHT + 2 * GAP, QImage.Format.Format_RGB32)
    image.fill(QColor("#c5c9d2"))
    left = GAP
    with QPainter(image) as painter:
        for number, width in widths.items():
            place = QRect(QPoint(left, GAP), QSize(width, HEIGHT))
            painter.fillRect(place, QColor("white"))
            painter.drawImage(place, pdf.render(number, place.size()))
            left += width + GAP
    return image


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    out = parser.parse_args().folder
    os.environ.update(OFF_SCREEN)
    _application = QGuiApplication([])
    with scratch_folder() as folder:
        write_log(folder / "show.showlog")
        write_results(folder / "show.showlog", [folder / "results.pdf"])
        pdf = QPdfDocument()
        pdf.load(str(folder / "results.pdf"))
        side_by_side(pdf).save(str(out / "results.png"))
        pdf.close()


if __name__ == "__main__":
    main()
