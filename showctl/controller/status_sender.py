"""Sends the crew the services' sections, each with the buttons that its viewer may use."""

from msgspec import structs

from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Services
from showctl.engine.commands.services import SERVICE_COMMANDS
from showctl.engine.lock import disabled_by_lock
from showctl.engine.show import Show
from showctl.protocol.actions import Action
from showctl.protocol.messages import Status
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section


class StatusSender:
    def __init__(self, live: LiveShow, peers: Peers, services: Services) -> None:
        self._live, self._peers, self._services = live, peers, services
        self._wanted_until = 0

    def publish(self) -> None:
        """Sends to each of the crew whose status has changed."""
        statuses: dict[Viewer, Status] = {}
        for peer in self._peers:
            if peer.viewer.crew:
                if peer.viewer not in statuses:
                    statuses[peer.viewer] = self._status(peer.viewer)
                if peer.status != statuses[peer.viewer]:
                    peer.status = statuses[peer.viewer]
                    self._peers.send(peer, peer.status)

    def greet(self, peer: Peer, *, is_new: bool) -> None:
        """Answers a hello. A peer that is known gets its last status again."""
        # After a late heartbeat every client says hello. Building the statuses for each would delay the next one too.
        if is_new:
            self.publish()
        elif peer.status:
            self._peers.send(peer, peer.status)

    def publish_with(self, seq: int) -> None:
        """Has the status go out with that record's views and before its reply, instead of at the next heartbeat."""
        self._wanted_until = max(self._wanted_until, seq)

    def publish_if_wanted(self) -> None:
        if self._wanted_until:
            if self._live.show.seq >= self._wanted_until:
                self._wanted_until = 0
            self.publish()

    def _status(self, viewer: Viewer) -> Status:
        sections: list[Section | None] = []
        show = self._live.show
        self._services.each(
            lambda each: sections.extend(_for_viewer(one, viewer, show) for one in each.sections(viewer))
        )
        return Status(tuple(filter(None, sections)))


def _for_viewer(section: Section | None, viewer: Viewer, show: Show) -> Section | None:
    """None if nothing is left of it."""
    if section is None:
        return None
    rows = tuple(
        structs.replace(row, actions=_usable(row.actions, viewer, show)) if row.actions else row for row in section.rows
    )
    section = structs.replace(section, rows=rows, actions=_usable(section.actions, viewer, show))
    return None if section == Section(section.title) else section


def _usable(actions: tuple[Action, ...], viewer: Viewer, show: Show) -> tuple[Action, ...]:
    usable = []
    for action in actions:
        declaration = SERVICE_COMMANDS[action.words[0]]
        if viewer.role in declaration.roles:
            locked = disabled_by_lock(show) if declaration.set_up else ""
            usable.append(structs.replace(action, disabled=locked or declaration.why_not(show) or action.disabled))
    return tuple(usable)
