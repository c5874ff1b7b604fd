import json
import socket

import pytest

from showctl.client import Refusal
from showctl.protocol.traffic import Traffic, WatchTraffic
from tests.devices.osc.peers import HAZARDS, Eos, QLab, TcpPeer, desk_table, packet, records, row
from tests.devices.osc.peers import peer as peer
from tests.support import eventually, showctl

UNTIMED = {"rules": "tv", "options": {"response_seconds": 0, "buzz_seconds": 0}}
TO_THE_BUZZ = "until pick; pick A1; arm; buzz Ben"


def cues(show, desk):
    """The generic cues that have come since this was last called."""
    show.play("fire resume")
    return [address.removeprefix("/showctl/cue/") for address, *_ in desk.take("/showctl/cue/resume")[:-1]]


def connected(show, health="good"):
    crew = show.listen()
    eventually(lambda: row(crew, "lights").health == health)
    return crew


def test_undo_and_restart_give_the_look_and_no_old_sting(live, peer):
    desk = peer()
    show = live(rig=desk_table(desk), **UNTIMED).play(f"{TO_THE_BUZZ}; right; next")
    assert cues(show, desk) == ["start", "round", "board", "clue", "armed", "buzz", "right", "board"]
    assert cues(show.play("undo"), desk) == ["clue"]
    show.kill()
    assert cues(show.start(), desk) == ["clue"]
    assert row(show.listen(), "lights").health == "unconfirmed"
    assert cues(show.play("next; end-game"), desk) == ["board", "winner", "end"]


def test_undo_and_closing_let_a_held_button_go(live, peer):
    desk = peer()
    flash = '[{ address = "/flash", args = [1] }, { address = "/flash", args = [0], delay = 500 }]'
    show = live(rig=desk_table(desk, keys=f"cues.start = {flash}\ncues.round = []\ncues.confetti = {flash}"))
    show.play("next; undo; fire confetti").stop()
    eventually(lambda: len(desk.messages) == 4)
    assert desk.messages == [("/flash", 1), ("/flash", 0)] * 2


def test_a_muted_desk_stays_muted_through_a_restart_and_wakes_to_the_look(live, peer):
    lights, video = peer(), peer()
    show = live(rig=desk_table(lights) + desk_table(video, name="Video wall"), **UNTIMED)
    show.play("mute-desk video wall; next").kill()
    crew = show.start().play("until pick").listen()
    assert cues(show, lights) == ["start", "round", "round", "board"]
    assert row(crew, "Video wall").health == "off"
    assert crew.sections["Desks"].objections == ("The desk 'Video wall' is muted.",)
    show.play("mute-desk; pick A1; fire right; unmute-desk")
    assert cues(show, lights) == cues(show, video) == ["clue"]
    with pytest.raises(Refusal, match="Did you mean 'lights'"):
        show.producer.send("mute-desk light")
    with pytest.raises(Refusal):
        show.client("audience").send("mute-desk")


@pytest.mark.parametrize(("framing", "keys"), [("tcp", ""), ("slip", 'transport = "slip"')])
def test_eos_is_confirmed_lost_and_given_the_look_when_it_is_back(live, peer, framing, keys):
    eos = peer(Eos, framing=framing)
    show = live(rig=desk_table(eos, "eos", keys=f"cue_list = 90\n{keys}"), **UNTIMED)
    crew = connected(show)
    show.play("next")
    assert eos.take("/eos/cue/90/100/fire") == [("/eos/cue/90/1300/fire",), ("/eos/cue/90/100/fire",)]
    eventually(lambda: "In cue 90/100 Quiz" in row(crew, "lights").detail)
    assert [record.events[0].text for record in records(show) if record.sender == "desk lights"] == [
        "Cue 90/1300 Quiz",
        "Cue 90/100 Quiz",
    ]
    eos.close()
    assert "'lights'" in eventually(lambda: crew.alarms)[0]
    show.play(f"{TO_THE_BUZZ}; right")
    back = peer(Eos, framing=framing, port=eos.port)
    eventually(lambda: row(crew, "lights").health == "good" and not crew.alarms)
    show.play("next")
    assert back.take("/eos/cue/90/200/fire") == [("/eos/cue/90/300/fire",), ("/eos/cue/90/200/fire",)]
    assert eos.misframed == back.misframed == 0


