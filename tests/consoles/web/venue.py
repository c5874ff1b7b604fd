"""A real controller with its gateway, and ways into it. Every address is rewritten to loopback."""

import re
import socket
from urllib.parse import urlsplit

from showctl.protocol.base import WEB_PORT_OFFSET
from tests.support import eventually

SECTION = "Tablets and phones"
TELEVISION = {
    "rules": "tv",
    "options": {"daily_doubles": [0, 0], "buzz_seconds": 0, "response_seconds": 0, "final_seconds": 0},
}
PHONE = {"width": 390, "height": 750}
TABLET = {"width": 1180, "height": 760}
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Browsers trust loopback. Under this name they treat it as they treat plain HTTP on a LAN.
    "--host-resolver-rules=MAP venue.test 127.0.0.1",
    "--no-proxy-server",
]


def turned(size):
    return {"width": size["height"], "height": size["width"]}


class Venue:
    def __init__(self, show, *gateway_arguments):
        self.show, self.port = show, show.port + WEB_PORT_OFFSET
        self.origin = f"http://127.0.0.1:{self.port}"
        self.crew = show.listen()
        self.start_gateway(*gateway_arguments)

    def start_gateway(self, *arguments):
        self.gateway = self.show.start_part("consoles.web", *arguments)
        eventually(lambda: listening(self.port))

    def row(self, label):
        return eventually(lambda: find_row(self.crew, label))

    def link(self, label):
        return token(self.row(label))

    def url(self, label, through=None):
        return f"http://127.0.0.1:{(through or self).port}{urlsplit(self.row(label).link).path}"


def find_row(listener, label, section=SECTION):
    """By the start of its label, after any number."""
    rows = listener.sections[section].rows if section in listener.sections else ()
    return next((row for row in rows if re.sub(r"^\d+\. ", "", row.label).startswith(label)), None)


def token(row):
    return urlsplit(row.link).path.split("/")[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def button(page, name):
    """By the start of its label, in whatever is in front."""
    front = page.locator(".dialog, body:not(:has(.dialog)) .drawer, body:not(:has(.modal)) main")
    return front.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def buzzer(page, state):
    return page.locator(f'.buzzer[data-state="{state}"]')


def person(page, name):
    return page.locator(".person", has=page.get_by_role("heading", name=name, exact=True))


def step_until(host, target):
    """Taps the primary button until `target` shows."""
    ready = host.locator("footer .primary:enabled:not([aria-disabled])")
    while True:
        target.or_(ready).first.wait_for()
        if target.count():
            return
        ready.tap()
