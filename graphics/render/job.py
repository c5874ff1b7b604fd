"""Carries out one `showctl render`."""

import sys
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from pathlib import Path

import av
from PySide6.QtCore import QSize
from rich.console import Console
from rich.progress import track

from graphics.render.camera import Camera
from graphics.render.recording import Recording
from graphics.render.soundtrack import Soundtrack
from graphics.render.video import VideoFile
from graphics.sound.synth import RATE
from showctl.client.jobs import Progress
from showctl.errors import Unusable
from showctl.files import replacing
from showctl.offline import Timeline
from showctl.protocol.outputs import RenderOrder

FRAMES_PER_PROGRESS = 10
TAIL_SECONDS = 3
"""The last record needs time to be seen."""


def render(order: RenderOrder, progress: Progress | None = None) -> str:
    """Renders, and returns a line that says what it wrote. A file of that name is replaced only by a finished one.

    Without `progress`, a bar is drawn in the terminal.
    """
    timeline, target = Timeline(Path(order.log)), Path(order.target)
    if timeline.damage:
        print(timeline.damage, file=sys.stderr)
    last = len(timeline.records) if order.last is None else order.last
    for seq in (order.first, last):
        timeline.show_at(seq)
    size = QSize(order.height * 16 // 9, order.height)
    still = target.suffix.casefold() == ".png"
    recording = Recording(timeline, last if still else order.first, last)
    camera = Camera(recording, order.output, size)
    try:
        with replacing(target) as draft:
            if still:
                camera.jump_to(last, settled=True)
                if not camera.draw()[0].save(str(draft), "PNG"):  # type: ignore[call-overload]
                    raise OSError(0, "The disk may be full")
                made = f"the frame after record {last}"
            else:
                video = VideoFile(draft, size, Fraction(order.rate), prores=target.suffix.casefold() == ".mov")
                try:
                    frames = _write_frames(recording, camera, video, order.first, last, Fraction(order.rate), progress)
                    made = f"{frames:,} frames"
                finally:
                    video.close()
    except (OSError, av.FFmpegError) as error:
        raise Unusable(f"{target} cannot be written: {error.strerror}. Choose another place.") from None
    for problem in recording.file_problems():
        print(problem, file=sys.stderr)
    return f"Wrote {target}: {made}."


def _frame_numbers(frames: int, progress: Progress | None) -> Iterator[int]:
    if progress is None:
        yield from track(range(frames), "Rendering", console=Console(stderr=True))
        return
    for number in range(frames):
        if number % FRAMES_PER_PROGRESS == 0:
            progress(number / frames, f"Frame {number + 1:,} of {frames:,}")
        yield number


def _write_frames(
    recording: Recording,
    camera: Camera,
    video: VideoFile,
    first: int,
    last: int,
    rate: Fraction,
    progress: Progress | None,
) -> int:
    start, end = recording.records[first - 1].time, recording.records[last - 1].time + TAIL_SECONDS
    frames = ceil(round((end - start) * rate, 6))
    soundtrack = Soundtrack(recording, first, last, end + 1)
    camera.jump_to(first, settled=first > 1)
    heard = origin = round(start * RATE)
    for number in _frame_numbers(frames, progress):
        camera.advance_to(start + float(number / rate), last)
        frame, changed = camera.draw()
        video.add_frame(frame, changed=changed)
        if number % 30 == 29 or number == frames - 1:
            until = origin + round((number + 1) / rate * RATE)
            video.add_sound(soundtrack.mix(heard, until))
            heard = until
    return frames
