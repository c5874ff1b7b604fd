"""A live show with a crowd and its worker, and phones that a test can wait on."""

import asyncio
import json
import threading

import aiohttp

from tests.crowd.room import PLAIN
from tests.support import PATIENCE, LiveShow, eventually


class Phone:
    """A socket that keeps what it is sent. It does nothing by itself."""

    def __init__(self, crowd, link, **headers):
        self.messages, self.is_closed, self._taken, self._run = [], False, set(), crowd.run
        self.socket = self._run(self._connect(crowd.session, link, headers))

    async def _connect(self, session, link, headers):
        socket = await session.ws_connect(f"{link}/socket", headers=headers)
        self._reading = asyncio.create_task(self._read(socket))
        return socket

    async def _read(self, socket):
        async for message in socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                self.messages.append(json.loads(message.data))
        self.is_closed = True

    def send(self, kind, **fields):
        return self.send_text(json.dumps({"type": kind, **fields}))

    def send_text(self, text):
        self._run(self.socket.send_str(text))
        return self

    def of(self, kind):
        return [each for each in list(self.messages) if each["type"] == kind]

    def next(self, kind, /, **fields):
        """Waits for the first such message that has not been given before."""

        def find():
            wanted = ({"type": kind} | fields).items()
            for place, message in enumerate(list(self.messages)):
                if place not in self._taken and wanted <= message.items():
                    self._taken.add(place)
                    return message
            return None

        try:
            return eventually(find, PATIENCE / 2)
        except AssertionError:
            raise AssertionError(f"no {kind} with {fields} among {self.messages}") from None


class LiveCrowd(LiveShow):
    """`crowd` has the keys of `[crowd]`, and by default no clock. Use it in a `with` block."""

    def __init__(self, folder, crowd=None, **keys):
        plain = {"rules": "tv", "options": PLAIN} if keys.get("format", "jeopardy") == "jeopardy" else {}
        super().__init__(folder, crowd={"seconds": 0} | (crowd or {}), **plain | keys)
        self.worker, self._loop = None, asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.session = self.run(_session())
        try:
            self.start()
            self.start_worker()
            self.crew = self.listen()
            self.link = self.crew.sections["Crowd"].links["crowd"]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.run(self.session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self.close()

    def start_worker(self):
        self.worker = self.start_part("consoles.crowd")

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def phone(self, link=None, **headers):
        """Waits for the worker to listen."""

        def connect():
            try:
                return Phone(self, link or self.link, **headers)
            except aiohttp.ClientConnectionError:
                return None

        return eventually(connect)

    def guest(self, name, **fields):
        """A phone that has joined. It has `token`."""
        phone = self.phone().send("join", name=name, **fields)
        phone.token = phone.next("joined")["token"]
        return phone

    def get(self, path):
        """The status and the body at this path of the worker."""

        async def fetch():
            async with self.session.get(self.link.rpartition("/")[0] + path) as response:
                return response.status, await response.read()

        return self.run(fetch())


async def _session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