def test_a_frozen_desk_is_lost_and_gets_no_sting_when_it_thaws(live, peer):
    eos = peer(Eos)
    show = live(rig=desk_table(eos, "eos", keys="cue_list = 90"), **UNTIMED)
    crew = connected(show)
    eos.answering = False
    assert "stopped answering" in eventually(lambda: crew.alarms)[0]
    eventually(lambda: eos.connections > 1)
    show.play(TO_THE_BUZZ)
    eos.answering = True
    assert eos.take("/eos/cue/90/300/fire") == [("/eos/cue/90/300/fire",)]
    eventually(lambda: not crew.alarms)


def test_an_eos_that_never_answers_is_unconfirmed_and_still_gets_cues(live, peer):
    eos = peer(TcpPeer)
    show = live(rig=desk_table(eos, "eos", keys='cues.right = [{ address = "/eos/macro/5/fire" }]'))
    assert "Turn on OSC TX" in row(connected(show, "unconfirmed"), "lights").detail
    show.play("until pick; fire right")
    assert eos.take("/eos/macro/5/fire") == [("/eos/macro/5/fire",)]


def test_a_desk_on_udp_that_comes_late_is_confirmed_through_the_osc_port(live, peer, port):
    eos = peer()
    table = desk_table(eos, "eos", keys='transport = "udp"\ncue_list = 90')
    show = live(rig=f'[osc]\nlisten = "127.0.0.1:{port}"\n{table}').play("next")
    eos.take("/eos/cue/90/100/fire")
    eventually(lambda: eos.pings > 1)
    eos.react = lambda message: eos.send(port, "/eos/out/ping")
    assert eos.take("/eos/cue/90/100/fire") == [("/eos/cue/90/100/fire",)]
    connected(show)


def test_magicq_answers_to_its_reply_port(live, peer, port):
    magicq = peer()
    magicq.react = lambda message: magicq.send(port, message.address if message.address[:4] == "/pb/" else "/pb/1")
    show = live(rig=desk_table(magicq, "magicq", keys=f"cue_list = 10\nreply_port = {port}"))
    crew = connected(show)
    show.play("next")
    eventually(lambda: "In cue 100 on playback 10" in row(crew, "lights").detail)


def test_cues_go_out_though_the_reply_port_is_taken(live, peer):
    magicq = peer()
    show = live(rig=desk_table(magicq, "magicq", keys=f"cue_list = 10\nreply_port = {peer().port}"))
    assert "cannot be opened" in row(connected(show, "unconfirmed"), "lights").detail
    show.play("next")
    assert magicq.take("/pb/10/100") == [("/pb/10/1300",), ("/pb/10/100",)]


def test_a_desk_that_reads_nothing_is_dropped_and_the_game_goes_on(live, peer):
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.bind(("127.0.0.1", 0))
        deaf.listen()
        heavy = ", ".join([f'{{ address = "/big", args = ["{"x" * 1000}"] }}'] * 100)
        table = f'[[desk]]\nname = "deaf"\ntransport = "tcp"\nport = {deaf.getsockname()[1]}\ncues.right = [{heavy}]\n'
        desk = peer()
        show = live(rig=table + desk_table(desk))
        crew = show.listen()
        assert "stopped reading" in eventually(lambda: show.play("fire right") and crew.alarms)[0]
        assert cues(show.play("next"), desk)[-2:] == ["start", "round"]


