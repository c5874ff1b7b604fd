"""The crowd in the audit, the client's results and a replay."""

import csv
import io
import json

import pytest
from openpyxl import load_workbook

from showctl.log.report.for_client.page import as_page
from showctl.log.timeline import Timeline
from tests.crowd.room import Room
from tests.log.report.support import log_of, report_of, results_of_log, rows_of

SHEET = "category,clue,response\nRivers,Longest,Nile\nRivers,Widest,Amazon\nRivers,Deepest,Congo\nRivers,Busiest,Rhine"
OPTIONS = {"values": [[200, 400, 600, 800]], "daily_doubles": [0]}
GUESTS = {"Gil": "Otters", "=1+1": "Otters", "<b>Ivy": "Owls", "Shy": "Owls", "Gone": "Owls"}


def played(close="pass", **keys):
    crowd = {"teams": ["Otters", "Owls", "Empty"], "team_score": "total"}
    room = Room(GUESTS, crowd, questions=SHEET, options=OPTIONS, **keys).play("until pick; pick A1")
    for name in GUESTS:
        room.answer(name, "Secret words" if name == "<b>Ivy" else None)
    room.play(f"{close}; until pick; pick A2")
    for name, text in {"Gil": "Amazonas river", "Shy": "Amazon", "=1+1": "Thames", "<b>Ivy": "Seine"}.items():
        room.answer(name, text)
    room.play(f"{close}; until pick; rule-answer last right Amazonas river; hide-guest Shy; remove-guest Gone; pick A3")
    room.answer("Gil")
    return room.play(f"{close}; until pick; void 1 A3; end-game")


@pytest.fixture(scope="module")
def room():
    return played()


def test_each_guest_has_a_row_and_equal_scores_share_a_rank(room, tmp_path):
    rows = map(json.loads, report_of(room, tmp_path, ".jsonl").read_text().splitlines())
    assert [row for row in rows if row["kind"] == "guest"] == [
        {"kind": "guest", "name": "Gil", "team": "Otters", "score": 600, "rank": 1},
        {"kind": "guest", "name": "Shy", "team": "Owls", "score": 600, "rank": 1},
        {"kind": "guest", "name": "=1+1", "team": "Otters", "score": 200, "rank": 3},
        {"kind": "guest", "name": "<b>Ivy", "team": "Owls", "score": 0, "rank": 4},
    ]


def test_the_audit_sums_up_batches_and_lists_what_the_crew_did(room, tmp_path):
    rows = rows_of(room, tmp_path)
    assert rows("team", "name", "guests", "score", "rank") == [("Otters", 2, 800, 1), ("Owls", 2, 600, 2)]
    counts = rows("crowd_question", "clue", "answered", "right_responses", "counts")
    assert counts == [("Longest", 4, 3, True), ("Widest", 4, 2, True), ("Deepest", 1, 1, False)]
    assert rows("crowd_ruling", "written", "answered", "right") == [("Amazonas river", 1, True)]
    assert all(any(words in text for (text,) in rows("record", "text")) for words in ("Amazonas river", "Shy", "Gone"))
    assert ("crowd",) not in rows("record", "by")


@pytest.mark.parametrize("suffix", [".html", ".csv", ".xlsx"])
def test_names_stay_text(room, tmp_path, suffix):
    report = report_of(room, tmp_path, suffix)
    if suffix == ".html":
        assert "&lt;b&gt;Ivy" in report.read_text(encoding="utf-8")
    elif suffix == ".csv":
        assert "'=1+1" in [row["name"] for row in csv.DictReader(io.StringIO(report.read_text(encoding="utf-8-sig")))]
    else:
        cell = load_workbook(report)["Guests"]["A4"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_the_client_gets_the_winners_and_nothing_that_may_not_air(room, tmp_path):
    results = results_of_log(log_of(room, tmp_path))
    _, tables, guests = results.games
    assert (tables.headline, guests.verdict, guests.headline) == ("Otters", "Joint winners", "Gil and Guest 4")
    assert [(each.text, each.outcome) for each in tables.hardest] == [
        ("Widest", "2 of 4 right"),
        ("Longest", "3 of 4 right"),
    ]
    assert [(each.person.name, each.award) for each in results.certificates[3:]] == [
        ("Otters", "Winner"),
        ("Owls", "Second place"),
        ("Gil", "Joint winner"),
        ("=1+1", "Third place"),
    ]
    page = as_page(results).decode().partition("</style>")[2]
    assert not [words for words in ("Shy", "Gone", "Secret", "Amazonas", "Congo", "<b>Ivy") if words in page]


def test_a_game_that_everybody_played_has_the_leaderboards_as_its_standings(tmp_path):
    results = results_of_log(log_of(played("next", players=[]), tmp_path))
    assert [(game.title, game.rows[0].person.name) for game in results.games] == [
        ("", "Otters"),
        ("Top guests", "Gil"),
    ]
    assert results.games[0].hardest[0].text == "Widest"
    assert [each.person.name for each in results.certificates] == ["Otters", "Owls", "Gil", "=1+1"]


def test_a_replay_has_the_counts_and_leaderboards_of_its_moment(room, tmp_path):
    timeline = Timeline(log_of(room, tmp_path))
    panels = [timeline.view_at(seq).crowd for seq in range(len(timeline.records), 0, -1)]
    assert panels[0] == room.panel
    assert [leader.score for leader in panels[0].teams] == [800, 600]
    assert {each.question.answered for each in panels if each.question and each.question.id == 1} == set(range(6))
