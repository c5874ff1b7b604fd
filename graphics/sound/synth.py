"""A few instruments, a mixing desk and a room."""

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
Wave = NDArray[np.float64]
Samples = NDArray[np.int16]
"""A row for each instant, and a column for each ear."""
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
PEAK = 0.7


def pitch(note: str) -> float:
    """The frequency of a note such as `F#4` or `Bb2`."""
    steps = SEMITONES[note[0]] + ("#" in note) - ("b" in note) + 12 * (int(note[-1]) + 1)
    return float(440 * 2 ** ((steps - 69) / 12))


def times_of(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def gate(times: Wave, attack: float, release: float) -> Wave:
    levels: Wave = np.minimum(1, np.minimum(times / attack, (times[-1] - times) / release))
    return levels


def _struck(hertz: float, seconds: float, partials: tuple[tuple[float, float], ...]) -> Wave:
    """A struck note, from partials that each have a ratio and a level. The high ones fade first."""
    times = times_of(seconds)
    wave = np.zeros_like(times)
    for ratio, level in partials:
        wave += level * np.sin(2 * np.pi * hertz * ratio * times) * np.exp(-times * (3.5 + 1.6 * ratio) / seconds)
    return wave * gate(times, 0.002, 0.02)


def bell(hertz: float, seconds: float) -> Wave:
    return _struck(hertz, seconds, ((1, 1), (1.003, 0.4), (2, 0.45), (3.01, 0.2), (4.2, 0.12), (5.4, 0.06)))


def marimba(hertz: float, seconds: float) -> Wave:
    return _struck(hertz, seconds, ((1, 1), (3.9, 0.3), (9.2, 0.06)))


def bass(hertz: float, seconds: float) -> Wave:
    return _struck(hertz, seconds, ((1, 1), (2, 0.55), (3, 0.25), (4, 0.1)))


def brass(hertz: float, seconds: float) -> Wave:
    """Two players, not quite in tune, whose tone opens as they blow."""
    times = times_of(seconds)
    breath = gate(times, 0.03, min(0.3, seconds / 3))
    turns = 2 * np.pi * hertz * times + 0.25 * np.minimum(1, times * 2) * np.sin(2 * np.pi * 5.5 * times)
    wave = np.zeros_like(times)
    for tuning in (0.998, 1.002):
        # The sum of every harmonic of a sawtooth, each weaker than the last by `tone`.
        tone, angle = 0.84 * breath, turns * tuning
        wave += np.arctan2(tone * np.sin(angle), 1 - tone * np.cos(angle))
    return 0.5 * wave


def reed(hertz: float, seconds: float) -> Wave:
    times = times_of(seconds)
    wave = np.zeros_like(times)
    for harmonic in range(1, 16, 2):
        wave += np.sin(2 * np.pi * hertz * harmonic * times) / harmonic
    return wave * gate(times, 0.004, 0.04)


def drum(hertz: float, seconds: float) -> Wave:
    times = times_of(seconds)
    turns = 2 * np.pi * hertz * (times + 0.03 * (1 - np.exp(-times * 40)))
    wave: Wave = np.sin(turns) * np.exp(-times * 5 / seconds) * gate(times, 0.001, 0.02)
    return wave


def cymbal(seconds: float) -> Wave:
    times = times_of(seconds)
    hiss = np.diff(np.random.default_rng(1).normal(size=len(times) + 1))
    wave: Wave = 0.2 * hiss * np.exp(-times * 5 / seconds) * gate(times, 0.002, 0.02)
    return wave


class Mix:
    def __init__(self, seconds: float) -> None:
        self._track = np.zeros((round(seconds * RATE), 2))

    def add(self, start: float, wave: Wave, level: float = 1, pan: float = 0) -> None:
        """Mixes a sound in. What runs past the end wraps to the start, so that a loop has no gap."""
        places = (round(start * RATE) + np.arange(len(wave))) % len(self._track)
        self._track[places] += np.outer(wave * level, (1 - pan, 1 + pan))

    def finish(self, room: float, *, loop: bool = False, level: float = 1, dry_hertz: float = 0) -> Samples:
        """Returns the samples, with an echo that lasts `room` seconds. Below `dry_hertz` there is little echo."""
        tail = times_of(room)
        echo = np.random.default_rng(2).normal(size=(len(tail), 2)) * np.exp(-tail * 7 / room)[:, None]
        echo *= 0.4 / np.sqrt((echo**2).sum(axis=0))
        echo[0] = 1
        # An FFT is quick only at a round length.
        length = len(self._track) if loop else -(-(len(self._track) + len(tail)) // 8192) * 8192
        response = np.fft.rfft(echo, length, axis=0)
        if dry_hertz:
            response = 1 + (response - 1) * np.minimum(1, np.fft.rfftfreq(length, 1 / RATE) / dry_hertz)[:, None] ** 2
        spectrum = np.fft.rfft(self._track, length, axis=0) * response
        sound = np.fft.irfft(spectrum, length, axis=0)
        samples: Samples = (sound * (32767 * PEAK * level / np.abs(sound).max())).astype(np.int16)
        return samples
