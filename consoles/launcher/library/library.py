"""The one library that a launcher's pages share. It searches on a thread, and reads files in a process."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from consoles.launcher.draft import ShowDraft
from consoles.launcher.home import recent_shows
from consoles.launcher.job import Job
from consoles.launcher.tasks import Tasks
from showctl.errors import Unusable
from showctl.offline import Aired, Hit, Indexed, Question, ReadAs, Sources, Survey, open_index, survey


class Library(QObject):
    changed = Signal()
    """Its questions or their airings."""
    progressed = Signal()

    def __init__(self, tasks: Tasks) -> None:
        super().__init__(tasks)
        self.files: list[Indexed] = []
        self.aired: Aired | None = None
        """None until the index has been read."""
        self.job: Job | None = None
        self._editing = ""
        self._wants_update = False
        # A search must not wait behind the check of a show.
        self._tasks = tasks.lane("library")

    @property
    def searchable(self) -> list[Indexed]:
        """The sheets of the banks, and of every show but the open one."""
        return [file for file in self.files if file.kind != "log" and file.owner != self._editing]

    def warning(self, question: Question) -> str:
        """Says that a question is a sample or a repeat, or else nothing."""
        return self.aired.warning(question) if self.aired else ""

    def open_show(self, show: Path) -> None:
        self._editing = str(show.resolve())
        known = {self._editing, *(str(Path(recent.path).resolve()) for recent in recent_shows())}
        self._change(lambda sources: sources.shows.update(known))

    def add_bank(self, path: Path, read_as: ReadAs | None = None) -> None:
        self._change(lambda sources: sources.banks.update({str(path.resolve()): read_as or ReadAs()}))

    def add_folder(self, folder: Path) -> None:
        """Adds the shows in a folder, and puts back any of them that were removed."""

        def add(sources: Sources) -> None:
            sources.folders.add(str(folder.resolve()))
            sources.removed = {show for show in sources.removed if not Path(show).is_relative_to(folder.resolve())}

        self._change(add)

    def remove(self, owner: str) -> None:
        """Leaves out a show or a bank. Its files are not touched."""

        def remove(sources: Sources) -> None:
            if sources.banks.pop(owner, None) is None:
                sources.removed.add(owner)

        self._change(remove)

    def refresh(self) -> None:
        """Takes in the sheets and logs that have changed."""
        self._tasks.in_background(partial(survey, self._editing), partial(self._surveyed, update=True))

    def search(self, text: str, owner: str, unaired: bool, limit: int, then: Callable[[list[Hit]], object]) -> None:
        files = [file for file in self.searchable if owner in ("", file.owner)]
        without = self.aired if unaired and self.aired else ()

        def search() -> list[Hit] | Unusable:
            try:
                with open_index() as index:
                    return index.search(text, files, limit, without)
            except Unusable as error:
                return error

        def searched(found: list[Hit] | Unusable) -> None:
            then([] if isinstance(found, Unusable) else found)
            if isinstance(found, Unusable):
                self._tasks.failed.emit(str(found))
                self.refresh()

        self._tasks.in_background(search, searched)

    def _change(self, change: Callable[[Sources], object]) -> None:
        def save() -> None:
            change(sources := Sources.load())
            if sources != Sources.load():
                sources.save()

        self._tasks.in_background(save, lambda _: self.refresh())

    def _surveyed(self, found: Survey, *, update: bool) -> None:
        if self.aired is None or found.files != self.files:
            self.files, self.aired = found.files, found.aired
            self.changed.emit()
        if update and (found.changed or found.gone):
            self._wants_update = self.job is not None
            if self.job is None:
                self.job = Job(self, "showctl.library", self._editing)
                self.job.progressed.connect(self.progressed)
                self.job.ended.connect(self._updated)
        self.progressed.emit()

    def _updated(self) -> None:
        job, self.job = self.job, None
        if job and not job.succeeded:
            self._tasks.failed.emit(f"The library could not be brought up to date. {job.said}")
        update, self._wants_update = self._wants_update, False
        self._tasks.in_background(partial(survey, self._editing), partial(self._surveyed, update=update))


def library_of(tasks: Tasks, draft: ShowDraft | None = None) -> Library:
    """The library of the window that has these tasks. With `draft`, that show joins it, and it is refreshed."""
    library = tasks.findChild(Library) or Library(tasks)
    if draft:
        library.open_show(draft.path)
    return library
