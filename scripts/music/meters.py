"""Measures a long sound a block at a time: its level, true peak, clipping and clicks."""

import numpy as np
from numpy.typing import NDArray

from graphics.sound.files import Block
from graphics.sound.loudness import STEP_FRAMES, step_power
from graphics.sound.synth import RATE

SLICE_FRAMES = RATE // 100
GAP_DB = -66
"""A hundredth of a second with no peak above this is a gap."""
CLICK_FRAMES, CLICK_RATIO, MIN_CLICK = 240, 8, 0.004
"""A click is a jump in the wave, many times sharper than the 5 ms around it."""
OVERSAMPLING, TAPS = 4, 12
Mask = NDArray[np.bool_]


def decibels(factor: float) -> float:
    return 20 * float(np.log10(max(factor, 1e-9)))


def lufs(powers: NDArray[np.float64]) -> float:
    return -0.691 + decibels(float(powers.mean()) ** 0.5)


def stretches(mask: Mask) -> list[tuple[int, int]]:
    """The start and the end of each run of True."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], mask, [0]]))).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


class Meter:
    def __init__(self) -> None:
        self.true_peak, self.clipped = 0.0, 0
        self.clicks: list[float] = []
        """In seconds."""
        self._peaks: list[float] = []
        self._powers: list[float] = []
        self._before = np.zeros((2 * CLICK_FRAMES, 2), np.float32)

    @property
    def peaks(self) -> NDArray[np.float64]:
        """For each hundredth of a second."""
        return np.array(self._peaks)

    @property
    def powers(self) -> NDArray[np.float64]:
        """For each tenth of a second, weighted as for loudness."""
        return np.array(self._powers)

    @property
    def silent(self) -> Mask:
        return self.peaks < 10 ** (GAP_DB / 20)

    def add(self, block: Block) -> None:
        """Takes whole tenths of a second, and drops any remainder."""
        if not len(block := block[: len(block) // STEP_FRAMES * STEP_FRAMES]):
            return
        joined = np.concatenate([self._before, block])
        self._find_clicks(joined, len(self._peaks) * SLICE_FRAMES - len(self._before))
        self._before = joined[-len(self._before) :]
        highest = float(np.abs(block).max())
        self.true_peak = max(self.true_peak, highest, _between_samples(joined) if highest > self.true_peak / 2 else 0)
        self.clipped += int((np.abs(block) >= 0.999).sum())
        self._peaks += np.abs(block).reshape(-1, 2 * SLICE_FRAMES).max(axis=1).tolist()
        self._powers += map(step_power, block.reshape(-1, STEP_FRAMES, 2))

    def _find_clicks(self, sound: Block, origin: int) -> None:
        jumps = np.diff(sound.sum(axis=1, dtype=np.float64) / 2, 3)
        sums = np.cumsum(jumps**2)
        around = (sums[CLICK_FRAMES:] - sums[:-CLICK_FRAMES]) / CLICK_FRAMES
        middle = jumps[CLICK_FRAMES // 2 : -CLICK_FRAMES // 2]
        for place in np.flatnonzero((middle**2 > CLICK_RATIO**2 * around) & (np.abs(middle) > MIN_CLICK)):
            seconds = float(origin + place + CLICK_FRAMES // 2) / RATE
            if seconds > (self.clicks[-1] if self.clicks else 0) + 0.01:
                self.clicks.append(seconds)


def _between_samples(sound: Block) -> float:
    """The highest that the wave comes between its samples."""
    offsets = np.arange(-TAPS, TAPS) + np.arange(1, OVERSAMPLING)[:, None] / OVERSAMPLING
    kernels = np.sinc(offsets) * np.cos(np.pi * offsets / (2 * TAPS)) ** 2
    return max(float(np.abs(np.convolve(ear, kernel, "valid")).max()) for ear in sound.T for kernel in kernels)
