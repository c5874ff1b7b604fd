"""Kinds of file that are easy to read wrongly. Those in `misread/` were written for this project."""

import json
import re
import shlex
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showctl.content.checks.check import check_sheet
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.header import read_mapping
from showctl.errors import Unusable
from tests.content.sheets import fields, messages, ods, read, save, separated
from tests.support import showctl, write_show

FILES = Path(__file__).parent / "misread"
FRUIT = ("Carrot", "Plum", "Leek")
BIRDS_AND_FISH = [("Birds", "It hoots"), ("Birds", "It coos"), ("Fish", "It leaps"), ("Fish", "It is flat")]
THREE = [("What hoots at night?", "An owl"), ("What leaps up rivers?", "A salmon"), ("How many legs has a cat?", "4")]


@pytest.mark.parametrize(
    ("name", "wanted", "right", "warning"),
    [
        ("key-from-zero.json", "response", ["Plum", "Tin", "Wren"], ""),
        ("answers-and-solution.json", "response choices", [("Plum", FRUIT), ("Wren", ("Wren", "Newt", "Vole"))], ""),
        ("key-in-doubt.json", "response choices", [("Plum", FRUIT)], "from 0 or from 1.*--answer-key"),
        ("key-by-number.csv", "response", ["Plum", "Wren", "Tin", "4"], ""),
        (
            "clue-dataset.tsv",
            "round response",
            [(1, "an owl"), (1, "a dove"), (2, "a salmon"), ("final", "the Danube")],
            "",
        ),
        ("categories-as-keys.json", "category clue", BIRDS_AND_FISH, ""),
        ("rounds-as-keys.json", "round category", [(1, "Birds"), (2, "Fish"), ("final", "Rivers")], ""),
        ("superscript.xlsx", "clue", ["What is 2⁵ + 10²?"], ""),
        ("indentation.csv", "clue", ["How many lines print?\nfor i in range(2):\n    print(1)\nprint(2)"], ""),
        ("bar-in-choice.json", "choices", [("100 cm | 1 m", "200 cm | 2 m", "50 cm | 0.5 m")], ""),
        ("row-and-column.csv", "category clue", BIRDS_AND_FISH, ""),
        ("no-header.txt", "clue response", THREE, "A the clue and B the response"),
        ("numbered-no-header.csv", "clue response", THREE, "B the clue and C the response"),
        ("spanish.csv", "response choices", [("Ciruela", ("Puerro", "Ciruela", "Col"))], ""),
        ("side-by-side.csv", "clue response", [("It hoots", "Owl"), ("It leaps", "Salmon")], ""),
        ("both-in-a-cell.csv", "value response", [(100, "Owl"), (200, "Dove"), (100, "Salmon"), (200, "Sole")], ""),
        ("pack.siq", "round category value clue response", [(1, "Birds", 100, "It hoots", "Owl")], ""),
        ("same-title-twice.csv", "clue", ["a1", "a2", "b1", "b2", "c1", "c2"], "row 6: 'Pot luck' is also"),
        ("html.json", "clue response", [("Ten squared is this", "100")], ""),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value[-5:] else "",
)
def test_each_kind_is_read_rightly(name, wanted, right, warning):
    sheet = read_sheet(FILES / name)
    assert fields(sheet, *wanted.split()) == right
    assert [bool(re.search(warning, message)) for message in messages(sheet)] == ([True] if warning else [])


def test_escaped_quotes_and_choices_about_the_others():
    assert 'said to "coo",' in read_sheet(FILES / "clue-dataset.tsv").questions[1].clue
    last = [choices[-1] for choices in fields(read_sheet(FILES / "all-of-the-above.csv"), "choices")]
    assert last == ["All of the above", "None of the above", "240"]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("moodle.gift", (FILES / "moodle.gift").read_bytes(), "a Moodle GIFT file"),
        ("moodle.txt", (FILES / "moodle.gift").read_bytes(), "a Moodle GIFT file"),
        ("moodle.xml", b'<?xml version="1.0"?>\n<quiz></quiz>', "a Moodle XML file"),
        ("quiz.docx", b"PK\x03\x04", "a document"),
    ],
    ids=["gift", "txt", "xml", "docx"],
)
def test_a_kind_that_is_not_read_is_named_with_what_to_do(tmp_path, name, content, kind):
    with pytest.raises(Unusable, match=f"is {kind}, and that kind of file is not read.* the editor"):
        read(tmp_path, content, name)


