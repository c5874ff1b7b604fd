"""What tests share: shows to play, a real controller to play them on, and waiting."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
import psutil
import pytest
import tomlkit

from harness import SHOWCTL, free_port, running_parts
from showctl.cli.parts import end_part, start_part
from showctl.cli.send import LiveShow as Performer
from showctl.client import connect
from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials, private_path
from showctl.client.script import play_script
from showctl.content.shows.show import load_show
from showctl.controller.settings import Settings
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.views import Views, find_viewer
from showctl.protocol.messages import Hello, Status
from tests.marks import LINUX

SCENARIOS = Path(__file__).parent / "scenarios"
PATIENCE = 60


def need(*programs):
    """Skips the test if a program is missing, but fails it in Linux's CI, which installs them all."""
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if LINUX and os.environ.get("CI") else pytest.skip)(f"{', '.join(missing)} is not installed")


def eventually(condition, seconds=PATIENCE):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def has_ended(process):
    """`is_running` notices an id that another process has taken, as one soon does on Windows."""
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def children_by_module(parent):
    """Leaves out any that has yet to start a thread. On Windows, one whose parent dies in starting it never runs."""
    found = {}
    for module, child in running_parts(psutil.Process(parent.pid)):
        with suppress(psutil.Error, OSError):
            if child.num_threads() > 1:
                found[module] = child
    return found


def showctl(*arguments, **keywords):
    command = [*SHOWCTL, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=3 * PATIENCE, **keywords)


def write_show(folder, format="jeopardy", questions=None, **keys):
    """`questions` is a path or the text of a CSV sheet. The other keys are the show file's."""
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(questions, str):
        (folder / "questions.csv").write_text(questions, encoding="utf-8", newline="")
        questions = "questions.csv"
    sheet = questions or SCENARIOS / ("grades.csv" if format == "fifth-grader" else "board.csv")
    show = {"title": "Test show", "format": format, "questions": str(sheet), "players": ["Ana", "Ben", "Cy"], "seed": 7}
    (folder / "show.toml").write_text(tomlkit.dumps(show | keys), encoding="utf-8")
    return folder / "show.toml"


class Game(Rehearsal):
    """A show on a virtual clock. It takes a show file, or the keys of `write_show`."""

    def __init__(self, path=None, **keys):
        with tempfile.TemporaryDirectory() as folder:
            super().__init__(load_show(path or write_show(Path(folder), **keys)))

    def play(self, script):
        """Lines may also be parted by `;`."""
        play_script(script.replace(";", "\n"), "script", self)
        return self

    def view(self, role="producer"):
        return Views(self.show).view(find_viewer(self.show, role))


class Sections(dict):
    """A listener's latest sections, by title. Asking for one that has not come yet waits for it."""

    def __init__(self, listener):
        super().__init__((each.title, each) for status in listener.of(Status)[-1:] for each in status.sections)
        self._listener = listener

    def __missing__(self, title):
        return eventually(lambda: self._listener.sections.get(title))


class Listener:
    """A link that keeps every message that it is sent."""

    def __init__(self, role, port):
        self.messages = []
        self.link = ControllerConnection(
            Hello(role, "test"), lambda: find_credentials(role, port), self.messages.append
        )
        eventually(lambda: self.link.live)

    def of(self, kind):
        return [message for message in list(self.messages) if isinstance(message, kind)]

    @property
    def sections(self):
        return Sections(self)

    @property
    def alarms(self):
        return [alarm for section in self.sections.values() for alarm in section.alarms]


class LiveShow:
    """A controller in a process of its own, with none of the other parts until `start_part`."""

    def __init__(self, folder, rig=None, lan=False, show=None, port=None, **keys):
        folder.mkdir(parents=True, exist_ok=True)
        self.path = show or write_show(folder, **keys)
        self.folder, self.rig, self.log = folder, folder / "rig.toml", folder / "show.showlog"
        self.port, self.lan = port or free_port(), lan
        if rig is not None:
            self.rig.write_text(rig, encoding="utf-8")
        self.process = self._producer = None
        self._cleanup = ExitStack()

    def start(self, **settings):
        files = {"show_file": str(self.path), "log_file": str(self.log), "rig_file": str(self.rig)}
        encoded = msgspec.json.encode(Settings(port=self.port, lan=self.lan, **files, **settings)).decode()
        self.process = start_part("showctl.controller", encoded, stdout=subprocess.PIPE)
        self._cleanup.enter_context(self.process.stdout)
        self._cleanup.callback(end_part, self.process)
        assert self.process.stdout.readline().startswith(b"ready")
        return self

    def start_part(self, module, *arguments):
        process = start_part(module, *arguments, "--port", str(self.port))
        self._cleanup.callback(end_part, process)
        return process

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._producer = None

    def freeze(self):
        psutil.Process(self.process.pid).suspend()

    def thaw(self):
        psutil.Process(self.process.pid).resume()

    def stop(self):
        end_part(self.process)
        self._producer = None

    def client(self, role="producer"):
        return self._cleanup.enter_context(connect(role, port=self.port, timeout=PATIENCE))

    def listen(self, role="producer"):
        listener = Listener(role, self.port)
        self._cleanup.callback(listener.link.close)
        return listener

    @property
    def producer(self):
        self._producer = self._producer or self.client()
        return self._producer

    def state(self):
        return self.producer.state()

    def play(self, script):
        """Lines may also be parted by `;`."""
        play_script(script.replace(";", "\n"), "script", Performer(self.producer))
        return self

    def close(self):
        self._cleanup.close()


def install_format(folder, monkeypatch, source):
    """Installs the class `Faulty` in this source as the format `faulty`, for the processes that a test starts."""
    (folder / "faulty.py").write_text(source, encoding="utf-8")
    (package := folder / "faulty-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[showctl.formats]\nfaulty = faulty:Faulty\n")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def diagnostic_log(name):
    """All that a part has logged so far."""
    paths = sorted(private_path("diagnostics").glob(f"{name}.log*"), reverse=True)
    return "".join(path.read_text(encoding="utf-8") for path in paths)
