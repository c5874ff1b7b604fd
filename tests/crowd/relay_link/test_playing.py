"""Phones, a real relay, a real relay link and a real controller, with a network between them that can be cut."""

import io
import json
import zipfile
from contextlib import ExitStack, closing

import nats
import psutil
import pytest
from PIL import Image

from drills.slow_network import Proxy
from harness import free_port
from relay_harness import running_relay
from showctl.cli.parts import end_part
from showctl.client import Refusal
from showctl.client.keys import private_path
from showctl.client.relay.access import keep_key, read_pasted
from showctl.client.relay.dialling import KEY_IN_USE, WRONG_KEY
from showctl.client.relay.link import NO_WORKERS
from showctl.content.packs.packing import write_pack
from showctl.content.shows.rig import load_rig
from showctl.controller.relay.section import LINK_STOPPED
from showctl.diagnostics.logs import log_files
from showctl.diagnostics.report import write_problem_report
from showctl.log.report.writing import WRITERS, write_report
from showctl.protocol import codec
from showctl.protocol.crowd_wire import CrowdFile
from showctl.protocol.relay_wire import RelayKey, down_subject, unpack_down
from showctl.relay.settings import WORKERS_USER
from tests.crowd.phones import LiveCrowd
from tests.crowd.test_worker import sheet_with_a_picture
from tests.support import LiveShow, eventually, need

LINK = "showctl.client.relay"


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    need("nats-server")
    with running_relay(tmp_path_factory.mktemp("relay"), workers=2, port=free_port()) as running:
        yield running


@pytest.fixture
def key(relay, request):
    return relay.folder.add_key(request.node.name[:50])


def port_of(relay):
    return int(relay.address.rpartition(":")[2])


def refusal(show, *words):
    try:
        show.producer.send(words)
    except Refusal as error:
        return str(error)
    return ""


def until_ready(crew):
    eventually(lambda: not crew.sections["Relay"].objections)
    return {row.label: row.detail for row in crew.sections["Relay"].rows}


def guest(show, link, name):
    phone = show.phone(link).send("hello")
    phone.next("status", reachable=True)
    phone.token = phone.send("join", name=name).next("joined")["token"]
    return phone


def answer(phone, question, text):
    """Returns once the phone's worker has stamped it."""
    phone.send("answer", id=question, text=text).send("ping").next("pong")


async def overhear(relay, key, heard):
    """Keeps all that the laptop sends, as the relay's NATS has it."""

    async def hear(message):
        if not message.subject.endswith(".share") and (down := unpack_down(message.data)).time:
            heard.append(down.message)

    url = f"nats://127.0.0.1:{port_of(relay) + 1}"
    client = await nats.connect(url, user=WORKERS_USER, password=relay.folder.workers_password())
    await client.subscribe(down_subject(key.code, "*"), cb=hear)
    await client.flush()
    return client


