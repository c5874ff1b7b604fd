"""Mixes a show's music: it fades from one playlist to the next, and ducks under stings and clips."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from graphics.sound import THINK
from graphics.sound.files import Block
from graphics.sound.music import Wanted
from graphics.sound.playlist import Piece, PlaylistReader, own_bed
from graphics.sound.synth import RATE, Samples
from graphics.sound.tracks import has_sound
from showctl.protocol.music import Playlist, loudness_factor
from showctl.protocol.panels import Media

BED_DB = {"titles": -3, "winner": -1, "questions": -9, THINK: -2}
"""The host talks over these. At level 100, any other playlist is as loud as a clip."""
STING_DUCK_DB, CLIP_DUCK_DB = -10, -16
CROSSFADE_SECONDS, LEVEL_SECONDS = 1.2, 0.5
DUCK_SECONDS, CLIP_DUCK_SECONDS, RECOVERY_SECONDS = 0.08, 0.3, 1.2
MAX_DRIFT_SECONDS = 10
"""Show time stands still while a controller restarts. Music that has played on through that does not jump back."""
KNEE, CEILING = 0.7, 0.87
Feed = Callable[[Iterator[Piece]], Iterator[Piece | None]]
"""Hands on a playlist's pieces. It gives None while the next is not ready."""


class Fader:
    """A factor from 0 to 1 that moves at a steady speed."""

    def __init__(self, value: float) -> None:
        self.value = self._target = value
        self._step = 0.0

    def move(self, target: float, seconds: float) -> None:
        """`seconds` is how long the whole way from 0 to 1 would take."""
        self._target, self._step = target, 1 / (max(seconds, 0.02) * RATE)

    @property
    def is_out(self) -> bool:
        return self.value == self._target == 0

    def take(self, frames: int) -> Block:
        """Its value for each of the next frames, as a column."""
        reach = np.arange(1, frames + 1) * self._step
        values = np.clip(self._target, self.value - reach, self.value + reach)
        self.value = float(values[-1])
        return np.asarray(values[:, None], np.float32)


class Voice:
    """One playlist that is sounding."""

    def __init__(self, name: str, style: str, pieces: Iterator[Piece | None]) -> None:
        self.name, self.style, self.fader, self.track = name, style, Fader(0), ""
        self.position: float | None = None
        """How many seconds into its playlist it is. None until it has been heard."""
        self._pieces, self._held = pieces, np.zeros((0, 2), np.float32)

    def take(self, frames: int, position: float) -> Block:
        """`position` is where it should be."""
        while len(self._held) < frames and (piece := next(self._pieces, None)):
            self._held, self.track = np.concatenate([self._held, piece.sound]), piece.track
        sound, self._held = self._held[:frames], self._held[frames:]
        if not len(sound):
            self.fader.value = 0
            return np.zeros((frames, 2), np.float32)
        self.position = (position if self.position is None else self.position) + len(sound) / RATE
        gain = np.sin(self.fader.take(frames) * np.float32(np.pi / 2)) * _factor(BED_DB.get(self.name, 0))
        return np.asarray(np.pad(sound, ((0, frames - len(sound)), (0, 0))) * gain, np.float32)


