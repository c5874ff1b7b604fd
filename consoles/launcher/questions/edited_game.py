"""One game's questions while they are edited: undo, saving, outside changes and problems."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QObject, QTimer, Signal

from consoles.launcher.draft import ShowDraft
from consoles.launcher.questions.history import ClosedGame, History, Version
from consoles.launcher.tasks import Tasks
from showctl.errors import Unusable
from showctl.offline import ChangedOutside, Document, GameSheet, Problem, Reading, Rules, Spot, problems_of

SAVE_AFTER_MS, CHECK_AFTER_MS, WATCH_MS = 700, 300, 1000
Outcome = Literal["saved", "changed outside"] | Unusable


class EditedGame(QObject):
    """Each change is noted on disk at once, and the sheet is written when the typing pauses."""

    changed = Signal()
    checked = Signal()
    saved = Signal()
    saving_changed = Signal()

    def __init__(self, parent: QObject, draft: ShowDraft, tasks: Tasks, sheet: GameSheet, reading: Reading) -> None:
        super().__init__(parent)
        self.rules, self.document = reading.rules, reading.document
        self.problems: dict[Spot, list[Problem]] = {}
        self.trouble = ""
        """Why the sheet cannot be saved just now."""
        self.sheet, self._draft, self._tasks = sheet, draft, tasks
        self._history = History()
        if sheet.path and (closed := draft.closed_games.pop(sheet.path, None)):
            self._history = closed.history
            self._carry_history(closed.version, reading, changed=closed.data != sheet.data)
        self._typing_in: object = None
        self._on_disk: Document | None = None if reading.unsaved else reading.document
        self._noted: Document | None = None
        # A save must not wait behind a check, which may be decoding a film.
        self._disk, self._checker = tasks.lane("sheet"), tasks.lane("problems")
        self._save_soon, self._check_soon = (
            self._timer(SAVE_AFTER_MS, self._save),
            self._timer(CHECK_AFTER_MS, self._check),
        )
        self._watch = self._timer(WATCH_MS, self._look_for_changes)
        self._watch.start()
        self._take(reading)

    @property
    def is_saved(self) -> bool:
        return self.document is self._on_disk

    @property
    def can_undo(self) -> bool:
        return bool(self._history.undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.redo)

    def change(
        self, document: Document, spot: Spot | None, *, rules: Rules | None = None, typing_in: object = None
    ) -> None:
        """Makes one step that undo takes back. Changes that are typed into one field in a row are one step."""
        if document == self.document and rules is None:
            return
        if rules is None and document.shapes != self.document.shapes:
            rules = self.rules.reshaped(document.shapes)
            document = rules.fitted(document)
        before = Version(self.rules, self.document, spot)
        self._become(Version(rules or self.rules, document))
        if typing_in is None or (spot, typing_in) != self._typing_in:
            self._history.add(before)
        self._typing_in = spot, typing_in
        self.changed.emit()

    def undo(self) -> Spot | None:
        return self._step(self._history.undo, self._history.redo)

    def redo(self) -> Spot | None:
        return self._step(self._history.redo, self._history.undo)

    def flush(self) -> None:
        """Saves now. Raises `Unusable`."""
        self._save_soon.stop()
        while not self.is_saved and not self._after_save(self._disk.now(self._write)):
            pass
        if not self.is_saved:
            raise Unusable(f"{self.trouble} Your changes are kept, and will be saved when that is possible.")

    def _after_save(self, written: tuple[Document, Outcome]) -> str:
        """Acts on how a save went, and gives what is wrong."""
        document, outcome = written
        self.trouble = str(outcome) if isinstance(outcome, Unusable) else ""
        if outcome == "saved":
            self._on_disk = document
            self.saved.emit()
        elif outcome == "changed outside":
            self.read_again()
        self.saving_changed.emit()
        return self.trouble

    def read_again(self) -> None:
        """Takes in what another program did to the sheet or the show. Edits that were not saved are kept too."""

        def read() -> tuple[bool, Reading]:
            if not self.is_saved:
                self._note()
            return self.sheet.changed_outside(), self.sheet.read()

        before = Version(self.rules, self.document)
        try:
            changed, reading = self._disk.now(read)
        except Unusable as error:
            self.trouble = f"Another program changed the questions, and they cannot be read now. {error}"
            self.saving_changed.emit()
            return
        self.trouble, self._on_disk = "", None if reading.unsaved else reading.document
        self._carry_history(before, reading, changed=changed)
        if changed:
            reading.notices.insert(0, "The questions were changed in another program, and have been read again.")
        self._take(reading)
        self.saved.emit()

    def close(self) -> None:
        for timer in (self._save_soon, self._check_soon, self._watch):
            timer.stop()
        if self.sheet.path and self.sheet.writable:
            present = Version(self.rules, self.document)
            self._draft.closed_games[self.sheet.path] = ClosedGame(self._history, present, self.sheet.data)

    def _carry_history(self, before: Version, reading: Reading, *, changed: bool) -> None:
        """Another program's change to the sheet is a step of its own, or undo would drop it with no way back."""
        if changed:
            self._history.add(before)
        self._history.follow_rules(before.rules, reading.rules)

    def _take(self, reading: Reading) -> None:
        self.rules, self.document, self._typing_in = reading.rules, reading.document, None
        if reading.notices:
            self._tasks.told.emit(" ".join(reading.notices))
        if reading.unsaved and not self.sheet.writable:
            self._tasks.attempt(lambda: self._save_as_new(reading.document))
        elif reading.unsaved:
            self._save_soon.start()
        self._check()
        self.changed.emit()

    def _step(self, source: list[Version], target: list[Version]) -> Spot | None:
        if not source:
            return None
        wanted = source[-1].laid_out()
        present = Version(self.rules, self.document, wanted.spot)
        self._become(wanted)
        source.pop()
        target.append(present)
        self._typing_in = None
        self.changed.emit()
        return present.spot

    def _become(self, version: Version) -> None:
        """Raises `Unusable`, and is then as it was."""
        if not self.sheet.writable:
            self._save_as_new(version.document)
        if options := version.rules.changes_from(self.rules):
            self._draft.set_options(self.sheet.index, options)
            self.saved.emit()
        self.rules, self.document = version.rules, version.document
        if not self.is_saved:
            self._disk.in_background(self._note, lambda _: None)
            self._save_soon.start()
        self._check_soon.start()

    def _save_as_new(self, document: Document) -> None:
        old = self.sheet.path
        for index, path in self._disk.now(lambda: self.sheet.save_as_new(document)).items():
            self._draft.use_sheet(index, path)
        self._on_disk = document
        if old and self.sheet.path:
            self._tasks.told.emit(f"Your changes are saved in {self.sheet.path.name}. {old.name} is left as it was.")
        self.saved.emit()

    def _note(self) -> None:
        """On the disk's thread. It takes the newest version, so that fast typing queues no work."""
        if (document := self.document) is not self._noted and document is not self.sheet.base:
            self.sheet.note(document)
            self._noted = document

    def _write(self) -> tuple[Document, Outcome]:
        """On the disk's thread."""
        document = self.document
        try:
            self.sheet.save(document)
        except ChangedOutside:
            return document, "changed outside"
        except Unusable as error:
            return document, error
        self._noted = None
        return document, "saved"

    def _save(self) -> None:
        if not self.is_saved:
            self._disk.in_background(self._write, self._after_save, owner=self)

    def _look_for_changes(self) -> None:
        def looked(changed: bool) -> None:
            if changed:
                self.read_again()
            elif self.trouble:
                self._save()
            self._watch.start()

        self._disk.in_background(self.sheet.changed_outside, looked, owner=self)

    def _check(self) -> None:
        document, rules, used = self.document, self.rules, self.sheet.used_earlier

        def checked(problems: dict[Spot, list[Problem]] | None) -> None:
            if problems is not None and document is self.document:
                self.problems = problems
                self.checked.emit()

        self._checker.in_background(
            lambda: problems_of(document, rules, used) if document is self.document else None, checked, owner=self
        )

    def _timer(self, milliseconds: int, action: Callable[[], object]) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(action)
        return timer
