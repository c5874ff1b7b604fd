"""One show: a storm of faults, then calm in which to finish, with every promise checked throughout."""

import logging
import zlib
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from showctl.engine.director import Director
from showctl.engine.records import Pressed
from showctl.log.reader import LogReader
from showctl.log.recovery import begin_log
from showctl.protocol.base import Message
from showctl.protocol.following import Follow
from showctl.protocol.messages import Echo
from showctl.protocol.views import View
from simulation import secrecy
from simulation.clients import Client
from simulation.crew import Crew
from simulation.desk import Desk
from simulation.faults import Faults
from simulation.history import BrokenPromise, History, Moment, name_of
from simulation.laptop import Laptop
from simulation.luck import Luck
from simulation.network import Network
from simulation.promises import Promises, check_replay, check_told
from simulation.shows import random_show
from simulation.stand_ins import replaced, stand_ins
from simulation.timeline import Process, Timeline
from simulation.venue import Venue

STORM_SECONDS = 25
FINISHING_SECONDS, STUCK_SECONDS = 240, 25
SOURCES = {"keyboard": "keyboards", "joystick": "the reader", "phone": "phones"}
STORMY_TURN_SECONDS, CALM_TURN_SECONDS = 0.15, 0.02


class Outcome(NamedTuple):
    counts: Counter[str]
    fingerprint: int
    """Of every record that was decided and every cue that was sent, with its time."""


