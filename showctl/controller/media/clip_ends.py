"""Logs that a clip has played to its end. It goes by the clock, so it needs no display to be connected."""

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import CONTROLLER, LiveShow
from showctl.controller.media.playable import Playable
from showctl.controller.service import Service
from showctl.engine.playback import at_its_end, playback_of, slide_playback
from showctl.engine.records import MediaCued
from showctl.engine.show import Show
from showctl.protocol.panels import Media
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.views import Playback


class ClipEnds(Service):
    def __init__(self, live: LiveShow, playable: Playable, clock: ShowClock, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._playable, self._clock = live, playable, clock
        self._looked_up: tuple[Show, Media | None] | None = None
        """The last state whose clip was looked for, since a paused one waits through many heartbeats."""

    def beat(self) -> None:
        live, playback = self._live, self._live.decided.playback
        # After a freeze, the other controller may be running the show.
        if playback is None or playback.finished or not live.active or live.cues_held:
            return
        if self._looked_up is None or self._looked_up[0] is not live.decided:
            self._looked_up = live.decided, self._clip_on_air(playback)
        if (clip := self._looked_up[1]) is None:
            return
        seconds = self._playable.seconds(clip.file)
        if live.decided.game_waits and playback.since is not None and not self._playable.can_air(clip.file):
            # The slide's text is on air in its place, and nobody should wait for it.
            seconds = 0
        if finished := at_its_end(playback, clip, seconds, self._clock.now()):
            live.director.note(CONTROLLER, MediaCued(finished))

    def _clip_on_air(self, playback: Playback) -> Media | None:
        show = self._live.decided
        if slide_playback(show) is playback and show.covering:
            return show.plan.slide(show.covering.name).media[0]
        card = self._live.decided_views.stage(AUDIENCE).card
        return card.media if card and playback_of(show, card) is playback else None
