"""`showctl relay`, as a server's owner uses it."""

import json
import os
import socket
import ssl
import stat
import subprocess

import pytest
from typer.testing import CliRunner

from harness import SHOWCTL, free_port
from relay_harness import make_certificate, running_relay
from showctl.cli.relay import command
from showctl.errors import Unusable
from showctl.protocol.relay_wire import HEALTH_PATH, RELAY_VERSION, RelayKey
from showctl.relay import nats_server
from showctl.relay.certificate import Certificate
from showctl.relay.folder import RelayFolder
from tests.marks import LINUX, needs_posix
from tests.relay_server.laptops import Visitors
from tests.support import eventually, has_ended, need


def relay(folder, *arguments):
    return CliRunner().invoke(command, ["--folder", str(folder), *arguments], catch_exceptions=False)


def test_what_dies_is_started_again_and_nothing_outlives_the_relay(tmp_path):
    need("nats-server")
    with running_relay(tmp_path) as first, Visitors(first) as visitors:

        def health():
            return (response := visitors.get(HEALTH_PATH)) and (response.status, json.loads(response.body))

        key, before = first.key, [first.nats_server, *first.workers]
        with pytest.raises(Unusable, match="already running"):
            relay(tmp_path)
        first.process.suspend()
        before[0].kill()
        eventually(lambda: health() == (503, {"healthy": False, "relay_version": RELAY_VERSION}))
        before[1].kill()
        eventually(lambda: has_ended(before[1]))
        first.process.resume()
        eventually(lambda: health() == (200, {"healthy": True, "relay_version": RELAY_VERSION}))
        assert visitors.dial(*key).client.is_connected

        parts = first.process.children(recursive=True)
        assert not any(key.secret in " ".join(each.cmdline()) for each in parts)
        first.process.kill()
        eventually(lambda: all(map(has_ended, parts)))
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


def test_a_second_machine_adds_workers_to_the_same_show(tmp_path):
    need("nats-server")
    port, host = free_port(), "127.0.0.2" if LINUX else "127.0.0.1"
    joining = f"--join={host}", f"--nats-port={port + 1}"
    with pytest.raises(Unusable, match="Copy it from the relay's first machine"):
        relay(tmp_path / "second", *joining, f"--port={port}")
    with running_relay(tmp_path / "first", f"--nats-listen={host}", port=port) as first:
        (tmp_path / "second" / "workers-password").write_text(f"{first.folder.workers_password()}\n")
        with (
            running_relay(tmp_path / "second", *joining) as second,
            Visitors(second._replace(folder=first.folder)) as far,
        ):
            laptop = far.laptop("Shared")
            for address, name in ((first.address, "Gil"), (second.address, "Hal")):
                (phone := far.phone(laptop.code, address).send("hello")).next("welcome")
                laptop.let_in(phone, name)
            assert not any(child.name() == "nats-server" for child in second.process.children())


@pytest.mark.parametrize("is_terminal", [True, False])
def test_it_prints_the_key_only_on_a_terminal_and_imports_no_qt(tmp_path, is_terminal):
    need("nats-server")
    port, (ours, theirs) = free_port(), os.openpty() if is_terminal else os.pipe()
    options = [f"--port={port}", f"--nats-port={port + 1}", "--workers=1", "--address=Quiz.Example.com:443/"]
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with (
        (tmp_path / "errors").open("w") as errors,
        subprocess.Popen(
            [*SHOWCTL, "relay", f"--folder={tmp_path}", *options], stdout=theirs, stderr=errors, env=environment
        ) as process,
    ):
        os.close(theirs)
        with os.fdopen(ours) as printed:
            lines = [printed.readline() for _ in range(3)]
            process.terminate()
    assert process.returncode == 0 and lines[0] == "Address: https://quiz.example.com\n" and "ready" in lines[2]
    (key,) = RelayFolder(tmp_path).keys().values()
    assert RelayKey.find(lines[1]) == (key if is_terminal else None)
    errors = (tmp_path / "errors").read_text()
    assert "consoles.crowd.room" in errors and "PySide6" not in errors and key.secret not in errors


def test_keys_are_made_listed_and_revoked(tmp_path):
    added = [relay(tmp_path, "add-key", name) for name in (" Friday  quiz", "Zoë", "Cy")]
    friday, zoe, cy = (RelayKey.find(each.stdout) for each in added)
    assert "No relay is running" in added[0].stderr
    assert relay(tmp_path, "keys").stdout == f"{friday.text}  Friday quiz\n{zoe.text}  Zoë\n{cy.text}  Cy\n"
    for arguments, words in (
        (("add-key", "ZOË"), "already"),
        (("add-key", " "), "name"),
        (("revoke-key", "Di"), "no such"),
    ):
        with pytest.raises(Unusable, match=words):
            relay(tmp_path, *arguments)
    for which in ("friday quiz", zoe.code.lower(), cy.text):
        relay(tmp_path, "revoke-key", which)
    assert RelayFolder(tmp_path).keys() == {}
    (tmp_path / "keys.json").write_text(damaged := '{"Di": "relay-"}')
    with pytest.raises(Unusable, match=r"keys\.json is damaged"):
        relay(tmp_path, "add-key", "Ed")
    assert (tmp_path / "keys.json").read_text() == damaged


@needs_posix("a relay")
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--address https://example.com/quiz", "no path"),
        ("--address wss://quiz.example.com", "no path"),
        ("--address example.com:port", "no path"),
        ("--certificate missing.pem", "--address"),
        ("--certificate missing.pem --address example.com", "missing.pem cannot be read"),
        (f"--certificate {os.devnull} --address example.com", "must name PEM files"),
        ("--nats-listen 0.0.0.0", "private network"),
        ("--join example.com", "IP address"),
        ("", "sudo apt install nats-server"),
    ],
)
def test_what_cannot_work_is_refused_with_its_remedy(tmp_path, monkeypatch, options, words):
    monkeypatch.setattr(nats_server.shutil, "which", lambda *_, **__: None)
    with pytest.raises(Unusable, match=words):
        relay(tmp_path, *options.split())


def test_a_port_that_another_relay_could_share_is_refused(tmp_path):
    need("nats-server")
    with (
        socket.create_server(("127.0.0.1", port := free_port()), reuse_port=True),
        pytest.raises(Unusable, match="use"),
    ):
        relay(tmp_path, f"--port={port}")


def test_a_renewed_certificate_is_served_and_a_broken_one_is_not(tmp_path):
    need("openssl")
    certificate = Certificate(str(path := make_certificate(tmp_path / "relay.pem")), None)

    def is_served(pem):
        client = ssl.create_default_context()
        client.load_verify_locations(cadata=pem[pem.index("-----BEGIN CERTIFICATE") :])
        there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
        ends = (
            client.wrap_bio(back, there, server_hostname="127.0.0.1"),
            certificate.context.wrap_bio(there, back, True),
        )
        for end in ends:
            with pytest.raises(ssl.SSLWantReadError):
                end.do_handshake()
        try:
            ends[0].do_handshake()
        except ssl.SSLCertVerificationError:
            return False
        return True

    old, new = path.read_text(), make_certificate(path).read_text()
    path.write_text(new[:-100])
    certificate.look_for_renewal()
    assert is_served(old) and not is_served(new)
    path.write_text(new)
    certificate.look_for_renewal()
    assert is_served(new)
