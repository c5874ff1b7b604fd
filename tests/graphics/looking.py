"""Reads a picture as the audience would: what is visible, and where."""

from fractions import Fraction
from functools import cache
from urllib.parse import unquote

import av
import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage

from graphics.art.requests import decode_request
from graphics.canvas import Canvas
from screens.contact_sheet import moments
from showctl.protocol.outputs import OutputSettings

SMALL = QSize(640, 360)
scenes = cache(moments)


def canvas_for(kind="programme", size=SMALL, **settings):
    return Canvas(OutputSettings(kind=kind, **settings), size)


def visible(picture, name):
    def walk(item):
        if item.isVisible() and item.opacity() > 0:
            if item.objectName() == name:
                yield item
            for child in item.childItems():
                yield from walk(child)

    return list(walk(picture.root))


def texts(picture):
    return [text for item in visible(picture, "words") if (text := item.property("text"))]


def request_of(item):
    """What an item of words asked to have painted."""
    return decode_request.decode(unquote(item.property("address").rpartition("/")[2]))


def in_frame(picture, item, rect=None):
    return item.mapRectToItem(picture.root, QRectF(0, 0, item.width(), item.height()) if rect is None else rect)


def pixels(image, format=QImage.Format.Format_RGBA8888):
    image = image.convertToFormat(format)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(np.int16)


def alike(one, other):
    """Qt does not always smooth the edges of a letter in the same way."""
    apart = np.abs(pixels(one) - pixels(other))
    return apart.reshape(one.height() // 8, 8, one.width() // 8, 8, 4).mean(axis=(1, 3)).max() < 12


def share_near(image, colour):
    """How much of an image is about this red, green and blue."""
    return (np.abs(pixels(image)[..., :3] - colour).max(axis=2) < 40).mean()


def write_picture(path, colour="magenta"):
    image = QImage(800, 600, QImage.Format.Format_RGB32)
    image.fill(colour)
    assert image.save(str(path))
    return path


def write_video(path):
    """One second of magenta, and then two of green."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", Fraction(10), width=160, height=96)
        for number in range(30):
            frame = np.full((96, 160, 3), (255, 0, 255) if number < 10 else (0, 255, 0), np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        container.mux(stream.encode(None))
    return path


def write_tone(path, seconds=1.0):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("pcm_s16le", 22050, layout="mono")
        tone = (12000 * np.sin(np.arange(round(22050 * seconds)) * 2 * np.pi * 1000 / 22050)).astype(np.int16)
        frame = av.AudioFrame.from_ndarray(tone[None], format="s16", layout="mono")
        frame.sample_rate = 22050
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def sheet_with(*media):
    """A board whose first column has these files."""
    rows = [
        f"1,Topic {column},Clue {column}{row},Response,{media[row - 1] if column == 'A' and row <= len(media) else ''}"
        for column in "ABCDEF"
        for row in range(1, 6)
    ]
    return "\n".join(["round,category,clue,response,media", *rows, "final,Last,Final clue,Response,"])
