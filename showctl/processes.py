"""Starts one of our modules as a process of its own."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

NO_TERMINAL = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Windows otherwise opens a terminal window for a process whose parent has none."""
IN_BACKGROUND = NO_TERMINAL | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
"""For slow work beside a show. On other systems, such a process lowers its own priority."""


def python_program() -> str:
    """The program that runs our code. In a virtual environment on Windows, `sys.executable` only starts another."""
    return str(getattr(sys, "_base_executable", sys.executable)) if sys.platform == "win32" else sys.executable


def module_process(module: str, *arguments: object, variables: Mapping[str, str] = {}) -> dict[str, Any]:
    """Gives `args` and `env` for `subprocess`. The process prints UTF-8, and its id is that of the Python itself."""
    program = python_program()
    # As in `multiprocessing`, this is how that Python finds the virtual environment.
    environment = {} if program == sys.executable else {"__PYVENV_LAUNCHER__": sys.executable}
    return {
        # Without -P, a user's own graphics.py would run instead of ours.
        "args": [program, "-P", "-m", module, *map(str, arguments)],
        "env": {**os.environ, **environment, "PYTHONIOENCODING": "utf-8", **variables},
    }


def shell_word(text: object) -> str:
    """Quotes a path for a command that the user will type. Windows' own shell does not know single quotes."""
    return subprocess.list2cmdline([str(text)]) if sys.platform == "win32" else shlex.quote(str(text))
