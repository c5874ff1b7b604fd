"""Look-alikes of other tools' files."""

import json

import pytest

from showctl.content.importers.question_file import read_sheet
from showctl.errors import Unusable
from tests.content.sheets import fields, messages, read, save, separated, xlsx


def test_jparty_grid(tmp_path):
    titles = ["Birds", "Bees", "C3", "C4", "C5", "C6"]

    def row(first, *cells, aside=""):
        return [first, *cells, *[""] * (6 - len(cells)), aside, "", ""]

    rows = [
        ["", *titles, "Leave the red cells", "Daily Doubles:", "C3, G2"],
        row(200, "Hoots", aside="How to use this:\nfill it in"),
        row(400, "Coos", "Stings"),
        row("Answers", *titles),
        row(200, "Owl"),
        row(400, "Dove", "Worker"),
        [""] * 10,
        ["Second round", *titles, "Daily Doubles:", "", "b9"],
        row(800, "Mimics"),
        row("Answers", *titles),
        row(800, "Lyrebird"),
        ["Final Jeopardy", "Bats", "Hangs", "Fruit bat", "Date:", "1/2/2020", "Title:", "Wings", "", ""],
    ]
    sheet = read(tmp_path, separated(rows))
    assert fields(sheet, "round", "category", "value", "clue", "response", "daily_double") == [
        (1, "Birds", 200, "Hoots", "Owl", False),
        (1, "Birds", 400, "Coos", "Dove", False),
        (1, "Bees", 400, "Stings", "Worker", True),
        (2, "Birds", 800, "Mimics", "Lyrebird", True),
        ("final", "Bats", None, "Hangs", "Fruit bat", False),
    ]
    assert messages(sheet) == ["questions.csv row 1: The Daily Double G2 is on no clue. Correct its cell."]


def test_the_grid_that_a_browser_extension_writes(tmp_path):
    sheet = read(tmp_path, "Questions,Birds,Bees\n100,Hoots,Stings\nAnswers,Birds,Bees\n100,Owl,Worker\n")
    assert fields(sheet, "category", "clue", "response") == [("Birds", "Hoots", "Owl"), ("Bees", "Stings", "Worker")]


def test_a_grid_with_its_responses_in_a_twin(tmp_path):
    twin = save(tmp_path, "BIRDS,CITIES\nOwl,Oslo\nDove,Paris, France\n", "questions_answers.csv")
    sheet = read(tmp_path, "BIRDS,CITIES\nHoots,On a fjord\nCoos,On the Seine\n")
    assert fields(sheet, "category", "clue", "response")[1:3] == [
        ("BIRDS", "Coos", "Dove"),
        ("CITIES", "On a fjord", "Oslo"),
    ]
    assert messages(sheet)[0].startswith("questions_answers.csv row 3: The row has 3 cells for 2 columns")
    with pytest.raises(Unusable, match=r"only responses\. Name questions\.csv"):
        read_sheet(twin)


def test_howardchung_keeps_the_slot_of_an_empty_row(tmp_path):
    sheet = read(
        tmp_path,
        "round,cat,q,a,dd\njeopardy,Birds,Hoots,Owl,true\njeopardy,Birds,Sings,,false\njeopardy,Birds,,,false\n"
        "jeopardy,Birds,Coos,Dove,false\ntriple,Bees,Stings,Worker,false\nfinal,Bats,Hangs,Fruit bat,false",
    )
    assert fields(sheet, "round", "value", "clue", "daily_double") == [
        (1, 200, "Hoots", True),
        (1, 800, "Coos", False),
        (3, 600, "Stings", False),
        ("final", None, "Hangs", False),
    ]
    assert (sheet.dropped, messages(sheet, "error")) == (1, [])


def test_jeopardylabs(tmp_path):
    def cell(category, clue, response):
        return (
            f'<div class="grid-cell"><div class="cell points"><div class="cell-inner" {category}>100</div>'
            f'<div class="front answer">{clue}</div><div class="back question">{response}</div></div></div>'
        )

    page = (
        '<!DOCTYPE html><div class="grid-row grid-row-cats"><div class="cat-cell">Q &amp; A</div>'
        '<div class="cat-cell">Empty</div><div class="cat-cell">Sums</div></div>'
        '<div class="grid-row grid-row-questions">'
        + cell('data-category="Q &amp; A"', "<p>Finish it!</p>\n <div><p>A <b>st</b>itch\n in&nbsp;</p></div>", "Time")
        + cell("", "<p><br></p>", "")
        + cell("", '<p>3<sup>2</sup> &lt;b&gt; 10<img src="https://a.test/p.png?a=1&amp;b=2"></p>', "<p>True</p>")
        + "</div>"
    )
    sheet = read(tmp_path, page, "game.html")
    assert fields(sheet, "category", "value", "clue", "response") == [
        ("Q & A", 100, "Finish it! A stitch in", "Time"),
        ("Sums", 100, "3² <b> 10", "True"),
    ]
    assert sheet.questions[1].notes.endswith("https://a.test/p.png?a=1&b=2")


