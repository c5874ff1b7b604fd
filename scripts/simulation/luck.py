"""The seed's decisions, and the count of what really happened."""

from collections import Counter
from collections.abc import Collection
from random import Random


class Luck:
    def __init__(self, seed: int, off: Collection[str]) -> None:
        """The faults named in `off` never happen."""
        self.chance = Random(seed)
        self.stormy = False
        """Faults happen only while it is."""
        self.counts: Counter[str] = Counter()
        self.off = off

    def strikes(self, odds: float, what: str) -> bool:
        if self.stormy and self.chance.random() < odds and what not in self.off:
            self.counts[what] += 1
            return True
        return False
