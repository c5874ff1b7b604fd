"""The sheet's `crowd` column, and what `check` says of a crowd's questions."""

import pytest

from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.sheet_writer import write_sheet
from showctl.offline import Question, check_show, load_show, open_pack, typing_trouble, write_pack
from tests.crowd.phones import LiveCrowd
from tests.crowd.room import Room
from tests.support import write_show

OPTIONS = {"values": [[200, 400, 600]], "daily_doubles": [0]}


def sheet(*marks, response="Congo"):
    rows = zip(("Longest,Nile", "Widest,Amazon", f"Deepest,{response}"), marks, strict=True)
    return "category,clue,response,Crowd?\n" + "".join(f"Rivers,{row},{mark}\n" for row, mark in rows)


def warnings(folder, questions, **keys):
    report = check_show(write_show(folder, questions=questions, options=OPTIONS, **keys))
    assert not report.errors
    return [problem.message for problem in report.problems if "crowd" in problem.message or "guests" in problem.message]


@pytest.mark.parametrize(("yes", "no"), [("Yes", "no"), ("x", ""), ("TRUE", "FALSE"), ("1", "0"), ("✔️", "-")])
def test_the_crowd_is_asked_only_what_is_marked(yes, no):
    room = Room(crowd={"play": "marked"}, questions=sheet(no, yes, no), options=OPTIONS)
    assert not room.play("until pick; pick A1").crowd.open
    assert room.play("pass; until pick; pick A2").crowd.open.question.clue == "Widest"


def test_marks_are_kept_by_writing_and_packing(tmp_path):
    show = write_show(tmp_path / "show", questions=sheet("", "y", ""), options=OPTIONS, crowd={})
    write_sheet(tmp_path / "copy.xlsx", load_show(show).games[0].questions)
    write_pack(show, tmp_path / "show.zip")
    unpacked = load_show(open_pack(tmp_path / "show.zip", tmp_path / "venue").show)
    for questions in (read_sheet(tmp_path / "copy.xlsx").questions, unpacked.games[0].questions):
        assert [question.crowd for question in questions] == [False, True, False]


def test_a_column_that_means_something_else_matters_only_to_marked_play(tmp_path):
    questions = sheet("loud", "yes", "")
    assert warnings(tmp_path, questions) == warnings(tmp_path, questions, crowd={}) == []
    (warning,) = warnings(tmp_path, questions, crowd={"play": "marked"})
    assert "row 2: In the crowd column, 'loud' is neither yes nor no" in warning


def test_marked_play_needs_a_mark(tmp_path):
    (warning,) = warnings(tmp_path, sheet("", "", "no"), crowd={"play": "marked"})
    assert "none is marked" in warning


def test_only_responses_that_guests_must_type_are_checked(tmp_path):
    vague = sheet("yes", "", "", response="Congo or Zaire")
    assert warnings(tmp_path, vague) == warnings(tmp_path, vague, crowd={"play": "marked"}) == []
    (warning,) = warnings(tmp_path, vague, crowd={})
    assert "row 4: The response 'Congo or Zaire' seems to allow several answers" in warning


@pytest.mark.parametrize(
    ("fields", "is_trouble"),
    [
        ({"response": "Because the river floods the fields every summer"}, True),
        ({"response": "Because the river floods the fields every summer", "accept": ("floods",)}, False),
        ({"response": "Any prime", "choices": ("Any prime", "Four")}, False),
        ({"response": "Any prime"}, True),
        ({"response": "What is the Nile (which floods the fields or the towns every summer)?"}, False),
        ({"response": "AC/DC"}, False),
    ],
)
def test_what_is_hard_to_type(fields, is_trouble):
    assert bool(typing_trouble(Question("Clue", **fields))) == is_trouble


def test_a_reload_takes_in_a_new_mark(tmp_path):
    with LiveCrowd(tmp_path, {"play": "marked"}, questions=sheet("", "", ""), options=OPTIONS) as show:
        gil = show.guest("Gil")
        (tmp_path / "questions.csv").write_text(sheet("", "yes", ""), encoding="utf-8")
        show.play("until pick; reload; pick A2")
        assert gil.next("question")["text"] == "Widest"


@pytest.mark.parametrize(("length", "warns"), [(200, False), (201, True)])
def test_a_choice_that_a_phone_cannot_send_is_named(length, warns):
    trouble = typing_trouble(Question("Which?", "Nile", choices=("Nile", "x" * length)))
    assert trouble.startswith("A phone cannot send the choice 'xxx") == warns
