"""The sounds of a theme: ours, unless a file replaces them."""

import numpy as np

from graphics.sound.stings import COMPOSITIONS
from graphics.sound.synth import RATE, Samples
from showctl.protocol.theme import Theme

MAX_SOUND_SECONDS = 120


def load_sounds(theme: Theme) -> tuple[dict[str, Samples], list[str]]:
    """Returns each sound by name, and the files that could not be read, for which our own sounds are used."""
    sounds, unreadable = {}, []
    for name in COMPOSITIONS | theme.sounds:
        path = theme.sounds.get(name)
        if path and (samples := read_audio(path, MAX_SOUND_SECONDS)) is not None:
            sounds[name] = samples
            continue
        if path:
            unreadable.append(path)
        if path != "" and name in COMPOSITIONS:
            sounds[name] = COMPOSITIONS[name]()
    return sounds, unreadable


def read_audio(path: str, most_seconds: float) -> Samples | None:
    # Most shows replace no sound, and their outputs need not hold a second copy of FFmpeg.
    import av

    pieces, length = [], 0
    resampler = av.AudioResampler("s16", "stereo", RATE)
    try:
        with av.open(path) as container:
            for frame in container.decode(audio=0):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray().reshape(-1, 2))
                    length += piece.samples
                if length > most_seconds * RATE:
                    break
    except (av.FFmpegError, OSError, IndexError):
        return None
    return np.concatenate(pieces).astype(np.int16) if pieces else None
