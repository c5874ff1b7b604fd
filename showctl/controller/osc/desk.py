"""One desk in a running show: its cues, its feedback, and what the crew know of it."""

from collections.abc import Iterator

from showctl.controller.live_show import LiveShow
from showctl.controller.osc.traffic import Watchers
from showctl.controller.signals import Signal
from showctl.devices.osc import feedback
from showctl.devices.osc.connection import DeskConnection
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.loops import Echoes
from showctl.devices.osc.sequencer import Sequencer
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.wire import Osc
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import MUTE_DESK, UNMUTE_DESK
from showctl.engine.cues import cue_names
from showctl.engine.views import Views
from showctl.protocol.cues import Cue
from showctl.protocol.roles import AUDIENCE, PRODUCER
from showctl.protocol.status import Row


def feedback_of(views: Views) -> feedback.State:
    return feedback.state_of(views.view(AUDIENCE), views.view(PRODUCER).actions)


class Desk:
    def __init__(self, settings: DeskSettings, lan: bool, live: LiveShow, echoes: Echoes, watchers: Watchers) -> None:
        self.settings, self.name, self.preset = settings, settings.name, settings.make
        self.cue_map = CueMap(settings)
        self.connection = DeskConnection(settings, self.cue_map, self, lan)
        self.sequencer = Sequencer(self.cue_map, self._send_cue)
        self.muted = False
        self.current_cue = self.complaint = ""
        self.wants_feedback = self.preset.feedback if settings.feedback is None else settings.feedback
        self.cues_sent = 0
        self.packet_arrived: Signal[[bytes]] = Signal()
        self._live, self._echoes, self._watchers = live, echoes, watchers
        self._told: feedback.State = {}

    def mute(self, muted: bool) -> None:
        if muted != self.muted:
            self.sequencer.cut_short()
            self.muted = muted
            self.restate()

    def restate(self) -> None:
        if not self.muted:
            self.sequencer.restate(self._live.show.look, self._every_cue())
            if self.wants_feedback:
                self.tell(feedback_of(self._live.views), everything=True)

    def tell(self, state: feedback.State, everything: bool = False) -> None:
        if self.wants_feedback and not self.muted and self._live.may_cue():
            for message in feedback.changes(self.preset, self._told, state, everything):
                self.connection.send(message)
            self._told = state

    def hear(self, packet: bytes) -> None:
        self.packet_arrived.emit(packet)

    def sent(self, message: Osc, routine: bool) -> None:
        if not routine:
            self._echoes.sent(message, self.preset.echoes)
        self._watchers.sent(self.name, message, routine)

    @property
    def alarm(self) -> str:
        health, trouble = self.connection.health
        if health != "lost" or self.muted:
            return ""
        return f"The desk '{self.name}' ({self.settings.place}) is not connected. {trouble}."

    def row(self) -> Row:
        health, remark = self.connection.health
        current = f"In cue {self.current_cue}" if self.current_cue and health != "lost" else ""
        parts = (
            "Muted" if self.muted else "",
            current,
            self.complaint,
            remark,
            f"{self.preset.title}, {self.settings.place}",
        )
        switch, text = (UNMUTE_DESK, "Unmute") if self.muted else (MUTE_DESK, "Mute")
        actions = (switch.action(self._live.show.game, Button(text, words=(self.name,), group="setup")),)
        # A console's overview shows only labels.
        label = f"{self.name} · {self.current_cue.split()[0]}" if current else self.name
        return Row(label, "off" if self.muted else health, " · ".join(filter(None, parts)), actions=actions)

    def objections(self) -> Iterator[str]:
        if self.muted:
            yield f"The desk '{self.name}' is muted."
        elif self.connection.health[0] in ("lost", "waiting"):
            yield f"The desk '{self.name}' is not connected."

    def _send_cue(self, message: Osc) -> None:
        if self._live.may_cue():
            self.cues_sent += 1
            self.connection.send(message)

    def _every_cue(self) -> Iterator[Cue]:
        show = self._live.show
        last_seat = max((player.seat for player in show.game.players), default=0)
        for name, sting in (dict.fromkeys(self.cue_map.own, True) | cue_names(show)).items():
            yield Cue(name, sting)
            yield from (Cue(name, sting, seat) for seat in range(1, last_seat + 1))
