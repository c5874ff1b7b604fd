"""One sheet, saved and typed in every ordinary way, reads the same."""

import csv
import unicodedata
from datetime import date, datetime, time
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from showctl.content.files import decode
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.cells import read_grade, read_round, read_value
from tests.content.sheets import fields, messages, ods, read, separated, xlsx

HEADER = ["round", "category", "value", "clue", "response", "daily double"]
ROWS = [
    [1, "Café Life", 200, "Milk, foam; and espresso", "Cappuccino", ""],
    [1, "Café Life", 1000, 'She said "olé" – twice', "Zoë’s aunt", "yes"],
    [2, "Sums", 1200, "165 + 165", 330, "no"],
    ["final", "Rivers", "", "It flows through Zürich", "The Limmat", ""],
]
READING = [
    (1, "Café Life", 200, "Milk, foam; and espresso", "Cappuccino", False),
    (1, "Café Life", 1000, 'She said "olé" – twice', "Zoë’s aunt", True),
    (2, "Sums", 1200, "165 + 165", "330", False),
    ("final", "Rivers", None, "It flows through Zürich", "The Limmat", False),
]
NAMES = ("round", "category", "value", "clue", "response", "daily_double")
TABLE = [HEADER, *ROWS]
PLAIN = separated(TABLE)
FORMS = {
    "plain": PLAIN,
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "cp1252": PLAIN.encode("cp1252"),
    "Excel's Unicode text": separated(TABLE, delimiter="\t").encode("utf-16"),
    "accents apart": unicodedata.normalize("NFD", PLAIN),
    "semicolons": separated(TABLE, delimiter=";"),
    "bars": separated(TABLE, delimiter="|"),
    "separator line": "sep=;\r\n" + separated(TABLE, delimiter=";"),
    "old Mac line ends": separated(TABLE, lineterminator="\r"),
    "doubled line ends": separated(TABLE, lineterminator="\r\r\n"),
    "all quoted": separated(TABLE, quoting=csv.QUOTE_ALL),
    "spaces around quotes": separated(TABLE, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "tabs without quoting": "\n".join("\t".join(map(str, row)) for row in TABLE),
    "title": separated([["Friday quiz, with questions"], [], ["Author", "The committee"], *TABLE], delimiter=";"),
    "empty rows": separated([HEADER, [], ROWS[0], [""] * 6, [" "], *ROWS[1:], [""] * 6]),
    "comment": separated([HEADER, ["# checked", " twice", " or", " more"], *ROWS]),
    "total": separated([*TABLE, ["Total", "", 2400, "", "", ""], ["", "", "", "Total", 330, ""]]),
    "total twice": separated([*TABLE, ["Total", "", "", "Total", 330, ""]]),
    "header again": separated([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "capitals": separated([[name.upper() for name in HEADER], *ROWS]),
    "stray spaces": separated([[f" {cell}\xa0\u200b".replace("e ", "e  ") for cell in row] for row in TABLE]),
    "padding": PLAIN.replace("Cappuccino", "Cappuccino\0") + "\x1a",
    "synonyms": separated([["Rnd", "Topic", "Points ($)", "Question:", "Correct Answer", "DD?"], *ROWS]),
    "German": separated([["Runde", "Kategorie", "Punkte", "Frage", "Antwort", "Daily_Double"], *ROWS]),
    "reversed": separated(row[::-1] for row in TABLE),
    "extra columns": separated([["Q", "Question #", *HEADER, "Correct?"], *([7, 7, *row, "y"] for row in ROWS)]),
    "trailing separators": separated([HEADER, *([*row, ""] for row in ROWS)]),
    "written once": separated([HEADER, ROWS[0], ["", "", *ROWS[1][2:]], *ROWS[2:]]),
    "category in another case": PLAIN.replace("Café Life,1000", "CAFÉ LIFE,1000"),
    "headings": separated(
        [
            ["Round 1"],
            HEADER[1:],
            ["Café Life"],
            *(["", *row[2:]] for row in ROWS[:2]),
            ["Double Jeopardy!"],
            ROWS[2][1:],
            ["Final Jeopardy"],
            ROWS[3][1:],
        ]
    ),
    "xlsx": xlsx(TABLE),
    "xlsx away from its corner": xlsx([[], ["", "Quiz"], *([None, None, *row] for row in TABLE)]),
    "xlsx with a cover": xlsx({"Instructions": [["Read the clue"]], "Final version": TABLE, "Sheet3": []}),
    "a tab for each round": xlsx(
        {
            name: [row[1:] for row in [HEADER, *rows]]
            for name, rows in {"Jeopardy!": ROWS[:2], "Round 2 - harder": ROWS[2:3], "Final": ROWS[3:]}.items()
        }
    ),
    "ods": ods(TABLE),
    "xls": (Path(__file__).parent / "questions.xls").read_bytes(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(tmp_path, form):
    sheet = read(tmp_path, FORMS[form])
    assert fields(sheet, *NAMES) == READING
    assert messages(sheet) == []


@settings(max_examples=200)
@given(st.text(min_size=1))
@example("H₂O,5 µm ± 1")
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(f"clue,response\n{text}".encode(), "sheet") == f"clue,response\n{text}"


def test_another_code_page_can_be_named(tmp_path):
    sheet = read(tmp_path, "Otázka;Odpověď\nŘeka v Plzni;Mže".encode("cp1250"), encoding="cp1250")
    assert fields(sheet, "clue", "response") == [("Řeka v Plzni", "Mže")]


@pytest.mark.parametrize(
    "text",
    [
        "$1,000",
        "1.000",
        "1 000 €",
        "1'000",
        "1000.0",
        "1,000.00",
        "1.000,00",
        "1000 pts",
        "1k",
        "1.000E+03",
        "１０００",
    ],
)
def test_values(text):
    assert read_value(text) == 1000


@pytest.mark.parametrize("text", ["1.5", "10,00,0", "-200", "200-400", "about 200", "inf", "9" * 5000, "1e99"])
def test_what_is_no_value_is_refused(text):
    with pytest.raises(ValueError, match="is not a value"):
        read_value(text)


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        (1, "1|1.0|Jeopardy!|J|R1|Round One|1st round|single"),
        (2, "2|Double Jeopardy!|DJ|double|Round II|Jeopardy 2"),
        ("final", "Final Jeopardy!|FJ|FINAL|Final round"),
        ("tiebreak", "Tiebreaker|tie-break|TB"),
        ("spare", "Spares|extra questions|backup"),
    ],
)
def test_rounds(meant, texts):
    assert {read_round(text) for text in texts.split("|")} == {meant}


def test_grades():
    assert {read_grade(text) for text in ("4", "4.0", "4th Grade", "Grade 4", "fourth", "G4")} == {4}
    assert {read_grade(text) for text in ("Million", "$1,000,000", "Million Dollar Question")} == {"million"}
    with pytest.raises(ValueError, match="1 to 5"):
        read_grade("6th grade")


def test_a_tab_for_each_grade(tmp_path):
    tabs = {name: [["Subject", "Question", "Answer"], ["Art", name, "Yes"]] for name in ("2nd Grade", "Million")}
    assert fields(read(tmp_path, xlsx(tabs)), "grade", "category") == [(2, "Art"), ("million", "Art")]


def test_a_tab_for_each_category(tmp_path):
    tabs = {name: [["clue", "response"], [f"About {name}", "Yes"]] for name in ("Birds", "Bees")}
    assert fields(read(tmp_path, xlsx(tabs)), "round", "category") == [(None, "Birds"), (None, "Bees")]


def read_cell(folder, value, pattern):
    def edit(book):
        book.active["B2"].number_format = pattern

    return read(folder, xlsx([["clue", "response"], ["Asked", value]], edit))


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (330.0, "General", "330"),
        (0, "General", "0"),
        (0.1 + 0.2, "General", "0.3"),
        (9_460_730_472_580, "General", "9460730472580"),
        (0.71, "0%", "71%"),
        (1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "$1,234.50"),
        (5, "#,##0\\ [$€-407]", "5 €"),
        (7, "000", "007"),
        (1.75, "# ?/?", "1 3/4"),
        (False, "General", "False"),
        (date(1969, 7, 20), "m/d/yy", "1969-07-20"),
        (date(1969, 7, 20), "[$-F800]dddd, mmmm dd, yyyy", "July 20, 1969"),
        (datetime(1969, 7, 20, 20, 17), "yyyy-mm-dd h:mm", "1969-07-20 20:17"),
        (time(4, 30), "h:mm", "4:30"),
    ],
)
def test_number_and_date_cells_read_as_they_look(tmp_path, value, pattern, text):
    sheet = read_cell(tmp_path, value, pattern)
    assert (fields(sheet, "response"), messages(sheet)) == ([text], [])


def test_a_fraction_that_became_a_date_is_reported(tmp_path):
    [message] = messages(read_cell(tmp_path, date(2024, 3, 4), "d-mmm"), "warning")
    assert "row 2: The response (column B) was saved as a date, and reads '4 March'" in message


def test_a_number_whose_format_is_unknown_is_reported(tmp_path):
    [message] = messages(read(tmp_path, ods([["clue", "response"], ["Sea cover", 0.71]])), "warning")
    assert "may be a percentage" in message


def test_line_breaks_stay_and_rows_are_counted_as_a_spreadsheet_does(tmp_path):
    sheet = read(tmp_path, 'clue,response\n"Roses are red, \r\n violets are",Blue\n\nNext,One')
    assert fields(sheet, "clue", "place") == [
        ("Roses are red,\nviolets are", "questions.csv row 2"),
        ("Next", "questions.csv row 4"),
    ]


def test_a_typed_quotation_keeps_its_quotes(tmp_path):
    sheet = read(tmp_path, 'clue\tresponse\n"Eureka!" he cried\tArchimedes\nA 12" single\tVinyl')
    assert fields(sheet, "clue") == ['"Eureka!" he cried', 'A 12" single']


def test_daily_double_marks(tmp_path):
    marks = ["", "No", "FALSE", "0", "x", "Yes", "DD", "✓"]
    sheet = read(tmp_path, separated([["clue", "response", "daily double"], *(["Q?", "R", mark] for mark in marks)]))
    assert fields(sheet, "daily_double") == [False] * 4 + [True] * 4


def test_media_is_found_beside_the_sheet_and_hashed(tmp_path):
    (tmp_path / "media").mkdir()
    (tmp_path / "media" / "owl.JPG").write_bytes(b"abc")
    sheet = read(
        tmp_path, "clue,response,media\n,Owl,media\\owl.JPG\nHear this,Lark,lark.mp3\nSee,Wren,https://a.test/w"
    )
    owl, lark, wren = fields(sheet, "media")
    assert (Path(owl.path), owl.kind, owl.sha256[:8]) == (tmp_path / "media" / "owl.JPG", "picture", "ba7816bf")
    assert (lark.kind, lark.sha256, wren) == ("audio", "", None)
    assert "https://a.test/w" in read_sheet(sheet.path).questions[2].notes


def test_a_clue_that_says_total_is_no_row_of_totals(tmp_path):
    sheet = read(tmp_path, "clue,response\nTotal,A kind of eclipse\nTotal,330\n")
    assert fields(sheet, "clue", "response") == [("Total", "A kind of eclipse")]