def test_factile_fills_one_category_after_another(tmp_path):
    header = ["Question", "Answer", "Wrong Answer 1", "Wrong Answer 2", "Wrong Answer 3"]
    rows = [[f"Ask {number}", "Right", "Wrong", "Also wrong", "", "Hint", "Advice"] for number in range(31)]
    rows[6] = ["", "", "", "", "", "", "Advice"]
    sheet = read(tmp_path, xlsx([[*"UVWXYZ", "Notes"], [*header, "Interactive Choice Answer Hint", "Advice"], *rows]))
    reading = fields(sheet, "round", "category", "value", "clue")
    assert reading[4:7] == [(1, "U", 1000, "Ask 4"), (1, "V", 200, "Ask 5"), (1, "V", 600, "Ask 7")]
    assert reading[-2:] == [(1, "Z", 1000, "Ask 29"), ("final", None, None, "Ask 30")]
    assert fields(sheet, "choices", "notes")[0] == (("Also wrong", "Right", "Wrong"), "Hint")


def test_kahoot(tmp_path):
    answers = [f"Answer {number} - max 75 characters" for number in range(1, 5)]
    header = ["", "Question - max 120 characters", *answers, "Time limit (sec) – 5", "Correct answer(s) - choose"]
    rows = [[1, "Two and two?", 4, 3, 2, 1, 20, 1], [2, "Birds?", "Owl", "Bat", "Wren", "", 20, "1,3"], [3], [4]]
    sheet = read(tmp_path, xlsx([[], ["", "Quiz template"], ["", "Add questions and an answer"], header, *rows]))
    assert fields(sheet, "response", "choices") == [("4", ("4", "3", "2", "1")), ("Owl | Wren", ("Owl", "Bat", "Wren"))]


def test_blooket(tmp_path):
    header = ["Question #", "Question Text", "Answer 1", "Answer 2", "Answer 3\n(Optional)", "Time Limit (sec)\n(Max)"]
    rows = [[1, "¿Qué ulula?", "Gato", "Búho", "", 20, 2], [2, "¿Y qué más?", "Sí", "No", "", 20, 3]]
    title = ["Blooket\nImport Template", *[""] * 6]
    sheet = read(tmp_path, separated([title, [*header, "Correct Answer(s)\n(Only include Answer #)"], *rows]))
    assert fields(sheet, "clue", "response", "choices") == [("¿Qué ulula?", "Búho", ("Gato", "Búho"))]
    assert messages(sheet) == [
        "questions.csv row 4: The correct answer is '3', but there is no such choice. Correct it."
    ]


def test_lettered_choices(tmp_path):
    sheet = read(tmp_path, "Question,A,B,C,Correct\nHoots,Lark,Owl,Wren,b\nOne and one,2,3,4,2\n")
    assert fields(sheet, "response", "choices") == [("Owl", ("Lark", "Owl", "Wren")), ("2", ("2", "3", "4"))]


def test_open_trivia_db(tmp_path):
    def result(question, right, *wrong):
        return {"type": "multiple", "category": "Science &amp; Nature", "question": question} | {
            "correct_answer": right,
            "incorrect_answers": wrong,
        }

    results = [
        result("Which is &quot;wise&quot;?", "Owl", "Wren", "Cooper&#039;s hawk"),
        result("Yes?", "False", "True"),
    ]
    sheet = read(tmp_path, json.dumps({"response_code": 0, "results": results}), "bank.json")
    assert fields(sheet, "category", "clue", "response", "choices") == [
        ("Science & Nature", 'Which is "wise"?', "Owl", ("Cooper's hawk", "Owl", "Wren")),
        ("Science & Nature", "Yes?", "False", ("True", "False")),
    ]


def test_json_nested_under_categories_or_graded(tmp_path):
    game = [{"title": "Sums", "questions": [{"value": "200", "question": "1 &lt; 2 + 2", "answer": 4.0}]}]
    sheet = read(tmp_path, json.dumps({"title": "My game", "game": game}), "game.json")
    assert fields(sheet, "category", "value", "clue", "response") == [("Sums", 200, "1 &lt; 2 + 2", "4")]
    graded = {"title": "My game", "questions": [{"grade": "4th Grade", "question": "Hoots", "answer": "Owl"}]}
    assert fields(read(tmp_path, json.dumps(graded), "game.json"), "grade", "category") == [(4, None)]


def test_a_bank_without_a_header_says_how_it_was_read(tmp_path):
    sheet = read(tmp_path, "Our quiz\n\nBirds;100;Hoots, at night;Owl\nBirds;200;Coos;Dove\n")
    assert fields(sheet, "category", "value", "clue", "response")[0] == ("Birds", 100, "Hoots, at night", "Owl")
    assert "no header, so the columns were read as" in messages(sheet, "warning")[0]


