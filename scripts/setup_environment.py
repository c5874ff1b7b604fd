"""Makes `.venv` and installs the project, for the scripts that start from a bare Python.

Run as a script, it fails with the reason if this Python will not do. So Python 3.9 must be able to read it.
"""

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSIONS = ROOT / "scripts" / "tested-versions.txt"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
GET_PYTHON = f"Install Python {PYTHONS[-1]} from https://www.python.org/downloads/ and try again."
MIN_MACOS = 13
MIN_DARWIN = 22
"""That macOS's kernel. Some builds of Python are told that every recent macOS is 10.16."""
MIDI = "python-rtmidi; python_version < '3.13'"
"""It has no wheel for a later Python, and few users have a compiler."""
INTERRUPTED = 130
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


def unsuitable() -> str:
    """Says why the tested versions cannot be installed with this Python on this system. It is empty if they can."""
    if sys.platform == "darwin" and int(platform.release().split(".")[0]) < MIN_DARWIN:
        return f"showctl needs macOS {MIN_MACOS} or later. Update this Mac under Software Update."
    if "{}.{}".format(*sys.version_info) not in PYTHONS:
        needed = f"Python {PYTHONS[0]} to {PYTHONS[-1]}"
        return f"showctl needs {needed}, and this is {platform.python_version()}. {GET_PYTHON}"
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        return f"showctl needs the 64-bit Python for Intel and AMD, which also runs on Windows 11 on Arm. {GET_PYTHON}"
    return ""


def install(extras: str = "") -> None:
    stamp = VENV / f"installed-{extras or 'plain'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + VERSIONS.read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if reason := unsuitable():
        sys.exit(reason)
    print("Installing showctl in .venv. The first time, this takes a few minutes.", flush=True)
    # The Python that made it may have been removed since, or be one that has no wheels.
    usable = PYTHON.exists() and subprocess.run([PYTHON, __file__], capture_output=True).returncode == 0
    if not (usable and (VENV / "pyvenv.cfg").exists() and any(PYTHON.parent.glob("pip*"))):
        command = [sys.executable, "-m", "venv", *([] if usable else ["--clear"]), str(VENV)]
        _run_or_exit(command, "On Debian or Ubuntu: sudo apt install python3-venv")
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    command += ["--constraint", str(VERSIONS), "--editable", f".[{extras}]" if extras else ".", MIDI]
    _run_or_exit(command, "Check the internet connection, and try again. docs/install.md lists the supported systems.")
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


def require_programs(packages: Mapping[str, str]) -> None:
    """Exits if any of these programs is missing, and names the Debian package of each."""
    if missing := [package for program, package in packages.items() if not shutil.which(program)]:
        sys.exit(f"These Debian packages are needed: {' '.join(missing)}")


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
        # Ctrl-C reaches both processes, and this one must wait while the other ends the show.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _run_or_exit(command: list[str], remedy: str) -> None:
    try:
        if subprocess.call(command, cwd=ROOT):
            sys.exit(f"That failed. {remedy}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    sys.exit(unsuitable() or None)
