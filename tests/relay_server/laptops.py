"""Laptops that send whatever a test wants, and phones, for a real relay."""

import asyncio
import threading
from contextlib import suppress

import aiohttp
from nats.aio.client import Client

from showctl.protocol import crowd_wire as wire
from showctl.protocol.relay_wire import (
    ALL_WORKERS,
    LINK_PATH,
    Beat,
    Down,
    Source,
    down_subject,
    pack,
    unpack_up,
    up_subject,
)
from tests.crowd.phones import Phone
from tests.support import PATIENCE, eventually

LOGO, PICTURE = "/files/0a", "/files/0b"


def whole_state(title="Quiz", run="run", **parts):
    origins = ("http://192.0.2.1:7473",)
    branding = wire.Branding(title, "jeopardy", "${amount}", {}, {}, LOGO, {}, (), False, 20, 80, origins)
    setup, door = wire.Setup("THEIRS", branding, (LOGO,), 100), wire.Door("open", False, ())
    return wire.CrowdState(run, 1, True, setup=setup, door=door, **parts)


class Visitors:
    """Whatever connects to one relay. Use it in a `with` block."""

    def __init__(self, relay):
        self.relay, self._loop, self._laptops = relay, asyncio.new_event_loop(), []

    def __enter__(self):
        async def session():
            return aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))

        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.session = self.run(session())
        return self

    def __exit__(self, *_):
        for laptop in self._laptops:
            self.run(laptop.close())
        self.run(self.session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def get(self, path, address=None):
        """The response, with its `body`. None if nothing listens."""

        async def fetch():
            with suppress(aiohttp.ClientConnectionError):
                async with self.session.get((address or self.relay.address) + path) as response:
                    response.body = await response.read()
                    return response

        return self.run(fetch())

    def phone(self, code, address=None, **headers):
        return Phone(self, f"{address or self.relay.address}/{code}", **headers)

    def dial(self, user, password, url=None):
        self._laptops.append(laptop := Laptop(self.run, user))
        self.run(laptop.connect(url or self.relay.address.replace("http", "ws") + LINK_PATH, password))
        return laptop

    def laptop(self, name, state=None):
        """One with a new key, whose show the relay has."""
        key = self.relay.folder.add_key(name)
        eventually(lambda: self.get(f"/{key.code}").status == 200)
        laptop = eventually(lambda: self.try_to_dial(*key))
        self.run(laptop.serve(state or whole_state(name)))
        eventually(lambda: any(not report.needs_state for report in laptop.of(wire.WorkerReport)))
        return laptop

    def try_to_dial(self, *credentials):
        with suppress(ConnectionRefusedError):
            return self.dial(*credentials)
        return None


class Laptop:
    def __init__(self, run, code):
        self.code, self.client, self.errors, self.heard, self._run = code, Client(), [], [], run
        self._beating = None

    async def connect(self, url, password):
        """Raises `ConnectionRefusedError` with the reason."""

        async def note(error):
            self.errors.append(str(error))

        try:
            options = {"allow_reconnect": False, "max_reconnect_attempts": 1, "reconnect_time_wait": 0}
            await self.client.connect(url, user=self.code, password=password, error_cb=note, **options)
        except Exception:
            raise ConnectionRefusedError(*self.errors) from None

    async def listen(self, subject):
        async def hear(message):
            self.heard.append(unpack_up(message.data).message)

        await self.client.subscribe(subject, cb=hear)
        await self.client.flush()

    async def serve(self, state):
        """Sends the state to any worker that asks for it."""

        async def beat():
            taken = 0
            while self.client.is_connected:
                new, taken = self.heard[taken:], len(self.heard)
                if any(getattr(each, "needs_state", False) for each in new):
                    await self._publish(state)
                await self._publish(Beat(state.run, state.number))
                await asyncio.sleep(0.1)

        await self.listen(up_subject(self.code))
        self._beating = asyncio.create_task(beat())

    async def fall_silent(self):
        if self._beating:
            self._beating.cancel()

    async def close(self):
        await self.fall_silent()
        await self.client.close()

    def send(self, message, worker=ALL_WORKERS, code=None):
        self._run(self._publish(message, worker, code))
        self._run(self.client.flush())

    def of(self, kind):
        return [each for each in list(self.heard) if isinstance(each, kind)]

    def let_in(self, phone, name, **fields):
        """Has the phone join."""
        before = len(self.of(wire.Batch))
        phone.send("join", name=name)
        batch = eventually(lambda: [each for each in self.of(wire.Batch)[before:] if each.entries[0].name == name])[0]
        guest = wire.Guest(batch.entries[0].key, 1, name, "", 0, 1, **fields)
        self.send(wire.Receipt("run", batch.worker, batch.number, batch.number, {}, {0: guest}), batch.worker)
        phone.next("joined", name=name)
        return phone

    async def _publish(self, message, worker=ALL_WORKERS, code=None):
        await self.client.publish(down_subject(code or self.code, worker), pack(Down(Source("show", 1), 0, message)))
