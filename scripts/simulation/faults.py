"""The accidents that befall a whole machine or cable. Those of one commit or message are where that is carried."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import combinations

from simulation.history import Moment
from simulation.laptop import Laptop, Trace
from simulation.network import Network
from simulation.timeline import Host
from simulation.venue import Venue

MEAN_GAP_SECONDS = 3.5


class Faults:
    def __init__(self, venue: Venue, network: Network, accidents: Collection[str], trace: Trace) -> None:
        self._venue, self._network, self._trace = venue, network, trace
        self._timeline, self._luck, self._chance = network.timeline, network.luck, network.luck.chance
        self.laptops = venue.laptops
        self._unmended = 0
        self._kinds = {name: strike for name, strike in ACCIDENTS.items() if name in accidents}

    @property
    def are_mended(self) -> bool:
        return not self._unmended

    def begin(self) -> None:
        """Strikes at random moments until the storm is over. Faults overlap, and most befall the laptop on air."""
        laptops = self.laptops
        on_air = [each for each in laptops if each.controller and each.controller.live.active]
        self._strike(self._luck.schedule.choice(list(self._kinds)), self._chance.choice([*laptops, *on_air]))
        if self._luck.stormy:
            self._timeline.after(self._luck.schedule.expovariate(1 / MEAN_GAP_SECONDS), self.begin)

    def note_record(self, moment: Moment) -> None:
        """Aims some freezes at the worst moments: while a sting waits for its commit, or a timer runs."""
        timer, freezes = moment.show.timer, [name for name in self._kinds if name.startswith("freezes")]
        odds = 0.05 * bool(timer and timer.since is not None) + 0.02 * any(cue.sting for cue in moment.record.cues)
        if freezes and self._chance.random() < odds:
            laptop = next(each for each in self.laptops if each.host is moment.process.host)
            delay = self._chance.choice((0.001, self._chance.uniform(0, 0.4)))
            self._timeline.after(delay, self._strike, self._chance.choice(freezes), laptop)

    def _strike(self, name: str, laptop: Laptop) -> None:
        if self._luck.stormy and self._kinds[name](self, laptop):
            self._trace(f"FAULT on {laptop.host.name}: {name}")
            self._luck.counts[name] += 1

    def _mend(self, seconds: float, what: str, work: Callable[[], object]) -> None:
        def mend() -> None:
            self._trace(f"MENDED: {what}")
            self._unmended -= 1
            work()

        self._unmended += 1
        self._timeline.after(seconds, mend)

    def slow_disk(self, laptop: Laptop) -> bool:
        disk = laptop.disk
        if disk.slow or disk.is_only_in_memory:
            return False
        disk.slow = True
        self._mend(self._chance.uniform(1, 6), "the slow disk", lambda: setattr(disk, "slow", False))
        return True

    def fill_disk(self, laptop: Laptop) -> bool:
        disk = laptop.disk
        if disk.full or disk.is_only_in_memory:
            return False
        disk.full = self._chance.choice((disk.log.parent, laptop.host.folder))
        self._mend(self._chance.uniform(1, 9), "the full disk", lambda: setattr(disk, "full", None))
        return True

    def swap_log(self, laptop: Laptop, swap: Callable[[], None]) -> bool:
        """Only under a controller that can write the log again. Otherwise the fault itself destroys the records."""
        disk = laptop.disk
        is_sound = not (disk.full or disk.slow or disk.has_had_trouble(1) or disk.is_only_in_memory)
        if not (is_sound and laptop.is_serving and laptop.process and laptop.process.running):
            return False
        swap()
        return True

    def freeze(self, laptop: Laptop, clock_stops: bool) -> bool:
        """A hung driver stops the controller alone. A closed lid stops everything, and on most systems the clock."""
        host = laptop.host
        if not (laptop.is_serving and laptop.process) or laptop.disk.is_only_in_memory or _is_frozen(host):
            return False
        processes = list(host.processes) if clock_stops or self._chance.random() < 0.3 else [laptop.process]
        seconds = self._chance.uniform(0.1, self._chance.choice((4, 10)))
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

    def partition(self, laptop: Laptop) -> bool:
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

    def kill(self, laptop: Laptop) -> bool:
        if not (laptop.process and laptop.process.alive) or laptop.disk.is_only_in_memory:
            return False
        laptop.process.kill()
        return True

    def restart(self, *laptops: Laptop) -> bool:
        if any(laptop.process is None or laptop.disk.is_only_in_memory for laptop in laptops):
            return False
        for laptop in laptops:
            laptop.switch_off()
            laptop.host.clock_offset = self._chance.uniform(10, 60) - self._timeline.now
            self._mend(self._chance.uniform(1, 5), f"{laptop.host.name} is on", partial(self._venue.switch_on, laptop))
        return True

    def set_time_of_day(self, laptop: Laptop) -> bool:
        laptop.host.time_of_day_offset += self._chance.uniform(-1e6, 1e6)
        return True


ACCIDENTS: dict[str, Callable[[Faults, Laptop], bool]] = {
    "slow disks": Faults.slow_disk,
    "full disks": Faults.fill_disk,
    "logs replaced": lambda faults, laptop: faults.swap_log(laptop, laptop.disk.replace_log),
    "logs deleted": lambda faults, laptop: faults.swap_log(laptop, laptop.disk.delete_log),
    "freezes with the clock running": partial(Faults.freeze, clock_stops=False),
    "freezes with the clock stopped": partial(Faults.freeze, clock_stops=True),
    "partitions": Faults.partition,
    "controllers killed": Faults.kill,
    "restarts of one machine": Faults.restart,
    "restarts of both machines": lambda faults, laptop: faults.restart(*faults.laptops),
    "changes of the time of day": Faults.set_time_of_day,
}
"""Each gives whether it could happen just then."""


def _is_frozen(host: Host) -> bool:
    return any(process.frozen for process in host.processes)
