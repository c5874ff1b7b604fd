"""How long a winning press takes to reach a desk, the three consoles and the picture, against the floor.

The floor is the least that any durable controller could do: a bare asyncio loop that receives a message under CURVE,
commits one row with synchronous=FULL, and answers. Its round trips alternate with the presses, so both see the same
machine. Every part runs in a process of its own, as in a show.
"""

import asyncio
import multiprocessing
import os
import socket
import sqlite3
import sys
import threading
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack, closing
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import zmq

from harness import free_port, running, scratch_folder, write_show
from showctl.cli.parts import has_display
from showctl.client import Client, connect
from showctl.client.connection import ControllerConnection
from showctl.client.keys import LOOPBACK, KeyPair, find_credentials
from showctl.protocol.buzzers import KEYBOARD
from showctl.protocol.messages import Hello
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.views import View

CONSOLES = ("host", "scorekeeper", "producer")
WARM_UP = 6
TIMEOUT_SECONDS = 60
FLOOR, CUE, CLIENTS, FRAME = "floor", "press to OSC cue", "press to all three consoles", "press to painted frame"
MAX_RATIOS = {CUE: 1.75, CLIENTS: 3}
MAX_FRAME_MS = 20

Times = dict[int, float]
"""When each record was first seen, by its number."""


def serve_floor(pipe: Connection, folder: Path) -> None:
    database = sqlite3.connect(folder / f"floor-{os.getpid()}.db")
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; CREATE TABLE records (body)"
    )
    key, router = KeyPair.new(), zmq.Context().socket(zmq.ROUTER)
    router.curve_secretkey, router.curve_server = key.secret.encode(), True

    def answer() -> None:
        while router.poll(0):
            route, body = router.recv_multipart()
            with database:
                database.execute("INSERT INTO records VALUES (?)", (body,))
            router.send_multipart([route, b"done"])

    loop = asyncio.SelectorEventLoop()
    loop.add_reader(router.fileno(), answer)
    pipe.send((router.bind_to_random_port(f"tcp://{LOOPBACK}"), key.public))
    loop.call_soon(answer)
    loop.run_forever()


def watch_console(pipe: Connection, role: str, port: int) -> None:
    times: Times = {}
    with connect(role, port=port, timeout=TIMEOUT_SECONDS) as client:

        def note(view: View) -> None:
            times.setdefault(view.seq, perf_counter())

        client.watch(note)
        pipe.send("ready")
        pipe.recv()
    pipe.send(times)


def watch_picture(pipe: Connection, port: int) -> None:
    from PySide6.QtGui import QGuiApplication

    from graphics.source import LiveShowSource
    from graphics.window import PictureWindow, choose_renderer

    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    choose_renderer()
    application, times = QGuiApplication([]), Times()
    window = PictureWindow(LiveShowSource("output", port, name="programme"), OutputSettings())

    def note() -> None:
        if view := window.picture.view:
            if not times:
                pipe.send("ready")
            times.setdefault(view.seq, perf_counter())

    def hand_over() -> None:
        pipe.recv()
        pipe.send(dict(times))

    window.frameSwapped.connect(note)
    window.resize(1920, 1080)
    window.show()
    threading.Thread(target=hand_over, daemon=True).start()
    application.exec()


def spawn(stack: ExitStack, work: Callable[..., None], *arguments: object) -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=work, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    stack.callback(process.kill)
    return ours


def connect_floor(stack: ExitStack, folder: Path) -> zmq.Socket[bytes]:
    port, server_key = spawn(stack, serve_floor, folder).recv()
    key, dealer = KeyPair.new(), stack.enter_context(zmq.Context().socket(zmq.DEALER))
    dealer.curve_serverkey = server_key.encode()
    dealer.curve_publickey, dealer.curve_secretkey = key.public.encode(), key.secret.encode()
    dealer.linger, dealer.rcvtimeo = 0, TIMEOUT_SECONDS * 1000
    dealer.connect(f"tcp://{LOOPBACK}:{port}")
    return dealer


def open_desk(stack: ExitStack) -> socket.socket:
    desk = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    desk.bind((LOOPBACK, 0))
    desk.settimeout(TIMEOUT_SECONDS)
    return desk


