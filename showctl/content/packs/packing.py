"""Writes a show as one zip file, with all that it needs and nothing private."""

from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import tomlkit

from showctl.content.archives import LIMITS, MAX_PACKED_BYTES, MAX_PACKED_FILES
from showctl.content.files import MEGABYTE
from showctl.content.packs.gathering import GatheredShow
from showctl.content.packs.kinds import ASSET_FILES, has_ending
from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import RIG_NAME, load_show
from showctl.content.shows.toml_file import TomlFile
from showctl.content.wording import counted, quoted
from showctl.errors import Unusable
from showctl.files import replacing


@dataclass(frozen=True)
class Packed:
    summary: str
    warnings: list[str]
    """What the venue will not have."""


def write_pack(show: Path, target: Path, rig: Path | None = None) -> Packed:
    """Packs a show that would start, with `rig` or else the one beside it. Raises `Unusable`."""
    if target.suffix.casefold() != ".zip":
        raise Unusable(f"{target} cannot hold a pack. End its name with .zip.")
    load_show(show)
    gathered = GatheredShow(show)
    contents = dict(gathered.contents)
    warnings = [f"{path} is missing, so it is not in the pack." for path in gathered.missing]
    if (rig := rig or gathered.folder / RIG_NAME).exists():
        contents[RIG_NAME], left_out = _without_secrets(rig)
        warnings += left_out
    size = sum(each.stat().st_size if isinstance(each, Path) else len(each) for each in contents.values())
    if len(contents) > MAX_PACKED_FILES or size > MAX_PACKED_BYTES:
        raise Unusable(f"The show is too large to pack. {LIMITS} Copy its folder instead.")
    try:
        with replacing(target) as draft, ZipFile(draft, "w", strict_timestamps=False) as pack:
            for place, content in sorted(contents.items()):
                # Media is compressed already, and would only take longer.
                method = ZIP_STORED if has_ending(place, ASSET_FILES) else ZIP_DEFLATED
                if isinstance(content, Path):
                    pack.write(content, place, method)
                else:
                    pack.writestr(place, content, method)
    except OSError as error:
        raise Unusable(f"{target} could not be written: {error}.") from None
    megabytes = max(target.stat().st_size / MEGABYTE, 0.1)
    return Packed(f"Packed {counted(len(contents), 'file')} in {target} ({megabytes:,.1f} MB).", warnings)


def _without_secrets(path: Path) -> tuple[bytes, list[str]]:
    """A rig's text, and what was left out of it. Its comments go too, since one may hold a passcode."""
    load_rig(path)
    keys, warnings = TomlFile(path).data, []
    for desk in keys.get("desk", ()):
        if desk.pop("passcode", None) is not None:
            warnings.append(f"The passcode of the desk {quoted(desk['name'])} is left out. Enter it under Setup.")
    if any([keys.get("web", {}).pop(key, "") for key in ("certificate", "private_key")]):  # noqa: C419 (both must go)
        warnings.append("The web certificate and its key are left out, so links will begin with http.")
    if keys.get("crowd", {}).get("relay"):
        warnings.append("The relay’s key is left out. On another computer, paste it under Setup.")
    return tomlkit.dumps(keys).encode(), warnings
