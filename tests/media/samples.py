"""Small real pictures, sounds and clips of each kind."""

from fractions import Fraction

import av
import numpy as np
from PySide6.QtGui import QImage

SOUNDS = {
    ".mp3": "libmp3lame",
    ".wav": "pcm_s16le",
    ".flac": "flac",
    ".m4a": "aac",
    ".aac": "aac",
    ".opus": "libopus",
    ".aiff": "pcm_s16be",
    ".wma": "wmav2",
}
CLIPS = {
    ".mp4": "libx264",
    ".mov": "libx264",
    ".mkv": "libx264",
    ".webm": "libvpx",
    ".avi": "mpeg4",
    ".wmv": "wmv2",
    ".gif": "gif",
}
PICTURES = (".png", ".jpg", ".webp", ".bmp", ".tiff", ".svg")
RATE = 48_000


def write_sample(path, seconds=4, size=(160, 120)):
    noise = np.random.default_rng(1)
    width, height = size
    pixels = noise.integers(1, 255, (height, width, 3), dtype=np.uint8)
    if path.suffix == ".svg":
        path.write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>')
    elif path.suffix in PICTURES:
        assert QImage(pixels.data, width, height, QImage.Format.Format_RGB888).save(str(path))
    elif path.suffix in SOUNDS:
        with av.open(str(path), "w") as file:
            stream = file.add_stream(SOUNDS[path.suffix], RATE, layout="mono", bit_rate=64_000)
            samples = noise.integers(-9000, 9000, (1, seconds * RATE), dtype=np.int16)
            frame = av.AudioFrame.from_ndarray(samples, format="s16", layout="mono")
            frame.sample_rate, frame.pts, frame.time_base = RATE, 0, Fraction(1, RATE)
            file.mux([*stream.encode(frame), *stream.encode(None)])
    else:
        # With its index at the front, half of a clip still opens.
        options = {"movflags": "faststart"} if path.suffix == ".mp4" else {}
        with av.open(str(path), "w", options=options) as file:
            pixel_format = "rgb8" if path.suffix == ".gif" else "yuv420p"
            stream = file.add_stream(CLIPS[path.suffix], 10, width=width, height=height, pix_fmt=pixel_format)
            for number in range(seconds * 10):
                file.mux(stream.encode(av.VideoFrame.from_ndarray(np.roll(pixels, number * 3, 1), format="rgb24")))
            file.mux(stream.encode(None))
    return path
