"""What the show's speakers played: stings, thinking music and the sound of clips."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from graphics.render.recording import Recording
from graphics.sound import THINK, audible, thinking
from graphics.sound.bank import load_sounds
from graphics.sound.files import UnreadableSound, in_steps
from graphics.sound.loudness import levelled
from graphics.sound.synth import RATE, Samples
from showctl.protocol.panels import Media

MAX_CLIP_SECONDS = 1800


class Passage(NamedTuple):
    """A stretch of one sound, in samples of show time. `source` is a sound's name, or a clip."""

    source: str | Media
    origin: int
    """When the source's first sample would have played."""
    start: int
    end: int


class Soundtrack:
    def __init__(self, recording: Recording, first: int, last: int, end: float) -> None:
        self._sounds, unreadable = load_sounds(recording.theme)
        self._unplayable = recording.unplayable
        self._unplayable.update(unreadable)
        self._passages = list(self._find(recording, first, last, end))
        self._clip = lru_cache(2)(self._read_clip)

    def mix(self, start: int, end: int) -> Samples:
        mixed = np.zeros((end - start, 2), np.int32)
        for passage in self._passages:
            if (low := max(start, passage.start)) >= (high := min(end, passage.end)):
                continue
            samples = self._sounds[passage.source] if isinstance(passage.source, str) else self._clip(passage.source)
            places = np.arange(low, high) - passage.origin
            piece = samples[places % len(samples) if passage.source == THINK else places[places < len(samples)]]
            mixed[low - start : low - start + len(piece)] += piece
        return mixed.clip(-32768, 32767).astype(np.int16)

    def _read_clip(self, media: Media) -> Samples:
        """The part that is played, as loud as it was on air."""
        silence = np.zeros((0, 2), np.int16)
        try:
            blocks = in_steps(levelled(media), RATE)
            return np.concatenate([silence, *islice(blocks, MAX_CLIP_SECONDS)]).astype(np.int16, copy=False)
        except UnreadableSound:
            self._unplayable.add(media.path)
            return silence

    def _find(self, recording: Recording, first: int, last: int, end: float) -> Iterator[Passage]:
        records, thought = recording.records[first - 1 : last], None
        for record, until in zip(records, [*(record.time for record in records[1:]), end], strict=True):
            view, start, stop = recording.view_at(record.seq), round(record.time * RATE), round(until * RATE)
            for name in audible(record.cues) & self._sounds.keys():
                yield Passage(name, start, start, start + len(self._sounds[name]))
            thought = None if not thinking(view) else start if thought is None else thought
            if thought is not None and THINK in self._sounds:
                yield Passage(THINK, thought, start, stop)
            card, playback = view.stage.card, view.playback
            if card and card.media and playback and playback.since is not None and not view.slide:
                yield Passage(card.media, start - round(playback.at(record.time) * RATE), start, stop)
