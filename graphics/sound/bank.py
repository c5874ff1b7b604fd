"""The sounds of a theme: ours, unless a file replaces them."""

from itertools import islice
from math import ceil

import numpy as np

from graphics.sound.files import UnreadableSound, in_steps, read_blocks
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
    """The start of a file, or None if it has no sound that can be read."""
    try:
        seconds = list(islice(in_steps(read_blocks(path), RATE), ceil(most_seconds)))
    except UnreadableSound:
        return None
    return (np.clip(np.concatenate(seconds), -1, 1) * 32767).astype(np.int16) if seconds else None
