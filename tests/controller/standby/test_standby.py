import socket

import psutil
import pytest

from showctl.client import Refusal
from showctl.log.reader import LogReader
from showctl.protocol.following import Follow
from showctl.protocol.messages import Echo, Heartbeat, Order, Reply
from tests.controller.test_controller import wire
from tests.marks import needs_linux
from tests.support import eventually

TELEVISION = {"rules": "tv", "options": {"daily_doubles": [0, 0], "buzz_seconds": 0, "response_seconds": 0}}


def in_step(primary):
    eventually(lambda: primary.producer.send("fire start").confirmed)


def rows(show):
    return list(LogReader(show.log).rows())


@pytest.fixture
def pair(live):
    primary = live(**TELEVISION).play("until pick; pick A1; arm; buzz Ben")
    standby = live(settings={"primary_port": primary.port})
    in_step(primary)
    return primary, standby


def test_the_standby_has_what_it_confirmed_and_takes_no_commands(pair):
    primary, standby = pair
    primary.play("right")
    in_step(primary)
    assert rows(standby) == rows(primary)
    assert standby.producer.view.actions == ()
    standby.play("expect score Ben 200; refuse next")


def test_clients_follow_a_takeover_and_the_show_goes_on(pair):
    primary, standby = pair
    host, picture = primary.listen("host"), primary.listen("output")
    eventually(lambda: host.link.heartbeat.partner and picture.link.heartbeat.partner)
    primary.kill()
    scorekeeper = standby.listen("scorekeeper")
    eventually(lambda: any("silent" in section.notice for section in scorekeeper.sections.values()))
    standby.play("take-over; refuse take-over")
    eventually(lambda: all(each.link.live and each.link.view.epoch == 2 for each in (host, picture)))
    assert not host.link.submit(["right"]).result().refusal
    assert LogReader(standby.log).show().game.scores[2] == 200


def test_a_takeover_in_a_break_keeps_its_countdown_and_its_place(live):
    primary = live(after=["thanks"], game=[{}, {"break_minutes": 5}], options={"categories": 1})
    standby = live(settings={"primary_port": primary.port})
    slide = primary.play("end-game; next; next").producer.wait_for(lambda view: view.slide).slide
    in_step(primary)
    primary.kill()
    crew = standby.listen("scorekeeper")
    eventually(lambda: any("silent" in section.notice for section in crew.sections.values()))
    view = standby.play("take-over").producer.wait_for(lambda view: view.actions)
    assert view.slide == slide and 0 < slide.ends - view.time < 300
    assert standby.play("next").state().game == 2


def test_the_crews_own_consoles_are_offered_take_over_when_the_primary_falls_silent(pair):
    primary, standby = pair
    crew = primary.listen("scorekeeper")
    eventually(lambda: crew.link.heartbeat.partner)
    primary.kill()
    eventually(lambda: crew.link.live and not crew.link.heartbeat.active)
    assert not crew.link.submit(["take-over"]).result().refusal
    assert standby.producer.view.epoch == 2


def test_the_primary_goes_on_alone_under_an_alarm_and_the_standby_catches_up(pair):
    primary, standby = pair
    crew = primary.listen()
    standby.freeze()
    assert not primary.producer.send("right").confirmed
    eventually(lambda: any("standby is silent" in alarm for alarm in crew.alarms))
    standby.kill()
    for _ in range(600):
        primary.producer.send("adjust Cy 1")
    standby.start(primary_port=primary.port)
    in_step(primary)
    assert rows(standby) == rows(primary)


def test_the_old_primarys_tail_is_set_aside_and_it_becomes_the_standby(pair):
    primary, standby = pair
    standby.kill()
    primary.play("wrong; adjust Cy 999")
    primary.kill()
    standby.start(primary_port=primary.port).play("take-over; right")
    crew = standby.listen()
    primary.start()
    eventually(lambda: any("different games" in alarm for alarm in crew.alarms))
    standby.play("keep-game this")
    in_step(standby)
    assert rows(primary) == rows(standby)
    assert standby.state().scores == {"Ana": 0, "Ben": 200, "Cy": 0}
    (aside,) = primary.folder.glob("show-*.showlog")
    assert LogReader(aside).show().game.scores == {1: 0, 2: -200, 3: 999}
    primary.kill()
    with pytest.raises(Refusal, match="not the one"):
        primary.start().producer.send("next")


