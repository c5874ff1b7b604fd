"""Carries out each command once, and only while what its sender saw is fresh."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable
from typing import TYPE_CHECKING

from msgspec import structs

from showctl.controller.peers import Peer
from showctl.engine.director import Origin
from showctl.engine.records import Record
from showctl.errors import Unusable
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.messages import Order, Reply

if TYPE_CHECKING:
    from showctl.controller.controller import Controller

IDS_KEPT = 10_000
STALE = "That was sent before the link was lost, so it was not carried out. Look again, and repeat it if need be."


class Orders:
    def __init__(self, controller: "Controller", answered: dict[str, int]) -> None:
        self._controller = controller
        self._answered: OrderedDict[str, int | str] = OrderedDict()
        """The record that each id made, or why it was refused."""
        self.replace_answers(answered)
        self._standby_has: int | None = None
        self._open: dict[str, Peer] = {}
        self._tasks: set[asyncio.Future[None]] = set()

    def take(self, peer: Peer, order: Order) -> None:
        underway = order.id in self._open
        self._open[order.id] = peer
        if order.id in self._answered:
            self._reply(order.id)
        elif not self._controller.is_fresh(order.run, order.beat) and not underway:
            self._refuse(order.id, STALE)
        elif not underway:
            try:
                self.give(Command.of(order.words), Origin(peer.sender, peer.viewer, order.id, order.token))
            except Refusal as refusal:
                self._refuse(order.id, str(refusal))

    def give(self, command: Command, origin: Origin) -> None:
        """Raises `Refusal`. A fault in a rule is a refusal too, with an alarm."""
        controller = self._controller
        origin = structs.replace(origin, command=str(command))
        service = next((service for service in controller.services if command.verb in service.verbs), None)
        seq = controller.show.seq
        try:
            if service is None:
                controller.require_active()
                controller.director.command(command, origin)
                controller.reschedule()
            elif origin.viewer.role not in service.roles:
                raise Refusal(f"The {origin.viewer.role} may not give '{command.verb}'.")
            elif (work := service.command(command, origin)) is None:
                self._logged(origin, seq)
            else:
                task = asyncio.ensure_future(self._finish(work, origin, seq))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
        except Exception as error:
            raise Refusal(self._reason(error, origin)) from None

    def recorded(self, record: Record) -> None:
        for command_id in record.ids:
            self._remember(command_id, record.seq)
            self._reply(command_id)

    def await_standby(self, confirmed: int | None) -> None:
        """Holds back the replies for later records than this. With None, nothing is held."""
        self._standby_has = confirmed
        for command_id in [each for each in self._open if each in self._answered]:
            self._reply(command_id)

    def replace_answers(self, answered: dict[str, int]) -> None:
        self._answered = OrderedDict(list(answered.items())[-IDS_KEPT:])

    def refuse_open(self, reason: str) -> None:
        for command_id in list(self._open):
            self._refuse(command_id, reason)

    async def _finish(self, work: Awaitable[None], origin: Origin, seq: int) -> None:
        try:
            await work
            self._logged(origin, seq)
        except Exception as error:
            reason = self._reason(error, origin)
            if origin.id:
                self._refuse(origin.id, reason)

    def _logged(self, origin: Origin, seq: int) -> None:
        controller = self._controller
        controller.switchboard.publish_status()
        if origin.id in self._answered or (not origin.id and controller.show.seq > seq):
            return
        if controller.active:
            controller.director.note(origin)
        elif origin.id:
            self._remember(origin.id, seq)
            self._reply(origin.id)

    def _reason(self, error: Exception, origin: Origin) -> str:
        if isinstance(error, Refusal | Unusable):
            return str(error)
        self._controller.fault(f"'{origin.command[:40]}' failed", error)
        return "That failed, and was not carried out. The crew have an alarm."

    def _refuse(self, command_id: str, reason: str) -> None:
        if command_id not in self._answered:
            self._remember(command_id, reason)
        self._reply(command_id)

    def _remember(self, command_id: str, answer: int | str) -> None:
        self._answered[command_id] = answer
        if len(self._answered) > IDS_KEPT:
            self._answered.popitem(last=False)

    def _reply(self, command_id: str) -> None:
        controller, answer, standby = self._controller, self._answered[command_id], self._standby_has
        if isinstance(answer, str):
            reply = Reply(command_id, answer, controller.show.seq)
        elif standby is not None and standby < answer:
            return
        else:
            durable = controller.settings.replay_speed is not None or controller.log.committed >= answer
            reply = Reply(command_id, "", answer, durable, confirmed=standby is not None)
        if peer := self._open.pop(command_id, None):
            controller.switchboard.send(peer, reply)
