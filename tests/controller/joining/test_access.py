"""Pairing another machine."""

import asyncio
import os
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from harness import private_folders
from showctl.cli.parts import connection_arguments
from showctl.client.connection import ControllerConnection
from showctl.client.keys import Credentials, KeyPair, find_credentials
from showctl.client.pairing import fetch_pairing_keys, pair, present
from showctl.controller.alarms import Alarms
from showctl.controller.clock import ShowClock
from showctl.controller.joining.access import NOT_PAIRED, Access
from showctl.controller.joining.pairing import CODE_SECONDS, MAX_WRONG_CODES, Pairing
from showctl.controller.private_files import PrivateFiles
from showctl.controller.settings import Settings
from showctl.engine.commands.services import PAIR
from showctl.engine.director import Origin
from showctl.errors import Unusable
from showctl.protocol.joining import Pair
from showctl.protocol.messages import Endpoint, Hello
from tests.consoles.web.venue import find_row, listening
from tests.support import PATIENCE, Game, eventually

HOST = "127.0.0.1"


@pytest.fixture
def join():
    links = []

    def start(role, credentials):
        links.append(link := ControllerConnection(Hello(role), lambda: credentials))
        eventually(lambda: link.live or link.rejection)
        return link

    yield start
    for link in links:
        link.close()


def offer(show, role):
    crew = show.play(f"pair {role}").listen()
    return eventually(lambda: find_row(crew, "Code for", "Other machines")).link


def guest_of(show):
    keys = fetch_pairing_keys(HOST, show.port)
    return Credentials(Endpoint(HOST, show.port, keys.server_key), KeyPair(keys.guest_public, keys.guest_secret))


def test_a_code_works_once_and_gives_its_own_role_for_this_show(live, join):
    show = live()
    code = offer(show, "host")
    with pytest.raises(Unusable, match="showctl console host"):
        pair("producer", HOST, show.port, code)
    pair("host", HOST, show.port, code.lower().replace("-", " ").replace("0", "o"))
    credentials = find_credentials("host", show.port, HOST)
    pair("host", HOST, show.port, code)
    assert find_credentials("host", show.port, HOST) == credentials
    another_machine = patch.dict(os.environ, private_folders(show.folder))
    with another_machine, pytest.raises(Unusable, match=r"used|works once|did not answer"):
        pair("host", HOST, show.port, code)
    assert "host alone" in join("producer", credentials).rejection
    show.kill()
    assert code.encode() not in b"".join(path.read_bytes() for path in show.folder.glob("*.showlog*"))
    show.start()
    assert join("host", credentials).submit(["next"]).result().refusal == ""
    show.stop()
    show.start(fresh=True)
    assert join("host", credentials).rejection == NOT_PAIRED


def test_a_standby_that_is_started_again_with_its_used_code_follows(live):
    primary = live()
    code = offer(primary, "standby")
    for _ in range(2):
        connection_arguments("standby", primary.port, HOST, code)
        standby = live(settings={"primary_port": primary.port, "primary_host": HOST})
        eventually(lambda: primary.producer.send("fire start").confirmed)
        standby.stop()


def test_unpairing_ends_a_standing_connection(live, join):
    show = live()
    pair("producer", HOST, show.port, offer(show, "producer"))
    console = join("producer", find_credentials("producer", show.port, HOST))
    scorekeeper = show.listen("scorekeeper").link
    for words in (["unpair", "1"], ["pair", "producer"], ["pair", "standby"]):
        assert scorekeeper.submit(words).result().refusal
    show.play("unpair 1; refuse unpair 1")
    eventually(lambda: console.rejection == NOT_PAIRED)


def test_a_code_is_not_sent_to_a_controller_that_it_does_not_vouch_for(live):
    ours, theirs = live(), live()
    code = offer(ours, "output")
    offer(theirs, "output")
    with pytest.raises(Unusable, match="not one of the show"):
        pair("output", HOST, theirs.port, code)
    with pytest.raises(Unusable, match="twelve letters"):
        pair("output", HOST, ours.port, code[:-1])


def test_wrong_codes_cancel_pairing_and_the_guest_key_opens_nothing(live, join):
    show = live()
    code, guest, crew = offer(show, "buzzers"), guest_of(show), show.listen()
    assert join("audience", guest).rejection == NOT_PAIRED
    for _ in range(MAX_WRONG_CODES):
        with pytest.raises(Unusable, match="expired or has been used"):
            present(Pair("WRONGWRONGÉ", "buzzers", KeyPair.new().public, "laptop"), guest)
    eventually(lambda: "wrong codes" in "".join(crew.alarms) and not listening(show.port + 1))
    with pytest.raises(Unusable, match="offering to pair"):
        pair("buzzers", HOST, show.port, code)


def test_a_code_expires(port):
    clock = SimpleNamespace(time=0, now=lambda: clock.time)
    settings, announcer = Settings(log_file="", rig_file="", port=port), SimpleNamespace(say=lambda text: None)
    access = Access(port, clock, None)
    pairing = Pairing(SimpleNamespace(show=Game().show), None, access, clock, settings, announcer, Alarms(announcer))

    async def states():
        await pairing.start()
        await pairing.handlers()[PAIR](Origin("producer"), "standby")
        for clock.time in (CODE_SECONDS - 1, CODE_SECONDS):
            pairing.beat()
            yield listening(port + 1), bool(access.guest_key)

    async def watch():
        return [state async for state in states()]

    assert asyncio.run(watch()) == [(True, True), (False, False)]


def test_a_standby_keeps_what_it_inherits(port):
    files = PrivateFiles(Alarms(None))
    show, primary, standby = Game().show, Access(port, ShowClock(0), files), Access(port + 5, ShowClock(0), files)
    primary.open(show.id)

    async def copy():
        standby.take_copy(primary.copy_for_standby())
        await files.until_saved(PATIENCE)

    asyncio.run(copy())
    restarted = Access(port + 5, ShowClock(0), files)
    restarted.open(show.id)
    for access in (primary, standby):
        assert restarted.admit(access.keyring.roles["host"].public, Hello("host"), show).role == "host"
    assert not restarted.knows(KeyPair.new().public)
    assert primary.keyring.roles["host"].secret not in str(primary.copy_for_standby())
