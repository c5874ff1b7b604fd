"""A crowd through a real relay and a delayed link: first its speed, and then each part killed and the link cut.

The phones, the relay and the laptop share this machine, so every time includes the work of all three.
"""

import asyncio
import gc
import multiprocessing.managers
import os
import ssl
import sys
from argparse import ArgumentParser
from asyncio import sslproto
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from benchmarks.crowd import p99, work_seconds
from benchmarks.crowd_phones import ANSWERING_SECONDS, JOINING_AT_ONCE, typed_answer
from consoles.crowd.relay.__main__ import TLS_BUFFER_BYTES
from drills.crowd import CONTROLLER, LATECOMERS, PATIENCE_SECONDS, Drill, Guest, faults_of
from drills.crowd_show import write_crowd_show
from drills.slow_network import Proxy
from harness import free_port, running, running_parts, scratch_folder
from relay_harness import Relay, make_certificate, running_relay
from showctl.client import Client, connect
from showctl.client.keys import LOOPBACK
from showctl.client.open_files import allow_many_open_files

LINK = "showctl.client.relay"
DELAY_SECONDS = 0.08
"""Each way."""
CUT_SECONDS = 10
REST_SECONDS = 1.0
MAX_QUESTION_SECONDS = MAX_SAVE_SECONDS = 1.5
MAX_LINK_BYTES = 2_000_000
LATE_GUESTS = 50


class SlowLink(Proxy):
    """Its methods are called from the phones' process, whose work must not add to the delay."""

    def address(self) -> int:
        return self.port

    def carried(self) -> tuple[int, int]:
        return self.bytes_out, self.bytes_back

    def set_cut(self, is_cut: bool) -> None:
        (self.flowing.clear if is_cut else self.flowing.set)()