def unzipped(path):
    if not zipfile.is_zipfile(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_a_crowd_plays_through_a_cut_and_the_key_is_written_nowhere(tmp_path, relay, key):
    show, sent = LiveCrowd(tmp_path, questions=sheet_with_a_picture(tmp_path)), []
    with closing(Proxy(port_of(relay))) as internet, show, ExitStack() as cleanup:
        overhearing = show.run(overhear(relay, key, sent))
        cleanup.callback(lambda: show.run(overhearing.close()))
        address, local_link, part = f"http://127.0.0.1:{internet.port}", show.link, show.start_part(LINK)
        link = f"{address}/{key.code}"
        assert refusal(show, "set-relay", address, RelayKey(key.code, "0" * 26).text) == WRONG_KEY
        assert "Relay" not in show.crew.sections and not show.rig.exists()
        eventually(lambda: not refusal(show, "set-relay", f' "{address}/"\n', f"{key.text}\n"))
        assert "ms delay" in until_ready(show.crew)["Connection"]
        assert show.crew.sections["Crowd"].links == {"crowd": link, "crowd-local": local_link}

        gil, hal, ivy = (guest(show, f"{relay.address}/{key.code}", name) for name in ("Gil", "Hal", "Ivy"))
        local = show.guest("Lou")
        eventually(lambda: until_ready(show.crew).get("Phones") == "3 on the relay, which has 2 workers")
        eventually(lambda: show.crew.sections["Crowd"].rows[0].detail == "4 joined, 4 connected")
        assert not any(isinstance(each, CrowdFile) for each in sent)
        show.play("until pick; pick A1")
        picture, show.link = gil.next("question", id="1")["picture"], f"{relay.address}/{key.code}"
        assert Image.open(io.BytesIO(show.get(picture)[1])).size == (900, 450)
        ivy.send("answer", id="1", text="No idea").next("saved")
        hal.next("question")
        assert sum(isinstance(each, CrowdFile) for each in sent) == 1
        assert b"Clue 1-A1" in (early := b"".join(map(codec.encode, sent))) and b"Response" not in early

        internet.flowing.clear()
        answer(gil, "1", "Response 1-A1")
        gil.next("status", reachable=False)
        local.send("answer", id="1", text="Response 1-A1").next("saved")
        show.play("arm; buzz Ana; right")
        local.next("result", right=True, score=200)
        assert "cannot play through the relay" in eventually(lambda: show.crew.alarms)[0]
        answer(hal, "1", "Response 1-A1")
        assert show.crew.link.view.crowd.link == link and not gil.of("saved")

        internet.flowing.set()
        gil.next("saved", id="1")
        gil.next("result", id="1", right=True, score=200, rank=1)
        assert hal.next("refused", id="1")["reason"] == "Answers are closed"
        eventually(lambda: not show.crew.alarms)
        assert not hal.of("saved")

        processes = [psutil.Process(each.pid).cmdline() for each in (part, show.process)]
        files = [show.rig, *tmp_path.glob("show.showlog*"), *log_files(), tmp_path / "pack.zip", tmp_path / "help.zip"]
        write_pack(show.path, tmp_path / "pack.zip")
        write_problem_report(tmp_path / "help.zip")
        for suffix in WRITERS:
            files.append(tmp_path / f"report{suffix}")
            write_report(show.log, files[-1])
        everything = b"".join([*map(unzipped, files), codec.encode(show.crew.messages), json.dumps(processes).encode()])
        assert b"set-relay" in unzipped(tmp_path / "show.showlog") + unzipped(tmp_path / "show.showlog-wal")
        assert b"Connected to the relay" in unzipped(tmp_path / "help.zip")
        assert link.encode() in unzipped(tmp_path / "pack.zip") and key.secret.encode() not in everything.upper()

        show.play("remove-relay")
        eventually(lambda: show.crew.link.view.crowd.link == local_link and gil.is_closed)
        assert "Relay" not in show.crew.sections and not load_rig(show.rig).crowd.relay


def test_the_relay_stays_with_the_show_through_a_restart_and_a_takeover(tmp_path, relay, key):
    keep_key(access := read_pasted(f"{relay.address} {key.text}"))
    show = LiveCrowd(tmp_path / "primary", rig=f'[crowd]\nrelay = "{access.link}"')
    with show, closing(LiveShow(tmp_path / "standby")) as standby:
        first_link = show.start_part(LINK)
        until_ready(show.crew)
        gil, hal = guest(show, access.link, "Gil"), guest(show, access.link, "Hal")
        show.play("until pick; pick A1")
        gil.next("question")
        show.kill()
        answer(gil, "1", "Response 1-A1")
        show.start(restarted=True)
        gil.next("saved")

        # The standby must get the key from the primary, as on another machine.
        for kept in private_path("").glob("relay-key-*.json"):
            kept.unlink()
        standby.start(primary_port=show.port).start_part(LINK)
        eventually(lambda: show.producer.send("fire start").confirmed)
        eventually(lambda: standby.producer.view.crowd.link == access.link)
        show.kill()
        end_part(first_link)
        answer(hal, "1", "Response 1-A1")
        standby.play("take-over")
        hal.next("saved")
        standby.play("resume; pass")
        assert [each.next("result")["score"] for each in (gil, hal)] == [200, 200]
        eventually(lambda: load_rig(standby.rig).crowd.relay == access.link)
        assert not (gil.is_closed or hal.is_closed)


def test_a_frozen_link_and_a_key_that_is_in_use_or_revoked_are_each_named(tmp_path, relay, key):
    keep_key(access := read_pasted(f"{relay.address} {key.text}"))
    rig = f'[crowd]\nrelay = "{access.link}"'
    with closing(LiveShow(tmp_path / "first", rig, crowd={})) as first:
        first_link, first_crew = first.start().start_part(LINK), first.listen()
        until_ready(first_crew)
        psutil.Process(first_link.pid).suspend()
        try:
            eventually(lambda: LINK_STOPPED in "".join(first_crew.alarms))
        finally:
            psutil.Process(first_link.pid).resume()
        until_ready(first_crew)
        assert NO_WORKERS.encode() not in codec.encode(first_crew.messages)
        with closing(LiveShow(tmp_path / "second", rig, crowd={})) as second:
            second.start().start_part(LINK)
            crew = second.listen()
            assert refusal(second, "set-relay", relay.address, key.text) == KEY_IN_USE
            eventually(lambda: crew.sections["Relay"].objections == (KEY_IN_USE,))
            assert not first_crew.sections["Relay"].alarms
            end_part(first_link)
            until_ready(crew)
            relay.folder.revoke_key(key.text)
            eventually(lambda: crew.sections["Relay"].objections == (WRONG_KEY,))
