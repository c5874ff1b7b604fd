"""Does the launcher's work, the slow kind off its thread, and reports whatever goes wrong."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QPushButton
from shiboken6 import isValid

from showctl.diagnostics.logs import diagnostics
from showctl.errors import Unusable

T = TypeVar("T")


class Tasks(QObject):
    failed = Signal(str)
    told = Signal(str)
    asked = Signal(str, object)
    """A question, and what each answer does by its label. The first is the usual one."""
    export_asked = Signal(object)
    """An `Export` to make, whose progress the window shows."""
    _done = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(1, "tasks")
        self._closed = False
        self._done.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Does the work now, reports any error, and says whether it succeeded."""
        try:
            work()
        except (Unusable, OSError) as error:
            diagnostics.warning("A task could not be done", exc_info=error)
            self.failed.emit(str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("A task failed")
            self.failed.emit(f"Something went wrong ({type(error).__name__}: {error}).")
        else:
            return True
        return False

    def in_background(self, work: Callable[[], T], then: Callable[[T], object], owner: QObject | None = None) -> None:
        """Does the work on another thread, then calls `then` with its result on this one. Tasks finish in order.

        `then` is not called if its `owner` has been deleted meanwhile.
        """

        def finish(done: Future[T]) -> None:
            result = done.result()
            if owner is None or isValid(owner):
                then(result)

        self._submit(work, finish)

    def now(self, work: Callable[[], T]) -> T:
        """Does the work after what is already waiting, and waits for it."""
        return self._worker.submit(work).result()

    def lane(self, name: str) -> "Tasks":
        """Tasks of their own thread, for work that must not wait behind these."""
        if (lane := self.findChild(Tasks, name)) is None:
            lane = Tasks(self)
            lane.setObjectName(name)
            lane.failed.connect(self.failed)
        return lane

    def behind(self, button: QPushButton, doing: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Does the work in the background, while the button that asked for it says so and cannot be pressed again."""
        text = button.text()

        def finish(done: Future[T]) -> None:
            if isValid(button):
                button.setText(text)
                button.setEnabled(True)
            then(done.result())

        button.setText(doing)
        button.setEnabled(False)
        self._submit(work, finish)

    def close(self) -> None:
        self._closed = True
        self._worker.shutdown(cancel_futures=True)
        for tasks in self.findChildren(Tasks):
            tasks.close()

    def _submit(self, work: Callable[[], T], finish: Callable[[Future[T]], None]) -> None:
        if not self._closed:
            self._worker.submit(work).add_done_callback(lambda done: self._done.emit(done, finish))

    def _deliver(self, done: Future[Any], finish: Callable[[Future[Any]], None]) -> None:
        if not self._closed:
            self.attempt(lambda: finish(done))
