"""Stores a snapshot now and then, while the log has nothing else to write."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial

from showctl.controller.alarms import Alarms, Tasks
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.engine.crowd.questions import asked_on_air
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.log.recovery import PACKING_ERRORS
from showctl.log.snapshots import RECORDS_PER_SNAPSHOT, pack
from showctl.log.store import Store
from showctl.log.writer import DISK_ERRORS
from showctl.protocol.base import HEARTBEAT_SECONDS


def keep_snapshots(live: LiveShow, log: CommitQueue, alarms: Alarms) -> None:
    """One that fails is left out, and the next takes in its records."""
    tasks = Tasks(alarms)
    # Only the latest waits for the log to be idle, since each holds the undo entries of a whole game.
    due: deque[Show] = deque(maxlen=1)

    async def keep() -> None:
        # Packing a large crowd takes long enough to hold up a press.
        while live.show.evening.crowd and asked_on_air(live.show):
            await asyncio.sleep(HEARTBEAT_SECONDS)
        # A failing disk has an alarm of its own, and a format may keep something that cannot be packed.
        with suppress(*DISK_ERRORS, *PACKING_ERRORS):
            await asyncio.wrap_future(log.writer.when_idle(partial(_add, due)))

    def published(record: Record) -> None:
        if record.seq % RECORDS_PER_SNAPSHOT == 0:
            due.append(live.show)
            tasks.spawn("A snapshot of the show could not be saved", keep())

    live.record_published.connect(published)


def _add(due: deque[Show], store: Store) -> None:
    if due:
        show, previous = due.pop(), store.last_snapshot()
        store.replace_snapshots(previous, [pack(show, previous)])
