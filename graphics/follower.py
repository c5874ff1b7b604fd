"""Keeps a picture up with a running show."""

from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer

from graphics.picture import Picture
from graphics.source import ShowSource
from showctl.protocol.base import Message
from showctl.protocol.outputs import Briefing

MOTION_MS, TIMER_MS, COUNTDOWN_MS = 16, 33, 200


class Follower(QObject):
    """Passes views to a picture, and advances its clock only as often as something on screen changes."""

    def __init__(self, source: ShowSource, picture: Picture) -> None:
        super().__init__(picture)
        self._source, self._picture = source, picture
        self._ticker = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._last = perf_counter()
        source.viewed.connect(self._show)
        source.received.connect(self._receive)
        source.stopped_changed.connect(self._show)
        picture.refreshed.connect(self._wake)
        if source.view:
            # Once the owner has given the picture its theme and its size.
            QTimer.singleShot(0, self, self._show)

    def _receive(self, message: Message) -> None:
        if isinstance(message, Briefing) and message.theme != self._picture.theme:
            self._picture.brief(message.theme, self._picture.output)

    def _show(self) -> None:
        if view := self._source.drawn_view():
            self._picture.show(view, self._source.drawn_time())

    def _wake(self) -> None:
        # The time that a new scene took to paint must not be taken out of its entrance.
        if not self._ticker.isActive() or self._ticker.interval() != MOTION_MS:
            self._last = perf_counter()
        self._set_tick_rate()

    def _tick(self) -> None:
        last, self._last = self._last, perf_counter()
        self._picture.advance(self._last - last, self._source.drawn_time())
        self._set_tick_rate()

    def _set_tick_rate(self) -> None:
        view, now = self._picture.view, self._picture.time
        interval = None
        if self._picture.moving:
            interval = MOTION_MS
        elif view and self._source.stopped_at is None:
            timers = (view.timer, view.crowd and view.crowd.question and view.crowd.question.timer)
            counting = any(timer and timer.since is not None and timer.remaining(now) > 0 for timer in timers)
            if counting or self._picture.animation or (view.playback and view.playback.since is not None):
                interval = TIMER_MS
            elif view.slide and view.slide.changes_after(now):
                interval = COUNTDOWN_MS
        if interval is None:
            self._ticker.stop()
        elif not self._ticker.isActive() or self._ticker.interval() != interval:
            self._ticker.start(interval)
