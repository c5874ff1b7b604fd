"""Turns a playlist into sound without end or gap. It holds a fraction of a second at a time."""

from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from graphics.sound import THINK
from graphics.sound.files import Block, UnreadableSound, in_steps, read_blocks
from graphics.sound.synth import RATE
from graphics.sound.tracks import Measures, is_there, measures_of
from showctl.protocol.music import MOMENTS
from showctl.protocol.panels import Media
from showctl.protocol.theme import STYLES

OWN_BEDS = Path(str(files("showctl.config") / "music"))
OWN_MEASURES = OWN_BEDS / "measures.json"
OWN_TRACK = "Built-in music"
JOIN_FRAMES = RATE // 100
"""One track overlaps the next by this much, which hides any click and is too short to upset a beat."""
PIECE_FRAMES = RATE // 5
_RISE = np.linspace(0, 1, JOIN_FRAMES, dtype=np.float32)[:, None]


class Piece(NamedTuple):
    sound: Block
    track: str
    """Its name for the crew."""


def own_bed(playlist: str, style: str) -> Media:
    moment = playlist if playlist in MOMENTS else "titles"
    name = THINK if playlist == THINK else f"{style if style in STYLES else STYLES[0]}-{moment}"
    return Media(str(OWN_BEDS / f"{name}.opus"), "audio", hint=OWN_TRACK)


class PlaylistReader:
    def __init__(self, tracks: Callable[[], Sequence[Media]], spare: Media, unplayable: set[Media]) -> None:
        """`tracks` is asked again for each track, since a file may arrive. `spare` plays if none of them can."""
        self._tracks, self._spare, self._unplayable = tracks, spare, unplayable

    def pieces(self, position: Callable[[], float]) -> Iterator[Piece]:
        """The sound from so many seconds in. It ends only if even the spare cannot be read."""
        # Measuring the tracks on the way takes time, after which the position is a later one.
        self._locate(position())
        first, skipped = self._locate(position())
        tail, failures = np.zeros((JOIN_FRAMES, 2), np.float32), 0
        for number in count(first):
            tracks = self._tracks()
            if failures > len(tracks):
                return
            track = self._spare if failures == len(tracks) else tracks[number % len(tracks)]
            failures += 1
            for index, block in enumerate(self._blocks(track, skipped)):
                if index == 0:
                    block[:JOIN_FRAMES] = block[:JOIN_FRAMES] * _RISE + tail * (1 - _RISE)
                else:
                    block = np.concatenate([tail, block])
                tail, failures = block[-JOIN_FRAMES:], 0
                yield Piece(block[:-JOIN_FRAMES], track.file.name)
            skipped = 0

    def _measures(self, track: Media) -> Measures | None:
        if track is self._spare:
            return msgspec.json.decode(OWN_MEASURES.read_bytes(), type=dict[str, Measures])[Path(track.path).name]
        try:
            if is_there(track):
                return measures_of(track)
        except UnreadableSound:
            self._unplayable.add(track)
        return None

    def _locate(self, seconds: float) -> tuple[int, int]:
        """The number of the track that is playing then, and how many of its frames have been played."""
        wanted = max(0, round(seconds * RATE))
        for tracks in (self._tracks(), [self._spare]):
            ends = [0]
            for track in tracks:
                measures = self._measures(track)
                ends.append(ends[-1] + (measures.last - measures.first - JOIN_FRAMES if measures else 0))
                if wanted < ends[-1]:
                    break
            if ends[-1]:
                place = wanted % ends[-1]
                number = int(np.searchsorted(ends, place, "right")) - 1
                return number, place - ends[number]
        return 0, 0

    def _blocks(self, track: Media, skipped: int) -> Iterator[Block]:
        """The levelled sound. The first block is long enough for a join at each end."""
        if (measures := self._measures(track)) is None:
            return
        start = min(measures.first + skipped, measures.last - 4 * JOIN_FRAMES)
        try:
            blocks = in_steps(read_blocks(track.path, start / RATE, measures.last / RATE), PIECE_FRAMES)
            if len(first := next(blocks, np.zeros((0, 2), np.float32))) >= 2 * JOIN_FRAMES:
                self._unplayable.discard(track)
                yield first * np.float32(measures.gain)
                yield from (block * np.float32(measures.gain) for block in blocks)
        except UnreadableSound:
            self._unplayable.add(track)
