import json
import socket
import ssl
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import suppress
from itertools import cycle

import aiohttp
import pytest
from aiohttp.web import HTTPTooManyRequests

from consoles.web import limits
from consoles.web.session import TOO_FAST
from showctl.protocol.joining import UNKNOWN_LINK
from tests.consoles.web.raw_socket import RawSocket
from tests.consoles.web.venue import TELEVISION, Venue
from tests.support import PATIENCE, eventually, need

SECRETS = """round,category,value,clue,response,notes,media
1,Open,200,SHOWN-CLUE,SECRET-RESPONSE,SECRET-NOTE,SECRET-NAME.png
1,Open,400,SECRET-UNPLAYED,SECRET-OTHER,,
final,Last,,FINAL-CLUE,SECRET-FINAL,,
"""


@pytest.fixture
def raw():
    sockets = []

    def connect(venue, link, **options):
        sockets.append(RawSocket(venue.origin, link, **options))
        return sockets[-1]

    yield connect
    for each in sockets:
        each.close()


def fetch(url, context=None):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
    try:
        with opener.open(url, timeout=PATIENCE) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def test_without_a_link_there_is_no_view_and_no_command(venue, raw):
    venue = venue()
    beat, seq = venue.crew.link.heartbeat, venue.show.state().seq
    for link, device in (("0000000000", "device"), ("-", "device"), (venue.link("Host"), "")):
        outsider = raw(venue, link, device=device)
        with suppress(ConnectionError):
            outsider.send(
                json.dumps({"type": "order", "id": "1", "words": ["next"], "run": beat.run, "beat": beat.time})
            )
        eventually(lambda each=outsider: each.closed)
        assert list(map(json.loads, outsider.frames)) == [{"type": "rejected", "reason": UNKNOWN_LINK, "seat": ""}]
    assert venue.show.state().seq == seq


def test_a_player_reads_no_secret_and_acts_for_nobody_else(venue, raw, tmp_path):
    (tmp_path / "show-1").mkdir()
    (tmp_path / "show-1" / "SECRET-NAME.png").write_bytes(b"picture")
    venue = venue(questions=SECRETS, **TELEVISION)
    ana, ben = raw(venue, venue.link("Ana")), raw(venue, venue.link("Ben").lower())
    venue.show.play("until pick; adjust Ana 9000; adjust Ben 9000; pick A1; arm")
    card = eventually(lambda: ana.view["stage"]["card"])
    assert fetch(venue.origin + card["media"]["path"]) == (200, b"picture")
    for words in (["buzz", "Ben"], ["pass"], ["adjust", "Ana", "5"], ["revoke", "Ben"], ["pair", "producer"]):
        assert ana.order(*words)
    assert "SECRET" not in "".join(ana.frames)

    venue.show.play("pass; next; to-final; until wager")
    assert ben.order("wager", "Ben", "7654") == ""
    assert ana.order("wager", "Ben", "1") and ana.order("wager", "2", "1")
    venue.show.play("wager Ana 0; next")
    assert ben.order("write", "Ben", "SECRET-ANSWER") == ""
    assert ana.order("write", "Ben", "x") and ana.order("draw", "Ben", "M1 1")
    eventually(lambda: ana.view["seq"] >= ben.view["seq"])
    heard = "".join(json.dumps(message["view"]["stage"]) for message in ana.of("view"))
    assert "FINAL-CLUE" in heard and "7654" not in heard
    assert not any(secret in "".join(ana.frames) for secret in ("SECRET-ANSWER", "SECRET-FINAL", "SECRET-UNPLAYED"))
    assert ana.of("status") == []


def test_a_link_grants_its_own_role_and_only_the_scorekeeper_is_sent_the_players_links(venue, raw):
    venue = venue()
    host, judge = raw(venue, venue.link("Host")), raw(venue, venue.link("Scorekeeper"))
    assert "may not" in host.order("adjust", "Ana", "5")
    assert "may not" in raw(venue, venue.link("Overlay")).order("next")
    assert judge.order("adjust", "Ana", "5") == judge.order("pair", "host") == ""
    eventually(lambda: "Code for" in "".join(judge.frames))
    rows = [row for status in judge.of("status") for section in status["sections"] for row in section["rows"]]
    assert {row["link"] for row in rows} == {"", *(venue.row(name).link for name in ("Ana", "Ben", "Cy"))}
    assert venue.link("Host") not in "".join(judge.frames)
    assert host.of("status") and venue.link("Ana") not in "".join(host.frames)
    assert [fetch(f"{venue.origin}/{venue.link(name)}/qr.svg")[0] for name in ("Ana", "Host")] == [200, 404]
    assert "its own link" in judge.order("revoke", "Scorekeeper")
    venue.show.client("scorekeeper").send("revoke scorekeeper")
    eventually(lambda: judge.closed)

    venue.show.play("revoke host")
    eventually(lambda: host.closed)
    assert host.of("rejected")


def test_a_socket_from_another_origin_is_refused(venue, raw):
    venue = venue()
    for origin in ("http://elsewhere.test", "http://127.0.0.1:1", "null", None):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            raw(venue, venue.link("Host"), origin=origin)


