"""How a relay's worker follows a laptop and stamps answers, on a clock that the test moves."""

import asyncio
import json
import re
from types import SimpleNamespace

import pytest

from consoles.crowd.phone import Phone
from consoles.crowd.relay import shows, upstream
from consoles.crowd.relay.clock import ShowTime
from showctl.protocol import crowd_wire as wire
from showctl.protocol.relay_wire import Beat, ClockAsked, ClockTold, Down, Source, down_subject, unpack_up, up_subject
from tests.relay_server.laptops import LOGO, whole_state

PRIMARY, STANDBY, OTHER = Source("show", 1), Source("show", 2), Source("another show", 1)


class Worker:
    """It is its own bus, and its phone's transport."""

    is_connected = True

    def __init__(self, monkeypatch):
        self.now, self.sent, self.written, self.is_cut_off, self.listeners = 1000.0, [], b"", False, {}
        for module in (upstream, shows):
            monkeypatch.setattr(module, "monotonic", lambda: self.now)
        self.upstream = upstream.RelayUpstream("CODE", self, None)

    def publish(self, subject, payload):
        self.sent.append((subject, payload))

    def listen(self, subject, listener):
        self.listeners[subject] = listener

    def stop_listening(self, subject):
        del self.listeners[subject]

    def up(self, kind):
        sent = [unpack_up(payload) for subject, payload in self.sent if subject == up_subject("CODE")]
        return [each for each in sent if isinstance(each.message, kind)]

    def hear(self, message, source=PRIMARY, time=0):
        self.upstream.hear(Down(source, time, message))

    def wait(self, seconds):
        for _ in range(round(seconds / upstream.TICK_SECONDS)):
            self.now += upstream.TICK_SECONDS
            self.upstream.tick()

    def phone(self):
        transport = SimpleNamespace(get_write_buffer_size=int, is_closing=bool, write=self._write, abort=self._abort)
        self.upstream.room.add(phone := Phone(transport))
        return lambda kind, **fields: self.upstream.room.hear_phone(phone, json.dumps({"type": kind, **fields}))

    def _write(self, frames):
        self.written += frames

    def _abort(self):
        self.is_cut_off = True


@pytest.fixture
def play(monkeypatch):
    async def in_a_loop(scene):
        scene(Worker(monkeypatch))

    return lambda scene: asyncio.run(in_a_loop(scene))


def test_answers_are_stamped_in_show_time_through_an_outage_and_a_restart(play):
    @play
    def _(worker):
        worker.hear(whole_state(), time=50)
        worker.now += 0.2
        worker.hear(ClockTold(worker.up(ClockAsked)[0].message.asked_at), time=50.2)
        (send := worker.phone())("hello")
        worker.wait(8)
        assert worker.written.endswith(b'{"type":"status","reachable":false}')
        send("join", name="Gil")
        send("answer", id="1", text="In the outage")
        assert not worker.up(wire.Batch)

        worker.hear(whole_state(run="restarted"), time=52)
        assert worker.up(wire.Batch)[0].message.entries[1].stamp == pytest.approx(58.3)
        assert worker.upstream.show_time() == 52


def test_scenes_that_the_crew_press_through_are_left_out_but_none_follows_the_standings(play):
    @play
    def _(worker):
        worker.hear(whole_state())
        (send := worker.phone())("hello")
        send("join", name="Gil")
        batch = worker.up(wire.Batch)[0].message
        guest = wire.Guest(batch.entries[0].key, 1, "Gil", "", 0, 1)
        worker.hear(wire.Receipt("run", batch.worker, 1, 1, {}, {0: guest}))
        worker.written, question = b"", wire.Question("1", "answer", "open")
        scenes = [wire.Scene(title="Titles"), wire.Scene(title="Board"), wire.Scene(question=question)]
        for number, scene in enumerate(scenes, 2):
            worker.hear(wire.CrowdState("run", number, False, True, scene=scene))
        assert re.findall(rb'"type":"(\w+)"', worker.written) == [b"question", b"scene"]
        worker.written, secret = b"", wire.Scene(question=question, secret_ranks=True)
        standings = wire.Standings([0, 200], [0, 1], 1, {}, None)
        worker.hear(wire.CrowdState("run", 5, False, True, scene=secret, standings=standings))
        assert re.findall(rb'"type":"(\w+)"', worker.written) == [b"scene", b"standing"]


