"""Kills the controller of a running show at random moments, and checks the log against every reply."""

import argparse
import shlex
import sys
import threading
import time
from collections import Counter
from itertools import count
from random import Random

from drills.evening import median_and_longest, next_move, write_evening
from harness import free_port, running, running_parts, scratch_folder
from showctl.client import Client, Refusal, Unreachable, connect
from showctl.engine.views import Views
from showctl.log.reader import LogReader

RESTART_TARGET_SECONDS = 2.0


class Crew(threading.Thread):
    """Plays without pause. Every other command is a numbered adjustment, which the log must have at most once."""

    def __init__(self, client: Client, chance: Random) -> None:
        super().__init__(daemon=True)
        self.acknowledged: list[tuple[int, str]] = []
        self.refused: list[str] = []
        self.unanswered = 0
        self.last_accepted = (0.0, 0.0)
        """When it was sent and when it was answered."""
        self.finished = threading.Event()
        self._client, self._chance = client, chance

    def run(self) -> None:
        for number in count():
            if self.finished.wait(0.003):
                return
            view = self._client.view
            adjustment = ["adjust", "1", "1", f"number {number}"]
            self._send((number % 2 and next_move(view, self._chance)) or adjustment)

    def _send(self, words: list[str]) -> None:
        sent = time.monotonic()
        try:
            outcome = self._client.send(words)
        except Refusal:
            self.refused.append(shlex.join(words))
        except Unreachable:
            self.unanswered += 1
        else:
            if outcome.durable:
                self.acknowledged.append((outcome.seq, shlex.join(words)))
            self.last_accepted = sent, time.monotonic()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--port", type=int, default=free_port())
    arguments = parser.parse_args()
    chance, restarts = Random(1), []
    with scratch_folder() as folder:
        show = write_evening(folder, games=20)
        with (
            running("run", show, "--headless", "--port", arguments.port) as run,
            connect(port=arguments.port) as client,
        ):
            crew = Crew(client, Random(2))
            crew.start()
            for _ in range(arguments.kills):
                time.sleep(chance.uniform(0, 0.4))
                processes = dict(running_parts(run))
                others = [process for name, process in processes.items() if name != "showctl.controller"]
                if others and chance.random() < 0.1:
                    chance.choice(others).kill()
                processes["showctl.controller"].kill()
                killed = time.monotonic()
                while crew.last_accepted[0] <= killed:
                    assert time.monotonic() < killed + 60, "the show did not come back"
                    time.sleep(0.002)
                restarts.append(crew.last_accepted[1] - killed)
            crew.finished.set()
            crew.join()
            client.send("hold")
            live = client.state()
        history = {record.seq: record.command for record, _ in LogReader(show.with_suffix(".showlog")).shows()}
        replayed = Views(LogReader(show.with_suffix(".showlog")).show(live.seq)).summary()
    logged = Counter(command for command in history.values() if command.startswith("adjust"))
    faults = {
        "lost": sum(history.get(seq) != command for seq, command in crew.acknowledged),
        "applied twice": sum(times > 1 for times in logged.values()),
        "refused but applied": sum(command in logged for command in crew.refused),
        "replay differs": int(replayed != live),
        "slow restarts": sum(seconds > RESTART_TARGET_SECONDS for seconds in restarts),
    }
    print(f"{len(restarts)} kills, {len(crew.acknowledged):,} commands acknowledged, {crew.unanswered} unanswered")
    print(f"{len(history):,} records over {live.game} games")
    print(f"From a kill to the next accepted command: {median_and_longest(restarts)}")
    print(", ".join(f"{what}: {number}" for what, number in faults.items()))
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
