"""An open log that can be sought in."""

from bisect import bisect_right
from pathlib import Path

from showctl.engine import fold
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.engine.views import Views, find_viewer
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.protocol.views import View

SNAPSHOT_EVERY = 200


class Timeline:
    """The show as it aired, mistakes and undos included. Records are numbered from 1."""

    def __init__(self, path: Path) -> None:
        reader = LogReader(path)
        self.path = path
        self.records: list[Record] = []
        self._snapshots: list[Show] = []
        for record, show in reader.shows():
            if len(self.records) % SNAPSHOT_EVERY == 0:
                self._snapshots.append(show)
            self.records.append(record)
        self.damage = reader.damage
        self.plan = show.plan
        self._latest = show

    def show_at(self, seq: int) -> Show:
        if not 1 <= seq <= len(self.records):
            raise Unusable(f"{self.path}: there is no record {seq}. They go from 1 to {len(self.records)}.")
        show = self._snapshots[(seq - 1) // SNAPSHOT_EVERY]
        if show.seq < self._latest.seq <= seq:
            show = self._latest
        for record in self.records[show.seq : seq]:
            show = fold.advance(show, record)
        self._latest = show
        return show

    def view_at(self, seq: int, role: str = "audience") -> View:
        show = self.show_at(seq)
        return Views(show).view(find_viewer(show, role))

    def seq_at(self, time: float) -> int:
        """The last record at or before this show time."""
        return max(1, bisect_right(self.records, time, key=lambda record: record.time))
