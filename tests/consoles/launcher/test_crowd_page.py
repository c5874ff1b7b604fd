import tomllib

import pytest

from consoles.launcher.crowd import network
from showctl.controller.crowd import links
from showctl.controller.joining.adapters import Adapter
from showctl.offline import Spot, load_show, write_show


@pytest.fixture
def show(producer, tmp_path, monkeypatch):
    for module in (network, links):
        monkeypatch.setattr(module, "find_adapters", lambda: [Adapter("Wi-Fi", "192.0.2.20")])
    path = write_show(tmp_path / "show", format="jeopardy")
    producer.window.open(path)
    producer.click("Crowd")
    producer.click("The whole room plays")
    return path


def saved(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_tables_keep_their_codes_through_renaming_and_turning_off(producer, show):
    assert saved(show)["before"] == ["welcome", "join", "players", "rules"]
    producer.type("How many", "3")
    producer.click("Guests need the code")
    codes = [team.code for team in load_show(show).crowd.teams]
    producer.control("Table names").setPlainText("Table 1\nOwls\nTable 3")
    producer.type("How many", "4")
    producer.type("Guests at a table", "8")
    producer.type("Seconds to answer", "9000")
    producer.sees("It must be from 0 to 600")
    producer.select("A table scores", "One answer")
    crowd = load_show(show).crowd
    assert [team.name for team in crowd.teams] == ["Table 1", "Owls", "Table 3", "Table 4"]
    assert [team.code for team in crowd.teams[:3]] == codes
    assert len({team.code for team in crowd.teams} - {""}) == 4
    assert (crowd.teams[3].size, crowd.seconds, crowd.team_score) == (8, 15, "shared")
    producer.click("The whole room plays")
    assert (load_show(show).crowd, saved(show)["before"]) == (None, ["welcome", "players", "rules"])
    producer.click("The whole room plays")
    assert load_show(show).crowd == crowd


def test_it_says_when_phones_cannot_join_and_when_cards_are_out_of_date(producer, show):
    producer.sees("Phones are off, so guests cannot join")
    producer.click("Turn on Phones")
    producer.click("Print table cards")
    (cards,) = producer.until(lambda: producer.opened)
    link = saved(show.with_name("rig.toml"))["crowd"]["printed"]
    assert link.startswith("http://192.0.2.20:") and link in cards.read_text(encoding="utf-8")
    producer.click("Setup")
    producer.type("Crowd port", "9100")
    producer.sees(f"The table cards lead to {link}, but the link is now http://192.0.2.20:9100/")


def test_a_question_is_ticked_and_an_answer_tried(producer, show):
    producer.select("Questions", "Those that I tick", -1)
    producer.sees("none is marked")
    producer.click("Questions")
    producer.click_cell(Spot(0, 0, 0))
    producer.control("Response").setPlainText("What is the Danube?")
    verdicts = {"danube": "✓  Right", "Danueb": "with a slip", "Blue Danube": "Doubtful", "Nile": "✕  Wrong"}
    for answer, verdict in verdicts.items():
        producer.control("Try an answer").setText(answer)
        producer.sees(verdict)
    producer.click("For the crowd")
    producer.click("Rules")
    assert [each.response for each in load_show(show).games[0].questions if each.crowd] == ["What is the Danube?"]


def test_everybody_plays_and_the_players_come_back(producer, show):
    producer.click("Players")
    producer.click("Everybody plays")
    assert load_show(show).games[0].by_crowd
    producer.click("Everybody plays")
    assert saved(show)["players"] == ["Ana", "Ben", "Cy"]


def test_rehearse_offers_a_simulated_crowd(producer, show, monkeypatch):
    started = []
    monkeypatch.setattr(producer.window.running, "start", lambda *arguments: started.append(arguments))
    producer.click("Rehearse")
    producer.click("300 guests")
    assert started == [("The rehearsal", "run", show, "--rehearsal", "--crowd", "300")]
