"""Random play with undo keeps the books and the secrets."""

from collections import Counter
from itertools import takewhile

import pytest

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
    public = {each for each in public if not game.writing(asked.slot, each).withheld}
    return public | {viewer.player, peeked if viewer.player == player else None}


def keeps_secrets(show):
    game = show.game
    if show.play.parked:
        return
    questions = [asked for turn in game.turns for asked in turn.asked]
    settled = [asked.slot for asked in questions if asked.outcome and set(asked.cheats.values()) <= set(asked.verdicts)]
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
        reached = (0, *game.options.ladder)[sum(asked.outcome == "won" for asked in turn.asked)]
        safe = max([0, *(amount for amount in game.options.safe_amounts if amount <= reached)])
        owed[turn.player] += safe if turn.ending == "lost" else reached
        placed = [(cheat, helper, asked) for asked in turn.asked for cheat, helper in asked.cheats.items()]
        assert len({cheat for cheat, _, _ in placed}) == len(placed)
        for _, helper, asked in placed:
            owed[helper] += game.options.token * asked.verdicts.get(helper, False)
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
