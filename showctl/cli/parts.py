"""Starts the windows and device readers, each as a process of its own."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NoReturn

import typer

from showctl.cli.watching import LOOK_SECONDS, PartWatch
from showctl.client import lifeline, pulse
from showctl.client.keys import find_credentials
from showctl.controller.announcer import Announcer
from showctl.errors import Unusable
from showctl.processes import module_process
from showctl.protocol.commands import is_utf8, require_utf8


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    )


def require_utf8_paths(*paths: str | Path) -> None:
    """Raises `Unusable` for a path that could not be passed to a part, or kept in a log."""
    for path in (Path(each).absolute() for each in paths):
        if not is_utf8(str(path)):
            raise Unusable(f"{path}: this path is not valid UTF-8. Rename the file or its folder.")


def start_part(module: str, *arguments: str, stdout: int | None = None, watcher: str = "") -> subprocess.Popen[bytes]:
    """Starts a module as a process that ends when its standard input closes.

    Ctrl-C reaches only this process, so that it can end the parts in order. With a `watcher`, which is a value of
    `pulse.VARIABLE`, the part writes its pulse to `stdout`.
    """
    return subprocess.Popen(
        **module_process(module, *arguments, variables={lifeline.VARIABLE: "1", pulse.VARIABLE: watcher}),
        stdin=subprocess.PIPE,
        stdout=stdout,
        # pythonw.exe has no standard error, and its child would get a pipe on which every write fails.
        stderr=None if sys.stderr else subprocess.DEVNULL,
        start_new_session=True,
        # It shares this process's terminal, if there is one. Where there is none, both are pythonw.exe.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def end_part(process: subprocess.Popen[bytes], timeout_seconds: float = 8) -> None:
    """Asks a part to end, and kills it if it has not in time."""
    assert process.stdin
    process.stdin.close()
    try:
        process.wait(timeout_seconds)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def run_part(module: str, *arguments: str) -> NoReturn:
    """Runs a part until it ends or Ctrl-C is pressed, and exits with its status. One that freezes is started again."""
    watch, announcer = None, Announcer()
    while True:
        process, status = start_part(module, *arguments, stdout=subprocess.PIPE, watcher=pulse.COMMAND), 0
        watch = PartWatch(process, announcer.say, watch)
        try:
            while process.poll() is None:
                time.sleep(LOOK_SECONDS)
                watch.look()
            status = watch.wait()
        except KeyboardInterrupt:
            break
        finally:
            end_part(process)
        if not watch.killed:
            break
        announcer.warn("It stopped responding. Starting it again.")
    announcer.close()
    raise typer.Exit(status if status >= 0 else 2)


def run_window(module: str, *arguments: str) -> NoReturn:
    if not has_display():
        raise Unusable("There is no display to open a window on. 'showctl --help' lists what works without one.")
    run_part(module, *arguments)


def connection_arguments(role: str, port: int, host: str | None, code: str | None) -> list[str]:
    """Gives the arguments that connect a part to its show, after pairing if there is a code."""
    require_utf8(host or "", code or "")
    if code and not host:
        raise Unusable("A pairing code needs the controller's address too: add --host.")
    if host and code:
        from showctl.client.pairing import pair

        pair(role, host, port, code)
    if host and find_credentials(role, port, host) is None:
        raise Unusable(f"This machine is not paired with {host}. Get a code from a console there, and add --code.")
    return ["--port", str(port), *(["--host", host] if host else [])]
