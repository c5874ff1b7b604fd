"""Lighting desks and OSC input."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from showctl.content.wording import counted, suggestion
from showctl.controller.osc.desk import Desk
from showctl.controller.osc.input import Input
from showctl.controller.osc.listener import Listener
from showctl.controller.osc.traffic import Watchers
from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.devices.osc import feedback
from showctl.devices.osc.checks import BY_HAND, doubts
from showctl.engine.director import Origin
from showctl.engine.records import Record, Redone, Undone
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.rows import from_row
from showctl.protocol.actions import Action
from showctl.protocol.base import Message
from showctl.protocol.commands import Command, Refusal, name_key
from showctl.protocol.roles import AUDIENCE, PRODUCER, Viewer
from showctl.protocol.status import Row, Section
from showctl.protocol.traffic import WatchTraffic

if TYPE_CHECKING:
    from showctl.controller.controller import Controller

FIRST_TRY_SECONDS = 0.25
"""How long the opening waits for the desks, so that one which is there gets the very first cue."""
PARTING_SECONDS = 0.5
MAX_WARNINGS_SHOWN = 3
BEATS_BETWEEN_REFRESHES = 20
"""A button panel that has restarted cannot say so."""


class Desks(Service):
    verbs = frozenset({"mute-desk", "unmute-desk", "triggers"})
    messages = (WatchTraffic,)

    def __init__(self, controller: "Controller") -> None:
        super().__init__(controller)
        self.watchers = Watchers(controller)
        self._desks = [Desk(settings, self) for settings in controller.rig.desk]
        self.input = Input(controller, self._desks, self.watchers)
        self._listener = Listener(controller, self.input)
        self._links: dict[Desk, asyncio.Task[None]] = {}
        self._was_active = controller.active
        self._wants_feedback = any(desk.wants_feedback for desk in self._desks)
        self._alarms: set[str] = set()
        self._beats = 0
        self._warnings = [
            fault.message
            for fault in doubts(controller.rig, controller.show.plan)
            if not fault.message.endswith(BY_HAND)
        ]

    async def start(self) -> None:
        controller = self.controller
        if controller.active and controller.rig.osc.listen:
            self._listener.open()
            # A show that is under way goes on without its OSC port, and keeps trying for it.
            if not controller.settings.restarted and controller.show.epoch == 1:
                self._listener.require_open()
        if controller.active:
            self._recall_switches()
        for warning in self._warnings:
            controller.announcer.warn(f"{controller.settings.rig_path}: {warning}")
        controller.director.extra_cues |= {name for desk in self._desks for name in desk.cue_map.own}
        self._links = {desk: asyncio.create_task(self._keep_link(desk)) for desk in self._desks}
        with suppress(TimeoutError):
            async with asyncio.timeout(FIRST_TRY_SECONDS):
                for desk in self._desks:
                    await desk.link.tried.wait()

    async def close(self) -> None:
        replaced = self._was_active and not self.controller.active
        self._listener.close()
        self.input.closed = True
        draining = []
        for desk, link in self._links.items():
            if not replaced:
                desk.sequencer.cut_short()
            desk.sequencer.forget()
            if not replaced and desk.link.finish():
                draining.append(link)
        if draining:
            await asyncio.wait(draining, timeout=PARTING_SECONDS)
        for desk, link in self._links.items():
            desk.link.close()
            link.cancel()
        await asyncio.gather(*self._links.values(), return_exceptions=True)

    def recorded(self, record: Record) -> None:
        if record.cues or record.events:
            taken_back = not record.step and any(isinstance(event, Undone | Redone) for event in record.events)
            for desk in self._desks:
                if taken_back:
                    desk.sequencer.cut_short()
                if not desk.muted:
                    for cue in record.cues:
                        desk.sequencer.play(cue)
            if self._wants_feedback:
                self.controller.soon(self._give_feedback)

    def feedback(self) -> feedback.State:
        views = self.controller.views
        return feedback.state_of(views.view(AUDIENCE), views.view(PRODUCER).actions)

    def command(self, command: Command, origin: Origin) -> None:
        if command.verb == "triggers":
            (position,) = command.arguments("on|off")
            if position.casefold() not in ("on", "off"):
                raise Refusal("Write it as: triggers on, or triggers off")
            self.input.triggers_on = position.casefold() == "on"
            return
        (name,) = command.arguments("[DESK...]")
        desks = [desk for desk in self._desks if name_key(name) in ("", name_key(desk.name))]
        if not self._desks:
            raise Refusal("The rig has no desk.")
        if not desks:
            raise Refusal(f"There is no desk '{name}'. {suggestion(name, (desk.name for desk in self._desks))}")
        for desk in desks:
            desk.mute(command.verb == "mute-desk")

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.crew and isinstance(message, WatchTraffic):
            self.watchers.peers[peer] = message.routine

    def left(self, peer: Peer) -> None:
        self.watchers.peers.pop(peer, None)

    def beat(self) -> None:
        if self._listener.trouble:
            self._listener.open()
        self._beats += 1
        if self._wants_feedback and self._beats % BEATS_BETWEEN_REFRESHES == 0 and not self.controller.show.ended:
            self._give_feedback(everything=True)
        lost = {desk.name: desk.alarm for desk in self._desks if desk.alarm}
        for name in lost.keys() - self._alarms:
            self.controller.announcer.warn(f"alarm: {lost[name]}")
        self._alarms = set(lost)

    def section(self, viewer: Viewer) -> Section | None:
        rig, may_operate = self.controller.rig, viewer.role in self.roles
        if not (rig.desk or rig.osc.listen or rig.trigger):
            return None
        rows = (*(desk.row(may_operate) for desk in self._desks), *self._input_rows(may_operate))
        objections = [objection for desk in self._desks for objection in desk.objections()]
        if rig.trigger and not self.input.triggers_on:
            objections.append("The desks' triggers are off.")
        return Section(
            "Desks",
            (*rows, *(Row("Rig", detail=warning) for warning in self._warnings[:MAX_WARNINGS_SHOWN])),
            tuple(self._master_switches()) if may_operate else (),
            alarms=tuple(filter(None, (self._listener.trouble, *(desk.alarm for desk in self._desks)))),
            objections=tuple(objections),
        )

    def _recall_switches(self) -> None:
        """A desk that was muted must not wake because the controller restarted."""
        with suppress(Unusable):
            for row in LogReader(self.controller.settings.log_path).rows(after=1):
                if any(f'"{verb}' in row[2] for verb in self.verbs):
                    with suppress(Refusal):
                        command = Command.parse(from_row(row, self.controller.show.plan).command)
                        if command.verb in self.verbs:
                            self.command(command, Origin("controller"))

    def _input_rows(self, may_operate: bool) -> Iterator[Row]:
        rig, counts = self.controller.rig, self.input.counts
        tally = [f"{count:,} {what}" for what, count in counts.items()]
        if rig.osc.listen or tally:
            place = [f"Listening on {rig.osc.listen}"] if rig.osc.listen and not self._listener.trouble else []
            yield Row("OSC in", "lost" if self._listener.trouble else "good", " · ".join(place + tally))
        if self.input.last_refusal:
            yield Row("Last refused", detail=self.input.last_refusal)
        if rig.trigger:
            on = self.input.triggers_on
            other = "off" if on else "on"
            switch = Action(("triggers", other), f"Turn triggers {other}", group="setup")
            detail = counted(len(rig.trigger), "trigger") if on else "The desks cannot move the show on"
            yield Row("Triggers", "good" if on else "off", detail, actions=(switch,) if may_operate else ())

    def _master_switches(self) -> Iterator[Action]:
        if len(self._desks) > 1:
            if not all(desk.muted for desk in self._desks):
                yield Action(("mute-desk",), "Mute all desks", group="setup")
            if any(desk.muted for desk in self._desks):
                yield Action(("unmute-desk",), "Unmute all desks", group="setup")

    def _give_feedback(self, everything: bool = False) -> None:
        state = self.feedback()
        for desk in self._desks:
            desk.tell(state, everything)

    async def _keep_link(self, desk: Desk) -> None:
        with self.controller.guard(f"The link to {desk.name} failed"):
            await desk.link.run()
