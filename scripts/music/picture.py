"""Draws a sound's peaks above its spectrogram."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from graphics.sound.files import Block
from graphics.sound.loudness import STEP_FRAMES
from graphics.sound.synth import RATE

WIDTH, WAVE_HEIGHT, BANDS = 1600, 240, 360
LOW_HERTZ, HIGH_HERTZ, RANGE_DB = 40, 20_000, 60


class SoundPicture:
    def __init__(self) -> None:
        self._columns: list[NDArray[np.float64]] = []
        self._bins = np.geomspace(LOW_HERTZ, HIGH_HERTZ, BANDS) * STEP_FRAMES / RATE

    def add(self, block: Block) -> None:
        steps = block[: len(block) // STEP_FRAMES * STEP_FRAMES].mean(axis=1).reshape(-1, STEP_FRAMES)
        spectra = np.abs(np.fft.rfft(steps * np.hanning(STEP_FRAMES))) * 4 / STEP_FRAMES
        self._columns.append(np.maximum.reduceat(spectra, self._bins.round().astype(int), axis=1))

    def save(self, path: Path, mix: NDArray[np.float64], music: NDArray[np.float64]) -> None:
        """The peaks of the mix are grey, and those of its music blue, both in decibels."""
        image = Image.new("RGB", (WIDTH, WAVE_HEIGHT + BANDS), "#101418")
        pen = ImageDraw.Draw(image)
        for peaks, colour in ((mix, "#C8CED6"), (music, "#2F7BFF")):
            for x, height in enumerate(_scaled(_across(peaks)) * WAVE_HEIGHT if len(peaks) else ()):
                pen.line((x, WAVE_HEIGHT, x, WAVE_HEIGHT - height), colour)
        heat = _scaled(_across(np.concatenate(self._columns)) * 10).T[::-1]
        colours = np.stack([heat * 1.6, heat**2 * 1.2, np.sin(heat * np.pi) / 2], axis=2).clip(0, 1)
        image.paste(Image.fromarray((colours * 255).astype(np.uint8)), (0, WAVE_HEIGHT))
        for tick in range(10):
            pen.text((tick * WIDTH / 10 + 2, 2), f"{tick * len(mix) / 1000:.0f} s", "#FFC233")
        image.save(path)


def _across(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.maximum.reduceat(values, np.arange(WIDTH) * len(values) // WIDTH)


def _scaled(levels: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray((1 + 20 * np.log10(levels + 1e-9) / RANGE_DB).clip(0, 1), np.float64)
