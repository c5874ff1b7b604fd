"""Carries one show's crowd between its controller and a relay, and dials again whenever the connection is lost."""

import asyncio
from collections import deque
from contextlib import suppress
from random import uniform
from statistics import median
from time import monotonic

from msgspec import structs
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import MaxPayloadError

from showctl.client.connection import ControllerConnection
from showctl.client.relay.dialling import HANG_UP_SECONDS, KEY_IN_USE, NETWORK_ERRORS, dial, require_relay
from showctl.client.relay.testing import time_as_a_phone
from showctl.client.relay.workers import Workers
from showctl.diagnostics.logs import diagnostics
from showctl.errors import Unusable
from showctl.protocol.crowd_wire import CrowdFile, CrowdState, Receipt
from showctl.protocol.relay_link import RelayAccess, RelayReport
from showctl.protocol.relay_wire import (
    ALL_WORKERS,
    BEAT_SECONDS,
    MAX_PAYLOAD_BYTES,
    SILENT_SECONDS,
    Beat,
    ClockTold,
    Down,
    Ended,
    Source,
    down_subject,
    pack,
    up_subject,
)

REDIAL_SECONDS = 0.3, 1.0
RETEST_SECONDS = 15
DELAYS_KEPT = 5
UNSERVED_BEATS = SILENT_SECONDS / BEAT_SECONDS + 2
"""For that long, the workers may still follow a show that has stopped. Beats leave out this process's own freezes."""
MAX_UNSENT_MESSAGES = 500
LOST = "The connection to the relay was lost. Check this computer’s internet."
NO_WORKERS = "The relay is connected, but none of its workers is running. If this lasts, tell the relay’s owner."
REPLACED = "The relay follows the other laptop, which has taken this show over."


