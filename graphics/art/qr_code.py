"""A QR code that a phone can read from a projection."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from graphics.art.brushes import BLACK, WHITE, blank, painting

QUIET_MODULES = 2


def qr_code(text: str, side: int) -> QImage:
    """Black on white in every theme. Each module is a whole number of pixels, so that its edges are sharp."""
    # Only a show with a crowd needs it.
    import segno

    rows = segno.make_qr(text).matrix
    module = max(1, side // (len(rows) + 2 * QUIET_MODULES))
    image, margin = blank(side, side), (side - module * len(rows)) // 2
    image.fill(WHITE)
    with painting(image) as painter:
        for y, row in enumerate(rows):
            for x, is_dark in enumerate(row):
                if is_dark:
                    painter.fillRect(QRect(margin + x * module, margin + y * module, module, module), BLACK)
    return image
