"""Gives the product's modules virtual clocks, threads, chance and files in place of the standard library's."""

import os
import secrets
import shutil
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from random import Random
from types import ModuleType, SimpleNamespace
from typing import Any

from platformdirs import user_cache_path, user_state_path

from showctl.client.connection import ControllerConnection
from showctl.controller.joining.adapters import Adapter, find_adapters
from showctl.controller.joining.invitations import poster
from showctl.controller.status_sender import StatusSender
from showctl.devices.osc.sockets import bind_udp
from simulation import threads
from simulation.connection import VirtualConnection
from simulation.disk import Disk
from simulation.network import Network, VirtualUdp
from simulation.timeline import Host, Process

STATUS_SECONDS = 1.5


class SeldomStatus(StatusSender):
    """On air, building the status with every heartbeat would take a third of the simulation's time."""

    _sent = float("-inf")

    def publish(self) -> None:
        now = Process.current.timeline.now
        if not self._live.active or now - self._sent > STATUS_SECONDS:
            self._sent = now if self._live.active else float("-inf")
            super().publish()


def stand_ins(network: Network, disks: Mapping[Host, Disk], chance: Random) -> list[tuple[object, object]]:
    """Each real thing with its stand-in, which acts for whichever process is running."""

    def host() -> Host:
        return Process.current.host

    def monotonic() -> float:
        return Process.current.host.monotonic()

    def connect(path: Path, **options: Any) -> object:
        is_reader = options.get("uri")
        return sqlite3.connect(path, **options) if is_reader else disks[host()].connect(path, **options)

    def free_space(path: object) -> SimpleNamespace:
        return SimpleNamespace(free=0 if disks[host()].full else 10**11)

    modules: dict[ModuleType, dict[str, Callable[..., Any]]] = {
        time: {"monotonic": monotonic, "perf_counter": monotonic, "time": lambda: host().time_of_day()},
        secrets: {"token_hex": lambda size: chance.randbytes(size).hex(), "choice": chance.choice},
        threading: {"Thread": threads.VirtualThread},
        sqlite3: {"connect": connect},
        os: {"fsync": lambda descriptor: disks[host()].sync(descriptor)},
        shutil: {"disk_usage": free_space},
        tempfile: {"gettempdir": lambda: str(host().folder)},
    }
    VirtualConnection.network = network
    pairs: list[tuple[object, object]] = [
        (SimpleQueue, threads.VirtualQueue),
        (user_state_path, lambda name: host().folder / "state"),
        (user_cache_path, lambda *name, **options: host().folder / "cache"),
        (ControllerConnection, VirtualConnection),
        (bind_udp, lambda address, port: VirtualUdp(network, port)),
        (find_adapters, lambda: [Adapter("Ethernet", host().address)]),
        (StatusSender, SeldomStatus),
        (poster, lambda links: ""),
    ]
    for module, functions in modules.items():
        pairs.append((module, SimpleNamespace(**vars(module) | functions)))
        pairs += [(getattr(module, name), function) for name, function in functions.items()]
    return pairs


@contextmanager
def replaced(pairs: list[tuple[object, object]]) -> Iterator[None]:
    """Replaces each real thing wherever one of the product's modules has it by name."""
    by_id = {id(real): stand_in for real, stand_in in pairs}
    with ExitStack() as undo:
        for name, module in list(sys.modules.items()):
            if name.startswith("showctl."):
                for attribute, real in list(vars(module).items()):
                    if id(real) in by_id:
                        setattr(module, attribute, by_id[id(real)])
                        undo.callback(setattr, module, attribute, real)
        yield
