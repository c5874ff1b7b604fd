"""The columns for other answers, and for how media is played."""

import json

from showctl.content.checks.check import check_sheet
from showctl.content.sheets.cells import read_list, write_list
from tests.content.sheets import fields, messages, read, save


def test_check_lists_other_answers_and_how_media_is_played(tmp_path):
    path = save(
        tmp_path,
        "clue,response,Also accept,reject,media,Media Start,media end,media layout,answer media,answer media end,"
        "answer media layout\n"
        'Hoots,Owl,Barn owl | Tawny owl|,Owlet,a.mp3,"2,5",1:05.5,Full-screen,b.mp4,3 s,beside\n'
        "Coos,Dove,,,a.mp3,,,,,,\n",
    )
    owl, dove = json.loads("".join(check_sheet(path).json_parts()))["questions"]
    assert (owl["accept"], owl["reject"], dove["accept"]) == (["Barn owl", "Tawny owl"], ["Owlet"], [])
    assert [owl[f"media_{key}"] for key in ("start", "end", "layout")] == [2.5, 65.5, "full screen"]
    assert [owl[f"answer_media_{key}"] for key in ("start", "end", "layout")] == [0, 3, "beside"]
    assert [dove[f"media_{key}"] for key in ("start", "end", "layout")] == [0, None, None]


def test_a_faulty_time_or_layout_names_its_row(tmp_path):
    rows = "A,R,a.mp3,soon,,\nB,R,a.mp3,5,4,\nC,R,a.mp3,,,left\n"
    sheet = read(tmp_path, "clue,response,media,media start,media end,media layout\n" + rows)
    assert [message.split(". ")[0] for message in messages(sheet, "error")] == [
        "questions.csv row 2: 'soon' is not a time",
        "questions.csv row 3: The media ends at 4, which is not after its start",
        "questions.csv row 4: 'left' is not a media layout",
    ]


def test_the_columns_can_be_named(tmp_path):
    sheet = read(tmp_path, "clue,response,Near\nHoots,Owl,Owlet", columns={"accept": "Near"})
    assert fields(sheet, "accept") == [("Owlet",)]


def test_an_entry_may_hold_a_bar():
    entries = ("|x|", "a\\", "b \\| c")
    assert read_list(write_list(entries)) == entries
