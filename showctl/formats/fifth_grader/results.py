"""What came of each question, for every screen and the report."""

from collections.abc import Iterator

from showctl.formats import Ruling, Verdict
from showctl.formats.fifth_grader.state import CHEATS, Asked, State


def rulings_on(game: State, player: int, asked: Asked) -> Iterator[Ruling]:
    """Each person's own answer. A miss that was saved is still a miss, though it is paid."""
    for each, right in asked.verdicts.items():
        paid = asked.paid.get(each, 0)
        if each == player:
            note = ", ".join(_cheats_used(game, asked))
            yield Ruling(each, right, paid, asked.stake, note=note, written_by=asked.cheats.get("copy"))
        else:
            note = " + ".join(game.say(cheat.title()) for cheat in CHEATS if asked.cheats.get(cheat) == each)
            yield Ruling(each, right, paid, game.options.token, note=note)


def _cheats_used(game: State, asked: Asked) -> Iterator[str]:
    save = "Saved by {helper}" if asked.outcome == "won" else "Save with {helper}"
    for cheat, phrase in zip(CHEATS, ("Peeked at {helper}", "Copied {helper}", save), strict=True):
        if helper := asked.cheats.get(cheat):
            yield game.say(phrase, helper=game.name(helper))


def result(game: State, slot: str) -> tuple[Verdict, str]:
    for turn in game.turns:
        for asked in turn.asked:
            if asked.slot == slot and asked.outcome:
                return _result(game, game.name(turn.player), asked)
    return "", ""


def _result(game: State, name: str, asked: Asked) -> tuple[Verdict, str]:
    if asked.outcome == "walked":
        return "", game.say("{name} walks away", name=name)
    if asked.outcome == "lost":
        return "wrong", game.say("Wrong: {name}", name=name)
    if helper := asked.cheats.get("save"):
        return "right", game.say("Saved by {helper}!", helper=game.name(helper))
    if helper := asked.cheats.get("copy"):
        return "right", game.say("Right: {name}, with {helper}’s answer", name=name, helper=game.name(helper))
    return "right", game.say("Right: {name}", name=name)