class Errors(logging.Handler):
    """Fails the run on an exception that the product only logs."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(logging.ERROR)
        self._timeline = timeline

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith(("showctl.client", "concurrent")) and record.exc_info and record.exc_info[1]:
            self._timeline.fail(record.exc_info[1])


class World:
    def __init__(self, seed: int, folder: Path, accidents: Collection[str], verbose: bool = False) -> None:
        self._timeline, self._luck, self._verbose = Timeline(), Luck(seed), verbose
        self._network = Network(self._timeline, self._luck)
        self._venue = Venue(self._network, folder, self._trace)
        self._faults = Faults(self._venue, self._network, accidents, self._trace)
        self._fingerprint, self._last_step = 0, 0.0

    def play(self) -> Outcome:
        """Raises `BrokenPromise`, or whatever exception the product had."""
        venue, errors = self._venue, Errors(self._timeline)
        disks = {laptop.host: laptop.disk for laptop in venue.laptops}
        Process.current = Process(venue.laptops[0].host, "set-up")
        logging.getLogger().addHandler(errors)
        with replaced(stand_ins(self._network, disks, Random(self._luck.chance.random()))):
            try:
                self._set_up()
                with replaced([(Director, self._history.director())]):
                    self._play()
            finally:
                logging.getLogger().removeHandler(errors)
                self._switch_off()
        return Outcome(+self._luck.counts, self._fingerprint)

    def _set_up(self) -> None:
        venue, log = self._venue, self._venue.laptops[0].disk.log
        begin_log(log, random_show(self._luck.chance))
        first, show = next(LogReader(log).shows())
        self._history = history = History(first, show)
        venue.on_view = self._checked(self._check_view)
        venue.set_up(show.id)
        Process.current = Process(venue.lighting, "desk")
        self._desk = Desk(self._network, self._is_on_a_disk)
        self._desk.socket.on_packet = self._checked(self._check_cue)
        self._promises = Promises(history, venue.laptops, self._luck)
        self._crew = Crew(venue, self._desk, history, self._promises, self._luck, self._trace)
        history.watchers += self._checked(self._note_record), self._faults.note_record
        self._network.on_sent, self._network.on_heard = self._checked(self._check_frame), self._note_heard

    def _play(self) -> None:
        timeline, luck, laptops = self._timeline, self._luck, self._venue.laptops
        for laptop in laptops:
            self._venue.switch_on(laptop)
        self._wait("the pair never formed", 20, lambda: all(laptop.is_serving for laptop in laptops))
        luck.stormy = True
        timeline.after(1, self._faults.begin)
        self._take_turns()
        timeline.run_for(STORM_SECONDS)
        luck.stormy = False
        self._wait("the faults were not mended", FINISHING_SECONDS, lambda: self._faults.are_mended)
        self._last_step = timeline.now
        self._wait("the show could not be finished", FINISHING_SECONDS, self._is_finished)
        primary = next(laptop for laptop in laptops if laptop.controller and laptop.controller.live.active)
        controllers = [laptop.controller for laptop in laptops if laptop.controller]
        for controller in controllers:
            controller.finished.set()
        self._wait("a controller did not close", 20, lambda: not any(laptop.process for laptop in laptops))
        self._check_logs(primary)

    def _take_turns(self) -> None:
        self._crew.take_turn()
        is_calm = not self._luck.stormy and self._faults.are_mended
        self._timeline.after(CALM_TURN_SECONDS if is_calm else STORMY_TURN_SECONDS, self._take_turns)

    def _wait(self, failure: str, seconds: float, done: Callable[[], bool]) -> None:
        timeline = self._timeline
        deadline = timeline.now + seconds
        while not (timeline.failure or done()):
            if timeline.now > deadline:
                raise BrokenPromise(failure)
            timeline.run_for(0.1)
        if timeline.failure:
            raise timeline.failure

    def _is_finished(self) -> bool:
        """One controller is on air with the show at its end, and the other and every screen agree with it."""
        venue = self._venue
        if self._timeline.now - self._last_step > STUCK_SECONDS:
            raise BrokenPromise("the show could not be finished: it is stuck, or the two machines do not agree")
        controllers = [laptop.controller for laptop in venue.laptops if laptop.is_serving and laptop.controller]
        lives, is_busy = [each.live for each in controllers], any(each.orders.tasks.busy for each in controllers)
        if is_busy or sorted(live.active for live in lives) != [False, True]:
            return False
        views = [client.view for client in (venue.display, venue.scorekeeper)]
        states = [*(live.decided for live in lives), *(live.show for live in lives), *views]
        moments = {state and self._history.of(state) for state in states}
        return len(moments) == 1 and lives[0].show.ended

    def _check_logs(self, primary: Laptop) -> None:
        replay = list(LogReader(primary.disk.log).shows())
        records = [record for record, _ in replay]
        self._promises.check_end(records)
        last = self._history.of(records[-1])
        if not last.show.ended or [self._history.of(each) for each in records] != list(last.lineage())[::-1]:
            raise BrokenPromise("the log's records are not those that were played")
        for record, show in (*self._luck.chance.sample(replay, min(3, len(replay))), replay[-1]):
            check_replay(self._history.of(record).show, show)
        for laptop in self._venue.laptops:
            assert laptop.controller
            check_replay(laptop.controller.live.show, replay[-1][1])
            if list(LogReader(laptop.disk.log).rows()) != list(LogReader(primary.disk.log).rows()):
                raise BrokenPromise("the standby's log differs from the primary's")

    def _switch_off(self) -> None:
        """Ends the threads, and closes the files."""
        self._timeline.failure, self._verbose = None, False
        self._luck.stormy = False
        for laptop in self._venue.laptops:
            laptop.switch_off()
        for process in list(self._venue.room.processes):
            process.kill()
        self._timeline.run_for(0)

    def _published(self, controller: Process) -> Moment:
        laptop = next(each for each in self._venue.laptops if each.process is controller)
        assert laptop.controller
        published = self._history.of(laptop.controller.live.show)
        check_told(published, laptop)
        return published

    def _is_on_a_disk(self, moment: Moment) -> bool:
        return any(name_of(moment.record) in laptop.disk.records for laptop in self._venue.laptops)

    def _note_record(self, moment: Moment) -> None:
        record, counts = moment.record, self._luck.counts
        self._trace(f"{moment.process} decides {moment}")
        self._fingerprint = zlib.crc32(f"{moment.at} {record.ids} {moment}".encode(), self._fingerprint)
        self._last_step = moment.at if record.step else self._last_step
        counts["records"] += 1
        counts["undos"] += record.command == "undo"
        counts["timers run out"] += record.sender == "timer"
        counts["commands obeyed from OSC"] += record.sender.startswith("osc")
        counts["phones approved"] += record.command.startswith("approve")
        counts["takeovers"] += bool(moment.parent and record.epoch > moment.parent.record.epoch)
        sources = (event.source.partition(",")[0] for event in record.events if isinstance(event, Pressed))
        counts.update(f"presses from {SOURCES.get(source, 'commands')}" for source in sources)
        self._desk.note_record(moment)

    def _note_heard(self, controller: Process, sender: Process, message: Message) -> None:
        is_phone = isinstance(sender, Client) and sender.hello.link
        if isinstance(message, Echo | Follow) and not is_phone:
            self._desk.note_epoch(controller, message.epoch)

    def _check_frame(self, controller: Process, client: Process, frame: bytes) -> None:
        if isinstance(client, Client) and not client.is_crew:
            secrecy.check_secrets(frame, self._published(controller), str(client), client.person)

    def _check_view(self, client: Client, view: View) -> None:
        secrecy.check_final(view, self._history.of(view), str(client), client.person)

    def _check_cue(self, controller: Process, packet: bytes) -> None:
        published = self._published(controller)
        self._trace(f"{controller} cues {packet.partition(bytes(1))[0].decode()}")
        self._fingerprint = zlib.crc32(packet, self._fingerprint)
        secrecy.check_secrets(packet, published, "the desk", None)
        self._desk.receive(controller, packet, published)

    def _checked(self, check: Callable[..., None]) -> Callable[..., None]:
        """For a check that the product calls, and whose failure it would turn into an alarm."""

        def checked(*arguments: Any) -> None:
            try:
                check(*arguments)
            except Exception as error:
                self._timeline.fail(error)

        return checked

    def _trace(self, text: str) -> None:
        if self._verbose:
            print(f"{self._timeline.now:8.3f} {text}")
