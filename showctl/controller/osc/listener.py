"""The UDP port of the rig's `[osc]` table."""

import asyncio
import socket
from functools import lru_cache
from ipaddress import ip_address

from showctl.content.shows.rig import Rig
from showctl.controller.alarms import Alarms
from showctl.controller.osc.input import Input
from showctl.devices.osc.sockets import bind_udp, explain, receive_udp


class Listener:
    def __init__(self, rig: Rig, lan: bool, osc_input: Input, alarms: Alarms) -> None:
        self.trouble = ""
        self._lan, self._input, self._alarms = lan, osc_input, alarms
        self._settings = rig.osc
        self._socket: socket.socket | None = None
        networks = self._settings.networks()
        self._allows = lru_cache(256)(lambda host: any(ip_address(host) in network for network in networks))

    def open(self) -> None:
        """Starts listening, or sets `trouble`."""
        address, port = self._settings.endpoint()
        if not address.is_loopback and not self._lan:
            remedy = "Turn on Phones under Setup, add --lan, or use 127.0.0.1."
            self.trouble = f"OSC cannot listen on {self._settings.listen} yet. {remedy}"
            return
        try:
            self._socket = bind_udp(address, port)
        except OSError as error:
            self.trouble = (
                f"OSC cannot listen on {self._settings.listen}: {explain(error)}. "
                "Close the program that has that port, or change `listen` under [osc]."
            )
        else:
            self.trouble = ""
            asyncio.get_running_loop().add_reader(self._socket, self._read, self._socket)

    def close(self) -> None:
        self.trouble = ""
        if self._socket:
            asyncio.get_running_loop().remove_reader(self._socket)
            self._socket.close()
            self._socket = None

    def _read(self, bound: socket.socket) -> None:
        with self._alarms.guard("An OSC message could not be handled"):
            if arrival := receive_udp(bound):
                packet, host, port = arrival
                if self._allows(host):
                    self._input.from_listener(packet, host, port)
                else:
                    self._input.from_stranger(host)
