"""Clients and controllers of different releases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import zmq

from showctl.client import Refusal, connect
from showctl.client.keys import make_keyring
from showctl.protocol import codec
from showctl.protocol.base import PROTOCOL_VERSION
from showctl.protocol.messages import Heartbeat, Hello, Rejected
from tests.controller.test_controller import wire
from tests.support import PATIENCE, eventually


def first_release_hello(role):
    return {"type": "hello", "role": role, "name": "", "link": "", "device": ""}


def test_a_client_of_the_first_release_is_served(live):
    with wire(live()) as client:
        client.send(first_release_hello("producer"))
        assert not client.order("first", "next", client.expect(Heartbeat)).refusal


def test_a_newer_client_is_told_to_upgrade_the_show(live):
    with wire(live()) as client:
        client.send(Hello("producer", version=PROTOCOL_VERSION + 1))
        assert client.expect(Rejected).reason.endswith("Upgrade showctl on the show's machine.")


def test_a_standby_of_the_first_release_is_told_to_upgrade_and_so_are_the_crew(live):
    show = live()
    crew = show.listen()
    with wire(show, "standby") as standby:
        standby.send(first_release_hello("standby"))
        reason = standby.expect(Rejected).reason
    assert reason.endswith("Upgrade showctl on the standby's machine.")
    assert reason in eventually(lambda: crew.alarms)[0]


def test_a_controller_of_the_first_release_is_named_as_the_one_to_upgrade(port):
    heartbeat = {"type": "heartbeat", "run": "a", "show": "b", "epoch": 1, "time": 0.0}
    with zmq.Context() as context, context.socket(zmq.ROUTER) as router, ThreadPoolExecutor() as pool:
        router.curve_secretkey, router.curve_server = make_keyring(port).server.secret.encode(), True
        router.linger, router.rcvtimeo = 0, PATIENCE * 1000
        router.bind(f"tcp://127.0.0.1:{port}")
        connecting = pool.submit(connect, port=port, timeout=PATIENCE)
        router.send_multipart([router.recv_multipart()[0], codec.encode(heartbeat)])
        with pytest.raises(Refusal, match="Upgrade showctl on the show's machine"):
            connecting.result()
