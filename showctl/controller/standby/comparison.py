"""How this controller's log stands to its partner's. Each tells the other with every heartbeat."""

from typing import Literal

from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.engine import records
from showctl.engine.records import Record
from showctl.log.rows import from_row
from showctl.log.summary import last_step_of, scores_of
from showctl.protocol.following import Compare, LogSummary, Mark

SILENT_BEATS = 6
"""Counted, not timed, so that a stall of our own is not blamed on the partner."""
HOUSEKEEPING = (
    records.BuzzersSeated,
    records.DeskMuted,
    records.Held,
    records.HostMessaged,
    records.Locked,
    records.MediaCued,
    records.Noted,
    records.Pressed,
    records.Resumed,
    records.SlideShown,
    records.Stopped,
    records.TriggersSwitched,
)
Relation = Literal["unknown", "other show", "level", "ahead", "behind", "disagree"]


def is_play(record: Record) -> bool:
    """Whether losing it could change a score, an answer or where the game stands."""
    return bool(record.step) or not all(isinstance(event, HOUSEKEEPING) for event in record.events)


def rank(log: LogSummary) -> tuple[int, int, int]:
    """The longer history of the latest epoch that was played in ranks higher. Both controllers rank alike."""
    return log.play_epoch, log.last_play.seq, log.last_play.checksum


class Comparison:
    def __init__(self, live: LiveShow, log: CommitQueue, server_key: str, is_standby: bool) -> None:
        self.theirs: Compare | None = None
        """The partner's latest, however old."""
        self.overrules: Mark | None = None
        self.yields: Mark | None = None
        """What a person has chosen, as in `Compare`."""
        self.is_standby = is_standby
        self._live, self._log, self._server_key = live, log, server_key
        self._mine: LogSummary | None = None
        self._sent = self._fresh_after = self._silent_beats = 0

    @property
    def mine(self) -> LogSummary:
        """Of the published records."""
        show, history, known = self._live.show, self._log.history, self._mine
        if known and not (known.last.seq <= show.seq and history.has(known.last)):
            known = None
        if known and known.last.seq == show.seq:
            return known
        rows = map(history.row, range(show.seq, known.last.seq if known else 0, -1))
        if play := next(filter(is_play, (from_row(row, show.plan) for row in rows)), None):
            last_play = history.mark(play.seq), play.epoch, play.wall
        else:
            assert known, "a log's first record is play"
            last_play = known.last_play, known.play_epoch, known.wall
        self._mine = LogSummary(
            show.id, show.epoch, history.mark(show.seq), *last_play, last_step_of(show), scores_of(show)
        )
        return self._mine

    @property
    def is_heard(self) -> bool:
        return self.theirs is not None and self._silent_beats <= SILENT_BEATS

    @property
    def is_fresh(self) -> bool:
        """Whether the partner has answered since `doubt`, and so its word did not wait in a queue."""
        theirs = self.theirs
        return theirs is not None and theirs.heard_run == self._live.run and theirs.heard_count > self._fresh_after

    @property
    def lacks_their_play(self) -> bool:
        theirs = self.theirs
        return bool(theirs and theirs.log.show == self.mine.show and not self._log.history.has(theirs.log.last_play))

    @property
    def is_overruled(self) -> bool:
        return bool(self.theirs and self.theirs.active and self.theirs.overrules == self.mine.last_play)

    @property
    def needs_choice(self) -> bool:
        is_chosen = self.overrules or self.yields or self.is_overruled
        return self.is_heard and self.relation == "disagree" and not is_chosen

    @property
    def relation(self) -> Relation:
        """A log is `behind` one that it can copy without losing any play, or undoing a takeover."""
        if self.theirs is None:
            return "unknown"
        mine, theirs = self.mine, self.theirs.log
        if theirs.show != mine.show:
            return "other show"
        they_can_copy = mine.epoch >= theirs.epoch and not self.lacks_their_play
        can_copy = theirs.epoch >= mine.epoch and self._they_have_my_play(self.theirs)
        if can_copy is None:
            return "unknown"
        if can_copy:
            return "level" if they_can_copy else "behind"
        return "ahead" if they_can_copy else "disagree"

    @property
    def partner_has_more(self) -> bool:
        """Whether its log can be copied with no play lost, and has something that this one lacks."""
        is_longer = self.theirs is not None and self.theirs.log.last.seq > self.mine.last.seq
        return self.relation == "behind" or (self.relation == "level" and is_longer and self.is_heard)

    @property
    def should_copy(self) -> bool:
        """For a controller that is off air: whether to fetch a log that following alone will not bring."""
        if self.theirs is None or not self.is_heard:
            return False
        if not self.theirs.active:
            return self.partner_has_more
        if self.relation in ("behind", "level"):
            return self.mine.last in self.theirs.lacks
        return self.relation == "other show" or (self.relation == "disagree" and self.is_overruled)

    def laptop(self, which: str) -> str:
        """Names `this` laptop or the `other` in a way that means the same on both."""
        assert self.theirs
        return self._server_key if which == "this" else self.theirs.server_key

    def beat(self) -> None:
        self._silent_beats += 1
        if not self.is_heard or self.yields != self.mine.last_play:
            self.yields = None

    def doubt(self) -> None:
        self._fresh_after = self._sent

    def take(self, message: Compare) -> None:
        """The two connections of a pair can deliver them out of order."""
        if not (self.theirs and self.theirs.run == message.run and self.theirs.count > message.count):
            self.theirs, self._silent_beats = message, 0
            if self.overrules != message.log.last_play:
                self.overrules = None

    def message(self, epoch: int) -> Compare:
        self._sent += 1
        theirs, history = self.theirs, self._log.history
        marks = (theirs.log.last_play, theirs.log.last) if theirs else ()
        return Compare(
            server_key=self._server_key,
            run=self._live.run,
            count=self._sent,
            heard_run=theirs.run if theirs else "",
            heard_count=theirs.count if theirs else 0,
            active=self._live.active,
            is_standby=self.is_standby,
            epoch=epoch,
            log=self.mine,
            has=tuple(mark for mark in marks if history.has(mark)),
            lacks=tuple(mark for mark in marks if not history.has(mark)),
            overrules=self.overrules,
            yields=self.yields,
        )

    def _they_have_my_play(self, theirs: Compare) -> bool | None:
        """None until the partner has looked, which only the longer log's controller can."""
        last_play, history = self.mine.last_play, self._log.history
        if any(history.has(mark) and mark.seq >= last_play.seq for mark in (theirs.log.last_play, *theirs.has)):
            return True
        is_shorter = theirs.log.last_play.seq <= last_play.seq
        if is_shorter or any(history.has(mark) and mark.seq <= last_play.seq for mark in theirs.lacks):
            return False
        return None
