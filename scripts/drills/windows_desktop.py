"""The desktop of the Windows drill: an X server with a window manager, and a Wine prefix on it."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import psutil
from PIL import ImageGrab

from setup_environment import require_programs
from wine.prefix import Prefix, open_prefix

DEBIAN_PACKAGES = {"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool", "xwininfo": "x11-utils"}
PATIENCE_SECONDS = 600
MIN_COLOURS = 200
"""A window that has drawn text has far more. An empty or black one has a few."""
T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.5)
    return value


@contextmanager
def open_desktop(folder: Path) -> Iterator[Prefix]:
    require_programs(DEBIAN_PACKAGES)
    with ExitStack() as stack:

        def start(*command: str) -> subprocess.Popen[str]:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        # X finds a free number by its socket's name, which a new network namespace would not see to be taken.
        number = os.getpid()
        server = start("Xvfb", f":{number}", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24")
        assert server.stdout and server.stdout.readline(), "Xvfb did not start"
        os.environ["DISPLAY"] = f":{number}"
        start("openbox")
        yield stack.enter_context(open_prefix(folder))


def running_modules(prefix: Prefix) -> Iterator[tuple[str, psutil.Process]]:
    """Yields each Python module that runs in the prefix. Under Wine, a process is not its parent's child."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, ValueError):
            words = process.cmdline()
            if words and words[0].endswith(".exe") and process.environ().get("WINEPREFIX") == str(prefix.folder):
                is_command = len(words) > 1 and words[1].endswith("showctl.exe")
                yield "showctl" if is_command else words[words.index("-m") + 1], process


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout


def find_window(title: str) -> str:
    """Waits for a window whose title matches this regular expression."""
    return wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title).split(), f"the window {title}")[0]


def save_window(title: str, path: Path) -> None:
    """Saves what the X server shows of a window, once it has been drawn."""
    window = find_window(title)

    def is_drawn() -> bool:
        xdotool("windowraise", window, "sleep", "3")
        # xdotool's own geometry counts the window's frame twice.
        listing = subprocess.check_output(["xwininfo", "-id", window], text=True)
        left, top, width, height = map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", listing))
        picture = ImageGrab.grab((left, top, left + width, top + height), xdisplay=os.environ["DISPLAY"])
        picture.save(path)
        return picture.getcolors(MIN_COLOURS) is None

    wait_for(is_drawn, f"the window {title} to be drawn")


def close_window(title: str) -> None:
    xdotool("windowactivate", "--sync", find_window(title), "key", "alt+F4")
