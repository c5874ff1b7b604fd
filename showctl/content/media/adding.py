"""Copies a picture, sound or clip into a show's folder."""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from msgspec import structs

from showctl.content.archives import archive_of, check_room, extract_member, open_archive
from showctl.content.media.files import MEDIA_KINDS, file_hash, is_file
from showctl.content.media.verdicts import judge
from showctl.content.portable_names import portable_name
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.files import replace_file, replacing
from showctl.protocol.media import UNCOMMON_PICTURES, ShowFile
from showctl.protocol.panels import Media

MEDIA_FOLDER = "media"
MAX_MEDIA_BYTES = 4_000_000_000
CONVERTED = (*UNCOMMON_PICTURES, ".bmp", ".jfif")
"""So that any picture that is added will do as a logo too."""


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
        else:
            target = _copied(file, file.stem, show_folder)
    except OSError as error:
        raise Unusable(f"{file.name} cannot be copied into {show_folder}: {error.strerror}.") from None
    return Media(str(target), MEDIA_KINDS[suffix], sha256, target.relative_to(show_folder).as_posix())


def add_font(file: Path, show_folder: Path) -> str:
    """Copies a font into a show, and gives its path from there. Raises `OSError`."""
    return _copied(file, file.stem, show_folder).relative_to(show_folder).as_posix()


def with_own_media(questions: Sequence[Question], show_folder: Path, *, only_packed: bool = False) -> list[Question]:
    """The questions with their media copied into a show, from wherever it lies or out of the pack that holds it.

    It blocks, and raises `Unusable`. A file that is missing stays as it is named, and `check` says so.
    """
    show_folder, copies = show_folder.absolute(), dict[str, Path]()
    paths = {Path(media.path) for each in questions for media in (each.media, each.answer_media) if media}
    try:
        for pack, members in groupby(sorted(paths), archive_of):
            if pack:
                copies |= _unpacked(pack, members, show_folder)
            elif not only_packed:
                outside = (path for path in members if is_file(path) and not path.is_relative_to(show_folder))
                copies |= {str(path): _copied(path, path.stem, show_folder) for path in outside}
    except OSError as error:
        raise Unusable(f"The media cannot be copied into {show_folder}: {error.strerror}.") from None

    def own(media: Media | None) -> Media | None:
        if not (media and (copy := copies.get(str(Path(media.path))))):
            return media
        hint = copy.relative_to(show_folder).as_posix()
        return structs.replace(media, path=str(copy), sha256=file_hash(copy), hint=hint)

    return [structs.replace(each, media=own(each.media), answer_media=own(each.answer_media)) for each in questions]


def _unpacked(pack: Path, paths: Iterable[Path], show_folder: Path) -> dict[str, Path]:
    copies = {}
    show_folder.mkdir(parents=True, exist_ok=True)
    with open_archive(pack) as archive, TemporaryDirectory(prefix=".showctl-", dir=show_folder) as scratch:
        check_room(archive, show_folder)
        members = {name.replace("\\", "/"): name for name in archive.namelist()}
        for number, path in enumerate(paths):
            if member := members.get(path.relative_to(pack).as_posix()):
                extract_member(archive, member, file := Path(scratch, f"{number}{path.suffix}"))
                copies[str(path)] = _copied(file, unquote(path.stem), show_folder)
                file.unlink()
    return copies


def _copied(file: Path, stem: str, show_folder: Path) -> Path:
    if not (target := _place(show_folder, stem, file.suffix.casefold(), file_hash(file))).exists():
        with replacing(target) as draft:
            shutil.copyfile(file, draft)
    return target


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
    stem = portable_name(stem) or "media"
    # The show may move to a disk that ignores case.
    present = {path.name.casefold(): path for path in folder.glob("*")}
    names = (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}" for number in count(1))
    paths = (present.get(name.casefold(), folder / name) for name in names)
    return next(path for path in paths if path.name.casefold() not in present or file_hash(path) == sha256)
