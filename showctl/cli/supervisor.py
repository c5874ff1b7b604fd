"""Runs the controller and its parts, and starts again any that dies or freezes."""

import os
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
from showctl.cli.watching import LOOK_SECONDS, PartWatch
from showctl.client.lifeline import STOP, hold_lifeline
from showctl.client.pulse import SUPERVISOR
from showctl.content.shows.rig import load_rig
from showctl.controller.announcer import Announcer
from showctl.controller.parts.supervisor_pipes import LINK_TO_RELAY, REOPEN, SERVE_CROWD, SHOW_OVER_STATUS
from showctl.controller.settings import Settings
from showctl.diagnostics.logs import diagnostics, start_diagnostics
from showctl.protocol.parts import Condition, Conditions, PartName

CONTROLLER_RESTART_SECONDS = 60.0
"""Far longer than for another part, since a controller that thaws still has any records that were not saved."""
STEADY_SECONDS = 10.0
"""A part that ran for this long starts its count of failures afresh."""
MAX_RESTART_DELAY_SECONDS = 5.0
MAX_IMMEDIATE_RESTARTS = 3


class Part(NamedTuple):
    """A process that a show runs: a module and its arguments."""

    name: PartName
    module: str
    arguments: tuple[str, ...] = ()


CONTROLLER = Part(PartName("controller"), "showctl.controller")


def parts_for(settings: Settings, consoles: Sequence[str]) -> list[Part]:
    """Lists the processes to run beside the controller. With no consoles, there are no displays either."""
    if settings.autoplay == "fast":
        return []
    rig, port = load_rig(settings.rig_path), ("--port", str(settings.port))
    replay = settings.replay_speed is not None
    parts = [
        Part(PartName("console", role), "consoles.replay" if replay else "consoles", port if replay else (role, *port))
        for role in consoles
    ]
    if consoles and rig.operators == "one" and not replay:
        parts = [Part(PartName("console", "scorekeeper"), "consoles", ("scorekeeper", "--alone", *port))]
    if consoles:
        parts[:0] = [
            Part(PartName("display", each.name), "graphics", ("--output", each.name, *port)) for each in rig.output
        ]
    if replay:
        return parts
    parts.append(Part(PartName("buzzers"), "showctl.devices.buzzers", port))
    if settings.simulated_guests:
        guests = ("--guests", str(settings.simulated_guests))
        parts.append(Part(PartName("guests"), "showctl.client.simulated_crowd", (*port, *guests)))
    if rig.web.enabled:
        files = {"--certificate": rig.web.certificate, "--private-key": rig.web.private_key}
        secure = [f"{flag}={settings.rig_path.parent / name}" for flag, name in files.items() if name]
        network = ["--lan"] if settings.lan else []
        parts.append(Part(PartName("gateway"), "consoles.web", (*port, *secure, *network)))
    return parts


