"""Installs showctl and its tools in `.venv` and runs the tests. Arguments go to pytest."""

import os
import sys

from setup_environment import ROOT, install, missing_libraries, run_module

if __name__ == "__main__":
    install("dev")
    if advice := missing_libraries(windows=False):
        sys.exit(advice)
    os.chdir(ROOT)
    # One more than the cores, since many tests spend their time waiting for other processes.
    workers = min((os.cpu_count() or 1) + 1, 4)
    run_module("pytest", f"--numprocesses={workers}", "--dist=worksteal", "-ra", *sys.argv[1:])
