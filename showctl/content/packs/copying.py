"""Duplicates and renames a show."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from showctl.content.media.adding import MEDIA_FOLDER
from showctl.content.media.files import is_file
from showctl.content.packs.gathering import GatheredShow
from showctl.content.portable_names import portable_name
from showctl.content.shows.show import RIG_NAME, SHOW_NAME
from showctl.content.shows.template import RIG
from showctl.errors import Unusable
from showctl.files import once_free

UNTITLED = "Quiz night"


def free_folder(home: Path, title: str) -> Path:
    """Finds an unused folder name that follows the title, as far as every system allows."""
    name = portable_name(title) or UNTITLED
    folders = (home / (f"{name} {number}" if number > 1 else name) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yields an empty draft, which becomes `folder` when the block ends without an error. Raises `Unusable`."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".showctl-", dir=folder.parent) as beside:
            (draft := Path(beside, "show")).mkdir()
            yield draft
            once_free(draft.rename, folder)
    except OSError as error:
        raise Unusable(f"{folder} cannot be written: {error.strerror}. Choose another place.") from None


def duplicate_show(show: Path, folder: Path, title: str) -> Path:
    """Copies a show, its files and its rig to a new folder, without its past runs. Returns the new show's file."""
    gathered = GatheredShow(show)
    keys = tomlkit.parse(gathered.show_text)
    keys["title"] = title
    rig = gathered.folder / RIG_NAME
    contents = gathered.contents | {
        SHOW_NAME: keys.as_string().encode(),
        RIG_NAME: rig if is_file(rig) else RIG.encode(),
    }
    # A question that is only half written names its media in no way that can be read.
    for path in (gathered.folder / MEDIA_FOLDER).glob("*"):
        if is_file(path):
            contents.setdefault(f"{MEDIA_FOLDER}/{path.name}", path)
    with new_folder(folder) as draft:
        for place, content in contents.items():
            (draft / place).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, draft / place)
            else:
                (draft / place).write_bytes(content)
    return folder / SHOW_NAME


def rename_folder(show: Path, old_title: str, title: str) -> Path:
    """Renames a show's folder if it was named after the show, and nothing would break. Returns the show's file."""
    folder, old, new = show.parent, portable_name(old_title), portable_name(title)
    follows = old in (folder.name, folder.name.rstrip("0123456789").removesuffix(" "))
    if follows and new not in ("", folder.name) and show.name == SHOW_NAME:
        # Windows keeps a folder's name while another program has one of its files open.
        with suppress(OSError, Unusable):
            if not GatheredShow(show).rewritten:
                return once_free(folder.rename, free_folder(folder.parent, title)) / show.name
    return show
