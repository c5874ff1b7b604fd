"""Lighting desks and OSC input."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from showctl.content.wording import counted, suggestion
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.orders import Orders
from showctl.controller.osc.desk import Desk, feedback_of
from showctl.controller.osc.input import Input
from showctl.controller.osc.listener import Listener
from showctl.controller.osc.traffic import Watchers
from showctl.controller.peers import Peer, Peers
from showctl.controller.rig_file import RigFile
from showctl.controller.service import Events, Handlers, Service
from showctl.controller.settings import Settings
from showctl.devices.osc.checks import BY_HAND, doubts
from showctl.devices.osc.loops import Echoes
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import MUTE_DESK, TRIGGERS, UNMUTE_DESK
from showctl.engine.director import Origin
from showctl.engine.records import DeskMuted, Record, Redone, TriggersSwitched, Undone
from showctl.errors import Unusable
from showctl.protocol.actions import Action
from showctl.protocol.base import Message
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section
from showctl.protocol.traffic import WatchTraffic

FIRST_TRY_SECONDS = 0.25
"""How long the opening waits for the desks, so that one which is there gets the very first cue."""
CLOSING_SECONDS = 0.5
MAX_WARNINGS_SHOWN = 3
BEATS_BETWEEN_REFRESHES = 20
"""A button panel that has restarted cannot say so."""


class Desks(Service):
    messages = (WatchTraffic,)

    def __init__(
        self,
        live: LiveShow,
        peers: Peers,
        orders: Orders,
        clock: ShowClock,
        rig_file: RigFile,
        settings: Settings,
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._rig_file, self._settings, self._announcer = live, rig_file, settings, announcer
        rig, echoes = rig_file.rig, Echoes()
        self._watchers = Watchers(peers, alarms)
        self._desks = [Desk(desk, settings.lan, live, echoes, self._watchers) for desk in rig.desk]
        self._input = Input(rig, self._desks, echoes, self._watchers, live, orders, clock, alarms)
        for desk in self._desks:
            desk.packet_arrived.connect(partial(self._input.from_desk, desk))
        self._listener = Listener(rig, settings.lan, self._input, alarms)
        self._connections: dict[Desk, asyncio.Task[None]] = {}
        self._was_active = self._live.active
        self._wants_feedback = any(desk.wants_feedback for desk in self._desks)
        self._lost_desks: set[str] = set()
        self._beats = 0
        self._warnings = [
            fault.message
            for fault in doubts(self._rig_file.rig, self._live.show.plan)
            if not fault.message.endswith(BY_HAND)
        ]

    async def start(self) -> None:
        if self._live.active and self._rig_file.rig.osc.listen:
            self._listener.open()
            # A show that is under way goes on without its OSC port, and keeps trying for it.
            under_way = self._settings.restarted or self._live.show.epoch > 1
            if self._listener.trouble and not under_way:
                raise Unusable(f"{self._rig_file.path}: {self._listener.trouble}")
        if self._live.active:
            self._apply_mutes()
        for warning in self._warnings:
            self._announcer.warn(f"{self._settings.rig_path}: {warning}")
        self._live.director.extra_cues |= {name for desk in self._desks for name in desk.cue_map.own}
        self._connections = {
            desk: self.tasks.spawn(f"The connection to {desk.name} failed", desk.connection.run())
            for desk in self._desks
        }
        with suppress(TimeoutError):
            async with asyncio.timeout(FIRST_TRY_SECONDS):
                for desk in self._desks:
                    await desk.connection.tried.wait()

    async def close(self) -> None:
        replaced = self._was_active and not self._live.active
        self._listener.close()
        self._input.closed = True
        draining = []
        for desk, task in self._connections.items():
            if not replaced:
                desk.sequencer.cut_short()
            desk.sequencer.forget()
            if not replaced and desk.connection.finish():
                draining.append(task)
        if draining:
            await asyncio.wait(draining, timeout=CLOSING_SECONDS)
        for desk in self._desks:
            desk.connection.close()
        self.tasks.cancel()
        await self.tasks.finish()

    def handlers(self) -> Handlers:
        return {
            MUTE_DESK: partial(self._mute, True),
            UNMUTE_DESK: partial(self._mute, False),
            TRIGGERS: self._switch_triggers,
        }

    def published(self, record: Record) -> None:
        if self._live.active and any(isinstance(event, DeskMuted) for event in record.events):
            self._apply_mutes()
        if record.cues or record.events:
            taken_back = not record.step and any(isinstance(event, Undone | Redone) for event in record.events)
            for desk in self._desks:
                if taken_back:
                    desk.sequencer.cut_short()
                if not desk.muted:
                    for cue in record.cues:
                        desk.sequencer.play(cue)
            if self._wants_feedback:
                self.alarms.guard_soon("The desks' feedback failed", self._give_feedback)

    def cues_released(self) -> None:
        for desk in self._desks:
            desk.restate()

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.crew and isinstance(message, WatchTraffic):
            self._watchers.watching[peer] = message.routine

    def left(self, peer: Peer) -> None:
        self._watchers.watching.pop(peer, None)

    def beat(self) -> None:
        if self._listener.trouble:
            self._listener.open()
        self._beats += 1
        if self._wants_feedback and self._beats % BEATS_BETWEEN_REFRESHES == 0 and not self._live.show.all_shown:
            self._give_feedback(everything=True)
        lost = {desk.name: desk.alarm for desk in self._desks if desk.alarm}
        for name in lost.keys() - self._lost_desks:
            self.alarms.announce(lost[name])
        self._lost_desks = set(lost)

    def section(self, viewer: Viewer) -> Section | None:
        rig = self._rig_file.rig
        if not (rig.desk or rig.osc.listen or rig.trigger):
            return None
        rows = (*(desk.row() for desk in self._desks), *self._input_rows())
        objections = [objection for desk in self._desks for objection in desk.objections()]
        if rig.trigger and not self._live.show.evening.setup.triggers_on:
            objections.append("The desks' triggers are off.")
        return Section(
            "Desks",
            (*rows, *(Row("Setup", detail=warning) for warning in self._warnings[:MAX_WARNINGS_SHOWN])),
            tuple(self._master_switches()),
            alarms=tuple(filter(None, (self._listener.trouble, *(desk.alarm for desk in self._desks)))),
            objections=tuple(objections),
        )

    def _switch_triggers(self, origin: Origin, position: str) -> Events:
        return [TriggersSwitched(position == "on")] if self._live.active else None

    def _mute(self, muted: bool, origin: Origin, name: str) -> Events:
        desks = [desk for desk in self._desks if name_key(name) in ("", name_key(desk.name))]
        if not self._desks:
            raise Refusal("No desk is set up.")
        if not desks:
            raise Refusal(f"There is no desk '{name}'. {suggestion(name, (desk.name for desk in self._desks))}")
        if self._live.active:
            return [DeskMuted(desks[0].name if name else "", muted)]
        # A replay logs nothing, and its desks do not follow the mutes of the night.
        for desk in desks:
            desk.mute(muted)
        return None

    def _apply_mutes(self) -> None:
        for desk in self._desks:
            desk.mute(self._live.show.evening.setup.is_muted(desk.name))

    def _input_rows(self) -> Iterator[Row]:
        rig, counts = self._rig_file.rig, self._input.counts
        tally = [f"{count:,} {what}" for what, count in counts.items()]
        if rig.osc.listen or tally:
            place = [f"Listening on {rig.osc.listen}"] if rig.osc.listen and not self._listener.trouble else []
            yield Row("OSC in", "lost" if self._listener.trouble else "good", " · ".join(place + tally))
        if self._input.last_refusal:
            yield Row("Last refused", detail=self._input.last_refusal)
        if rig.trigger:
            on = self._live.show.evening.setup.triggers_on
            other = "off" if on else "on"
            switch = TRIGGERS.action(
                self._live.show.game, Button(f"Turn triggers {other}", words=(other,), group="setup")
            )
            detail = counted(len(rig.trigger), "trigger") if on else "The desks cannot advance the show"
            yield Row("Triggers", "good" if on else "off", detail, actions=(switch,))

    def _master_switches(self) -> Iterator[Action]:
        if len(self._desks) > 1:
            if not all(desk.muted for desk in self._desks):
                yield MUTE_DESK.action(self._live.show.game, Button("Mute all desks", group="setup"))
            if any(desk.muted for desk in self._desks):
                yield UNMUTE_DESK.action(self._live.show.game, Button("Unmute all desks", group="setup"))

    def _give_feedback(self, everything: bool = False) -> None:
        state = feedback_of(self._live.views)
        for desk in self._desks:
            desk.tell(state, everything)
