"""How often the true first press wins between two phones, on simulated networks, with the real clock map and judge."""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from msgspec import structs

from showctl.content.shows.show import load_show
from showctl.devices.buzzers.settings import RaceSettings
from showctl.devices.clock_map import MAX_CLOCK_SAMPLES, ClockMap
from showctl.engine.director import Director, Origin
from showctl.engine.races import Press
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.show import Show
from showctl.protocol.base import HEARTBEAT_SECONDS

SHOW = Path(__file__).parents[2] / "config" / "shows" / "jeopardy" / "show.toml"
MAX_RACE_WAIT_SECONDS = RaceSettings().most_wait_ms / 1000
JITTER_SECONDS = 0.015
MAX_CLOCK_DRIFT_RATIO = 50e-6


class Phone:
    def __init__(self, chance: Random, asymmetry: float) -> None:
        self._chance = chance
        self._down = chance.uniform(0.002, 0.080)
        self._up = self._down * (1 + asymmetry * chance.choice((-1, 1)))
        self._zero, self._rate = (
            chance.uniform(-1e5, 1e5),
            1 + chance.uniform(-MAX_CLOCK_DRIFT_RATIO, MAX_CLOCK_DRIFT_RATIO),
        )
        self.map = ClockMap()

    def clock(self, time: float) -> float:
        return self._zero + time * self._rate

    def arrival(self, sent: float) -> float:
        return sent + self._up + self._chance.expovariate(1 / JITTER_SECONDS)

    def echo(self, beat: float) -> None:
        heard = beat + self._down + self._chance.expovariate(1 / JITTER_SECONDS)
        self.map.sample(beat, self.clock(heard), self.arrival(heard))


@dataclass
class Results:
    races: int
    true_first: int = 0
    first_to_arrive: int = 0
    seats: Counter[int] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)


def armed_show() -> Show:
    plan = load_show(SHOW)
    options = plan.games[0].options | {"tie_window_ms": 0, "buzz_tie": "draw", "buzz_seconds": 0}
    game = Rehearsal(structs.replace(plan, games=(structs.replace(plan.games[0], options=options, seed=1),)))
    while "pick" not in game.state().offered:
        game.send("next")
    game.send("pick A1")
    game.send("arm")
    return game.show


class Race:
    """An armed clue, on a clock that the simulation moves."""

    def __init__(self, armed: Show, seed: int) -> None:
        plan = structs.replace(armed.plan, games=(structs.replace(armed.game_plan, seed=seed),))
        self.director = Director(armed.but(evening=armed.evening.but(plan=plan)), self, lambda record: None)
        self._time = armed.time

    def now(self) -> float:
        return self._time

    def wall(self) -> float:
        return self._time

    def wait_until(self, time: float) -> None:
        if (due := self.director.due) is not None and due <= time:
            self._time = due
            self.director.tick()
        self._time = time


def run(races: int, gap: float, seed: int = 1, echoes: int = MAX_CLOCK_SAMPLES, asymmetry: float = 0) -> Results:
    chance, results, armed = Random(seed), Results(races), armed_show()
    for _ in range(races):
        game = Race(armed, chance.getrandbits(32))
        players = chance.sample(armed.game.competitors, 3 if gap == 0 else 2)
        pressed, arrivals = game.now() + 0.5, list[tuple[float, int, Phone, float]]()
        for place, player in enumerate(players):
            phone, pressed_at = Phone(chance, asymmetry), pressed + place * gap
            for number in range(echoes, 0, -1):
                phone.echo(pressed - number * HEARTBEAT_SECONDS)
            game.director.race_wait_seconds = max(
                game.director.race_wait_seconds, min(phone.map.delay, MAX_RACE_WAIT_SECONDS)
            )
            arrivals.append((phone.arrival(pressed_at), player, phone, phone.clock(pressed_at)))
        results.first_to_arrive += min(arrivals)[1] == players[0]
        for arrived, player, phone, stamp in sorted(arrivals):
            game.wait_until(arrived)
            game.director.press(
                [Press(player, phone.map.place(stamp, arrived, MAX_RACE_WAIT_SECONDS).stamp, "phone")], Origin("")
            )
        game.wait_until(game.now() + MAX_RACE_WAIT_SECONDS)
        winner = game.director.show.game.responding
        assert winner is not None
        results.true_first += winner == players[0]
        results.seats[armed.game.seat(winner)] += 1
        results.waits.append(game.director.race_wait_seconds)
    return results


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    races, seed = arguments.races, arguments.seed
    print(f"{races:,} races a line. Each connection takes 2 to 80 ms each way, plus jitter of 15 ms on average.")
    for title, results in {
        "5 ms apart": run(races, 0.005, seed),
        "5 ms apart, 2 s after joining": run(races, 0.005, seed, echoes=8),
        "5 ms apart, each way up a fifth longer or shorter than its way down": run(races, 0.005, seed, asymmetry=0.2),
    }.items():
        print(
            f"{title}: the true first wins {results.true_first / races:.2%} "
            f"({results.first_to_arrive / races:.0%} by arrival); median wait {median(results.waits) * 1000:.0f} ms"
        )
    seats = run(races, 0, seed).seats
    print("Dead heats of three:", ", ".join(f"seat {seat} wins {seats[seat] / races:.1%}" for seat in sorted(seats)))


if __name__ == "__main__":
    main()
