"""Random play with undo keeps the books and the secrets."""

from collections import Counter
from itertools import takewhile
from random import Random

import pytest

from showctl.engine.simulation import next_moves
from showctl.formats.fifth_grader import overturn
from tests.formats.fifth_grader.shows import SHORT, ask, home, tv, win
from tests.formats.random_play import assert_blind, outsiders, wander, with_other_questions, with_other_writings

THIN_SHEET = "grade,question,answer\n1,One,A\n1,Two,B\n1,Three,C\n3,Four,D\n,Spare,E\n"
GAMES = {
    "home": lambda: home(shuffle=True),
    "tv": lambda: tv(["Ana", "Ben"]),
    "alone": lambda: home(["Ana"], **SHORT),
    "thin sheet": lambda: home(["Ana", "Ben"], THIN_SHEET, walk_away="any-time", **SHORT),
    "small class": lambda: tv(["Ana", "Ben"], classmates=["Kit", "Lou"], token=5, million_cheats=True, **SHORT),
    "near the top": lambda: home(**SHORT).play(win(1, 2, 3, 4) + ask(5)),
}
FULL_SLOT = {"extra_lives": 1, "play_on": True, "class_score": True, **SHORT}
LONGER_GAMES = {
    "home": lambda: home(walk_away="any-time", **FULL_SLOT),
    "tv": lambda: tv(["Ana", "Ben"], classmates=["Kit", "Lou", "Max"], **FULL_SLOT),
}


def standing_records(show):
    return [step.record for step in show.steps.stack()] if show.steps else []


def revealed_writers(show, viewer):
    """Worked out from the commands and the rules, and not from what the format says is shown."""
    game = show.game
    asked, player = game.asked, game.turn.player
    commands = [record.command.split() for record in standing_records(show)]
    since_pick = list(takewhile(lambda words: words[0] != "pick", commands))
    turned = any(words[0] == "reveal" for words in since_pick)
    peeked, relied = asked.cheats.get("peek"), [asked.cheats.get("copy"), asked.cheats.get("save")]
    public = {helper for helper in relied if turned or helper in asked.verdicts}
    if turned or any(words[0] == "answer" and words[1:] for words in since_pick):
        public.add(player)
    if peeked in game.classmates:
        public.add(peeked)
    ruled_in_class = asked.verdicts.keys() - {player, *asked.cheats.values()}
    presented = sum(words == ["next"] for words in since_pick) > 1
    if asked.outcome in ("won", "lost") and (ruled_in_class or presented or game.phase == "revealed"):
        public.update(asked.class_members)
    public = {each for each in public if not game.writing(asked.slot, each).withheld}
    return public | {viewer.player, peeked if viewer.player == player else None}


def to_be_ruled(asked):
    return {*asked.cheats.values(), *(() if asked.outcome == "walked" else asked.class_members)}


def keeps_secrets(show):
    game = show.game
    if show.play.parked:
        return
    questions = [asked for turn in game.turns for asked in turn.asked]
    settled = [asked.slot for asked in questions if asked.outcome and to_be_ruled(asked) <= set(asked.verdicts)]
    altered = with_other_questions(game, {asked.slot for asked in questions}, settled)
    for viewer in outsiders(show):
        known = revealed_writers(show, viewer) if game.turns and game.turn.asked else ()
        assert_blind(show, viewer, with_other_writings(altered, {(game.asked.slot, each) for each in known}))


def keeps_books(show):
    """A score is tokens, plus the pawn's amount or the turn's payout, plus adjustments (G13)."""
    game = (show.play.parked or show.play).game
    owed = Counter()
    for record in standing_records(show):
        if record.command.startswith("adjust"):
            owed[record.events[0].player] += record.events[0].amount
    for turn in game.turns:
        for_money = [asked for asked in turn.asked if not asked.for_fun]
        stakes = zip(game.options.ladder, for_money, strict=False)
        reached = max((amount for amount, asked in stakes if asked.outcome == "won"), default=0)
        misses = [asked for asked in for_money if asked.outcome == "lost"]
        assert len(misses) <= game.options.extra_lives + 1
        is_out = len(misses) > game.options.extra_lives or any(asked.space.deck == "million" for asked in misses)
        assert (turn.ending == "lost") == is_out
        safe = max([0, *(amount for amount in game.options.safe_amounts if amount <= reached)])
        owed[turn.player] += safe if turn.ending == "lost" else reached
        placed = [(cheat, helper, asked) for asked in turn.asked for cheat, helper in asked.cheats.items()]
        assert len({cheat for cheat, _, _ in placed}) == len(placed)
        for _, helper, asked in placed:
            owed[helper] += game.options.token * (asked.verdicts.get(helper, False) and not asked.for_fun)
    assert game.scores == {player: owed[player] for player in game.competitors}
    slots = [asked.slot for turn in game.turns for asked in turn.asked]
    assert len(set(slots)) == len(slots)


def inspect(show):
    keeps_books(show)
    keeps_secrets(show)


@pytest.mark.parametrize("name", GAMES)
def test_random_play_with_undo(name):
    phases = set().union(*(wander(GAMES[name](), seed, 150, inspect) for seed in range(3)))
    assert phases >= {"writing", "answering", "locked", "revealed", "payout"}


@pytest.mark.parametrize("name", LONGER_GAMES)
def test_random_play_with_lives_playing_on_and_the_class(name):
    game = LONGER_GAMES[name]()
    assert wander(game, 1, 100, inspect) >= {"checking", "revealed"}
    assert any(asked.against_the_class for turn in game.show.game.turns for asked in turn.asked)


@pytest.mark.parametrize(("name", "seed"), [("home", 3), ("tv", 11)])
def test_simulated_play_with_random_overturns_keeps_the_books(name, seed):
    """The seeds are those of games in which each of the options has its effect."""
    game, chance = LONGER_GAMES[name](), Random(seed)
    while moves := next_moves(game.show, chance):
        for move in moves:
            game.send(move)
        state = game.show.game
        if not overturn.why_not_overturn(state) and chance.random() < 0.3:
            (action,) = (each for each in game.view().actions if each.words == ("overturn",))
            game.send(["overturn", *chance.choice(action.inputs[0].choices).words])
        keeps_books(game.show)
    happened = {type(event).__name__ for record in game.records for event in record.events}
    assert happened >= {"LifeLost", "PlayedOn", "SettledForFun", "ClassRuled", "Overturned", "TurnRecalled"}
