"""Whether a show's files can be played. Each is decoded once on a machine, and then known by its hash."""

import logging
import os
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice

import msgspec
from platformdirs import user_cache_path

from showctl.content.media.files import MEDIA_KINDS
from showctl.content.media.show_files import THEME
from showctl.content.wording import counted
from showctl.files import replace_file
from showctl.processes import IN_BACKGROUND, module_process
from showctl.protocol.media import ShowFile

MAX_REMEMBERED = 20_000
FILES_PER_PROCESS = 50
"""Their paths must fit on a command line."""


class Verdict(msgspec.Struct, frozen=True, omit_defaults=True):
    fault: str = ""
    """Such as `is cut short`. Empty if it can be played to its end."""
    has_sound: bool = False
    seconds: float | None = None
    """How long a sound or video lasts."""


def judge(files: Iterable[ShowFile]) -> dict[ShowFile, Verdict]:
    """Gives a verdict on each picture, sound or clip that is there. It blocks while new ones are decoded."""
    media = [file for file in files if file.sha256 and file.suffix in MEDIA_KINDS]
    if not media:
        return {}
    known, path = {}, user_cache_path("showctl") / "verdicts-2.json"
    with suppress(OSError, msgspec.DecodeError):
        known = msgspec.json.decode(path.read_bytes(), type=dict[str, Verdict])
    new = list({_key(file): file for file in media if _key(file) not in known}.values())
    for start in range(0, len(new), FILES_PER_PROCESS):
        known |= _examine_apart(new[start : start + FILES_PER_PROCESS])
    if new:
        with suppress(OSError):
            newest = islice(known.items(), max(0, len(known) - MAX_REMEMBERED), None)
            replace_file(path, msgspec.json.encode(dict(newest)), private=True)
    return {file: known[_key(file)] for file in media if _key(file) in known}


def damage_text(place: str, file: ShowFile, verdict: Verdict) -> str:
    return f"{place}: The media file {file.hint or file.path} {verdict.fault}. Copy it again, or use another."


def silence_text(places: Mapping[ShowFile, str], verdicts: Mapping[ShowFile, Verdict]) -> str:
    """Ends a sentence about a missing audio device. Empty unless it matters, which it does not for a theme's stings."""
    names = [file.name for file, verdict in verdicts.items() if verdict.has_sound and places[file] != THEME]
    if not names:
        return ""
    others = f" and {counted(len(names) - 1, 'other file')}" if len(names) > 1 else ""
    return f"{names[0]}{others} would not be heard. Plug in speakers, or play the sound on another machine."


def _key(file: ShowFile) -> str:
    return f"{file.sha256}{file.suffix}"


def _examine_apart(files: list[ShowFile]) -> dict[str, Verdict]:
    """Decodes in another process, so that it takes no time from a controller's loop, and a crash costs nothing."""
    verdicts: dict[str, Verdict] = {}
    while files:
        ended = subprocess.run(
            **module_process("showctl.content.media.decoding"),
            # A command line on Windows holds only a few hundred paths.
            input=b"\0".join(os.fsencode(file.path) for file in files),
            capture_output=True,
            creationflags=IN_BACKGROUND,
        )
        found = [msgspec.json.decode(line, type=Verdict | None) for line in ended.stdout.splitlines()]
        verdicts |= {_key(file): verdict for file, verdict in zip(files, found, strict=False) if verdict is not None}
        if len(found) < len(files):
            logging.getLogger(__name__).warning(
                "%s could not be checked. %s", files[len(found)].path, ended.stderr.decode(errors="replace")
            )
        files = files[len(found) + 1 :]
    return verdicts
