"""Installs the committed project from a wheel and from a git URL, and runs both demos outside the checkout."""

import os
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

from setup_environment import ROOT

FORMATS = ("jeopardy", "fifth-grader")
SHIPPED = {"showctl": "showctl", "consoles": "consoles", "graphics": "graphics", "config": "showctl/config"}
PORT = 7640
WINDOWS = ("Producer", "Host", "Scorekeeper")
WAIT_FOR_WINDOWS = f"""
import time
from showctl.client.keys import find_credentials
from showctl.client.connection import ControllerConnection
from showctl.protocol.messages import Hello
heard = []
ControllerConnection(Hello("producer", "drill"), lambda: find_credentials("producer", {PORT}), heard.append)
while True:
    time.sleep(0.2)
    sections = [message.sections for message in heard if hasattr(message, "sections")][-1:] or [()]
    good = [row.label for section in sections[0] for row in section.rows if row.health == "good"]
    if all(any(label.lower().startswith(name.lower()) for label in good) for name in {(*WINDOWS, "programme")}):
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


def fetch(path: str) -> bytes:
    deadline = time.monotonic() + 60
    while True:
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{PORT + 2}{path}") as response:
                return bytes(response.read())
        except OSError:
            assert time.monotonic() < deadline, f"the gateway does not serve {path}"
            time.sleep(0.2)


def try_install(source: str, folder: Path) -> None:
    folder.mkdir()
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    showctl = python.with_name("showctl")
    run(python, "-m", "pip", "install", "--quiet", source, folder=folder)
    for name in FORMATS:
        log = run(showctl, "demo", name, "--auto", "--headless", folder=folder).splitlines()[-1].split(" is ")[1]
        run(showctl, "render", log, "--at", 30, "-o", f"{name}.png", folder=folder)
        run(showctl, "report", log, "-o", f"{name}.html", folder=folder)
        run(showctl, "new", name, "--format", name, folder=folder)
        run(showctl, "cues", f"{name}/show.toml", folder=folder)
        with subprocess.Popen([showctl, "demo", name, "--port", str(PORT)], cwd=folder, stdout=subprocess.PIPE) as demo:
            try:
                run(python, "-c", WAIT_FOR_WINDOWS, folder=folder)
                assert fetch("/") and fetch("/pages/main.js")
            finally:
                demo.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(QT_QPA_PLATFORM="offscreen", QT_QUICK_BACKEND="software", TMPDIR=name)
        wheel = build_wheel(folder)
        for kind, source in {"wheel": str(wheel), "git URL": f"git+{ROOT.as_uri()}"}.items():
            try_install(source, folder / kind)
            print(f"From the {kind}: both demos played, rendered and reported, and opened their windows and pages.")
        print(f"The wheel is {wheel.stat().st_size / 1e6:.1f} MB, and holds every tracked file of the packages.")


if __name__ == "__main__":
    main()