def open_show(stack: ExitStack, folder: Path, port: int, desk_port: int) -> Client:
    """Leaves a clue on the screen, ready to be armed."""
    desk = {"name": "lights", "preset": "generic", "host": LOOPBACK, "port": desk_port}
    show = write_show(folder, rig={"desk": [desk]}, options={"tie_window_ms": 0})
    stack.enter_context(running("run", show, "--headless", f"--port={port}"))
    operator = stack.enter_context(connect(port=port, timeout=TIMEOUT_SECONDS))
    while "pick" not in operator.state().offered:
        operator.send("next")
    operator.send("pick A1")
    return operator


def measure(presses: int, port: int, with_picture: bool) -> dict[str, list[float]]:
    # Long enough for every part to fall idle, and for the picture to finish its moves.
    rest = 0.5 if with_picture else 0.05
    spans: dict[str, list[float]] = {FLOOR: [], CUE: []}
    stamps: Times = {}
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder())
        desk = open_desk(stack)
        floor, operator = connect_floor(stack, folder), open_show(stack, folder, port, desk.getsockname()[1])
        keyboard = stack.enter_context(
            closing(ControllerConnection(Hello("output"), lambda: find_credentials("output", port)))
        )
        watchers = [spawn(stack, watch_console, role, port) for role in CONSOLES]
        watchers += [spawn(stack, watch_picture, port)] if with_picture else []
        for watcher in watchers:
            watcher.recv()
        for number in range(WARM_UP + presses):
            armed = operator.send("arm").seq
            await_cue(desk, "armed")
            sleep(rest)
            stamps[armed + 1] = stamp = perf_counter()
            keyboard.press(KEYBOARD, [str(number % 3 + 1)], stamp)
            spans[CUE].append(await_cue(desk, "buzz") - stamp)
            sleep(rest)
            began = perf_counter()
            floor.send(bytes(100))
            floor.recv()
            spans[FLOOR].append(perf_counter() - began)
            operator.send("undo")
        for watcher in watchers:
            watcher.send("done")
        seen: list[Times] = [watcher.recv() for watcher in watchers]
    spans[CLIENTS] = [max(times[seq] for times in seen[: len(CONSOLES)]) - stamp for seq, stamp in stamps.items()]
    if with_picture:
        spans[FRAME] = [min(when for n, when in seen[-1].items() if n >= seq) - stamp for seq, stamp in stamps.items()]
    return {name: [1000 * span for span in each[WARM_UP:]] for name, each in spans.items()}


def await_cue(desk: socket.socket, name: str) -> float:
    while not desk.recv(4096).startswith(f"/showctl/cue/{name}\0".encode()):
        pass
    return perf_counter()


def report(title: str, spans: dict[str, list[float]]) -> bool:
    """Prints the figures, and gives whether the targets hold."""
    print(f"{title}, {len(spans[FLOOR])} presses\n{'':30}{'median':>10}{'p99':>11}{'x floor':>9}")
    holds = True
    for name, each in spans.items():
        middle, ratio, verdict = median(each), median(each) / median(spans[FLOOR]), ""
        if name != FLOOR:
            met = middle <= MAX_FRAME_MS if name == FRAME else ratio <= MAX_RATIOS[name]
            target = f"{MAX_FRAME_MS} ms" if name == FRAME else f"{MAX_RATIOS[name]}x"
            holds, verdict = holds and met, f"  {'within' if met else 'OVER'} {target}"
        print(f"{name:30}{middle:7.2f} ms{quantiles(each, n=100, method='inclusive')[98]:8.2f} ms{ratio:9.2f}{verdict}")
    return holds


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=300)
    parser.add_argument("--picture-presses", type=int, default=100, help="0 leaves out the run with a picture")
    parser.add_argument("--port", type=int, default=free_port())
    arguments = parser.parse_args()
    holds = report("With three consoles' clients", measure(arguments.presses, arguments.port, with_picture=False))
    if arguments.picture_presses:
        spans = measure(arguments.picture_presses, arguments.port, with_picture=True)
        holds &= report("\nWith a 1080p picture too", spans)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