def test_a_desks_cue_moves_the_show_on_but_our_own_does_not(live, peer):
    eos = peer(Eos)
    triggers = "".join(
        f'[[trigger]]\naddress = "/eos/out/event/cue/{cue}/fire"\ncommand = "next"\n' for cue in ("1/10", "90/100")
    )
    show = live(rig=desk_table(eos, "eos", keys="cue_list = 90") + triggers)
    crew = connected(show)
    eos.write(*(eos.frame(hazard) for hazard in HAZARDS.values()), eos.frame(packet("/showctl/hold")))
    eos.write(*(bytes([byte]) for byte in eos.frame(packet("/eos/out/event/cue/1/10/fire", "Walk-in"))))
    eventually(lambda: "In cue 90/100" in row(crew, "lights").detail)
    assert (show.state().phase, show.state().held, eos.connections) == ("round", False, 1)
    eos.say("/eos/out/event/cue/90/100/fire", "By hand")
    eventually(lambda: show.state().phase == "categories")


def test_qlab_logs_in_on_every_connection_and_reports_a_missing_cue(live, peer):
    qlab = peer(QLab, missing=["/cue/quiz-right/start"])
    show = live(rig=desk_table(qlab, "qlab", keys='passcode = "0042"\ncue_list = "quiz"'))
    crew = connected(show)
    show.play("next; fire right")
    eventually(lambda: "could not run cue quiz-right" in row(crew, "lights").detail)
    qlab.say("/qlab/event/workspace/go", "12", "Walk-in music", "ID", "Audio")
    eventually(lambda: "In cue 12 Walk-in music ·" in row(crew, "lights").detail)
    assert row(crew, "lights").label == "lights · 12"
    crew.link.post(WatchTraffic())
    crew.link.ask().result()
    qlab.hang_up()
    eventually(lambda: '/connect "(passcode)"' in [line.message for line in crew.of(Traffic)])
    eventually(lambda: len(qlab.started) == 3 and qlab.pings > 2)
    assert qlab.started == ["quiz-start", "quiz-round", "quiz-round"]
    assert (qlab.messages.count(("/connect", "0042")), qlab.misframed) == (2, 0)


def test_a_wrong_passcode_is_an_alarm_until_qlab_admits_us(live, peer):
    qlab = peer(QLab)
    show = live(rig=desk_table(qlab, "qlab", keys='passcode = 1234\ncue_list = "quiz"'))
    crew = show.listen()
    assert "refused the passcode" in eventually(lambda: crew.alarms)[0]
    show.play("next")
    qlab.take("/cue/quiz-round/start")
    qlab.admitted = qlab.connection
    qlab.say("/reply/connect", json.dumps({"status": "ok", "data": "ok"}))
    assert eventually(lambda: not crew.alarms and qlab.started) == ["quiz-round"]


def test_companion_is_told_the_state(live, peer):
    companion = peer()
    show = live(rig=desk_table(companion, "companion"), **UNTIMED)

    def shown(*keys):
        latest = dict(list(companion.messages))
        return [latest.get(f"/custom-variable/showctl_{key}/value") for key in keys]

    eventually(lambda: shown("name_2", "score_2", "next") == ["Ben", 0, "Start the game"])
    show.play(TO_THE_BUZZ)
    eventually(lambda: shown("responding_seat", "responding_name", "next") == [2, "Ben", "Right or wrong"])
    show.play("right")
    eventually(lambda: shown("score_2", "money_2", "responding_seat", "control_name") == [200, "$200", 0, "Ben"])


def test_a_replay_sends_the_cues_and_leaves_the_log_alone(live, peer, port):
    eos = peer(Eos)
    show = live().play("next")
    show.stop()
    show.rig.write_text(desk_table(eos, "eos", keys="cue_list = 90"))
    before = show.log.read_bytes()
    result = showctl("replay", show.log, "--live", "--headless", "--rig", show.rig, "--port", port)
    assert (result.returncode, "alarm" in result.stderr) == (0, False), result.stderr
    assert eos.take("/eos/cue/90/100/fire") == [("/eos/cue/90/1300/fire",), ("/eos/cue/90/100/fire",)]
    assert show.log.read_bytes() == before
