"""The accidents that befall a whole machine or cable. Those of one commit or message are where that is carried."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from simulation.laptop import Laptop, Trace
from simulation.network import Network
from simulation.timeline import Host
from simulation.venue import Venue

MEAN_GAP_SECONDS = 3.0


class Faults:
    def __init__(self, venue: Venue, network: Network, trace: Trace) -> None:
        self._venue, self._network, self._trace = venue, network, trace
        self._timeline, self._luck, self._chance = network.timeline, network.luck, network.luck.chance
        self._unmended = 0
        kinds: dict[str, Callable[[Laptop], bool]] = {
            "slow disks": self._slow_disk,
            "full disks": self._fill_disk,
            "logs replaced": lambda laptop: self._swap(laptop, laptop.disk.replace_log),
            "logs deleted": lambda laptop: self._swap(laptop, laptop.disk.delete_log),
            "freezes with the clock running": lambda laptop: self._freeze(laptop, clock_stops=False),
            "freezes with the clock stopped": lambda laptop: self._freeze(laptop, clock_stops=True),
            "partitions": self._partition,
            "controllers killed": self._kill,
            "restarts of one machine": lambda laptop: self._restart(laptop),
            "restarts of both machines": lambda laptop: self._restart(*venue.laptops),
            "changes of the time of day": self._set_time_of_day,
        }
        self._kinds = [(name, strike) for name, strike in kinds.items() if name not in self._luck.off]

    @property
    def are_mended(self) -> bool:
        return not self._unmended

    def strike(self) -> None:
        """Goes on at random moments until the storm is over. Faults overlap, and most befall the laptop on air."""
        if not (self._luck.stormy and self._kinds):
            return
        name, strike = self._chance.choice(self._kinds)
        laptops = self._venue.laptops
        on_air = [each for each in laptops if each.controller and each.controller.live.active]
        laptop = self._chance.choice([*laptops, *on_air])
        if strike(laptop):
            self._trace(f"FAULT on {laptop.host.name}: {name}")
            self._luck.counts[name] += 1
        self._timeline.after(self._chance.expovariate(1 / MEAN_GAP_SECONDS), self.strike)

    def _mend(self, seconds: float, what: str, work: Callable[[], object]) -> None:
        def mend() -> None:
            self._trace(f"MENDED: {what}")
            self._unmended -= 1
            work()

        self._unmended += 1
        self._timeline.after(seconds, mend)

    def _slow_disk(self, laptop: Laptop) -> bool:
        disk = laptop.disk
        if disk.slow or disk.is_only_in_memory:
            return False
        disk.slow = True
        self._mend(self._chance.uniform(1, 6), "the slow disk", lambda: setattr(disk, "slow", False))
        return True

    def _fill_disk(self, laptop: Laptop) -> bool:
        disk = laptop.disk
        if disk.full or disk.is_only_in_memory:
            return False
        disk.full = self._chance.choice((disk.log.parent, laptop.host.folder))
        self._mend(self._chance.uniform(1, 9), "the full disk", lambda: setattr(disk, "full", None))
        return True

    def _swap(self, laptop: Laptop, swap: Callable[[], None]) -> bool:
        """Only under a controller that can write the log again. Otherwise the fault itself destroys the records."""
        disk = laptop.disk
        is_sound = not (disk.full or disk.slow or disk.has_had_trouble(1) or disk.is_only_in_memory)
        if not (is_sound and laptop.is_serving and laptop.process and laptop.process.running):
            return False
        swap()
        return True

    def _freeze(self, laptop: Laptop, clock_stops: bool) -> bool:
        """A hung driver stops the controller alone. A closed lid stops everything, and on most systems the clock."""
        host = laptop.host
        if not (laptop.is_serving and laptop.process) or laptop.disk.is_only_in_memory or _is_frozen(host):
            return False
        processes = list(host.processes) if clock_stops or self._chance.random() < 0.3 else [laptop.process]
        seconds = self._chance.choice((self._chance.uniform(0.1, 0.7), *[self._chance.uniform(2.5, 9)] * 3))
        uptime = host.clock_offset
        for process in processes:
            process.freeze()

        def thaw() -> None:
            if clock_stops and host.clock_offset == uptime:
                host.clock_offset -= seconds
            for process in processes:
                process.thaw()

        self._mend(seconds, f"the freeze of {host.name}", thaw)
        return True

    def _partition(self, laptop: Laptop) -> bool:
        """Cuts a laptop off from some of the others. It may still reach the desk, and be driven by it."""
        if self._network.cut:
            return False
        venue = self._venue
        others = [each.host for each in venue.laptops if each is not laptop] + [venue.room, venue.lighting]
        lost = self._chance.choice([*combinations(others, 1), *combinations(others, 2), others, others[:2]])
        self._network.cut = {frozenset((laptop.host.address, other.address)) for other in lost}
        names = ", ".join(other.name for other in lost)
        self._mend(self._chance.uniform(0.5, 9), f"the cut from {names}", self._network.cut.clear)
        return True

    def _kill(self, laptop: Laptop) -> bool:
        if not (laptop.process and laptop.process.alive) or laptop.disk.is_only_in_memory:
            return False
        laptop.process.kill()
        return True

    def _restart(self, *laptops: Laptop) -> bool:
        if any(laptop.process is None or laptop.disk.is_only_in_memory for laptop in laptops):
            return False
        for laptop in laptops:
            laptop.switch_off()
            laptop.host.clock_offset = self._chance.uniform(10, 60) - self._timeline.now
            self._mend(self._chance.uniform(1, 7), f"{laptop.host.name} is on", partial(self._venue.switch_on, laptop))
        return True

    def _set_time_of_day(self, laptop: Laptop) -> bool:
        laptop.host.time_of_day_offset += self._chance.uniform(-1e6, 1e6)
        return True


def _is_frozen(host: Host) -> bool:
    return any(process.frozen for process in host.processes)
