"""Chromium and Firefox behind the same few calls, each trusting one certificate authority of a test's."""

import json
import os
import shutil
import socket
import subprocess
from itertools import count

from playwright.sync_api import Error, sync_playwright

from tests.consoles.web.venue import CHROMIUM_FLAGS, PHONE, listening
from tests.support import PATIENCE, eventually

MARIONETTE_PORT = 2828


def trust(authority, database):
    database.mkdir(parents=True)
    for arguments in (["-N", "--empty-password"], ["-A", "-n", "Test", "-t", "C,,", "-i", authority]):
        subprocess.run(["certutil", "-d", f"sql:{database}", *arguments], check=True)


class Browser:
    def sees(self, selector, text=""):
        """Waits until the first match has this text or value, through any loading of the page."""
        found = f"document.querySelector({json.dumps(selector)})"
        self.until(f"({found}?.value || {found}?.textContent)?.includes({json.dumps(text)})")

    def until(self, expression):
        try:
            eventually(lambda: self.evaluate(expression))
        except AssertionError:
            raise AssertionError(f"{expression} never held in: {self.evaluate('document.body.innerText')}") from None


class Chromium(Browser):
    def __init__(self, home, authority, cleanup):
        trust(authority, home / ".pki" / "nssdb")
        browser = cleanup.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS, env=os.environ | {"HOME": str(home)}
        )
        self.page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
        self.page.set_default_timeout(PATIENCE * 1000)

    def open(self, url):
        self.page.goto(url)

    def evaluate(self, expression):
        """Gives None while a page is loading."""
        try:
            return self.page.evaluate(expression)
        except Error:
            return None

    def tap(self, selector):
        self.page.tap(selector)

    def type(self, text):
        self.page.keyboard.type(text)


class Firefox(Browser):
    """Driven by Marionette, which is WebDriver over a socket. Playwright drives only a Firefox of its own building.

    It is for use inside a network namespace, where the fixed port is free and Firefox's own requests reach nothing.
    """

    def __init__(self, home, authority, cleanup):
        trust(authority, home / "profile")
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home / "profile"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = cleanup.enter_context(subprocess.Popen(command, env=os.environ | {"HOME": str(home)}, **quiet))
        cleanup.callback(process.kill)
        eventually(lambda: listening(MARIONETTE_PORT))
        connection = cleanup.enter_context(socket.create_connection(("127.0.0.1", MARIONETTE_PORT), 2 * PATIENCE))
        self._stream, self._ids = cleanup.enter_context(connection.makefile("rwb")), count()
        self._receive()
        self._call("NewSession")

    def open(self, url):
        self._call("Navigate", url=url)

    def evaluate(self, expression):
        """Gives None while a page is loading."""
        try:
            return self._call("ExecuteScript", script=f"return {expression}", args=[])
        except RuntimeError:
            return None

    def tap(self, selector):
        element = self._call("FindElement", using="css selector", value=selector)
        move = {"type": "pointerMove", "origin": element, "x": 0, "y": 0}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._call("PerformActions", actions=[{"type": "pointer", "id": "pointer", "actions": steps}])

    def type(self, text):
        steps = [{"type": step, "value": letter} for letter in text for step in ("keyDown", "keyUp")]
        self._call("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def _call(self, command, **parameters):
        message = json.dumps([0, next(self._ids), f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result and result.get("value")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))
