"""The real controller, through real sockets."""

from contextlib import contextmanager

import msgspec
import psutil
import pytest
import zmq

from showctl.client import Refusal, Unreachable
from showctl.client.controller_socket import ControllerSocket
from showctl.client.keys import Credentials, KeyPair, find_credentials, private_path
from showctl.log.reader import LogReader
from showctl.protocol import codec
from showctl.protocol.base import PROTOCOL_VERSION
from showctl.protocol.messages import Heartbeat, Hello, Order, Rejected, Reply, Status, Viewed
from tests.marks import WINDOWS, needs_linux, needs_more_than_wine
from tests.support import PATIENCE, eventually, install_format

TELEVISION = {"rules": "tv", "options": {"daily_doubles": [["B1"], 0], "buzz_seconds": 0, "response_seconds": 0}}


class Wire:
    """A bare socket, which sends exactly what a test tells it to."""

    def __init__(self, line):
        self.line = line

    def expect(self, kind):
        while True:
            assert self.line.socket.poll(PATIENCE * 1000)
            if isinstance(message := self.line.receive(), kind):
                return message

    def send(self, message):
        self.line.socket.send(codec.encode(message))

    def join(self, role="producer"):
        self.send(Hello(role, version=PROTOCOL_VERSION))
        return self.expect(Heartbeat | Rejected)

    def order(self, command_id, line, beat=None):
        beat = beat or self.join()
        self.send(Order(command_id, tuple(line.split()), beat.run, beat.time))
        return self.expect(Reply)


@contextmanager
def wire(show, key="producer"):
    with zmq.Context() as context:
        line = ControllerSocket(context, find_credentials(key, show.port) if isinstance(key, str) else key)
        try:
            yield Wire(line)
        finally:
            line.socket.close(linger=0)


def test_a_late_joiner_gets_its_own_view_and_no_secret(live):
    show = live(**TELEVISION).play("until pick; pick A1")
    assert show.client("host").view.stage.card.response == "Response 1-A1"
    for role in ("audience", "output", "player:Ben"):
        view = show.client(role).view
        assert view.stage.card.text == "Clue 1-A1" and b"Response" not in msgspec.json.encode(view)


def test_a_repeated_hello_gets_the_view_and_the_status_again(live):
    with wire(live()) as producer:
        for _ in range(3):
            producer.join()
            assert producer.expect(Viewed).view.role == "producer"
            assert producer.expect(Status).sections


def test_rights_follow_the_key_and_not_the_claim(live):
    show = live()
    with wire(show, "audience") as audience:
        assert isinstance(audience.join("host"), Rejected)
        assert "may not" in audience.order("a", "next", audience.join("audience")).refusal
    with pytest.raises(Refusal, match="crew"):
        show.client("audience").state()
    assert show.state().phase == "titles"


def test_an_unknown_key_gets_no_connection(live):
    show = live()
    with wire(show, Credentials(find_credentials("host", show.port).endpoint, KeyPair.new())) as stranger:
        with stranger.line.socket.get_monitor_socket(zmq.EVENT_HANDSHAKE_FAILED_AUTH) as monitor:
            stranger.line.socket.connect(f"tcp://localhost:{show.port}")
            assert monitor.poll(PATIENCE * 1000)
            stranger.line.socket.disable_monitor()
        assert not stranger.line.socket.poll(0)


@needs_more_than_wine("a list of another process's sockets")
def test_it_listens_on_loopback_only_and_its_keys_are_private(live):
    show = live()
    listening = [each for each in psutil.Process(show.process.pid).net_connections() if each.status == "LISTEN"]
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
    assert WINDOWS or private_path(f"keys-{show.port}.json").stat().st_mode & 0o077 == 0


def test_a_repeated_command_is_answered_and_not_applied_even_after_a_kill(live):
    show = live()
    with wire(show) as client:
        first = client.order("once", "adjust Ana 5")
        assert client.order("once", "adjust Ana 5") == first
    show.kill()
    show.start()
    with wire(show) as client:
        assert client.order("once", "adjust Ana 5") == first
    assert show.state().scores["Ana"] == 1005


def test_a_command_that_names_an_old_heartbeat_is_refused(live):
    show = live()
    with wire(show) as client:
        old = client.join()
        eventually(lambda: client.expect(Heartbeat).time > old.time + 1.6)
        assert "connection was lost" in client.order("late", "next", old).refusal
    assert show.state().phase == "titles"


