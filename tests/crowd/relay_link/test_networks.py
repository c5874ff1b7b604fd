"""A browser plays through a relay that has no way in to the laptop.

The laptop, the relay, the venue's router and the phone each have a network namespace. None reaches anything else.
The router hides the venue behind its own address, as a real one does.
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from drills.takeover import add_machine, ip
from harness import SHOWCTL, running
from relay_harness import running_relay
from tests.consoles.web.browsers import Chromium
from tests.consoles.web.test_lan import write_certificates
from tests.crowd.room import PLAIN
from tests.support import eventually, need, write_show

PHONE, RELAY, ROUTER = "10.77.0.1", "10.77.0.2", "10.77.0.3"
ROUTER_INSIDE, LAPTOP = "10.88.0.1", "10.88.0.2"
MASQUERADE = "table ip nat { chain out { type nat hook postrouting priority 100; oifname cable masquerade; }; }"


def test_a_browser_plays_through_a_relay_that_cannot_reach_the_laptop(tmp_path):
    need("unshare", "nsenter", "ip", "ss", "nft", "openssl", "certutil", "chromium", "nats-server")
    # With its own process ids, nothing that the scene starts can outlive it.
    isolated = ["unshare", "--net", "--map-root-user", "--pid", "--kill-child", "--mount-proc"]
    if subprocess.run([*isolated, "true"]).returncode:
        need("a network namespace")
    root = Path(__file__).parents[3]
    scene = [sys.executable, "-m", "tests.crowd.relay_link.test_networks", tmp_path]
    environment = os.environ | {"PYTHONPATH": f"{root}:{root / 'scripts'}"}
    result = subprocess.run([*isolated, *scene], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def build_networks(folder, cleanup):
    """The switch is the internet. Gives the prefixes that run a command on the relay and on the laptop."""
    ip("link set lo up")
    for switch in ("switch", "venue"):
        ip(f"link add {switch} up type bridge")
    ip(f"address add {PHONE}/24 dev switch")
    relay, router, laptop = (
        add_machine(*each, folder, cleanup) for each in (("relay", RELAY), ("router", ROUTER), ("laptop", LAPTOP))
    )
    ip("link set laptop master venue")
    ip(f"link add inside up type veth peer name router-inside netns {os.getpid()}", router)
    ip("link set router-inside master venue up")
    ip(f"address add {ROUTER_INSIDE}/24 dev inside", router)
    ip(f"route add default via {ROUTER_INSIDE}", laptop)
    subprocess.run([*router, "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"], check=True)
    subprocess.run([*router, "nft", MASQUERADE], check=True)
    return relay, laptop


def play(folder, cleanup):
    on_relay, on_laptop = build_networks(folder, cleanup)
    for outside in (on_relay, []):
        route = subprocess.run([*outside, "ip", "route", "get", LAPTOP], capture_output=True, text=True)
        assert route.returncode and "unreachable" in route.stderr
    authority = write_certificates(folder)
    tls = {"certificate": folder / "certificate.pem", "host": RELAY, "port": 443, "prefix": on_relay}
    options = f"--private-key={folder / 'key.pem'}", "--nats-port=4222"
    relay = cleanup.enter_context(running_relay(folder / "keys", *options, **tls))
    on_laptop = [*on_laptop, f"SSL_CERT_FILE={authority}"]
    show = write_show(folder / "show", crowd={"seconds": 0}, rules="tv", options=PLAIN)
    cleanup.enter_context(running("run", show, "--headless", prefix=on_laptop))

    def showctl(*arguments, script=None):
        return subprocess.check_output([*on_laptop, *SHOWCTL, *arguments], input=script, text=True)

    def send(script):
        showctl("send", "--script", "-", script=script.replace(";", "\n"))

    phone = Chromium(folder / "phone", authority, cleanup)
    send(f"set-relay {RELAY} {relay.key.text}")
    eventually(lambda: json.loads(showctl("links", "--json"))["crowd"] == f"https://{RELAY}/{relay.key.code}")
    phone.open(f"https://{RELAY}/{relay.key.code}")
    assert phone.evaluate("isSecureContext")
    phone.page.get_by_label("Your name").fill("Gil")
    phone.page.get_by_role("button", name="Join").tap()
    phone.sees("#page", "You’re in, Gil")
    send("until pick; pick A1")
    phone.sees("#page", "Clue 1-A1")
    phone.page.get_by_label("Your answer").fill("Response 1-A1")
    phone.page.get_by_role("button", name="Send").tap()
    phone.sees("#page", "Saved: Response 1-A1")
    send("pass")
    phone.sees("#page", "$200")
    assert json.loads(showctl("state", "--json"))["crowd"]["joined"] == 1

    listening = subprocess.check_output([*on_laptop, "ss", "--listening", "--tcp", "--numeric", "-H"], text=True)
    assert {line.split()[3].partition(":")[0] for line in listening.splitlines()} == {"127.0.0.1"}
    callers = subprocess.check_output([*on_relay, "ss", "--tcp", "--numeric", "-H"], text=True)
    assert ROUTER in callers and LAPTOP not in callers


if __name__ == "__main__":
    with ExitStack() as stack:
        play(Path(sys.argv[1]), stack)
