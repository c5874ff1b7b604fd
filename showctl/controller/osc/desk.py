"""One desk in a running show: its cues, its feedback, and what the crew know of it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from showctl.devices.osc import feedback
from showctl.devices.osc.connection import DeskConnection
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.sequencer import Sequencer
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.wire import Osc
from showctl.engine.controls import cue_names
from showctl.protocol.actions import Action
from showctl.protocol.cues import Cue
from showctl.protocol.status import Row

if TYPE_CHECKING:
    from showctl.controller.osc.service import Desks


class Desk:
    def __init__(self, settings: DeskSettings, service: "Desks") -> None:
        self.settings, self.name, self.preset = settings, settings.name, settings.make
        self.cue_map = CueMap(settings)
        self.link = DeskConnection(settings, self.cue_map, self, service.controller.settings.lan)
        self.sequencer = Sequencer(self.cue_map, self._send_cue)
        self.muted = False
        self.current_cue = self.complaint = ""
        self.wants_feedback = self.preset.feedback if settings.feedback is None else settings.feedback
        self.cues_sent = 0
        self._service = service
        self._told: feedback.State = {}

    def mute(self, muted: bool) -> None:
        if muted != self.muted:
            self.sequencer.cut_short()
            self.muted = muted
            self.restate()

    def restate(self) -> None:
        if not self.muted:
            self.sequencer.restate(self._service.controller.show.look, self._every_cue())
            if self.wants_feedback:
                self.tell(self._service.feedback(), everything=True)

    def tell(self, state: feedback.State, everything: bool = False) -> None:
        if self.wants_feedback and not self.muted:
            for message in feedback.changes(self.preset, self._told, state, everything):
                self.link.send(message)
            self._told = state

    def hear(self, packet: bytes) -> None:
        with self._service.controller.guard(f"A message from {self.name} could not be handled"):
            self._service.input.from_desk(self, packet)

    def sent(self, message: Osc, routine: bool) -> None:
        if not routine:
            self._service.input.echoes.sent(message, self.preset.echoes)
        self._service.watchers.sent(self.name, message, routine)

    @property
    def alarm(self) -> str:
        health, trouble = self.link.health
        if health != "lost" or self.muted:
            return ""
        return f"The desk '{self.name}' ({self.settings.place}) is lost. {trouble}."

    def row(self, may_operate: bool) -> Row:
        health, remark = self.link.health
        current = f"In cue {self.current_cue}" if self.current_cue and health != "lost" else ""
        parts = ("Muted" * self.muted, current, self.complaint, remark, f"{self.preset.title}, {self.settings.place}")
        verb = "unmute" if self.muted else "mute"
        actions = (Action((f"{verb}-desk", self.name), verb.title(), group="setup"),) if may_operate else ()
        # A console's overview shows only labels.
        label = f"{self.name} · {self.current_cue.split()[0]}" if current else self.name
        return Row(label, "off" if self.muted else health, " · ".join(filter(None, parts)), actions=actions)

    def objections(self) -> Iterator[str]:
        if self.muted:
            yield f"The desk '{self.name}' is muted."
        elif self.link.health[0] in ("lost", "waiting"):
            yield f"The desk '{self.name}' is not connected."

    def _send_cue(self, message: Osc) -> None:
        self.cues_sent += 1
        self.link.send(message)

    def _every_cue(self) -> Iterator[Cue]:
        show = self._service.controller.show
        for name, sting in (dict.fromkeys(self.cue_map.own, True) | cue_names(show)).items():
            yield Cue(name, sting)
            yield from (Cue(name, sting, seat) for seat in range(1, len(show.game.players) + 1))
