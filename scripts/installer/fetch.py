"""Fetches a Python for Windows, and installs the tested wheels in it."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from setup_environment import ROOT, VERSIONS
from tested_versions import UV, WINDOWS, wheel_options

PYTHON_VERSION = "3.12.14"
"""python-rtmidi has no wheel for 3.13."""
PYTHON_SERIES = PYTHON_VERSION.rpartition(".")[0]


def fetch_python(folder: Path, *options: str) -> None:
    fetch_package(f"python={PYTHON_VERSION}", folder, *options)


def fetch_package(package: str, folder: Path, *options: str) -> None:
    """Makes a conda environment with nothing but that package, for this machine unless `options` name another."""
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to fetch a Python for Windows.")
    command = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder.resolve()), *options]
    command += ["--override-channels", "--channel", "conda-forge", package]
    subprocess.run(command, check=True)


def fetch(folder: Path, extras: Sequence[str] = ()) -> None:
    """Leaves `python.exe` in a new `folder`, with showctl's dependencies, MIDI and `extras`, but not showctl itself."""
    fetch_python(folder, "--platform", "win-64")
    # micromamba puts pip where Linux would have it, and to Windows `lib` and `Lib` are one folder.
    for name in ("lib", "bin"):
        shutil.rmtree(folder / name)
    wanted = [f"--extra={extra}" for extra in ("midi", *extras)]
    install_wheels(folder, "--requirement", str(ROOT / "pyproject.toml"), *wanted, "--constraint", str(VERSIONS))


def install_wheels(folder: Path, *arguments: str) -> None:
    target = folder / "Lib" / "site-packages"
    command = [*UV, "pip", "install", *wheel_options(WINDOWS, PYTHON_SERIES), "--link-mode=copy", f"--target={target}"]
    subprocess.run([*command, *arguments], check=True)
