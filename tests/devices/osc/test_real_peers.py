"""Against programs that others wrote. They listen and broadcast everywhere, so they get a network of their own."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.devices.osc.peers import UdpPeer
from tests.support import LiveShow, eventually, need

WORKSPACE = Path(__file__).with_name("quiz.qxw")
DMX_PORT = 9100
OWN_CUES = """
[desk.cues]
buzz = [
    { address = "/quiz/buzz/{seat}", args = [1.0] },
    { address = "/quiz/buzz/{seat}", args = [0.0], delay = "next-look" },
]
"""


@pytest.mark.parametrize(
    ("scene", "programs"),
    [("qlcplus_with_own_cues", ["qlcplus"]), ("qlcplus_preset", ["qlcplus"]), ("liblo", ["oscsend", "oscdump"])],
)
def test_with_only_loopback(scene, programs, tmp_path):
    need("unshare", "ip", *programs)
    isolated = ["unshare", "--net", "--map-root-user"]
    if subprocess.run([*isolated, "true"]).returncode:
        need("a network namespace")
    inner = [sys.executable, "-m", "tests.devices.osc.test_real_peers", scene, tmp_path]
    root = Path(__file__).parents[3]
    environment = os.environ | {"PYTHONPATH": f"{root}:{root / 'scripts'}"}
    result = subprocess.run([*isolated, *inner], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def launch(cleanup, *command, **keywords):
    process = cleanup.enter_context(subprocess.Popen(command, **keywords))
    cleanup.callback(process.kill)
    return process


def play_a_clue_on_qlcplus(cleanup, folder, workspace, keys):
    dmx = cleanup.enter_context(closing(UdpPeer(port=DMX_PORT)))
    home = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    launch(cleanup, "qlcplus", "-m", "-n", "-p", "-o", workspace, env=os.environ | home)

    def levels():
        latest = dict(list(dmx.messages))
        return [round(255 * latest.get(f"/0/dmx/{channel}", 0)) for channel in range(4)]

    def fader_answers():
        dmx.send(7700, "/quiz/level", 0.0 if len(dmx.messages) % 2 else 1.0)
        return levels()[3]

    eventually(fader_answers)
    rig = f'[[desk]]\nname = "lights"\npreset = "qlcplus"\n{keys}'
    show = cleanup.enter_context(
        closing(LiveShow(folder, rig, rules="tv", options={"response_seconds": 0, "buzz_seconds": 0}))
    ).start()
    show.play("until pick; pick A1; arm; buzz Ben")
    eventually(lambda: levels()[:2] == [0, 200])
    show.play("wrong; buzz Ana")
    eventually(lambda: levels()[:2] == [255, 0])
    # A podium that was lit when the controller died must not stay lit for the rest of the show.
    show.kill()
    show.start().play("right; next")
    eventually(lambda: levels()[:2] == [0, 0])


def qlcplus_with_own_cues(cleanup, folder):
    play_a_clue_on_qlcplus(cleanup, folder, WORKSPACE, OWN_CUES)


def qlcplus_preset(cleanup, folder):
    """The podium buttons are bound again, as an operator would bind them, to the preset's own addresses."""
    text = WORKSPACE.read_text()
    for seat in (1, 2):
        text = text.replace(qlcplus_channel(f"/quiz/buzz/{seat}"), qlcplus_channel(f"/showctl/cue/buzz-{seat}"))
    (folder / "preset.qxw").write_text(text)
    play_a_clue_on_qlcplus(cleanup, folder, folder / "preset.qxw", 'per_seat = ["buzz"]')


def qlcplus_channel(address):
    """Its CRC-16/X-25."""
    crc = 0xFFFF
    for byte in address.encode():
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return str(crc ^ 0xFFFF)


def liblo(cleanup, folder):
    rig, dumps = '[osc]\nlisten = "127.0.0.1:9000"\n', []
    for port, transport in enumerate(("udp", "tcp", "slip"), 9200):
        dump, url = folder / f"{transport}.txt", f"osc.{'udp' if transport == 'udp' else 'tcp'}://:{port}"
        launch(cleanup, "oscdump", "-L", url, stdout=cleanup.enter_context(dump.open("w")))
        probe = ["oscsend", url.replace("//", "//127.0.0.1"), "/ready"]
        eventually(lambda dump=dump, probe=probe: subprocess.run(probe) and dump.read_text())
        rig += f'[[desk]]\nname = "{transport}"\nport = {port}\ntransport = "{transport}"\n'
        dumps.append(dump)
    show = cleanup.enter_context(
        closing(LiveShow(folder, rig, rules="tv", options={"response_seconds": 0, "buzz_seconds": 0}))
    ).start()
    crew = show.listen()
    eventually(
        lambda: crew.sections and not any(row.health in ("waiting", "lost") for row in crew.sections["Desks"].rows)
    )
    show.play("until pick")
    for message in ("pick s A1", "arm", "buzz/1 F", "buzz/2 f 1"):
        subprocess.run(["oscsend", "127.0.0.1", "9000", *f"/showctl/{message}".split()], check=True)
    for dump in dumps:
        eventually(lambda dump=dump: '/showctl/cue/buzz is 2 "Ben"' in dump.read_text())


if __name__ == "__main__":
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this network has more than loopback"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with ExitStack() as stack:
        globals()[sys.argv[1]](stack, Path(sys.argv[2]))