class RelayLink:
    """It runs from when it is made until `close`."""

    def __init__(self, access: RelayAccess, controller: ControllerConnection, state: Beat) -> None:
        """`state` names the last one that the controller has sent."""
        self.access = access
        self._controller, self._state = controller, state
        self._client: Client | None = None
        self._workers = Workers(controller.post, self._send)
        self._unsent: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(MAX_UNSENT_MESSAGES)
        self._report = RelayReport(access.link)
        self._unserved_beats = 0
        self._has_workers = asyncio.Event()
        self.task = asyncio.create_task(self._run())
        """It ends only by a fault of ours."""

    def hear_controller(self, message: CrowdState | Receipt | CrowdFile) -> None:
        match message:
            case CrowdState():
                self._state = Beat(message.run, message.number)
                self._send(message)
            case Receipt():
                self._send(message, message.worker)
            case CrowdFile() if self._workers.needs(message):
                self._send(message)

    async def close(self, *, has_ended: bool) -> None:
        """With `has_ended`, the relay is told to drop all that it has of the show."""
        if has_ended and self._client and (beat := self._controller.heartbeat):
            ended = pack(Down(Source(beat.show, beat.epoch), beat.time, Ended()))
            with suppress(*NETWORK_ERRORS):
                async with asyncio.timeout(HANG_UP_SECONDS):
                    client, self._client = self._client, None
                    await client.publish(down_subject(self.access.code), ended)
                    await client.flush()
        self.task.cancel()
        await asyncio.wait([self.task])

    @property
    def _source(self) -> Source | None:
        """None unless the controller answers, and runs the show."""
        beat = self._controller.heartbeat
        return Source(beat.show, beat.epoch) if beat and beat.active and self._controller.live else None

    def _send(self, message: CrowdState | Receipt | CrowdFile | Beat | ClockTold, worker: str = ALL_WORKERS) -> None:
        """Drops what cannot go now. The workers ask again for whatever they miss."""
        if self._client and (source := self._source) and not self._unsent.full():
            payload = pack(Down(source, self._controller.show_time(), message))
            self._unsent.put_nowait((down_subject(self.access.code, worker), payload))

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stay_connected())
            while True:
                self._send(self._state)
                self._controller.post(self._present_report())
                await asyncio.sleep(BEAT_SECONDS)

    def _present_report(self) -> RelayReport:
        if self._client is None:
            return self._report
        report, source, other = self._workers.counted_in(self._report), self._source, self._workers.other_source
        if report.workers:
            self._has_workers.set()
        self._unserved_beats = 0 if report.workers or source is None else self._unserved_beats + 1
        if source and self._unserved_beats > UNSERVED_BEATS:
            trouble = NO_WORKERS if other is None else REPLACED if other.show == source.show else KEY_IN_USE
            return structs.replace(report, trouble=trouble)
        return report

    async def _stay_connected(self) -> None:
        while True:
            try:
                await require_relay(self.access)
                while True:
                    began = monotonic()
                    async with dial(self.access) as client:
                        await self._serve(client)
                    self._note_trouble(LOST)
                    # At once, unless the relay keeps hanging up.
                    await asyncio.sleep(began + uniform(*REDIAL_SECONDS) - monotonic())
            except Unusable as error:
                self._note_trouble(str(error))
                await asyncio.sleep(uniform(*REDIAL_SECONDS))

    def _note_trouble(self, trouble: str) -> None:
        if trouble != self._report.trouble:
            diagnostics.info(trouble)
        self._report = RelayReport(self.access.link, trouble)

    async def _serve(self, client: Client) -> None:
        """Returns when the connection has closed or fallen silent."""

        async def hear(message: Msg) -> None:
            self._workers.take(message.data, self._source)

        diagnostics.info("Connected to the relay")
        self._workers, self._unserved_beats = Workers(self._controller.post, self._send), 0
        self._unsent, self._report = asyncio.Queue(MAX_UNSENT_MESSAGES), RelayReport(self.access.link)
        self._has_workers.clear()
        try:
            await client.subscribe(up_subject(self.access.code), cb=hear, pending_bytes_limit=MAX_PAYLOAD_BYTES)
            self._client = client
            self._send(self._state)
            async with asyncio.TaskGroup() as group:
                tasks = list(map(group.create_task, (self._publish(client), self._measure(client), self._test())))
                while client.is_connected and monotonic() - self._workers.heard_at < SILENT_SECONDS:
                    await asyncio.sleep(0.05)
                for task in tasks:
                    task.cancel()
        except* NETWORK_ERRORS as errors:
            diagnostics.info("The connection failed: %r", errors.exceptions[0])
        finally:
            self._client = None

    async def _publish(self, client: Client) -> None:
        while True:
            subject, payload = await self._unsent.get()
            try:
                await client.publish(subject, payload)
            except MaxPayloadError:
                diagnostics.warning("A message of %d bytes is too large for the relay", len(payload))

    async def _measure(self, client: Client) -> None:
        """A ping may wait long behind a picture, so only silence ends the connection."""
        round_trips: deque[float] = deque(maxlen=DELAYS_KEPT)
        while True:
            began = monotonic()
            await client.flush(timeout=60)
            self._workers.heard_at = monotonic()
            round_trips.append(monotonic() - began)
            self._report = structs.replace(self._report, delay_seconds=median(round_trips) / 2)
            await asyncio.sleep(BEAT_SECONDS)

    async def _test(self) -> None:
        """One failure is tried again before the crew hear of it, since it may have met a worker that was restarting."""
        await self._has_workers.wait()
        has_failed = False
        while True:
            try:
                seconds, has_failed = await time_as_a_phone(self.access), False
                self._report = structs.replace(self._report, test_seconds=seconds, test_trouble="")
            except Unusable as error:
                if has_failed:
                    self._report = structs.replace(self._report, test_seconds=None, test_trouble=str(error))
                has_failed = True
            await asyncio.sleep(1 if has_failed else RETEST_SECONDS)
