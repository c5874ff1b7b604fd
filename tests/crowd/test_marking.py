import pytest

from showctl.engine.crowd.marking import marked
from showctl.engine.crowd.names import checked_name
from showctl.engine.setup import Question
from showctl.protocol.commands import Refusal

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
        ("Paris", "Paris 🎉", "🇫🇷paris❤️", "What is... Paris?", "what is: paris", "Paris :)"),
        ("🍕", "🍕"),
        ("0.5", ".5", "What is .5?"),
        ("-0.5", "-.5"),
        ("50%", "50 percent", "fifty %"),
        ("90°", "90 degrees"),
        ("1½", "1 1/2"),
        ("E = mc²", "e=mc2", "E=mc^2"),
        ("10²", "10^2"),
        ("A-ha", "aha"),
        ("Mount St. Helens", "mt saint helens"),
        ("1984", "nineteen eighty-four"),
        ("What's Going On", "What is what's going on?"),
        ("Mark Twain (or Samuel Clemens)", "Mark Twain", "samuel clemens"),
    ],
    "slip": [
        ("Jupiter", "jupitor", "jupitre", "jupier", "jupitter"),
        ("Mount Everest", "mount everst"),
        ("0.50", ".5"),
    ],
    "near": [
        ("Nile or Amazon", "nile", "the amazn", "Amazon or Nile"),
        ("Abraham Lincoln", "lincon"),
        ("1/2", "0.5", "0,5"),
        ("12 inches", "12"),
        ("World War II", "world war 2"),
    ],
    "wrong": [("1969", "1968"), ("12 inches", "10 inches"), ("Gulf of Mexico", "Bay of Bengal"), ("Paris", "🎉")],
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
        ("10²", "102"),
        ("O-", "O", "O+"),
        ("A#", "#", "A"),
        ("B", "B♭"),
        ("I ❤ NY", "I NY"),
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


def test_each_of_several_right_choices_is_right():
    question = Question("", "Red | Blue", choices=("Red", "Green", "Blue"))
    assert [marked(question, text).mark for text in question.choices] == ["right", "wrong", "right"]


def test_answers_with_different_verdicts_never_share_a_group():
    spaced, joined = (marked(Question("", "Mount Everest"), text) for text in ("mount everst", "mounteverst"))
    assert spaced.mark != joined.mark and spaced.group != joined.group


def is_refused(name):
    try:
        checked_name(name)
    except Refusal:
        return True
    return False


def test_real_names_pass_the_filter_and_disguised_words_do_not():
    real = "Ana L., Anu S, Mohit Lerner, Cass Holeman, Rohit Ler, Ewan Kerr, Room 455, K.Ly, Jo Whitler, Al Hancock"
    assert list(filter(is_refused, real.split(", "))) == []
    rude = "f u c k, Mr A s s, a55, sh it, Big Ass Hole, xXfuckXx, fu ck you, BigAss, bit.ly/x, \u3164, b\u200ditch"
    assert [name for name in rude.split(", ") if not is_refused(name)] == []
    assert checked_name("A\u200dna") == "Ana"
