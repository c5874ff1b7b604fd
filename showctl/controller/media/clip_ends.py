"""Logs that a clip has played to its end. It goes by the clock, so it needs no display to be connected."""

from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import CONTROLLER, LiveShow
from showctl.controller.media.playable import Playable
from showctl.controller.service import Service
from showctl.engine.playback import at_its_end, playback_of
from showctl.engine.records import MediaCued
from showctl.protocol.roles import AUDIENCE


class ClipEnds(Service):
    def __init__(self, live: LiveShow, playable: Playable, clock: ShowClock, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._playable, self._clock = live, playable, clock

    def beat(self) -> None:
        live, playback = self._live, self._live.decided.playback
        # After a freeze, the other controller may be running the show.
        if playback is None or playback.finished or not live.active or live.cues_held:
            return
        card = live.decided_views.stage(AUDIENCE).card
        if not (card and card.media and playback_of(live.decided, card) is playback):
            return
        if finished := at_its_end(playback, card.media, self._playable.seconds(card.media.file), self._clock.now()):
            live.director.note(CONTROLLER, MediaCued(finished))
