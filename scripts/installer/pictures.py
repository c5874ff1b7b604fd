"""Draws the installer's icon and pictures from the product's icon."""

from pathlib import Path

from PIL import Image
from PIL.ImageQt import fromqimage
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from consoles.style import BACKGROUND
from setup_environment import ROOT

ICON = ROOT / "consoles" / "web" / "pages" / "icon.svg"
ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
# Twice the height that NSIS shows at 100%, since most laptops' screens are scaled up.
SIDE_SIZE = (280, 628)


def write_icon(path: Path) -> None:
    *smaller, largest = map(_draw, ICON_SIZES)
    largest.save(path, sizes=[(size, size) for size in ICON_SIZES], append_images=smaller, bitmap_format="bmp")


def write_side_picture(path: Path) -> None:
    picture, icon = Image.new("RGB", SIDE_SIZE, BACKGROUND), _draw(256)
    picture.paste(icon, ((picture.width - icon.width) // 2, picture.height // 6), icon)
    picture.save(path)


def _draw(size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    return fromqimage(image)
