"""The rig, alarms, go/no-go, disputes and the producer's own controls."""

import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from consoles.panels.checklist import Check
from consoles.panels.rundown import against_plan, clocks
from consoles.panels.sections import HEALTH
from graphics.source import LiveShowSource
from showctl.controller.joining.firewall import firewall_section
from showctl.protocol.actions import Action
from showctl.protocol.messages import Status, Viewed
from showctl.protocol.status import Row, Section
from tests.support import Game

pytestmark = pytest.mark.usefixtures("deft")
PLAIN = {"daily_doubles": [[], []], "first_pick": "first-seat"}


def alerts(seat):
    return [strip.alert.text for strip in seat.console.alerts.strips.shown if strip.isVisible()]


def section(seat, title):
    return next(panel for panel in seat.console.rig.sections.shown if panel.title.text() == title)


def test_the_buzzer_test_runs_from_the_setup_page_and_is_announced_everywhere(live, seat):
    show = live()
    keeper, host = seat("scorekeeper", show), seat("host", show)
    keeper.press("Ctrl+3")
    ben = section(keeper, "Buzzers").rows.shown[1]
    assert (ben.name.text(), ben.row.health) == ("Ben", "unconfirmed")
    assert keeper.key("/", "test buzz", "Return") == ("test-buzzers", "on")
    host.wait(lambda: any(text.startswith("Buzzer test") for text in alerts(host)))
    keeper.wait(lambda: keeper.press("2") or ben.row.lit)
    assert ben.row.health == "good"
    keeper.click("End the test", keeper.console.rig)
    host.wait(lambda: not alerts(host))


def test_no_two_healths_differ_by_colour_alone():
    shapes, words, _ = zip(*HEALTH.values(), strict=True)
    assert len(set(shapes)) == len(set(words)) == len(HEALTH)


def test_a_section_says_each_thing_once(seat):
    keeper, lost, slow, off = seat("scorekeeper"), "It does not answer.", "Its delay is long.", "Phones are off."
    relay = Section("Relay", help="Use a cable.", alarms=(f"Guests cannot play. {lost}",), objections=(lost, slow))
    keeper.source.take(Viewed(Game().view("scorekeeper")))
    keeper.source.take(Status((relay, Section("Crowd", help=off, objections=(off,)))))
    keeper.tap("Setup")

    def said(title):
        panel = section(keeper, title)
        return [label.text() for label in (panel.alarms, panel.objections, panel.help) if label.isVisible()]

    assert said("Relay") == [*relay.alarms, slow, relay.help]
    assert said("Crowd") == [off]


def test_one_address_shows_at_a_time_as_text_and_as_a_code(seat):
    keeper = seat("scorekeeper")
    host, ana = "http://192.0.2.1:7000/ABCD", "http://192.0.2.1:7000/EFGH"
    rows = (Row("<b>Host</b>", link=host), Row("Ana", link=ana), Row("Laptop", link="JKLM-NPQR"))
    keeper.source.take(Status((Section("Joining", rows),)))
    keeper.tap("Setup")

    def shown():
        panels = section(keeper, "Joining").rows.shown
        return [(row.link.text() or row.address.text(), row.code.isVisible()) for row in panels]

    assert shown() == [(host, True), ("", False), ("JKLM-NPQR", False)]
    keeper.tap("Show the link")
    assert shown() == [("", False), (ana, True), ("JKLM-NPQR", False)]
    keeper.tap("Copy")
    assert QGuiApplication.clipboard().text() == ana
    keeper.press("Left")
    assert shown()[0] == (host, True)
    assert section(keeper, "Joining").rows.shown[0].name.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize("role", ["host", "scorekeeper", "producer"])
def test_a_standby_offers_nothing_but_take_over(seat, role):
    crew = seat(role)
    take_over = Action(("take-over",), "Take Over", key="Ctrl+Shift+T", primary=True, tone="danger")
    crew.source.take(Viewed(structs.replace(Game(options=PLAIN).play("until pick").view(role), actions=())))
    crew.source.take(Status((Section("Standby", actions=(take_over,), notice="Standing by.", alarms=("No desk.",)),)))
    assert alerts(crew) == ["Standing by.", "No desk."]
    assert [each.text() for each in crew.buttons() if hasattr(each, "action")] == ["Take Over"]
    crew.tap("Take Over")
    assert not crew.replies
    crew.tap("Yes")
    assert [words for words, _ in crew.replies] == [("take-over",)]


def test_older_alarms_never_hide_a_new_one(seat):
    crew = seat("scorekeeper")
    old = Section("System", alarms=tuple(f"Fault {number}." for number in range(8)))
    crew.source.take(Status((old,)))
    crew.source.take(Status((old, Section("Desks", alarms=("No desk.",)))))
    assert alerts(crew) == ["No desk.  ·  Fault 0.  (and 7 more)"]
    crew.tap("See all")
    listed = section(crew, "Alarms").alarms
    assert listed.isVisible() and len(listed.text().splitlines()) == 9


def test_taking_over_from_a_standbys_console_brings_its_controls_to_life(live, seat):
    primary = live(options=PLAIN).play("until pick; pick A1; arm; buzz Ben")
    keeper = seat("scorekeeper", live(settings={"primary_port": primary.port}))
    keeper.catch_up(primary)
    assert keeper.console.header.marks == ["VIEW ONLY"]
    primary.kill()
    keeper.wait(lambda: any("silent" in text for text in alerts(keeper)))
    keeper.tap("Take Over")
    keeper.tap("Yes")
    keeper.wait(lambda: keeper.replies and keeper.view.actions)
    keeper.click("Right")
    assert keeper.scores["Ben"] == 1200


