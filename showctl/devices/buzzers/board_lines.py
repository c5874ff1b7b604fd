"""The line protocol of serial boards, which docs/buzzers.md sets out."""

import re
from typing import NamedTuple

from showctl.devices.buzzers.lamps import Light, Lights

VERSION = 1
MAX_LINE_BYTES = 200
MAX_BOARD_BUTTONS = 64
WRAP_MICROSECONDS = 2**32
"""The board's clock wraps every 71 minutes and 35 seconds."""
GREETING = b"HELLO\n"
LETTERS: dict[Light | None, str] = {"armed": "a", "won": "w", "tied": "t", "locked-out": "l", None: "-"}
LINE = re.compile(rb"\s*(HELLO|HELD|PONG)((?:\s+[0-9]{1,10})+)\s*", re.IGNORECASE)


class Hello(NamedTuple):
    version: int
    held: tuple[str, ...]


class Held(NamedTuple):
    micros: int
    held: tuple[str, ...]


class Pong(NamedTuple):
    micros: int
    number: int


BoardLine = Hello | Held | Pong


class LineReader:
    """Parses a board's bytes into lines.

    Whatever the bytes, it keeps at most one line's worth, and is in step again after the next line end.
    """

    def __init__(self) -> None:
        self.garbled = 0
        self._rest = b""

    def feed(self, chunk: bytes) -> list[BoardLine]:
        *lines, rest = re.split(rb"[\r\n]", self._rest + chunk)
        self._rest = rest[: MAX_LINE_BYTES + 1]
        parsed = [_parse(line) for line in lines if line and not line.startswith(b"#")]
        self.garbled += parsed.count(None)
        return [line for line in parsed if line is not None]


def _parse(line: bytes) -> BoardLine | None:
    if len(line) > MAX_LINE_BYTES or not (match := LINE.fullmatch(line)):
        return None
    verb, (first, *rest) = match[1].upper(), map(int, match[2].split())
    if first >= WRAP_MICROSECONDS:
        return None
    if verb == b"PONG":
        return Pong(first, rest[0]) if len(rest) == 1 else None
    if not all(1 <= button <= MAX_BOARD_BUTTONS for button in rest):
        return None
    held = tuple(map(str, dict.fromkeys(rest)))
    return Hello(first, held) if verb == b"HELLO" else Held(first, held)


def unwrapped(micros: int, near: int) -> int:
    """Adds whole wraps to a clock reading, to bring it closest to the earlier reading `near`."""
    return near + (micros - near + WRAP_MICROSECONDS // 2) % WRAP_MICROSECONDS - WRAP_MICROSECONDS // 2


def ping_line(number: int) -> bytes:
    return b"PING %d\n" % number


def lamps_line(lights: Lights) -> bytes:
    letters = "".join(LETTERS[lights.get(str(button))] for button in range(1, MAX_BOARD_BUTTONS + 1))
    return f"LAMPS {letters.rstrip('-') or '-'}\n".encode()
