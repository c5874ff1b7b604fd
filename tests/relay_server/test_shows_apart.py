"""Several shows on one real relay."""

import zlib

import aiohttp
import pytest

from showctl.protocol import crowd_wire as wire
from showctl.protocol.relay_wire import LINK_WITHHELD, MAX_DOWN_BYTES, Ended, down_subject, up_subject
from showctl.relay.bus import DIRECTORY_SUBJECT
from showctl.relay.settings import WORKERS_USER
from tests.relay_server.laptops import LOGO, PICTURE, whole_state
from tests.support import eventually, showctl


def test_a_key_opens_only_its_own_subjects(visitors):
    ours, theirs = visitors.laptop("Ours"), visitors.laptop("Theirs")
    closed = [up_subject(theirs.code), down_subject(theirs.code), down_subject(ours.code), "show.*.up", ">"]
    for subject in closed:
        visitors.run(ours.listen(subject))
    ours.send(whole_state("Taken over"), code=theirs.code)
    ours.send(Ended(), code=theirs.code)
    for subject in (DIRECTORY_SUBJECT, up_subject(theirs.code)):
        visitors.run(ours.client.publish(subject, b""))
    eventually(lambda: len(ours.errors) == len(closed) + 4)
    assert all("permissions violation" in error for error in ours.errors)

    phone = visitors.phone(theirs.code.lower()).send("hello")
    assert phone.next("show")["title"] == "Theirs"
    theirs.let_in(phone, "Gil")
    assert not ours.of(wire.Batch)


def test_the_public_port_lets_in_neither_the_workers_user_nor_a_wrong_key(visitors):
    folder, key = visitors.relay.folder, visitors.relay.key
    inside = f"nats://127.0.0.1:{int(visitors.relay.address.rpartition(':')[2]) + 1}"
    workers = WORKERS_USER, folder.workers_password()
    assert visitors.dial(*workers, inside).client.is_connected and visitors.dial(*key).client.is_connected
    for credentials in (workers, (key.code, key.secret[::-1]), (None, None), (*key, inside)):
        with pytest.raises(ConnectionRefusedError, match="Authorization Violation"):
            visitors.dial(*credentials)


def test_a_show_can_neither_run_a_script_nor_lead_a_phone_elsewhere(visitors):
    question = wire.Question("1", "answer", "open", picture=PICTURE)
    ours = visitors.laptop("Pictures", whole_state(scene=wire.Scene(question=question)))
    theirs = visitors.laptop("No pictures")
    for name, kind in ((LOGO, "image/svg+xml"), (PICTURE, "text/javascript"), ("/files/0c", "image/webp")):
        ours.send(wire.CrowdFile(name, kind, b"ours"))
    theirs.send(wire.CrowdFile(LOGO, "image/webp", b"theirs"))
    theirs.send(wire.CrowdFile(PICTURE, "image/webp", b"too early"))

    phone = visitors.phone(ours.code, Origin=visitors.relay.address).send("hello")
    show = phone.next("show")
    ours.let_in(phone, "Gil", seat=wire.Seat("https://example.com/", "Gil", "Gil"))
    assert show["origins"] == [] and phone.next("seat")["link"] == LINK_WITHHELD
    logo, picture = visitors.get(show["logo"]), visitors.get(phone.next("question")["picture"])
    assert (logo.body, logo.content_type) == (b"ours", "image/svg+xml")
    assert logo.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert (picture.content_type, picture.headers["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert visitors.get(f"/{theirs.code}{LOGO}").body == b"theirs"
    absent = (f"/{theirs.code}{PICTURE}", f"/{ours.code}/files/0c", LOGO, "/THEIRS", "/")
    assert {visitors.get(path).status for path in absent} == {404}
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        visitors.phone(ours.code, Origin="http://192.0.2.1:7473")
    # As a proxy passes it on.
    visitors.phone(ours.code, Origin="https://quiz.example.com", Host="quiz.example.com").send("ping").next("pong")


def test_a_revoked_key_ends_its_show_and_no_other(visitors):
    revoked, other = visitors.laptop("Revoked"), visitors.laptop("Other")
    gil, hal = revoked.let_in(visitors.phone(revoked.code), "Gil"), other.let_in(visitors.phone(other.code), "Hal")
    key = visitors.relay.folder.keys()["Revoked"]
    done = showctl("relay", "revoke-key", "revoked", "--folder", visitors.relay.folder.path)
    assert done.stdout == "The key 'Revoked' is revoked.\n"
    eventually(lambda: gil.is_closed and not revoked.client.is_connected)
    assert visitors.get(f"/{key.code}").status == 404 and not visitors.try_to_dial(*key)
    other.let_in(visitors.phone(other.code), "Ivy")
    assert not hal.is_closed and not other.errors


def test_nothing_of_a_show_is_left_once_it_has_ended(visitors):
    laptop = visitors.laptop("Ending")
    gil = laptop.let_in(visitors.phone(laptop.code), "Gil")
    visitors.run(laptop.fall_silent())
    laptop.send(Ended())
    eventually(lambda: gil.is_closed)
    back = visitors.phone(laptop.code).send("hello").send("join", token="a token")
    back.next("refused", cause="busy")
    assert back.messages[:-1] == [{"type": "status", "reachable": False}]
    assert visitors.get(f"/{laptop.code}{LOGO}").status == 404
    laptop.send(whole_state("The next show"))
    assert back.next("show")["title"] == "The next show" and back.next("welcome")


def test_huge_or_senseless_messages_from_one_laptop_do_not_stop_another_show(visitors):
    noisy, quiet = visitors.laptop("Noisy"), visitors.laptop("Quiet")
    hal = quiet.let_in(visitors.phone(quiet.code), "Hal")
    visitors.phone(noisy.code).send("join", name="Gil")
    batch = eventually(lambda: noisy.of(wire.Batch))[0]
    noisy.send(wire.Receipt("run", batch.worker, batch.number, batch.number, {}, {}), batch.worker)
    for payload in [b"nonsense", *[zlib.compress(bytes(2 * MAX_DOWN_BYTES))] * 3]:
        visitors.run(noisy.client.publish(down_subject(noisy.code), payload))
    visitors.run(noisy.client.flush(60))
    quiet.let_in(visitors.phone(quiet.code), "Ivy")
    assert not hal.is_closed
