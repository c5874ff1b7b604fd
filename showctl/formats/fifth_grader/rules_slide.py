"""The rules as the room is told them."""

from collections.abc import Iterator

from showctl.formats.fifth_grader.state import State


def rules_in_brief(game: State) -> Iterator[str]:
    options = game.options
    top_prize, has_helpers = game.money(options.ladder[-1]), len(game.players) > 1
    yield game.say("Climb {count} steps to win {amount}", count=len(options.ladder), amount=top_prize)
    if has_helpers:
        peek, copy, save = map(game.say, ("Peek", "Copy", "Save"))
        yield game.say("{peek} at a helper’s answer, or {copy} it unseen, once each", peek=peek, copy=copy)
        yield game.say("One {save}: if you are wrong and your helper is right, you stay in", save=save)
    yield _wrong_answer(game)
    if options.safe_amounts:
        yield game.say("Reach {amount}, and it is yours to keep", amount=game.money(min(options.safe_amounts)))
    if options.walk_away == "after-cheats" and has_helpers:
        yield game.say("Once your cheats are used, you may walk away with your money")
    else:
        yield game.say("You may walk away with your money")
    if options.play_on:
        yield game.say("If you drop out or walk away, you play on for fun")
    if options.class_score and has_helpers:
        yield game.say("The class answers too, and scores if at least half are right")


def _wrong_answer(game: State) -> str:
    lives = game.options.extra_lives
    if lives > 1:
        return game.say("You have {count} extra lives, but not for the last question", count=lives)
    if lives:
        return game.say("You have one extra life, but not for the last question")
    return game.say("A wrong answer ends your turn")
