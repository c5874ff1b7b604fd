"""Installs showctl in `.venv` and runs `showctl demo`, with any arguments given."""

import sys

from setup_environment import run_showctl

if __name__ == "__main__":
    run_showctl("demo", *sys.argv[1:])