def test_the_option_that_a_doubt_names_settles_it(tmp_path):
    for key, response in (("from-0", "Plum"), ("from-1", "Carrot"), ("text", "1")):
        report = json.loads(showctl("check", "--json", FILES / "key-in-doubt.json", "--answer-key", key).stdout)
        assert report["questions"][0]["response"] == response
        assert not any("--answer-key" in problem["message"] for problem in report["problems"])
    show = write_show(tmp_path, questions=FILES / "key-in-doubt.json", answer_key="from-1")
    assert json.loads(showctl("check", "--json", show).stdout)["questions"][0]["response"] == "Carrot"


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Nr,Vorne,Hinten\n1,Was ruft nachts?,Eule\n2,Was springt?,Lachs\n", ["Eule", "Lachs"]),
        ("Soru,Şık 1,Şık 2,Şık 3,Doğru\nHangisi meyve?,Pırasa,Erik,Lahana,Erik\n", ["Erik"]),
        ('[{"front": "What hoots?", "back": "Owl"}, {"front": "What coos?", "back": "Dove"}]', ["Owl", "Dove"]),
        ("Left,Middle,Right\nWhat hoots?,Owl,Night\n", None),
        ("Question,Answer,Question,Answer,Answer\nIt hoots,Owl,It leaps,Salmon,Trout\n", None),
    ],
)
def test_a_refusal_gives_a_hint_only_if_it_is_right(tmp_path, text, right):
    with pytest.raises(Unusable) as refusal:
        read(tmp_path, text)
    pairs = shlex.split(str(refusal.value).rpartition("or give ")[2].removesuffix("."))[1::2]
    if right is None:
        assert all(pair.endswith("=…") for pair in pairs)
    else:
        assert fields(read(tmp_path, text, columns=read_mapping(pairs)), "response") == right


OWL = {"question": "It hoots", "answer": "Owl"}
DOVE = {"question": "It coos", "answer": "Dove"}


@pytest.mark.parametrize(
    ("data", "wanted", "right"),
    [
        ({"Birds": {"200": OWL, "400": DOVE}, "Fish": {}}, "value", [200, 400]),
        ({"1": OWL, "2": DOVE}, "round category value", [(None, None, None)] * 2),
        ({"Round 1": {"Owls": [OWL]}, "Round 2": {"Doves": [DOVE]}}, "round category", [(1, "Owls"), (2, "Doves")]),
        ({"rounds": [{"categories": [{"name": name, "clues": [OWL]}]} for name in "XY"]}, "round", [1, 2]),
        ({"1st Grade": [OWL], "2nd Grade": [DOVE]}, "grade", [1, 2]),
        ({"questions": [OWL], "final": DOVE}, "round category", [(None, None), ("final", None)]),
        ([OWL | {"category": {"id": 7, "title": "Birds"}}], "category", ["Birds"]),
        ([{"question": {"text": "It hoots"}, "correctAnswer": "Owl"}], "clue response", [("It hoots", "Owl")]),
        ([{"q": "Hoots", "options": {"a": "Owl", "b": "Jay"}, "answer": "b"}], "response", ["Jay"]),
        (
            [{"question": "1+1?", "answers": [{"text": "1", "correct": False}, {"text": "2", "correct": True}]}],
            "response choices",
            [("2", ("1", "2"))],
        ),
        ([{"question": "It hoots", "answers": ["Owl", "Tawny owl"]}], "response accept", [("Owl", ("Tawny owl",))]),
        ([["clue", "response"], ["It hoots", "Owl"]], "response", ["Owl"]),
        ({"What hoots?": "Owl", "What coos?": "Dove"}, "response", ["Owl", "Dove"]),
        ([{"question": "What does <b> do?", "answer": "<br> it is not"}], "clue", ["What does <b> do?"]),
    ],
)
def test_json_of_any_shape(tmp_path, data, wanted, right):
    assert fields(read(tmp_path, json.dumps(data), "bank.json"), *wanted.split()) == right


