"""Games of 5th Grader whose decks are in the sheet's order, and whole questions as script lines."""

from tests.support import Game

CLASS = ["Kit", "Lou", "Max", "Noor", "Oz"]
SHORT = {"spaces_per_grade": 1, "ladder": [100, 200, 300, 400, 500, 1000], "safe_amounts": [300]}


def home(players=("Ana", "Ben", "Cy"), questions=None, seed=7, **options):
    options = {"shuffle": False} | options
    return Game(format="fifth-grader", players=list(players), questions=questions, seed=seed, options=options)


def tv(players=("Ana",), **options):
    return Game(format="fifth-grader", rules="tv", players=list(players), options={"classmates": CLASS} | options)


def ask(grade=1):
    """Up to pens down."""
    return f"until pick; pick {grade}; next;"


def win(*grades):
    return "".join(f"{ask(grade)} answer; right;" for grade in grades)


def at_the_million(players=("Ana", "Ben", "Cy"), **options):
    return home(players, **SHORT | options).play(win(1, 2, 3, 4, 5) + "until pick")


def miss(*grades):
    """For a player with nobody to ask, or with no Save left."""
    return "".join(f"{ask(grade)} answer; wrong;" for grade in grades)


def alone(**options):
    return home(["Ana"], **SHORT | options)


def stakes(game):
    return {fact.label: fact.text for fact in game.view("audience").stage.stakes}


def stings(game):
    return [cue.name for cue in game.records[-1].cues if cue.sting]
