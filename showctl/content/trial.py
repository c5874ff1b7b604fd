"""Tries a sheet in a game, when no show says how it will be played."""

from collections.abc import Sequence

from showctl.content.sheets.cells import letters
from showctl.content.wording import quoted, suggestion
from showctl.engine import opening
from showctl.engine.game import Game
from showctl.engine.registry import find_format, format_names
from showctl.engine.setup import GamePlan, Player, Question
from showctl.errors import Unusable
from showctl.protocol.theme import Theme


def format_for(questions: Sequence[Question]) -> str:
    return "fifth-grader" if any(question.grade for question in questions) else "jeopardy"


def known_format(name: str) -> str:
    return _known(name, format_names(), "There is no format")


def known_rules(format_name: str, rules: str | None) -> str:
    """The named rules, or else the format's default."""
    presets = list(find_format(format_name).presets)
    if rules is None:
        return "home" if "home" in presets else presets[0]
    return _known(rules, presets, "There are no rules")


def _known(word: str, names: Sequence[str], denial: str) -> str:
    for name in names:
        if letters(name) == letters(word):
            return name
    raise Unusable(f"{denial} {quoted(word)}. {suggestion(word, names)}")


def trial(questions: Sequence[Question], format_name: str, rules: str) -> tuple[GamePlan, Game]:
    title, players = find_format(format_name).title, (Player(1, "Player"),)
    plan = GamePlan(
        title=title, format=format_name, rules=rules, options={}, players=players, questions=tuple(questions), seed=0
    )
    return plan, opening.first_state(plan, Theme(), players, opening.arrange(plan))


def best_trial(questions: Sequence[Question]) -> tuple[GamePlan, Game]:
    """Lays the questions out under the rules that play the most of them."""
    name = format_for(questions)
    trials = (trial(questions, name, rules) for rules in find_format(name).presets)
    return max(trials, key=lambda each: len(in_play(each[1])))


def in_play(game: Game) -> list[Question]:
    return [question for slot, question in game.questions.items() if not slot.startswith("spare")]
