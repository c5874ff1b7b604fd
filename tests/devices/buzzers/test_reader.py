"""Devices, the reader and a real controller together."""

import tomllib
from subprocess import PIPE

from showctl.cli.parts import start_part
from showctl.protocol.messages import Status
from tests.devices.buzzers.stand_ins import IDLE, BuzzSet, Hidapi, Rtmidi
from tests.support import eventually

EXACT = {"rules": "tv", "options": {"buzz_seconds": 0, "response_seconds": 0, "early_lockout_ms": 0}}
TIES = {"options": {"tie_window_ms": 0}}
ARMED = "until pick; pick A1; arm"
RED_1, RED_2, RED_4, BLUE_4 = "7F 7F 01 00 F0", "7F 7F 20 00 F0", "7F 7F 00 80 F0", "7F 7F 00 00 F8"


def table(kind, **keys):
    return f'[[buzzer]]\nkind = "{kind}"\n' + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


class Crew:
    def __init__(self, show, *readers):
        self.listener, self.readers = show.listen("scorekeeper"), readers

    @property
    def section(self):
        return eventually(lambda: self.listener.sections.get("Buzzers"))

    @property
    def history(self):
        return [section for status in self.listener.of(Status) for section in status.sections]

    def until(self, condition):
        def check():
            for reader in self.readers:
                reader.step()
            return condition()

        return eventually(check)

    def health(self, label):
        return next((row.health for row in self.section.rows if row.label == label), None)

    def connected(self, *labels):
        self.until(lambda: all(self.health(label) == "good" for label in labels))

    def race(self, count):
        return self.until(lambda: len(race := self.listener.link.view.crew.race) == count and race)


def test_a_board_plays_through_the_real_process_with_lamps_loss_and_return(live, board):
    one = board()
    show = live(rig=table("serial", port=str(one.path)), **EXACT)
    process, crew = show.start_part("showctl.devices.buzzers"), Crew(show)
    crew.connected("serial")
    show.play(ARMED)
    eventually(lambda: one.lamps == "aaa")
    one.tap(2)
    assert [(finish.text, finish.source) for finish in crew.race(1)] == [("Ben first", "serial, button 2")]
    eventually(lambda: one.lamps == "-w")
    show.play("wrong")
    eventually(lambda: one.lamps == "ala")

    one.unplug()
    assert "'serial' is disconnected (Ana, Ben and Cy)" in eventually(lambda: crew.section.alarms)[0]
    one.lamps = "-"
    one.plug_in()
    eventually(lambda: not crew.section.alarms and one.lamps == "ala")
    one.tap(3)
    eventually(lambda: show.state().responding == "Cy")

    process.kill()
    eventually(lambda: any("Nothing is reading it" in alarm for alarm in crew.section.alarms))


def test_the_reader_outlives_a_restart_of_the_controller_and_leaves_its_lamps_dark(live, board):
    one = board()
    show = live(rig=table("serial", port=str(one.path)), **EXACT).play(ARMED)
    process = show.start_part("showctl.devices.buzzers")
    eventually(lambda: one.lamps == "aaa")
    show.kill()
    eventually(lambda: one.lamps == "-")
    show.start().play("arm")
    eventually(lambda: one.lamps == "aaa")
    one.tap(1)
    eventually(lambda: one.lamps == "w")
    process.stdin.close()
    assert process.wait() == 0
    eventually(lambda: one.lamps == "-")


def test_two_presses_in_one_hid_report_tie(live, reader):
    show, buzz = live(rig=table("sony-buzz"), **TIES), BuzzSet()
    (crew := Crew(show, reader(show, hidapi=Hidapi(a=buzz)))).connected("sony-buzz")
    show.play(ARMED)
    buzz.send("7F 7F 20 04 F0")
    finishes = {(finish.text, finish.uncertainty_ms) for finish in crew.race(2)}
    assert finishes == {("Ben tied", 10), ("Cy tied", 10)}


def test_presses_on_two_joysticks_in_one_pump_tie(live, reader, stick):
    show = live(rig=table("joystick", buttons=[1]) + table("joystick", buttons=["", 1]), **TIES)
    crew = Crew(show, podium := reader(show))
    crew.until(lambda: podium.joysticks.wanted)
    podium.step()
    sticks = stick(), stick()
    crew.connected("joystick", "joystick 2")
    show.play(ARMED)
    for each in sticks:
        each.set(1)
    assert {finish.text for finish in crew.race(2)} == {"Ana tied", "Ben tied"}


