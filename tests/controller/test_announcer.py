"""A terminal that takes nothing more neither holds up the show nor spoils its ending."""

import os
import subprocess
import sys

import pytest

from tests.support import PATIENCE

PROGRAM = """
import sys
from showctl.controller.announcer import Announcer

announcer = Announcer()
for _ in range(200):
    getattr(announcer, sys.argv[1])("x" * 1000)
announcer.close()
sys.exit(7)
"""


@pytest.mark.parametrize("method", ["say", "warn"])
def test_a_process_whose_output_is_not_read_ends_with_its_own_status(method):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen([sys.executable, "-c", PROGRAM, method], env=buffered, **pipes) as process:
        assert process.wait(PATIENCE) == 7
