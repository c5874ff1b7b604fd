"""Writes our beds to `config/music`. Run it as `python -m music.compose` in `scripts`."""

from collections.abc import Iterator
from functools import cache
from random import Random

import av
import msgspec
import numpy as np

from graphics.sound import THINK
from graphics.sound.playlist import JOIN_FRAMES, OWN_BEDS, OWN_MEASURES
from graphics.sound.stings import Instrument, think
from graphics.sound.synth import RATE, Mix, Samples, Wave, pitch
from graphics.sound.tracks import measure_track
from music.scores import ROOTS, SCORES, Part, Score, Section

BARS = 8
"""In a section."""
STRUM_BEATS = 0.015
BITS_PER_SECOND = 56_000
Note = tuple[float, float, float, float]
"""The beat on which it starts, its frequency, its length in beats, and its level."""


def compose(score: Score) -> Samples:
    beat, chance = 60 / score.tempo, Random(1)
    mix = Mix(4 * BARS * len(score.sections) * beat)
    for number, section in enumerate(score.sections):
        for part in score.parts:
            if part.sections[number] == ".":
                continue
            for start, hertz, beats, level in _pattern(score, section, part) if part.pattern else _tune(section, part):
                late = score.swing if int(start * 4) % 4 == 2 else 0
                wave = _sound(part.instrument, hertz * 2**part.octave, beats * beat)
                touch = chance.uniform(0.85, 1)
                mix.add((4 * BARS * number + start + late) * beat, wave, part.level * level * touch, part.pan)
    return mix.finish(1.3, loop=True, dry_hertz=400)


@cache
def _sound(instrument: Instrument, hertz: float, seconds: float) -> Wave:
    return instrument(hertz, seconds)


def _pattern(score: Score, section: Section, part: Part) -> Iterator[Note]:
    for bar, chord in enumerate(section.chords.split()):
        notes, (root, fifth) = [*map(pitch, score.voicings[chord].split())], map(pitch, ROOTS[chord].split())
        marks = {".": [], "c": notes, "r": [root], "f": [fifth], "x": [part.hertz], "o": [part.hertz]}
        for step, mark in enumerate(part.pattern):
            for voice, hertz in enumerate([notes[int(mark) - 1]] if mark.isdigit() else marks[mark]):
                yield 4 * bar + step / 4 + voice * STRUM_BEATS, hertz, part.beats, 0.5 if mark == "o" else 1


def _tune(section: Section, part: Part) -> Iterator[Note]:
    marks = section.tune.split()
    assert len(marks) == 8 * BARS
    for step, mark in enumerate(marks):
        if mark not in ".-":
            end = next((later for later in range(step + 1, len(marks)) if marks[later] != "-"), len(marks))
            yield step / 2, pitch(mark), part.beats or (end - step) / 2 + 0.1, 1


def write(name: str, loop: Samples) -> None:
    """The file runs on into its own start for as long as a join overlaps, so that it loops exactly in time."""
    samples = np.concatenate([loop, loop[:JOIN_FRAMES]])
    with av.open(str(OWN_BEDS / f"{name}.opus"), "w", options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("libopus", RATE, layout="stereo")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = BITS_PER_SECOND
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="s16", layout="stereo")
        frame.sample_rate, frame.pts = RATE, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    print(f"{name}: {len(loop) / RATE:.1f} s")


if __name__ == "__main__":
    write(THINK, think())
    for name, score in SCORES.items():
        write(name, compose(score))
    measures = {path.name: measure_track(str(path)) for path in sorted(OWN_BEDS.glob("*.opus"))}
    OWN_MEASURES.write_bytes(msgspec.json.format(msgspec.json.encode(measures)) + b"\n")
