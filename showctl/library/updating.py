"""Brings the index up to date with the files."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, structs

from showctl.content.importers.question_file import read_sheet
from showctl.content.wording import counted
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.library.airings import Aired, Airing
from showctl.library.index import DamagedIndex, Indexed, open_index
from showctl.library.past_logs import airings_in
from showctl.library.sources import SourceFile, Sources, source_files


class Survey(Struct, frozen=True):
    """What the index holds, and how the files differ from that."""

    files: list[Indexed]
    aired: Aired
    changed: list[SourceFile]
    gone: list[str]


def survey(editing: str = "") -> Survey:
    """Opens no sheet or log. The sheets of the show that is being edited are left until another is opened."""
    try:
        return _survey(editing)
    except DamagedIndex:
        return _survey(editing)


def _survey(editing: str) -> Survey:
    present = {file.path: file for file in source_files(Sources.load())}
    with open_index() as index:
        files, aired = index.files(), index.aired()
    versions = {file.path: file.version for file in files}
    changed = [file for file in present.values() if file.version != versions.get(file.path) and file.owner != editing]
    gone = [file.path for file in files if file.path not in present and not _is_out_of_reach(file)]
    return Survey(files, aired, changed, gone)


def _is_out_of_reach(file: Indexed) -> bool:
    """A log whose whole folder has gone, as to an archive or with a drive, still tells what was aired."""
    return file.kind == "log" and not Path(file.owner).exists()


def update(editing: str = "", progress: Callable[[float, str], object] = lambda done, doing: None) -> None:
    """Reads what has changed. Each file is committed by itself, so an update that is cut short loses little."""
    found = survey(editing)
    with open_index() as index:
        for path in found.gone:
            index.remove(path)
        for number, file in enumerate(sorted(found.changed, key=lambda file: ("log", "show", "bank").index(file.kind))):
            progress(number / len(found.changed), file.title)
            index.put(file, *_read(file))


def _read(file: SourceFile) -> tuple[list[Question], list[Airing], str]:
    """A file's questions or airings, and what is wrong with it."""
    try:
        if file.kind == "log":
            return [], airings_in(Path(file.path)), ""
        sheet = read_sheet(Path(file.path), **structs.asdict(file.reading))
    except Unusable as error:
        return [], [], str(error)
    return sheet.questions, [], f"{counted(sheet.dropped, 'row')} could not be read." if sheet.dropped else ""
