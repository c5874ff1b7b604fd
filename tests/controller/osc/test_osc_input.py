import subprocess
import sys

import pytest

from tests.devices.osc.peers import HAZARDS, NEXT, bundle, desk_table, packet, records, row
from tests.devices.osc.peers import peer as peer
from tests.support import eventually, showctl, write_show

UNTIMED = {"rules": "tv", "options": {"response_seconds": 0, "buzz_seconds": 0}}


@pytest.fixture
def opened(live, peer, port):
    """A show with an OSC port and a generic desk. `give` returns once all before it has been handled."""

    def start(osc="", more="", **keys):
        desk = peer()
        show = live(rig=f'[osc]\nlisten = "127.0.0.1:{port}"\n{osc}\n{desk_table(desk)}{more}', **keys or UNTIMED)

        def give(*messages):
            for message in (*messages, ("/showctl/fire/resume",)):
                desk.send(port, *message if isinstance(message, tuple) else (message,))
            return desk.take("/showctl/cue/resume")[:-1]

        return show, desk, give

    return start


def test_a_clue_is_played_over_osc_and_the_generic_desk_follows(opened):
    show, _, give = opened()
    show.play("until pick")
    give()
    assert give(("/showctl/pick", "A1"), ("/showctl/arm", 1.0), ("/showctl/buzz/1", 0), ("/showctl/buzz", 2)) == [
        ("/showctl/cue/clue",),
        ("/showctl/cue/armed",),
        ("/showctl/cue/buzz", 2, "Ben"),
    ]
    assert give(("/showctl/right", 3)) == [("/showctl/cue/right", 2, "Ben")]
    assert show.state().scores == {"Ana": 0, "Ben": 200, "Cy": 0}
    assert {record.sender for record in records(show) if record.command == "right"} == {"osc 127.0.0.1"}


def test_a_formats_own_verbs_are_open(opened):
    show, _, give = opened(format="fifth-grader", rules="home")
    show.play("until pick")
    assert "/showctl/cue/question" in [cue[0] for cue in give(("/showctl/pick", 3))]


def test_money_and_set_up_need_listing(opened):
    show, _, give = opened('commands = ["Adjust"]')
    give(("/showctl/adjust/Ana", 100), "/showctl/rename/Ana/Al", "/showctl/mute-desk", "/showctl/write/Ana/x")
    assert show.state().scores == {"Ana": 100, "Ben": 0, "Cy": 0}
    crew = show.listen()
    assert "unless `commands` under [osc] lists it" in row(crew, "Last refused").detail
    assert "3 refused" in row(crew, "OSC in").detail


def test_hazards_and_wildcards_change_nothing_and_are_counted(opened):
    show, _, give = opened()
    assert give(*HAZARDS.values(), "/*", "/showctl/*", "/showctl/n?xt", "/showctl/{next,hold}", "//next") == []
    crew = show.listen()
    assert f"{len(HAZARDS)} malformed" in row(crew, "OSC in").detail
    assert (show.state().phase, crew.alarms) == ("titles", [])


def test_a_time_tag_in_the_future_holds_nothing_up(opened):
    _, _, give = opened()
    assert give(bundle(NEXT, time_tag=2**64 - 1))[0] == ("/showctl/cue/start",)


def test_a_sender_outside_allow_is_ignored_and_counted(live, peer, port):
    show = live(rig=f'[osc]\nlisten = "127.0.0.1:{port}"\nallow = ["192.0.2.0/24"]')
    crew = show.listen()
    peer().send(port, NEXT)
    eventually(lambda: "1 from senders outside" in row(crew, "OSC in").detail)
    assert show.state().phase == "titles"


def test_a_flood_is_dropped_and_others_are_still_obeyed(opened, peer, port):
    show, _, _ = opened()
    crew, loud, quiet = show.listen(), peer(), peer()
    flood = bundle(*[packet("/showctl/redo")] * 100)
    eventually(lambda: loud.send(port, flood) or "dropped: too many at once" in row(crew, "OSC in").detail)
    eventually(lambda: quiet.send(port, "/showctl/hold") or show.state().held)
    assert crew.alarms == []


