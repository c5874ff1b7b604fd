"""Serves a log to the consoles and graphics as it aired, mistakes and undos included."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress

from msgspec import structs

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Handlers, Service
from showctl.engine import records
from showctl.engine.commands.catalogue import declarations
from showctl.engine.commands.services import REPLAY
from showctl.engine.director import Origin
from showctl.engine.records import Record
from showctl.engine.registry import find_format
from showctl.engine.show import Show
from showctl.log.timeline import Timeline
from showctl.protocol.commands import Refusal, whole_number
from showctl.protocol.replay import Chapter, ReplayMoved, ReplayOpened

MIN_SPEED, MAX_SPEED = 0.1, 1000.0


class Replaying(Service):
    def __init__(
        self,
        timeline: Timeline,
        speed: float,
        on_end: Callable[[], None],
        live: LiveShow,
        peers: Peers,
        clock: ShowClock,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._timeline, self._records, self._speed, self._on_end = timeline, timeline.records, speed, on_end
        self._live, self._peers, self._clock = live, peers, clock
        self._seq, self._playing = 1, True
        self._position, self._since = 0.0, self._clock.now()
        self._changed = asyncio.Event()
        formats = [find_format(game.format) for game in timeline.plan.games]
        self._corrections = {declaration.verb for declaration in declarations(formats) if declaration.correction}

    async def start(self) -> None:
        self.tasks.spawn("The replay failed", self._play())

    def handlers(self) -> Handlers:
        return {REPLAY: self._control}

    def joined(self, peer: Peer) -> None:
        if peer.viewer.crew:
            timeline, last = self._timeline, self._records[-1]
            chapters = tuple(filter(None, map(self._chapter, self._records)))
            opened = ReplayOpened(timeline.plan.title, last.seq, last.time, chapters, timeline.damage)
            self._peers.send(peer, opened)
            self._peers.send(peer, self._moved())

    def beat(self) -> None:
        moved = self._moved()
        for peer in self._peers:
            if peer.viewer.crew:
                self._peers.send(peer, moved)
        if self._playing and self._speed != 1:
            # Clients run their timers at the usual speed, so they are set right again and again.
            self._show()

    def _control(self, origin: Origin, order: str, word: str) -> None:
        last = len(self._records)
        self._anchor(self._time())
        match order:
            case "play" | "pause" as wanted:
                if wanted == "play" and self._seq == last:
                    self._seek(1)
                self._playing = wanted == "play"
            case "seek":
                self._seek(whole_number(word, "The record", 1, last))
            case "step":
                self._playing = False
                self._seek(min(max(self._seq + whole_number(word, "The step"), 1), last))
            case "speed":
                self._speed = _speed(word)
        self._show()
        self.beat()
        self._changed.set()

    def _time(self) -> float:
        passed = (self._clock.now() - self._since) * self._speed if self._playing else 0
        return min(self._position + passed, self._records[-1].time)

    def _anchor(self, position: float) -> None:
        self._position, self._since = position, self._clock.now()

    def _seek(self, seq: int) -> None:
        """Goes to a record, and sends the desks the look that stood then, but no sting."""
        self._seq = seq
        self._anchor(self._records[seq - 1].time)
        self._show()
        look = self._live.show.look
        self._air(structs.replace(self._records[seq - 1], cues=(look,) if look else ()))

    async def _play(self) -> None:
        while True:
            self._changed.clear()
            wait = None
            if self._playing and self._seq < len(self._records):
                wait = (self._records[self._seq].time - self._time()) / self._speed
            elif self._playing:
                self._finish()
            if wait is not None and wait <= 0:
                self._seq += 1
                self._show()
                self._air(self._records[self._seq - 1])
                await asyncio.sleep(0)
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), wait)

    def _finish(self) -> None:
        self._anchor(self._records[-1].time)
        self._playing = False
        self._show()
        self._on_end()

    def _air(self, record: Record) -> None:
        self._live.record_published.emit(record)

    def _show(self) -> None:
        self._live.adopt(self._on_our_clock(self._timeline.show_at(self._seq)))

    def _on_our_clock(self, show: Show) -> Show:
        """Moves a state's times onto this controller's clock, which runs steadily wherever the replay is."""
        then, now = self._time(), self._clock.now()
        since, shift = now if self._playing else None, now - then
        timer, playback, slide = show.timer, show.playback, show.slide
        if timer and timer.since is not None:
            timer = structs.replace(timer, left=timer.remaining(then), since=since)
        if playback and playback.since is not None:
            playback = structs.replace(playback, position=playback.at(then), since=since)
        slide = slide and slide.later_by(shift)
        show = show.but(play=show.play.but(reached_at=show.play.reached_at + shift))
        if show.music:
            music = show.music.later_by(shift)
            show = show.but(music=music if self._playing else structs.replace(music, playlist="", label=""))
        marks = {mark: time + shift for mark, time in show.marks.items()}
        # A takeover in the log is history here, and seeking back must not look like an old primary.
        return show.but(
            timer=timer, playback=playback, slide=slide, marks=marks, lockouts={}, epoch=1, time=show.time + shift
        )

    def _moved(self) -> ReplayMoved:
        record, time = self._records[self._seq - 1], self._time()
        return ReplayMoved(self._seq, time, record.wall + time - record.time, self._playing, self._speed)

    def _chapter(self, record: Record) -> Chapter | None:
        if record.step:
            correction = record.command.split(" ")[0] in self._corrections
            return Chapter(record.seq, record.time, record.step, record.sender, correction)
        for event in record.events:
            if isinstance(event, records.Undone | records.Redone):
                label = f"{record.command.title()}: {self._records[event.seq - 1].step}"
                return Chapter(record.seq, record.time, label, record.sender, True)
        return None


def _speed(word: str) -> float:
    try:
        speed = float(word)
    except ValueError:
        speed = math.nan
    if not MIN_SPEED <= speed <= MAX_SPEED:
        raise Refusal(f"The speed must be from {MIN_SPEED:g} to {MAX_SPEED:g}.")
    return speed
