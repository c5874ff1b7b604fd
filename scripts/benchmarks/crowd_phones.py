"""The benchmark's phones, in a process of their own. Times are `perf_counter`'s, which all processes share."""

import asyncio
import gc
from collections import Counter
from multiprocessing.connection import Connection
from random import Random
from time import perf_counter

from drills.crowd_show import join_fields
from showctl.client.open_files import allow_many_open_files
from showctl.client.phone import Heard, SimulatedPhone, phone_session

ANSWERING_SECONDS = 2.0
JOINING_AT_ONCE = 500
TIMEOUT_SECONDS = 120


def typed_answer(response: str, chance: Random) -> str:
    """Six in ten are right, and one in seven is like no other."""
    luck = chance.random()
    return response if luck < 0.6 else f"Some guess {chance.randrange(30 if luck < 0.86 else 10**9)}"


class Phones:
    def __init__(self, link: str, count: int) -> None:
        self._phones = [SimulatedPhone(link, join_fields(number), self._hear) for number in range(count)]
        self._heard: Counter[str] = Counter()
        self._last_heard: dict[str, float] = {}
        self._sent: dict[SimulatedPhone, float] = {}
        self._waits: list[float] = []
        self._question, self._chance = "", Random(1)

    async def serve(self, pipe: Connection) -> None:
        """Joins, and then follows the orders that come up the pipe."""
        async with phone_session() as session, asyncio.TaskGroup() as tasks:
            began = perf_counter()
            for number, phone in enumerate(self._phones):
                while number - self._heard["joined"] >= JOINING_AT_ONCE:
                    await asyncio.sleep(0.005)
                tasks.create_task(phone.run(session))
            pipe.send(await self._all_hear("joined") - began)
            # Its own pauses would be counted against the show.
            gc.freeze()
            while True:
                match await asyncio.to_thread(pipe.recv):
                    case "expect", kind:
                        self._heard[kind] = 0
                        pipe.send("ready")
                        pipe.send(await self._all_hear(kind))
                    case "answer", response, keep_on:
                        await self._answer(pipe, response, keep_on)

    async def _answer(self, pipe: Connection, response: str, keep_on: bool) -> None:
        """All answer at an even rate. With `keep_on`, they then change their answers at that rate until it closes."""
        count, began, sent = len(self._phones), perf_counter(), 0
        self._waits, self._heard["closed"] = [], 0
        while sent < count or (keep_on and not self._heard["closed"]):
            await asyncio.sleep(0.002)
            for number in range(sent, sent := int(count * (perf_counter() - began) / ANSWERING_SECONDS)):
                phone = self._phones[number % count]
                if number < count:
                    self._sent[phone] = perf_counter()
                if number < count or (keep_on and phone not in self._sent):
                    phone.answer(self._question, typed_answer(response, self._chance))
                if number == count - 1:
                    pipe.send("all sent")
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while self._sent:
                await asyncio.sleep(0.01)
        pipe.send(self._waits)

    async def _all_hear(self, kind: str) -> float:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while self._heard[kind] < len(self._phones):
                await asyncio.sleep(0.01)
        return self._last_heard[kind]

    def _hear(self, phone: SimulatedPhone, message: Heard) -> None:
        kind, now = message["type"], perf_counter()
        self._heard[kind] += 1
        self._last_heard[kind] = now
        if kind == "question":
            self._question = message["id"]
        elif kind in ("saved", "refused") and phone in self._sent:
            sent = self._sent.pop(phone)
            self._waits.append(now - sent if kind == "saved" else float("inf"))


def hold_phones(pipe: Connection, link: str, count: int) -> None:
    allow_many_open_files()
    gc.set_threshold(50_000, 20, 100)
    asyncio.run(Phones(link, count).serve(pipe))
