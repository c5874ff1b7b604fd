"""The question editor, worked by its cells and keys."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QListView

from consoles.launcher.draft import ShowDraft
from showctl.content.importers.question_file import read_sheet
from showctl.content.shows import template
from showctl.offline import HEAD, PILES, Spot
from tests.content.sheets import fields, separated
from tests.content.test_editing import edit_in_a_spreadsheet
from tests.content.test_misread_files import FILES
from tests.content.test_sigame import VERSION_4, pack
from tests.formats.test_example import installed
from tests.graphics.looking import sheet_with, write_picture
from tests.library.support import NILE_WON, air, rivers
from tests.support import PATIENCE, write_show

__all__ = ["installed"]
A, A1, A2, B, B1 = Spot(0, 0, HEAD), Spot(0, 0, 0), Spot(0, 0, 1), Spot(0, 1, HEAD), Spot(0, 1, 0)
CONTROL = Qt.KeyboardModifier.ControlModifier


def begin(producer, folder, format="jeopardy", rules="tv"):
    producer.window.open(template.write_show(folder, format=format, rules=rules, blank=True))
    producer.grid()
    return folder / "questions.xlsx"


@pytest.fixture
def sheet(producer, tmp_path):
    path = begin(producer, tmp_path / "show")
    producer.keys("Birds\tIt hoots\tOwl\tIt coos\tDove")
    return path


def saved(producer, path, *names):
    producer.until(lambda: "\nSaved" in producer.text())
    return fields(read_sheet(path), *names)


def options(sheet):
    return tomllib.loads(sheet.with_name("show.toml").read_text())["options"]


def test_typing_is_previewed_saved_and_undone(producer, sheet):
    assert {"It coos", "Birds", "$400"} <= set(producer.previewed()) and "Dove" in " ".join(producer.previewed())
    producer.key(Qt.Key.Key_F6)
    producer.keys("Pigeon\nRock dove\t\tDove\nJay\tSay it softly")
    assert "Dove" not in " ".join(set(producer.previewed()) - {"Dove"})
    assert saved(producer, sheet, "response", "accept", "choices", "notes")[1] == (
        "Dove", ("Pigeon", "Rock dove"), ("Dove", "Jay"), "Say it softly"
    )  # fmt: skip
    producer.click_cell(A1)
    producer.keys("New")
    assert producer.cell(A1) == "Round 1, A1: New\nOwl"
    for _ in range(2):
        producer.key("z", CONTROL)
    assert saved(producer, sheet, "clue", "notes") == [("It hoots", ""), ("It coos", "")]
    producer.click("Redo")
    assert producer.control("Notes").toPlainText() == "Say it softly"


def test_undo_outlasts_the_page_and_leaves_what_was_set_on_others(producer, sheet):
    def visit_rules(**changes):
        producer.click("Rules")
        ShowDraft(sheet.with_name("show.toml")).set_options(0, changes)
        producer.click("Questions")
        producer.grid()

    producer.click_cell(A1)
    producer.keys("New")
    visit_rules(buzz_seconds=9)
    producer.click("Undo")
    assert saved(producer, sheet, "clue") == ["It hoots", "It coos"]
    visit_rules(values=[[100, 200, 300]], daily_doubles=[0])
    producer.click("Redo")
    assert saved(producer, sheet, "clue") == ["New", "It coos"]
    producer.click("Rules")
    edit_in_a_spreadsheet(sheet, lambda tab, columns: tab.cell(3, columns["Clue"], "From Excel"))
    producer.click("Questions")
    for clues in (["New", "It coos"], ["It hoots", "It coos"]):
        producer.click("Undo")
        assert saved(producer, sheet, "clue") == clues
    assert (options(sheet)["buzz_seconds"], options(sheet)["values"]) == (9, [[100, 200, 300]])


def test_a_problem_is_marked_on_its_cell_and_named_by_it(producer, sheet):
    producer.keys("\tNo response")
    producer.click_cell(A1)
    producer.until(lambda: "The response is missing" in producer.cell(Spot(0, 0, 2)))
    producer.sees("1 problem to fix")
    assert not producer.buttons("Start the show")
    producer.click("Rules")
    producer.sees("Round 1, A3: The response is missing")
    assert "xlsx" not in producer.text()
    producer.click("Show me")
    producer.sees("A3: Birds for 600")
    producer.keys("\t\tGiven")
    producer.until(lambda: producer.buttons("Start the show"))


def test_clues_and_categories_are_dragged_and_the_board_is_reshaped(producer, sheet):
    producer.drop_on_cell(A2, producer.grid().drag_data(A1))
    producer.click("Daily Double")
    producer.drop_on_cell(B1, producer.grid().drag_data(A))
    assert saved(producer, sheet, "cell", "clue", "daily_double") == [
        ("B1", "It coos", False),
        ("B2", "It hoots", True),
    ]
    for button in ("+ Category", "+ Row"):
        producer.click(button)
    producer.click_cell(Spot(0, HEAD, 0))
    producer.keys("150")
    producer.click("+ Round")
    assert (options(sheet)["categories"], options(sheet)["values"][0]) == (7, [150, 400, 600, 800, 1000, 1200])
    assert len(options(sheet)["values"]) == 3
    producer.open_tab("Jeopardy!")
    producer.click_cell(B)
    producer.click("Remove this category")
    producer.sees("2 questions went to Spares")
    assert saved(producer, sheet, "round") == ["spare", "spare"]
    for _ in range(5):
        producer.click("Undo")
    assert saved(producer, sheet, "cell") == ["B1", "B2"] and options(sheet).get("categories", 6) == 6


def test_pasting_a_block_a_cut_cell_and_a_picture(producer, sheet):
    clipboard = QGuiApplication.clipboard()
    clipboard.setText("Fish\t200\tIt leaps\tSalmon\nFish\t400\tIt is flat\tSole\n")
    producer.click_cell(B1)
    producer.key("v", CONTROL)
    producer.key("x", CONTROL)
    producer.click_cell(Spot(0, 1, 4))
    producer.key("v", CONTROL)
    clipboard.setImage(QImage(str(write_picture(sheet.parent.parent / "a.png"))))
    producer.keys("\n\t")
    producer.key("v", CONTROL)
    producer.until(lambda: "Picture" in producer.cell(Spot(0, 1, 4)))
    *_, flat, leaps = saved(producer, sheet, "cell", "category", "response", "media", "answer_media")
    assert (flat[:3], leaps[:4]) == (("B2", "Fish", "Sole"), ("B5", "Fish", "Salmon", None))
    assert leaps[4].hint.startswith("media/") and leaps[4].sha256
    clipboard.clear()


def test_find_goes_to_each_match_on_any_tab(producer, sheet):
    producer.open_tab("Final")
    producer.keys("Peace\tIts sign is a dove\tPicasso")
    producer.key("f", CONTROL)
    producer.keys("DOVE")
    producer.sees("2 found")
    producer.keys("\n")
    assert producer.control("Clue").toPlainText() == "It coos"


def test_a_change_in_a_spreadsheet_appears_and_can_be_undone(producer, sheet):
    saved(producer, sheet, "clue")
    edit_in_a_spreadsheet(sheet, lambda tab, columns: tab.cell(2, columns["Clue"], "From Excel"))
    producer.sees("changed in another program")
    assert "From Excel" in producer.cell(A1)
    producer.click("Undo")
    assert saved(producer, sheet, "clue") == ["It hoots", "It coos"]


def test_a_spreadsheet_that_was_opened_earlier_takes_nothing_away(producer, sheet):
    saved(producer, sheet, "clue")
    opened = shutil.copy(sheet, sheet.parent.parent / "open.xlsx")
    producer.keys(" or pigeon")
    saved(producer, sheet, "clue")
    producer.click("Rules")
    edit_in_a_spreadsheet(opened, lambda tab, columns: tab.cell(2, columns["Clue"], "From Excel"))
    shutil.copy(opened, sheet)
    producer.click("Questions")
    producer.sees("your changes have been put back in")
    assert saved(producer, sheet, "clue", "response") == [("From Excel", "Owl"), ("It coos", "Dove or pigeon")]


def test_a_list_under_its_title_is_pasted_on_a_category_and_previewed_as_it_will_air(producer, sheet):
    QGuiApplication.clipboard().setText("Fish\n1. It leaps\nAnswer: Salmon")
    producer.click_cell(B)
    producer.key("v", CONTROL)
    QGuiApplication.clipboard().clear()
    assert saved(producer, sheet, "cell", "category", "response")[2:] == [("B1", "Fish", "Salmon")]
    assert sorted(text for text in producer.previewed() if text[1:] in ("200", "400", "600")) == [
        "$200",
        "$200",
        "$400",
    ]


def test_a_graded_question_from_the_library_goes_to_its_deck(producer, tmp_path):
    producer.window.open(write_show(tmp_path / "old", "fifth-grader", "grade,clue,response\n5,Who painted it?,Monet"))
    sheet = begin(producer, tmp_path / "show", "fifth-grader")
    producer.click("Library")
    producer.until(lambda: producer.visible(QListView)[0].model().rowCount())
    producer.visible(QListView)[0].selectAll()
    producer.click("Add to the show")
    assert saved(producer, sheet, "grade") == [5]


def test_a_sheet_that_cannot_be_written_loses_nothing_and_keeps_the_show_from_starting(producer, sheet, monkeypatch):
    def locked(draft, target):
        if target == sheet:
            raise PermissionError(13, "It is open in another program")
        return replace(draft, target)

    producer.sees("Ready")
    replace = type(sheet).replace
    with monkeypatch.context() as patch:
        patch.setattr(type(sheet), "replace", locked)
        producer.keys("s")
        producer.sees("Not saved yet. questions.xlsx cannot be saved")
        producer.click("Start the show")
        assert not producer.window.running.what
    assert saved(producer, sheet, "response") == ["Owl", "Doves"]


TYPIST = """
import os, sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from consoles.launcher.questions import edited_game, grid
from consoles.launcher.window import Launcher
from consoles.style import make_application
from showctl.files import once_free
application, window = make_application(), Launcher()
edited_game.SAVE_AFTER_MS = 600_000
window.show()
window.open(folder := Path(sys.argv[1]))
while not isinstance(QApplication.focusWidget(), grid.Grid):
    application.processEvents()
