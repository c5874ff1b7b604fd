"""Runs a relay's nats-server and workers, starts again any that dies or freezes, and puts its keys into force."""

import asyncio
import signal
import subprocess
from collections.abc import Callable
from time import monotonic

import msgspec

from showctl.cli.parts import end_part, start_part
from showctl.cli.watching import LOOK_SECONDS, RESTART_SECONDS, PartWatch
from showctl.client.pulse import COMMAND
from showctl.controller.announcer import Announcer
from showctl.errors import Unusable
from showctl.files import replace_file
from showctl.protocol.relay_wire import RelayKey
from showctl.relay.bus import DIRECTORY_SUBJECT, Bus, Directory
from showctl.relay.folder import RelayFolder
from showctl.relay.nats_server import nats_settings, start_nats_server
from showctl.relay.settings import RelaySettings

WORKER = "consoles.crowd.relay"
MIN_START_INTERVAL_SECONDS = 2.0
MAX_UNANSWERED_LOOKS = round(RESTART_SECONDS / LOOK_SECONDS)


class Child:
    """One process of the relay."""

    def __init__(self, name: str, start: Callable[[], subprocess.Popen[bytes]]) -> None:
        self.name, self._start = name, start
        self.process: subprocess.Popen[bytes] | None = None
        self._started_at = float("-inf")

    def keep_running(self) -> str:
        """Starts it if it is not running. Gives what has gone wrong, if anything."""
        if self.process and (status := self.process.poll()) is not None:
            end_part(self.process)
            self.process = None
            return f"{self.name} stopped with status {status}"
        if self.process is None and monotonic() - self._started_at >= MIN_START_INTERVAL_SECONDS:
            self._started_at = monotonic()
            try:
                self.process = self._start()
            except OSError as error:
                return f"{self.name} could not be started ({error})"
        return ""


class RelaySupervisor:
    def __init__(self, settings: RelaySettings, folder: RelayFolder, workers: int, nats_server: str | None) -> None:
        """`nats_server` is the program, or None on a machine that only adds workers."""
        self._settings, self._folder, self._nats_server = settings, folder, nats_server
        self._password = folder.workers_password()
        self._bus, self._announcer = Bus(settings, self._password), Announcer()
        self._nats = Child("nats-server", self._start_nats) if nats_server else None
        self._children = [self._nats] if self._nats else []
        self._children += [Child(f"Worker {number}", self._start_worker) for number in range(1, workers + 1)]
        self._watches: list[PartWatch] = []
        self._keys = folder.keys() if nats_server else {}
        self._keys_trouble = ""
        self._unanswered_looks = 0

    async def run(self, greeting: str) -> None:
        """Prints `greeting` once it serves, and runs until a signal. Raises `Unusable` if it cannot start."""
        finished, is_ready = asyncio.Event(), False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, finished.set)
        connecting = asyncio.create_task(self._bus.run())
        try:
            while not finished.is_set():
                for trouble in filter(None, [child.keep_running() for child in self._children]):
                    if not is_ready:
                        raise Unusable(f"The relay could not start: {trouble}.")
                    self._announcer.warn(f"{trouble}. Starting it again.")
                self._look_at_workers()
                self._look_at_nats()
                if not is_ready and self._bus.is_connected and all(watch.has_pulsed for watch in self._watches):
                    is_ready = True
                    self._announcer.say(greeting)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            connecting.cancel()
            self._end_all()

    def _start_worker(self) -> subprocess.Popen[bytes]:
        process = start_part(
            WORKER, msgspec.json.encode(self._settings).decode(), stdout=subprocess.PIPE, watcher=COMMAND
        )
        self._watches.append(PartWatch(process, self._announcer.say, None, expects_pulse=True))
        return process

    def _start_nats(self) -> subprocess.Popen[bytes]:
        assert self._nats_server
        if not self._nats_settings_are_current():
            self._write_nats_settings(self._keys)
        self._unanswered_looks = 0
        return start_nats_server(self._nats_server, self._folder.nats_settings)

    def _look_at_workers(self) -> None:
        self._watches = [watch for watch in self._watches if watch.process.poll() is None]
        for watch in self._watches:
            watch.look()

    def _look_at_nats(self) -> None:
        self._unanswered_looks = 0 if self._bus.is_connected else self._unanswered_looks + 1
        process = self._nats and self._nats.process
        if process and self._bus.is_connected:
            # It may not be able to take the signal to reload until it answers.
            self._look_at_keys(process)
            directory = Directory(self._settings.address, tuple(key.code for key in self._keys.values()))
            self._bus.publish(DIRECTORY_SUBJECT, msgspec.msgpack.encode(directory))
        elif self._unanswered_looks == MAX_UNANSWERED_LOOKS:
            where = f"NATS at {self._settings.nats_host}, port {self._settings.nats_port}"
            advice = "" if self._nats else " Check its --nats-listen, its firewall and the copy of workers-password."
            self._announcer.warn(f"{where} cannot be reached ({self._bus.trouble}).{advice}")
            if process:
                process.kill()

    def _look_at_keys(self, nats: subprocess.Popen[bytes]) -> None:
        try:
            if (keys := self._folder.keys()) != self._keys:
                self._write_nats_settings(keys)
                self._keys = keys
                nats.send_signal(signal.SIGHUP)
            self._keys_trouble = ""
        except (Unusable, OSError) as error:
            if str(error) != self._keys_trouble:
                self._keys_trouble = str(error)
                self._announcer.warn(f"The keys stay as they were. {error}")

    def _nats_settings_are_current(self) -> bool:
        """A restart then needs no space on the disk."""
        path = self._folder.nats_settings
        return path.exists() and path.read_bytes() == nats_settings(self._settings, self._password, self._keys.values())

    def _write_nats_settings(self, keys: dict[str, RelayKey]) -> None:
        content = nats_settings(self._settings, self._password, keys.values())
        replace_file(self._folder.nats_settings, content, private=True)

    def _end_all(self) -> None:
        processes = [child.process for child in self._children if child.process]
        for process in processes:
            assert process.stdin
            process.stdin.close()
        for process in processes:
            end_part(process)
        self._announcer.close()