def test_a_page_that_comes_back_just_before_an_outage_is_known_gets_the_question(play):
    @play
    def _(worker):
        worker.hear(whole_state(scene=wire.Scene(question=wire.Question("1", "answer", "open"))))
        (send := worker.phone())("hello")
        send("join", token="from before")
        assert b'"type":"question"' not in worker.written
        worker.wait(4)
        assert worker.written.count(b'"type":"question"') == 1


def test_a_round_trip_that_the_link_held_up_does_not_move_the_clock():
    clock = ShowTime(499.92, 0)
    clock.sample(1, 501.08, 1.16)
    clock.sample(2, 512, 12.08)
    clock.sample(13, 513.08, 23)
    clock.sample(-1, 7, 24)
    assert clock.at(30) == pytest.approx(530)
    clock.sample(31, 100.08, 31.16)
    assert clock.at(32) == pytest.approx(101)


def test_it_follows_the_highest_epoch_and_another_show_only_after_silence(play):
    @play
    def _(worker):
        worker.hear(whole_state("Primary"))
        worker.phone()("join", name="Gil")
        worker.hear(whole_state("Standby", "taken over"), STANDBY)
        worker.hear(whole_state("Another"), OTHER)
        worker.wait(5)
        worker.hear(whole_state("Primary"))
        assert worker.upstream.room.setup.branding.title == "Standby" and not worker.is_cut_off
        assert worker.up(wire.Batch)[-1].source == STANDBY

        worker.hear(whole_state("Another"), OTHER)
        worker.wait(2)
        assert worker.upstream.room.setup.branding.title == "Another" and worker.is_cut_off
        assert all(each.source != OTHER for each in worker.up(wire.Batch))


def test_it_asks_for_a_state_that_was_lost_and_forgets_a_show_that_stays_silent(play):
    @play
    def _(worker):
        worker.hear(whole_state())
        worker.phone()("join", name="Gil")
        worker.hear(Beat("run", 1))
        assert not worker.upstream.room.needs_state
        worker.hear(Beat("run", 2))
        worker.wait(0.25)
        assert worker.up(wire.WorkerReport)[-1].message.needs_state
        worker.wait(upstream.FORGET_SECONDS - 1)
        assert not worker.is_cut_off
        worker.wait(1)
        assert worker.is_cut_off and worker.upstream.room.setup is None and not worker.upstream.room.phones


def test_a_worker_that_starts_late_has_its_files_from_another(play, monkeypatch):
    @play
    def _(early):
        early.hear(whole_state())
        early.hear(wire.CrowdFile(LOGO, "image/webp", b"logo"))
        (late := Worker(monkeypatch)).hear(whole_state())
        early.upstream.share_file(dict(late.sent)[down_subject("CODE", upstream.OTHER_WORKERS)])
        subject, payload = early.sent[-1]
        assert subject == down_subject("CODE", late.upstream.room.name)
        late.upstream.hear(shows.unpack_down(payload))
        late.wait(2)
        assert late.upstream.room.files.held(f"/CODE{LOGO}").data == b"logo" and not late.up(wire.FileWanted)


def test_a_laptop_that_takes_too_much_time_is_not_heard_for_a_while(monkeypatch):
    async def flood():
        worker, ticks = Worker(monkeypatch), iter(range(100))
        monkeypatch.setattr(shows, "thread_time", lambda: next(ticks))
        show = shows.ShowListener("CODE", worker, None)
        (hear,) = worker.listeners.values()
        for _ in range(2):
            await hear(SimpleNamespace(subject=down_subject("CODE"), data=b"nonsense"))
        for seconds, is_heard in ((3, False), (2, True)):
            worker.now += seconds
            show.tick()
            assert bool(worker.listeners) == is_heard

    asyncio.run(flood())
