"""The notes of our beds. Like the stings, all are in D major."""

from dataclasses import dataclass

from graphics.sound.stings import Instrument
from graphics.sound.synth import bell, brass, drum, marimba
from music.instruments import flute, keys, noise, pad, pluck, round_bass

ROOTS = {"D": "D2 A2", "Em": "E2 B2", "F#m": "F#2 C#3", "G": "G2 D2", "A": "A1 E2", "Bm": "B1 F#2"}
"""Each chord's bass note, and its fifth."""
SEVENTHS = {
    "D": "F#3 A3 C#4 E4", "Em": "G3 B3 D4 E4", "F#m": "F#3 A3 C#4 E4",
    "G": "G3 B3 D4 F#4", "A": "G3 B3 D4 E4", "Bm": "F#3 A3 B3 D4",
}  # fmt: skip
TRIADS = {
    "D": "A3 D4 F#4 A4", "Em": "B3 E4 G4 B4", "F#m": "A3 C#4 F#4 A4",
    "G": "B3 D4 G4 B4", "A": "A3 C#4 E4 A4", "Bm": "B3 D4 F#4 B4",
}  # fmt: skip


@dataclass(frozen=True)
class Section:
    """A chord for each bar, and a tune in half beats: `-` holds a note, and `.` is a rest."""

    chords: str
    tune: str = ""


@dataclass(frozen=True)
class Part:
    instrument: Instrument
    pattern: str
    """A bar in 16 steps: `c` the chord, `1` to `4` one of its notes, `r` and `f` the bass, `x` and `o` a loud and a
    soft hit. With none, it plays the tune."""
    level: float
    beats: float = 0
    """How long each note sounds. With 0, as long as the tune holds it."""
    sections: str = "xxxx"
    """It rests in those that have a `.`."""
    octave: int = 0
    pan: float = 0
    hertz: float = 0
    """Of a hit."""


@dataclass(frozen=True)
class Score:
    tempo: int
    voicings: dict[str, str]
    sections: tuple[Section, ...]
    parts: tuple[Part, ...]
    swing: float = 0
    """The part of a beat by which each second half beat is late."""


VERSE = Section(
    "D Bm G A D Bm Em A",
    "F#5 - - A5 - E5 D5 - D5 - - F#5 - - . . B4 - D5 - G5 - F#5 - E5 - - - . . . . "
    "F#5 - - A5 - B5 A5 - F#5 - - D5 - - . . G5 - F#5 - E5 - B4 - E5 - - - - - . .",
)
BRIDGE = Section(
    "G A F#m Bm Em A D D",
    "B5 - - A5 - G5 D5 - E5 - - A5 - - . . A5 - - F#5 - E5 C#5 - D5 - - F#5 - - . . "
    "G5 - - F#5 - E5 B4 - A4 - B4 - E5 - - - F#5 - - - E5 - F#5 - A5 - - - . . . .",
)
STROLL = Section(
    "G F#m Em D G F#m Em A",
    ". . B4 D5 F#5 - - - . . A4 C#5 E5 - - - . . G4 B4 D5 - E5 - F#5 - - - . . . . "
    ". . B4 D5 A5 - F#5 - . . A4 C#5 F#5 - E5 - G5 - - E5 - - B4 - E5 - - - . . . .",
)
SKIP = Section(
    "D G D A Bm G A D",
    "A4 D5 . F#5 . E5 D5 . B4 D5 . G5 - - . . F#5 A5 . F#5 . E5 D5 . E5 . C#5 E5 - - . . "
    "B4 D5 . F#5 . A5 F#5 . G5 . B5 G5 . D5 B4 . A4 C#5 . E5 . F#5 E5 . D5 - - . . . . .",
)
CALL = Section(
    "D A Bm G D A G A",
    "A4 - - D5 - - F#5 - E5 - - - - - . . B4 - - D5 - - F#5 - G5 - - - - - . . "
    "A5 - - F#5 - - D5 - E5 - - A5 - - . . B5 - - G5 - - D5 - E5 - - - - - . .",
)
SUSPENSE, SEARCH = Section("Bm Bm G G Em Em F#m F#m"), Section("Bm Bm Em Em G G A A")
WONDER, PONDER = Section("D D Bm Bm G G A A"), Section("Em Em G G D D A A")


def _pad(level: float) -> Part:
    return Part(pad, "c...............", level, 5.3)


def _kick(pattern: str, level: float, sections: str = "xxxx") -> Part:
    return Part(drum, pattern, level, 0.45, sections, hertz=52)


def _clap(level: float, sections: str = "xxxx") -> Part:
    return Part(noise, "....x.......x...", level, 0.3, sections, pan=-0.1, hertz=1900)


def _shaker(pattern: str, level: float, sections: str = "xxxx") -> Part:
    return Part(noise, pattern, level, 0.16, sections, pan=0.35, hertz=7500)


