"""From the launcher to real shows, and back for their reports."""

import json
import shutil
import socket
from contextlib import closing

from msgspec import structs

from consoles.launcher.show_page import ShowPage
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.sheet_writer import write_sheet
from showctl.log.reader import LogReader
from showctl.log.store import lock_log
from showctl.offline import HEAD, Spot
from tests.graphics.looking import sheet_with, write_picture, write_tone
from tests.log.report.support import log_of
from tests.support import SCENARIOS, Game, LiveShow, write_show

ONE_QUESTION = "until pick; pick 1; until answer; answer Yes; until right; right"


def test_from_a_spreadsheet_to_a_finished_evening_and_its_report(producer, tmp_path):
    questions = read_sheet(SCENARIOS / "board.csv").questions
    # A new show has no seed, so an unmarked Daily Double could be dealt to the clue that is picked below.
    questions[4] = structs.replace(questions[4], daily_double=True)
    write_sheet(tmp_path / "heat.xlsx", questions)
    producer.click("New show")
    producer.type("Title", "Harbour quiz")
    producer.choose("Choose a file", tmp_path / "heat.xlsx")
    producer.sees("The game and rules were chosen to match")
    producer.control("Players").setPlainText("Ana\nBen\nCy")
    producer.click("Create the show")
    producer.sees("as they will be played".upper())
    producer.click("Import")
    producer.sees("Imported 63 questions")
    producer.click("Rules")
    producer.type("Time to buzz in", "0")
    producer.click("Add a game")
    producer.click("Sample")
    producer.click("Add the game")
    producer.sees("Grade 1, question 1")
    producer.click("Players", which=1)
    producer.click("Game 1")
    producer.click("last score")
    producer.click("Rules", which=1)
    producer.type("Game title", "The final")
    producer.type("Break before it", "10")
    producer.sees("The final")
    producer.sees("for the winner of game")
    producer.click("Start the show")

    heat = "until pick; pick A1; arm; buzz Ben Ana@30; right; next; adjust Cy 100 Sportsmanship; to-final; until wager"
    heat += "; wager Ana 0; wager Ben 200; wager Cy 0; until right; right Ben; wrong Cy; wrong Ana"
    heat += "; until end; expect winners Ben"
    producer.play(f"{heat}; next; advance")
    producer.stop()
    producer.sees("Unfinished in game 1 of 2: Ben $400")
    producer.click("Resume the show")
    state = producer.play(f"next; {ONE_QUESTION}; until end-game; end-game")
    assert (state.game, state.over, state.winners) == (2, True, ("Ben",))
    producer.stop()

    producer.click("Audit")
    producer.click("Open the audit")
    page = producer.until(lambda: producer.opened)[0].read_text(encoding="utf-8")
    assert all(words in page for words in ("Harbour quiz", "The final", "Ana +30 ms", "Sportsmanship"))
    producer.click("Past runs")
    producer.sees("Ben won The final")
    producer.choose("Export", tmp_path / "edit.jsonl")
    producer.sees("edit.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "edit.jsonl").read_text().splitlines()]
    overall = [(row["player"], row["score"], row["games_won"]) for row in rows if row["kind"] == "overall"]
    assert overall == [("Ben", state.scores["Ben"], 2), ("Cy", 100, 0), ("Ana", 0, 0)]
    producer.click("Reopen")
    assert producer.play("adjust Ben 1").scores["Ben"] == state.scores["Ben"] + 1


def test_rehearsal_has_a_log_of_its_own_and_finds_a_free_port(producer, tmp_path, port):
    producer.window.open(write_show(tmp_path))
    with socket.create_server(("127.0.0.1", port)):
        producer.click("Rehearse")
    assert producer.window.running.port > port
    producer.play("next")
    producer.stop()
    assert LogReader(tmp_path / "show-rehearsal.showlog").show().plan.rehearsal
    producer.click("Past runs")
    producer.sees("Rehearsal: Ana")
    assert producer.buttons("Start the show") and not producer.buttons("Resume")


def test_recording_is_replayed_without_being_changed(producer, tmp_path):
    log = log_of(Game().play("until pick; adjust Ana 5"), tmp_path)
    before = log.read_bytes()
    producer.choose("Open a show", log)
    producer.click("Replay")
    assert producer.play("replay pause").format == "jeopardy"
    producer.stop()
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
    assert producer.play("adjust Ana 1").scores["Ana"] == 301
    producer.stop()


def test_a_branded_evening_is_made_from_nothing_packed_opened_elsewhere_and_played(producer, tmp_path, monkeypatch):
    (downloads := tmp_path / "downloads").mkdir()
    producer.click("New show")
    producer.keys("Harbour quiz")
    producer.control("Players").setFocus()
    producer.keys("Ana\nBen")
    producer.click("Create the show")
    producer.click_cell(Spot(0, 0, HEAD))
    producer.keys("Birds\tWhich bird is this?\tOwl\tWhose song is this?\tWren\tIt coos\tDove")
    producer.click_cell(Spot(0, 0, 0))
    producer.choose("Choose…", write_picture(downloads / "owl.png"))
    producer.sees("owl.png")
    producer.click_cell(Spot(0, 0, 1))
    producer.choose("Choose…", write_tone(downloads / "wren.wav", 3))
    producer.type("End", "2")
    producer.click_cell(Spot(0, 0, 2))
    producer.click("Daily Double")
    producer.open_tab("Final")
    producer.keys("Rivers\tIt flows through Vienna\tDanube")
    producer.click("Add a game")
    producer.click("Add the game")
    producer.sees("Grade 1, question 1")
    for grade in range(6):
        for number in range(4 if grade < 5 else 2):
            producer.keys(f"Sums\t{grade}+{number}?\t{grade + number}\t")
    producer.click("Branding")
    producer.click("Ember")
    producer.choose("Choose…", write_picture(downloads / "logo.png", "red"))
    producer.sees("logo.png")
    producer.type("Main colour", "4b1e78")
    producer.select("Scores", "Points")
    producer.sees("Ready")
    producer.click("Title and files")
    producer.choose("Pack for the venue", tmp_path / "quiz.zip")
    producer.sees("Packed 7 files")

    producer.click("All shows")
    shutil.rmtree(downloads)
    shutil.rmtree(tmp_path / "Quiz shows")
    monkeypatch.setattr("consoles.launcher.new_show.user_documents_path", lambda: tmp_path / "venue")
    producer.choose("Open a show", tmp_path / "quiz.zip")
    producer.click("Start the show")
    folder = tmp_path / "venue" / "Quiz shows" / "quiz"
    producer.play("until pick; pick A1")
    assert producer.on_air.stage.card.media.path == str(folder / "media" / "owl.png")
    producer.play("arm; buzz Ben; right; until pick; pick A2")
    card = producer.on_air.stage.card
    assert (card.media.path, card.media.end, card.stake) == (str(folder / "media" / "wren.wav"), 2, "400 pts")
    rest = "pass; until pick; pick A3; wager Ben 100; until right; right; until wager; wager Ana 0; wager Ben 0"
    producer.play(f"{rest}; until right; wrong Ana; right Ben; until end; expect winners Ben; next")
    state = producer.play(f"{ONE_QUESTION}; mark-class; until end-game; end-game")
    assert (state.game, state.format, state.over) == (2, "fifth-grader", True)
    producer.stop()
    theme = LogReader(folder / "show.showlog").show().plan.theme
    assert (theme.studio.panel, theme.studio.text_font) == ("#4B1E78", "Bitter")
    assert theme.logo == str(folder / "media" / "logo.png")


def test_resume_says_that_the_show_has_changed_and_applies_its_questions(producer, live):
    show = live(rules="tv", questions=sheet_with(), options={"daily_doubles": [0, 0]})
    show.play("until pick; pick A1; pass; until pick").kill()
    producer.window.open(show.path)
    producer.click_cell(Spot(0, 0, 1))
    producer.keys("Corrected")
    producer.click_cell(Spot(0, 0, 0))
    producer.keys("Too late")
    producer.click("Branding")
    producer.click("Ember")
    producer.click("Resume the show")
    producer.sees("Questions have changed since this run began")
    producer.sees("This run keeps its own branding")
    producer.sees("picked already stays as it was: 'Too late'")
    assert not producer.window.running.what and producer.buttons("Start over with the changes")
    producer.click("Apply the changes")
    producer.until(lambda: "Corrected" in str(LogReader(show.path.with_suffix(".showlog")).show().game.questions))
    producer.play("pick A2")
    assert producer.on_air.stage.card.text == "Corrected"
    producer.stop()
    producer.click("Resume the show")
    producer.sees("This run keeps its own branding")
    assert "Questions have changed" not in producer.text()


def test_a_show_that_is_running_elsewhere_cannot_be_resumed_or_started_over(producer, tmp_path):
    with closing(LiveShow(tmp_path / "show")) as show:
        show.start().play("until pick")
        producer.window.open(show.path)
        producer.sees("Running now")
        assert not any(map(producer.buttons, ("Resume", "Start", "Rehearse")))
        producer.click("Details")
        assert "start over" not in producer.text()
        show.kill()
        producer.visible(ShowPage)[0].refresh()
        producer.sees("The last run can be resumed")
        assert producer.buttons("Resume the show") and "start over" in producer.text()
