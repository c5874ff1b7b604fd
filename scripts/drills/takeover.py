"""Cuts a primary off in mid-clue, takes over on the standby, and reconnects the primary.

The primary, the standby and the crew with their desk each have a network namespace, none of which reaches anything
else. It needs Linux, root and iproute2.
"""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from drills.evening import write_evening
from harness import SHOWCTL, running, scratch_folder
from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials
from showctl.client.pairing import pair
from showctl.log.reader import LogReader
from showctl.protocol.base import DEFAULT_PORT
from showctl.protocol.messages import Hello, Reply

CREW, PRIMARY, STANDBY = "10.77.0.1", "10.77.0.2", "10.77.0.3"
ROLES = ("scorekeeper", "host", "output", "buzzers")
FOLLOW_TARGET_SECONDS = 2.0
ASK_FOR_CODE = """
import sys, time
from showctl.client.keys import find_credentials
from showctl.client.connection import ControllerConnection
from showctl.protocol.messages import Hello, Status
heard = []
connection = ControllerConnection(Hello("producer"), lambda: find_credentials("producer", 7470), heard.append)
while not connection.live: time.sleep(0.01)
connection.submit(["pair", sys.argv[1]]).result()
status = [message for message in heard if isinstance(message, Status)][-1]
print(*(row.link for section in status.sections for row in section.rows if row.link and "/" not in row.link))
"""


def ip(command: str, inside: Sequence[str] = ()) -> None:
    subprocess.run([*inside, "ip", *command.split()], check=True)


def seconds_until(condition: Callable[[], object]) -> float:
    began = time.monotonic()
    while not condition():
        assert time.monotonic() < began + 60, "it never happened"
        time.sleep(0.002)
    return time.monotonic() - began


def add_machine(name: str, address: str, folder: Path, stack: ExitStack) -> list[str]:
    """Makes a network namespace on the switch, and gives the prefix that runs a command there with keys of its own."""
    holder = stack.enter_context(subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE))
    namespace = Path(f"/proc/{holder.pid}/ns/net")
    seconds_until(lambda: namespace.readlink() != Path("/proc/self/ns/net").readlink())
    inside = ["nsenter", f"--net={namespace}", "env", f"XDG_STATE_HOME={folder / name}"]
    ip(f"link add {name} type veth peer name cable netns {holder.pid}")
    ip(f"link set {name} master switch up")
    for command in ("link set lo up", f"address add {address}/24 dev cable", "link set cable up"):
        ip(command, inside)
    return inside


def drill(folder: Path, stack: ExitStack) -> bool:
    for command in ("link set lo up", "link add switch type bridge", f"address add {CREW}/24 dev switch"):
        ip(command)
    ip("link set switch up")
    primary, standby = add_machine("primary", PRIMARY, folder, stack), add_machine("standby", STANDBY, folder, stack)
    desk = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    desk.bind((CREW, 8000))
    desk.setblocking(False)
    rig = {"desk": [{"name": "lights", "preset": "generic", "host": CREW, "port": 8000}]}
    logs = folder / "show.showlog", folder / "standby.showlog"

    def code(role: str) -> str:
        return subprocess.check_output([*primary, sys.executable, "-c", ASK_FOR_CODE, role], text=True).strip()

    def cue_senders() -> set[str]:
        senders = set()
        with suppress(BlockingIOError):
            while True:
                senders.add(desk.recvfrom(4096)[1][0])
        return senders

    stack.enter_context(running("run", write_evening(folder, 1, rig=rig), "--lan", "--headless", prefix=primary))
    follow = ("--host", PRIMARY, "--code", code("standby"), "--log", logs[1])
    with running("standby", "--lan", "--headless", *follow, prefix=standby):
        print("The standby paired. It is now started again with the same code.")
    stack.enter_context(running("standby", "--lan", "--headless", *follow, prefix=standby))
    connections = {}
    for role in ROLES:
        pair(role, PRIMARY, DEFAULT_PORT, code(role))
        connections[role] = ControllerConnection(Hello(role), partial(find_credentials, role, DEFAULT_PORT, PRIMARY))
        stack.callback(connections[role].close)
    crew = connections["scorekeeper"]
    seconds_until(lambda: all(connection.live for connection in connections.values()))

    def send(line: str) -> Reply:
        reply = crew.submit(line.split()).result()
        assert not reply.refusal, f"{line}: {reply.refusal}"
        return reply

    seconds_until(lambda: send("fire start").confirmed)
    while crew.view and crew.view.phase != "board":
        send("next")
    confirmed = [reply.seq for reply in map(send, ("pick A1", "arm", "buzz 2")) if reply.confirmed]
    before = list(LogReader(logs[0]).rows())[: max(confirmed)]
    assert cue_senders() == {PRIMARY}, "the standby's outputs were not off"
    time.sleep(2)

    ip("link set primary down")
    offered = seconds_until(lambda: crew.live and crew.heartbeat and not crew.heartbeat.active)
    subprocess.run([*primary, *SHOWCTL, "send", "adjust", "3", "999"], check=True)
    pressed = time.monotonic()
    send("take-over")
    seconds_until(
        lambda: all(
            connection.live and connection.view and connection.view.epoch == 2 for connection in connections.values()
        )
    )
    followed = time.monotonic() - pressed
    cue_senders()
    send("right")

    ip("link set primary up")
    stood_by = seconds_until(lambda: not crew.submit(["keep-game", "this"]).result().refusal)
    seconds_until(lambda: send("fire start").confirmed)
    assert cue_senders() == {STANDBY}, "the old primary's outputs were not off"
    assert subprocess.run([*primary, *SHOWCTL, "send", "next"], capture_output=True).returncode == 1
    old, new = (list(LogReader(log).rows()) for log in logs)
    (aside,) = folder.glob("show-*.showlog")
    assert old == new and new[: len(before)] == before, "a confirmed record was lost"
    assert LogReader(logs[1]).show().game.scores == {1: 0, 2: 200, 3: 0}
    assert LogReader(aside).show().game.scores == {1: 0, 2: 0, 3: 999}, "the tail was not set aside"
    print(f"All {len(before)} confirmed records survived, and the old primary's tail was set aside.")
    print(
        f"Take Over was offered {offered:.2f} s after the cut. {len(connections)} clients followed in {followed:.2f} s."
    )
    print(f"Both games were offered {stood_by:.2f} s after the old primary's network came back.")
    return followed < FOLLOW_TARGET_SECONDS


def main() -> None:
    if sys.argv[1:] != ["--inside"]:
        os.execvp("unshare", ["unshare", "--net", sys.executable, "-m", "drills.takeover", "--inside"])
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    with scratch_folder() as folder, ExitStack() as stack:
        passed = drill(folder, stack)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