SCORES = {
    "studio-walk_in": Score(108, SEVENTHS, (VERSE, VERSE, BRIDGE, STROLL), (
        _pad(0.09),
        Part(keys, "c..c..c...c..c..", 0.13, 0.7, pan=-0.2),
        Part(round_bass, "r.....r...f..r..", 0.27, 0.75),
        Part(pluck, "1.3.2.4.1.3.4.2.", 0.12, 1, "x.xx", 1, 0.4),
        Part(keys, "", 0.27, sections=".xxx", pan=0.1),
        _kick("x...x...x...x...", 0.32), _clap(0.22, ".xxx"), _shaker("o.x.o.x.o.x.o.xo", 0.17),
    )),
    "studio-break": Score(90, SEVENTHS, (STROLL, STROLL, VERSE, BRIDGE), (
        _pad(0.09),
        Part(keys, "c.....c.........", 0.16, 1.9, pan=-0.2),
        Part(round_bass, "r.....r.f.......", 0.27, 1.3),
        Part(pluck, "........2.3.4...", 0.14, 1.2, "x.x.", 1, 0.4),
        Part(bell, "", 0.2, 2.5, ".x.x", pan=0.15),
        _kick("x.........x.....", 0.28), _clap(0.14), _shaker("x.o.x.o.x.o.x.o.", 0.13),
    ), swing=0.08),
    "studio-titles": Score(120, TRIADS, (CALL, VERSE, CALL), (
        _pad(0.13),
        Part(round_bass, "r.r.r.r.r.r.r.f.", 0.22, 0.45),
        Part(pluck, "1324132413241342", 0.15, 0.6, pan=0.3),
        Part(brass, "c.....c.........", 0.045, 1.1, "x.x", -1, -0.25),
        Part(bell, "", 0.09, 2.5, "..x"),
        _kick("x...x...x...x...", 0.32), _clap(0.15, ".xx"), _shaker("ooxoooxoooxoooxo", 0.13),
    )),
    "studio-questions": Score(96, SEVENTHS, (SUSPENSE, SEARCH, SUSPENSE, PONDER), (
        _pad(0.16),
        Part(round_bass, "r..r..r.r..r..r.", 0.16, 0.5),
        Part(pluck, "..1...3...2...4.", 0.13, 1.2, ".xxx", pan=0.35),
        Part(keys, "4.........3.....", 0.05, 2.5, "..x.", 1, -0.35),
        _kick("x..o............", 0.20), _shaker("x...o...x...o...", 0.07),
    )),
    "studio-winner": Score(125, TRIADS, (CALL, BRIDGE), (
        _pad(0.11),
        Part(round_bass, "r.rr..r.r.rr..f.", 0.24, 0.4),
        Part(keys, "..c...c...c...c.", 0.11, 0.4, pan=-0.3),
        Part(bell, "1.2.3.4.1.2.3.4.", 0.07, 1.2, octave=1, pan=0.35),
        Part(brass, "", 0.3, octave=-1),
        _kick("x...x...x...x...", 0.40), _clap(0.3), _shaker("ooxoooxoooxoooxo", 0.18),
    )),
    "classroom-walk_in": Score(112, TRIADS, (SKIP, SKIP, BRIDGE, VERSE), (
        _pad(0.05),
        Part(pluck, "c...c.c...c.c.c.", 0.16, 0.9, pan=-0.25),
        Part(round_bass, "r.......f.......", 0.27, 1.5),
        Part(marimba, "..2...4...3...4.", 0.12, 0.9, "x.x.", pan=0.35),
        Part(bell, "", 0.2, 1.8, ".x.x", pan=0.15),
        Part(flute, "", 0.13, sections="..x."),
        _kick("x.......x.......", 0.24), _clap(0.24, ".xxx"), _shaker("x.o.x.o.x.o.x.o.", 0.16),
    ), swing=0.1),
    "classroom-break": Score(96, TRIADS, (STROLL, VERSE, STROLL, BRIDGE), (
        _pad(0.06),
        Part(pluck, "1.3.2.4.1.3.2.4.", 0.26, 1.6, pan=-0.25),
        Part(round_bass, "r.......f.....r.", 0.23, 1.3),
        Part(marimba, "", 0.3, 1.8, ".x.x", pan=0.2),
        Part(flute, "", 0.12, sections="..x."),
        _clap(0.1, ".xxx"), _shaker("x.o.x.o.x.o.x.o.", 0.12),
    ), swing=0.08),
    "classroom-titles": Score(120, TRIADS, (SKIP, CALL, SKIP), (
        _pad(0.08),
        Part(pluck, "..c...c...c...c.", 0.16, 0.6, pan=-0.25),
        Part(round_bass, "r...f...r...f...", 0.24, 0.8),
        Part(marimba, "1..3..4.2..3..4.", 0.17, 0.9, pan=0.3),
        Part(bell, "", 0.08, 1.6, "..x"),
        _kick("x.......x.......", 0.24), _clap(0.16), _shaker("x.oox.oox.oox.oo", 0.13),
    )),
    "classroom-questions": Score(90, TRIADS, (WONDER, PONDER, WONDER, SEARCH), (
        Part(pad, "c...............", 0.11, 5.3, octave=-1),
        Part(round_bass, "r.......f.......", 0.16, 1.2),
        Part(marimba, "1...3.2...3...2.", 0.2, 1, pan=0.25),
        Part(pluck, "....4.......4...", 0.1, 1.2, ".x.x", pan=-0.35),
        _shaker("x...o...x...o...", 0.07),
    ), swing=0.08),
    "classroom-winner": Score(128, TRIADS, (SKIP, CALL), (
        _pad(0.07),
        Part(pluck, "c...c.c...c.c.c.", 0.16, 0.8, pan=-0.3),
        Part(round_bass, "r...f...r...f.r.", 0.26, 0.7),
        Part(brass, "", 0.22, octave=-1),
        Part(bell, "", 0.15, 1.6, pan=0.3),
        _kick("x...x...x...x...", 0.34), _clap(0.32), _shaker("x.oox.oox.oox.oo", 0.18),
    )),
}  # fmt: skip
