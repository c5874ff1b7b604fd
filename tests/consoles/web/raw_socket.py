"""A client that speaks to the gateway without our pages, and keeps all that it is sent."""

import asyncio
import json
import secrets
import threading
from time import perf_counter

import aiohttp

from tests.support import PATIENCE, eventually


class RawSocket:
    def __init__(self, address, link, device="device", origin=...):
        self.frames = []
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self._wait(self._open(f"{address}/{link}/socket?device={device}", address if origin is ... else origin))
        except aiohttp.ClientError:
            self.close()
            raise

    @property
    def closed(self):
        return self._reading.done()

    @property
    def view(self):
        return eventually(lambda: self.of("view"))[-1]["view"]

    def of(self, kind):
        return [message for message in map(json.loads, list(self.frames)) if message["type"] == kind]

    def send(self, *texts):
        async def send():
            for text in texts:
                await self._socket.send_str(text)

        self._wait(send())

    def stamped(self, **message):
        beat = eventually(lambda: self.of("heartbeat"))[-1]
        return json.dumps({"run": beat["run"], "beat": beat["time"]} | message)

    def order(self, *words):
        """Gives the refusal, which is empty if it was carried out."""
        order_id = secrets.token_hex(8)
        self.send(self.stamped(type="order", id=order_id, words=words))
        return eventually(lambda: [reply for reply in self.of("reply") if reply["id"] == order_id])[0]["refusal"]

    def close(self):
        self._wait(self._session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _wait(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    async def _open(self, url, origin):
        self._session = aiohttp.ClientSession()
        self._socket = await self._session.ws_connect(url, origin=origin)
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self._socket:
            self.frames.append(frame.data)
            if (message := json.loads(frame.data))["type"] == "heartbeat":
                await self._socket.send_json({"type": "echo", "beat": message["time"], "clock": perf_counter()})
