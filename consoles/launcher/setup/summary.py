"""A rig in a few words."""

from pathlib import Path

from consoles.launcher.draft import put, spaced, typed
from showctl.offline import Rig, TomlFile, counted, listed, load_rig, rewrite_rig
from showctl.protocol.relay_link import RelayAccess

BUZZERS = {
    "keyboard": "Keyboard: 1, 2, 3… in seat order",
    "sony-buzz": "Sony Buzz! handsets",
    "joystick": "Game pad or arcade buttons",
    "serial": "Arduino or other serial board",
    "midi": "MIDI pads",
}
OPERATORS = {"one": "One operator, with one console", "crew": "A crew: producer, host and scorekeeper"}


def phones_enabled(rig: Path) -> bool:
    """Says whether the rig turns phones on outright. Only then is the show opened to the network."""
    return rig.exists() and typed(TomlFile(rig).data, "web", dict).get("enabled") is True


def has_relay(rig: Path) -> bool:
    return rig.exists() and bool(typed(TomlFile(rig).data, "crowd", dict).get("relay"))


def set_phones(rig: Path, on: bool) -> None:
    rewrite_rig(rig, lambda document: put(document.setdefault("web", spaced({})), "enabled", on or None))


def network_flags(rig: Path) -> list[str]:
    return ["--lan"] if phones_enabled(rig) else []


def setup_summary(path: Path) -> str:
    """Describes a rig in a few lines. Raises `Unusable`."""
    rig = load_rig(path)
    kinds = {str(each.__struct_config__.tag): getattr(each, "keys", ()) for each in rig.buzzer}
    buzzers = [
        f"keys {', '.join(map(str, keys[:3]))}… in seat order" if keys else BUZZERS.get(kind, kind)
        for kind, keys in kinds.items()
    ]
    return "\n".join(
        [
            OPERATORS[rig.operators],
            _displays_summary(rig),
            f"Buzzers: {listed(buzzers) or 'none'}",
            f"Phones: {'on' if phones_enabled(path) else 'off'}",
            *([f"Relay: {RelayAccess(rig.crowd.relay).short_address}"] if rig.crowd.relay else []),
            f"Desks: {listed(desk.make.title for desk in rig.desk) or 'none'}",
        ]
    )


def _displays_summary(rig: Rig) -> str:
    count, windows = len(rig.output), sum(not output.screen for output in rig.output)
    displays = counted(count, "display")
    if not windows:
        return f"{displays}, full screen" if count else displays
    in_windows = "in a window" if windows == 1 else "in windows"
    return (
        f"{displays}, {in_windows}"
        if windows == count
        else f"{displays}: {count - windows} full screen, {windows} {in_windows}"
    )
