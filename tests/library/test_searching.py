"""The library finds questions by any of their words, and follows the files that they are in."""

import shutil

import pytest

from showctl.client.keys import private_path
from showctl.library.index import INDEX_FILE
from showctl.library.updating import survey
from tests.library.support import SHEET, responses, rivers, search, updated

BANK = """category,clue,response
World,日本の首都はどこですか,東京
World,מַהִי בִּירַת צרפת,פריז
World,"Who said ""NOT"" AND meant it?",O'Brien
Boats,A punt needs one,River
"""


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "bank.csv").write_text(BANK, encoding="utf-8")
    return tmp_path / "bank.csv"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("AFRICA long", ["What is the Nile?"]),
        ("besancon", ["Doubs"]),
        ("frica", []),
        ("flows nile", []),
        ("首都", ["東京"]),
        ("都首", []),
        ("בירת", ["פריז"]),
        ("o’brien", ["O'Brien"]),
        ('"not" AND (', ["O'Brien"]),
        ("response: * ^", []),
        ("?!", []),
        ("tiber\0\ud800", ["Tiber"]),
        ("rome " * 5000, ["Tiber"]),
        ("river", ["What is the Nile?", "Amazon", "Doubs", "Tiber", "River", "Atlas"]),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_words_match_by_their_beginnings_in_any_script_with_categories_first(tmp_path, bank, text, found):
    updated(rivers(tmp_path / "friday"), banks=[bank])
    assert responses(text) == found


def test_shows_come_before_banks_and_a_question_is_listed_once(tmp_path, bank):
    retyped = SHEET.replace("The longest in Africa,What is the Nile?", "the LONGEST in Africa!,Nile")
    updated(rivers(tmp_path / "a"), rivers(tmp_path / "b", "Monday quiz", retyped), banks=[bank])
    assert [hit.source for hit in search("")] == ["Monday quiz"] * 5 + ["bank.csv"] * 4
    assert len(search("", limit=3)) == 3


def test_only_what_changed_is_read_again_and_what_has_gone_is_dropped(tmp_path, bank):
    friday, monday = rivers(tmp_path / "a"), rivers(tmp_path / "b", questions=SHEET.replace("Amazon", "Congo"))
    assert updated(friday, monday, banks=[bank]).changed == []
    rivers(friday.parent, questions=SHEET.replace("Amazon", "Rio de la Plata"))
    assert [file.owner for file in survey().changed] == [str(friday)]
    assert survey(editing=str(friday)).changed == []
    shutil.rmtree(monday.parent)
    updated(friday, monday)
    assert responses("widest") == ["Rio de la Plata"] and responses("punt") == []


def test_a_folder_brings_its_shows_but_not_one_that_was_removed(tmp_path):
    rivers(tmp_path / "2026" / "march" / "friday")
    unwanted = rivers(tmp_path / "monday", questions=SHEET.replace("Amazon", "Congo"))
    updated(folders={str(tmp_path)}, removed={str(unwanted)})
    assert responses("widest") == ["Amazon"]


def test_a_file_that_cannot_be_read_is_named_and_keeps_no_other_out(tmp_path, bank):
    (tmp_path / "notes.csv").write_text("Buy prizes")
    for name, text in {"broken": "title = ", "odd": "title = 3\nquestions = 4\ngame = 5"}.items():
        rivers(tmp_path / name).write_text(text)
    (tmp_path / "odd" / "junk.showlog").write_text("Not a log")
    found = updated(banks=[tmp_path / "notes.csv", tmp_path / "gone.csv", bank], folders={str(tmp_path)})
    troubles = {file.title: file.trouble for file in found.files}
    assert "There is no file" in troubles["gone.csv"] and "notes.csv" in troubles["notes.csv"]
    assert "not a showctl log" in troubles["junk.showlog"]
    assert responses("punt") == ["River"]


def test_a_damaged_index_is_made_again(bank):
    updated(banks=[bank])
    private_path(INDEX_FILE).write_bytes(b"Not a database" * 100)
    updated(banks=[bank])
    assert responses("punt") == ["River"]
