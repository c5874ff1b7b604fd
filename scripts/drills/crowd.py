"""Kills the crowd's worker and the controller in mid-question, and checks the log against what each phone was told."""

import argparse
import asyncio
import ssl
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random

import psutil

from drills.crowd_show import crowd_link, join_fields, next_pick, response_on_air, write_crowd_show
from drills.evening import median_and_longest
from harness import free_port, running, running_parts, scratch_folder
from showctl.client import Client, Refusal, Unreachable, connect
from showctl.client.open_files import allow_many_open_files
from showctl.client.phone import Heard, SimulatedPhone, phone_session
from showctl.engine.crowd.answering import text_given
from showctl.engine.crowd.scoring import standings
from showctl.log.reader import LogReader

WORKER, CONTROLLER = "consoles.crowd", "showctl.controller"
VICTIMS = ((WORKER,), (CONTROLLER,), (WORKER, CONTROLLER))
ANSWERING_SECONDS = 1.0
LATECOMERS = 2
"""They join during each question, so that joins are cut short too."""
PATIENCE_SECONDS = 90


class Guest:
    """Once an answer has been called saved, its phone never sends it again."""

    def __init__(self, link: str, number: int) -> None:
        self.phone = SimulatedPhone(link, join_fields(number), self._hear)
        self.sent: dict[str, str] = {}
        self.saved: dict[str, str] = {}
        """The last answer to each question."""
        self.names: set[str] = set()
        self.score = 0
        self.heard_at: dict[str, float] = {}
        """When each type of message last came."""

    def answer(self, question: str, text: str) -> None:
        self.sent[question] = text
        self.phone.answer(question, text)

    def is_saved(self, question: str) -> bool:
        return question in self.sent and self.saved.get(question) == self.sent[question]

    def _hear(self, phone: SimulatedPhone, message: Heard) -> None:
        self.heard_at[message["type"]] = time.perf_counter()
        if message["type"] == "saved":
            self.saved[message["id"]] = message["text"]
        elif message["type"] == "joined":
            self.names.add(message["name"])
        self.score = message.get("score", self.score)


