import json

import pytest

from showctl.content.checks.check import check_sheet, check_show
from showctl.content.shows.template import sample_show
from tests.content.sheets import board, messages, save, separated
from tests.support import SCENARIOS, Game, showctl, write_show


@pytest.mark.parametrize("name", ["jeopardy", "fifth-grader"])
def test_the_samples_are_faultless(name):
    assert messages(check_show(sample_show(name))) == []


def test_everything_is_reported_at_once(tmp_path):
    rows = [
        ("Birds", 200, "It hoots", "Owl", ""),
        ("Birds", 400, "It coos", "", ""),
        ("Birds", 600, "it hoots.", "Barn owl", ""),
        ("Bees", 200, "The queen bee lays the eggs", "Who is the Queen?", ""),
        ("Bees", 400, "Buzz " * 70, "Drone", ""),
        ("Bees", 600, "CafÃ© pest", "Wasp", "wasp.png"),
    ]
    show = write_show(tmp_path, questions=separated([("category", "value", "clue", "response", "media"), *rows]))
    found = "\n".join(messages(check_show(show)))
    for expected in (
        "row 3: The response is missing",
        "'Birds' in round 1 has no clue for A2",
        "row 4: The clue is a duplicate of questions.csv row 2, with another response",
        "row 5: The clue gives away its response",
        "row 6: The clue is too long for the screen",
        "row 7: 'Ã©' looks garbled",
        f"row 7: The media file {tmp_path / 'wasp.png'} is missing",
    ):
        assert expected in found


@pytest.mark.parametrize(
    ("clue", "response"),
    [("A bowl holds it", "Owl"), ("Owl or lark?", "Owl"), ("Pick: (A) Owl (B) Lark", "Owl"), ("12 times 1", "12")],
)
def test_what_gives_nothing_away(tmp_path, clue, response):
    report = check_sheet(save(tmp_path, separated([("clue", "response"), (clue, response)])))
    assert not [message for message in messages(report) if "gives away" in message]


def test_a_short_graded_sheet_gives_the_count_for_each_grade(tmp_path):
    show = write_show(tmp_path, "fifth-grader", "grade,question,answer\n1,One,A\n1,Two,B\n3,Three,C\n")
    [message] = messages(check_show(show), "warning")
    assert "grade 1 has 2 of 6, grade 2 has 0 of 6, grade 3 has 1 of 6" in message


def test_the_printed_daily_doubles_are_those_that_are_played(tmp_path):
    show = write_show(tmp_path, questions=board(categories=6), rules="tv")
    [(_, sections)] = check_show(show).games
    marked = {f"{section.title[-1]} {entry.label}" for section in sections for entry in section.entries if entry.mark}
    assert marked == Game(show).show.game.daily_doubles
    assert len(marked) == 3


def test_the_command_prints_the_boards_as_plain_text(tmp_path):
    done = showctl("check", write_show(tmp_path, questions=board().replace("Clue 1A1", "[/b] :owl:")))
    assert (done.returncode, done.stderr) == (0, "")
    assert all(text in done.stdout for text in ("Topic 2E", "A1 $200", "[/b] :owl:", "No problems found."))


def test_json_and_exit_status(tmp_path):
    done = showctl("check", save(tmp_path, "Front,Back\nHoots,Owl\nCoos,\n"), "--json", "--column", "clue=Front")
    assert (done.returncode, json.loads(done.stdout)["questions"]) == (1, [])
    done = showctl("check", tmp_path / "questions.csv", "--json", "--column", "clue=Front", "--column", "response=Back")
    report = json.loads(done.stdout)
    assert (done.returncode, report["problems"][0]["level"]) == (1, "error")
    [question] = report["questions"]
    assert question.items() >= {"round": None, "category": None, "value": None, "clue": "Hoots"}.items()
    assert showctl("check", tmp_path / "gone.toml").returncode == 2


def test_the_json_of_a_long_sheet_is_whole(tmp_path):
    report = check_sheet(save(tmp_path, "clue,response\n" + "".join(f"Ask {number},R\n" for number in range(2500))))
    questions = json.loads("".join(report.json_parts()))["questions"]
    assert [question["clue"] for question in questions] == [f"Ask {number}" for number in range(2500)]


def test_the_rig_beside_the_show_is_checked_too(tmp_path):
    save(tmp_path, '[[buzzer]]\nkind = "keybord"\n', "rig.toml")
    [message] = messages(check_show(write_show(tmp_path)), "error")
    assert message.endswith("rig.toml line 2: `kind` cannot be 'keybord'. Did you mean 'keyboard'?")


def test_a_lone_player_with_nobody_to_ask_is_warned_of_in_a_show_only(tmp_path):
    def warned(report):
        return any("nobody to ask" in message for message in messages(report, "warning"))

    assert warned(check_show(write_show(tmp_path, "fifth-grader", players=["Ana"])))
    assert not warned(check_show(write_show(tmp_path, "fifth-grader", players=["Ana"], rules="tv")))
    assert not warned(check_sheet(SCENARIOS / "grades.csv"))
