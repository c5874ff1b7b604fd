"""Turns a game's plan into its first state."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import structs

from showctl.engine.game import Game
from showctl.engine.registry import rules_of
from showctl.engine.setup import GamePlan, Player, Question
from showctl.protocol.theme import Theme

Identity = tuple[str, str, str]


def options_of(plan: GamePlan) -> Any:
    """An option that is newer than the plan takes its preset's value."""
    preset = rules_of(plan).presets[plan.rules]
    return msgspec.convert(msgspec.to_builtins(preset) | plan.options, type(preset))


def arrange(plan: GamePlan, used: Collection[Identity] = ()) -> dict[str, Question]:
    """The game's questions by slot, without those that earlier games used."""
    fresh = [question for question in plan.questions if not used or question.identity not in used]
    return rules_of(plan).arrange(fresh, options_of(plan))


def first_state(
    plan: GamePlan,
    theme: Theme,
    players: tuple[Player, ...],
    questions: Mapping[str, Question],
    scores: Mapping[int, int] | None = None,
) -> Game:
    rules = rules_of(plan)
    options = options_of(plan)
    players = tuple(structs.replace(player, seat=seat) for seat, player in enumerate(players, 1))
    if scores is None:
        scores = {player.id: rules.starting_score(options) for player in players if player.competes}
    game: Game = rules.state(
        title=plan.title_on_air or plan.title,
        options=options,
        theme=theme,
        players=players,
        questions=questions,
        scores=scores,
    )
    return game


def used_by(plan: GamePlan, game: Game) -> frozenset[Identity]:
    slots = rules_of(plan).used(game)
    questions = [*(game.questions[slot] for slot in slots if slot in game.questions), *game.spoiled]
    # The sheet may be given the same change as a console made, before a later game reads it.
    retyped = [structs.replace(question, unedited=None) for question in questions if question.edited]
    return frozenset(question.identity for question in (*questions, *retyped))
