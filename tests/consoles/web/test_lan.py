"""Phones on a network, with nothing rewritten to loopback: one in Chromium and one in Firefox.

The primary, the standby and the phones each have a network namespace, none of which reaches anything else.
"""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from itertools import takewhile
from pathlib import Path

import numpy
import pytest
import zxingcpp

from drills.takeover import ASK_FOR_CODE, CREW, PRIMARY, STANDBY, add_machine, ip
from harness import SHOWCTL, running
from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials
from showctl.client.pairing import pair
from showctl.protocol.base import DEFAULT_PORT, WEB_PORT_OFFSET
from showctl.protocol.messages import Hello
from tests.consoles.web.browsers import Chromium, Firefox
from tests.consoles.web.venue import TELEVISION
from tests.support import eventually, need, write_show

WEB_PORT = DEFAULT_PORT + WEB_PORT_OFFSET
HALF_BLOCKS = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255)}
"""How light the top and the bottom of each character are on a dark terminal."""


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_phones_scan_their_codes_play_and_follow_a_takeover(scheme, tmp_path):
    need("unshare", "nsenter", "ip", "openssl", "certutil", "chromium", "firefox-esr")
    # With its own process ids, nothing that the scene starts can outlive it.
    isolated = ["unshare", "--net", "--map-root-user", "--pid", "--kill-child", "--mount-proc"]
    if subprocess.run([*isolated, "true"]).returncode:
        need("a network namespace")
    scene = [sys.executable, "-m", "tests.consoles.web.test_lan", scheme, tmp_path]
    root = Path(__file__).parents[3]
    environment = os.environ | {"PYTHONPATH": f"{root}:{root / 'scripts'}"}
    result = subprocess.run([*isolated, *scene], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def write_certificates(folder):
    """An authority, and a certificate from it that names both controllers' addresses."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    names = f"-addext subjectAltName=IP:{PRIMARY},IP:{STANDBY} -addext basicConstraints=CA:FALSE"
    for arguments in (
        "-subj /CN=authority -out authority.pem -keyout authority.key",
        f"-subj /CN=show -CA authority.pem -CAkey authority.key {names} -out certificate.pem -keyout key.pem",
    ):
        subprocess.run(f"{request} {arguments}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "authority.pem"


def scan(lines):
    """What a camera reads from the QR codes in a terminal."""
    width = max(map(len, lines))
    rows = [[HALF_BLOCKS.get(each, (0, 0))[half] for each in line.ljust(width)] for line in lines for half in (0, 1)]
    image = numpy.array(rows, numpy.uint8).repeat(4, axis=0).repeat(4, axis=1)
    return {code.text for code in zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)}


def start_primary(machine, show, cleanup):
    """Gives the links, once the terminal's QR codes have been found to hold just those."""
    command = [*machine, *SHOWCTL, "run", show, "--lan", "--headless"]
    run = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    cleanup.callback(run.terminate)
    poster = list(takewhile(lambda line: not line.startswith("Overlay:"), run.stdout))
    links = json.loads(subprocess.check_output([*machine, *SHOWCTL, "links", "--json"]))
    assert scan(poster) == {links[owner] for owner in ("host", "scorekeeper", "player:Ana", "player:Ben")}
    return links


def play(scheme, folder, cleanup):
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    for command in ("link set lo up", "link add switch type bridge", f"address add {CREW}/24 dev switch"):
        ip(command)
    ip("link set switch up")
    primary, standby = (add_machine(*each, folder, cleanup) for each in (("primary", PRIMARY), ("standby", STANDBY)))
    authority, rig = write_certificates(folder), folder / "rig.toml"
    rig.write_text('[web]\ncertificate = "certificate.pem"\nprivate_key = "key.pem"' if scheme == "https" else "")
    links = start_primary(primary, write_show(folder, players=["Ana", "Ben"], **TELEVISION), cleanup)
    assert all(re.fullmatch(rf"{scheme}://{PRIMARY}:{WEB_PORT}/\w{{10}}", link) for link in links.values())

    def code(role):
        return subprocess.check_output([*primary, sys.executable, "-c", ASK_FOR_CODE, role], text=True).strip()

    follow = ("--host", PRIMARY, "--code", code("standby"), "--log", folder / "standby.showlog", "--rig", rig)
    cleanup.enter_context(running("standby", "--lan", "--headless", *follow, prefix=standby))
    pair("scorekeeper", PRIMARY, DEFAULT_PORT, code("scorekeeper"))
    credentials = partial(find_credentials, "scorekeeper", DEFAULT_PORT, PRIMARY)
    crew = cleanup.enter_context(closing(ControllerConnection(Hello("scorekeeper"), credentials)))

    def send(line):
        """Says whether the standby has it. Whatever a busy machine delays is refused, and is sent again."""
        return eventually(lambda: not (reply := crew.submit(line.split()).result()).refusal and reply).confirmed

    def advance_to(phase):
        eventually(lambda: crew.view)
        while crew.view.phase != phase:
            seq = crew.view.seq
            send("next")
            eventually(lambda before=seq: crew.view.seq > before)

    phones = {"Ana": Chromium(folder / "ana", authority, cleanup), "Ben": Firefox(folder / "ben", authority, cleanup)}
    advance_to("board")
    for cell, (name, phone) in zip(("A1", "B1"), phones.items(), strict=True):
        phone.open(links[f"player:{name}"])
        phone.sees("h1", name)
        assert phone.evaluate("isSecureContext") is (scheme == "https")
        send(f"pick {cell}")
        send("arm")
        phone.sees("[data-state=armed] .clue", f"Clue 1-{cell}")
        phone.tap(".dome")
        phone.sees("[data-state=won]")
        send("right")
        phone.sees(".own-verdict", "You were right")
        send("next")

    send("to-final")
    advance_to("final-wagers")
    for line in ("wager Ana 100", "wager Ben 200", "next"):
        send(line)
    for phone in phones.values():
        phone.sees(".progress")
        phone.tap("textarea")
        phone.type("Who is")
        phone.sees(".progress", "Saved")
        phone.until(f"JSON.stringify(localStorage).includes('{STANDBY}')")
    eventually(lambda: send("fire start"))

    ip("link set primary down")
    for phone in phones.values():
        phone.sees(".outage")
    eventually(lambda: crew.live and not crew.heartbeat.active)
    send("take-over")
    for name, phone in phones.items():
        phone.until(f"location.origin === '{scheme}://{STANDBY}:{WEB_PORT}'")
        phone.until("document.activeElement.matches('textarea:read-write')")
        phone.type(f" {name}?")
    eventually(lambda: [answer.text for answer in crew.view.stage.answers] == ["Who is Ana?", "Who is Ben?"])


if __name__ == "__main__":
    with ExitStack() as stack:
        play(sys.argv[1], Path(sys.argv[2]), stack)
