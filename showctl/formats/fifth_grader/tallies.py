"""The words for what is counted besides money: lives, right answers, and points against the class."""

from collections.abc import Sequence

from showctl.formats import Fact
from showctl.formats.fifth_grader.state import State, Turn


def lives(game: State, count: int) -> str:
    return game.say("1 life" if count == 1 else "{count} lives", count=count)


def right_answers(game: State, turns: Sequence[Turn]) -> str:
    outcomes = [asked.outcome for turn in turns for asked in turn.asked if asked.outcome in ("won", "lost")]
    return game.say("{right} of {count} right", right=outcomes.count("won"), count=len(outcomes))


def running_score(game: State) -> Fact:
    own, theirs = game.turn.points
    return Fact(game.say("vs class"), f"{own} – {theirs}")


def class_result(game: State, turns: Sequence[Turn]) -> str:
    """Who came out ahead over these turns. It is empty if none was played against the class."""
    played = [turn for turn in turns if any(asked.against_the_class for asked in turn.asked)]
    if not played:
        return ""
    own, theirs = (sum(turn.points[side] for turn in played) for side in (0, 1))
    score = f"{max(own, theirs)}–{min(own, theirs)}"
    if own <= theirs:
        return game.say("The class won {score}" if own < theirs else "A tie with the class, {score}", score=score)
    if len(played) > 1:
        return game.say("The players beat the class {score}", score=score)
    return game.say("{name} beat the class {score}", name=game.name(played[0].player), score=score)
