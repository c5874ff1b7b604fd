"""Opens a pack, which may have come from anybody, into a new folder and nowhere else."""

import stat
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from showctl.content.archives import check_room, extract_member, open_archive
from showctl.content.packs.copying import free_folder, new_folder
from showctl.content.packs.gathering import GatheredShow
from showctl.content.packs.kinds import ASSET_FILES, PACKED_FILES, has_ending
from showctl.content.portable_names import is_portable
from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import RIG_NAME, SHOW_NAME
from showctl.content.shows.toml_file import TomlFile
from showctl.content.wording import counted, listed, quoted
from showctl.errors import Unusable


@dataclass(frozen=True)
class Unpacked:
    show: Path
    notices: list[str]


def open_pack(pack: Path, home: Path) -> Unpacked:
    """Unpacks a show into a new folder in `home`. Raises `Unusable`, and then leaves nothing behind."""
    with open_archive(pack) as archive:
        members, left_out = _members(archive, pack)
        folder = free_folder(home, pack.stem)
        with new_folder(folder) as draft:
            check_room(archive, draft)
            for place, member in members.items():
                extract_member(archive, member.filename, draft / place)
            _check_self_contained(pack, draft)
    notices = [f"The show is now in {folder}."]
    if left_out:
        notices.append(
            f"{counted(len(left_out), 'file')} that no show uses, such as {quoted(left_out[0])}, stayed out."
        )
    return Unpacked(folder / SHOW_NAME, notices + _reach(folder / RIG_NAME))


def _members(archive: ZipFile, pack: Path) -> tuple[dict[str, ZipInfo], list[str]]:
    """The files to unpack, by their places, and the names of the others."""
    files = {each.filename.replace("\\", "/"): each for each in archive.infolist() if not each.is_dir()}
    files = {name: each for name, each in files.items() if not name.startswith("__MACOSX/")}
    # Somebody who zips a show's folder by hand gets that folder in the file too.
    shows = [name for name in files if name.rpartition("/")[2] == SHOW_NAME and name.count("/") <= 1]
    if SHOW_NAME not in shows and len(shows) != 1:
        raise Unusable(f"{pack.name} is not a pack of one show: it has {'several' if shows else 'no'} {SHOW_NAME}.")
    top = "" if SHOW_NAME in shows else shows[0].removesuffix(SHOW_NAME)
    members, left_out, taken = {}, [], set()
    for name, member in files.items():
        if not is_portable(name) or stat.S_ISLNK(member.external_attr >> 16):
            raise Unusable(f"{pack.name} was not opened: {quoted(name)} in it is not a plain file inside the show.")
        if not (name.startswith(top) and has_ending(name, PACKED_FILES)):
            left_out.append(name)
            continue
        if (key := unicodedata.normalize("NFC", name).casefold()) in taken:
            raise Unusable(f"{pack.name} was not opened: it has two files called {quoted(name)}.")
        taken.add(key)
        members[name.removeprefix(top)] = member
    return members, left_out


def _check_self_contained(pack: Path, folder: Path) -> None:
    """Refuses a show that would read, air or edit files of this computer's own."""
    try:
        gathered = GatheredShow(folder)
    except Unusable as error:
        raise Unusable(f"{pack.name} was not opened: {str(error).replace(str(folder), pack.name)}") from None
    # A missing picture is harmless, but the editor would write a missing sheet.
    for path in gathered.outside:
        if path not in gathered.missing or not has_ending(path.name, ASSET_FILES):
            raise Unusable(
                f"{pack.name} was not opened: its show names {path}, which is outside it. "
                "Make it with Pack for the venue, or `showctl pack`."
            )


def _reach(rig_file: Path) -> list[str]:
    """Says what the pack's rig would do on the network, since it was set up somewhere else."""
    with suppress(Unusable):
        rig = load_rig(rig_file)
        does = [f"sends cues to {listed(dict.fromkeys(desk.host for desk in rig.desk))}"] if rig.desk else []
        if rig.osc.listen:
            does.append("takes commands over OSC")
        if rig_file.exists() and TomlFile(rig_file).data.get("web", {}).get("enabled"):
            does.append("lets phones join")
        return [f"It {listed(does)}: check that under Setup before you start."] if does else []
    return []
