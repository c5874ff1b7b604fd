"""What `import` and `new` write."""

import csv
import json
from collections import Counter
from random import Random

import openpyxl
import pytest
from msgspec import structs

from showctl.content.checks.check import check_show
from showctl.content.importers.importing import import_questions
from showctl.content.importers.question_file import read_sheet
from showctl.content.sheets.sheet_writer import write_sheet
from showctl.content.shows.catalogue import formats
from showctl.content.shows.rig import Rig
from showctl.content.shows.show import load_show
from showctl.content.shows.template import write_show as new_show
from showctl.content.shows.toml_file import read_toml
from showctl.engine.setup import Question
from showctl.errors import Unusable
from tests.content.sheets import board, fields, messages, read, save, separated
from tests.support import Game, showctl, write_show

AWKWARD = ["=1+1", "+44 20", "-ing words", "@home", "'=quoted", "-40", "007", "3/4", "1e3", "#N/A", 'a "b",\nc', '="x"']


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv", "out.tsv"])
def test_text_comes_back_as_it_was_written(tmp_path, name):
    questions = [Question(text, text, 1, "=Sums", 200, True, choices=(text, "A|B"), notes=text) for text in AWKWARD]
    write_sheet(tmp_path / name, questions)
    assert [structs.replace(each, place="") for each in read_sheet(tmp_path / name).questions] == questions


def test_no_cell_is_a_formula(tmp_path):
    for name in ("out.xlsx", "out.csv"):
        write_sheet(tmp_path / name, [Question(text, text, category=text) for text in AWKWARD])
    rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}
    cells = [cell for row in csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-40"}


def test_workbook_is_valid_whatever_a_question_holds(tmp_path):
    write_sheet(tmp_path / "out.xlsx", [Question("a\uffff\ufffe\x07\ud800😀", "Yes")])
    assert fields(read_sheet(tmp_path / "out.xlsx"), "clue") == ["a\ufffd\ufffd\ufffd\ufffd😀"]


def test_media_is_still_found_from_another_folder(tmp_path):
    save(tmp_path, b"abc", "owl.png")
    source = read(tmp_path, "clue,response,image\nSee,Owl,owl.png")
    import_questions(source.path, tmp_path / "elsewhere" / "out.csv")
    assert fields(read_sheet(tmp_path / "elsewhere" / "out.csv"), "media")[0].sha256 == source.questions[0].media.sha256


def test_import_loses_no_file(tmp_path):
    source, target = save(tmp_path, board()), save(tmp_path, "my evening's work", "out.csv")
    assert import_questions(source, target).set_aside.read_text() == "my evening's work"
    with pytest.raises(Unusable, match="being read"):
        import_questions(source, source)


@pytest.fixture
def bank(tmp_path):
    rows = [
        (
            show,
            "2001-02-03",
            name,
            f"Topic {show}{name[0]}{column}",
            200 * row * number,
            f"{show} {name} {column} {row}",
        )
        for show in (11, 12, 13)
        for number, name in enumerate(("Jeopardy!", "Double Jeopardy!"), 1)
        for row in range(1, 6)
        for column in range(6)
    ] + [(show, "2001-02-03", "Final Jeopardy!", "Last", "None", f"Final {show}") for show in (11, 12, 13)]
    header = "Show Number, Air Date, Round, Category, Value, Question, Answer\n"
    return save(tmp_path, header + separated((*row, "Reply") for row in rows), "bank.csv")


def narrowed(bank, **settings):
    import_questions(bank, bank.with_name("out.csv"), **settings)
    return read_sheet(bank.with_name("out.csv"))


def test_a_bank_is_narrowed_by_show_or_category(bank):
    assert Counter(fields(narrowed(bank, show="12"), "round")) == {1: 30, 2: 30, "final": 1}
    assert Counter(fields(narrowed(bank, categories=["topic 11j0", "Last"]), "category")) == {
        "Topic 11J0": 5,
        "Last": 3,
    }
    with pytest.raises(Unusable, match=r"no category 'Lats'\. Did you mean 'Last'"):
        narrowed(bank, categories=["Lats"])


def test_a_seed_draws_one_whole_game_and_always_the_same(bank):
    drawn = narrowed(bank, seed=5)
    assert Counter(fields(drawn, "round")) == {1: 30, 2: 30, "final": 1, "tiebreak": 2, "spare": 5}
    assert [clue[-1] for clue in fields(drawn, "clue")[:60]] == list("12345") * 12
    assert messages(check_show(write_show(bank.parent, questions=drawn.path, rules="tv"))) == []
    assert narrowed(bank, seed=5).questions == drawn.questions != narrowed(bank, seed=6).questions


def test_a_draw_puts_easy_questions_first(tmp_path):
    levels = ["hard", "easy", "medium", "hard", "easy"]
    results = [
        {"category": "All", "difficulty": level, "question": f"{level} {n}", "answer": "R"}
        for n, level in enumerate(levels)
    ]
    drawn = narrowed(save(tmp_path, json.dumps(results), "bank.json"), seed=1)
    assert [clue.split()[0] for clue in fields(drawn, "clue")] == ["easy", "easy", "medium", "hard", "hard"]


def test_a_graded_draw_fills_each_deck(tmp_path):
    text = separated([("grade", "question", "answer"), *((number % 5 + 1, number, "R") for number in range(100))])
    assert Counter(fields(narrowed(save(tmp_path, text), seed=1), "grade")) == dict.fromkeys(range(1, 6), 12)


def test_import_reports_what_it_read_kept_and_dropped(tmp_path):
    done = showctl("import", save(tmp_path, board(categories=7) + "1,Odd,No reply,\n"), "-o", tmp_path / "out.xlsx")
    assert done.returncode == 0
    assert "row 75: The response is missing" in done.stderr
    assert all(text in done.stdout for text in ("Read 73 questions", "61 to play", "12 kept as spares", "Dropped 1"))


@pytest.mark.parametrize("rules", ["home", "tv"])
@pytest.mark.parametrize("name", ["jeopardy", "fifth-grader"])
def test_a_new_show_is_faultless_and_plays_to_its_end(tmp_path, name, rules):
    show = new_show(tmp_path / "Quiz", format=name, rules=rules)
    assert messages(check_show(show)) == []
    assert len(read_toml(show.with_name("rig.toml"), Rig).buzzer) == 1
    game = Game(show)
    assert rules in formats()[name].presets
    assert game.show.game_plan.options.get("early_lockout_ms") == (250 if name == "jeopardy" else None)
    game.simulate(Random(1))
    assert game.show.ended


def test_a_new_show_keeps_what_it_is_given(tmp_path):
    settings = {"title": 'The "big" \\ one', "players": ["O'Hara", "Zoë"], "options": {"early_lockout_ms": 0}}
    plan = load_show(new_show(tmp_path / "show", format="jeopardy", questions=save(tmp_path, board()), **settings))
    [game] = plan.games
    assert (plan.title, [player.name for player in game.players]) == (settings["title"], settings["players"])
    assert (game.options["early_lockout_ms"], game.questions[0].clue) == (0, "Clue 1A1")


def test_new_never_overwrites(tmp_path):
    assert showctl("new", tmp_path).returncode == 0
    save(tmp_path, "mine", "show.toml")
    done = showctl("new", tmp_path, "--rules", "tv")
    assert (done.returncode, (tmp_path / "show.toml").read_text()) == (2, "mine")
    assert "already has show.toml" in done.stderr
