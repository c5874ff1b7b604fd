"""Simulated players and crew on the live controller."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random

from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.live_show import LiveShow
from showctl.controller.orders import Orders
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.engine.director import Origin
from showctl.engine.playback import slide_playback
from showctl.engine.records import Record
from showctl.engine.simulation import next_moves, player_moves
from showctl.engine.winners import winners_of
from showctl.protocol.commands import Command, Refusal

SIMULATION = Origin("simulation")
PACED_SECONDS = 2.2
THINKING_SECONDS = 1.0
SLIDE_SECONDS = 6.0


class Autoplay(Service):
    """In a rehearsal it plays only the players, and the real crew run the show."""

    def __init__(
        self,
        live: LiveShow,
        orders: Orders,
        settings: Settings,
        on_end: Callable[[], None],
        announcer: Announcer,
        alarms: Alarms,
    ) -> None:
        super().__init__(alarms)
        self._live, self._orders, self._settings = live, orders, settings
        self._on_end, self._announcer = on_end, announcer
        self._chance = Random(live.show.game_plan.seed)

    async def start(self) -> None:
        self.tasks.spawn("The simulation failed", self._play() if self._settings.autoplay else self._rehearse())

    def published(self, record: Record) -> None:
        if record.step and self._settings.autoplay:
            game = self._live.show.game
            scores = "  ".join(f"{game.name(player)} {game.money(score)}" for player, score in game.scores.items())
            self._announcer.say(f"{record.step:<58} {scores}")

    async def _play(self) -> None:
        paced = self._settings.autoplay == "paced"
        with self.alarms.guard("The simulation failed"):
            while not self._live.decided.all_shown:
                await (self._pause() if paced else asyncio.sleep(0))
                while self._live.director.racing or self._live.decided.held:
                    await asyncio.sleep(0.005)
                self._give(next_moves(self._live.decided, self._chance))
                await self._live.until_published()
            show = self._live.show
            self._announcer.say(f"Winner: {winners_of(show, show.play.number).text or 'nobody'}")
            self._announcer.say(f"The log is {self._settings.log_path}")
        if not paced:
            self._on_end()

    async def _pause(self) -> None:
        """Leaves the room time to read a slide, to answer in its own game, and to see a video to its end."""
        show = self._live.decided
        is_long = show.game_waits or (show.game.by_crowd and show.evening.crowd and show.evening.crowd.open)
        await asyncio.sleep(SLIDE_SECONDS if is_long else THINKING_SECONDS if show.armed else PACED_SECONDS)
        while (video := slide_playback(self._live.decided)) and video.since is not None:
            await asyncio.sleep(0.1)

    async def _rehearse(self) -> None:
        while True:
            await asyncio.sleep(THINKING_SECONDS)
            with self.alarms.guard("The simulated players failed"):
                self._give(player_moves(self._live.decided, self._chance))

    def _give(self, moves: list[str]) -> None:
        # A real operator may have got there first.
        with suppress(Refusal):
            for move in moves:
                self._orders.give(Command.parse(move), SIMULATION)
