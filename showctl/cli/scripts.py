"""Plays a script file for `send` and `rehearse`."""

import sys
from pathlib import Path

from showctl.client.script import Performer, play_script
from showctl.content.files import decode, read_text
from showctl.errors import Unusable

MAX_SCRIPT_BYTES = 10_000_000


def read_script(path: Path) -> str:
    if str(path) != "-":
        return read_text(path, MAX_SCRIPT_BYTES)
    if len(data := sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1)) > MAX_SCRIPT_BYTES:
        raise Unusable(f"A script may have at most {MAX_SCRIPT_BYTES:,} bytes.")
    return decode(data, "standard input")


def run_script(text: str, path: Path, show: Performer) -> None:
    play_script(text, "standard input" if str(path) == "-" else str(path), show)
