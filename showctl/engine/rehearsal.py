"""A show on a clock that moves only when it is told to."""

from collections.abc import Mapping, Sequence
from random import Random

from showctl.engine import fold
from showctl.engine.director import Director, Origin, first_record
from showctl.engine.playback import at_its_end, slide_playback
from showctl.engine.records import MediaCued
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.engine.simulation import next_moves
from showctl.engine.views import Views
from showctl.protocol.commands import Command
from showctl.protocol.media import ShowFile
from showctl.protocol.views import Summary

SCRIPT = Origin("script")
SLIDE_SECONDS = 8


class Rehearsal:
    def __init__(self, plan: ShowPlan, show_id: str = "rehearsal", began: float = 0) -> None:
        self._time, self._began = 0.0, began
        self.records = [first_record(show_id, plan, began)]
        self.director = Director(fold.begin(self.records[0]), self, self.records.append)
        self.video_seconds: Mapping[ShowFile, float | None] = {}
        """How long the slides' videos last. One that is not here never ends."""

    @property
    def show(self) -> Show:
        return self.director.show

    def now(self) -> float:
        return self._time

    def wall(self) -> float:
        return self._began + self._time

    def send(self, command: str | Sequence[str], origin: Origin = SCRIPT) -> None:
        self.director.command(Command.parse(command) if isinstance(command, str) else Command.of(command), origin)
        if self.director.racing:
            self.wait((self.director.due or 0) - self._time)

    def state(self) -> Summary:
        return Views(self.show).summary()

    def wait(self, seconds: float) -> None:
        until = self._time + max(seconds, 0)
        self._end_video(until)
        self._run_until(until)

    def _end_video(self, until: float) -> None:
        """Logs the end of a slide's video, as a controller does, if it comes by then."""
        slide, video = self.show.covering, slide_playback(self.show)
        if not (slide and video and video.since is not None):
            return
        clip = self.show.plan.slide(slide.name).media[0]
        if ended := at_its_end(video, clip, self.video_seconds.get(clip.file), until):
            self._run_until(video.since + ended.position - video.position)
            self.director.note(SCRIPT, MediaCued(ended))

    def _run_until(self, until: float) -> None:
        while (due := self.director.due) is not None and round(due - until, 6) <= 0:
            self._time = max(self._time, due)
            self.director.tick()
        self._time = max(self._time, until)

    def simulate(self, chance: Random) -> None:
        """Plays to the end, at about a real show's pace."""
        self.wait(SLIDE_SECONDS if self.show.covering else 0)
        while moves := next_moves(self.show, chance):
            for move in moves:
                self.send(move, Origin("simulation"))
            if self.show.covering:
                self.wait(SLIDE_SECONDS)
                continue
            self.wait(0.25 if self.show.armed else min(2.0, self.show.timer.left / 4 if self.show.timer else 2.0))