def test_a_standby_that_took_over_is_still_on_air_after_a_restart(pair):
    primary, standby = pair
    host = primary.listen("host")
    eventually(lambda: host.link.heartbeat.partner)
    primary.kill()
    standby.play("take-over").kill()
    standby.start(primary_port=primary.port, restarted=True).play("right")
    eventually(lambda: host.link.view.stage.scores[1].score == 200)


def test_only_the_controller_that_runs_the_show_cues_the_lights(live):
    def desk():
        udp = socket.socket(type=socket.SOCK_DGRAM)
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        return (
            udp,
            f'[[desk]]\nname = "lights"\npreset = "generic"\nhost = "127.0.0.1"\nport = {udp.getsockname()[1]}\n',
        )

    def heard(udp):
        packets = b""
        try:
            while True:
                packets += udp.recv(4096)
        except BlockingIOError:
            return packets

    (old, old_rig), (new, new_rig) = desk(), desk()
    with old, new:
        primary = live(rig=old_rig, **TELEVISION)
        standby = live(rig=new_rig, settings={"primary_port": primary.port})
        in_step(primary.play("until pick; pick A1; arm; buzz Ben"))
        assert b"/cue/buzz" in heard(old) and heard(new) == b""
        in_step(standby.play("take-over"))
        standby.play("right")
        in_step(standby)
        cues = heard(new)
        assert b"/cue/clue" in cues and b"/cue/right" in cues and b"/cue/buzz" not in cues
        assert b"/cue/" not in heard(old)


def test_a_record_of_another_log_confirms_nothing(live):
    primary = live()
    with wire(primary) as crew, wire(primary, "standby") as standby:
        seq = crew.order("once", "adjust Ana 5").seq
        diverged = Follow(standby.join("standby").show, seq, 1234, 1, 1, "k" * 40)
        standby.send(diverged)
        standby.order("after", "next", standby.expect(Heartbeat))
        assert not crew.order("once", "adjust Ana 5").confirmed


def test_a_replaced_primary_obeys_nothing_that_came_with_the_news(pair):
    primary, standby = pair
    standby.kill()
    watcher, before = primary.listen().link, rows(primary)
    with wire(primary) as crew:
        beat = crew.join()
        primary.freeze()
        crew.send(Echo(beat.time, 0, 2))
        crew.send(Order("late", ("triggers", "off"), beat.run, beat.time))
        eventually(lambda: not watcher.live)
        primary.thaw()
        assert crew.expect(Reply).refusal
    assert rows(primary) == before


def test_a_standby_does_not_deny_an_order_that_the_primary_may_have_carried_out(pair):
    primary, _ = pair
    crew = primary.listen("scorekeeper").link
    eventually(lambda: crew.live and crew.heartbeat.partner)
    primary.freeze()
    order = crew.submit(["adjust", "Ana", "5"])
    primary.kill()
    eventually(lambda: crew.live and not crew.heartbeat.active)
    assert crew.ask().result().summary and not order.done()
    assert not crew.submit(["take-over"]).result().refusal
    assert "not carried out" in order.result().refusal


@needs_linux("a limit on another process's file sizes")
def test_a_standby_with_a_full_disk_keeps_its_log_and_copies_a_fresh_show_when_it_can(pair):
    primary, standby = pair
    crew, process, old = standby.listen(), psutil.Process(standby.process.pid), rows(standby)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    primary.kill()
    primary.start(fresh=True)
    eventually(lambda: any("cannot be written" in alarm for alarm in crew.alarms))
    assert standby.log.exists() and not primary.producer.send("adjust Ana 5").confirmed
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    in_step(primary)
    assert rows(standby) == rows(primary)
    assert [list(LogReader(aside).rows()) for aside in standby.folder.glob("show-*.showlog")] == [old]


def test_the_show_can_be_handed_back_and_forth(pair):
    for epoch in range(2, 6):
        running, waiting = pair if epoch % 2 == 0 else reversed(pair)
        # Each is asked afresh, since a client that stays follows the show to the other.
        with waiting.client() as crew:
            crew.send("take-over")
            crew.send("adjust Cy 1")
            eventually(lambda crew=crew: crew.send("fire start").confirmed)
        assert rows(running) == rows(waiting)
    show = LogReader(waiting.log).show()
    assert (show.epoch, show.game.scores[3]) == (5, 4)
