"""A sheet that is faulty or ambiguous says which cell to fix."""

import io
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from showctl.content.checks.check import check_sheet
from showctl.content.importers.question_file import MAX_SHEET_BYTES, read_sheet
from showctl.content.sheets.table import MAX_ROWS
from showctl.content.sheets.workbook import MAX_UNPACKED_BYTES
from showctl.errors import Unusable
from tests.content.sheets import fields, messages, ods, read, save, xlsx

PAIR = [["clue", "response"], ["Asked", "Told"]]


def test_every_faulty_row_is_named_and_the_rest_are_read(tmp_path):
    sheet = read(
        tmp_path,
        "round,value,clue,response\n1,200,No reply,\n1,400,,No clue\nsemi,600,Odd round,R\n1,lots,Odd value,R\n"
        "1,800,Paris, France,A city\n1,1000,Sound,R\n",
    )
    assert [message.split(". ")[0] for message in messages(sheet, "error")] == [
        "questions.csv row 2: The response is missing",
        "questions.csv row 3: The clue is missing",
        "questions.csv row 4: 'semi' is not a round",
        "questions.csv row 5: 'lots' is not a value",
        "questions.csv row 6: The row has 5 cells where 4 are expected",
    ]
    assert (fields(sheet, "clue"), sheet.dropped) == (["Sound"], 5)


def test_a_stray_comma_in_the_first_row_does_not_hide_or_spread(tmp_path):
    sheet = read(tmp_path, "clue,response\nParis, France,A city\nRome, Italy,A city\nOslo,A city\n")
    assert (fields(sheet, "clue"), sheet.dropped) == (["Oslo"], 2)


def test_a_comma_that_shifts_the_response_into_the_notes_is_reported(tmp_path):
    sheet = read(tmp_path, "clue,response,notes\nOne,R,\nParis, France,A city,\nThree,R,\n")
    assert messages(sheet)[0].startswith("questions.csv row 3: The row has 4 cells where 3 are expected")


def test_an_unclosed_quote_does_not_swallow_the_rows_below(tmp_path):
    sheet = read(tmp_path, 'clue,response\n"Open,One\nNext,Two\n"Third, quoted",Three\n')
    assert fields(sheet, "response") == ["One", "Two", "Three"]
    assert messages(sheet) == ["questions.csv row 2: The clue (column A) opens a quote that it never closes. Close it."]


def test_tabs_are_named_and_none_is_left_out_in_silence(tmp_path):
    def hide(book):
        book["Draft"].sheet_state = "hidden"

    sheet = read(tmp_path, xlsx({"Round 1": [*PAIR, ["Lonely"]], "Round 2": [["Asked", "Told"]], "Draft": PAIR}, hide))
    assert [message.split(",")[0].split(". ")[0] for message in messages(sheet)] == [
        "questions.csv tab 'Draft': The tab is hidden",
        "questions.csv tab 'Round 1' row 3: The response is missing",
        "questions.csv tab 'Round 2': The tab has no `clue` and `response` header",
    ]


def test_a_misspelt_header_is_read_with_a_warning(tmp_path):
    sheet = read(tmp_path, "Catagory,Clue,Responce,Author\nBirds,Hoots,Owl,Kim")
    assert fields(sheet, "category", "response") == [("Birds", "Owl")]
    assert (len(messages(sheet, "warning")), sheet.ignored_columns) == (2, ["Author"])


@pytest.mark.parametrize(
    ("text", "cause", "columns"),
    [
        ("Front,Back\nHoots,Owl", "which column is the clue", {"clue": "front", "response": "Back"}),
        ("Question,Key\nHoots,Owl", "which column is the response", {"response": "Key"}),
        ("Owl,Hoots", "which column is the clue", {"clue": "B", "response": "A"}),
        ("Question,Clue,Answer\nHoots,A bird,Owl", "could be column", {"clue": "Question", "response": "C"}),
        ("Question,Answer,Answer\nHoots,Lark,Owl", "could be column B", {"response": "C"}),
        ("質問,答え\nHoots,Owl", "which column is the clue", {"clue": "質問", "response": "答え"}),
    ],
)
def test_an_ambiguous_sheet_asks_for_a_mapping_and_takes_one(tmp_path, text, cause, columns):
    with pytest.raises(Unusable, match=f"row 1: .*{cause}.*columns = "):
        read(tmp_path, text)
    assert fields(read(tmp_path, text, columns=columns), "clue", "response") == [("Hoots", "Owl")]


