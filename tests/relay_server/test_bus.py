import asyncio

import psutil

from harness import free_port
from showctl.relay.bus import Bus
from showctl.relay.nats_server import find_nats_server, nats_settings, start_nats_server
from showctl.relay.settings import RelaySettings
from tests.marks import needs_linux
from tests.support import PATIENCE, need


@needs_linux("a relay")
def test_a_worker_that_is_writing_when_nats_dies_connects_again(tmp_path):
    need("nats-server")
    settings = RelaySettings(str(tmp_path), "", None, 0, None, None, "127.0.0.1", free_port())
    (file := tmp_path / "nats.conf").write_bytes(nats_settings(settings, "password", []))
    bus = Bus(settings, "password")

    async def until(is_connected):
        while bus.is_connected != is_connected:
            await asyncio.sleep(0.01)

    async def write(turns):
        for _ in range(turns):
            bus.publish("answers", b"An answer")
            await asyncio.sleep(0)

    async def lose_it_at_each_turn_of_the_loop():
        running = asyncio.create_task(bus.run())
        for turns in range(5):
            with start_nats_server(find_nats_server(), file) as server:
                await until(True)
                # What it leaves unread makes the connection end with a reset.
                psutil.Process(server.pid).suspend()
                await write(20)
                server.kill()
                server.wait()
                await write(turns)
                await until(False)
        assert not running.done()

    asyncio.run(asyncio.wait_for(lose_it_at_each_turn_of_the_loop(), PATIENCE))
