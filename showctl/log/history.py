"""A running show's rows, in memory, so that its log can be written again whatever becomes of the file."""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

import msgspec

from showctl.log.rows import checksum
from showctl.protocol.following import Mark, Row

ROWS_PER_BLOCK = 256


class History:
    """One thread adds rows. Any may read them, and one may compress them."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.last = 0
        """The number of the last row."""
        self._blocks: list[list[Row] | bytes] = []
        self._compressed_blocks = 0
        self.extend(rows)

    def extend(self, rows: Iterable[Row]) -> None:
        for row in rows:
            assert row[0] == self.last + 1, f"row {row[0]} does not follow row {self.last}"
            if self.last % ROWS_PER_BLOCK == 0:
                self._blocks.append([])
            self._block(self.last + 1).append(row)
            self.last += 1

    def row(self, seq: int) -> Row:
        return self._block(seq)[(seq - 1) % ROWS_PER_BLOCK]

    def rows(self, after: int = 0, last: int | None = None) -> Iterator[Row]:
        return map(self.row, range(after + 1, (self.last if last is None else last) + 1))

    def mark(self, seq: int) -> Mark:
        return Mark(seq, checksum(self.row(seq)[2].encode()))

    def has(self, mark: Mark) -> bool:
        """Whether the log that ends at `mark` is a beginning of this one."""
        return 1 <= mark.seq <= self.last and self.mark(mark.seq) == mark

    def extends(self, other: "History") -> bool:
        """Whether this has all of `other`, and perhaps more."""
        return self.has(other.mark(other.last))

    def compress_block(self) -> bool:
        """Compresses the oldest full block, and says whether there was one. The newest is left as it is."""
        index = self._compressed_blocks
        if index >= len(self._blocks) - 1:
            return False
        self._blocks[index] = zlib.compress(msgspec.msgpack.encode(self._blocks[index]), 1)
        self._compressed_blocks += 1
        return True

    def _block(self, seq: int) -> list[Row]:
        block = self._blocks[(seq - 1) // ROWS_PER_BLOCK]
        return _decompress(block) if isinstance(block, bytes) else block


@lru_cache(maxsize=4)
def _decompress(block: bytes) -> list[Row]:
    return msgspec.msgpack.decode(zlib.decompress(block), type=list[Row])
