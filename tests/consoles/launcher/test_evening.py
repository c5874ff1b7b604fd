"""From the launcher to real shows, and back for their reports."""

import json
import socket

from showctl.cli.send import LiveShow as Performer
from showctl.client import connect
from showctl.client.script import play_script
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.sheet_writer import write_sheet
from showctl.log.reader import LogReader
from showctl.log.store import lock_log
from tests.log.report.support import log_of
from tests.support import PATIENCE, SCENARIOS, Game, write_show


def play(producer, script):
    running = producer.window.running
    producer.until(lambda: running.what and running.ready)
    with connect("producer", port=running.port, timeout=PATIENCE) as client:
        play_script(script.replace(";", "\n"), "script", Performer(client))
        return client.state()


def stop(producer):
    producer.click("Stop")
    producer.click("Yes, stop")
    producer.until(lambda: not producer.window.running.what)


def test_from_a_spreadsheet_to_a_finished_evening_and_its_report(producer, tmp_path):
    write_sheet(tmp_path / "heat.xlsx", read_sheet(SCENARIOS / "board.csv").questions)
    producer.click("New show")
    producer.type("Title", "Harbour quiz")
    producer.choose("Choose a file", tmp_path / "heat.xlsx")
    producer.sees("The game and rules below were chosen to match")
    producer.control("Players").setPlainText("Ana\nBen\nCy")
    producer.click("Create the show")
    producer.click("Rules and players")
    producer.type("Buzz seconds", "0")
    producer.click("Add a game")
    producer.click("Rules and players", which=1)
    producer.select("Game", "5th Grader")
    producer.click("New sheet")
    producer.click("Game 1", which=-1)
    producer.click("last score")
    producer.type("Game title", "The final")
    producer.type("Break before it", "10")
    producer.sees("The final")
    producer.sees("for the winner of game")
    producer.click("Start the show")

    heat = "until pick; pick A1; arm; buzz Ben Ana@30; right; next; adjust Cy 100 Sportsmanship; to-final; until wager"
    heat += "; wager Ben 200; wager Cy 0; next; next; right Ben; wrong Cy; until end; expect winners Ben"
    play(producer, f"{heat}; next; advance")
    stop(producer)
    producer.sees("Unfinished in game 1 of 2: Ben $400")
    producer.click("Resume the show")
    state = play(
        producer, "next; until pick; pick 1; until answer; answer Yes; until right; right; until end-game; end-game"
    )
    assert (state.game, state.over, state.winners) == (2, True, ("Ben",))
    stop(producer)

    producer.click("Open the report")
    page = producer.until(lambda: producer.opened)[0].read_text(encoding="utf-8")
    assert all(words in page for words in ("Harbour quiz", "The final", "Ana +30 ms", "Sportsmanship"))
    producer.click("Past runs")
    producer.choose("Export", tmp_path / "edit.jsonl")
    producer.sees("edit.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "edit.jsonl").read_text().splitlines()]
    overall = [(row["player"], row["score"], row["games_won"]) for row in rows if row["kind"] == "overall"]
    assert overall == [("Ben", state.scores["Ben"], 2), ("Cy", 100, 0), ("Ana", 0, 0)]
    producer.click("Reopen")
    assert play(producer, "adjust Ben 1").scores["Ben"] == state.scores["Ben"] + 1


def test_rehearsal_has_a_log_of_its_own_and_finds_a_free_port(producer, tmp_path, port):
    producer.window.open(write_show(tmp_path))
    with socket.create_server(("127.0.0.1", port)):
        producer.click("Rehearse")
    assert producer.window.running.port > port
    play(producer, "next")
    stop(producer)
    assert LogReader(tmp_path / "show-rehearsal.showlog").show().plan.rehearsal
    producer.click("Past runs")
    producer.sees("Rehearsal: Ana")
    assert producer.buttons("Start the show") and not producer.buttons("Resume")


def test_recording_is_replayed_without_being_changed(producer, tmp_path):
    log = log_of(Game().play("until pick; adjust Ana 5"), tmp_path)
    before = log.read_bytes()
    producer.choose("Open a show", log)
    producer.click("Replay")
    assert play(producer, "replay pause").format == "jeopardy"
    stop(producer)
    assert log.read_bytes() == before


def test_show_that_cannot_start_says_why_in_place(producer, tmp_path):
    producer.window.open(write_show(tmp_path))
    with lock_log(tmp_path / "show.showlog"):
        producer.click("Start the show")
        producer.sees("another controller is running this log")
    assert producer.buttons("Start the show")


def test_file_that_is_no_recording_says_so(producer, tmp_path):
    (tmp_path / "notes.showlog").write_text("Buy prizes")
    producer.window.open(tmp_path / "notes.showlog")
    producer.sees("not a showctl log")


def test_a_show_that_crashed_at_its_end_is_offered_again(producer, live):
    show = live(rules="tv").play("adjust Ana 300; end-game")
    show.kill()
    producer.window.open(show.path)
    producer.sees("Never closed. Won by Ana")
    producer.click("Resume the show")
    assert play(producer, "adjust Ana 1").scores["Ana"] == 301
    stop(producer)
