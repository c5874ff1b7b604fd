"""Games of Jeopardy! that need no dice and hide no Daily Double unless asked, and whole clues as script lines."""

from tests.support import Game

PLAIN = {"first_pick": "first-seat", "daily_doubles": [0, 0]}
TO_FINAL = "to-final; until wager;"


def home(players=("Ana", "Ben", "Cy"), questions=None, seed=7, rules="home", **options):
    return Game(rules=rules, players=list(players), questions=questions, seed=seed, options=PLAIN | options)


def tv(*arguments, **keys):
    return home(*arguments, rules="tv", **keys)


def armed(cell="A1"):
    return f"until pick; pick {cell}; arm;"


def won(cell, player):
    return f"{armed(cell)} buzz {player}; right;"


def sheet(*rows, header="round,category,clue,response"):
    return "\n".join((header, *rows)) + "\n"


def column(category, count, round=1):
    return [f"{round},{category},{category} clue {row},{category} response {row}" for row in range(1, count + 1)]
