"""The rules as the room is told them."""

from collections.abc import Iterator

from showctl.formats.fifth_grader.state import State


def rules_in_brief(game: State) -> Iterator[str]:
    options = game.options
    yield game.say(
        "{count} right answers win {amount}", count=len(options.ladder), amount=game.money(options.ladder[-1])
    )
    yield game.say("Peek: see a helper’s answer, then choose")
    yield game.say("Copy: take a helper’s answer unseen")
    yield game.say("Save: stay in if your helper is right")
    if options.safe_amounts:
        yield game.say("Reach {amount}, and it is yours to keep", amount=game.money(min(options.safe_amounts)))
    if options.walk_away == "any-time":
        yield game.say("A wrong answer ends your turn. Walk away at any time")
    else:
        yield game.say("A wrong answer ends your turn. Walk away once your cheats are used")
