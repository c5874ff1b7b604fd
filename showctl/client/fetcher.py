"""Fetches the show's files that this machine lacks, on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import NamedTuple

from showctl.content.media.cache import Download, MediaCache
from showctl.content.media.files import file_hash, is_file
from showctl.errors import Unusable
from showctl.protocol.base import Message
from showctl.protocol.media import Chunk, ChunkRequest, FetchFailure, FetchReport, FileList, ShowFile

ANSWER_SECONDS = 2.0
"""After this a chunk is asked for again, from wherever the connection now leads."""
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 1.0, 30.0
REPORT_SECONDS = 0.25
MAX_FAILURES_REPORTED = 20


class Failure(NamedTuple):
    reason: str
    delay: float
    retry_at: float


class Fetcher:
    """Calls `on_arrival` on its own thread when a file has become usable. Only `receive` is for any thread.

    With `same_machine`, a file that is at the controller's path is used as it is, since the controller checks it.
    """

    def __init__(
        self,
        post: Callable[[Message], None],
        on_arrival: Callable[[], None],
        *,
        same_machine: bool = False,
        cache: MediaCache | None = None,
    ) -> None:
        self._post, self._on_arrival, self._same_machine = post, on_arrival, same_machine
        self._cache = cache or MediaCache()
        self._wanted: dict[str, ShowFile] = {}
        self._paths: dict[str, Path] = {}
        self._downloads: dict[str, Download] = {}
        self._failures: dict[str, Failure] = {}
        self._inbox: SimpleQueue[Chunk | None] = SimpleQueue()
        """None only wakes the thread."""
        self._reported: FetchReport | None = None
        self._report_due = 0.0
        self._start_afresh = False
        """The controller has sent a list: it needs a report, and may now have what it refused."""
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="media fetcher", daemon=True)

    def want(self, files: Sequence[ShowFile]) -> None:
        """Sets the files to have here. The first that is lacking is fetched first, even in the middle of another."""
        wanted = {file.sha256: file for file in files if file.sha256}
        if list(wanted.values()) != list(self._wanted.values()):
            self._wanted = wanted
            self._inbox.put(None)
            if self._thread.ident is None:
                self._thread.start()

    def path(self, file: ShowFile) -> str:
        """Where the file can be opened, or nothing while it is not here."""
        if self._same_machine and is_file(Path(file.path)):
            return file.path
        path = self._paths.get(file.sha256)
        return str(path) if path and is_file(path) else ""

    def receive(self, message: Message) -> None:
        """Takes every message from the controller."""
        if isinstance(message, Chunk):
            self._inbox.put(message)
        elif isinstance(message, FileList):
            self._start_afresh = True
            self._inbox.put(None)

    def stop(self) -> None:
        """Asks the thread to end, without waiting for it."""
        self._closing = True
        self._inbox.put(None)

    def close(self) -> None:
        self.stop()
        if self._thread.is_alive():
            self._thread.join(ANSWER_SECONDS)

    def _run(self) -> None:
        while not self._closing:
            if self._start_afresh:
                self._start_afresh, self._reported, self._failures = False, None, {}
            lacking = self._lacking()
            now = monotonic()
            due = (
                file for file in lacking if not (failure := self._failures.get(file.sha256)) or failure.retry_at < now
            )
            file = next(due, None)
            if file is None:
                self._report(lacking, None)
                self._rest()
            elif not self._find_here(file):
                self._report(lacking, file)
                self._fetch_some(file)
        for download in self._downloads.values():
            download.discard()

    def _lacking(self) -> list[ShowFile]:
        wanted = self._wanted
        for sha256 in self._downloads.keys() - wanted.keys():
            self._downloads.pop(sha256).discard()
        return [file for sha256, file in wanted.items() if sha256 not in self._paths]

    def _rest(self) -> None:
        """Waits for news, and then forgets any file that has been moved or deleted meanwhile."""
        with suppress(Empty):
            self._inbox.get(timeout=FIRST_RETRY_SECONDS if self._wanted else None)
        self._paths = {sha256: path for sha256, path in self._paths.items() if sha256 in self._wanted and is_file(path)}

    def _find_here(self, file: ShowFile) -> bool:
        if file.sha256 in self._downloads:
            return False
        given, cached = Path(file.path), self._cache.path(file)
        if is_file(given) if self._same_machine else file_hash(given) == file.sha256:
            self._arrived(file, given)
        elif cached and file_hash(cached) == file.sha256:
            self._cache.mark_used(cached)
            self._arrived(file, cached)
        return file.sha256 in self._paths

    def _fetch_some(self, file: ShowFile) -> None:
        """Fetches chunks until the file is whole, a report is due, or other files are wanted."""
        wanted = self._wanted
        try:
            while (chunk := self._next_chunk(file)) and not self._store(file, chunk):
                if self._wanted is not wanted or monotonic() > self._report_due:
                    return
        except Unusable as error:
            self._failed(file, str(error))
        except OSError as error:
            self._failed(file, f"It cannot be saved in {self._cache.folder}: {error.strerror}.")

    def _next_chunk(self, file: ShowFile) -> Chunk | None:
        download = self._downloads.get(file.sha256)
        request = ChunkRequest(file.sha256, download.received if download else 0)
        self._post(request)
        deadline = monotonic() + ANSWER_SECONDS
        with suppress(Empty):
            while not self._closing:
                chunk = self._inbox.get(timeout=max(0.0, deadline - monotonic()))
                if chunk and (chunk.sha256, chunk.offset) == (request.sha256, request.offset):
                    return chunk
        return None

    def _store(self, file: ShowFile, chunk: Chunk) -> bool:
        """Returns whether the file is now whole."""
        if chunk.refusal:
            raise Unusable(chunk.refusal)
        if file.sha256 not in self._downloads:
            self._downloads[file.sha256] = self._cache.begin(file, chunk.size, keep=self._wanted)
        download = self._downloads[file.sha256]
        download.write(chunk.data)
        if chunk.data and download.received < download.size:
            return False
        download.finish()
        del self._downloads[file.sha256]
        self._arrived(file, download.target)
        return True

    def _arrived(self, file: ShowFile, path: Path) -> None:
        self._paths[file.sha256] = path
        self._failures.pop(file.sha256, None)
        try:
            self._on_arrival()
        except Exception:
            logging.getLogger(__name__).exception("A callback failed")

    def _failed(self, file: ShowFile, reason: str) -> None:
        if download := self._downloads.pop(file.sha256, None):
            download.discard()
        last = self._failures.get(file.sha256)
        delay = min(2 * last.delay, LAST_RETRY_SECONDS) if last else FIRST_RETRY_SECONDS
        self._failures[file.sha256] = Failure(reason, delay, monotonic() + delay)

    def _report(self, lacking: list[ShowFile], fetching: ShowFile | None) -> None:
        if fetching and monotonic() < self._report_due:
            return
        self._report_due = monotonic() + REPORT_SECONDS
        failed = [
            file.sha256 for file in lacking if file.sha256 in self._failures and file.sha256 not in self._downloads
        ]
        failures = tuple(FetchFailure(each, self._failures[each].reason) for each in failed[:MAX_FAILURES_REPORTED])
        download = self._downloads.get(fetching.sha256) if fetching else None
        percent = 100 * download.received // download.size if download else 0
        if (report := FetchReport(len(lacking) - len(failed), percent, failures)) != self._reported:
            self._reported = report
            self._post(report)
