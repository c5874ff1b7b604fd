import pytest

from showctl.engine.crowd.marking import marked
from showctl.engine.setup import Question

CASES = {
    "right": [
        ("What is the Suez Canal?", "suez canal", "Whats the SUEZ-canal!", "what’s a suez canal"),
        ("Beyoncé", "beyonce", "Who is Beyonce"),
        ("(Abraham) Lincoln", "lincoln", "Abraham Lincoln"),
        ("colo(u)r", "color", "colour"),
        ("7", "seven", "What is seven?", "７"),
        ("Twenty-one", "21", "twenty one"),
        ("1,205", "1205", "one thousand two hundred and five"),
        ("2 million", "2,000,000", "two million"),
        ("-40", "minus forty", "−40"),
        ("Catch-22", "catch 22", "Catch twenty-two"),
        ("The Who", "who", "Who are The Who?"),
        ("The The", "the the"),
        ("A", "a"),
        ("(none)", "none"),
        ("?", "?"),
        ("C++", "c++", "C + +"),
        ("U.S.A.", "USA", "the u.s.a"),
        ("Spider-Man", "spiderman"),
        ("Romeo & Juliet", "romeo and juliet"),
        ("Søren", "soren"),
        ("First", "1st"),
    ],
    "slip": [("Jupiter", "jupitor", "jupitre", "jupier", "jupitter"), ("Mount Everest", "mount everst")],
    "not right": [
        ("Jupiter", "jupitors", "", "the"),
        ("Mars", "bars", "marz"),
        ("C++", "C", "C#", "c+"),
        ("C", "C++", "C#"),
        ("-40", "40"),
        ("3.14", "314", "3.15", "3 14"),
        ("0.5", "5"),
        ("1/2", "12"),
        ("10000", "10001", "1000"),
        ("seventy", "seventh", "17"),
        ("007", "7"),
        ("Louis XVIII", "Louis XVII", "Louis XIII"),
        ("Vitamin A", "vitamin", "vitamin c"),
        ("50%", "50"),
        ("Paris", "Paris (London)", "paris or london"),
        ("The The", "a"),
        ("?", "!"),
        ("がく", "かく"),
    ],
}


@pytest.mark.parametrize("expected", CASES)
def test_marks(expected):
    allowed = ("near", "wrong") if expected == "not right" else (expected,)
    marks = {
        (right, text): marked(Question("", right), text).mark for right, *texts in CASES[expected] for text in texts
    }
    assert {case: mark for case, mark in marks.items() if mark not in allowed} == {}


def test_accept_and_reject():
    question = Question("", "Austria", accept=("Österreich",), reject=("Austrian",))
    marks = [marked(question, text).mark for text in ("osterreich", "austrian", "the Austrian!", "austia")]
    assert marks == ["right", "wrong", "wrong", "slip"]


def test_a_rejected_answer_that_differs_by_an_article_has_its_own_group():
    question = Question("", "The Invisible Man", reject=("Invisible Man",))
    right, wrong = (marked(question, text) for text in ("the invisible man", "invisible man"))
    assert (right.mark, wrong.mark) == ("right", "wrong") and right.group != wrong.group


@pytest.mark.parametrize("response", ["Austria", "B", "austria"])
def test_a_choice_must_be_exact(response):
    question = Question("", response, choices=("Austrian", "Austria", "The Austria"))
    marks = [marked(question, text).mark for text in (*question.choices, "Austia")]
    assert marks == ["wrong", "right", "wrong", "wrong"]
