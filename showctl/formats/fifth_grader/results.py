"""What came of each question and turn, for every screen and the report."""

from collections import Counter
from collections.abc import Iterator, Mapping

from showctl.formats import Ruling, Verdict
from showctl.formats.fifth_grader.state import CHEATS, Asked, State
from showctl.formats.fifth_grader.tallies import class_result


def rulings_on(game: State, player: int, asked: Asked) -> Iterator[Ruling]:
    """Each person's own answer. A miss that was saved is still a miss, though it is paid."""
    for each, right in asked.verdicts.items():
        paid, overturned = asked.paid.get(each, 0), each in asked.overturned
        if each == player:
            note = ", ".join(_remarks(game, asked))
            copied = asked.cheats.get("copy")
            yield Ruling(each, right, paid, asked.prize or 0, overturned=overturned, note=note, written_by=copied)
        else:
            note = " + ".join(game.say(cheat.title()) for cheat in CHEATS if asked.cheats.get(cheat) == each)
            stake = game.options.token if note and not asked.for_fun else 0
            yield Ruling(each, right, paid, stake, overturned=overturned, note=note)


def _remarks(game: State, asked: Asked) -> Iterator[str]:
    save = "Saved by {helper}" if asked.outcome == "won" else "Save with {helper}"
    for cheat, phrase in zip(CHEATS, ("Peeked at {helper}", "Copied {helper}", save), strict=True):
        if helper := asked.cheats.get(cheat):
            yield game.say(phrase, helper=game.name(helper))
    if asked.cost_life:
        yield game.say("Lost a life")
    if asked.for_fun:
        yield game.say("For fun")


def result(game: State, slot: str) -> tuple[Verdict, str]:
    for turn in game.turns:
        for asked in turn.asked:
            if asked.slot == slot and asked.outcome:
                verdict, text = _result(game, game.name(turn.player), asked)
                return verdict, f"{text} · {_class_tally(game, asked)}" if asked.against_the_class else text
    return "", ""


def _class_tally(game: State, asked: Asked) -> str:
    return game.say("Class: {right} of {count}", right=asked.right_in_class, count=len(asked.class_members))


def _result(game: State, name: str, asked: Asked) -> tuple[Verdict, str]:
    if asked.outcome == "walked":
        return "", game.say("{name} walks away", name=name)
    if asked.cost_life:
        return "wrong", game.say("{name} lost a life", name=name)
    if asked.outcome == "lost":
        return "wrong", game.say("Wrong: {name}", name=name)
    if helper := asked.cheats.get("save"):
        return "right", game.say("Saved by {helper}!", helper=game.name(helper))
    if helper := asked.cheats.get("copy"):
        return "right", game.say("Right: {name}, with {helper}’s answer", name=name, helper=game.name(helper))
    return "right", game.say("Right: {name}", name=name)


def against_the_class(game: State) -> Iterator[str]:
    """A line for each player who played against it, and is still in the game."""
    for turn in game.turns:
        if turn.player in game.scores and (line := class_result(game, [turn])):
            own, theirs = turn.points
            yield line if own > theirs else f"{game.name(turn.player)}: {line}"


def tokens_earned(game: State) -> Counter[int]:
    return Counter(asked.cheats[cheat] for turn in game.turns for asked in turn.asked for cheat in asked.rewarded)


def statistics(game: State) -> dict[str, dict[int, int]]:
    options, turns = game.options, game.turns
    figures: dict[str, Mapping[int, int]] = {
        "Steps climbed": {turn.player: turn.step for turn in turns},
        "Cheats used": {turn.player: len(turn.spent) for turn in turns},
        "Tokens earned": tokens_earned(game),
    }
    if options.extra_lives:
        figures["Lives lost"] = {turn.player: turn.lives_lost for turn in turns}
    if options.play_on:
        figures["Played for fun"] = {turn.player: sum(asked.for_fun for asked in turn.asked) for turn in turns}
    if options.class_score:
        figures["Own points"] = {turn.player: turn.points[0] for turn in turns}
        figures["Class’s points"] = {turn.player: turn.points[1] for turn in turns}
    return {name: {each: figure.get(each, 0) for each in game.competitors} for name, figure in figures.items()}
