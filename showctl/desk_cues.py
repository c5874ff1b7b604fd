"""A desk's cues as the launcher edits, tries and prints them."""

from pathlib import Path

from msgspec import structs

from showctl.content.files import write_bytes
from showctl.content.shows.catalogue import CueInfo
from showctl.content.shows.rig import load_rig
from showctl.content.shows.unfinished import unfinished_show
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.trial import fire_trial_cue, trial_cue
from showctl.devices.osc.typed_messages import as_line, from_line


class DeskCues:
    messages = staticmethod(from_line)

    def __init__(self, desk: DeskSettings) -> None:
        self._desk, self._own = desk, CueMap(desk).own

    def sends(self, name: str) -> bool:
        return self._own.get(name) != ()

    def own_line(self, name: str) -> str | None:
        """Empty if the preset decides, and None if only the rig file can say what is sent."""
        return as_line(self._own.get(name, ()))

    def usual_line(self, cue: CueInfo) -> str:
        messages = CueMap(structs.replace(self._desk, cues={})).messages(trial_cue(cue.name, cue.sting))
        word = self._desk.make.list_word
        nothing = f"Nothing, until the {word} is given" if word and self._desk.cue_list is None else "Nothing"
        return "; ".join(str(message) for message, delay in messages if not delay) or nothing

    def fire(self, cue: CueInfo) -> str:
        return fire_trial_cue(self._desk, trial_cue(cue.name, cue.sting))


def write_cue_sheet(show: Path, rig: Path, target: Path) -> None:
    """Needs no questions, since the lighting operator may be programming before they are written."""
    from showctl.devices.osc.cue_sheet import CueSheet  # Jinja is slow to import.

    write_bytes(target, CueSheet(unfinished_show(show), load_rig(rig)).html())
