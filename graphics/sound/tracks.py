"""Measures a music track once on each machine: how loud it is, and where its sound starts and ends."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import msgspec
import numpy as np
from platformdirs import user_cache_path

from graphics.sound.files import Block, UnreadableSound, in_steps, length_of, read_blocks
from graphics.sound.loudness import MAX_BOOST_DB, STEP_FRAMES, gain_for, measure
from graphics.sound.synth import RATE
from showctl.files import replace_file
from showctl.protocol.panels import Media

SILENT = 10 ** (-66 / 20)
QUIET = 10 ** (-38 / 20)
"""For a peak, once the track is levelled. Below this, an ending sounds like a gap in a full room."""
MAX_REST_FRAMES = RATE // 2
"""A quiet end that is no longer than this may be a rest in a loop, and is kept."""
MAX_PADDING_FRAMES = RATE // 20
MIN_TRACK_FRAMES = RATE // 4


class Measures(msgspec.Struct, frozen=True):
    gain: float
    first: int
    last: int
    """The frames between which it is played."""


@lru_cache(1024)
def measures_of(track: Media) -> Measures:
    """It blocks while a new track is decoded. Raises `UnreadableSound`, also for one that is silent."""
    if not track.sha256:
        return measure_track(track.path)
    saved = user_cache_path("showctl") / "tracks-1" / f"{track.sha256}.json"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(saved.read_bytes(), type=Measures)
    measures = measure_track(track.path)
    with suppress(OSError):
        replace_file(saved, msgspec.json.encode(measures), private=True)
    return measures


@lru_cache(256)
def has_sound(clip: Media) -> bool:
    """False for a video with no sound, or with a silent one."""
    with suppress(UnreadableSound):
        return any(np.abs(block).max() > SILENT for block in read_blocks(clip.path, clip.start, clip.end))
    return False


def is_there(track: Media) -> bool:
    return os.path.isfile(track.path)  # noqa: PTH113 (`Path.is_file` raises for a folder that may not be read)


def measure_track(path: str) -> Measures:
    peaks: list[float] = []
    sounding: list[int] = []

    def noting_peaks() -> Iterator[Block]:
        for number, step in enumerate(in_steps(read_blocks(path), STEP_FRAMES)):
            levels = np.abs(step).max(axis=1)
            peaks.append(float(levels.max()))
            if len(heard := np.flatnonzero(levels > SILENT) + number * STEP_FRAMES):
                sounding[:] = sounding[0] if sounding else int(heard[0]), int(heard[-1]) + 1
            yield step

    loudness, peak, _ = measure(noting_peaks())
    if loudness is None or not sounding:
        raise UnreadableSound(path)
    gain, (first, last) = gain_for(loudness, peak, MAX_BOOST_DB), sounding
    # An AAC encoder pads the end, and only the file's stated length says by how much.
    if 0 < last - (stated := round(length_of(path) * RATE)) <= MAX_PADDING_FRAMES:
        last = stated
    if len(loud := np.flatnonzero(np.array(peaks) * gain > QUIET)):
        start, end = int(loud[0]) * STEP_FRAMES, (int(loud[-1]) + 1) * STEP_FRAMES
        first = start if start - first > MAX_REST_FRAMES else first
        last = end if last - end > MAX_REST_FRAMES else last
    if last - first < MIN_TRACK_FRAMES:
        raise UnreadableSound(path)
    return Measures(gain, first, last)
