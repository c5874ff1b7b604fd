"""What the show's speakers played: music, stings and the sound of clips."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from graphics.render.recording import Recording
from graphics.sound import THINK, audible, thinking
from graphics.sound.bank import load_sounds
from graphics.sound.files import Block, UnreadableSound, in_steps
from graphics.sound.loudness import levelled
from graphics.sound.mixer import Mixer, duck_seconds, limited
from graphics.sound.music import Wanted, wanted_for, with_thinking_music
from graphics.sound.synth import RATE, Samples
from showctl.protocol.music import Music, loudness_factor
from showctl.protocol.panels import Media

MAX_CLIP_SECONDS = 1800
FULL_SCALE = 32767


class Passage(NamedTuple):
    """A stretch of one sound, in samples of show time. `source` is a sound's name, or a clip."""

    source: str | Media
    origin: int
    """When the source's first sample would have played."""
    start: int
    end: int
    gain: float = 1
    fade: tuple[int, int] | None = None
    """When it begins to fade out, and when it is silent."""


class Change(NamedTuple):
    """What one record tells the mixer."""

    start: int
    wanted: Wanted
    duck_seconds: float


class Soundtrack:
    """It is read in order, from its start."""

    def __init__(self, recording: Recording, first: int, last: int, end: float) -> None:
        self._sounds, unreadable = load_sounds(recording.theme)
        self._unplayable = recording.unplayable
        self._unplayable.update(unreadable)
        self._playlists, self._mixer = with_thinking_music(recording.playlists, recording.theme), Mixer()
        self._mixer.load(self._playlists)
        self.passages: list[Passage] = []
        self.changes: list[Change] = []
        self._find(recording, first, last, end)
        self._to_come = deque(self.changes)
        self._clip = lru_cache(2)(self._read_clip)

    def mix(self, start: int, end: int) -> Samples:
        return self.together(self.music(start, end), self.effects(start, end))

    def together(self, music: Block, effects: Block) -> Samples:
        mixed = limited(music + effects) if self.changes else effects.clip(-1, 1)
        return np.rint(mixed * FULL_SCALE).astype(np.int16)

    def music(self, start: int, end: int) -> Block:
        if not self.changes:
            return np.zeros((end - start, 2), np.float32)
        sound = np.concatenate(list(self._music_between_changes(start, end)))
        self._unplayable.update(track.path for track in self._mixer.unplayable)
        return sound

    def effects(self, start: int, end: int) -> Block:
        """Everything but the music."""
        mixed = np.zeros((end - start, 2), np.float32)
        for passage in self.passages:
            if (low := max(start, passage.start)) >= (high := min(end, passage.end)):
                continue
            samples = self._sounds[passage.source] if isinstance(passage.source, str) else self._clip(passage.source)
            places = np.arange(low, high) - passage.origin
            places = places % len(samples) if passage.source == THINK else places[places < len(samples)]
            fade = np.interp(places + passage.origin, passage.fade, (1, 0))[:, None] ** 2 if passage.fade else 1
            mixed[low - start : low - start + len(places)] += samples[places] * (fade * passage.gain / FULL_SCALE)
        return mixed

    def _music_between_changes(self, start: int, end: int) -> Iterator[Block]:
        while start < end:
            while self._to_come and self._to_come[0].start <= start:
                change = self._to_come.popleft()
                self._mixer.follow(change.wanted)
                self._mixer.duck(change.duck_seconds)
            until = min(end, self._to_come[0].start) if self._to_come else end
            yield self._mixer.take(until - start, start / RATE)
            start = until

    def _read_clip(self, media: Media) -> Samples:
        """The part that is played, as loud as it was on air."""
        silence = np.zeros((0, 2), np.int16)
        try:
            blocks = in_steps(levelled(media), RATE)
            return np.concatenate([silence, *islice(blocks, MAX_CLIP_SECONDS)]).astype(np.int16, copy=False)
        except UnreadableSound:
            self._unplayable.add(media.path)
            return silence

    def _find(self, recording: Recording, first: int, last: int, end: float) -> None:
        records, thought, was_faded = recording.records[first - 1 : last], None, False
        for record, until in zip(records, [*(record.time for record in records[1:]), end], strict=True):
            view, start, stop = recording.view_at(record.seq), round(record.time * RATE), round(until * RATE)
            music, stings = view.music or Music(), sorted(audible(record.cues) & self._sounds.keys())
            if music.faded and not was_faded:
                self._fade_stings(start, start + 1 + round(music.fade_seconds * RATE))
            was_faded, gain = music.faded, loudness_factor(music.levels.stings)
            self.passages += (Passage(name, start, start, start + len(self._sounds[name]), gain) for name in stings)
            if wanted := wanted_for(view, self._playlists):
                seconds = max((duck_seconds(self._sounds[name]) for name in stings), default=0)
                self.changes.append(Change(start, wanted, seconds))
            thought = None if wanted or not thinking(view) else start if thought is None else thought
            if thought is not None and THINK in self._sounds:
                self.passages.append(Passage(THINK, thought, start, stop))
            if view.clip and view.playback and view.playback.since is not None:
                origin = start - round(view.playback.at(record.time) * RATE)
                self.passages.append(Passage(view.clip, origin, start, stop, loudness_factor(music.levels.clips)))

    def _fade_stings(self, start: int, end: int) -> None:
        self.passages = [
            each._replace(fade=(start, end)) if each.end > start and not each.fade else each for each in self.passages
        ]
