import os
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from harness import SHOWCTL
from tests.support import Listener, eventually, write_show


class Run:
    """`showctl run` with all its windows off screen. Any of its parts can be made to run a line of Python."""

    def __init__(self, stack, port, folder):
        self.port, self.folder, self._stack = port, folder, stack

    def start(self, *flags, **keys):
        self.process = self.command("run", write_show(self.folder, **keys), *flags)
        assert self.process.stdout.readline().startswith(b"ready")
        self.crew = Listener("producer", self.port)
        self._stack.callback(self.crew.link.close)
        return self

    def command(self, *arguments):
        """With no arguments, the launcher."""
        words = [*SHOWCTL, *map(str, arguments), *(("--port", str(self.port)) if arguments else ())]
        process = self._stack.enter_context(psutil.Popen(words, stdout=subprocess.PIPE))
        self._stack.callback(self._end, process)
        return process

    def part(self, word, parent=None):
        """The process that has this word among its arguments, once its main loop has turned."""

        def find():
            for child in (parent or self.process).children():
                with suppress(psutil.Error, OSError):
                    if word in child.cmdline() and (self.folder / f"pulsing-{child.pid}").exists():
                        return child
            return None

        return eventually(find)

    def perform(self, process, code):
        """Has a part run this code on its main thread."""
        (draft := self.folder / "code").write_text(code)
        draft.replace(self.folder / f"code-{process.pid}")
        eventually(lambda: not (self.folder / f"code-{process.pid}").exists())

    def send(self, *words):
        """Gives the refusal, if any."""
        eventually(lambda: self.crew.link.live)
        reply = self.crew.link.submit(words)
        return str(reply.exception() or reply.result().refusal)

    def has_alarm(self, words):
        return any(words in alarm for alarm in self.crew.alarms)

    @staticmethod
    def _end(process):
        with suppress(psutil.Error, OSError):
            for each in (process, *process.children()):
                each.resume()
            process.terminate()


@pytest.fixture
def run(port, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "inside"), prepend=os.pathsep)
    monkeypatch.setenv("SHOWCTL_TEST_FOLDER", str(tmp_path))
    with ExitStack() as stack:
        yield Run(stack, port, tmp_path)
