"""The rules as the room is told them."""

from collections.abc import Iterator

from showctl.formats.jeopardy.state import State


def rules_in_brief(game: State) -> Iterator[str]:
    options = game.options
    if options.buzz_seconds:
        yield game.say(
            "Wait for the buzzers to open, then buzz within {seconds} seconds", seconds=f"{options.buzz_seconds:g}"
        )
    else:
        yield game.say("Wait for the buzzers to open, then buzz")
    if options.response_seconds:
        yield game.say("You have {seconds} seconds to answer", seconds=f"{options.response_seconds:g}")
    yield game.say("A right answer wins the clue’s value and the next pick")
    if options.negative_scores:
        yield game.say("A wrong answer loses its value, even below zero")
    else:
        yield game.say("A wrong answer loses its value, but never below zero")
    if game.daily_doubles:
        yield game.say("Find a {daily_double}, and you alone wager and answer", daily_double=game.say("Daily Double"))
    final = game.say(options.final_title)
    if game.final_slot and options.everyone_plays_final:
        yield game.say("Everyone wagers and writes an answer in {final}", final=final)
    elif game.final_slot:
        yield game.say("Score above zero to wager and write an answer in {final}", final=final)
