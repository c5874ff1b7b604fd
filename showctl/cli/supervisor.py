"""Runs the controller and its parts, and starts again any that dies."""

import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, NoReturn

import msgspec

from showctl.cli.parts import end_part, require_utf8_paths, start_part
from showctl.content.shows.rig import load_rig
from showctl.controller.announcer import Announcer
from showctl.controller.settings import Settings
from showctl.diagnostics.logs import start_diagnostics

CONTROLLER = "showctl.controller"
STEADY_SECONDS = 10.0
"""A part that ran for this long starts its count of failures afresh."""
MAX_RESTART_DELAY_SECONDS = 5.0
MAX_IMMEDIATE_RESTARTS = 3


class Part(NamedTuple):
    """A process that a show runs: a module and its arguments."""

    module: str
    arguments: tuple[str, ...] = ()

    @property
    def is_console(self) -> bool:
        return self.module in ("consoles", "consoles.replay")

    def __str__(self) -> str:
        return " ".join((self.module, *self.arguments))


def parts_for(settings: Settings, consoles: Sequence[str]) -> list[Part]:
    """Lists the processes to run beside the controller. With no consoles, there are no displays either."""
    if settings.autoplay == "fast":
        return []
    rig, port = load_rig(settings.rig_path), ("--port", str(settings.port))
    replay = settings.replay_speed is not None
    parts = [Part("consoles.replay", port) if replay else Part("consoles", (role, *port)) for role in consoles]
    if consoles:
        parts[:0] = [Part("graphics", ("--output", output.name, *port)) for output in rig.output]
    if replay:
        return parts
    parts.append(Part("showctl.devices.buzzers", port))
    if rig.web.enabled:
        files = {"--certificate": rig.web.certificate, "--private-key": rig.web.private_key}
        secure = [f"{flag}={settings.rig_path.parent / name}" for flag, name in files.items() if name]
        network = ["--lan"] if settings.lan else []
        parts.append(Part("consoles.web", (*port, *secure, *network)))
    return parts


class Supervisor:
    def __init__(self, settings: Settings, parts: Sequence[Part]) -> None:
        self._settings, self._parts = settings, parts
        self._running: dict[Part, subprocess.Popen[bytes]] = {}
        self._failures: dict[Part, int] = {}
        self._callbacks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._announcer = Announcer()
        self._opened = False
        self._status: int | None = None

    def run(self) -> int:
        """Runs the show until it ends, and gives the exit status."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self._callbacks.put(lambda: self._finish(0)))
        self._start(Part(CONTROLLER))
        try:
            while self._status is None:
                # Windows delivers Ctrl-C only between waits.
                with suppress(Empty):
                    self._callbacks.get(timeout=0.2)()
        finally:
            for process in self._running.values():
                assert process.stdin
                process.stdin.close()
            for process in self._running.values():
                end_part(process)
            self._announcer.close()
        return self._status

    def _finish(self, status: int) -> None:
        self._status = status

    def _start(self, part: Part) -> None:
        try:
            if part.module == CONTROLLER:
                process = start_part(CONTROLLER, msgspec.json.encode(self._settings).decode(), stdout=subprocess.PIPE)
            else:
                process = start_part(part.module, *part.arguments)
        except OSError as error:
            if not self._opened:
                raise
            self._start_again(part, f"could not be started ({error})", steady=False)
            return
        self._running[part] = process
        threading.Thread(target=self._watch, args=(part, process), daemon=True).start()

    def _watch(self, part: Part, process: subprocess.Popen[bytes]) -> None:
        """Passes on what a part prints, and reports its end. It runs on a thread of its own."""
        began = time.monotonic()
        for line in process.stdout or ():
            if line.startswith(b"ready"):
                self._callbacks.put(self._open)
                began = 0
            self._announcer.say(line.decode(errors="replace").rstrip())
        status = process.wait()
        steady = time.monotonic() - began > STEADY_SECONDS
        self._callbacks.put(lambda: self._ended(part, status, steady))

    def _open(self) -> None:
        """Starts the other parts, the first time that the controller is ready."""
        if not self._opened:
            self._opened = True
            self._settings = msgspec.structs.replace(self._settings, fresh=False, keep_ended=True, restarted=True)
            for part in self._parts:
                self._start(part)

    def _ended(self, part: Part, status: int, steady: bool) -> None:
        end_part(self._running.pop(part))
        if part.module == CONTROLLER and (status == 0 or not self._opened):
            self._finish(0 if status == 0 else 2)
        elif status == 0:
            # A window that somebody closed stays closed, and closing the last console ends the show.
            consoles = [each for each in (*self._running, *self._failures) if each.is_console and each != part]
            self._failures.pop(part, None)
            if part.is_console and not consoles:
                self._finish(0)
        else:
            self._start_again(part, f"stopped with status {status}", steady)

    def _start_again(self, part: Part, trouble: str, steady: bool) -> None:
        failures = self._failures[part] = 1 if steady else self._failures.get(part, 0) + 1
        self._announcer.warn(f"{part} {trouble}. Starting it again.")
        pause = (
            0
            if failures <= MAX_IMMEDIATE_RESTARTS
            else min(failures - MAX_IMMEDIATE_RESTARTS, MAX_RESTART_DELAY_SECONDS)
        )
        timer = threading.Timer(pause, self._callbacks.put, [lambda: self._start(part)])
        timer.daemon = True
        timer.start()


def supervise(settings: Settings, consoles: Sequence[str]) -> NoReturn:
    require_utf8_paths(settings.show_file, settings.log_file, settings.rig_file)
    start_diagnostics("supervisor", settings.port)
    sys.exit(Supervisor(settings, parts_for(settings, consoles)).run())
