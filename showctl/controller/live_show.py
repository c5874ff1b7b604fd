"""The running show in its two states: as decided, and as published once the log has it."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from showctl.controller.alarms import Alarms
from showctl.controller.clock import Gap, ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.guarded_views import GuardedViews
from showctl.controller.signals import Signal
from showctl.engine import fold
from showctl.engine.common import Written
from showctl.engine.crowd.events import Answered, GuestsJoined
from showctl.engine.director import Director, Origin
from showctl.engine.playback import slide_is_running
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.log.rows import from_row, to_row
from showctl.protocol.base import PROTOCOL_VERSION
from showctl.protocol.commands import Refusal
from showctl.protocol.following import Row
from showctl.protocol.messages import Endpoint, Heartbeat

FRESH_SECONDS = 1.5
"""A client notices silence after a second, and its last heartbeat may be a quarter of one older."""
STALL_SECONDS = 2.0
"""After this long without a heartbeat, presses are too old to count, and the crew are offered Take Over."""
FROZEN_SECONDS = 3.0
MAX_SLOWDOWN = 25
"""A loop that computed for a part of its gap this large was on a busy machine, and not frozen."""
THAW_SECONDS = 0.5
"""Long enough to read what queued up during a freeze."""
MUSIC_SAVE_SECONDS = 2.0
CONTROLLER = Origin("controller")


def is_draft(record: Record) -> bool:
    """Whether it holds nothing but an answer that is being typed or drawn, or a batch from the crowd."""
    drafts = Written, Answered, GuestsJoined
    return bool(record.events) and not record.step and all(isinstance(event, drafts) for event in record.events)


def is_crowd_batch(record: Record) -> bool:
    return bool(record.events) and all(isinstance(event, Answered | GuestsJoined) for event in record.events)


class LiveShow:
    """Judge commands, presses and timers by `decided`. Whatever leaves the controller comes from `show` and `views`."""

    def __init__(self, show: Show, active: bool, clock: ShowClock, log: CommitQueue, alarms: Alarms) -> None:
        self.run = secrets.token_hex(4)
        self.active = active
        """This controller runs the show. A standby and a replay do not."""
        self.took_over = False
        """Somebody has pressed Take Over here since this controller started."""
        self.partner: Endpoint | None = None
        self.is_undecided = False
        """It has restarted, and is asking its partner which of them runs the show."""
        self.cues_held = False
        """No cue may go out, since this controller may have been replaced."""
        self.stopped_at: float | None = None
        """As in `Heartbeat`."""
        self.watches_for_freezes = False
        self.director = Director(show, clock, self._record)
        self.record_decided: Signal[[Record]] = Signal()
        self.record_published: Signal[[Record]] = Signal()
        self.views_changed: Signal[[Sequence[Record]]] = Signal()
        """Once for each group of published records, and with none for an adopted state."""
        self.timer_failed: Signal[[]] = Signal()
        self.stalled: Signal[[]] = Signal()
        """The cues are held until `release_cues`."""
        self.cues_released: Signal[[]] = Signal()
        self._thawed_at = self._time_saved = float("-inf")
        self._clock, self._log, self._alarms = clock, log, alarms
        self.views = self.decided_views = self._views_of(show)
        self._unpublished: deque[tuple[Record, GuardedViews]] = deque()
        self._waiters: deque[tuple[int, Callable[[], object]]] = deque()
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        log.released.connect(self._publish)
        clock.was_set.connect(self._note_new_time)

    @property
    def show(self) -> Show:
        """The published state."""
        return self.views.show

    @property
    def decided(self) -> Show:
        """The newest state, which a crash could still lose."""
        return self.director.show

    @property
    def is_all_published(self) -> bool:
        return not self._unpublished

    @property
    def has_only_drafts_waiting(self) -> bool:
        return all(is_draft(record) for record, _ in self._unpublished)

    def heartbeat(self) -> Heartbeat:
        """The next heartbeat. A takeover shows in it only once its record is published."""
        active = self.active and self.views.active
        show, now = self.show, self._clock.now()
        return Heartbeat(self.run, show.id, show.epoch, now, active, self.partner, PROTOCOL_VERSION, self.stopped_at)

    def stop_play(self, reason: str, since: float, epoch: int | None = None) -> None:
        """Closes the buzzers and stops the timer. Until that is published, heartbeats say so."""

        def forget() -> None:
            self.stopped_at = None

        self.director.stop(reason, epoch, since)
        self.stopped_at = since
        self.when_published(forget)

    def is_fresh(self, run: str, beat: float) -> bool:
        """Whether this is one of the latest heartbeats."""
        return run == self.run and beat >= self._thawed_at and 0 <= self._clock.now() - beat <= FRESH_SECONDS

    def has_just_thawed(self) -> bool:
        """Whether a message that names no heartbeat may have waited out a freeze."""
        self.notice_freeze()
        return 0 <= self._clock.now() - self._thawed_at < THAW_SECONDS

    def may_cue(self) -> bool:
        self.notice_freeze()
        return not self.cues_held

    def release_cues(self) -> None:
        self.cues_held = False
        self.cues_released.emit()

    def notice_freeze(self) -> None:
        """Call it with each heartbeat, and before acting on any timer, message or cue."""
        gap = self._clock.gap()
        if gap.seconds < STALL_SECONDS or not self.watches_for_freezes:
            return
        due = None if self.director.racing else self.director.due
        # Its players could not answer, so time must not be called on them.
        has_run_out = self.active and due is not None and due <= self._clock.now() + THAW_SECONDS
        is_frozen = has_run_out or gap.seconds - MAX_SLOWDOWN * gap.work_seconds >= FROZEN_SECONDS
        must_hold = self.active and (is_frozen or self.partner is not None)
        self.cues_held |= must_hold
        if is_frozen:
            self._thaw(gap)
        if must_hold:
            self.stalled.emit()

    def require_active(self) -> None:
        if not self.active:
            raise Refusal("This controller is not the one that runs the show.")

    def note(self, *events: Any, origin: Origin = CONTROLLER) -> None:
        """Logs events that are not a step."""
        self.director.note(origin, *events)

    def when_published(self, work: Callable[[], object]) -> None:
        """Runs `work` once everything that has been decided so far is published, which may be now."""
        if self._unpublished:
            self._waiters.append((self.decided.seq, work))
        else:
            work()

    async def until_published(self) -> None:
        self._log.flush()
        published = asyncio.Event()
        self.when_published(published.set)
        await published.wait()

    def follow(self, rows: Sequence[Row]) -> None:
        """Logs the next records of the controller that runs the show, and publishes them as it would its own."""
        show, taken = self.decided, []
        for row in rows:
            record = from_row(row, show.plan)
            show = fold.advance(show, record)
            taken.append((record, self._views_of(show)))
        self._log.add(rows)
        self._unpublished += taken
        self.director.adopt(show)
        self.decided_views = taken[-1][1]

    def adopt(self, show: Show) -> None:
        """Publishes a state that was read from a log."""
        assert self.is_all_published
        self.director.adopt(show)
        self.views = self.decided_views = self._views_of(show)
        self.views_changed.emit(())

    def stand_by(self) -> None:
        """Stops running the show: drops any race, stops the timer, and takes the controls off every view."""
        self.active, self.cues_held = False, True
        self.director.adopt(self.decided)
        self.reschedule()
        self._unpublished = deque((record, self._views_of(views.show)) for record, views in self._unpublished)
        self.views, self.decided_views = self._views_of(self.show), self._views_of(self.decided)
        self.views_changed.emit(())

    def reschedule(self) -> None:
        """Sets the timer for the director's next work. Call it after presses, since a waiting race has no record."""
        self.cancel_timer()
        if self.active and (due := self.director.due) is not None:
            self._timer = self._loop.call_later(due - self._clock.now(), self._tick)

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def save_time(self) -> None:
        """Tells the log how far a running countdown, a slide's video or the music has come."""
        timer, now = self.decided.timer, self._clock.now()
        is_running = (timer and timer.since is not None) or slide_is_running(self.decided, now)
        if (crowd := self.decided.evening.crowd) and crowd.open:
            is_running = is_running or crowd.open.clock.running
        is_music_due = self.decided.music is not None and abs(now - self._time_saved) >= MUSIC_SAVE_SECONDS
        if self.active and (is_running or is_music_due) and not self._log.unsaved:
            self._time_saved = now
            self._log.writer.pulse(now)

    def _views_of(self, show: Show) -> GuardedViews:
        return GuardedViews(show, self._alarms.fault, self.active)

    def _note_new_time(self, now: float) -> None:
        """A standby's clock can be set back, and its heartbeats must not then seem to be from before a freeze."""
        self._thawed_at = min(self._thawed_at, now)

    def _thaw(self, gap: Gap) -> None:
        """Goes on as after a crash."""
        self._thawed_at = self._clock.now()
        self._clock.was_set.emit(self._thawed_at)
        if self.active:
            was_racing, timer = self.director.racing, self.decided.timer
            clock = (
                "The clock was stopped with the time that it had left. " if timer and timer.since is not None else ""
            )
            self.stop_play("freeze", round(max(gap.began, self.decided.time), 6))
            if was_racing:
                self.timer_failed.emit()
            self._alarms.add(
                f"The computer froze or slept for {gap.seconds:.0f} seconds. No points are lost. {clock}"
                "Whatever was pressed meanwhile did not count, and any open buzzers were closed."
            )

    def _tick(self) -> None:
        self.notice_freeze()
        try:
            self.director.tick()
        except Exception as error:
            self._alarms.fault("A timer or the buzz order failed", error)
            self.director.stop("fault")
            self.timer_failed.emit()
        self.reschedule()

    def _record(self, record: Record) -> None:
        try:
            self.require_active()
            row = to_row(record, self.decided.plan)
        except Exception:
            # A state that has no record must not stand.
            self.director.adopt(self.decided_views.show)
            raise
        if is_draft(record):
            self._log.add_draft(row)
        else:
            self._log.add((row,))
        self.decided_views = self._views_of(self.decided)
        self._unpublished.append((record, self.decided_views))
        self.record_decided.emit(record)
        self.reschedule()

    def _publish(self, seq: int) -> None:
        """Every record's cues go out in order, and then only the last one's views."""
        self.notice_freeze()
        records = []
        while self._unpublished and self._unpublished[0][0].seq <= seq:
            record, self.views = self._unpublished.popleft()
            records.append(record)
            self.record_published.emit(structs.replace(record, cues=()) if self.cues_held else record)
        with self._alarms.guard("The views could not be sent"):
            self.views_changed.emit(records)
        while self._waiters and self._waiters[0][0] <= seq:
            with self._alarms.guard("A reply could not be sent"):
                self._waiters.popleft()[1]()
