"""A sheet's `id` and `answer media` columns."""

import json

import pytest

from showctl.content.checks.check import check_sheet
from showctl.content.importers.importing import import_questions
from showctl.content.importers.question_file import read_sheet
from showctl.content.shows.show import load_show
from showctl.errors import Unusable
from tests.content.sheets import fields, messages, read, save, xlsx
from tests.support import write_show

SHEET = "id,clue,response,media,answer media\n007,See,Owl,shadow.png,owl.png\n,Hear,Lark,,\nB2,Name it,Wren,,wren.mp3\n"


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv"])
def test_both_columns_are_read_and_written_back(tmp_path, name):
    save(tmp_path, b"abc", "owl.png")
    source = read(tmp_path, SHEET)
    import_questions(source.path, tmp_path / "elsewhere" / name)
    for sheet in (source, read_sheet(tmp_path / "elsewhere" / name)):
        assert fields(sheet, "id") == ["007", "", "B2"]
        owl, lark, wren = fields(sheet, "answer_media")
        assert (owl.kind, owl.sha256[:8], lark, wren.kind, wren.sha256) == ("picture", "ba7816bf", None, "audio", "")
        assert (sheet.uses_ids, sheet.ignored_columns, sheet.problems) == (True, [], [])


def test_a_number_cell_is_an_id_as_it_looks(tmp_path):
    sheet = read(tmp_path, xlsx([("Question ID", "Clue", "Response"), (17, "See", "Owl")]), "a.xlsx")
    assert sheet.questions[0].key == "17"


def test_answer_media_is_checked_like_other_media(tmp_path):
    report = check_sheet(save(tmp_path, SHEET + "C,Read,Kite,,kite.docx\nD,Click,Rook,,https://a.test/rook.png\n"))
    found = "\n".join(messages(report, "warning"))
    assert f"row 2: The media file {tmp_path / 'owl.png'} is missing" in found
    assert "row 5: 'kite.docx' is not a picture" in found
    assert "row 6: Its media is on the web" in found
    first = json.loads("".join(report.json_parts()))["questions"][0]
    assert (first["id"], first["answer_media"]) == ("007", str(tmp_path / "owl.png"))


@pytest.mark.parametrize(
    ("header", "keys"),
    [("id,clue,response,answer media", {}), ("Code,clue,response,notes", {"columns": {"id": "Code"}})],
)
def test_a_repeated_id_is_refused(tmp_path, header, keys):
    show = write_show(tmp_path, questions=f"{header}\nq1,See,Owl,\nq2,Hear,Lark,\nQ1,Name it,Wren,\n", **keys)
    with pytest.raises(Unusable, match=r"row 4: The id 'Q1' is also on questions.csv row 2"):
        load_show(show)


@pytest.mark.parametrize("second", ["1", "x" * 101])
def test_a_column_that_only_happens_to_be_called_id_is_left_unused(tmp_path, second):
    sheet = read(
        tmp_path, f"ID,category,clue,response\n1,Birds,See,Owl\n{second},Bats,Hear,Noctule\n2,,Name it,Serotine"
    )
    assert fields(sheet, "id") == ["", "", ""]
    [warning] = messages(sheet, "warning")
    assert "row 3: The id" in warning and "is not used" in warning and not messages(sheet, "error")
