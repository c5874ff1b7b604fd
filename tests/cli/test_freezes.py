"""Parts that freeze under a real `showctl run`, and parts that only seem to."""

import os
import subprocess
import sys
import time

import psutil

from showctl.cli import watching
from showctl.cli.watching import LOOK_SECONDS, RESTART_SECONDS, PartWatch
from showctl.protocol.messages import Heartbeat, Status
from tests.marks import WINDOWS, needs_linux
from tests.support import PATIENCE, diagnostic_log, eventually

HANG = "time.sleep(1000)"


def test_each_part_that_freezes_raises_an_alarm_and_is_restarted(run):
    run.start()
    apart = run.command("graphics", "--output", "stage")
    words = {"gateway": "consoles.web", "buzzer reader": "showctl.devices.buzzers", "programme display": "graphics"}
    parts = {name: (word, None) for name, word in (words | {"host console": "host"}).items()}
    parts["stage display"] = ("graphics", apart)
    before = {name: run.part(*where) for name, where in parts.items()}
    healthy = [run.part(word) for word in ("showctl.controller", "scorekeeper", "producer")]
    eventually(lambda: "stage" in [row.label for each in run.crew.sections.values() for row in each.rows])
    before["gateway"].suspend()
    before["host console"].suspend()
    for name in ("buzzer reader", "programme display", "stage display"):
        run.perform(before[name], HANG)

    def alarms_so_far():
        return " ".join(alarm for status in run.crew.of(Status) for each in status.sections for alarm in each.alarms)

    eventually(lambda: all(f"{name} is not responding" in alarms_so_far() for name in parts))
    eventually(lambda: not any(process.is_running() for process in before.values()))
    assert all(run.part(*where) != before[name] for name, where in parts.items())
    eventually(lambda: run.crew.alarms == [])
    assert all(process.is_running() for process in healthy)
    assert WINDOWS or "in perform" in diagnostic_log(f"display-programme-{run.port}")
    assert "The web gateway froze" in diagnostic_log(f"supervisor-{run.port}")


def test_a_part_that_runs_alone_goes_on_while_nobody_reads_its_terminal(run):
    command = run.command("buzzers")
    reader = run.part("showctl.devices.buzzers", command)
    run.perform(reader, "for _ in range(500): print('x' * 1000, flush=True)")
    run.perform(reader, "raise SystemExit(7)")
    assert command.wait(PATIENCE) == 7


def test_a_laptop_that_slept_restarts_nothing(run):
    run.start("--headless")
    parts = [run.part(word) for word in ("consoles.web", "showctl.devices.buzzers", "showctl.controller")]
    for process in (*parts, run.process):
        process.suspend()
    time.sleep(RESTART_SECONDS + 1)
    for process in (run.process, *parts):
        process.resume()
    beats = len(run.crew.of(Heartbeat))
    eventually(lambda: len(run.crew.of(Heartbeat)) > beats + 6)
    assert all(process.is_running() for process in parts)
    assert "Starting it again" not in diagnostic_log(f"supervisor-{run.port}")


def test_a_controller_that_stays_hung_is_restarted(run):
    run.start("--headless")
    run.perform(run.process, "import showctl.cli.supervisor as it; it.CONTROLLER_RESTART_SECONDS = 2")
    (first := run.part("showctl.controller")).kill()
    eventually(lambda: not first.is_running())
    hung = run.part("showctl.controller")
    eventually(lambda: run.send("adjust", "Ana", "5") == "")
    run.perform(hung, HANG)
    eventually(lambda: not hung.is_running())
    run.part("showctl.controller")
    eventually(lambda: run.send("hold") == "")
    assert run.crew.link.ask().result().summary.scores["Ana"] == 1005


def watch_program(code, previous=None):
    command = [sys.executable, "-c", f"import os, time; os.write(1, {watching.PULSE!r})\n{code}"]
    return PartWatch(subprocess.Popen(command, stdout=subprocess.PIPE), print, previous, 0.6)


def is_killed(watch):
    while watch.process.poll() is None:
        time.sleep(LOOK_SECONDS)
        watch.look()
    return watch.wait() != 0


@needs_linux("sched_setaffinity")
def test_a_part_that_is_starved_of_the_processor_is_spared_and_an_endless_loop_is_not():
    loop = "end = time.monotonic() + {}\nwhile time.monotonic() < end: pass"
    pin = f"os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    with psutil.Popen([sys.executable, "-c", f"import os, time\n{pin}{loop.format(2)}"]):
        assert not is_killed(watch_program(f"{pin}os.nice(19)\n{loop.format(1.5)}"))
    assert is_killed(watch_program(loop.format(60)))


def test_a_part_that_is_killed_while_it_opens_gets_longer_each_time(monkeypatch):
    # Outside Linux, the other tests' use of the processor would excuse it.
    monkeypatch.setattr(watching, "BUSY_PERCENT", 101)
    watch = watch_program("time.sleep(2)")
    assert is_killed(watch)
    for _ in range(2):
        watch = watch_program("time.sleep(2)", watch)
        killed = is_killed(watch)
    assert not killed
