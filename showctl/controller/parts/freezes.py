"""Raises an alarm for each part that has frozen, or is being restarted."""

from collections.abc import Iterator
from dataclasses import dataclass

from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.parts.supervisor_pipes import SupervisorPipes
from showctl.controller.peers import Peer
from showctl.controller.service import Service
from showctl.protocol.base import HEARTBEAT_SECONDS, Message
from showctl.protocol.parts import PartAlive, PartName
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Section

UNRESPONSIVE_SECONDS = 4.0


@dataclass
class ConnectedPart:
    alive: PartAlive
    silent_beats: int = 0
    """Heartbeats are counted, and not seconds, so that the controller's own freeze is not blamed on the part."""

    @property
    def is_unresponsive(self) -> bool:
        return self.alive.stalled_seconds + self.silent_beats * HEARTBEAT_SECONDS >= UNRESPONSIVE_SECONDS


class Freezes(Service):
    """The supervisor speaks for the parts that it runs. Those that were started apart are judged by their messages."""

    messages = (PartAlive,)

    def __init__(self, live: LiveShow, supervisor: SupervisorPipes, alarms: Alarms) -> None:
        super().__init__(alarms)
        self.connected: dict[Peer, ConnectedPart] = {}
        self._live, self._supervisor = live, supervisor
        self._gone: dict[PartName, str] = {}
        """The alarm for each display that was started apart, and has left."""
        self._announced: tuple[str, ...] = ()

    def receive(self, peer: Peer, message: Message) -> None:
        if isinstance(message, PartAlive) and is_sent_by(message.part, peer):
            self.connected[peer] = ConnectedPart(message)
            if alarm := self._gone.pop(message.part, ""):
                self.alarms.withdraw(alarm)

    def left(self, peer: Peer) -> None:
        if (gone := self.connected.pop(peer, None)) is None or is_supervised(gone.alive, peer):
            return
        part = gone.alive.part
        if part.kind == "display" and is_in_mid_show(self._live):
            remedy = "Run" if peer.local else "Go to that computer, and run"
            self._gone[part] = (
                f"The {part}{_place(peer)} has gone, and cannot be reopened from here. "
                f"{remedy} its 'showctl graphics' command again."
            )
            self.alarms.add(self._gone[part])

    def beat(self) -> None:
        for each in self.connected.values():
            # Off air, silence means only that the part has moved to the other controller.
            each.silent_beats = each.silent_beats + 1 if self._live.active else 0
        before, self._announced = self._announced, tuple(self._unresponsive())
        for alarm in self._announced:
            if alarm not in before:
                self.alarms.announce(alarm)

    def section(self, viewer: Viewer) -> Section:
        return Section("Not responding", alarms=(*self._supervised(), *self._unresponsive()))

    def _supervised(self) -> Iterator[str]:
        for part, condition in self._supervisor.conditions.items():
            if condition == "frozen":
                yield f"The {part} is not responding. It will be restarted in a few seconds."
            elif condition == "restarting":
                yield f"The {part} stopped, and is being restarted."

    def _unresponsive(self) -> Iterator[str]:
        for peer, each in self.connected.items():
            if each.is_unresponsive and not is_supervised(each.alive, peer):
                yield f"The {each.alive.part}{_place(peer)} is not responding."


def is_in_mid_show(live: LiveShow) -> bool:
    return live.active and live.show.started is not None and not live.show.all_shown


def is_sent_by(part: PartName, peer: Peer) -> bool:
    """Whether this peer's role is the one that such a part has."""
    if part.kind == "console":
        return peer.viewer.crew and part.name == peer.viewer.role
    return (part.kind, peer.viewer.role) in (("display", "output"), ("buzzers", "buzzers"))


def is_supervised(alive: PartAlive, peer: Peer) -> bool:
    """Whether this controller's own supervisor runs it. After a takeover, the other controller's parts come here."""
    return alive.supervised and peer.local


def _place(peer: Peer) -> str:
    return "" if peer.local else f" at {peer.address}"
