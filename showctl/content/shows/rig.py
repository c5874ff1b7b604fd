"""A rig says what is plugged in at this venue."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import tomlkit
from msgspec import Struct

from showctl.content.files import read_text
from showctl.content.shows.toml_file import read_toml
from showctl.devices.buzzers.settings import DEFAULT_BUZZERS, BuzzerSettings, RaceSettings
from showctl.devices.osc.settings import DeskSettings, OscSettings, TriggerSettings
from showctl.errors import Unusable
from showctl.files import replacing
from showctl.protocol.crowd_wire import CrowdRig
from showctl.protocol.joining import WebSettings
from showctl.protocol.outputs import OutputSettings, SoundSettings


class Rig(Struct, frozen=True, forbid_unknown_fields=True):
    operators: Literal["one", "crew"] = "crew"
    osc: OscSettings = OscSettings()
    desk: tuple[DeskSettings, ...] = ()
    trigger: tuple[TriggerSettings, ...] = ()
    buzzer: tuple[BuzzerSettings, ...] = DEFAULT_BUZZERS
    race: RaceSettings = RaceSettings()
    output: tuple[OutputSettings, ...] = (OutputSettings(),)
    sound: SoundSettings = SoundSettings()
    web: WebSettings = WebSettings()
    crowd: CrowdRig = CrowdRig()


def load_rig(path: Path) -> Rig:
    """Reads a rig. One that has not been written yet is keyboard buzzers and one display."""
    return read_toml(path, Rig) if path.exists() else Rig()


def name_relay(rig: tomlkit.TOMLDocument, link: str) -> None:
    """An edit for `rewrite_rig`. An empty link takes the relay out."""
    if link:
        rig.setdefault("crowd", tomlkit.table())["relay"] = link
    else:
        rig.get("crowd", {}).pop("relay", None)


def rewrite_rig(path: Path, edit: Callable[[tomlkit.TOMLDocument], None]) -> Rig:
    """Edits a rig, keeping the producer's comments. The file is replaced only by one that reads back."""
    try:
        document = tomlkit.parse(read_text(path).removesuffix("\n") + "\n") if path.exists() else tomlkit.document()
        edit(document)
        with replacing(path) as draft:
            draft.write_text(document.as_string(), encoding="utf-8", newline="")
            return read_toml(draft, Rig)
    except (OSError, tomlkit.exceptions.TOMLKitError) as error:
        raise Unusable(f"{path}: could not be saved: {error}") from None
