"""A record as the log keeps it: JSON, beside the version of the format that wrote its events."""

import zlib
from functools import cache
from typing import Any

import msgspec

from showctl.engine.encoding import event_type
from showctl.engine.format import AnyFormat
from showctl.engine.records import Record
from showctl.engine.registry import find_format
from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable
from showctl.protocol.following import Row

APPLICATION_ID = 0x53484F57
VERSION = 2
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE IF NOT EXISTS records (
    seq INTEGER PRIMARY KEY, version INTEGER NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS pulse (one INTEGER PRIMARY KEY, time REAL NOT NULL);
CREATE TABLE IF NOT EXISTS running (one INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS snapshots (
    seq INTEGER PRIMARY KEY, previous INTEGER NOT NULL, code TEXT NOT NULL, body BLOB NOT NULL,
    checksum INTEGER NOT NULL
);
"""
_encode = msgspec.json.Encoder().encode


class _Outline(msgspec.Struct):
    game: int
    events: tuple[msgspec.Raw, ...] = ()


class _Opening(msgspec.Struct):
    plan: ShowPlan


class _Answers(msgspec.Struct):
    ids: tuple[str, ...] = ()


def command_ids(row: Row) -> tuple[str, ...]:
    """Those that the record answers, without the cost of reading its events."""
    return msgspec.json.decode(row[2], type=_Answers).ids


def checksum(body: bytes) -> int:
    return zlib.crc32(body)


def to_row(record: Record, plan: ShowPlan) -> Row:
    return record.seq, find_format(plan.games[record.game - 1].format).version, _encode(record).decode()


def from_row(row: Row, plan: ShowPlan | None) -> Record:
    """`plan` is None for the first row, which holds it."""
    _, version, body = row
    if plan is None:
        plan = msgspec.json.decode(msgspec.json.decode(body, type=_Outline).events[0], type=_Opening).plan
    number = msgspec.json.decode(body, type=_Outline).game if len(plan.games) > 1 else 1
    name = plan.games[number - 1].format
    try:
        rules = find_format(name)
    except KeyError:
        raise Unusable(f"it plays the format '{name}', which is not installed. Install it first.") from None
    if version > rules.version:
        raise Unusable(f"it was written by a newer version of the format '{name}'. Upgrade to open it.")
    if version < rules.version:
        fields = msgspec.json.decode(body)
        fields["events"] = [rules.upgrade(event, version) for event in fields.get("events", ())]
        body = _encode(fields).decode()
    return _decoder(rules).decode(body)


@cache
def _decoder(rules: AnyFormat) -> msgspec.json.Decoder[Record]:
    events: Any = tuple[event_type(rules), ...]  # type: ignore[misc]
    shape: Any = msgspec.defstruct("Record", [("events", events, ())], bases=(Record,), kw_only=True, frozen=True)
    return msgspec.json.Decoder(shape)
