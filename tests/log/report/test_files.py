"""The four kinds of file, and the command that writes them."""

import csv
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.chromium import file_address, open_chromium
from tests.log.report.support import log_of, report_of, rows_of
from tests.support import Game, showctl

NAMES = ["=1+1", "<b>Zoë</b>", "007", "@home"]
ANSWER = "<img src=x onerror=alert(1)>\x07"


@pytest.fixture(scope="module")
def game():
    game = Game(rules="tv", players=NAMES, title="</title><script>alert(1)</script>").play("until pick")
    game.play("pick A1; arm; buzz 1 2@5; right; next; adjust 2 100 '-2+3'; to-final; until wager; wager 1 5; wager 2 0")
    game.play("next")
    game.send(["write", "1", ANSWER])
    game.send(["draw", "2", "M10 10L900 300"])
    return game.play("next; right 1; wrong 2; until end")


def test_json_lines_keep_text_exactly(game, tmp_path):
    rows = rows_of(game, tmp_path)
    assert [name for (name,) in rows("standing", "player")] == NAMES
    assert (ANSWER, 5) in rows("response", "written", "wager")


def test_csv_is_one_table_with_no_formulas(game, tmp_path):
    with report_of(game, tmp_path, ".csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    standings = [(row["player"], row["score"]) for row in rows if row["kind"] == "standing"]
    assert standings == [("'=1+1", "205"), ("<b>Zoë</b>", "100"), ("007", "0"), ("'@home", "0")]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "@", "+", "-2+"))]


def test_manual_names_every_kind_and_column(game, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "replay-and-reports.md").read_text(encoding="utf-8")
    rows = map(json.loads, report_of(game, tmp_path, ".jsonl").read_text().splitlines())
    assert {name for row in rows for name in (*row, row["kind"]) if f"`{name}`" not in manual} == set()


def test_workbook_has_text_as_text_and_times_as_times(game, tmp_path):
    book = load_workbook(report_of(game, tmp_path, ".xlsx"))
    assert book.sheetnames == ["Standings", "Clues", "Responses", "Races", "Corrections", "Log", "Show"]
    columns = {cells[0]: cells[1:] for cells in book["Standings"].iter_cols(values_only=True)}
    assert (columns["player"], columns["score"]) == (tuple(NAMES), (205, 100, 0, 0))
    assert isinstance(book["Clues"]["B2"].value, datetime)
    assert not [cell for tab in book for row in tab for cell in row if cell.data_type == "f"]


def test_page_stands_alone_and_shows_markup_as_text(game, tmp_path):
    path, fetched = report_of(game, tmp_path, ".html"), []
    with open_chromium() as chromium:
        page = chromium.new_page()
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(file_address(path))
        assert page.locator(".standings tbody bdi").all_inner_texts() == NAMES
        assert page.locator("h1").inner_text() == game.show.plan.title
        assert page.locator("script, img").count() == 0
        assert page.locator(".series").count() == len(NAMES)
        assert page.locator(".ink path").get_attribute("d") == "M10 10L900 300"
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert [url for url in fetched if not url.startswith("data:")] == [file_address(path)]


@pytest.mark.parametrize("suffix", [".html", ".csv", ".xlsx", ".jsonl"])
def test_show_that_never_began_has_a_report(suffix, tmp_path):
    assert report_of(Game(), tmp_path, suffix).stat().st_size


def test_command_changes_no_log_and_loses_no_file(game, tmp_path):
    log, out = log_of(game, tmp_path), tmp_path / "questions.csv"
    before = log.read_bytes()
    out.write_text("precious")
    done = showctl("report", log, "-o", out)
    assert done.returncode == 0 and "questions.old-1.csv" in done.stderr
    assert (log.read_bytes(), (tmp_path / "questions.old-1.csv").read_text()) == (before, "precious")


def test_command_names_what_is_wrong(game, tmp_path):
    log = log_of(game, tmp_path)
    for arguments, cause in [((log, "-o", "x.pdf"), ".xlsx or .jsonl"), ((tmp_path / "no.showlog",), "no such log")]:
        done = showctl("report", *arguments, cwd=tmp_path)
        assert done.returncode == 2 and cause in done.stderr


def test_damaged_log_is_reported_as_far_as_it_is_good(game, tmp_path):
    log = log_of(game, tmp_path)
    with closing(sqlite3.connect(log)) as database, database:
        database.execute("UPDATE records SET checksum = 0 WHERE seq = 14")
    done = showctl("report", log)
    assert done.returncode == 0 and "good up to record 13" in done.stderr
    assert "good up to record 13" in (tmp_path / "show.report.html").read_text(encoding="utf-8")


def test_workbook_is_valid_whatever_a_reason_or_a_name_holds(tmp_path):
    game = Game()
    game.send(["rename", "Ana", "A\uffffna"])
    game.send(["adjust", "Ben", "5", "a\uffff\ufffe\x00\x1b😀"])
    tab = load_workbook(report_of(game, tmp_path, ".xlsx"))["Corrections"]
    columns = {cells[0]: cells[1:] for cells in tab.iter_cols(values_only=True)}
    assert (columns["text"][0], columns["reason"][1]) == ("Ana is now A\ufffdna", "a\ufffd\ufffd\ufffd\ufffd😀")
