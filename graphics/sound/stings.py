"""The project's own music, all in D major so that one sting can run into another."""

from collections.abc import Callable

from graphics.sound import THINK
from graphics.sound.synth import Mix, Samples, Wave, bass, bell, brass, cymbal, drum, marimba, pitch, reed

Instrument = Callable[[float, float], Wave]


def play(mix: Mix, instrument: Instrument, tune: str, start: float, beat: float, hold: float, level: float = 1) -> None:
    """Adds notes to a mix. Spaces separate the beats, `+` joins a chord, and `.` is a rest."""
    for number, chord in enumerate(tune.split()):
        for voice, note in enumerate(chord.strip(".").split("+")):
            if note:
                pan = 0.25 if (number + voice) % 2 else -0.25
                mix.add(start + number * beat, instrument(pitch(note), hold), level, pan)


def phrase(instrument: Instrument, tune: str, beat: float, hold: float, room: float = 0.7) -> Callable[[], Samples]:
    def compose() -> Samples:
        mix = Mix(beat * len(tune.split()) + hold)
        play(mix, instrument, tune, 0, beat, hold)
        return mix.finish(room, level=0.6 if instrument is reed else 0.9)

    return compose


def fanfare(call: str, beat: float, chord: str, hold: float) -> Callable[[], Samples]:
    """A call that lands on a chord, with drum, cymbal and a shower of bells."""

    def compose() -> Samples:
        landing = beat * len(call.split())
        mix = Mix(landing + hold + 0.6)
        play(mix, brass, call, 0, beat, beat * 1.15, 0.8)
        play(mix, brass, chord, landing, 0, hold, 0.55)
        play(mix, bell, "D5 F#5 A5 D6 E6 F#6 A6 D7", landing, 0.055, min(hold, 1.2), 0.25)
        play(mix, drum, "A1", 0, 0, 0.4, 1)
        play(mix, drum, "D2", landing, 0, 1, 1.8)
        mix.add(landing, cymbal(hold), 0.6)
        return mix.finish(1.4)

    return compose


def think() -> Samples:
    """Four bars that never resolve, over a ticking clock."""
    beat = 0.25
    mix = Mix(32 * beat)
    figure = "B3 F#4 D5 F#4 C#5 F#4 D5 . G3 D4 B4 D4 A4 D4 B4 . E4 G4 E5 G4 D5 G4 B4 . F#4 A4 C#5 E5 C#5 A4 E4 ."
    play(mix, marimba, figure, 0, beat, 0.6, 0.55)
    play(mix, bass, "B1 . . B2 G1 . . G2 E2 . . E2 F#2 . . F#1", 0, 2 * beat, 1.1, 0.8)
    play(mix, brass, "B2+F#3+D4 B2+G3+D4 B2+G3+E4 C#3+A3+E4", 0, 8 * beat, 8.5 * beat, 0.08)
    play(mix, marimba, "F#6 B5 " * 8, 0, 2 * beat, 0.05, 0.3)
    return mix.finish(1.0, loop=True, level=0.55)


COMPOSITIONS: dict[str, Callable[[], Samples]] = {
    "start": fanfare("A3+D4 . A3+D4 B3+E4 . D4+G4 C#4+E4 E4+A4", 0.15, "D3+A3+F#4+A4+D5", 1.8),
    "buzz": phrase(bell, "A5+D5 D6+A5", 0.07, 0.5, 0.4),
    "right": phrase(bell, "D5 F#5 A5 D6+F#6", 0.07, 0.9),
    "wrong": phrase(reed, "Bb2+E3 A2+Eb3", 0.22, 0.3, 0.3),
    "time-up": phrase(reed, "B3+F4 . B2+F3 B2+F3", 0.11, 0.2, 0.4),
    "daily-double": fanfare("D4 F#4 A4 F4 A4 C5 G4 B4 D5 E5", 0.065, "D3+A3+F#4+D5+F#5", 1.2),
    "locked": phrase(bass, "A2+A3 D2+D3+D4", 0.11, 0.6),
    "peek": phrase(marimba, "A4 C#5 . E5 G#5", 0.09, 0.5),
    "copy": phrase(marimba, "D5 A5 . . D4 A4", 0.09, 0.5),
    "save": phrase(bell, "G4 B4 D5 A4 C#5 E5 A5", 0.08, 0.9),
    "safe": fanfare("G4+B4 A4+C#5", 0.16, "D4+F#4+A4+D5", 1.0),
    "walk": phrase(marimba, "A5 F#5 E5 . B4 C#5 D4+F#4+D5", 0.14, 0.9),
    "life": phrase(marimba, ". . . . F#4 D4 . A4", 0.13, 0.6),
    "play-on": phrase(marimba, "D4 F#4 A4 . G4 B4 D5+F#5", 0.1, 0.7),
    "class-point": phrase(bell, "B5 G5 B5+D6", 0.1, 0.7),
    "winner": fanfare("D4+F#4 . D4+F#4 E4+A4 . . D4+G4+B4 . F4+Bb4+D5 . G4+C5+E5 .", 0.14, "D3+A3+A4+D5+F#5", 2.6),
    THINK: think,
}
