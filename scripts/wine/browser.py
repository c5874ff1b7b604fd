"""Offers Linux's Chromium to tests that run under Wine, which has no browser."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from setup_environment import require_programs
from wine.prefix import Prefix

CHROMIUM = "chromium-headless-shell"
NODE = "nodejs=22"
"""The Node.js that comes with Playwright crashes under Wine 8."""
# With --unsafe a test may choose the browser's flags. Only the tests' own network can reach the server.
SERVER = ("-m", "playwright", "run-server", "--host=127.0.0.1", "--port=0", "--unsafe")


@contextmanager
def offer_browser(prefix: Prefix, node_folder: Path) -> Iterator[dict[str, str]]:
    """Gives the variables that the tests need. Call `use_own_network` first."""
    require_programs({CHROMIUM: CHROMIUM})
    with psutil.Popen([sys.executable, *SERVER], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            offer = {"server": address, "program": shutil.which(CHROMIUM), "drive_c": prefix.drive.as_uri()}
            yield {
                "SHOWCTL_TEST_BROWSER": json.dumps(offer),
                "PLAYWRIGHT_NODEJS_PATH": str(prefix.windows_path(node_folder / "node.exe")),
            }
        finally:
            # Playwright's command passes no signal on to its server.
            for child in server.children():
                child.terminate()
