"""Games played from the titles to the winner through the consoles, against a real controller."""

import json
import socket

import pytest
from pythonosc.osc_message import OscMessage

from tests.support import showctl

pytestmark = pytest.mark.usefixtures("deft")
SHORT = {"values": [[200, 400]], "categories": 2, "daily_doubles": [["B2"]], "wager_allowance": [1000]}
UNTIMED = {"buzz_seconds": 0, "response_seconds": 0, "final_seconds": 0, "early_lockout_ms": 0}
SHEET = """round,category,clue,response
1,Rivers,It runs through Cairo,The Nile
1,Rivers,It runs through Vienna,The Danube
1,Metals,Fe,Iron
1,Metals,Pb,Lead
final,Moons,The largest of Saturn's,Titan
"""


@pytest.fixture
def desk():
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        receiver.setblocking(False)
        yield receiver


def cues_at(desk):
    cues = []
    while True:
        try:
            message = OscMessage(desk.recv(4096))
        except BlockingIOError:
            return cues
        cues.append(" ".join([message.address.removeprefix("/showctl/cue/"), *map(str, message.params)]))


def test_a_game_by_clicking_survives_a_killed_controller(live, seat, desk):
    rig = f'[[desk]]\nname = "lights"\npreset = "generic"\nhost = "127.0.0.1"\nport = {desk.getsockname()[1]}\n'
    show = live(rules="tv", questions=SHEET, options=SHORT | UNTIMED, rig=rig)
    host, keeper = seat("host", show), seat("scorekeeper", show)
    for label in ("Start the game", "First category", "Next category", "Begin the round"):
        host.click(label)

    host.click("A1")
    assert host.view.stage.card.response == "The Nile"
    host.click("Arm")
    keeper.wait(lambda: keeper.view.armed)
    keeper.press("2")
    host.wait(lambda: host.tile("Ben").summary.responding)
    assert host.console.status_line.race == ["Ben first"]
    host.click("Right")
    host.click("Back to the board")

    host.click("A2")
    host.click("Arm")
    keeper.click("Buzz in", keeper.tile("Cy"))
    show.kill()
    host.wait(lambda: all("NOT CONNECTED" in each.console.prompt.warning for each in (host, keeper)))
    assert not [button.text() for button in host.console.bar.offered if button.isEnabled()]
    show.start()
    keeper.click("Wrong")
    assert keeper.view.stage.card.text == "It runs through Vienna"
    keeper.click("Buzz in", keeper.tile("Ana"))
    host.click("Right")
    host.click("Back to the board")
    assert host.scores == {"Ana": 400, "Ben": 200, "Cy": -400}

    host.click("B1")
    host.click("No answer")
    host.click("Back to the board")
    host.click("B2")
    host.tap("Wager")
    for key in "305":
        host.tap(key, host.console.form)
    host.tap("Delete")
    host.tap("0", host.console.form)
    assert host.click("OK") == ("wager", "Ana", "300")
    for label in ("Right", "End the round", "Show the category"):
        host.click(label)

    for name, amount in (("Ana", "100"), ("Ben", "200")):
        keeper.tap("Wager", keeper.tile(name))
        keeper.press(amount)
        keeper.click("OK")
    host.click("Show the clue")
    host.click("Pens down")
    host.click("Wrong", host.tile("Ana"))
    host.click("Right", host.tile("Ben"))
    while not host.view.over:
        host.click(host.console.bar.offered[0].text())

    assert host.scores == {"Ana": 600, "Ben": 400, "Cy": -400}
    assert host.view.stage.banner.title == "Ana"
    heard = []
    host.wait(lambda: heard.extend(cues_at(desk)) or "winner 1 Ana" in heard)
    stings = [cue for cue in heard if cue.split()[0] in ("start", "buzz", "daily-double", "winner")]
    assert [cue.split()[0] for cue in stings] == ["start", "buzz", "buzz", "buzz", "daily-double", "winner"]
    assert stings[1:4] == ["buzz 2 Ben", "buzz 3 Cy", "buzz 1 Ana"]
    state = json.loads(showctl("state", "--port", show.port, "--json").stdout)
    show.stop()
    replayed = json.loads(showctl("replay", show.log, "--json").stdout)
    assert replayed | {"seq": 0} == state | {"seq": 0}
    assert (replayed["scores"], replayed["winners"]) == (host.scores, ["Ana"])


