"""A program that makes the logo and people's pictures as browsers get them, so that the gateway needs no Qt.

It reads a MessagePack list of kinds and paths, and writes a list of the files' bytes: none for one that is unreadable.
"""

import os
import sys

import msgspec
from PySide6.QtCore import QBuffer, QRectF, QSize, QSizeF
from PySide6.QtGui import QGuiApplication, QImage

from graphics.art.brushes import blank, painting, resized
from graphics.art.emblems import draw_logo, plated_size
from graphics.media.emblems import logo_of, portrait_of

PORTRAIT_SIZE, LOGO_ROOM = QSize(256, 256), QSizeF(700, 240)
JPEG_QUALITY = 88


def small_portrait(path: str) -> bytes:
    """A JPEG."""
    portrait = portrait_of(path)
    return _encoded(resized(portrait, PORTRAIT_SIZE), "JPEG", JPEG_QUALITY) if portrait else b""


def small_logo(path: str) -> bytes:
    """A PNG, on its plate."""
    if (logo := logo_of(path)) is None:
        return b""
    size = plated_size(logo.aspect, LOGO_ROOM)
    image = blank(size.width(), size.height())
    with painting(image) as painter:
        draw_logo(painter, QRectF(image.rect()), path, 0.5, on_dark=False)
    return _encoded(image, "PNG")


def _encoded(image: QImage, kind: str, quality: int = -1) -> bytes:
    buffer = QBuffer()
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    # An SVG may have text, and fonts need an application. On Windows, only the desktop's own plug-in finds them.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    _application = QGuiApplication(["small-copies", "-platform", platform])
    wanted = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[tuple[str, str]])
    copies = [small_logo(path) if kind == "logo" else small_portrait(path) for kind, path in wanted]
    sys.stdout.buffer.write(msgspec.msgpack.encode(copies))


if __name__ == "__main__":
    main()
