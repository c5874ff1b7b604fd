"""Takes what a relay's workers send. Nothing of it is trusted, and only a crowd's own messages go any further."""

from collections.abc import Callable
from time import monotonic

from msgspec import structs

from showctl.protocol import codec
from showctl.protocol.base import MAX_MESSAGE_BYTES, Message
from showctl.protocol.crowd_wire import Batch, CrowdFile, FileWanted, WorkerReport
from showctl.protocol.relay_link import MAX_RELAY_WORKERS, RelayReport, StateWanted
from showctl.protocol.relay_wire import (
    MAX_UP_BYTES,
    SILENT_SECONDS,
    WORKER_NAME,
    ClockAsked,
    ClockTold,
    Source,
    unpack_up,
)
from showctl.rate_limits import TokenBucket

MAX_MESSAGES_PER_SECOND = 1200
"""A busy worker sends about nine."""
MAX_PHONES_ON_A_WORKER = 1_000_000
FILE_REPEAT_SECONDS = 10
"""A file that has gone to all workers is not sent again for this long, since it may still be on its way."""


class Workers:
    """Those that are heard over one connection."""

    def __init__(self, to_controller: Callable[[Message], None], to_worker: Callable[[ClockTold, str], None]) -> None:
        self.heard_at = monotonic()
        """When anything last came from the relay."""
        self._to_controller, self._to_worker = to_controller, to_worker
        self._bucket = TokenBucket(MAX_MESSAGES_PER_SECOND)
        self._reports: dict[str, tuple[WorkerReport, float]] = {}
        self._other_source: tuple[Source, float] | None = None
        self._files_sent_at: dict[str, float] = {}

    @property
    def other_source(self) -> Source | None:
        """Whom the workers have lately followed, if that is not this laptop."""
        source, heard_at = self._other_source or (None, 0)
        return source if monotonic() - heard_at < SILENT_SECONDS else None

    def take(self, payload: bytes, own: Source | None) -> None:
        """`own` is None while the controller does not answer."""
        self.heard_at = monotonic()
        if own is None or not self._bucket.admits() or len(payload) > MAX_UP_BYTES:
            return
        if (up := unpack_up(payload)) is None:
            return
        if up.source != own:
            self._other_source = up.source, monotonic()
            return
        match message := up.message:
            case FileWanted():
                if not self._is_on_its_way(message.name):
                    self._to_controller(message)
            case _ if not WORKER_NAME.fullmatch(message.worker):
                pass
            case ClockAsked():
                self._to_worker(ClockTold(message.asked_at), message.worker)
            case WorkerReport():
                self._take_report(message)
            # The controller's socket would hang up on a larger one.
            case Batch() if len(codec.encode(message)) <= MAX_MESSAGE_BYTES:
                self._to_controller(message)

    def needs(self, file: CrowdFile) -> bool:
        """Whether to send a file that the controller has made, which it does for each worker that asked."""
        if self._is_on_its_way(file.name):
            return False
        if file.data:
            self._files_sent_at = {name: at for name, at in self._files_sent_at.items() if self._is_on_its_way(name)}
            self._files_sent_at[file.name] = monotonic()
        return True

    def counted_in(self, report: RelayReport) -> RelayReport:
        self._reports = {name: each for name, each in self._reports.items() if monotonic() - each[1] < SILENT_SECONDS}
        reports = [each[0] for each in self._reports.values()]
        limits = [min(each.max_phones or MAX_PHONES_ON_A_WORKER, MAX_PHONES_ON_A_WORKER) for each in reports]
        phones = sum(min(each.phones, limit) for each, limit in zip(reports, limits, strict=True))
        return structs.replace(report, workers=len(reports), phones=phones, max_phones=sum(limits) or None)

    def _take_report(self, report: WorkerReport) -> None:
        if report.worker in self._reports or len(self._reports) < MAX_RELAY_WORKERS:
            self._reports[report.worker] = report, monotonic()
        if report.needs_state:
            self._to_controller(StateWanted())

    def _is_on_its_way(self, name: str) -> bool:
        return monotonic() - self._files_sent_at.get(name, float("-inf")) < FILE_REPEAT_SECONDS