def test_json_lines(tmp_path):
    assert fields(read(tmp_path, f"{json.dumps(OWL)}\n{json.dumps(DOVE)}\n", "bank.jsonl"), "response") == [
        "Owl",
        "Dove",
    ]


WORDS = st.sampled_from(["Owl", "Jay", "Wren", "Tern", "0", "1", "2", "3", "4", "12"])
ASKED = st.lists(WORDS, min_size=2, max_size=4, unique=True).flatmap(
    lambda choices: st.tuples(st.just(choices), st.integers(0, len(choices) - 1))
)


@given(st.lists(ASKED, min_size=1, max_size=6), st.sampled_from(["text", "from-0", "from-1", "letter"]))
def test_however_a_file_is_keyed_it_is_read_rightly_or_with_a_warning(tmp_path_factory, asked, keyed):
    def key(choices, at):
        return {"text": choices[at], "from-0": at, "from-1": at + 1, "letter": "ABCD"[at]}[keyed]

    data = [{"question": f"Q{n}?", "options": each[0], "answer": key(*each)} for n, each in enumerate(asked)]
    sheet = read(tmp_path_factory.mktemp("keys"), json.dumps(data), "bank.json")
    assert fields(sheet, "response") == [choices[at] for choices, at in asked] or "--answer-key" in str(messages(sheet))


def test_lists_side_by_side_take_their_titles_and_keep_their_rows(tmp_path):
    rows = [["Birds", "", "", "Fish"], ["Q", "A", "", "Q", "A"], ["Hoots", "Owl", "", "Leaps", "Salmon"], ["Coos", ""]]
    sheet = read(tmp_path, separated(rows))
    assert fields(sheet, "category", "response") == [("Birds", "Owl"), ("Fish", "Salmon")]
    assert messages(sheet)[0].startswith("questions.csv row 4: The response is missing")


def test_raised_and_lowered_text_in_an_opendocument_sheet(tmp_path):
    (plain := tmp_path / "plain.ods").write_bytes(ods([["clue", "response"], ["H[2]O, e{x+y}, 1{st}", "Water"]]))
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:text-position="{position}"/></style:style>'
        for name, position in (("T1", "sub 58%"), ("T2", "33% 58%"))
    )
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "raised.ods", "w") as target:
        for name in source.namelist():
            text = source.read(name).decode().replace("<office:body>", f"{styles}<office:body>")
            text = re.sub(r"\[(.*?)\]", r'<text:span text:style-name="T1">\1</text:span>', text)
            target.writestr(name, re.sub(r"\{(.*?)\}", r'<text:span text:style-name="T2">\1</text:span>', text))
    assert fields(read_sheet(tmp_path / "raised.ods"), "clue") == ["H₂O, e^(x+y), 1st"]


def test_numbers_as_a_spreadsheet_may_spell_them(tmp_path):
    assert fields(read(tmp_path, "Q,Option 1,Option 2,Correct\nHoots,Jay,Owl,2E+00\n"), "response") == ["Owl"]
    assert fields(read(tmp_path, "Row,Col,Q,A\n2.0,0.0,Coos,Dove\n1.0,0.0,Hoots,Owl\n"), "cell") == ["A1", "A2"]
    assert fields(read(tmp_path, "1.0,What hoots?,Owl\n2.0,What coos?,Dove\n"), "value") == [None, None]
    seasons = (FILES / "clue-dataset.tsv").read_text().replace("\n3\t", "\n3.0\t")
    assert fields(read(tmp_path, seasons), "round")[-1] == "final"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Q,Option 1,Option 2,Correct\nHoots,Jay,Owl,about 2\n", "row 2: The response, 'about 2', is not one of"),
        ("Row,Col,Q,A\n1,0,Hoots,Owl\nn/a,0,Coos,Dove\n", "row 3: Its row or column is not a number"),
        (",Birds,Fish\n100,Hoots;Owl,Leaps;Salmon\n200,Coos;Dove,Flat\n", "row 3 column C: The response is missing"),
    ],
)
def test_one_odd_cell_is_named(tmp_path, text, problem):
    assert any(problem in message for message in messages(check_sheet(save(tmp_path, text))))
