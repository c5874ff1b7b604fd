"""Keyboards and phones against a real controller. tests/devices/buzzers has the hardware."""

import socket
import tomllib
from time import perf_counter

import pytest
from pythonosc.osc_message_builder import build_msg

from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials
from showctl.controller.buzzers.gate import Gate
from showctl.controller.joining.admissions import read_admissions
from showctl.engine.records import Noted, Pressed
from showctl.log.timeline import Timeline
from showctl.protocol.buzzers import KEYBOARD, ButtonsPressed, BuzzerKeys, DeviceButton, DevicesPressed
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import Echo, Heartbeat, Hello
from showctl.protocol.roles import Viewer
from tests.support import Game, eventually

EXACT = {"options": {"tie_window_ms": 0}}
ARMED = "until pick; pick A1; arm"
WAIT = "Wait for slow buzzers"


class Phone:
    """What the gateway relays for a browser, on a clock of its own. `lag` makes its echoes seem that much slower."""

    def __init__(self, show, crew, name, lag=0.0):
        view = crew.link.view
        viewers = {"Ben": Viewer("player", view.lamps[1].player), "Host": Viewer("host")}
        invitations = read_admissions(show.port, view.show).links
        link = next(link for link, invitation in invitations.items() if invitation.viewer == viewers[name])
        self.lag, self.echoes, self.link = lag, 0, None
        hello = Hello("player", link=link, device=f"{name}-phone-0123456789")
        self.link = ControllerConnection(hello, lambda: find_credentials("gateway", show.port), self._hear, echo=False)
        eventually(lambda: self.echoes > 2)

    def _hear(self, message):
        if isinstance(message, Heartbeat) and self.link and self.link.live:
            self.link.post(Echo(message.time - 2 * self.lag, self.clock() - self.lag))
            self.echoes += 1

    def clock(self):
        return perf_counter() + 12_345

    def press(self, ago=0.0):
        self.link.press("anything", ["it likes"], self.clock() - ago)


@pytest.fixture
def phone():
    phones = []
    yield lambda *arguments, **keys: phones.append(Phone(*arguments, **keys)) or phones[-1]
    for each in phones:
        each.link.close()


def section(crew):
    return eventually(lambda: crew.sections.get("Buzzers"))


def detail(crew, label):
    return next((row.detail for row in section(crew).rows if row.label == label), "")


def keys(window):
    return eventually(lambda: window.of(BuzzerKeys))[-1].keys


def type_key(window, *names):
    window.link.press(KEYBOARD, names, perf_counter())
    window.link.ask().result()


def logged(show, kind):
    show.stop()
    return [event for record in Timeline(show.log).records for event in record.events if isinstance(event, kind)]


def test_keys_follow_the_players_and_the_games_of_an_evening(live):
    games = [{"players": ["Ana", "Ben"]}, {"players": ["Cy", "Di", "Ed", "Flo"]}]
    show = live(game=games, options={"categories": 2})
    window = show.listen("host")
    assert keys(window) == ("1", "2")
    show.play("add-player Zed")
    eventually(lambda: keys(window) == ("1", "2", "3"))
    show.play("until pick; end-game; next; next")
    eventually(lambda: keys(window) == ("1", "2", "3", "4"))
    show.play(ARMED)
    type_key(window, "4")
    eventually(lambda: show.state().responding == "Flo")


def test_a_game_without_buzzers_takes_no_keys_and_asks_for_no_presses(live):
    window = live(format="fifth-grader").listen("host")
    assert keys(window) == ()
    assert "Buzzers" not in eventually(lambda: window.sections)


def test_stale_unbound_and_forged_presses_are_harmless(live):
    show = live(**EXACT).play(ARMED)
    window, audience = show.listen("host"), show.listen("audience")
    beat = window.link.heartbeat
    audience.link.press(KEYBOARD, ["1"], perf_counter())
    window.link.post(DevicesPressed((DeviceButton(KEYBOARD, "1"),), perf_counter(), beat.run, beat.time))
    window.link.post(ButtonsPressed(KEYBOARD, ("2",), perf_counter(), beat.run, beat.time - 10))
    window.link.post(ButtonsPressed(KEYBOARD, ("3",), perf_counter(), "another run", beat.time))
    type_key(window, "9")
    counts = "2 from before a break in the connection, 1 from buttons with no player"
    eventually(lambda: detail(window, "Presses ignored") == counts)
    assert "buzz" in show.state().offered
    assert not window.alarms
    assert ["Ben" in note.text for note in logged(show, Noted) if note.topic == "buzzers"] == [True, False]


def test_a_flood_is_kept_out_of_the_log_and_the_race(live):
    show = live(**EXACT).play("until pick; pick A1")
    window = show.listen("host")

    def flood():
        for _ in range(40):
            window.link.press(KEYBOARD, ["1"], perf_counter())
        return window.link.ask().result()

    eventually(lambda: flood() and any("Ana's button is firing by itself" in alarm for alarm in window.alarms))
    flood()
    window.link.submit(["arm"])
    flood()
    type_key(window, "2")
    assert show.state().responding == "Ben"
    eventually(lambda: not window.alarms)
    assert len(logged(show, Pressed)) < 10


def test_the_gate_passes_the_fastest_finger_and_forgets_a_flood_that_stops():
    gate, show = Gate(), Game().show
    assert all(gate.admits("a", step / 15, step / 15, show) for step in range(100))
    assert [gate.admits("b", when, when, show) for when in (10, 10.01, 10.029, 10.031)] == [True, False, False, True]
    assert gate.admits("b", 10.032, 10.032, show.but(moment=show.moment + 1))
    assert sum(gate.admits("c", when / 1000, when / 1000, show) for when in range(20_000, 25_000)) == 1
    assert gate.admits("c", 26, 26, show)