def test_the_producer_overrules_a_no_go_and_messages_the_host(live, seat):
    show = live(options=PLAIN)
    audience_source = LiveShowSource("audience", show.port)
    producer, host = seat("producer", show, audience_source=audience_source), seat("host", show)
    page = producer.console.checklist
    assert page.isVisible()
    assert page.verdict.words[0] == "NO-GO"
    reasons = "\n".join(check.reasons.text() for check in page.checks.shown)
    assert "No display is connected." in reasons
    assert "Ana" in reasons

    producer.tap("GO  ›  Start the game despite the no-go")
    assert show.state().phase == "titles"
    producer.click("Yes")
    assert producer.console.overview.preview.isVisible()
    producer.wait(lambda: audience_source.view and audience_source.view.phase == "round")
    producer.key("Ctrl+M", "Wrap up <soon> & smile", "Return")
    host.wait(lambda: alerts(host) == ["Wrap up <soon> & smile"])
    producer.key("Ctrl+M", "Backspace", "Return")
    host.wait(lambda: not alerts(host))
    audience_source.close()


def test_a_practice_before_the_start_overrules_nothing(seat):
    game, producer = Game().play("practice; pass"), seat("producer")
    producer.source.take(Status((Section("Displays", objections=("No display is connected.",)),)))
    producer.source.take(Viewed(game.view()))
    assert [button.text() for button in producer.buttons("GO")] == ["GO  ›  Go on"]
    producer.source.take(Viewed(game.play("next").view()))
    assert [button.text() for button in producer.buttons("GO")] == ["GO  ›  Start the game despite the no-go"]


def test_a_rehearsal_is_marked(seat):
    host = seat("host")
    host.source.take(Viewed(structs.replace(Game().view("host"), rehearsal=True)))
    assert host.console.header.marks == ["REHEARSAL"]
    assert host.console.windowTitle().endswith("REHEARSAL")


def test_the_clocks_run_against_the_plan():
    game = Game(minutes=2)
    assert clocks(game.view(), 5) == [("Show", None, 2), ("Round", None, None)]
    game.play("wait 30; next; wait 150")
    assert clocks(game.view(), game.now()) == [("Show", 150, 2), ("Round", 150, None)]
    assert [against_plan(seconds, 2) for seconds in (None, 45, 150)] == ["2 min planned", "1:15 left", "0:30 OVER"]


def test_a_dispute_is_settled_with_its_evidence_a_preview_and_a_refund(live, seat):
    script = "until pick; pick A2; arm; buzz Ana Ben@40; wrong; buzz Ben; wrong; pass; next; pick B1; pass; next"
    keeper = seat("scorekeeper", live(options=PLAIN).play(script))
    page, form = keeper.console.disputes, keeper.console.form
    keeper.press("Ctrl+2")
    keeper.wait(lambda: page.clue.text() == "Clue 1-B1")
    assert [button.action.words for button in page.corrections.shown] == [("void",)]
    keeper.press("Down")
    facts = [getattr(each.fact, "text", each.fact) for each in page.evidence.shown]
    assert facts[:3] == ["Buzz order 1", "Ana first", "Ben +40 ms"]
    assert facts[-3:] == ["No right answer", "Ana wrong, −$400", "Ben wrong, −$400"]

    keeper.tap("Overturn a ruling   Ana")
    assert form.remark.text() == "Ana: $600 → $1,400"
    assert keeper.key("Also accepted", "Return") == ("overturn", "1", "A2", "Ana", "Also accepted")
    keeper.tap("Refund later misses   Ben +$400")
    keeper.click("OK")
    assert keeper.scores == {"Ana": 1400, "Ben": 1000, "Cy": 1000}
    keeper.wait(lambda: "corrected" in page.clues.chosen.label)


def test_one_operator_is_told_the_keys_and_is_asked_before_a_no_go(live, seat):
    show = live(options=PLAIN, rig='operators = "one"')
    alone = seat("scorekeeper", show, alone=True)
    alone.wait(lambda: alone.console.status_line.keys == "Keys that buzz:  1 Ana  ·  2 Ben  ·  3 Cy")
    alone.wait(lambda: "No display is connected." in alone.console.operator.objections)
    assert not any("host" in each for each in alone.console.operator.objections)
    assert any(tab.text().startswith("No-go") for tab in alone.console.tabs.values())
    alone.tap("Start the game despite the no-go")
    assert show.state().phase == "titles"


def test_an_alarm_that_stands_is_cleared_from_its_strip(seat):
    crew, clear = seat("scorekeeper"), Action(("clear-alarms",), "Clear the alarms", group="setup")
    crew.source.take(Viewed(Game().view("scorekeeper")))
    crew.source.take(
        Status((Section("System", actions=(clear,), alarms=("The computer froze or slept for 6 seconds.",)),))
    )
    crew.tap("Clear the alarms", crew.console.alerts)
    assert [words for words, _ in crew.replies] == [("clear-alarms",)]


@pytest.mark.parametrize(("system", "words"), [("win32", "mark it Private"), ("darwin", "Local Network")])
def test_go_no_go_explains_the_firewall_without_objecting(seat, system, words):
    keeper = seat("scorekeeper", alone=True)
    keeper.source.take(Viewed(Game().view("scorekeeper")))
    keeper.source.take(Status((firewall_section(system),)))
    keeper.press("Ctrl+4")
    (check,) = keeper.console.findChildren(Check)
    assert words in check.reasons.text()
    assert not keeper.console.operator.objections
    assert firewall_section("linux") is None