for letter in "Birds\\nIt hoots\\nOwl":
    QTest.keyClick(QApplication.focusWidget(), letter.replace("\\n", "\\r"))
while not any(b"Owl" in once_free(each.read_bytes) for each in folder.glob(".*.unsaved")):
    application.processEvents()
os.kill(os.getpid(), 9)
"""


def test_what_was_typed_survives_a_kill(producer, tmp_path):
    show = template.write_show(tmp_path / "show", format="jeopardy", blank=True)
    before = (sheet := show.with_name("questions.xlsx")).read_bytes()
    assert subprocess.run([sys.executable, "-c", TYPIST, show.parent], timeout=PATIENCE).returncode in (9, -9)
    assert sheet.read_bytes() == before
    producer.window.open(show)
    assert saved(producer, sheet, "category", "clue", "response") == [("Birds", "It hoots", "Owl")]


def test_a_file_that_is_not_ours_is_left_alone(producer, tmp_path):
    producer.window.open(show := write_show(tmp_path, questions=sheet_with()))
    producer.click_cell(A1)
    producer.keys("Changed")
    producer.sees("saved in questions.xlsx. questions.csv is left as it was")
    assert saved(producer, tmp_path / "questions.xlsx", "clue")[:2] == ["Changed", "Clue A2"]
    assert (tmp_path / "questions.csv").read_text() == sheet_with() and "questions.xlsx" in show.read_text()


def test_the_clue_under_the_final_is_marked(producer, tmp_path):
    begin(producer, tmp_path / "show", rules="home")
    producer.keys("Birds\tIt hoots\tOwl\tIt coos\tDove")
    assert "Not played" not in producer.cell(A2)
    producer.click("Rules")
    producer.control("Final on the board").click()
    producer.click("Questions")
    assert ["The Final" in producer.cell(each) for each in (A1, A2)] == [False, True]
    producer.open_tab("Final")
    producer.keys("Rivers\tIn Vienna\tDanube")
    producer.open_tab("Jeopardy!")
    assert "Not played" in producer.cell(A2)


def test_a_plug_in_format_gets_a_list(installed, producer, tmp_path):
    sheet = begin(producer, tmp_path / "show", "buzz-in", None)
    producer.keys("\t\tOne?\t1\t\tTwo?\t2")
    assert "Two?" in producer.previewed()
    producer.drop_on_cell(Spot(PILES, 0, 0), producer.grid().drag_data(Spot(PILES, 0, 1)))
    assert saved(producer, sheet, "clue") == ["Two?", "One?"]
    producer.sees("Ready")


def test_an_imports_doubt_and_columns_are_corrected_in_its_preview(producer, sheet, tmp_path):
    producer.choose("Import…", FILES / "key-in-doubt.json")
    producer.sees("✓  Plum")
    producer.sees("Check this: Nothing shows whether")
    assert "--" not in producer.text()
    producer.select("The right choice is given", "from 1")
    producer.sees("✓  Carrot")
    assert "Check this" not in producer.text()
    (cards := tmp_path / "cards.csv").write_text(text := "Back,Deck,Front\nSalmon,Fish,Leaps\nSole,Fish,Flat\n")
    producer.drop(producer.window, cards)
    producer.sees("Choose the column that has the clue")
    assert not producer.buttons("Replace the questions")
    for column, field in (("Back", "Clue"), ("Front", "Response"), ("Front", "Clue"), ("Deck", "Category")):
        producer.select(f"Column {column}", field)
    producer.sees("Fish\nLeaps\n✓  Salmon")
    producer.click("Add to the questions")
    producer.sees("Imported 2 questions")
    assert saved(producer, sheet, "cell", "response")[1:] == [("A2", "Dove"), ("B1", "Salmon"), ("B2", "Sole")]
    assert cards.read_text() == text


def test_a_sigame_pack_brings_its_media_and_a_bank_gives_one_game(producer, sheet, tmp_path):
    producer.drop_on_cell(A1, pack(tmp_path, VERSION_4))
    producer.click("Replace the questions")
    producer.sees("Imported 4 questions")
    assert saved(producer, sheet, "media")[0].hint == "media/сова 1.png"
    bank = [{"category": f"Topic {n // 5}", "question": f"Clue {n}", "answer": f"Reply {n}"} for n in range(400)]
    (tmp_path / "bank.json").write_text(json.dumps(bank))
    producer.choose("Import…", tmp_path / "bank.json")
    producer.sees("One game’s worth is drawn")
    producer.click("Replace the questions")
    producer.sees("Imported 68 questions")
    assert saved(producer, sheet, "round").count(2) == 30


def test_questions_with_no_grades_fill_the_decks(producer, tmp_path):
    sheet = begin(producer, tmp_path / "show", "fifth-grader")
    (tmp_path / "list.csv").write_text(
        separated([("clue", "response"), *((f"Q{n}", f"R{n}") for n in range(8))]), newline=""
    )
    producer.choose("Import…", tmp_path / "list.csv")
    producer.sees("✓  R0")
    producer.click("Import")
    producer.sees("Imported 8 questions")
    assert saved(producer, sheet, "grade") == [1] * 6 + [2] * 2


def test_a_question_is_dragged_from_the_library_and_a_repeat_is_warned_of(producer, tmp_path):
    air(last_week := rivers(tmp_path / "last week"), NILE_WON)
    producer.window.open(last_week)
    sheet = begin(producer, tmp_path / "show")
    producer.click("Library")
    producer.keys("afri")
    producer.sees("1 found, of 5 questions")
    hits = producer.visible(QListView)[0].model()
    assert hits.index(0).data() == "The longest in Africa What is the Nile?. Aired 3 Mar 2026"
    producer.drop_on_cell(B1, hits.mimeData([hits.index(0)]))
    assert saved(producer, sheet, "cell", "category") == [("B1", "Rivers")]
    producer.click("Library")
    producer.sees("Aired 3 Mar 2026 in Friday quiz: 1 right, 1 wrong")
    producer.click("Details")
    producer.sees("1 question has aired before")


def test_a_keystroke_paints_its_own_cell_again_and_no_other(producer, sheet):
    saved(producer, sheet, "clue")
    producer.click_cell(A2)
    cells, changed = producer.grid().cells, set()
    cells.dataChanged.connect(lambda first, last: changed.update(map(cells.spot, (first, last))))
    producer.keys("It")
    assert changed == {A2}
