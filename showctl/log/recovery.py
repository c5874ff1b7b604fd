"""Reads a log to go on with it, or begins a new one."""

import pickle
import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct, field

from showctl.engine import fold
from showctl.engine.director import first_record
from showctl.engine.evening import replanned
from showctl.engine.records import Replanned, SlidesReloaded
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.log.history import History
from showctl.log.reader import LogReader
from showctl.log.rows import command_ids, from_row, to_row
from showctl.log.snapshots import RECORDS_PER_SNAPSHOT, Snapshot, code_fingerprint, pack, unbroken, unpack
from showctl.log.store import Store, create_log

COMMAND_IDS_KEPT = 10_000
"""A command that is sent again within this many others is answered, and not carried out twice."""
PACKING_ERRORS = (pickle.PickleError, TypeError, AttributeError)


class Recovered(Struct):
    show: Show
    time: float = 0
    answered: dict[str, int] = {}
    """The record that answered each command id, oldest first."""
    resumed: bool = False
    aside: Path | None = None
    """The log that a new one took the place of."""
    damage: str = ""
    history: History = field(default_factory=History)
    """Empty for a replay."""
    crashed: bool = False
    """The controller that last had the log never closed it."""
    alarms: tuple[str, ...] = ()
    notice: str = ""
    """For whoever started the show."""


def begin_log(path: Path, plan: ShowPlan) -> Recovered:
    record = first_record(secrets.token_hex(8), plan, time.time())
    show = fold.begin(record)
    history = History([to_row(record, plan)])
    return Recovered(show, aside=create_log(path, history.rows()), history=history)


def resume_log(path: Path) -> Recovered:
    """Checks every record, and folds those after the last snapshot."""
    reader = LogReader(path)
    history = History(reader.rows())
    damage = reader.damage and f"{reader.damage} The original is now {create_log(path, history.rows())}."
    show = fold_and_snapshot(path, history.last)
    now = show.time if damage else max(show.time, reader.pulse)
    return Recovered(show, now, _answered(history), True, damage=damage, history=history, crashed=reader.left_open)


def recover(history: History) -> Recovered:
    """Folds a log that is only in memory."""
    show = fold.begin(from_row(history.row(1), None))
    for row in history.rows(1):
        show = fold.advance(show, from_row(row, show.plan))
    return Recovered(show, show.time, _answered(history), True, history=history)


def _answered(history: History) -> dict[str, int]:
    newest_first = map(history.row, range(history.last, 0, -1))
    answering = list(islice((row for row in newest_first if '"ids":' in row[2]), COMMAND_IDS_KEPT))
    return {command_id: row[0] for row in reversed(answering) for command_id in command_ids(row)}


def fold_and_snapshot(path: Path, last: int) -> Show:
    """The state after a log's `last` record. It stores the snapshots that the log lacks, if the disk allows."""
    reader = LogReader(path)
    _, first = next(reader.shows())
    stored = reader.snapshots()
    restored = _restored(reader, first.plan, stored, last)
    show, previous = (restored, restored.seq) if restored else (first, 0)
    due = []
    for _, show in reader.shows(show):  # noqa: B020 (it starts from the old value)
        if show.seq % RECORDS_PER_SNAPSHOT == 0:
            due.append(show)
    packed = []
    # A format may keep something in its state that cannot be packed.
    with suppress(*PACKING_ERRORS):
        packed = list(map(pack, due, (previous, *(each.seq for each in due))))
    if packed or (stored and stored[-1].seq > previous):
        with suppress(sqlite3.Error), closing(Store(path)) as store:
            store.replace_snapshots(previous, packed)
    return show


def _restored(reader: LogReader, plan: ShowPlan, stored: Sequence[Snapshot], last: int) -> Show | None:
    if not stored or not (chain := list(unbroken(stored, code_fingerprint(plan), last))):
        return None
    try:
        show = unpack(chain)
    except Exception:
        # Whatever is wrong with a snapshot, the records still have it all.
        return None
    for seq in dict.fromkeys(show.evening.replanned):
        for event in from_row(next(reader.rows(seq - 1)), plan).events:
            plan = replanned(plan, event) if isinstance(event, Replanned | SlidesReloaded) else plan
    return show.but(evening=show.evening.but(plan=plan))
