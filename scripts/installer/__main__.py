"""Builds the Windows installer, in the project's `dist` folder."""

import argparse
import tempfile
from pathlib import Path

from installer.build import PROGRAM_FOLDER, build, describe
from setup_environment import ROOT

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as work:
        print(describe(build(Path(work), ROOT / "dist"), Path(work, PROGRAM_FOLDER)))
