"""The editor's questions: what is edited is what is saved, loaded and played."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec import structs
from openpyxl import load_workbook

from consoles.launcher.draft import ShowDraft
from showctl.content.editing import moves, pasting, shaping
from showctl.content.editing.document import HEAD, PILES, Entry, Spot
from showctl.content.editing.game_sheet import ChangedOutside, GameSheet, game_with_unsaved_edits
from showctl.content.editing.rows import rows_bytes
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.sheet_writer import sheet_bytes, write_sheet
from showctl.content.shows import template
from showctl.content.shows.show import arranged, read_show
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.protocol.panels import Media
from tests.content.sheets import ods, separated
from tests.formats.test_example import EXAMPLE, installed
from tests.support import SCENARIOS, write_show

__all__ = ["installed"]
A1, A2, B1 = Spot(0, 0, 0), Spot(0, 0, 1), Spot(0, 1, 0)
PLUG_IN = "buzz-in"
AWKWARD = [
    "=1+1", "'=2", "007", "3/4", "1e5", "-", "none", "TRUE", "2", "b", "Total", "Round 2", "Final", "Clue", "Response",
    "a | b", "a\\|b", "c\\", '"quoted"', "x,y;z", "one\n    two", "<b>bold</b>", "מהי", "🙂",
    "# note", "_x000D_", "(none)", "",
]  # fmt: skip
TEXTS = st.sampled_from(AWKWARD) | st.text(max_size=8)
LISTS = st.lists(TEXTS, max_size=3).map(tuple)
FIELDS = st.fixed_dictionaries(
    {"clue": TEXTS, "response": TEXTS},
    optional={"category": TEXTS, "notes": TEXTS, "accept": LISTS, "reject": LISTS, "choices": LISTS},
)
CHANGES = ("edit", "edit", "edit", "title", "media", "move", "clear", "double", "column", "row", "round", "value")
STEPS = st.lists(st.tuples(st.sampled_from(CHANGES), st.integers(0, 999), st.integers(0, 999), FIELDS), max_size=12)


def blank(folder, format="jeopardy"):
    return GameSheet(
        template.write_show(folder, format=format, rules=None if format == PLUG_IN else "tv", blank=True), 0
    )


def changed(document, folder, change, first, second, fields):
    spots = list(document.spots())
    spot, other = spots[first % len(spots)], spots[second % len(spots)]
    if change == "media":
        media = Media(str(folder / "media" / "a b.mp3"), "audio", "", "media/a b.mp3", first / 8, 200 + second / 4)
        return document.edit(spot, **{"answer_media" if second % 2 else "media": media})
    if change in ("move", "clear"):
        return moves.moved(document, spot, other) if change == "move" else moves.cleared(document, spot)
    if change == "edit" or spot.board == PILES:
        return document.edit(spot, **fields)
    return {
        "title": lambda: document.with_title(spot, fields["clue"]),
        "double": lambda: shaping.toggle_daily_double(document, spot),
        "column": lambda: (shaping.add_column if second % 2 else shaping.remove_column)(document, spot),
        "row": lambda: (shaping.add_row if second % 2 else shaping.remove_row)(document, spot),
        "round": lambda: shaping.add_round(document) if second % 2 else shaping.remove_round(document, spot),
        "value": lambda: shaping.set_row_value(document, spot, 1 + second),
    }[change]()


def cells(document):
    """All that can be seen in the editor."""
    boards = [(board.shape.values, board.columns) for board in document.boards]
    return boards, [[each for each in pile if each.written or each.question.category] for pile in document.piles]


@settings(max_examples=60)
@given(st.sampled_from(["jeopardy", "fifth-grader"]), STEPS)
@example("jeopardy", [("title", 0, 0, {"clue": "(none)"})])
@example("fifth-grader", [("edit", 0, 0, {"clue": "Hoots", "response": "Owl", "category": "(none)"})])
@example("fifth-grader", [("edit", 0, 0, {"clue": "Total", "response": "3/4"})])
@example("jeopardy", [("edit", 0, 0, {"clue": "Clue", "response": "Response"})])
def test_edit_save_and_load_lose_nothing_and_every_form_reads_alike(format, steps):
    check_nothing_is_lost(format, steps)


def typed(*rows):
    return [("edit", index, 0, {"clue": "", "response": ""} | row) for index, row in enumerate(rows)]


# The format is only read, so one installation serves every example.
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@pytest.mark.parametrize("installed", [EXAMPLE], indirect=True, ids=["example"])
@given(steps=STEPS)
@example(steps=typed({"clue": "Total", "response": "42"}, {"clue": "Clue", "response": "Response"}))
@example(steps=typed({"clue": "Round 2"}, {"category": "Final round"}, {"notes": "Grade 3"}))
@example(steps=typed({"category": "Birds"}, {"category": "Birds", "clue": "Hoots", "response": "Owl"}))
def test_a_plug_in_formats_list_loses_nothing(installed, steps):
    check_nothing_is_lost(PLUG_IN, steps)


def check_nothing_is_lost(format, steps):
    with TemporaryDirectory() as name:
        sheet = blank(folder := Path(name), format)
        reading = sheet.read()
        rules, document = reading.rules, reading.document
        for step in steps:
            with suppress(Unusable):
                document = changed(document, folder, *step)
                document = (rules := rules.reshaped(document.shapes)).fitted(document)
        (draft := ShowDraft(sheet.show)).set_options(0, rules.changes_from(reading.rules))
        sheet.save(document)
        for ending in ("csv", "tsv", "xlsx"):
            (path := folder / f"saved.{ending}").write_bytes(rows_bytes(path, document))
            draft.use_sheet(0, path)
            assert cells(GameSheet(sheet.show, 0).read().document) == cells(document), ending
        finished = [spot for spot in document.written() if (each := document.played(spot)).clue and each.response]
        played = {}
        if plan := read_show(sheet.show).plan:
            [(_, game)] = arranged(plan)
            played = game.questions
        assert sorted((each.clue, each.response) for each in played.values() if each.clue) == sorted(
            (document.played(spot).clue, document.played(spot).response) for spot in finished
        )
        for spot in (each for each in finished if each.board != PILES):
            question = document.played(spot)
            assert [
                (each.clue, each.value)
                for each in played.values()
                if (each.round, each.cell) == (question.round, spot.cell)
            ] == [(question.clue, question.value)]


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader"])
def test_a_sheet_from_elsewhere_is_shown_as_it_is_played_and_is_never_written(tmp_path, format):
    def played():
        [(_, game)] = arranged(read_show(show).plan)
        return {slot: structs.replace(each, place="", cell="", round=None) for slot, each in game.questions.items()}

    text = (SCENARIOS / ("board.csv" if format == "jeopardy" else "grades.csv")).read_text()
    sheet = GameSheet(show := write_show(tmp_path, format, text, rules="tv"), 0)
    before, document = played(), sheet.read().document
    assert not sheet.writable
    ShowDraft(show).use_sheet(0, sheet.save_as_new(document)[0])
    assert played() == before and (tmp_path / "questions.csv").read_text() == text


def test_the_same_rows_saved_by_other_programs_give_the_same_board(tmp_path):
    rows = [["category", "value", "clue", "response"], ["Birds", 200, "Hoots", "Owl"], ["", 600, "Coos", "Dove"]]
    forms = {
        "a.ods": ods(rows),
        "a.txt": separated(rows, delimiter=";").encode("utf-16"),
        "a.csv": separated(rows).encode(),
    }
    boards = []
    for name, data in forms.items():
        (tmp_path / name).write_bytes(data)
        boards.append(cells(GameSheet(write_show(tmp_path, questions=tmp_path / name), 0).read().document))
    assert boards[0] == boards[1] == boards[2] and boards[0][0][0][1][0].title == "Birds"


def edit_in_a_spreadsheet(path, change):
    book = load_workbook(path)
    tab = book["Questions"]
    change(tab, {cell.value: cell.column for cell in tab[1]})
    book.save(path)


@pytest.mark.parametrize("loses", ["columns", "properties", "nothing"])
def test_no_row_of_our_sheet_is_skipped_after_a_spreadsheet_has_saved_it(tmp_path, loses):
    rows = [("Total", "42"), ("Clue", "Response"), ("Totals", "7"), ("Hoots", "Owl")]
    write_sheet(path := tmp_path / "questions.xlsx", [Question(*row) for row in rows[:2]])

    def change(tab, columns):
        for number, row in enumerate(rows[2:], 4):
            for name, text in zip(("Clue", "Response"), row, strict=True):
                tab.cell(number, columns[name], text)
        if loses == "columns":
            tab.delete_cols(columns["Daily Double"], 3)
            tab.delete_cols(1, 3)
        elif loses == "properties":
            tab.parent.properties.description, tab.title = None, "Sheet1"
            tab.cell(1, columns["Clue"], " clue (Every row) ")
        tab.insert_rows(1)
        tab.cell(1, 1, "Friday's quiz")

    edit_in_a_spreadsheet(path, change)
    assert [(each.clue, each.response) for each in read_sheet(path).questions] == rows


def test_headings_and_totals_under_the_first_releases_headers_are_still_read_as_such(tmp_path):
    rows = ["Round,Category,Value,Clue,Response,Daily Double,Media,Notes", "Round 2", ",Birds,200,Hoots,Owl"]
    (path := tmp_path / "questions.csv").write_text("\n".join([*rows, ",,,Total,1", ",Sums,,Total,42"]))
    sheet = read_sheet(path)
    assert [(each.round, each.clue) for each in sheet.questions] == [(2, "Hoots")]
    assert [each.message for each in sheet.problems] == [
        "questions.csv row 5: This was taken for a row of totals. To play it, reword the clue."
    ]


def test_our_sheets_can_be_joined_and_kept_columns_do_not_change_how_they_are_read(tmp_path):
    questions = [Question("Total", "42", round=1, category="Sums"), Question("Hoots", "Owl", round=1, category="Birds")]
    data = sheet_bytes(path := tmp_path / "joined.csv", questions, others=[("Row", [1, 1]), ("Col", [2, 1])])
    path.write_bytes(data + data)
    assert [(each.clue, each.cell) for each in read_sheet(path).questions] == [("Total", ""), ("Hoots", "")] * 2


@pytest.fixture
def birds(tmp_path):
    sheet = blank(tmp_path)
    document = sheet.read().document.with_title(A1, "Birds")
    sheet.save(document.edit(A1, clue="Hoots", response="Owl").edit(A2, clue="Coos", response="Dove"))
    return sheet


def test_columns_that_are_not_ours_move_with_their_rows(birds):
    def add_columns(tab, columns):
        for offset, cells in enumerate((("Source", "Book", "Web"), ("Checked by", 7, None)), 1):
            for row, text in enumerate(cells, 1):
                tab.cell(row, len(columns) + offset, text)

    edit_in_a_spreadsheet(birds.path, add_columns)
    birds.save(moves.moved(birds.read().document, A1, A2))
    header, *rows = load_workbook(birds.path)["Questions"].values
    kept = [tuple(row[header.index(name)] for name in ("Clue", "Source", "Checked by")) for row in rows]
    assert kept == [("Coos", "Web", None), ("Hoots", "Book", 7)]


def test_an_outside_change_is_never_overwritten_and_both_versions_are_kept(birds):
    ours = birds.base.edit(A1, response="Barn owl").edit(B1, clue="Leaps", response="Salmon")
    birds.note(ours)

    def change(tab, columns):
        tab.cell(2, columns["Response"], "Tawny owl")
        tab.cell(3, columns["Clue"], "It coos")

    edit_in_a_spreadsheet(birds.path, change)
    theirs = birds.path.read_bytes()
    with pytest.raises(ChangedOutside):
        birds.save(ours)
    assert birds.path.read_bytes() == theirs
    reading = birds.read()
    texts = [(each.question.clue, each.question.response, each.question.round) for each in reading.document.rows()]
    assert texts == [
        ("Hoots", "Tawny owl", 1),
        ("It coos", "Dove", 1),
        ("Leaps", "Salmon", 1),
        ("Hoots", "Barn owl", "spare"),
    ]
    assert "yours is under Spares" in reading.notices[0]
    birds.save(reading.document)
    assert theirs in [each.read_bytes() for each in (birds.folder / "backups").iterdir()]
    assert game_with_unsaved_edits(birds.show) is None


def test_games_that_share_a_sheet_each_keep_their_questions(tmp_path):
    show = write_show(tmp_path, "fifth-grader", players=["Ana"], game=[{}, {}], rules="tv")
    before = [
        sorted(each.clue for each in GameSheet(show, index).read().document.piles[0] for each in [each.question])
        for index in (0, 1)
    ]
    sheet = GameSheet(show, 1)
    for index, path in sheet.save_as_new(sheet.read().document).items():
        ShowDraft(show).use_sheet(index, path)
    after = [sorted(each.clue for each in game.questions if each.grade == 1) for game in read_show(show).plan.games]
    assert after == before


@pytest.mark.parametrize(
    "text",
    [
        "It hoots\tOwl\r\nIt coos\tDove\r\n",
        "Answer\tQuestion\nOwl\tIt hoots\nDove\tIt coos",
        "Birds\t200\tIt hoots\tOwl\n\t400\tIt coos\tDove",
        "1.\tIt hoots\tOwl\n2.\tIt coos\tDove",
        "1. It hoots\nAnswer: Owl\n\n2. It coos\nAnswer: Dove",
        "Q: It hoots\nA: Owl\nQ: It coos\nA: Dove",
        "• It hoots – Owl\n• It coos – Dove",
        "1) It hoots\na) Jay\nb) Owl\nAnswer: b\n2) It coos\na) Dove\nb) Jay\nAnswer: A",
    ],
)
def test_a_block_from_a_spreadsheet_or_a_document_fills_a_column(birds, text):
    assert pasting.is_block(text)
    document = pasting.pasted(birds.base, B1, text, birds.folder)
    pasted = [each.question for each in document.boards[0].columns[1].cells if each.written]
    assert [(each.clue, each.response) for each in pasted] == [("It hoots", "Owl"), ("It coos", "Dove")]


def test_what_is_pushed_off_the_board_becomes_a_spare(birds):
    def spares(document):
        return [(each.question.category, each.question.clue) for each in document.piles[-1]]

    assert spares(moves.added(birds.base, A1, [Entry(Question("New", "Yes"))])) == [("Birds", "Hoots")]
    assert spares(shaping.remove_row(birds.base, Spot(0, HEAD, 1))) == [("Birds", "Coos")]
    assert len(spares(shaping.remove_round(birds.base, A1))) == len(spares(shaping.remove_column(birds.base, A1))) == 2
    birds.save(shaping.remove_row(birds.base, Spot(0, HEAD, 1)))
    assert [each.round for each in read_sheet(birds.path).questions] == [1, "spare"]


def test_a_row_that_is_deleted_in_a_spreadsheet_stays_deleted(birds):
    birds.save(birds.base.edit(B1, clue="Leaps", response="Salmon"))
    edit_in_a_spreadsheet(birds.path, lambda tab, columns: tab.delete_rows(4))
    reading = birds.read()
    assert [each.question.clue for each in reading.document.rows()] == ["Hoots", "Coos"] and not reading.notices


def test_a_spreadsheet_that_stays_open_can_be_saved_again_and_again(birds, tmp_path):
    opened = Path(shutil.copy(birds.path, tmp_path / "open.xlsx"))
    birds.save(birds.base.edit(B1, clue="Leaps", response="Salmon"))
    for clue in ("Once", "Twice"):
        edit_in_a_spreadsheet(opened, lambda tab, columns, clue=clue: tab.cell(2, columns["Clue"], clue))
        shutil.copy(opened, birds.path)
        birds.save(birds.read().document)
        assert [each.clue for each in read_sheet(birds.path).questions] == [clue, "Coos", "Leaps"]
