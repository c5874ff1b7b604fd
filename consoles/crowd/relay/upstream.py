"""One show's room on one worker, and its connection to the laptop through NATS."""

from time import monotonic

from msgspec.structs import replace

from consoles.crowd.relay.clock import ShowTime
from consoles.crowd.relay.confining import confined, on_the_laptop, on_the_relay
from consoles.crowd.room import TICK_SECONDS, Room
from showctl.protocol.base import Message
from showctl.protocol.crowd_wire import Batch, CrowdFile, CrowdState, FileWanted, WorkerReport
from showctl.protocol.relay_wire import (
    FORGET_SECONDS,
    SILENT_SECONDS,
    WORKER_NAME,
    Beat,
    ClockAsked,
    ClockTold,
    Down,
    Ended,
    Source,
    Up,
    down_subject,
    pack,
    up_subject,
)
from showctl.relay.bus import Bus

OTHER_WORKERS = "share"
"""In the place of a worker's name, for asking the others for a file."""
SHARING_SECONDS = 0.5
"""After a whole state, a worker asks the others for files for this long before it asks the laptop."""
CLOCK_SECONDS = 1.0
SILENT_TICKS = SILENT_SECONDS / TICK_SECONDS
FORGET_TICKS = FORGET_SECONDS / TICK_SECONDS
"""Ticks are counted, and not seconds, so that a worker that is busy does not blame the laptop."""


class RelayUpstream:
    """Its room is replaced, and its phones are cut off, whenever the show that it follows is gone."""

    def __init__(self, code: str, bus: Bus, max_phones: int | None) -> None:
        self._code, self._bus, self._max_phones = code, bus, max_phones
        self._begin()

    def _begin(self) -> None:
        self.room = Room(self, self._max_phones)
        self._source: Source | None = None
        self._run, self._clock, self._is_heard = "", ShowTime(0, monotonic()), False
        self._silent_ticks = 0
        self._asked_at = self._sharing_until = float("-inf")

    def post(self, message: Message) -> None:
        if self._source is None or not self._is_heard:
            return
        if isinstance(message, FileWanted):
            message = FileWanted(on_the_laptop(message.name, self._code))
            if monotonic() < self._sharing_until:
                self._bus.publish(down_subject(self._code, OTHER_WORKERS), f"{self.room.name} {message.name}".encode())
                return
        assert isinstance(message, Batch | WorkerReport | FileWanted | ClockAsked)
        self._bus.publish(up_subject(self._code), pack(Up(self._source, message)))

    def show_time(self) -> float:
        return self._clock.at(monotonic())

    def hear(self, down: Down) -> None:
        message, now = down.message, monotonic()
        if isinstance(message, Beat | CrowdState):
            self._choose_source(down.source)
        if down.source != self._source:
            return
        if isinstance(message, Ended):
            self.end()
            return
        if isinstance(message, Beat | CrowdState):
            self._hear_laptop(message.run, down.time, now)
        if isinstance(message, Beat):
            self.room.expect(message.run, message.number)
        elif isinstance(message, ClockTold):
            self._clock.sample(message.asked_at, down.time, now)
        else:
            if isinstance(message, CrowdState) and self.room.needs_state:
                self._sharing_until = now + SHARING_SECONDS
            self.room.hear_controller(confined(message, self._code))

    def share_file(self, request: bytes) -> None:
        """Answers another worker, so that a file need not cross the laptop's link again."""
        worker, _, name = request.decode(errors="replace").partition(" ")
        file = self.room.files.held(on_the_relay(name, self._code))
        if file and self._source and WORKER_NAME.fullmatch(worker):
            shared: CrowdFile = replace(file, name=name)
            self._bus.publish(down_subject(self._code, worker), pack(Down(self._source, 0, shared)))

    def tick(self) -> None:
        if self._source is None:
            return
        self._silent_ticks += 1
        if self._silent_ticks > FORGET_TICKS:
            self.end()
            return
        if self._is_heard and (self._silent_ticks > SILENT_TICKS or not self._bus.is_connected):
            self._is_heard = False
            self.room.set_connected(False)
        if monotonic() - self._asked_at >= CLOCK_SECONDS:
            self._ask_the_time()
        self.room.tick()

    def end(self) -> None:
        """Drops all that is known of the show and its guests."""
        self.room.close()
        self._begin()

    def _choose_source(self, source: Source) -> None:
        """A controller that has been taken over is never followed again. Another show waits for silence."""
        if self._source and source.show != self._source.show and self._silent_ticks > SILENT_TICKS:
            self.end()
        if self._source is None or (source.show == self._source.show and source.epoch > self._source.epoch):
            self._source = source

    def _hear_laptop(self, run: str, show_time: float, now: float) -> None:
        self._silent_ticks = 0
        if not self._is_heard:
            self._is_heard = True
            self.room.set_connected(True)
        if run != self._run:
            # A restart or a takeover sets show time back.
            self._run, self._clock = run, ShowTime(show_time, now)
            self._ask_the_time()

    def _ask_the_time(self) -> None:
        self._asked_at = monotonic()
        self.post(ClockAsked(self.room.name, self._asked_at, self._clock.round_trip))