def test_one_race_runs_across_kinds_of_device(live, reader, board):
    one, buzz, rtmidi = board(), BuzzSet(), Rtmidi("Pads")
    rig = table("sony-buzz", buttons=["Red 1"]) + table("serial", port=str(one.path), buttons=["", 1]) + table("midi")
    show = live(rig=rig, **EXACT)
    crew = Crew(show, reader(show, hidapi=Hidapi(a=buzz), rtmidi=rtmidi))
    crew.connected("sony-buzz", "serial", "midi")
    show.play("until pick; pick A1")
    buzz.send(RED_1)
    crew.race(1)
    show.play("arm")
    rtmidi.send("Pads", "90 24 7F")
    crew.race(2)
    one.tap(1)
    cy, ben, ana = crew.race(3)
    assert (cy.text, cy.source, ben.name, ana.outcome) == ("Cy first", "midi, button 36", "Ben", "early")


def test_set_up_by_pressing_finds_an_unlisted_set_and_the_rig_keeps_it(live, reader):
    show, buzz = live(rig="# Our hall\n", **EXACT), BuzzSet()
    crew = Crew(show, reader(show, hidapi=Hidapi(a=buzz)))
    assert not buzz.open
    show.play("bind")
    crew.until(lambda: any("Not set up yet" in row.detail for row in crew.section.rows))
    assert crew.section.notice == "Ana, press your button"
    buzz.send(RED_4, IDLE, RED_1, IDLE)
    crew.until(lambda: crew.section.notice == "Cy, press your button")
    crew.until(lambda: buzz.written[-1] == "00 00 FF 00 00 FF 00 00")
    show.play("stop-binding")
    crew.until(lambda: "red 1" in show.rig.read_text())
    keyboard, saved = tomllib.loads(show.rig.read_text())["buzzer"]
    assert show.rig.read_text().startswith("# Our hall\n")
    assert keyboard["keys"][:4] == ["", "", "3", "4"]
    assert saved == {"kind": "sony-buzz", "port": "a", "buttons": ["red 4", "red 1"]}
    assert crew.section.objections == ("Cy's buzzer has not been pressed (key 3).",)

    show.kill()
    show.start().play(ARMED)
    crew.until(lambda: buzz.written[-1] == "00 00 FF 00 00 FF 00 00" and crew.health("sony-buzz") == "good")
    buzz.send(RED_4)
    assert crew.race(1)[0].text == "Ana first"


def test_an_unlisted_joystick_is_bound_too_and_a_set_that_nobody_pressed_is_let_go(live, reader, stick):
    show, buzz = live(), BuzzSet()
    crew = Crew(show, podium := reader(show, hidapi=Hidapi(a=buzz)))
    show.play("bind Ben")
    crew.until(lambda: podium.joysticks.wanted)
    podium.step()
    one = stick()
    crew.until(lambda: sum("Not set up yet" in row.detail for row in crew.section.rows) == 2)
    one.set(7)
    crew.connected("Ben", "joystick")
    crew.until(lambda: not buzz.open and show.rig.exists())
    assert tomllib.loads(show.rig.read_text())["buzzer"][1]["buttons"] == ["", "7"]


def test_a_stuck_button_is_swapped_mid_clue_in_a_locked_show(live, reader, monkeypatch):
    monkeypatch.setattr("showctl.devices.buzzers.contacts.STUCK_SECONDS", 0.2)
    show, buzz = live(rig=table("sony-buzz", bounce_ms=0), **EXACT), BuzzSet()
    (crew := Crew(show, reader(show, hidapi=Hidapi(a=buzz)))).connected("sony-buzz")
    buzz.send(RED_1)
    assert "Ana's button is stuck down" in crew.until(lambda: crew.section.alarms)[0]
    show.play(f"lock; {ARMED}; bind Ana")
    buzz.send("7F 7F 21 00 F0", RED_1)
    crew.until(lambda: show.state().responding == "Ben")
    show.play("wrong")
    assert crew.section.notice == "Ana, press your new button"
    buzz.send("7F 7F 01 80 F0", RED_1)
    crew.until(lambda: not crew.section.notice and not crew.section.alarms)
    assert show.state().responding is None
    show.play("undo; redo; arm")
    buzz.send("7F 7F 01 80 F0")
    crew.until(lambda: show.state().responding == "Ana")


