"""What the show's speakers played: stings, thinking music and the sound of clips."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from graphics.render.recording import Recording
from graphics.sound import THINK, audible, thinking
from graphics.sound.bank import load_sounds, read_audio
from graphics.sound.synth import RATE, Samples

MAX_CLIP_SECONDS = 1800


class Passage(NamedTuple):
    """A stretch of one sound, in samples of show time. `source` is a sound's name or a clip's path."""

    source: str
    origin: int
    """When the source's first sample would have played."""
    start: int
    end: int


class Soundtrack:
    def __init__(self, recording: Recording, first: int, last: int, end: float) -> None:
        self._sounds, unreadable = load_sounds(recording.theme)
        self._unplayable = recording.unplayable
        self._unplayable.update(unreadable)
        self._videos: set[str] = set()
        """These may have no sound."""
        self._passages = list(self._find(recording, first, last, end))
        self._clip = lru_cache(2)(lambda path: read_audio(path, MAX_CLIP_SECONDS))

    def mix(self, start: int, end: int) -> Samples:
        mixed = np.zeros((end - start, 2), np.int32)
        for passage in self._passages:
            if (low := max(start, passage.start)) >= (high := min(end, passage.end)):
                continue
            samples = self._sounds[passage.source] if passage.source in self._sounds else self._clip(passage.source)
            if samples is None:
                if passage.source not in self._videos:
                    self._unplayable.add(passage.source)
                continue
            places = np.arange(low, high) - passage.origin
            piece = samples[places % len(samples) if passage.source == THINK else places[places < len(samples)]]
            mixed[low - start : low - start + len(piece)] += piece
        return mixed.clip(-32768, 32767).astype(np.int16)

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
                if card.media.kind == "video":
                    self._videos.add(card.media.path)
                yield Passage(card.media.path, start - round(playback.at(record.time) * RATE), start, stop)
