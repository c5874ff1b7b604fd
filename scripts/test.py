"""Installs showctl and its tools in `.venv` and runs the tests. Arguments go to pytest."""

import os
import sys

from setup_environment import ROOT, install, missing_libraries, run_module

if __name__ == "__main__":
    install("dev")
    if advice := missing_libraries(windows=False):
        sys.exit(advice)
    os.chdir(ROOT)
    run_module("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", "-ra", *sys.argv[1:])