def test_the_test_mode_lights_whoever_presses(live, reader):
    show, buzz = live(rig=table("sony-buzz")), BuzzSet()
    (crew := Crew(show, reader(show, hidapi=Hidapi(a=buzz)))).connected("sony-buzz")
    show.play("test-buzzers")
    buzz.send(RED_2)
    crew.until(lambda: buzz.written[-1] == "00 00 00 FF 00 00 00 00" and crew.health("Ben") == "good")
    buzz.send(BLUE_4)
    crew.until(lambda: any("unassigned (sony-buzz, button blue 4)" in section.notice for section in crew.history))
    assert {row.label for section in crew.history for row in section.rows if row.lit} == {"Ben"}
    show.play(ARMED)
    crew.until(lambda: not crew.section.notice and buzz.written[-1] == "00 00 FF FF FF 00 00 00")


def test_each_of_two_machines_gets_a_table_and_a_second_reader_on_one_gets_none(live, reader):
    show = live(rig=table("sony-buzz", buttons=["red 1"]) + table("sony-buzz"), **EXACT)
    near, far = Hidapi(a=BuzzSet()), Hidapi(a=BuzzSet())
    (crew := Crew(show, reader(show, hidapi=near, machine="desk"))).connected("sony-buzz")
    unlisted = reader(show, hidapi=near, machine="desk")
    crew.readers += (unlisted, reader(show, hidapi=far, machine="stage"))
    crew.connected("sony-buzz", "sony-buzz 2")
    show.play(ARMED)
    far.sets["a"].send(RED_1)
    assert (crew.race(1)[0].text, unlisted.open_devices.connections) == ("Ben first", {})


def test_two_sets_that_come_back_on_new_ports_raise_an_alarm(live, reader):
    show, hidapi = live(rig=table("sony-buzz") * 2, players=list("ABCDE")), Hidapi(a=BuzzSet(), b=BuzzSet())
    (crew := Crew(show, reader(show, hidapi=hidapi))).connected("sony-buzz", "sony-buzz 2")
    assert not crew.listener.alarms
    hidapi.sets.clear()
    crew.until(lambda: len(crew.section.alarms) == 2)
    hidapi.sets.update(c=BuzzSet(), d=BuzzSet())
    crew.until(lambda: any("may have changed places" in alarm for alarm in crew.listener.alarms))


def test_a_paired_reader_needs_no_files_and_its_machine_is_saved_with_a_binding(live, board, cleanup):
    one = board()
    show = live(rig=table("serial", port=str(one.path)), **EXACT)
    crew = Crew(show)
    show.play("pair buzzers")
    code = eventually(lambda: [row.link for row in crew.listener.sections["Other machines"].rows if row.link])[0]
    process = start_part("showctl", "buzzers", f"--port={show.port}", "--host=127.0.0.1", f"--code={code}", stdout=PIPE)
    cleanup.enter_context(process.stdout)
    cleanup.callback(process.terminate)
    assert f"serial: reading {one.path}" in (line.decode().strip() for line in process.stdout)
    crew.until(lambda: crew.health("serial") == "good" and crew.health("Wait for slow buzzers") is not None)
    show.play("bind Cy")
    one.tap(8)
    eventually(lambda: "machine" in show.rig.read_text())
    show.play(ARMED)
    eventually(lambda: one.lamps == "aa-----a")
    one.tap(2)
    [ben] = crew.race(1)
    assert (ben.text, ben.uncertainty_ms > 0) == ("Ben first", True)


def test_the_reader_and_the_bindings_follow_a_takeover(live, board):
    one = board()
    primary = live(rig=table("serial", port=str(one.path)), **EXACT)
    standby = live(settings={"primary_port": primary.port})
    eventually(lambda: primary.producer.send("fire start").confirmed)
    primary.start_part("showctl.devices.buzzers")
    (crew := Crew(primary)).connected("serial")
    primary.play("bind Ana")
    one.tap(5)
    crew.connected("Ana")
    primary.play(ARMED)
    eventually(lambda: one.lamps == "-aa-a" and primary.producer.send("fire start").confirmed)
    primary.kill()
    eventually(lambda: one.lamps == "-")
    standby.play("take-over; arm")
    Crew(standby).connected("serial")
    eventually(lambda: one.lamps == "-aa-a")
    one.tap(5)
    eventually(lambda: standby.state().responding == "Ana")
