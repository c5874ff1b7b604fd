"""The processes that read devices: which of them has which device, and what each says of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from showctl.controller.peers import Peer
from showctl.protocol.base import HEARTBEAT_SECONDS, SILENCE_SECONDS
from showctl.protocol.buzzers import Device, DeviceState

SILENT_SECONDS = SILENCE_SECONDS + HEARTBEAT_SECONDS


@dataclass(eq=False)
class Reader:
    peer: Peer
    reported: float
    states: dict[str, DeviceState] = field(default_factory=dict)

    @property
    def machine(self) -> str:
        return self.peer.hello.name


class Readers:
    """A device that names no machine is offered to every reader, until one has it open."""

    def __init__(self) -> None:
        self.present: dict[Peer, Reader] = {}
        self.holders: dict[str, Reader] = {}

    def join(self, peer: Peer, now: float) -> Reader:
        return self.present.setdefault(peer, Reader(peer, now))

    def leave(self, peer: Peer) -> None:
        self.present.pop(peer, None)
        self.holders = {name: reader for name, reader in self.holders.items() if reader.peer is not peer}

    def drop_silent(self, now: float) -> None:
        for reader in list(self.present.values()):
            if now - reader.reported > SILENT_SECONDS:
                self.leave(reader.peer)

    def report(self, peer: Peer, states: Iterable[DeviceState], devices: Iterable[Device], now: float) -> None:
        reader = self.join(peer, now)
        reader.reported, reader.states = now, {state.name: state for state in states}
        for device in self.share(peer, devices):
            if state := reader.states.get(device.name):
                if state.trouble:
                    self.holders.pop(device.name, None)
                else:
                    self.holders[device.name] = reader

    def on_duty(self, peer: Peer) -> bool:
        """A second reader on one machine would open the same devices, so it waits its turn."""
        return next((each.peer for each in self.present.values() if each.machine == peer.hello.name), None) is peer

    def holds(self, peer: Peer, device: str) -> bool:
        return device in self.holders and self.holders[device].peer is peer

    def may_press(self, peer: Peer, device: str) -> bool:
        return self.holds(peer, device) if device in self.holders else self.on_duty(peer)

    def share(self, peer: Peer, devices: Iterable[Device]) -> tuple[Device, ...]:
        if not self.on_duty(peer):
            return ()
        reader = self.present[peer]
        return tuple(
            device for device in devices if _is_for(device, reader) and self.holders.get(device.name, reader) is reader
        )

    def state(self, device: Device) -> DeviceState:
        if holder := self.holders.get(device.name):
            return holder.states.get(device.name) or DeviceState(device.name, device.kind)
        readers = [reader for reader in self.present.values() if _is_for(device, reader)]
        states = [reader.states[device.name] for reader in readers if device.name in reader.states]
        # A reader that found it but cannot open it has more to say than one that found nothing.
        if troubled := max((state for state in states if state.trouble), key=lambda s: bool(s.port), default=None):
            return troubled
        where = f" on {device.machine}" if device.machine else ""
        trouble = "Looking for it." if readers else f"Nothing is reading it. Run 'showctl buzzers'{where}."
        return DeviceState(device.name, device.kind, trouble)


def _is_for(device: Device, reader: Reader) -> bool:
    return device.machine.casefold() in ("", reader.machine.casefold())
