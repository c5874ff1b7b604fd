"""Stores a snapshot now and then, while the log has nothing else to write."""

from functools import partial

from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.log.snapshots import RECORDS_PER_SNAPSHOT, pack
from showctl.log.store import Store


def keep_snapshots(live: LiveShow, log: CommitQueue) -> None:
    """One that fails is left out, and the next takes in its records."""

    def published(record: Record) -> None:
        if record.seq % RECORDS_PER_SNAPSHOT == 0:
            log.writer.when_idle(partial(_add, live.show))

    live.record_published.connect(published)


def _add(show: Show, store: Store) -> None:
    previous = store.last_snapshot()
    store.replace_snapshots(previous, [pack(show, previous)])
