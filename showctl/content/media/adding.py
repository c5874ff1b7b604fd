"""Copies a picture, sound or clip into a show's folder."""

import hashlib
import re
import shutil
from itertools import count
from pathlib import Path

from showctl.content.media.files import MEDIA_KINDS, file_hash, is_file
from showctl.content.media.verdicts import judge
from showctl.errors import Unusable
from showctl.files import replace_file, replacing
from showctl.protocol.media import UNCOMMON_PICTURES, ShowFile
from showctl.protocol.panels import Media

MEDIA_FOLDER = "media"
MAX_MEDIA_BYTES = 4_000_000_000
MAX_STEM_CHARACTERS = 60
CONVERTED = (*UNCOMMON_PICTURES, ".bmp", ".jfif")
"""So that any picture that is added will do as a logo too."""
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)


def add_media(file: Path, show_folder: Path) -> Media:
    """Checks that the file plays, and gives the show's copy of it. It blocks, and raises `Unusable`.

    A file that the show already has is not copied again, and no file is ever replaced.
    """
    file, show_folder = file.absolute(), show_folder.absolute()
    suffix, sha256 = file.suffix.casefold(), _checked_hash(file)
    try:
        if suffix in CONVERTED:
            data, suffix = _converted(file)
            sha256 = hashlib.sha256(data).hexdigest()
            if not (target := _place(show_folder, file.stem, suffix, sha256)).exists():
                replace_file(target, data)
        elif file.resolve().is_relative_to(show_folder.resolve()):
            target = show_folder / file.resolve().relative_to(show_folder.resolve())
        elif not (target := _place(show_folder, file.stem, suffix, sha256)).exists():
            with replacing(target) as draft:
                shutil.copyfile(file, draft)
    except OSError as error:
        raise Unusable(f"{file.name} cannot be copied into {show_folder}: {error.strerror}.") from None
    return Media(str(target), MEDIA_KINDS[suffix], sha256, target.relative_to(show_folder).as_posix())


def _checked_hash(file: Path) -> str:
    if not is_file(file):
        raise Unusable(f"{file.name} is a folder. Choose a file in it." if file.is_dir() else f"{file} is not there.")
    if file.suffix.casefold() not in MEDIA_KINDS:
        raise Unusable(f"{file.name} is not a picture, sound or video. Use a file such as a JPG, MP3 or MP4.")
    if file.stat().st_size > MAX_MEDIA_BYTES:
        raise Unusable(f"{file.name} is over {MAX_MEDIA_BYTES / 1e9:g} GB. Export only the part that you need.")
    if not (sha256 := file_hash(file)):
        raise Unusable(f"{file.name} cannot be opened. Check that you may read it.")
    for verdict in judge([ShowFile(str(file), sha256)]).values():
        if verdict.fault:
            raise Unusable(f"{file.name} {verdict.fault}. Copy it again, or use another.")
    return sha256


def _converted(file: Path) -> tuple[bytes, str]:
    from showctl.photos import UNREADABLE, as_common_picture  # Pillow is slow to import.

    try:
        return as_common_picture(file)
    except UNREADABLE:
        raise Unusable(f"{file.name} cannot be read. Save it as a JPG or PNG.") from None


def _place(show_folder: Path, stem: str, suffix: str, sha256: str) -> Path:
    """A path that is free or already has this file, with a name that every system and a sheet's cell can hold."""
    folder = show_folder / MEDIA_FOLDER
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', " ", stem).split())[:MAX_STEM_CHARACTERS].strip(" .")
    if not stem or _RESERVED.fullmatch(stem):
        stem = f"media {stem}".strip()
    # The show may move to a disk that ignores case.
    present = {path.name.casefold(): path for path in folder.glob("*")}
    names = (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}" for number in count(1))
    paths = (present.get(name.casefold(), folder / name) for name in names)
    return next(path for path in paths if path.name.casefold() not in present or file_hash(path) == sha256)
