"""Builds the Windows installer, in the project's `dist` folder."""

import argparse
import tempfile
from pathlib import Path

from installer.build import PROGRAM_FOLDER, build, installed_bytes
from setup_environment import ROOT

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as work:
        installer = build(Path(work), ROOT / "dist")
        installed = installed_bytes(Path(work, PROGRAM_FOLDER))
    print(f"{installer} is {installer.stat().st_size / 1e6:.0f} MB, and installs {installed / 1e6:.0f} MB.")