def test_malformed_messages_are_dropped_and_counted(live):
    show = live()
    crew = show.listen()
    with wire(show) as client:
        client.join()
        for frame in (b"", b"\xc1", b"\x91" * 5000, codec.encode({"type": "order"}), codec.encode(Reply("x"))):
            client.line.socket.send(frame)
        client.line.socket.send_multipart([b"two", b"frames"])
        assert not client.order("good", "next").refusal
    eventually(lambda: any(row.detail == "6 dropped" for row in crew.sections["System"].rows))


def test_a_killed_show_comes_back_mid_clue_with_its_wager_and_time_and_clients_rejoin(live):
    show = live(rules="tv", options={"daily_doubles": [["B1"], 0], "response_seconds": 600})
    host = show.listen("host")
    began = show.play("until pick; pick B1; wager Ana 700").producer.view.time
    reader = LogReader(show.log)
    eventually(lambda: list(reader.rows()) and reader.pulse > began + 0.2)
    show.kill()
    eventually(lambda: not host.link.live)
    with pytest.raises(Unreachable):
        host.link.submit(["right"]).result()
    show.start()
    view = eventually(lambda: host.link.live and host.link.view.timer.since is None and host.link.view)
    assert 500 < view.timer.left < 599.9
    assert show.play("right").state().scores["Ana"] == 700


def test_resuming_by_hand_warns_if_the_show_file_has_changed(live, capfd):
    show = live()

    def warns(**settings):
        show.stop()
        capfd.readouterr()
        show.start(**settings).stop()
        return "--fresh" in capfd.readouterr().err

    assert not warns()
    show.path.write_text(show.path.read_text().replace("Ana", "Al"))
    assert not warns(restarted=True)
    assert warns() and warns()
    assert not warns(fresh=True) and not warns()


def test_open_buzzers_come_back_closed(live):
    show = live(**TELEVISION).play("until pick; pick A1; arm")
    show.kill()
    show.start().play("buzz Ben; expect responding none; arm; buzz Ben")
    assert show.state().responding == "Ben"


def test_timers_run_on_the_live_clock(live):
    show = live(rules="tv", options={"daily_doubles": [0, 0], "buzz_seconds": 0.1}).play("until pick; pick A1; arm")
    assert show.producer.wait_for(lambda view: view.phase == "closed", PATIENCE).stage.card.revealed


def test_what_is_sent_to_a_frozen_controller_does_not_happen_when_it_wakes(live):
    show = live()
    with wire(show) as client:
        beat = client.join()
        host = show.listen("host")
        show.freeze()
        client.send(Order("frozen", ("next",), beat.run, beat.time))
        eventually(lambda: not host.link.live and host.link.show_time() > beat.time + 2)
        show.thaw()
        assert client.expect(Reply).refusal
    assert show.state().phase == "titles"


@needs_linux("a limit on another process's file sizes")
def test_with_a_full_disk_the_show_goes_on_under_an_alarm_and_the_log_catches_up(live):
    show = live(**TELEVISION).play("until pick")
    crew, process = show.listen("host"), psutil.Process(show.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    assert not show.play("pick A1; arm; buzz Ben").producer.send("right").durable
    eventually(lambda: any("NOT BEING SAVED" in alarm for alarm in crew.alarms))
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    eventually(lambda: not crew.alarms)
    show.kill()
    assert LogReader(show.log).show().game.scores[2] == 200


FAULTY = """
from showctl.formats.jeopardy import Jeopardy

class Faulty(Jeopardy):
    def decide(self, game, command, chance):
        return 1 / 0 if command.verb == "end-round" else super().decide(game, command, chance)

    def view(self, game, viewer):
        return 1 / 0 if game.phase == "reading" else super().view(game, viewer)
"""


def test_a_fault_in_a_format_raises_an_alarm_and_the_show_goes_on(live, tmp_path, monkeypatch):
    install_format(tmp_path, monkeypatch, FAULTY)
    show = live(format="faulty", **TELEVISION).play("until pick; refuse end-round; pick A1")
    crew = show.listen()
    eventually(lambda: len([alarm for alarm in crew.alarms if "ZeroDivisionError" in alarm]) == 2)
    assert show.play("undo; clear-alarms").producer.view.stage.board