def test_what_breaks_a_limit_ends_that_socket_alone(venue, raw):
    venue = venue()
    ben = raw(venue, venue.link("Ben"))
    hello = json.dumps({"type": "hello", "role": "producer"})
    for text in (
        "{",
        "[" * 20_000,
        hello,
        '{"type": "echo", "beat": NaN}',
        " " * (limits.MAX_BROWSER_MESSAGE_BYTES + 1),
    ):
        ana = raw(venue, venue.link("Ana"))
        assert ana.view["player"] == 1
        ana.send(text)
        eventually(lambda each=ana: each.closed)

    ana = raw(venue, venue.link("Ana"))
    ana.send(
        *(ana.stamped(type="order", id=str(number), words=["next"]) for number in range(limits.MAX_BURST_MESSAGES + 20))
    )
    eventually(lambda: any(reply["refusal"] == TOO_FAST for reply in ana.of("reply")))
    with suppress(ConnectionError):
        ana.send(*[ana.stamped(type="press", device="", buttons=[], stamp=0)] * 10 * limits.MAX_BURST_MESSAGES)
    eventually(lambda: ana.closed)
    venue.show.play("next")
    eventually(lambda: ben.view["phase"] != "titles")
    assert venue.crew.alarms == []


def test_guessing_is_cut_short_and_shuts_out_nobody_who_was_in(venue, raw):
    venue = venue()
    assert raw(venue, venue.link("Ana")).view
    statuses = [fetch(f"{venue.origin}/{number:010}/scores.json")[0] for number in range(limits.MAX_WRONG_LINKS + 1)]
    assert statuses == [403] * limits.MAX_WRONG_LINKS + [429]
    others = [raw(venue, venue.link("Ana")) for _ in range(limits.MAX_SOCKETS_PER_LINK - 1)]
    assert others[-1].view["player"] == 1
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        raw(venue, venue.link("Ana"))


def test_other_peoples_wrong_links_and_overlays_keep_no_new_player_or_score_feed_out(venue, raw):
    venue = venue()
    overlays = [raw(venue, venue.link("Overlay"), device="") for _ in range(limits.MAX_SOCKETS_PER_LINK)]
    assert all(overlay.view for overlay in overlays)
    # The pages retry until both the count of wrong links and the address's rate of connections are used up.
    numbers = cycle(range(limits.MAX_WRONG_LINKS))
    eventually(lambda: fetch(f"{venue.origin}/{next(numbers):010}/scores.json")[0] == 429)
    assert fetch(f"{venue.origin}/ANEWGUESS0/scores.json")[0] == 429
    assert raw(venue, venue.link("Ben")).view["player"] == 2
    assert fetch(venue.url("Scores as JSON"))[0] == 200

    old = venue.link("Ana")
    venue.show.play("revoke Ana")
    eventually(lambda: venue.link("Ana") != old and fetch(f"{venue.url('Ana')}/scores.json")[0] != 429)
    assert raw(venue, venue.link("Ana")).view["player"] == 1


def test_the_scores_as_json_follow_the_show_on_an_audience_link_alone(live):
    venue = Venue(live(players=["Ana", "<b>Zoë</b>"]))
    url = venue.url("Scores as JSON")
    venue.show.play("adjust 2 250")
    assert json.loads(fetch(url)[1])[1] == {
        "seat": 2,
        "place": 1,
        "name": "<b>Zoë</b>",
        "score": 1250,
        "text": "$1,250",
        "control": False,
        "responding": False,
        "winner": False,
    }
    venue.show.play("until pick; to-final; until wager")
    eventually(lambda: [row["score"] for row in json.loads(fetch(url)[1])] == [None, None])
    venue.show.kill()
    eventually(lambda: fetch(url)[0] == 503)
    venue.show.start()
    eventually(lambda: fetch(url)[0] == 200)
    venue.show.play("revoke audience")
    eventually(lambda: fetch(url)[0] == 403)


def test_a_score_feed_does_not_take_a_seat(venue, raw):
    venue = venue()
    assert fetch(f"{venue.url('Ana')}/scores.json")[0] == 403
    assert raw(venue, venue.link("Ana")).view["player"] == 1
    assert fetch(f"{venue.origin}/pages/..%2Fgateway.py")[0] in (403, 404)


def test_a_certificate_serves_the_links_over_https(live, tmp_path):
    need("openssl")
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=show"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    show = live(rig=f"[web]\ncertificate = '{certificate}'\nprivate_key = '{key}'")
    link = Venue(show, "--certificate", str(certificate), "--private-key", str(key)).row("Scores as JSON").link
    assert link.startswith("https://127.0.0.1:")
    assert fetch(link, ssl.create_default_context(cafile=certificate))[0] == 200


def test_a_gateway_that_cannot_start_says_why(live, tmp_path):
    show = live()

    def complaint(*arguments):
        command = [sys.executable, "-P", "-m", "consoles.web", "--port", str(show.port), *arguments]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert ended.returncode == 2 and "Traceback" not in ended.stderr
        return ended.stderr

    assert "absent.pem: the certificate cannot be used" in complaint("--certificate", str(tmp_path / "absent.pem"))
    with socket.create_server(("127.0.0.1", show.port + 2)):
        assert f"port {show.port + 2}, which is in use" in complaint()


def test_reconnecting_over_and_over_is_refused_for_that_link_alone():
    connections = limits.ConnectionLimits()
    connections.mark_verified("ANA")
    connections.mark_verified("BEN")
    with pytest.raises(HTTPTooManyRequests):
        for _ in range(10 * limits.MAX_BURST_MESSAGES):
            with connections.admit("phone", "ANA"):
                pass
    with connections.admit("phone", "BEN"):
        pass
