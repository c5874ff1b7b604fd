"""Simulated players and crew on the live controller."""

import asyncio
from contextlib import suppress
from random import Random

from showctl.controller.service import Service
from showctl.engine.director import Origin
from showctl.engine.records import Record
from showctl.engine.simulation import next_moves, player_moves
from showctl.protocol.commands import Command, Refusal

SIMULATION = Origin("simulation")
PACED_SECONDS = 2.2
THINKING_SECONDS = 1.0


class Autoplay(Service):
    """In a rehearsal it plays only the players, and the real crew run the show."""

    async def start(self) -> None:
        self._chance = Random(self.controller.show.game_plan.seed)
        self.spawn(self._play() if self.controller.settings.autoplay else self._rehearse())

    def recorded(self, record: Record) -> None:
        if record.step and self.controller.settings.autoplay:
            game = self.controller.show.game
            scores = "  ".join(f"{game.name(player)} {game.money(score)}" for player, score in game.scores.items())
            self.controller.announcer.say(f"{record.step:<58} {scores}")

    async def _play(self) -> None:
        controller = self.controller
        paced = controller.settings.autoplay == "paced"
        with controller.guard("The simulation failed"):
            while not controller.show.ended:
                await asyncio.sleep((THINKING_SECONDS if controller.show.armed else PACED_SECONDS) if paced else 0)
                while controller.director.racing or controller.show.held:
                    await asyncio.sleep(0.005)
                self._give(next_moves(controller.show, self._chance))
            game = controller.show.game
            controller.announcer.say(f"Winner: {game.names(game.winners) or 'nobody'}")
            controller.announcer.say(f"The log is {controller.log.path}")
        if not paced:
            controller.finished.set()

    async def _rehearse(self) -> None:
        while True:
            await asyncio.sleep(THINKING_SECONDS)
            with self.controller.guard("The simulated players failed"):
                self._give(player_moves(self.controller.show, self._chance))

    def _give(self, moves: list[str]) -> None:
        # A real operator may have got there first.
        with suppress(Refusal):
            for move in moves:
                self.controller.orders.give(Command.parse(move), SIMULATION)
