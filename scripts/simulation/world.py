"""One show: its clients, the network between them and the controller, and their bad luck."""

import asyncio
import shlex
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from showctl.controller.announcer import Announcer
from showctl.controller.assembly import assemble_show
from showctl.controller.controller import Controller
from showctl.controller.router import Arrival
from showctl.controller.settings import Settings
from showctl.engine.simulation import fill, next_moves
from showctl.log.reader import LogReader
from showctl.log.recovery import begin_log
from showctl.protocol import codec
from showctl.protocol.base import HEARTBEAT_SECONDS, Message
from showctl.protocol.messages import Heartbeat, Hello, Order, Reply, Status, Viewed
from showctl.protocol.views import View
from simulation import checks
from simulation.loop import VirtualLoop
from simulation.machine import VirtualMachine
from simulation.shows import random_show

ROLES = ("host", "scorekeeper", "audience", "player:1")
STORMY_TURNS = 500
MAX_TURNS = 6000
PORT = 7470


@dataclass
class Client:
    role: str
    view: View | None = None
    beat: Heartbeat | None = None


class Silence(Announcer):
    def say(self, text: str) -> None:
        pass

    warn = say


class World:
    def __init__(self, seed: int, folder: Path, loop: VirtualLoop) -> None:
        self.time_of_day = 1.8e9
        self.chance, self._stormy = Random(seed), False
        self._loop = loop
        self._settings = Settings(
            log_file=str(folder / "show.showlog"), rig_file=str(folder / "rig.toml"), port=PORT, restarted=True
        )
        self._announcer = Silence()
        self._clients = {role.encode(): Client(role) for role in ROLES}
        self._in_flight = 0
        self._numbers = count(1)
        self._orders: dict[str, Order] = {}
        self._replies: list[Reply] = []
        self._counts: Counter[str] = Counter()
        self._controller: Controller
        begin_log(self._settings.log_path, random_show(self.chance))

    async def play(self) -> Counter[str]:
        """After the storm, the show must still be playable to its end."""
        await self._start()
        try:
            for turn in range(MAX_TURNS):
                self._stormy = turn < STORMY_TURNS
                if self._controller.live.show.ended and not self._stormy and not self._in_flight:
                    break
                await self._turn()
                self._loop.raise_fault()
                if self._machine.crashed:
                    await self._restart()
            assert self._controller.live.show.ended, "the show could not be finished"
        finally:
            await self._stop()
            self._announcer.close()
        history = list(LogReader(self._settings.log_path).shows())
        checks.check_replay(self._controller.live.show, history[-1][1])
        checks.check_once([record for record, _ in history], self._orders, self._replies)
        undos = sum(record.command == "undo" for record, _ in history)
        refusals = sum(bool(reply.refusal) for reply in self._replies)
        return self._counts + Counter(records=len(history), commands=len(self._orders), undos=undos, refusals=refusals)

    def carry(self, route: bytes, frame: bytes) -> None:
        client, message = self._clients[route], codec.decode_for_client(frame)
        assert message
        if isinstance(message, Viewed):
            self._machine.disk.check_told(message.view.seq)
            if message.view.crew is None:
                checks.check_no_secret(message.view, self._controller.live.show)
        elif isinstance(message, Reply):
            self._machine.disk.check_told(message.seq)
            self._replies.append(message)
            self._counts["replies not durable"] += not message.durable
        # The status has the real disk's free space, which must not decide anything, or a seed would not repeat.
        if not isinstance(message, Status):
            self._transmit(lambda: self._hear(client, message))

    def unlucky(self, odds: float, what: str) -> bool:
        unlucky = self._stormy and self.chance.random() < odds
        self._counts[what] += unlucky
        return unlucky

    def _transmit(self, arrive: Callable[[], None]) -> None:
        def land() -> None:
            self._in_flight -= 1
            arrive()

        copies = 0 if self.unlucky(0.05, "messages dropped") else 2 if self.unlucky(0.1, "messages repeated") else 1
        for _ in range(copies):
            delay = self.chance.uniform(0, 3) if self.unlucky(0.1, "messages delayed") else 0.001
            self._in_flight += 1
            # The loop does not keep the order of timers that fall due together.
            self._loop.call_later(delay + self._in_flight * 1e-7, land)

    def _hear(self, client: Client, message: Message) -> None:
        if isinstance(message, Viewed):
            client.view = message.view
        elif isinstance(message, Heartbeat):
            client.beat = message

    def _send(self, client: Client, message: Message) -> None:
        def arrive() -> None:
            keys = self._controller.access.keyring.roles
            key = next((key for role, key in keys.items() if role == client.role), keys["producer"])
            self._machine.router.deliver(Arrival(client.role.encode(), key.public, "simulation", message))

        self._transmit(arrive)

    async def _turn(self) -> None:
        if self.unlucky(0.01, "clock jumps"):
            self.time_of_day += self.chance.uniform(-1e6, 1e6)
            self._loop.advance(self.chance.choice((0, 2, 60)))
        controller = self._controller
        for route, client in self._clients.items():
            if not controller.peers.at(route) or client.view is None or client.view.seq != controller.live.show.seq:
                self._send(client, Hello(client.role))
        await asyncio.sleep(HEARTBEAT_SECONDS / 2)
        self._act()
        await asyncio.sleep(HEARTBEAT_SECONDS / 2)

    def _act(self) -> None:
        show, chance = self._controller.live.show, self.chance
        host, scorekeeper, _, player = self._clients.values()
        moves = next_moves(show, chance)
        assert moves or show.ended, f"no way forward from record {show.seq}"
        both = bool(moves) and self.unlucky(0.3, "double presses")
        for move in moves:
            words = shlex.split(move)
            if words[0] in ("write", "answer") and len(words) > (words[0] == "write") + 1:
                words[-1] = f"<written {next(self._numbers)}>"
            for client in (scorekeeper, host)[: 1 + both]:
                self._order(client, words)
        if self.unlucky(0.25, "whims"):
            client = chance.choice((host, scorekeeper, scorekeeper, player))
            if client.view and (actions := [each for each in client.view.actions if _whim(each.words[0], chance)]):
                self._order(client, shlex.split(fill(chance.choice(actions), client.view.stage, chance)))

    def _order(self, client: Client, words: list[str]) -> None:
        if client.view and client.beat:
            # An operator can press only what their own screen shows, however old it is.
            offered = [action for action in client.view.actions if action.words[0] == words[0]]
            if offered:
                order = Order(
                    str(next(self._numbers)), tuple(words), client.beat.run, client.beat.time, offered[0].token
                )
                self._orders[order.id] = order
                self._send(client, order)

    async def _start(self) -> None:
        self._machine = VirtualMachine(self, self._loop)
        self._controller, services, *_ = assemble_show(self._settings, self._announcer, self._machine)
        await self._controller.start(services)
        self._serving = asyncio.create_task(self._controller.serve())

    async def _stop(self) -> None:
        self._controller.finished.set()
        await self._serving
        await self._controller.close()

    async def _restart(self) -> None:
        stormy, self._stormy = self._stormy, False
        show = self._controller.live.show
        await self._stop()
        if self._machine.disk.committed >= show.seq:
            checks.check_replay(show, LogReader(self._settings.log_path).show(show.seq))
        await self._start()
        self._stormy = stormy


def _whim(verb: str, chance: Random) -> bool:
    """Mostly undo and redo, and seldom what would cut the game short."""
    odds = {"undo": 1, "redo": 1, "end-game": 0.02, "to-final": 0.05, "end-round": 0.1, "add-player": 0.05, "rename": 0}
    return chance.random() < odds.get(verb, 0.2)