def test_a_game_by_the_scorekeepers_keys_alone(live, seat):
    options = SHORT | {"dice": "table", "final_card": False}
    keeper = seat("scorekeeper", live(questions=SHEET, options=options))
    while not keeper.view.stage.dice:
        keeper.key("Space")
    assert keeper.key("d", "2", "6", "Return") == ("roll", "Ben", "6")
    assert keeper.key("Space", "3", "Return") == ("roll", "Ana", "3")
    assert keeper.key("d", "1", "Return") == ("roll", "Cy", "1")
    keeper.key("Space")

    assert keeper.key("c", "a2", "Return") == ("pick", "A2")
    for key in ("Space", "F3", "n", "F1", "y"):
        keeper.key(key)
    assert keeper.scores == {"Ana": 1400, "Ben": 1000, "Cy": 600}
    keeper.key("Ctrl+Z")
    assert keeper.scores["Ana"] == 1000
    keeper.key("Ctrl+Y")
    keeper.key("h")
    assert "ON HOLD" in keeper.console.header.marks
    keeper.key("h")
    keeper.key("Space")

    assert keeper.key("a", "3", "-100", "Tab", "Buzzed for Ben", "Return") == ("adjust", "Cy", "-100", "Buzzed for Ben")
    assert keeper.key("Space", "metals 400", "Return") == ("pick", "B2")
    keeper.key("w", "$1,000", "Return")
    keeper.key("n")
    keeper.key("Space")
    keeper.key("Ctrl+R", "Return")
    keeper.key("Space")

    assert keeper.key("Shift+W", "3", "500", "Return") == ("wager", "Cy", "500")
    assert keeper.key("w", "0", "Return") == ("wager", "Ana", "0")
    keeper.key("w", "900", "Return")
    keeper.key("Space")
    assert keeper.key("t", "3", "What is Titan?", "Return") == ("transcribe", "Cy", "What is Titan?")
    keeper.key("Space")
    assert keeper.key("y", "3") == ("right", "Cy")
    keeper.key("n", "2")
    keeper.key("n", "1")
    while not keeper.view.over:
        keeper.key("Space")
    assert keeper.scores == {"Ana": 400, "Ben": 100, "Cy": 1000}


def test_a_turn_with_all_three_cheats(live, seat):
    show = live(format="fifth-grader", options={"shuffle": False})
    host, keeper = seat("host", show), seat("scorekeeper", show)
    host.click("Start the game")
    host.click("Show the board")

    def ask(cell, helper, written):
        host.click(cell)
        keeper.catch_up(show)
        keeper.tap("Type answer", keeper.tile(helper))
        keeper.key(written, "Return")
        host.wait(lambda: host.tile(helper).summary.answer.text == written)
        host.click("Pens down")

    def cheat(label, helper):
        host.tap(label)
        host.does(host.tap_option, helper)

    ask("1 1", "Ben", "Answer 1-1")
    cheat("Peek", "Ben")
    host.click("Lock in")
    host.click("Right", host.console.bar)
    host.click("Right", host.tile("Ben"))
    host.click("Back to the board")

    ask("2 1", "Cy", "Answer 2-1")
    cheat("Copy", "Cy")
    for label in ("Turn over Cy", "Right", "Back to the board"):
        host.click(label)

    ask("3 1", "Ben", "Answer 3-1")
    host.click("Lock in")
    keeper.click("Wrong")
    cheat("Save", "Ben")
    keeper.click("Ben right")
    host.click("Back to the board")
    assert [token.state for token in host.view.stage.tokens] == ["spent"] * 3
    assert {fact.label: fact.text for fact in host.view.stage.stakes} == {
        "Win": "$10,000",
        "Walk": "$5,000",
        "Lose": "$0",
    }

    host.click("5 2")
    host.click("Pens down")
    host.tap("Walk with $5,000")
    assert "$5,000" in host.console.form.remark.text()
    host.click("Yes")
    while host.view.phase != "payout":
        host.click(host.console.bar.offered[0].text())
    assert host.scores == {"Ana": 5000, "Ben": 2000, "Cy": 1000}