def test_a_bouncing_button_does_not_fill_the_log(opened):
    show, _, give = opened()
    give(bundle(*[packet("/showctl/buzz/1")] * 60))
    assert 1 <= sum(record.command == "buzz 1" for record in records(show)) < 60


@pytest.mark.parametrize(("host", "words"), [("127.0.0.1", "change `listen`"), ("0.0.0.0", "--lan")])
def test_a_port_that_cannot_be_had_is_a_clear_error(tmp_path, peer, port, host, words):
    (tmp_path / "rig.toml").write_text(f'[osc]\nlisten = "{host}:{peer().port}"')
    result = showctl("run", write_show(tmp_path), "--headless", "--port", port)
    assert (result.returncode, words in result.stderr, "Traceback" in result.stderr) == (2, True, False)


def test_a_restarted_show_goes_on_without_its_port_until_it_is_free(live, peer):
    squatter = peer()
    show = live()
    show.kill()
    show.rig.write_text(f'[osc]\nlisten = "127.0.0.1:{squatter.port}"')
    crew = show.start(restarted=True).listen()
    eventually(lambda: crew.alarms)
    squatter.close()
    eventually(lambda: not crew.alarms)
    peer().send(squatter.port, "/showctl/hold")
    eventually(lambda: show.state().held)


def test_a_trigger_heeds_releases_its_phase_and_the_switch(opened):
    show, _, give = opened(more='[[trigger]]\naddress = "/go"\ncommand = "next"\nphase = "titles"')
    assert give(("/go", 0.0), "/g?", "/go/") == []
    show.play("triggers off")
    show.kill()
    crew = show.start().listen()
    assert give("/go") == []
    [switch] = row(crew, "Triggers").actions
    show.producer.send(switch.words)
    give(("/go", "any", 0), "/go", "/go")
    assert show.state().phase == "round"


def test_a_loop_by_an_address_that_no_preset_knows_is_broken(opened, port):
    show, desk, _ = opened(more='[[trigger]]\naddress = "/done"\ncommand = "fire right"')
    crew = show.listen()
    desk.react = lambda message: desk.send(port, "/done")
    show.play("fire right")
    assert "/done" in eventually(lambda: crew.alarms)[0]
    desk.react = lambda message: None
    show.play("fire end")
    assert 10 < len(desk.take("/showctl/cue/end")) < 100


def test_the_monitor_prints_both_directions(opened, port):
    show, desk, _ = opened()
    command = [sys.executable, "-P", "-m", "showctl", "monitor", "--port", str(show.port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as monitor:
        try:
            assert monitor.stderr.readline().startswith("Watching")
            desk.send(port, "/showctl/fire", "right", 2)
            lines = [monitor.stdout.readline(), monitor.stdout.readline()]
            desk.send(port, "/showctl/undo", "\x1b[2J\n")
            lines.append(monitor.stdout.readline())
        finally:
            monitor.terminate()
    assert [" ".join(line.split()[1:]) for line in lines] == [
        'in 127.0.0.1 /showctl/fire "right" 2 (gave: fire right 2)',
        'out lights /showctl/cue/right 2 "Ben"',
        'in 127.0.0.1 /showctl/undo " [2J " (refused: Write it as: undo)',
    ]


def test_the_monitor_needs_a_show(port):
    assert showctl("monitor", "--port", port).returncode == 2


def test_a_button_calls_a_slide_up_and_go_leads_back(opened):
    show, desk, give = opened(before=["welcome"], slides={"raffle": {}})
    desk.take("/showctl/cue/slide-welcome")
    assert give(("/showctl/slide/raffle", 1.0), ("/showctl/slide/raffle", 0.0)) == [("/showctl/cue/slide-raffle",)]
    assert give(("/showctl/next", 1.0)) == [("/showctl/cue/slide-welcome",)]
    assert show.producer.wait_for(lambda view: view.slide.name == "welcome").crew.history == ()