class Mixer:
    def __init__(self, feed: Feed = iter) -> None:
        self.unplayable: set[Media] = set()
        self._feed = feed
        self._playlists: dict[str, tuple[Media, ...]] = {}
        self._wanted: Wanted | None = None
        self._voices: list[Voice] = []
        self._lead: Voice | None = None
        self._level, self._fade, self._clip_duck, self._sting_duck = Fader(0), Fader(1), Fader(1), Fader(1)
        self._sting_frames, self._now = 0, 0.0

    @property
    def track(self) -> str:
        """What the crew are told is playing."""
        if self._lead is None:
            return ""
        if self._clip_duck.is_out:
            return "Silent for the clip"
        return "Thinking music" if self._lead.name == THINK else self._lead.track

    def load(self, playlists: Iterable[Playlist]) -> None:
        self._playlists = {each.name: each.tracks for each in playlists}

    def follow(self, wanted: Wanted | None) -> None:
        """None fades everything out."""
        is_first, self._wanted = self._wanted is None and not self._voices, wanted
        if wanted is None:
            return
        music, has_clip = wanted.music, wanted.clip is not None and has_sound(wanted.clip)
        duck = 1 if not has_clip else _factor(CLIP_DUCK_DB) if wanted.under_clip else 0
        for fader, target, seconds in (
            (self._level, loudness_factor(music.levels.music), LEVEL_SECONDS),
            (self._fade, 0 if music.faded else 1, music.fade_seconds),
            (self._clip_duck, duck, CLIP_DUCK_SECONDS if has_clip else RECOVERY_SECONDS),
        ):
            fader.move(target, seconds)
            if is_first:
                fader.value = target

    def duck(self, seconds: float) -> None:
        """Makes room for a sting that starts now."""
        self._sting_frames = max(self._sting_frames, round(seconds * RATE))

    def take(self, frames: int, now: float) -> Block:
        """The next frames, of which the first is heard at show time `now`."""
        self._now = now
        self._choose_lead()
        position = now - self._wanted.music.since if self._wanted else 0
        sound = np.zeros((frames, 2), np.float32)
        for voice in self._voices:
            sound += voice.take(frames, position)
        self._voices = [voice for voice in self._voices if not voice.fader.is_out]
        gain = self._level.take(frames) * self._fade.take(frames) ** 2 * self._clip_duck.take(frames)
        return limited(sound * gain * self._under_stings(frames))

    def _under_stings(self, frames: int) -> Block:
        ducked, parts = min(frames, self._sting_frames), []
        self._sting_frames -= ducked
        for length, target, seconds in (
            (ducked, _factor(STING_DUCK_DB), DUCK_SECONDS),
            (frames - ducked, 1, RECOVERY_SECONDS),
        ):
            if length:
                self._sting_duck.move(target, seconds)
                parts.append(self._sting_duck.take(length))
        return np.concatenate(parts)

    def _choose_lead(self) -> None:
        wanted, self._lead = self._wanted, None
        if wanted and (name := wanted.music.playlist) in self._playlists:
            # A user's tracks are the same in every style.
            style = "" if any(track.path for track in self._playlists[name]) else wanted.style
            position = self._now - wanted.music.since
            for voice in self._voices:
                is_in_time = voice.position is None or abs(voice.position - position) <= MAX_DRIFT_SECONDS
                if (voice.name, voice.style) == (name, style) and is_in_time:
                    self._lead = voice
            if self._lead is None:
                self._lead = Voice(name, style, self._feed(self._read(name, wanted)))
                self._voices.append(self._lead)
        for voice in self._voices:
            voice.fader.move(1 if voice is self._lead else 0, CROSSFADE_SECONDS)

    def _read(self, name: str, wanted: Wanted) -> Iterator[Piece]:
        reader = PlaylistReader(lambda: self._playlists.get(name, ()), own_bed(name, wanted.style), self.unplayable)
        return reader.pieces(lambda: self._now - wanted.music.since)


def limited(sound: Block) -> Block:
    """Rounds off the peaks that would come too near full scale."""
    over, room = np.maximum(np.abs(sound) - KNEE, 0), CEILING - KNEE
    return np.asarray(sound - np.sign(sound) * (over - room * np.tanh(over / room)), np.float32)


def duck_seconds(sting: Samples) -> float:
    """How long a sting is loud. The music returns under its echo."""
    levels = np.abs(sting.astype(np.int32)).max(axis=1)
    return float(np.flatnonzero(levels > levels.max() / 8).max(initial=0)) / RATE


def _factor(decibels: float) -> float:
    return float(10 ** (decibels / 20))