class Drill:
    ping_seconds: float | None = None

    def __init__(self, run: psutil.Process, operator: Client, link: str) -> None:
        self.guests: list[Guest] = []
        self.questions: dict[str, tuple[str, int]] = {}
        """Each one's response and value."""
        self.recoveries: list[float] = []
        self.saved_before_a_kill = 0
        self.patience_seconds: float = PATIENCE_SECONDS
        self._run, self._operator, self._link, self._chance = run, operator, link, Random(1)
        self._phones: list[asyncio.Task[None]] = []

    async def play(self, phones: int, kills: int) -> None:
        async with self.phones_running():
            for _ in range(phones):
                self.add_guest()
            await self.until(lambda: all(guest.phone.is_joined for guest in self.guests))
            for number in range(kills):
                await self.play_question(partial(self.kill, *VICTIMS[number % len(VICTIMS)]))
            await self.wait_for_scores()

    @asynccontextmanager
    async def phones_running(self, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        async with phone_session(tls) as self._session:
            try:
                yield
            finally:
                for task in self._phones:
                    task.cancel()

    async def wait_for_scores(self) -> None:
        with suppress(TimeoutError):
            await self.until(lambda: all(guest.score == self.earned(guest) for guest in self.guests))

    def earned(self, guest: Guest) -> int:
        return sum(value for each, (response, value) in self.questions.items() if guest.saved.get(each) == response)

    def add_guest(self) -> None:
        self.guests.append(guest := Guest(self._link, len(self.guests)))
        self._phones.append(asyncio.create_task(guest.phone.run(self._session, self.ping_seconds)))

    def kill(self, *modules: str) -> None:
        processes = dict(running_parts(self._run))
        for module in modules:
            processes[module].kill()

    async def open_question(self) -> tuple[str, str, float]:
        """Gives its id, its response, and when the crew gave the command."""
        pick = await asyncio.to_thread(next_pick, self._operator, self._chance)
        began = time.perf_counter()
        await asyncio.to_thread(self._operator.send, pick)
        crowd = self._operator.view.crowd
        assert crowd and crowd.question
        return str(crowd.question.id), response_on_air(self._operator), began

    async def reveal(self, question: str, response: str) -> None:
        card = self._operator.view.stage.card
        assert card
        await asyncio.to_thread(self._reveal)
        self.questions[question] = response, int("".join(filter(str.isdigit, card.stake)))

    async def play_question(self, fault: Callable[[], None]) -> None:
        """The fault comes while the answers do."""
        chance, loop, answering = self._chance, asyncio.get_running_loop(), list(self.guests)
        question, response, _ = await self.open_question()
        for guest in answering:
            # One in three changes their mind.
            for _ in range(chance.choice((1, 1, 2))):
                text = response if chance.random() < 0.5 else f"Guess {chance.randrange(10**6)}"
                loop.call_later(chance.uniform(0, ANSWERING_SECONDS), guest.answer, question, text)
        for _ in range(LATECOMERS):
            loop.call_later(chance.uniform(0, ANSWERING_SECONDS), self.add_guest)
        await asyncio.sleep(chance.uniform(0.1, ANSWERING_SECONDS))
        fault()
        killed = time.monotonic()
        self.saved_before_a_kill += sum(question in guest.saved for guest in answering)
        await asyncio.sleep(ANSWERING_SECONDS)
        await self.until(lambda: all(guest.is_saved(question) for guest in answering))
        await self.until(lambda: all(guest.phone.is_joined for guest in self.guests))
        self.recoveries.append(time.monotonic() - killed)
        await self.reveal(question, response)

    async def until(self, condition: Callable[[], bool]) -> None:
        async with asyncio.timeout(self.patience_seconds):
            while not condition():
                await asyncio.sleep(0.02)

    def _reveal(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not ((card := self._operator.view.stage.card) and card.revealed):
            assert time.monotonic() < deadline, "the clue could not be closed"
            with suppress(Refusal, Unreachable):
                offered = self._operator.state().offered
                self._operator.send(next((verb for verb in ("pass", "arm") if verb in offered), "resume"))


def faults_of(drill: Drill, log: Path) -> Counter[str]:
    show = LogReader(log).show()
    crowd, scores = show.evening.crowd, standings(show).scores
    assert crowd
    numbers = {guest.name: number for number, guest in enumerate(crowd.guests, 1)}
    faults = Counter({"guests in the log twice": len(crowd.guests) - len(drill.guests)})
    for guest in drill.guests:
        number = numbers[guest.phone.name]
        logged = {each: text_given(crowd.asked[int(each) - 1], number) for each in drill.questions}
        faults["saved answers lost"] += sum(logged[each] != text for each, text in guest.saved.items())
        faults["scores wrong in the log"] += int(scores[number]) != drill.earned(guest)
        faults["scores wrong on the phone"] += guest.score != drill.earned(guest)
        faults["names changed"] += len(guest.names) != 1
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="The worker, the controller and both, in turn")
    parser.add_argument("--phones", type=int, default=500)
    parser.add_argument("--port", type=int, default=free_port())
    arguments = parser.parse_args()
    allow_many_open_files()
    with scratch_folder() as folder:
        show = write_crowd_show(folder, {"seconds": 0, "limit": arguments.phones + LATECOMERS * arguments.kills})
        with (
            running("run", show, "--headless", "--port", arguments.port) as run,
            connect(port=arguments.port, timeout=PATIENCE_SECONDS) as operator,
        ):
            drill = Drill(run, operator, crowd_link(arguments.port))
            asyncio.run(drill.play(arguments.phones, arguments.kills))
        faults = faults_of(drill, show.with_suffix(".showlog"))
    saved = sum(len(guest.saved) for guest in drill.guests)
    print(f"{arguments.kills} kills, {len(drill.guests):,} guests, {saved:,} answers saved")
    print(f"{drill.saved_before_a_kill:,} had been saved just before a kill")
    print(f"From a kill until every phone is back and every answer saved: {median_and_longest(drill.recoveries)}")
    print(", ".join(f"{what}: {number}" for what, number in faults.items()))
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
