"""Media that is there, but would leave a blank or a silence on air."""

import subprocess
from collections.abc import Iterator, Mapping

from showctl.content.media.verdicts import damage_text, judge, silence_text
from showctl.engine.setup import Problem
from showctl.processes import NO_TERMINAL, module_process
from showctl.protocol.media import ShowFile
from showctl.protocol.outputs import NO_AUDIO_DEVICE_STATUS

DEVICES_SECONDS = 10


def media_problems(places: Mapping[ShowFile, str], *, to_play_here: bool) -> Iterator[Problem]:
    """`places` says what names each file. Like a missing file, these do not keep the show from starting."""
    verdicts = judge(places)
    for file, verdict in verdicts.items():
        if verdict.fault:
            yield Problem("warning", damage_text(places[file], file, verdict))
    if to_play_here and (silence := silence_text(places, verdicts)) and _has_no_audio_device():
        yield Problem("warning", f"This machine has no audio device, so {silence}", keys=("sound",))


def _has_no_audio_device() -> bool:
    """Asks in a process of its own, since only Qt knows what a display will find. False if there is no answer."""
    try:
        answer = subprocess.run(
            **module_process("graphics.sound.devices"),
            stdin=subprocess.DEVNULL,
            # On Windows, a pipe that some other program has inherited would be waited for, whatever the timeout.
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=DEVICES_SECONDS,
            creationflags=NO_TERMINAL,
        )
    except subprocess.TimeoutExpired:
        return False
    return answer.returncode == NO_AUDIO_DEVICE_STATUS
