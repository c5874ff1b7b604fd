"""What a producer pastes, and what they are told when it does not lead to a relay."""

import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from relay_harness import make_certificate
from showctl.client.relay import access
from showctl.client.relay.access import keep_key, kept_access, read_pasted
from showctl.client.relay.testing import check_access
from showctl.content.shows.show import load_show
from showctl.crowd_cards import write_table_cards
from showctl.diagnostics.redaction import redact
from showctl.errors import Unusable
from showctl.protocol.relay_link import RelayAccess
from tests.support import need, write_show

SECRET = "0123456789ABCDEFGHJKMNPQRS"
KEY, LINK = f"relay-K7M2QX-{SECRET}", "https://relay-eu.example.com/K7M2QX"


@pytest.mark.parametrize(
    "pasted",
    [
        f"https://relay-eu.example.com {KEY}",
        f"  relay-eu.example.com/ \r\n\t{KEY}\n",
        f"\"HTTPS://Relay-EU.example.com:443/\" '{KEY.lower()}'",
        f"“relay-eu.example.com”, `{KEY}`.",
        f"Hi, e.g. use this.\nKey: {KEY}\nAddress: <{LINK}>.",
        f"\ufeffwss://relay-eu.example.com/relay/link\u00a0{KEY[:20]}\n{KEY[20:]}\u200b",
        f"relay-eu.example.com. {KEY.replace('-', '–')}",
        f"{KEY} relay-eu.example.com",
    ],
)
def test_untidy_text_reads_as_clean_text_does(pasted):
    assert read_pasted(pasted) == RelayAccess(LINK, SECRET)


@pytest.mark.parametrize(
    ("address", "tidy"),
    [
        ("192.0.2.7:8443", "https://192.0.2.7:8443"),
        ("[2001:db8::1]:8443/", "https://[2001:db8::1]:8443"),
        ("bücher.example", "https://xn--bcher-kva.example"),
        ("http://localhost:9000", "http://localhost:9000"),
        ("relay-europe-westernquizzes.example.com", "https://relay-europe-westernquizzes.example.com"),
    ],
)
def test_other_forms_of_address(address, tidy):
    assert read_pasted(f"{address} {KEY}").address == tidy


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("", access.NO_ADDRESS),
        (KEY, access.NO_ADDRESS),
        (f"example.com:99999 {KEY}", access.NO_ADDRESS),
        (f"https://a..b {KEY}", access.NO_ADDRESS),
        (f"http://example.com {KEY}", access.NOT_SECURE),
        (f"example.com {KEY[:-1]}", access.NO_KEY),
        (f"example.com {SECRET}", access.NO_KEY),
        ("a." * 100_000, "That is too long"),
    ],
    ids=lambda text: text[:25],
)
def test_bad_text_is_refused_and_not_quoted(pasted, message):
    with pytest.raises(Unusable) as error:
        read_pasted(pasted)
    assert message in str(error.value) and SECRET[:8] not in str(error.value)


def test_a_key_is_kept_only_for_its_own_address_and_never_shown():
    keep_key(kept := RelayAccess(LINK, SECRET))
    assert kept_access(LINK) == kept
    assert kept_access("https://elsewhere.example.com/K7M2QX").secret == ""
    assert SECRET[:8] not in repr(kept) + redact(f"{KEY} {KEY.lower()[:-3]} pass={SECRET}").upper()


def test_table_cards_lead_to_the_relay_on_a_computer_without_the_key(tmp_path):
    (rig := tmp_path / "rig.toml").write_text('[crowd]\nrelay = "https://cards.example.com/K7M2QX"')
    plan = load_show(write_show(tmp_path, crowd={"teams": ["Red"]}))
    write_table_cards(plan, rig, 7470, cards := tmp_path / "cards.html")
    assert ">https://cards.example.com/<wbr>K7M2QX<" in cards.read_text(encoding="utf-8")
    assert 'printed = "https://cards.example.com/K7M2QX"' in rig.read_text()


@contextmanager
def web_server(status, body, certificate=None):
    """Gives the same answer to every request. It yields its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def trouble(address):
    with pytest.raises(Unusable) as error:
        check_access(read_pasted(f"{address} {KEY}"))
    return str(error.value)


@pytest.mark.parametrize(
    ("scheme", "status", "body", "message"),
    [
        ("http", 200, b"<h1>Welcome to the hotel</h1>", "answers, but is not a showctl relay"),
        ("http", 502, b"Bad gateway", "its relay is not ready"),
        ("http", 200, b'{"relay_version": 0}', "an older showctl than this computer. Upgrade showctl on the relay"),
        ("http", 200, b'{"relay_version": 99}', "a newer showctl than this computer. Upgrade showctl on this computer"),
        ("http", 200, b'{"relay_version": 1}', "does not let a WebSocket through"),
        ("https", 200, b"", "does not answer with HTTPS"),
    ],
)
def test_each_wrong_server_has_its_own_message(scheme, status, body, message):
    with web_server(status, body) as address:
        assert message in trouble(f"{scheme}://{address}")


def test_no_server_and_an_untrusted_certificate(tmp_path, port):
    need("openssl")
    assert f"127.0.0.1:{port} does not answer. Check the address" in trouble(f"127.0.0.1:{port}")
    with web_server(200, b'{"relay_version": 1}', make_certificate(tmp_path / "own.pem")) as address:
        assert f"The certificate of {address} is not trusted" in trouble(address)
