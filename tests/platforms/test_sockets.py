"""Ports, adapters and event loops, which differ between Linux, Windows and macOS."""

import asyncio
import errno
import socket
import subprocess
import sys
from contextlib import ExitStack

import ifaddr
import psutil
import pytest

from consoles.event_loops import ZeroMQSelector, crowd_loop, next_connection
from showctl.client.open_files import allow_many_open_files
from showctl.controller.joining import adapters
from showctl.controller.joining.adapters import Adapter, find_adapters, named
from showctl.controller.router import check_port
from showctl.devices.osc import sockets
from showctl.devices.osc.framing import SlipFraming
from showctl.errors import Unusable
from showctl.ports import require_free_port, socket_trouble
from tests.marks import needs_linux
from tests.support import PATIENCE, eventually

MORE_THAN_SELECT_TAKES = 600


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_port_is_taken_on_whichever_address_it_is_held(host, port):
    with socket.create_server((host, port)), pytest.raises(Unusable, match=r"\(Address already in use\)"):
        check_port(port)
    require_free_port(port)


def test_a_port_is_tried_on_both_addresses(monkeypatch, port):
    """Linux would refuse either, and macOS refuses only the same one."""
    tried = []
    monkeypatch.setattr(socket.socket, "bind", lambda probe, address: tried.append(address))
    require_free_port(port)
    assert tried == [("127.0.0.1", port), ("0.0.0.0", port)]


def test_a_socket_error_has_words():
    assert "unreachable" in socket_trouble(errno.ENETUNREACH).lower()
    assert [socket_trouble(10013), socket_trouble(10055)] == ["In use, or reserved by Windows", "Windows error 10055"]


@pytest.mark.parametrize("make_loop", [lambda: asyncio.SelectorEventLoop(ZeroMQSelector()), crowd_loop])
def test_a_server_answers_on_more_than_512_sockets(make_loop):
    class Echo(asyncio.Protocol):
        def connection_made(self, transport):
            self.data_received = transport.write
            cleanup.callback(transport.abort)

    def talk(port):
        phones = [
            cleanup.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            for _ in range(MORE_THAN_SELECT_TAKES)
        ]
        for phone in phones:
            phone.send(b"!")
        return b"".join(phone.recv(1) for phone in phones)

    async def serve():
        server = await asyncio.get_running_loop().create_server(Echo, "127.0.0.1", 0, backlog=1000)
        with cleanup:
            cleanup.callback(server.close)
            return await asyncio.to_thread(talk, server.sockets[0].getsockname()[1])

    allow_many_open_files()
    cleanup = ExitStack()
    with asyncio.Runner(loop_factory=make_loop) as runner:
        assert runner.run(serve()) == b"!" * MORE_THAN_SELECT_TAKES


def test_a_phone_that_gives_up_does_not_end_the_accepting():
    gone, closed = OSError(), OSError()
    gone.winerror = 64
    outcomes = [gone, "a phone", closed]

    async def accept():
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with asyncio.Runner() as runner:
        assert runner.run(next_connection(accept)) == "a phone"
        with pytest.raises(OSError):
            runner.run(next_connection(accept))


@needs_linux("another process's limits")
def test_the_gateway_and_the_controller_are_not_held_to_256_files(live):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        show = live()
        parts = [psutil.Process(each.pid) for each in (show.process, show.start_part("consoles.web"))]
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    eventually(lambda: all(each.rlimit(psutil.RLIMIT_NOFILE)[0] > 1000 for each in parts))


@pytest.mark.parametrize(("system", "option"), [("linux", (18, 4000)), ("win32", (5, 4)), ("darwin", (0x80, 4))])
def test_every_system_gives_up_on_an_unplugged_desk(monkeypatch, system, option):
    class Writer:
        options = ()

        def get_extra_info(self, name):
            return self

        def setsockopt(self, *option):
            self.options += (option,)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        sockets.TcpSocket(None, writer := Writer(), SlipFraming())
    assert (socket.IPPROTO_TCP, *option) in writer.options


def adapters_on(monkeypatch, system, *listed):
    found = [ifaddr.Adapter(device, device, [ifaddr.IP(address, 24, name)]) for device, name, address in listed]
    with monkeypatch.context() as patch:
        patch.setattr(ifaddr, "get_adapters", lambda: found)
        patch.setattr(sys, "platform", system)
        return find_adapters()


def test_an_adapter_on_windows_answers_to_its_name_and_to_its_make(monkeypatch):
    wifi, cable, virtual = found = adapters_on(
        monkeypatch,
        "win32",
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 3", "192.168.56.1"),
        ("Realtek USB GbE Family Controller", "Ethernet 2", "10.101.0.5"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN", "192.168.1.20"),
    )
    assert (str(wifi), virtual.name) == ("WLAN (192.168.1.20)", "Ethernet 3")
    assert named(found, "Wi-Fi") == wifi
    assert named(found, "ethernet 2") == named(found, "Realtek USB GbE Family Controller") == cable
    assert named(found, "") is None


def test_an_adapter_on_macos_answers_to_its_name_and_to_its_device(monkeypatch):
    listing = b"\nHardware Port: Ethernet\nDevice: en0\nEthernet Address: N/A\n\nHardware Port: Wi-Fi\nDevice: en1\n"
    monkeypatch.setattr(subprocess, "check_output", lambda *arguments, **keywords: listing)
    adapters._mac_names.cache_clear()
    found = adapters_on(monkeypatch, "darwin", ("en0", "en0", "10.101.0.5"), ("en1", "en1", "192.168.1.20"))
    adapters._mac_names.cache_clear()
    assert found == [Adapter("Wi-Fi", "192.168.1.20", "en1"), Adapter("Ethernet", "10.101.0.5", "en0")]
    assert [named(found, "Wi-Fi"), named(found, "en0")] == found
