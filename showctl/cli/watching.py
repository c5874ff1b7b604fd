"""Watches a part's process, and tells one that has frozen from one that is only slow."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import psutil

from showctl.client.pulse import PULSE
from showctl.diagnostics.logs import STACKS_SIGNAL

LOOK_SECONDS = 0.2
ALARM_SECONDS = 3.0
RESTART_SECONDS = 10.0
OPENING_FACTOR = 4
"""A part has this many times as long for its first pulse, unless it has been stopped."""
GAP_SECONDS = 2.0
"""A watcher that has not looked for this long was frozen too, as when a laptop sleeps."""
BUSY_SHARE = 0.1
"""How much a second counts for while a part waits for a busy processor or disk."""
BUSY_PERCENT = 90


class PartWatch:
    """Reads a part's standard output, and counts how long the part could have sent a pulse and has not."""

    def __init__(
        self,
        process: subprocess.Popen[bytes],
        on_line: Callable[[str], None],
        previous: Self | None,
        limit_seconds: float = RESTART_SECONDS,
        *,
        expects_pulse: bool = False,
    ) -> None:
        """`on_line` takes each line that the part prints, on the thread that reads its pulse, so it must never wait.

        `previous` watched the process before this one. Time before the first pulse counts if it `expects_pulse`.
        """
        self.process, self._limit_seconds, self._expects_pulse = process, limit_seconds, expects_pulse
        self._healthy_seconds = 0.0
        if previous and previous.killed and previous._healthy_seconds < ALARM_SECONDS:
            # It never got going, so this machine may need longer to open it.
            self._limit_seconds = 2 * previous._limit_seconds
        self.has_pulsed = False
        self.killed: bool = False
        self.silence = 0.0
        self._system = psutil.Process(process.pid)
        self._pulsed = threading.Event()
        self._looked_at, self._processor_seconds = time.monotonic(), 0.0
        self._reader = threading.Thread(target=self._read, args=(on_line,), name="watch", daemon=True)
        self._reader.start()

    @property
    def is_frozen(self) -> bool:
        return self.killed or (self.has_pulsed and self.silence >= ALARM_SECONDS)

    def look(self) -> bool:
        """Call it every `LOOK_SECONDS`. It kills a part that has been silent too long, and says if one has pulsed."""
        now = time.monotonic()
        elapsed, self._looked_at = now - self._looked_at, now
        if self.killed:
            self.process.kill()
            return False
        if pulsed := self._pulsed.is_set():
            self._pulsed.clear()
            self.has_pulsed = True
            self._healthy_seconds += LOOK_SECONDS
        with suppress(psutil.Error):  # It has just ended.
            times = self._system.cpu_times()
            before, self._processor_seconds = self._processor_seconds, times.user + times.system
            if pulsed or elapsed > GAP_SECONDS:
                self.silence = 0
            elif self.has_pulsed or self._expects_pulse:
                self._count_silence(elapsed, self._processor_seconds - before)
        return pulsed

    def wait(self) -> int:
        """Waits for the part to end and for its last lines, and gives its exit status."""
        status = self.process.wait()
        # A program that the part started may keep the pipe open.
        self._reader.join(1)
        return status

    def _count_silence(self, elapsed: float, used: float) -> None:
        status = self._system.status()
        stopped = status == psutil.STATUS_STOPPED
        if not stopped and _is_kept_waiting(status):
            # An endless loop still counts, by the processor time that it gets.
            elapsed = min(elapsed, max(used, elapsed * BUSY_SHARE))
        self.silence += elapsed
        if self.silence >= self._limit_seconds * (1 if self.has_pulsed or stopped else OPENING_FACTOR):
            # The kill comes with the next look, once the part has logged where it hangs.
            self.killed = True
            if STACKS_SIGNAL:
                self._system.send_signal(STACKS_SIGNAL)

    def _read(self, on_line: Callable[[str], None]) -> None:
        assert self.process.stdout
        unfinished = b""
        with self.process.stdout as pipe:
            while data := os.read(pipe.fileno(), 65_536):
                if PULSE in data:
                    self._pulsed.set()
                *lines, unfinished = (unfinished + data.replace(PULSE, b"")).split(b"\n")
                for line in lines:
                    on_line(line.decode(errors="replace").rstrip())


def _is_kept_waiting(status: str) -> bool:
    """Whether the machine may be what holds a process up. Only Linux says if its main thread is ready to run."""
    if sys.platform == "linux":
        return status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return psutil.cpu_percent(0.02) >= BUSY_PERCENT
