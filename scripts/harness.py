"""How benchmarks and drills write a show, find it a port, and run it as a user would."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from itertools import cycle
from pathlib import Path
from random import SystemRandom
from unittest.mock import patch

import psutil
import tomlkit

from showctl.client.keys import LOOPBACK

SHOWCTL = (sys.executable, "-P", "-m", "showctl")
FORMATS = ("jeopardy", "fifth-grader")
OFF_SCREEN = {"QT_QPA_PLATFORM": "offscreen", "QT_QUICK_BACKEND": "software"}
PORTS_PER_SHOW = 10


def _first_ports() -> list[int]:
    """Each test worker has its own, since a port looks free to the others until its show has started."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(12_000, 32_000, PORTS_PER_SHOW)[worker :: int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))]
    return SystemRandom().sample(ports, len(ports))


_ports = cycle(_first_ports())


def free_port() -> int:
    """Finds `PORTS_PER_SHOW` unused ports in a row, below the range that the system hands out, and gives the first."""
    while True:
        port = next(_ports)
        with suppress(OSError), ExitStack() as stack:
            for offset in range(PORTS_PER_SHOW):
                stack.enter_context(socket.create_server((LOOPBACK, port + offset)))
            return port


def private_folders(folder: Path) -> dict[str, str]:
    """Gives the variables that put keys, pairings, the library and caches in `folder`, on every system."""
    return {
        "XDG_STATE_HOME": str(folder / "state"),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder / "state"),
    }


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Makes a temporary folder. Shows' keys and pairings go there too, and not among the user's own."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, private_folders(Path(folder))):
        yield Path(folder)


def write_show(folder: Path, format: str = "jeopardy", rig: Mapping[str, object] | None = None, **keys: object) -> Path:
    """Writes a seeded show for three players with the sample questions. `keys` add to these, or replace them."""
    questions = files("showctl.config") / "shows" / format / "questions.csv"
    show = {"title": "Quiz Night", "format": format, "questions": str(questions), "players": ["Ana", "Ben", "Cy"]}
    (folder / "show.toml").write_text(tomlkit.dumps(show | {"seed": 1} | keys), encoding="utf-8")
    if rig is not None:
        (folder / "rig.toml").write_text(tomlkit.dumps(rig), encoding="utf-8")
    return folder / "show.toml"


@contextmanager
def running(
    *arguments: object, prefix: Sequence[str] = (), program: Sequence[object] = SHOWCTL, folder: Path | None = None
) -> Iterator[psutil.Process]:
    """Runs `showctl ARGUMENTS` in `folder`, from its `ready` line until the block ends.

    `prefix` is a command to run it under, such as `nsenter`, and `program` names another installation of showctl.
    """
    command = [str(word) for word in (*prefix, *program, *arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            if not any(line.startswith("ready") for line in process.stdout or ()):
                sys.exit(f"The show did not start: {' '.join(command)}")
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def running_parts(run: psutil.Process) -> Iterator[tuple[str, psutil.Process]]:
    """Yields the module name and the process of each part that a running show has started."""
    for child in run.children():
        with suppress(psutil.Error, OSError, IndexError):
            yield child.cmdline()[3], child