class RelayDrill(Drill):
    def __init__(
        self, run: psutil.Process, operator: Client, start_relay: Callable[[], Relay], relay: Relay, link: SlowLink
    ) -> None:
        super().__init__(run, operator, f"{relay.address}/{relay.key.code}")
        self.figures: dict[str, list[float]] = defaultdict(list)
        self.work: dict[str, list[float]] = defaultdict(list)
        self.megabytes: dict[str, float] = {}
        self.late_faults, self.meets_targets = 0, False
        self._start_relay, self._relay, self._slow_link = start_relay, relay, link

    async def play_all(self, phones: int, questions: int, tls: ssl.SSLContext | None) -> None:
        async with self.phones_running(tls):
            await self._join(phones)
            for _ in range(questions):
                await self._time_question()
            self.meets_targets = self._report()
            for name, fault in self._faults().items():
                await self.play_question(fault)
                print(f"{name}: every phone was back, with its answer saved, in {self.recoveries[-1]:.1f} s")
            await self._close_during_a_cut()
            await self.wait_for_scores()

    def _faults(self) -> dict[str, Callable[[], None]]:
        return {
            "A worker killed": lambda: self._worker(carries_link=False).kill(),
            "The worker that carries the link killed": lambda: self._worker(carries_link=True).kill(),
            "nats-server killed": lambda: self._relay.nats_server.kill(),
            "The whole relay killed": self._kill_relay,
            "The laptop's link killed": partial(self.kill, LINK),
            "The controller killed": partial(self.kill, CONTROLLER),
            f"The link cut for {CUT_SECONDS} s": self._cut,
        }

    async def _join(self, phones: int) -> None:
        self.add_guest()
        await self.until(lambda: self.guests[0].phone.is_joined)
        before, began = self._work_so_far(), perf_counter()
        for number in range(1, phones):
            if number >= JOINING_AT_ONCE:
                await self.until(partial(getattr, self.guests[number - JOINING_AT_ONCE].phone, "is_joined"))
            self.add_guest()
        await self.until(lambda: all(guest.phone.is_joined for guest in self.guests))
        work = sum(each - before[name] for name, each in self._work_so_far().items() if name.startswith("Worker"))
        print(f"All had joined in {perf_counter() - began:.1f} s, for {work:.1f} s of the workers' processor time")
        # The phones' own pauses would be counted against the relay.
        gc.freeze()

    async def _time_question(self) -> None:
        await asyncio.sleep(REST_SECONDS)
        work, carried = self._work_so_far(), self._slow_link.carried()
        question, response, began = await self.open_question()
        self.figures["question"].append(await self._all_hear("question", began))
        sent_at, began = list[float](), perf_counter()
        while len(sent_at) < len(self.guests):
            await asyncio.sleep(0.002)
            due = int(len(self.guests) * (perf_counter() - began) / ANSWERING_SECONDS)
            for guest in self.guests[len(sent_at) : due]:
                # If this process falls behind, that counts as waiting too.
                sent_at.append(began + ANSWERING_SECONDS * len(sent_at) / len(self.guests))
                guest.answer(question, typed_answer(response, self._chance))
        await self._all_hear("saved", began)
        self.figures["saved"] += (guest.heard_at["saved"] - at for guest, at in zip(self.guests, sent_at, strict=True))
        began = perf_counter()
        await self.reveal(question, response)
        self.figures["result"].append(await self._all_hear("result", began))
        await asyncio.sleep(REST_SECONDS)
        for way, before, after in zip(("out", "back"), carried, self._slow_link.carried(), strict=True):
            self.figures[way].append(after - before)
        for name, process in self._processes().items():
            self.work[name].append(work_seconds(process) - work[name])
            self.megabytes[name] = max(self.megabytes.get(name, 0), process.memory_info().rss / 1e6)

    async def _close_during_a_cut(self) -> None:
        """Answers from before the close must count, though the controller has them only after it, and no others."""
        question, response, began = await self.open_question()
        await self._all_hear("question", began)
        late, in_time = self.guests[:LATE_GUESTS], self.guests[LATE_GUESTS:]
        self._slow_link.set_cut(True)
        cut_at = perf_counter()
        await self._answer_to_the_workers(in_time, question, response)
        await asyncio.sleep(REST_SECONDS)
        await self.reveal(question, response)
        await asyncio.sleep(REST_SECONDS)
        await self._answer_to_the_workers(late, question, response)
        await asyncio.sleep(cut_at + CUT_SECONDS - perf_counter())
        self._slow_link.set_cut(False)

        def is_told(guest: Guest) -> bool:
            return question in guest.saved or guest.heard_at.get("refused", 0) > cut_at

        await self.until(lambda: all(map(is_told, self.guests)))
        saved, refused = sum(question in each.saved for each in in_time), sum(question not in e.saved for e in late)
        self.late_faults = len(self.guests) - saved - refused
        print(
            f"The question closed during another cut: {saved:,} of {len(in_time):,} answers from before the close "
            f"were saved, and {refused} of {len(late)} from after it were refused"
        )

    async def _answer_to_the_workers(self, guests: list[Guest], question: str, response: str) -> None:
        began = perf_counter()
        for guest in guests:
            guest.answer(question, typed_answer(response, self._chance))
            guest.phone.ping()
        await self.until(lambda: all(guest.heard_at.get("pong", 0) > began for guest in guests))

    async def _all_hear(self, kind: str, since: float) -> float:
        """The seconds until the last phone has such a message."""
        waiting = list(self.guests)

        def have_all() -> bool:
            while waiting and waiting[-1].heard_at.get(kind, 0) > since:
                waiting.pop()
            return not waiting

        await self.until(have_all)
        return max(guest.heard_at[kind] for guest in self.guests) - since

    def _report(self) -> bool:
        """Prints the figures, and gives whether the targets hold."""
        figures = self.figures
        link = max(out + back for out, back in zip(figures["out"], figures["back"], strict=True))
        rows: list[tuple[str, str, float, float | None]] = [
            ("The last phone has the question, median", "ms", median(figures["question"]), None),
            ("  at worst", "ms", max(figures["question"]), MAX_QUESTION_SECONDS),
            (f"Answers sent within {ANSWERING_SECONDS:g} s are saved, median", "ms", median(figures["saved"]), None),
            ("  99% of them", "ms", p99(figures["saved"]), MAX_SAVE_SECONDS),
            ("The last phone has its result, at worst", "ms", max(figures["result"]), None),
            ("The laptop's link carries a question, at most", "KB", link, MAX_LINK_BYTES),
            ("  from the laptop", "KB", max(figures["out"]), None),
            ("  to the laptop", "KB", max(figures["back"]), None),
        ]
        print(f"\n{'':48}{'measured':>12}{'target':>12}")
        for title, unit, value, target in rows:
            scale = 1000 if unit == "ms" else 0.001
            cells = "".join(f"{'' if each is None else f'{scale * each:,.0f} {unit}':>12}" for each in (value, target))
            print(f"{title:48}{cells}{'  OVER' if target and value > target else ''}")
        print(f"\n{'':24}{'processor time a question':>28}{'memory':>12}")
        for name, seconds in self.work.items():
            print(f"{name:24}{f'{1000 * median(seconds):,.0f} ms':>28}{f'{self.megabytes[name]:,.0f} MB':>12}")
        print()
        return all(target is None or value <= target for *_, value, target in rows)

    def _worker(self, *, carries_link: bool) -> psutil.Process:
        link_port = int(self._relay.address.rpartition(":")[2]) + 2
        for worker in self._relay.workers:
            ends = (each.raddr for each in worker.net_connections() if each.raddr)
            if any(port == link_port for _, port in ends) == carries_link:
                return worker
        raise AssertionError("there is no such worker")

    def _kill_relay(self) -> None:
        """As a power cut would. It is then started again, as systemd would."""
        for process in [self._relay.process, *self._relay.process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()

        def start() -> None:
            self._relay = self._start_relay()

        loop = asyncio.get_running_loop()
        loop.call_later(2, loop.run_in_executor, None, start)

    def _cut(self) -> None:
        self._slow_link.set_cut(True)
        asyncio.get_running_loop().call_later(CUT_SECONDS, self._slow_link.set_cut, False)

    def _processes(self) -> dict[str, psutil.Process]:
        parts = dict(running_parts(self._run))
        return {f"Worker {number}": each for number, each in enumerate(self._relay.workers, 1)} | {
            "nats-server": self._relay.nats_server,
            "The laptop's link": parts[LINK],
            "The controller": parts[CONTROLLER],
            "The simulated phones": psutil.Process(),
        }

    def _work_so_far(self) -> dict[str, float]:
        return {name: work_seconds(process) for name, process in self._processes().items()}


def start_slow_link(stack: ExitStack, port: int) -> SlowLink:
    multiprocessing.managers.BaseManager.register("SlowLink", SlowLink)
    manager = stack.enter_context(multiprocessing.managers.BaseManager(ctx=multiprocessing.get_context("fork")))
    link: SlowLink = manager.SlowLink(port, DELAY_SECONDS)  # type: ignore[attr-defined]
    return link


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=15_000)
    parser.add_argument("--workers", type=int, default=3)
    parser.add_argument("--questions", type=int, default=10, help="Those that are timed, before the faults")
    parser.add_argument("--plain", action="store_true", help="Without TLS, as behind a proxy")
    parser.add_argument("--patience", type=float, default=PATIENCE_SECONDS, help="The longest wait, in seconds")
    arguments = parser.parse_args()
    if (allow_many_open_files() or sys.maxsize) < arguments.phones + 1000:
        sys.exit("The limit on open files is too low for that many phones. Raise it with 'ulimit -n'.")
    sslproto.SSLProtocol.max_size = TLS_BUFFER_BYTES
    gc.set_threshold(50_000, 20, 100)
    print(
        f"{arguments.phones:,} phones on {arguments.workers} workers, {'without' if arguments.plain else 'with'} TLS, "
        f"and {1000 * DELAY_SECONDS:.0f} ms each way to the laptop"
    )
    with scratch_folder() as folder:
        show = write_crowd_show(folder, {"seconds": 0, "limit": arguments.phones + 10 * LATECOMERS})
        with ExitStack() as stack:
            drill = _start(stack, show, arguments.workers, None if arguments.plain else folder / "relay.pem")
            drill.patience_seconds = arguments.patience
            tls = None if arguments.plain else _phones_tls(folder / "relay.pem")
            asyncio.run(drill.play_all(arguments.phones, arguments.questions, tls))
        faults = faults_of(drill, show.with_suffix(".showlog"))
    faults["answers on the wrong side of a close"] = drill.late_faults
    saved = sum(len(guest.saved) for guest in drill.guests)
    print(f"\n{saved:,} answers saved, {drill.saved_before_a_kill:,} of them just before a fault")
    print(", ".join(f"{what}: {number}" for what, number in faults.items()))
    return 0 if drill.meets_targets and not any(faults.values()) else 1


def _phones_tls(certificate: Path) -> ssl.SSLContext:
    """A system's OpenSSL may prefer P-384, whose handshake costs several times as much as a browser's."""
    context = ssl.create_default_context(cafile=certificate)
    context.set_ecdh_curve("prime256v1")
    return context


def _start(stack: ExitStack, show: Path, workers: int, certificate: Path | None) -> RelayDrill:
    relay_port = free_port()
    link = start_slow_link(stack, relay_port)
    if certificate:
        os.environ["SSL_CERT_FILE"] = str(make_certificate(certificate))

    def start_relay() -> Relay:
        folder = show.parent / "relay"
        return stack.enter_context(running_relay(folder, workers=workers, certificate=certificate, port=relay_port))

    relay, port = start_relay(), free_port()
    run = stack.enter_context(running("run", show, "--headless", "--port", port))
    operator = stack.enter_context(connect(port=port, timeout=PATIENCE_SECONDS))
    operator.send(["set-relay", f"{'https' if certificate else 'http'}://{LOOPBACK}:{link.address()}", relay.key.text])
    return RelayDrill(run, operator, start_relay, relay, link)


if __name__ == "__main__":
    sys.exit(main())