def test_an_earlier_press_from_a_slow_phone_beats_a_key_that_arrived_first(live, phone):
    show = live(rig="[race]\nmost_wait_ms = 1000", **EXACT)
    crew = show.listen()
    ben = phone(show, crew, "Ben", lag=0.9)
    show.play(f"{ARMED}; wait 0.3")
    crew.link.press(KEYBOARD, ["1"], perf_counter())
    ben.press(ago=0.2)
    first, second = eventually(lambda: len(race := crew.link.view.crew.race) == 2 and race)
    assert (first.text, first.source, second.outcome) == ("Ben first", "phone", "beaten")
    assert (first.uncertainty_ms > 899, second.uncertainty_ms) == (True, 0)


def test_a_phone_cannot_backdate_past_the_limit(live, phone):
    show = live(rig="[race]\nmost_wait_ms = 40", **EXACT)
    crew = show.listen()
    ben = phone(show, crew, "Ben", lag=0.5)
    show.play(f"{ARMED}; wait 0.5")
    ben.press(ago=0.45)
    eventually(lambda: show.state().responding == "Ben")
    assert detail(crew, WAIT) == "up to 40 ms for each buzz"
    assert logged(show, Pressed)[0].reaction_ms >= 460


def test_a_race_waits_only_for_sources_that_can_press(live, phone):
    show = live(rig="[race]\nmost_wait_ms = 1000", **EXACT)
    crew = show.listen()
    phone(show, crew, "Host", lag=1), show.listen("output"), show.listen("buzzers")
    show.play(ARMED)
    type_key(crew, "2")
    assert (crew.link.ask().result().summary.responding, detail(crew, WAIT)) == ("Ben", "")
    phone(show, crew, "Ben", lag=1)
    eventually(lambda: detail(crew, WAIT))
    show.play("wrong")
    type_key(crew, "1")
    assert crew.link.ask().result().summary.responding == "Ana"


def test_go_no_go_wants_a_press_from_each_seat_by_key_phone_or_osc(live, phone, port):
    show = live(rig=f'[osc]\nlisten = "127.0.0.1:{port}"')
    crew = show.listen()
    assert section(crew).objections[0] == "Ana's buzzer has not been pressed (key 1)."
    show.play("buzz Ana")
    ben = phone(show, crew, "Ben")
    eventually(lambda: "key 2 or phone" in section(crew).objections[1])
    type_key(crew, "1")
    ben.press()
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(build_msg("/showctl/buzz/3", []).dgram, ("127.0.0.1", port))
    eventually(lambda: not section(crew).objections)
    ben.link.close()
    eventually(lambda: section(crew).objections == ("Ben's buzzer has not been pressed (key 2).",))


def test_an_encoder_s_letters_are_bound_in_turn_and_a_second_tap_takes_nothing(live):
    show = live()
    crew = show.listen("scorekeeper")
    show.play("bind")
    eventually(lambda: "Q" in keys(crew))
    type_key(crew, "Q")
    show.play("wait 0.05")
    type_key(crew, "Q")
    type_key(crew, "W", "E")
    skip, _ = section(crew).actions
    assert (section(crew).notice, skip.label) == ("Ben, press your button", "Skip Ben")
    show.producer.send(skip.words)
    type_key(crew, "2")
    eventually(lambda: keys(crew) == ("Q", "2") and "Ben has no buzzer." in section(crew).objections)
    show.play("unbind Ben")
    assert tomllib.loads(show.rig.read_text())["buzzer"][0]["keys"][:3] == ["Q", "1", "2"]


def test_mid_show_a_swap_takes_nobody_else_s_button_and_a_phone_ends_its_player_s_turn(live, phone):
    show = live().play("until pick; hold; bind Ben Cy")
    crew = show.listen()
    type_key(crew, "1")
    assert section(crew).notice == "Ben, press your button"
    phone(show, crew, "Ben").press()
    eventually(lambda: section(crew).notice == "Cy, press your button")
    assert not show.rig.exists()


def test_set_up_is_refused_when_it_would_harm_a_show(live):
    show = live().play(f"{ARMED}; refuse test-buzzers; lock; refuse bind; refuse bind Zed; bind Ana")
    crew = show.listen("host")
    assert "Q" not in keys(crew)
    assert not section(crew).actions
    assert not any(row.actions for row in section(crew).rows)
    with pytest.raises(Refusal, match="may not"):
        show.client("host").send("stop-binding")
    show.play("hold; refuse test-buzzers; unlock; refuse test-buzzers maybe; test-buzzers")


def test_a_binding_that_cannot_be_saved_still_works(live):
    show = live(**EXACT)
    show.rig.mkdir()
    crew = show.listen()
    show.play("bind Ana")
    type_key(crew, "0")
    eventually(lambda: any("forgotten at a restart" in alarm for alarm in crew.alarms))
    show.play(ARMED)
    type_key(crew, "0")
    assert show.state().responding == "Ana"


def test_a_button_that_was_bound_on_the_standby_stays_bound_when_the_show_is_handed_back(live):
    primary = live()
    standby = live(settings={"primary_port": primary.port})
    eventually(lambda: primary.producer.send("fire start").confirmed)
    standby.play("take-over; bind Ana")
    window = standby.listen("host")
    type_key(window, "Q")
    eventually(lambda: sorted(keys(window)) == ["2", "3", "Q"] and standby.producer.send("fire start").confirmed)
    standby.kill()
    primary.client().send("take-over")
    assert sorted(keys(primary.listen("host"))) == ["2", "3", "Q"]
