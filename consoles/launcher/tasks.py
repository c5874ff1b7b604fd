"""Does the launcher's work, the slow kind off its thread, and reports whatever goes wrong."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from showctl.diagnostics.logs import diagnostics
from showctl.errors import Unusable

T = TypeVar("T")


class Tasks(QObject):
    failed = Signal(str)
    told = Signal(str)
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

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Does the work on another thread, then calls `then` with its result on this one. Tasks finish in order."""
        if not self._closed:
            self._worker.submit(work).add_done_callback(lambda done: self._done.emit(done, then))

    def close(self) -> None:
        self._closed = True
        self._worker.shutdown(cancel_futures=True)

    def _deliver(self, done: Future[Any], then: Callable[[Any], object]) -> None:
        if not self._closed:
            self.attempt(lambda: then(done.result()))
