"""Measures a clip's loudness as ITU-R BS.1770 does, and finds the gain that makes all clips equally loud."""

import wave
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphics.sound.files import Block, in_steps, read_blocks
from graphics.sound.synth import RATE
from showctl.protocol.panels import Media

TARGET_LUFS = -18.0
CEILING_DB = -1.0
MAX_BOOST_DB = 24.0
MAX_BOOSTED_SECONDS = 600
"""A boost needs a copy of the sound, so a longer clip is only ever made quieter."""
STEP_FRAMES = RATE // 10
SILENCE_LUFS, PAUSE_LU = -70, -10
K_FILTERS = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)
K_FILTER_RATE = 48_000


def measure(blocks: Iterable[Block]) -> tuple[float | None, float, float]:
    """The loudness in LUFS, or None for silence; the highest sample; and the length in seconds."""
    powers, peak, frames = [], 0.0, 0
    for step in in_steps(iter(blocks), STEP_FRAMES):
        powers.append(step_power(step))
        peak, frames = max(peak, float(np.abs(step).max())), frames + len(step)
    width = max(1, min(4, len(powers)))
    windows = np.convolve(powers or [0.0], np.ones(width) / width, "valid")
    heard = windows[windows > 10 ** ((SILENCE_LUFS + 0.691) / 10)]
    if not len(heard):
        return None, peak, frames / RATE
    return (
        -0.691 + 10 * float(np.log10(heard[heard > heard.mean() * 10 ** (PAUSE_LU / 10)].mean())),
        peak,
        frames / RATE,
    )


def step_power(step: Block) -> float:
    """The power of a tenth of a second, weighted as the ear hears it."""
    spectrum = np.abs(np.fft.rfft(step, STEP_FRAMES, axis=0)) ** 2
    return 2 * float(_weights() @ spectrum.sum(axis=1)) / STEP_FRAMES**2


@lru_cache(256)
def gain_of(media: Media) -> float:
    """What the part that is played is multiplied by. It blocks, and raises `UnreadableSound`."""
    loudness, peak, seconds = measure(read_blocks(media.path, media.start, media.end))
    if loudness is None:
        return 1.0
    return gain_for(loudness, peak, MAX_BOOST_DB if seconds <= MAX_BOOSTED_SECONDS else 0)


def gain_for(loudness: float, peak: float, max_boost_db: float) -> float:
    """What brings a sound to the target, or as near as its highest sample allows."""
    return min(10 ** (min(TARGET_LUFS - loudness, max_boost_db) / 20), max(1.0, 10 ** (CEILING_DB / 20) / peak))


def levelled(media: Media) -> Iterator[NDArray[np.int16]]:
    """The sound of the part that is played. Raises `UnreadableSound`."""
    gain = gain_of(media)
    for block in read_blocks(media.path, media.start, media.end):
        yield (np.clip(block * gain, -1, 1) * 32767).astype(np.int16)


def write_wave(path: Path, blocks: Iterable[NDArray[np.int16]]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for block in blocks:
            file.writeframes(block.tobytes())


@cache
def _weights() -> NDArray[np.float64]:
    """How much of the power at each frequency of a step counts."""
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(STEP_FRAMES, 1 / RATE) / K_FILTER_RATE)
    responses = [np.polyval(top[::-1], delay) / np.polyval(bottom[::-1], delay) for top, bottom in K_FILTERS]
    return np.asarray(np.abs(responses[0] * responses[1]) ** 2, np.float64)
