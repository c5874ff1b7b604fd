"""Carries out each command once, and only while what its sender saw is fresh."""

from collections.abc import Awaitable

from msgspec import structs

from showctl.controller.alarms import Alarms, Tasks
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer
from showctl.controller.replies import Replies
from showctl.controller.service import Events, Handler, Services
from showctl.controller.status_sender import StatusSender
from showctl.engine.commands.catalogue import gives_way
from showctl.engine.commands.declaration import Declaration
from showctl.engine.commands.services import WITH_SECRETS
from showctl.engine.director import Origin
from showctl.engine.lock import require_unlocked
from showctl.engine.show import Show
from showctl.errors import Unusable
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.messages import Order
from showctl.protocol.roles import Viewer

STALE = "That was sent before the connection was lost, so it was not carried out. Check, and try again."


def require_allowed(declaration: Declaration[Show], viewer: Viewer, show: Show) -> None:
    """Raises `Refusal` unless this viewer may give a service's command now."""
    if viewer.role not in declaration.roles:
        raise Refusal(f"The {viewer.role} may not give '{declaration.verb}'.")
    if declaration.set_up:
        require_unlocked(show)
    if reason := declaration.why_not(show):
        raise Refusal(reason)


def _as_logged(command: Command) -> str:
    return command.verb if command.verb in WITH_SECRETS else str(command)


class Orders:
    def __init__(
        self, live: LiveShow, services: Services, replies: Replies, status: StatusSender, alarms: Alarms
    ) -> None:
        self.tasks = Tasks(alarms)
        self._live, self._services, self._replies, self._status, self._alarms = live, services, replies, status, alarms

    def take(self, peer: Peer, order: Order) -> None:
        if not self._replies.expect(order.id, peer):
            return
        try:
            if not self._live.is_fresh(order.run, order.beat):
                raise Refusal(STALE)
            self.give(Command.of(order.words), Origin(peer.sender, peer.viewer, order.id, order.token))
        except Refusal as refusal:
            self._replies.refuse(order.id, str(refusal))

    def give(self, command: Command, origin: Origin) -> None:
        """Passes a command to its service, or else to the director. Raises `Refusal`, for a fault in a rule too."""
        try:
            handled = self._services.find_handler(command.verb)
            if handled and not gives_way(self._live.decided, command.verb):
                self._give_to_service(*handled, command, structs.replace(origin, command=_as_logged(command)))
            else:
                self._live.require_active()
                self._live.director.command(command, origin)
                self._live.reschedule()
        except Exception as error:
            raise Refusal(self._reason(error, command)) from None

    def _give_to_service(
        self, declaration: Declaration[Show], handler: Handler, command: Command, origin: Origin
    ) -> None:
        show = self._live.decided
        require_allowed(declaration, origin.viewer, show)
        outcome = handler(origin, *declaration.read(show.game, command.words))
        if isinstance(outcome, Awaitable):
            self.tasks.spawn(f"'{command.verb}' failed", self._finish(outcome, command, origin))
        else:
            self._log(outcome, origin)

    async def _finish(self, work: Awaitable[Events], command: Command, origin: Origin) -> None:
        try:
            self._log(await work, origin)
        except Exception as error:
            reason = self._reason(error, command)
            if origin.id:
                self._replies.refuse(origin.id, reason)

    def _log(self, events: Events, origin: Origin) -> None:
        """Records a service's command. A replay has no log, so there it is only answered."""
        live = self._live
        if live.active or events:
            live.note(*events or (), origin=origin)
            self._status.publish_with(live.decided.seq)
        else:
            self._status.publish()
            if origin.id:
                self._replies.accept(origin.id, live.show.seq)

    def _reason(self, error: Exception, command: Command) -> str:
        if isinstance(error, Refusal | Unusable):
            return str(error)
        self._alarms.fault(f"'{_as_logged(command)[:40]}' failed", error)
        return "That failed, and was not carried out. The crew's consoles show why."
