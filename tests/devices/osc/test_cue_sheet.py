import csv

import pytest

from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import load_show
from showctl.devices.osc.checks import rig_problems
from showctl.devices.osc.cue_sheet import CueSheet
from showctl.protocol.cues import Cue
from tests.support import Game, showctl, write_show

RIG = """
[[desk]]
name = "=lights"
preset = "eos"
cue_list = 90
per_seat = ["buzz"]
cues.confetti = [{ address = "/eos/macro/5/fire", delay = 0.5 }]

[[desk]]
name = "video"

[[trigger]]
address = "/eos/out/event/cue/1/10/fire"
command = "next"
phase = "titles"
"""


def test_the_sheet_lists_each_desks_messages_and_the_triggers(tmp_path):
    show = write_show(tmp_path, players=["<b>Ana", "Ben"])
    (tmp_path / "rig.toml").write_text(RIG)
    assert showctl("cues", show).returncode == 0
    with (tmp_path / "show.cues.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["desk"], row["cue"], row["kind"], row["seat"], row["message"]) for row in csv.DictReader(file)]
    assert [row for row in rows if row[1] in ("armed", "buzz", "confetti", "next", "peek")] == [
        ("'=lights", "armed", "look", "", "/eos/cue/90/400/fire"),
        *(("'=lights", "buzz", "sting", str(seat), f"/eos/cue/90/{1400 + seat}/fire") for seat in range(1, 13)),
        ("'=lights", "confetti", "sting", "", "/eos/macro/5/fire"),
        ("video", "armed", "look", "", "/showctl/cue/armed"),
        ("video", "buzz", "sting", "any", "/showctl/cue/buzz {seat} {name}"),
        ("video", "confetti", "sting", "any", "/showctl/cue/confetti {seat} {name}"),
        ("video", "confetti", "sting", "none", "/showctl/cue/confetti"),
        ("", "next", "trigger", "", "/eos/out/event/cue/1/10/fire"),
    ]
    page = (tmp_path / "show.cues.html").read_text(encoding="utf-8")
    assert "/eos/cue/90/1402/fire" in page
    assert "&lt;b&gt;Ana" in page


def test_the_sheet_is_csv_or_html(tmp_path):
    result = showctl("cues", write_show(tmp_path), "-o", tmp_path / "sheet.pdf")
    assert (result.returncode, ".csv or .html" in result.stderr) == (2, True)


def sheet_of(folder, desk, **keys):
    (folder / "rig.toml").write_text(f'[[desk]]\nname = "lights"\n{desk}')
    return CueSheet(load_show(write_show(folder, **keys)), load_rig(folder / "rig.toml"))


def rows_of(sheet):
    return list(csv.DictReader(sheet.csv().decode("utf-8-sig").splitlines()))


def test_a_game_without_buzzers_lists_every_cue_of_its_tiebreak(tmp_path):
    game = Game(format="fifth-grader").play("adjust Ana 5; adjust Ben 5; end-game; tiebreak; arm; buzz Ana; wrong")
    game.play("pass; next; arm; buzz Ben; right; next")
    fired = {(cue.name, "sting" if cue.sting else "look") for record in game.records for cue in record.cues}
    listed = {(row["cue"], row["kind"]) for row in rows_of(sheet_of(tmp_path, "", format="fifth-grader"))}
    assert {("clue", "look"), ("armed", "look"), ("buzz", "sting")} <= fired <= listed


def test_a_tiebreaks_cues_can_be_fired_and_named_in_the_rig(tmp_path):
    game = Game(format="fifth-grader").play("fire armed; fire buzz 2")
    assert [record.cues for record in game.records[-2:]] == [(Cue("armed"),), (Cue("buzz", True, 2, "Ben", 0),)]
    trigger = '[[trigger]]\naddress = "/go"\ncommand = "arm"\nphase = "reading"'
    sheet_of(tmp_path, f'per_seat = ["buzz"]\n{trigger}', format="fifth-grader")
    assert rig_problems(tmp_path / "rig.toml", game.show.plan) == []


def test_cues_have_plain_labels(tmp_path):
    assert "Final: thinking time" in sheet_of(tmp_path, "").html().decode()


def test_the_sheet_has_the_seats_of_later_games_and_late_players(tmp_path):
    games = [{"players": ["Ana"]}, {"players": ["Dee"], "advance": [1], "options": {"classmates": ["Kit"]}}]
    sheet = sheet_of(tmp_path, 'per_seat = ["right"]', format="fifth-grader", game=games)
    late = Game(format="fifth-grader", options={"classmates": ["Kit"]})
    late.play(";".join(f"add-player Late{number}" for number in range(9)))
    seats = [row["seat"] for row in rows_of(sheet) if row["cue"] == "right"]
    assert seats == [str(player.seat) for player in late.show.game.players]
    assert "<tr><th>2</th><td><bdi></bdi></td><td><bdi>Winner of game 1</bdi>" in sheet.html().decode()


@pytest.mark.parametrize(
    ("desk", "board", "buzz"),
    [
        ('preset = "eos"\ncue_list = 90\nsting_list = 91', ("90", "200"), ("91", "1401")),
        ('preset = "eos"', ("", "200"), ("", "1401")),
        ('preset = "grandma3"\ncue_list = 5', ("5", "200"), ("5", "1401")),
        ('preset = "qlab"\ncue_list = "quiz"', ("quiz", "quiz-board"), ("quiz", "quiz-buzz-1")),
        ('preset = "companion"\ncue_list = 3', ("3", "0/1"), ("3", "1/5")),
        ('preset = "eos"\ncue_list = 90\ncues.buzz = [{ address = "/eos/macro/5/fire" }]', ("90", "200"), ("", "")),
        ("", ("", ""), ("", "")),
    ],
)
def test_the_sheet_gives_each_cues_list_and_number(desk, board, buzz, tmp_path):
    rows = rows_of(sheet_of(tmp_path, f'per_seat = ["buzz"]\n{desk}'))
    first = {row["cue"]: (row["cue_list"], row["number"]) for row in reversed(rows)}
    assert (first["board"], first["buzz"]) == (board, buzz)
