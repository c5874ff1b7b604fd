"""Reports the gaps, clicks, peaks and loudness of a show's sound. Run it as `python -m music.measure` in `scripts`.

It takes a log, which it mixes as `render` does, or a rendered or recorded file. It exits with 1 if it finds a fault.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphics.render.recording import Recording
from graphics.render.soundtrack import FULL_SCALE, Soundtrack
from graphics.sound.files import Block, in_steps, read_blocks
from graphics.sound.loudness import STEP_FRAMES
from graphics.sound.mixer import CROSSFADE_SECONDS
from graphics.sound.synth import RATE
from graphics.sound.tracks import has_sound
from music.meters import SLICE_FRAMES, Mask, Meter, decibels, lufs, stretches
from music.picture import SoundPicture
from showctl.offline import Timeline

BLOCK_FRAMES = 5 * RATE
MAX_TRUE_PEAK_DB = -1.0
TAIL_SECONDS = 30
MAX_LISTED = 8


class Measurement:
    def __init__(self) -> None:
        self.mix, self.music, self.picture = Meter(), Meter(), SoundPicture()
        self.gaps: list[tuple[int, int]] = []
        """In hundredths of a second."""
        self.loudness: dict[str, str] = {}

    @property
    def clicks(self) -> list[float]:
        """A sting or a clip may begin sharply on purpose, so the music is searched alone, if it is known."""
        return (self.music if len(self.music.peaks) else self.mix).clicks

    @property
    def is_clean(self) -> bool:
        return not (self.gaps or self.clicks or self.mix.clipped or decibels(self.mix.true_peak) > MAX_TRUE_PEAK_DB)

    def add(self, mix: Block) -> None:
        self.mix.add(mix)
        self.picture.add(mix)

    def lines(self) -> Iterator[str]:
        gaps = [f"{end * 10 - start * 10} ms at {start / 100:.2f} s" for start, end in self.gaps]
        yield f"Length: {len(self.mix.peaks) / 100:.1f} s"
        yield f"Gaps: {len(gaps)}  {', '.join(gaps[:MAX_LISTED])}"
        yield f"Clicks: {len(self.clicks)}  {', '.join(f'{each:.2f} s' for each in self.clicks[:MAX_LISTED])}"
        yield f"Clipped samples: {self.mix.clipped}"
        yield f"True peak: {decibels(self.mix.true_peak):.1f} dB"
        yield f"Whole mix: {lufs(self.mix.powers):.1f} LUFS"
        yield from (f"{name}: {figure}" for name, figure in self.loudness.items())


def measure_file(path: Path) -> Measurement:
    """Every silence between its first sound and its last counts as a gap."""
    measured = Measurement()
    for block in in_steps(read_blocks(str(path)), BLOCK_FRAMES):
        measured.add(block)
    silent = measured.mix.silent
    measured.gaps = [(start, end) for start, end in stretches(silent) if start and end < len(silent)]
    return measured


def measure_log(path: Path, tail_seconds: float = TAIL_SECONDS) -> Measurement:
    timeline, measured, effects = Timeline(path), Measurement(), Meter()
    last, end = len(timeline.records), timeline.records[-1].time + tail_seconds
    recording = Recording(timeline, 1, last)
    soundtrack, frames = Soundtrack(recording, 1, last, end), round(end * RATE)
    for start in range(0, frames, BLOCK_FRAMES):
        span = start, min(frames, start + BLOCK_FRAMES)
        music, rest = soundtrack.music(*span), soundtrack.effects(*span)
        measured.music.add(music)
        effects.add(rest)
        measured.add((soundtrack.together(music, rest) / FULL_SCALE).astype(np.float32))
    playlists = _expected(soundtrack, len(measured.mix.peaks))
    measured.gaps = stretches(measured.music.silent & (playlists != ""))
    tenths = playlists[:: STEP_FRAMES // SLICE_FRAMES]
    measured.loudness = dict(_loudness(soundtrack, tenths, measured.music.powers, effects.powers))
    return measured


def _expected(soundtrack: Soundtrack, length: int) -> NDArray[np.object_]:
    """For each hundredth of a second, the playlist that should be heard. Empty in a silence, and while it ends."""
    names, heard_from = np.full(length, "", object), round(100 * CROSSFADE_SECONDS)
    was_heard = False
    for change in soundtrack.changes:
        wanted, music, start = change.wanted, change.wanted.music, change.start // SLICE_FRAMES
        gives_way = wanted.clip and has_sound(wanted.clip) and not wanted.under_clip
        is_heard = bool(music.playlist and music.levels.music and not music.faded and not gives_way)
        if is_heard and not was_heard:
            heard_from = start + round(100 * max(CROSSFADE_SECONDS, music.fade_seconds))
        names[start:], was_heard = "", is_heard
        names[max(start, heard_from) :] = music.playlist if is_heard else ""
    return names


def _loudness(
    soundtrack: Soundtrack, playlists: NDArray[np.object_], music: NDArray[np.float64], effects: NDArray[np.float64]
) -> Iterator[tuple[str, str]]:
    def during(spans: Iterator[tuple[float, float]]) -> Mask:
        mask = np.zeros(len(music), bool)
        for start, end in spans:
            mask[int(start) // STEP_FRAMES + 1 : int(end) // STEP_FRAMES] = True
        return mask

    stings = during((each.start, each.start + each.duck_seconds * RATE) for each in soundtrack.changes)
    clips = during((each.start, each.end) for each in soundtrack.passages if not isinstance(each.source, str))
    clear = effects == 0
    for name in filter(None, dict.fromkeys(playlists)):
        if (alone := (playlists == name) & clear).any():
            under = (playlists == name) & stings
            ducked = f", and {lufs(music[under]):.1f} under stings" if under.any() else ""
            yield f"Music, {name}", f"{lufs(music[alone]):.1f} LUFS{ducked}"
    if stings.any():
        yield "Stings", f"{lufs(effects[stings]):.1f} LUFS"
    if (clips := clips & ~clear & ~stings).any():
        yield "Clips", f"{lufs(effects[clips]):.1f} LUFS, over music at {lufs(music[clips]):.1f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a .showlog, or an audio or video file")
    parser.add_argument("--picture", type=Path, help="save the waveform and the spectrogram as this PNG")
    arguments = parser.parse_args()
    measured = (measure_log if arguments.file.suffix == ".showlog" else measure_file)(arguments.file)
    print("\n".join(measured.lines()))
    if arguments.picture:
        measured.picture.save(arguments.picture, measured.mix.peaks, measured.music.peaks)
    return 0 if measured.is_clean else 1


if __name__ == "__main__":
    sys.exit(main())
