"""Installs showctl in `.venv` and opens the launcher."""

from setup_environment import run_showctl

if __name__ == "__main__":
    run_showctl()
