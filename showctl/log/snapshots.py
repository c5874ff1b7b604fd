"""States stored beside the records, so that a long log resumes quickly. They are disposable: any doubt drops them.

Each holds only the undo entries that are newer than the snapshot before it. The older ones stay packed until an undo
reaches them.
"""

import io
import pickle
import sys
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, structs

import showctl
from showctl.engine.format import AnyFormat
from showctl.engine.records import Record
from showctl.engine.registry import find_format, rules_of
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show, UndoEntry
from showctl.engine.side_game import SIDE_GAME
from showctl.protocol.theme import Theme

RECORDS_PER_SNAPSHOT = 500
BUILD_STRUCT = Theme().__reduce__()[0]
"""msgspec's function that unpickles a struct with keyword-only fields. Its name differs between versions."""
EntryId = tuple[int, int]
"""An undo entry's `stacked`, and its step's record."""


class Snapshot(NamedTuple):
    seq: int
    previous: int
    """The snapshot that it follows, or 0."""
    code: str
    """See `code_fingerprint`."""
    body: bytes


def code_fingerprint(plan: ShowPlan) -> str:
    """Changes with the source of the engine or of the show's formats, which decide what a state is."""
    return _fingerprint(tuple(sorted({game.format for game in plan.games})))


@cache
def _fingerprint(formats: tuple[str, ...]) -> str:
    package = Path(showctl.__file__).parent
    sources = [path for folder in ("engine", "formats", "protocol") for path in (package / folder).rglob("*.py")]
    for name in formats:
        module = Path(sys.modules[type(find_format(name)).__module__].__file__ or "")
        sources += module.parent.rglob("*.py") if module.stem == "__init__" else [module]
    return sha256(b"".join(path.read_bytes() for path in sorted({*sources, Path(__file__)}))).hexdigest()


def pack(show: Show, previous: int) -> Snapshot:
    """Leaves out the plan, which can be large, and which the records have."""
    steps, below = _flattened(show.steps, previous)
    bare = show.but(evening=show.evening.but(plan=None), steps=None, undone=None)
    packed = io.BytesIO()
    pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
    names = {rules_of(game): (game.format, game.by_crowd) for game in show.plan.games} | {SIDE_GAME: ("", False)}
    pickler.dispatch_table = {type(rules): lambda each: (_format, names[each]) for rules in names}
    pickler.dump((bare, steps, below, _flattened(show.undone, 0)[0]))
    return Snapshot(show.seq, previous, code_fingerprint(show.plan), zlib.compress(packed.getvalue(), 1))


def unpack(chain: Sequence[Snapshot]) -> Show:
    """The last state of an unbroken chain, without its plan."""
    bare, steps, below, undone = _load(chain[-1])
    show: Show = bare.but(steps=_stacked(steps, below, chain), undone=_stacked(undone, None, chain))
    return show


class _PackedEntries:
    """The top of a stack that an earlier snapshot holds."""

    def __init__(self, entry: EntryId, chain: Sequence[Snapshot]) -> None:
        self.entry, self._chain = entry, chain
        self._top: UndoEntry | None = None

    def __call__(self) -> UndoEntry:
        if self._top is None:
            _, steps, below, _ = _load(self._chain[bisect_left(self._chain, self.entry[0], key=lambda each: each.seq)])
            top = _stacked(steps[list(map(_id_of, steps)).index(self.entry) :], below, self._chain)
            assert top
            self._top = top
        return self._top


def _id_of(entry: UndoEntry) -> EntryId:
    return entry.stacked, entry.record.seq


def _flattened(top: Any, previous: int) -> tuple[list[UndoEntry], EntryId | None]:
    """The entries stacked after record `previous`, top first and unlinked, and the one under them."""
    entries: list[UndoEntry] = []
    while top is not None:
        entry_id = top.entry if isinstance(top, _PackedEntries) else _id_of(top)
        if entry_id[0] <= previous:
            return entries, entry_id
        entry = top() if isinstance(top, _PackedEntries) else top
        # A record that was read from a log has a class of its own, which pickle could not name.
        entries.append(entry.but(record=Record(**structs.asdict(entry.record)), rest=None))
        top = entry.rest
    return entries, None


def _stacked(entries: Sequence[UndoEntry], below: EntryId | None, chain: Sequence[Snapshot]) -> UndoEntry | None:
    rest: Any = _PackedEntries(below, chain) if below else None
    for entry in reversed(entries):
        rest = entry.but(rest=rest)
    top: UndoEntry | None = rest() if callable(rest) else rest
    return top


def _format(name: str, by_crowd: bool) -> AnyFormat:
    rules = find_format(name) if name else SIDE_GAME
    return (rules.for_crowd if by_crowd else None) or rules


def _load(snapshot: Snapshot) -> Any:
    return _DataUnpickler(io.BytesIO(zlib.decompress(snapshot.body))).load()


class _DataUnpickler(pickle.Unpickler):
    """Builds only plain data and structs of modules that are loaded, since people pass logs around."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None)
        is_data = isinstance(found, type) and issubclass(found, Struct | Enum)
        if is_data or found is _format or found is BUILD_STRUCT:
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")


def unbroken(snapshots: Sequence[Snapshot], code: str, last: int) -> Iterator[Snapshot]:
    """Those from the first on that follow one another, were made by this code, and are not past record `last`."""
    previous = 0
    for snapshot in snapshots:
        if (snapshot.previous, snapshot.code) != (previous, code) or snapshot.seq > last:
            return
        previous = snapshot.seq
        yield snapshot
