"""A real browser for tests. Under Wine it is Linux's, which `wine.browser` offers through the environment."""

import json
import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support import need

PROGRAM = "chromium-headless-shell"
OFFERED = json.loads(os.environ.get("SHOWCTL_TEST_BROWSER", "{}"))


@contextmanager
def open_chromium(flags=()):
    if not OFFERED:
        need(PROGRAM)
    with sync_playwright() as playwright:
        if OFFERED:
            options = json.dumps({"executablePath": OFFERED["program"], "args": flags})
            yield playwright.chromium.connect(OFFERED["server"], headers={"x-playwright-launch-options": options})
        else:
            yield playwright.chromium.launch(executable_path=shutil.which(PROGRAM), args=list(flags))


def file_address(path):
    return path.as_uri().replace("file:///C:", OFFERED["drive_c"]) if OFFERED else path.as_uri()
