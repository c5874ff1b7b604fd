"""The seed's decisions, and the count of what really happened."""

from collections import Counter
from random import Random


class Luck:
    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)
        self.schedule = Random(f"schedule {seed}")
        """Which accident comes when. It is kept apart, so that a change to the product does not change that."""
        self.stormy = False
        """Faults happen only while it is."""
        self.counts: Counter[str] = Counter()

    def strikes(self, odds: float, what: str) -> bool:
        if self.stormy and self.chance.random() < odds:
            self.counts[what] += 1
            return True
        return False
