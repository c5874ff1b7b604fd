"""Installs the committed project from a wheel and from a git URL, and runs both demos outside the checkout."""

import os
import subprocess
import sys
import time
import urllib.request
import zipfile
from pathlib import Path

from harness import FORMATS, OFF_SCREEN, free_port, running, scratch_folder
from setup_environment import ROOT
from showctl.protocol.base import WEB_PORT_OFFSET

SHIPPED = {"showctl": "showctl", "consoles": "consoles", "graphics": "graphics", "config": "showctl/config"}
WINDOWS = ("Scorekeeper", "Programme")
WAIT_FOR_WINDOWS = f"""
import sys, time
from showctl.client.keys import find_credentials
from showctl.client.connection import ControllerConnection
from showctl.protocol.messages import Hello
heard = []
ControllerConnection(Hello("producer", "drill"), lambda: find_credentials("producer", int(sys.argv[1])), heard.append)
while True:
    time.sleep(0.2)
    sections = [message.sections for message in heard if hasattr(message, "sections")][-1:] or [()]
    good = [row.label for section in sections[0] for row in section.rows if row.health == "good"]
    if all(any(label.lower().startswith(name.lower()) for label in good) for name in {WINDOWS}):
        break
"""


def run(*command: object, folder: Path) -> str:
    return subprocess.check_output([str(word) for word in command], cwd=folder, text=True, timeout=1800)


def build_wheel(folder: Path) -> Path:
    run("git", "clone", "--quiet", ROOT, "clone", folder=folder)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "./clone", folder=folder)
    (wheel,) = folder.glob("showctl-*.whl")
    tracked = (name.partition("/") for name in run("git", "ls-files", *SHIPPED, folder=folder / "clone").splitlines())
    with zipfile.ZipFile(wheel) as archive:
        missing = {f"{SHIPPED[top]}/{rest}" for top, _, rest in tracked} - set(archive.namelist())
    assert not missing, f"the wheel lacks {sorted(missing)}"
    return wheel


def fetch(port: int, path: str) -> bytes:
    """Gets a page from the gateway of the show on `port`, waiting for it to start."""
    deadline = time.monotonic() + 60
    while True:
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{port + WEB_PORT_OFFSET}{path}") as response:
                return bytes(response.read())
        except OSError:
            assert time.monotonic() < deadline, f"the gateway does not serve {path}"
            time.sleep(0.2)


def try_install(source: str, folder: Path) -> None:
    folder.mkdir()
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "--quiet", source, folder=folder)
    try_demos(python, folder)


def try_demos(python: Path, folder: Path) -> None:
    """Plays, renders and reports each demo with the showctl that is installed beside `python`, then opens it live."""
    showctl = python.with_name("showctl")
    for name in FORMATS:
        log = run(showctl, "demo", name, "--auto", "--headless", folder=folder).splitlines()[-1].split(" is ")[1]
        run(showctl, "render", log, "--at", 30, "-o", f"{name}.png", folder=folder)
        run(showctl, "report", log, "-o", f"{name}.html", folder=folder)
        run(showctl, "new", name, "--format", name, folder=folder)
        run(showctl, "cues", f"{name}/show.toml", folder=folder)
        port = free_port()
        with running("demo", name, "--port", port, program=[showctl], folder=folder):
            run(python, "-c", WAIT_FOR_WINDOWS, port, folder=folder)
            assert fetch(port, "/") and fetch(port, "/pages/main.js")


def main() -> None:
    with scratch_folder() as folder:
        os.environ.update(OFF_SCREEN, TMPDIR=str(folder))
        wheel = build_wheel(folder)
        for kind, source in {"wheel": str(wheel), "git URL": f"git+{ROOT.as_uri()}"}.items():
            try_install(source, folder / kind)
            print(f"From the {kind}: both demos played, rendered and reported, and opened their windows and pages.")
        print(f"The wheel is {wheel.stat().st_size / 1e6:.1f} MB, and holds every tracked file of the packages.")


if __name__ == "__main__":
    main()