class Supervisor:
    def __init__(self, settings: Settings, parts: Sequence[Part]) -> None:
        self._settings, self._parts = settings, list(parts)
        self._running: dict[Part, PartWatch] = {}
        self._ended: dict[Part, PartWatch] = {}
        """The last process of each part to have ended."""
        self._failures: dict[Part, int] = {}
        self._closed: set[Part] = set()
        self._told: Conditions = []
        """What the present controller has heard of the other parts."""
        self._callbacks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._announcer = Announcer()
        self._opened = False
        self._status: int | None = None

    def run(self) -> int:
        """Runs the show until it ends, and gives the exit status."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._stop)
        hold_lifeline(on_cut=lambda: None, on_line=lambda line: self._stop() if line == STOP else None)
        self._start(CONTROLLER)
        look_at = time.monotonic()
        try:
            while self._status is None:
                # Windows delivers Ctrl-C only between waits.
                with suppress(Empty):
                    self._callbacks.get(timeout=max(0, look_at - time.monotonic()))()
                if time.monotonic() >= look_at:
                    self._look()
                    look_at = time.monotonic() + LOOK_SECONDS
        finally:
            for watch in self._running.values():
                assert watch.process.stdin
                watch.process.stdin.close()
            for watch in self._running.values():
                end_part(watch.process)
            self._announcer.close()
        return self._status

    def _stop(self, *_: object) -> None:
        """Any thread or signal handler may call it."""
        self._callbacks.put(lambda: self._finish(0))

    def _finish(self, status: int) -> None:
        self._status = status

    def _start(self, part: Part) -> None:
        is_controller = part == CONTROLLER
        arguments = (msgspec.json.encode(self._settings).decode(),) if is_controller else part.arguments
        try:
            process = start_part(part.module, *arguments, stdout=subprocess.PIPE, watcher=SUPERVISOR)
        except OSError as error:
            if not self._opened:
                raise
            self._start_again(part, f"could not be started ({error})", steady=False)
            return
        diagnostics.info("The %s is process %d", part.name, process.pid)
        if is_controller:
            # It has no pulse until it is ready, and a standby may wait for its primary for as long as it likes.
            watch = PartWatch(process, self._hear_controller, self._ended.get(part), CONTROLLER_RESTART_SECONDS)
            self._told = []
        else:
            watch = PartWatch(process, self._announcer.say, self._ended.get(part), expects_pulse=True)
        self._running[part] = watch
        threading.Thread(target=self._wait_for_end, args=(part, watch), daemon=True).start()

    def _wait_for_end(self, part: Part, watch: PartWatch) -> None:
        began = time.monotonic()
        status = watch.wait()
        steady = time.monotonic() - began > STEADY_SECONDS
        self._callbacks.put(lambda: self._note_end(part, status, steady))

    def _hear_controller(self, line: str) -> None:
        if line.startswith(REOPEN):
            self._callbacks.put(lambda: self._reopen(line.removeprefix(REOPEN)))
            return
        if line.startswith(SERVE_CROWD):
            self._callbacks.put(lambda: self._serve_crowd(line.removeprefix(SERVE_CROWD)))
            return
        if line.startswith(LINK_TO_RELAY):
            link = Part(PartName("relay"), "showctl.client.relay", ("--port", str(self._settings.port)))
            self._callbacks.put(lambda: self._add(link))
            return
        if line.startswith("ready"):
            self._callbacks.put(self._open)
        self._announcer.say(line)

    def _open(self) -> None:
        """Starts the other parts, the first time that the controller is ready."""
        self._failures.pop(CONTROLLER, None)
        if not self._opened:
            self._opened = True
            self._settings = msgspec.structs.replace(self._settings, fresh=False, keep_ended=True, restarted=True)
            for part in self._parts:
                self._start(part)

    def _serve_crowd(self, crowd_port: str) -> None:
        network = ["--lan"] if self._settings.lan else []
        arguments = ("--port", str(self._settings.port), "--crowd-port", crowd_port, *network)
        self._add(Part(PartName("crowd"), "consoles.crowd", arguments))

    def _add(self, part: Part) -> None:
        """Adds a part that the controller asks for. One that has restarted asks for it again."""
        if all(each.name != part.name for each in self._parts):
            self._parts.append(part)
            if self._opened:
                self._start(part)

    def _reopen(self, name: str) -> None:
        for part in [each for each in self._closed if str(each.name) == name]:
            self._closed.remove(part)
            self._start(part)

    def _look(self) -> None:
        """Kills what has frozen, and keeps the controller informed."""
        pulsed = set()
        for part, watch in self._running.items():
            was_frozen = watch.is_frozen
            if watch.look():
                pulsed.add(part)
            if watch.is_frozen and not was_frozen:
                self._announcer.warn(f"alarm: The {part.name} is not responding.")
        conditions = [(part.name, self._condition(part)) for part in self._parts]
        # Only in answer to a pulse, so that a frozen controller's pipe never fills up and blocks this process.
        if CONTROLLER in pulsed and conditions != self._told:
            self._told, lifeline = conditions, self._running[CONTROLLER].process.stdin
            assert lifeline
            with suppress(OSError):
                os.write(lifeline.fileno(), msgspec.json.encode(conditions) + b"\n")

    def _condition(self, part: Part) -> Condition:
        if part in self._closed:
            return "closed"
        watch = self._running.get(part)
        if watch and watch.is_frozen:
            return "frozen"
        return "restarting" if part in self._failures and not (watch and watch.has_pulsed) else "running"

    def _note_end(self, part: Part, status: int, steady: bool) -> None:
        watch = self._ended[part] = self._running.pop(part)
        end_part(watch.process)
        if part == CONTROLLER and (status == SHOW_OVER_STATUS or not self._opened):
            self._finish(0 if status == SHOW_OVER_STATUS else 2)
        elif status == 0 and part.name.kind in ("console", "display"):
            # A window that somebody closed stays closed, and closing the last console ends the show.
            diagnostics.info("The %s was closed", part.name)
            self._closed.add(part)
            self._failures.pop(part, None)
            consoles = {each for each in self._parts if each.name.kind == "console"}
            if part in consoles and consoles <= self._closed:
                self._finish(0)
        else:
            self._start_again(part, "froze" if watch.killed else f"stopped with status {status}", steady)

    def _start_again(self, part: Part, trouble: str, steady: bool) -> None:
        failures = self._failures[part] = 1 if steady else self._failures.get(part, 0) + 1
        self._announcer.warn(f"The {part.name} {trouble}. Starting it again.")
        pause = min(max(0, failures - MAX_IMMEDIATE_RESTARTS), MAX_RESTART_DELAY_SECONDS)
        timer = threading.Timer(pause, self._callbacks.put, [lambda: self._start(part)])
        timer.daemon = True
        timer.start()


def supervise(settings: Settings, consoles: Sequence[str]) -> NoReturn:
    require_utf8_paths(settings.show_file, settings.log_file, settings.rig_file)
    start_diagnostics("supervisor", settings.port)
    sys.exit(Supervisor(settings, parts_for(settings, consoles)).run())
