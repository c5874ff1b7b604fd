"""Reads the sound of an audio or video file, a piece at a time."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from graphics.sound.synth import RATE

Block = NDArray[np.float32]
"""A row for each instant and a column for each ear. Full scale is 1."""
T = TypeVar("T", bound=np.generic)
RUN_UP_SECONDS = 0.5
"""A decoder needs some sound before the place that is sought."""


class UnreadableSound(Exception):
    pass


def read_blocks(path: str, start: float = 0, end: float | None = None) -> Iterator[Block]:
    """The sound from `start` to `end`, in seconds. A silent video gives nothing. Raises `UnreadableSound`."""
    first, last = round(start * RATE), None if end is None else round(end * RATE)
    for place, block in _placed_blocks(path, start):
        if last is not None and place >= last:
            return
        if len(piece := block[max(0, first - place) : None if last is None else last - place]):
            yield piece


def length_of(path: str) -> float:
    """The seconds that the file says it lasts, or 0. Raises `UnreadableSound`."""
    import av

    try:
        with av.open(path, metadata_errors="replace") as container:
            return float((container.duration or 0) / av.time_base)
    except (av.FFmpegError, OSError) as error:
        raise UnreadableSound(path) from error


def _placed_blocks(path: str, start: float) -> Iterator[tuple[int, Block]]:
    """Blocks from somewhat before `start`, each with the number of its first sample."""
    import av  # A display that plays no sound need not hold a second copy of FFmpeg.

    try:
        with av.open(path, metadata_errors="replace") as container:
            if not container.streams.audio:
                return
            origin, place = (container.start_time or 0) / av.time_base, None
            if start > RUN_UP_SECONDS:
                container.seek(round((origin + start - RUN_UP_SECONDS) * av.time_base))
            resampler = av.AudioResampler("flt", "stereo", RATE)
            for packet in container.demux(container.streams.audio[0]):
                try:
                    frames = packet.decode()
                except av.InvalidDataError:
                    continue  # Tags and padding in an MP3 read as bad packets.
                for frame in frames:
                    if place is None:
                        place = round(((frame.time or 0) - origin) * RATE)
                        if (late := place - round(start * RATE)) > 0:
                            # A video's sound may begin after its picture.
                            yield place - late, np.zeros((min(late, 60 * RATE), 2), np.float32)
                    for piece in resampler.resample(frame):
                        yield place, np.asarray(piece.to_ndarray(), np.float32).reshape(-1, 2)
                        place += piece.samples
            for piece in resampler.resample(None):
                yield place or 0, np.asarray(piece.to_ndarray(), np.float32).reshape(-1, 2)
    except (av.FFmpegError, OSError, ValueError) as error:
        raise UnreadableSound(path) from error


def in_steps(blocks: Iterator[NDArray[T]], frames: int) -> Iterator[NDArray[T]]:
    """The same sound in blocks of this length. The last may be shorter."""
    held: list[NDArray[T]] = []
    count = 0
    for block in blocks:
        held.append(block)
        count += len(block)
        if count >= frames:
            whole = np.concatenate(held) if len(held) > 1 else block
            used = count - count % frames
            yield from (whole[place : place + frames] for place in range(0, used, frames))
            held, count = [whole[used:]], count - used
    if count:
        yield np.concatenate(held)
