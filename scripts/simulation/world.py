"""One show: its clients, the network between them and the controller, and their bad luck."""

import asyncio
import heapq
import shlex
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from showctl.controller.announcer import Announcer
from showctl.controller.router import Arrival
from showctl.controller.settings import Settings
from showctl.engine.simulation import fill, next_moves
from showctl.log.reader import LogReader
from showctl.log.recovery import begin_log
from showctl.protocol import codec
from showctl.protocol.base import HEARTBEAT_SECONDS, Message
from showctl.protocol.messages import Heartbeat, Hello, Order, Reply, Viewed
from showctl.protocol.views import View
from simulation import checks
from simulation.machine import Broken, Crash, Machine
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


class World:
    def __init__(self, seed: int, folder: Path) -> None:
        self.time, self.time_of_day = 0.0, 1.8e9
        self._chance, self._stormy = Random(seed), False
        self._settings = Settings(log_file=str(folder / "show.showlog"), rig_file="", port=PORT)
        self._announcer = Announcer()
        self._clients = {role.encode(): Client(role) for role in ROLES}
        self._in_flight: list[tuple[float, int, Callable[[], None]]] = []
        self._numbers = count(1)
        self._orders: dict[str, Order] = {}
        self._replies: list[Reply] = []
        self._counts: Counter[str] = Counter()
        begin_log(self._settings.log_path, random_show(self._chance))
        self._machine = Machine(self, self._settings, self._announcer, 0)

    async def play(self) -> Counter[str]:
        """After the storm, the show must still be playable to its end."""
        try:
            for turn in range(MAX_TURNS):
                self._stormy = turn < STORMY_TURNS
                if self._machine.show.ended and not self._stormy and not self._in_flight:
                    break
                try:
                    self._turn()
                except Crash:
                    self._restart()
                await asyncio.sleep(0)
            assert self._machine.show.ended, "the show could not be finished"
        except Broken as fault:
            raise AssertionError(str(fault)) from fault
        finally:
            self._machine.close_log()
            self._announcer.close()
        history = list(LogReader(self._settings.log_path).shows())
        checks.check_replay(self._machine.show, history[-1][1])
        checks.check_once([record for record, _ in history], self._orders, self._replies)
        undos = sum(record.command == "undo" for record, _ in history)
        refusals = sum(bool(reply.refusal) for reply in self._replies)
        return self._counts + Counter(records=len(history), commands=len(self._orders), undos=undos, refusals=refusals)

    def carry(self, route: bytes, frame: bytes) -> bool:
        client, message = self._clients[route], codec.decode_for_client(frame)
        assert message
        if isinstance(message, Viewed) and message.view.crew is None:
            checks.check_no_secret(message.view, self._machine.show)
        if isinstance(message, Reply):
            self._replies.append(message)
        self._transmit(lambda: self._hear(client, message))
        return True

    def maybe_crash(self) -> None:
        if self._unlucky(0.012, "crashes"):
            raise Crash

    def _unlucky(self, odds: float, what: str) -> bool:
        unlucky = self._stormy and self._chance.random() < odds
        self._counts[what] += unlucky
        return unlucky

    def _transmit(self, arrive: Callable[[], None]) -> None:
        copies = 0 if self._unlucky(0.05, "messages dropped") else 2 if self._unlucky(0.1, "messages repeated") else 1
        for _ in range(copies):
            delay = self._chance.uniform(0, 3) if self._unlucky(0.1, "messages delayed") else 0.001
            heapq.heappush(self._in_flight, (self.time + delay, next(self._numbers), arrive))

    def _hear(self, client: Client, message: Message) -> None:
        if isinstance(message, Viewed):
            client.view = message.view
        elif isinstance(message, Heartbeat):
            client.beat = message

    def _send(self, client: Client, message: Message) -> None:
        def arrive() -> None:
            keys = self._machine.access.keyring.roles
            key = next((key for role, key in keys.items() if role == client.role), keys["producer"])
            self._machine.deliver(Arrival(client.role.encode(), key.public, "simulation", message))

        self._transmit(arrive)

    def _turn(self) -> None:
        if self._unlucky(0.01, "clock jumps"):
            self.time_of_day += self._chance.uniform(-1e6, 1e6)
            self.time += self._chance.choice((0, 2, 60))
        machine, known = self._machine, {peer.route for peer in self._machine.peers}
        machine.switchboard.beat(machine.heartbeat())
        for route, client in self._clients.items():
            if route not in known or client.view is None or client.view.seq != machine.show.seq:
                self._send(client, Hello(client.role))
        self._pass(HEARTBEAT_SECONDS / 2)
        self._act()
        self._pass(HEARTBEAT_SECONDS / 2)

    def _pass(self, seconds: float) -> None:
        until = self.time + seconds
        while self._in_flight and self._in_flight[0][0] <= until:
            due, _, arrive = heapq.heappop(self._in_flight)
            self.time = max(self.time, due)
            self._machine.director.tick()
            arrive()
        self.time = until
        self._machine.director.tick()

    def _act(self) -> None:
        show, chance = self._machine.show, self._chance
        host, scorekeeper, _, player = self._clients.values()
        moves = next_moves(show, chance)
        assert moves or show.ended, f"no way forward from record {show.seq}"
        both = bool(moves) and self._unlucky(0.3, "double presses")
        for move in moves:
            words = shlex.split(move)
            if words[0] in ("write", "answer") and len(words) > (words[0] == "write") + 1:
                words[-1] = f"<written {next(self._numbers)}>"
            for client in (scorekeeper, host)[: 1 + both]:
                self._order(client, words)
        if self._unlucky(0.25, "whims"):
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

    def _restart(self) -> None:
        self._machine.close_log()
        live, stormy, self._stormy = self._machine.show, self._stormy, False
        self._machine = Machine(self, self._settings, self._announcer, next(self._numbers))
        if self._machine.show.seq == live.seq:
            checks.check_replay(live, self._machine.show)
        self._machine.director.stop("restart")
        self._stormy = stormy


def _whim(verb: str, chance: Random) -> bool:
    """Mostly undo and redo, and seldom what would cut the game short."""
    odds = {"undo": 1, "redo": 1, "end-game": 0.02, "to-final": 0.05, "end-round": 0.1, "add-player": 0.05, "rename": 0}
    return chance.random() < odds.get(verb, 0.2)
