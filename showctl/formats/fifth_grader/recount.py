"""A turn as it would have gone if one of its rulings had been the opposite."""

from collections import Counter

from msgspec.structs import replace

from showctl.formats.fifth_grader.state import MILLION, Asked, State, Turn
from showctl.formats.fifth_grader.the_class import earns_point


def with_ruling_reversed(game: State, turn: Turn, number: int, person: int) -> Turn:
    """Every other answer, and any decision to leave, stands. `number` counts the turn's questions from 1."""
    questions = list(turn.asked)
    questions[number - 1] = _reversed(turn, questions[number - 1], person)
    counted = replace(turn, asked=(), step=0, ending="", payout=0)
    for asked in questions:
        counted = _with_question(game, counted, asked)
        if turn.left and turn.left_after == len(counted.asked) and not counted.ending:
            counted = replace(counted, ending=turn.left, payout=game.options.amount(counted.step))
    return replace(counted, fun="") if counted.ending in ("", "million") else counted


def earnings(turn: Turn) -> Counter[int]:
    """What a turn has paid to each person."""
    paid = Counter[int]()
    for asked in turn.asked:
        paid.update(asked.paid)
    return paid


def _reversed(turn: Turn, asked: Asked, person: int) -> Asked:
    copy = {turn.player, asked.cheats.get("copy", turn.player)}
    people = copy if person in copy else {person}
    verdicts = {each: right != (each in people) for each, right in asked.verdicts.items()}
    cheats, returned = dict(asked.cheats), asked.returned_save
    if verdicts.get(turn.player):
        returned = cheats.pop("save", returned)
    elif returned and "save" not in turn.spent:
        cheats["save"], returned = returned, None
    asked = replace(asked, verdicts=verdicts, cheats=cheats, returned_save=returned)
    return replace(asked, overturned=asked.overturned ^ people, class_point=earns_point(asked))


def _with_question(game: State, turn: Turn, asked: Asked) -> Turn:
    options, for_fun, is_last = game.options, bool(turn.ending), asked.space.deck == MILLION
    rewarded = tuple(
        cheat
        for cheat, helper in asked.cheats.items()
        if options.token and not for_fun and asked.verdicts[helper]
        if helper in game.scores or cheat in asked.rewarded
    )
    paid = Counter[int]()
    for cheat in rewarded:
        paid[asked.cheats[cheat]] += options.token
    outcome, cost_life, held = asked.outcome, False, options.amount(turn.step)
    if outcome != "walked":
        outcome = "won" if asked.verdicts[asked.cheats.get("save", turn.player)] else "lost"
    if outcome == "won" and not for_fun:
        paid[turn.player] = asked.stake - held
        turn = replace(turn, step=len(turn.asked) + 1)
        turn = replace(turn, ending="million", payout=asked.stake) if is_last else turn
    elif outcome == "lost" and not for_fun:
        cost_life = turn.lives_lost < options.extra_lives and not is_last
        if not cost_life:
            turn = replace(turn, ending="lost", payout=options.safe_amount(turn.step))
            paid[turn.player] = turn.payout - held
    asked = replace(asked, outcome=outcome, cost_life=cost_life, for_fun=for_fun, rewarded=rewarded, paid=dict(paid))
    return replace(turn, asked=(*turn.asked, asked))
