"""What each make of desk wants, read from the files that come with showctl."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from showctl.devices.osc.template import Template
from showctl.devices.osc.wire import Osc, printable

Transport = Literal["udp", "tcp", "slip"]
Meaning = Literal["cue", "event", "current", "complaint", "admitted", "shut-out", "logged-out"]
FOLDER = files("showctl.config") / "desks"


class CueFacts(NamedTuple):
    number: int | None
    player: Literal["always", "sometimes", "never"]
    when: str


class Report(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that a desk says. A `cue` is both an `event`, which is logged, and `current`, which is shown."""

    address: str
    """A regular expression, as `arguments` is, which sees them parted by tabs. Their named groups fill `text`."""
    means: Meaning
    text: str = ""
    arguments: str = ""

    def read(self, message: Osc) -> str | None:
        if (address := re.fullmatch(self.address, message.address)) is None:
            return None
        said = "\t".join(map(str, message.arguments))[:1000]
        if (arguments := re.search(self.arguments, said)) is None:
            return None
        text = self.text.format(**address.groupdict(""), **arguments.groupdict(""))
        return printable(text).strip()


class Preset(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    port: int
    transport: Transport = "udp"
    ports: dict[Transport, int] = {}
    """Where another transport has another port."""
    reply_port: int = 0
    list_word: str = ""
    """What this desk calls the thing that `cue_list` names. Empty if it needs none."""
    list_pattern: str = "[1-9][0-9]{0,3}"
    list_remedy: str = "a number from 1 to 9999"
    look: tuple[Template, ...] = ()
    sting: tuple[Template, ...] | None = None
    """As for a look, if it is left out."""
    cues: dict[str, tuple[Template, ...]] = {}
    login: str = ""
    """The address that takes the passcode."""
    greeting: tuple[Template, ...] = ()
    ping: str = ""
    ping_seconds: float = 1.0
    pong: str = ""
    """Matches the answers to `ping`, and whatever else the desk repeats all the time."""
    silence_remedy: str = ""
    reports: tuple[Report, ...] = ()
    echoes: dict[str, str] = {}
    """For each address that we may send, the one by which the desk announces that it ran."""
    feedback: bool = False
    feedback_address: str = "/showctl/state/{key}"
    feedback_separator: str = "/"

    def is_routine(self, address: str) -> bool:
        return bool(self.pong and re.fullmatch(self.pong, address))


@cache
def preset_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (FOLDER / "presets").iterdir())


@cache
def load_preset(name: str) -> Preset:
    return msgspec.convert(tomllib.loads((FOLDER / "presets" / f"{name}.toml").read_text("utf-8")), Preset)


def cue_facts(name: str) -> CueFacts:
    table = _cue_table()
    return table.get(name) or (table["slide"] if name.startswith("slide-") else CueFacts(None, "sometimes", ""))


@cache
def _cue_table() -> dict[str, CueFacts]:
    return msgspec.convert(tomllib.loads((FOLDER / "cues.toml").read_text("utf-8")), dict[str, CueFacts])
