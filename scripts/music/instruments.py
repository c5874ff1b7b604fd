"""The instruments of our beds, besides those of the stings."""

import numpy as np

from graphics.sound.synth import RATE, Wave, gate, times_of


def keys(hertz: float, seconds: float) -> Wave:
    """An electric piano, whose tone mellows as it dies away."""
    times = times_of(seconds)
    turns = 2 * np.pi * hertz * times
    wave: Wave = np.sin(turns + 1.3 * np.exp(-times * 3.5) * np.sin(turns)) * np.exp(-times * 1.4)
    return wave * gate(times, 0.004, min(0.12, seconds / 3))


def pad(hertz: float, seconds: float) -> Wave:
    """Soft strings, slow to start and to end."""
    times = times_of(seconds)
    wave = np.zeros_like(times)
    for voice, tuning in enumerate((0.997, 1, 1.0035)):
        for harmonic in range(1, 7):
            wave += np.sin(2 * np.pi * hertz * tuning * harmonic * times + voice * harmonic) / harmonic**1.8
    return wave / 3 * gate(times, seconds / 4, seconds / 4)


def pluck(hertz: float, seconds: float) -> Wave:
    """A nylon string."""
    times = times_of(seconds)
    wave = np.zeros_like(times)
    for harmonic in range(1, 10):
        level = np.sin(harmonic * np.pi / 5) / harmonic**1.3
        wave += level * np.sin(2 * np.pi * hertz * harmonic * times) * np.exp(-times * (3 + 2.2 * harmonic))
    return wave * gate(times, 0.003, min(0.05, seconds / 3))


def flute(hertz: float, seconds: float) -> Wave:
    times = times_of(seconds)
    turns = 2 * np.pi * hertz * times + 0.5 * np.minimum(1, times * 1.5) * np.sin(2 * np.pi * 5 * times)
    wave: Wave = np.sin(turns) + 0.22 * np.sin(2 * turns) + 0.07 * np.sin(3 * turns)
    return wave * gate(times, 0.04, min(0.12, seconds / 3))


def round_bass(hertz: float, seconds: float) -> Wave:
    """It has enough overtones to be heard on small speakers."""
    times = times_of(seconds)
    turns = 2 * np.pi * hertz * times
    wave: Wave = np.sin(turns) + np.exp(-times * 3) * (0.55 * np.sin(2 * turns) + 0.22 * np.sin(3 * turns))
    return wave * np.exp(-times * 1.2) * gate(times, 0.008, 0.05)


def noise(hertz: float, seconds: float) -> Wave:
    """A burst around this frequency: a shaker when high, and a brush or a clap when low."""
    times = times_of(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(3).normal(size=len(times)))
    octaves = np.log2(np.maximum(1, np.fft.rfftfreq(len(times), 1 / RATE)) / hertz)
    band = np.fft.irfft(spectrum * np.exp(-(octaves**2) * 1.5), len(times))
    wave: Wave = band / np.abs(band).max() * np.exp(-times * 5 / seconds) * gate(times, 0.004, 0.01)
    return wave