def test_a_mapping_to_no_column_suggests_the_nearest(tmp_path):
    with pytest.raises(Unusable, match=r"no column 'Frnt' for the clue\. Did you mean 'Front'"):
        read(tmp_path, "Front,Back\nHoots,Owl", columns={"clue": "Frnt", "response": "Back"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"clue,response\n", "has no questions"),
        (b"%PDF-1.7\n", "not a spreadsheet"),
        ("clue,response\nAsked,Told".encode("utf-16-le"), "UTF-8"),
        (xlsx(PAIR)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        (b'{"questions": [\n{"question": }]}', "line 2: This is not JSON"),
        (b'{"a": ' + b"[" * 100_000, "nested too deeply"),
        (b"<html><p>Sign in</p></html>", "no JeopardyLabs board"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, content, cause):
    with pytest.raises(Unusable, match=f"questions.csv.*{cause}"):
        read(tmp_path, content)


def test_too_large_a_file_is_refused(tmp_path):
    with save(tmp_path, "").open("wb") as file:
        file.truncate(MAX_SHEET_BYTES + 1)
    with pytest.raises(Unusable, match="limit of 100 MB"):
        read_sheet(tmp_path / "questions.csv")


def test_too_many_rows_are_refused(tmp_path):
    with pytest.raises(Unusable, match="limit of 500,000 rows"):
        read(tmp_path, "clue,response\n" + "q,r\n" * (MAX_ROWS + 1))


def test_a_workbook_that_unpacks_too_large_is_refused(tmp_path):
    data = io.BytesIO(xlsx(PAIR))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("pad", "w") as part:
        for _ in range(11):
            part.write(bytes(MAX_UNPACKED_BYTES // 10))
    with pytest.raises(Unusable, match="unpacks to over the limit"):
        read(tmp_path, data.getvalue())


@pytest.mark.parametrize("cell", ["XFD1048576", "A1048576", "XFD5000"])
def test_one_distant_cell_is_refused_before_it_takes_all_memory(tmp_path, cell):
    with pytest.raises(Unusable, match="stray cell"):
        read(tmp_path, xlsx(PAIR, lambda book: book.active.__setitem__(cell, "x")))


def test_a_distant_cell_that_is_only_formatted_is_harmless(tmp_path):
    def paint(book):
        book.active["XFD1048576"].number_format = "0.00"

    assert fields(read(tmp_path, xlsx(PAIR, paint)), "clue") == ["Asked"]


def test_repeated_ods_rows_count_only_when_they_are_filled(tmp_path):
    def repeated(cell):
        return (
            '<table:table-row table:number-rows-repeated="1048000">'
            f'<table:table-cell table:number-columns-repeated="1000" {cell}/></table:table-row>'
        )

    assert fields(read(tmp_path, ods(PAIR, repeated(""))), "clue") == ["Asked"]
    with pytest.raises(Unusable, match="limit"):
        read(tmp_path, ods(PAIR, repeated('office:value-type="float" office:value="1"')))


HEADINGS = "clue|response|question|answer|q|a|b|cat|round|value|grade|media|answer 1|answer 2|wrong answer 1|Air Date"
CELLS = 'correct answer|Show Number|1|2|200|$400|final|Round 2|E3|x.png|"|#|||| |What is it?|\0'
WORDS = f"{HEADINGS}|{CELLS}".split("|")


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=7), max_size=7),
    st.sampled_from([{}, {}, {"clue": "A"}, {"clue": "q", "response": "H"}, {"value": "round"}]),
)
def test_no_table_crashes_the_check(tmp_path, rows, columns):
    report = check_sheet(save(tmp_path, "\n".join(map(",".join, rows))), columns=columns)
    assert report.errors or report.sheets[0].questions
