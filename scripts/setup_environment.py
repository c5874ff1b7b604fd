"""Makes `.venv` and installs the project, for the scripts that start from a bare Python."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MIN_PYTHON = (3, 11)
DEBIAN_PACKAGES = {
    "libEGL": "libegl1",
    "libGL": "libgl1",
    "libOpenGL": "libopengl0",
    "libX11": "libx11-6",
    "libX11-xcb": "libx11-xcb1",
    "libXext": "libxext6",
    "libXrandr": "libxrandr2",
    "libdbus-1": "libdbus-1-3",
    "libglib-2.0": "libglib2.0-0",
    "libgobject-2.0": "libglib2.0-0",
    "libgthread-2.0": "libglib2.0-0",
    "libgssapi_krb5": "libgssapi-krb5-2",
    "libbrotlidec": "libbrotli1",
    "libxkbcommon-x11": "libxkbcommon-x11-0",
}
"""The package of each library, where that is not simply the library's name and version."""
QT_LIBRARIES = ("lib/libQt6Widgets.so.6", "lib/libQt6Quick.so.6", "lib/libQt6Multimedia.so.6")
QT_WINDOW_PLUGIN = "plugins/platforms/libqxcb.so"


def install(extras: str = "") -> None:
    if sys.version_info < MIN_PYTHON:
        sys.exit(f"showctl needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    stamp = VENV / f"installed-{extras or 'plain'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing showctl in .venv. The first time, this takes a few minutes.", flush=True)
    if not (PYTHON.exists() and (VENV / "pyvenv.cfg").exists() and any(PYTHON.parent.glob("pip*"))):
        _run_or_exit([sys.executable, "-m", "venv", str(VENV)], "On Debian or Ubuntu: sudo apt install python3-venv")
    project = f".[{extras}]" if extras else "."
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project]
    _run_or_exit(command, "Check the internet connection, and try again.")
    stamp.write_text(wanted)


def missing_libraries(windows: bool) -> str:
    """Says which system libraries Qt lacks on Linux and how to get them. It is empty if none is missing."""
    if sys.platform != "linux":
        return ""
    wanted = (*QT_LIBRARIES, QT_WINDOW_PLUGIN) if windows else QT_LIBRARIES
    paths = [str(path) for name in wanted for path in VENV.glob(f"lib/*/site-packages/PySide6/Qt/{name}")]
    listing = subprocess.run(["ldd", *paths], capture_output=True, text=True, env=os.environ | {"LC_ALL": "C"}).stdout
    missing = sorted(set(re.findall(r"(\S+)\.so\.(\d+) => not found", listing)))
    if not missing:
        return ""
    names = ", ".join(f"{name}.so.{version}" for name, version in missing)
    packages = dict.fromkeys(DEBIAN_PACKAGES.get(name, name.lower() + version) for name, version in missing)
    return f"Qt needs these system libraries: {names}.\nOn Debian or Ubuntu: sudo apt install {' '.join(packages)}"


def run_showctl(*arguments: str) -> NoReturn:
    install()
    display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    if display and "--headless" not in arguments and (advice := missing_libraries(windows=True)):
        sys.exit(advice)
    run_module("showctl", *arguments)


def run_module(module: str, *arguments: str) -> NoReturn:
    """Runs a module with the Python of `.venv`, in place of this process."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    sys.stdout.flush()
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _run_or_exit(command: list[str], remedy: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"That failed. {remedy}")