def test_the_bank_of_televised_clues(tmp_path):
    rows = [
        ("Jeopardy!", "BIRDS", "$100", 'Seen <a href="http://a.test/1.jpg" target="_blank">here</a>,<br />it hoots'),
        ("Jeopardy!", "BEES", "$100", "B1"),
        ("Jeopardy!", "BIRDS", "$200", "A2"),
        ("Jeopardy!", "BEES", "$2,000", "B2"),
        ("Jeopardy!", "BEES", "$300", "B3"),
        ("Jeopardy!", "BIRDS", "$400", "A4"),
        ("Jeopardy!", "BIRDS", "$100", "A5"),
        ("Final Jeopardy!", "BATS", "None", "F"),
        ("Tiebreaker", "MOTHS", "None", "T"),
    ]
    header = "Show Number, Air Date, Round, Category, Value, Question, Answer\n"
    sheet = read(tmp_path, header + separated((12, "1990-01-02", *row, "Reply") for row in rows))
    assert fields(sheet, "clue", "value", "daily_double") == [
        ("Seen here, it hoots", 100, False),
        ("B1", 100, False),
        ("A2", 200, False),
        ("B2", 200, True),
        ("B3", 300, False),
        ("A4", 400, False),
        ("A5", 500, True),
        ("F", None, False),
        ("T", None, False),
    ]
    assert fields(sheet, "round")[-3:] == [1, "final", "tiebreak"]


def test_the_games_own_words_are_turned_round_with_a_warning(tmp_path):
    text = "Question,Answer\nWhat is an owl?,This bird hoots at night\nWho is Merlin?,He kept one called Archimedes\n"
    sheet = read(tmp_path, text)
    assert fields(sheet, "clue", "response")[0] == ("This bird hoots at night", "What is an owl?")
    assert "'Answer' was read as the clue" in messages(sheet, "warning")[0]
    sheet = read(tmp_path, text, columns={"clue": "Question", "response": "Answer"})
    assert (fields(sheet, "clue")[0], messages(sheet)) == ("What is an owl?", [])


def test_ordinary_questions_are_not_turned_round(tmp_path):
    sheet = read(tmp_path, "Answer,Question\nOslo,What is the capital of Norway?\n")
    assert (fields(sheet, "response"), messages(sheet)) == (["Oslo"], [])


def test_numbered_answers_go_by_their_numbers(tmp_path):
    sheet = read(tmp_path, "Correct answer,Answer 2,Answer 1,Question\n2.0,Owl,Lark,Hoots\n")
    assert fields(sheet, "response", "choices") == [("Owl", ("Lark", "Owl"))]


def test_open_trivia_db_escaped_for_a_web_address(tmp_path):
    result = {"question": "1%20%2B%201%3F", "correct_answer": "Two", "incorrect_answers": ["Not%20two"]}
    assert fields(read(tmp_path, json.dumps([result])), "clue", "choices") == [("1 + 1?", ("Not two", "Two"))]


@pytest.mark.parametrize(
    ("added", "address", "marked", "doubtful"),
    [(0, "B3", 400, False), (1, "B2", 200, False), (1, "B3", 400, True), (1, "B7", 1000, False), (9, "B3", 400, False)],
)
def test_a_jparty_daily_double_stays_on_its_clue_below_added_rows(tmp_path, added, address, marked, doubtful):
    def block(word, *aside):
        return [["", *"UVWXYZ", *aside], *([value, f"{word} {value}"] for value in range(200, 1001, 200))]

    first, second = block("Ask", "", address) + block("Say"), block("Query", "", "B16") + block("Tell")
    sheet = read(tmp_path, separated([*[["Our quiz"]] * added, *first, [], *second]))
    assert [each[:2] for each in fields(sheet, "round", "value", "daily_double") if each[2]] == [(1, marked), (2, 400)]
    assert any(f"{address} was taken to have moved" in message for message in messages(sheet)) == doubtful


@pytest.mark.parametrize("order", [(0, 1, 6, 2, 3, 4, 5), (6, 5, 4, 3, 2, 1, 0), (1, 0, 2, 3, 4, 5, 6)])
def test_factile_titles_move_with_their_columns(tmp_path, order):
    header = ["Question", "Answer", *(f"Wrong Answer {n}" for n in (1, 2, 3)), "Interactive Choice Answer Hint", "By"]
    rows = [[*"UVWXYZ", "Notes"], header, *([f"Ask {n}", "Right", "No", "Nor", "", "", "Al"] for n in range(30))]
    sheet = read(tmp_path, separated([[row[column] for column in order] for row in rows]))
    assert fields(sheet, "category", "clue")[::5] == [(title, f"Ask {5 * n}") for n, title in enumerate("UVWXYZ")]
    assert any("not in Factile's order" in message for message in messages(sheet)) == (order[0] != 0)
