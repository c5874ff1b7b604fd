"""The order of the decks, the ladder and the rules that a host needs to finish a game on paper."""

from collections.abc import Iterator

from showctl.formats import Paper, ScoreLine, possessive
from showctl.formats.fifth_grader.decks import in_dealt_order
from showctl.formats.fifth_grader.state import CHEATS, DECKS, State

LADDER = "Ladder and cheats"


def paper(game: State) -> Paper:
    order = tuple(slot for deck in DECKS for slot in in_dealt_order(game, deck))
    return Paper(tuple(_lines(game)), tuple(_reminders(game)), order)


def _lines(game: State) -> Iterator[ScoreLine]:
    options = game.options
    for step, amount in enumerate(options.ladder, 1):
        label = f"Question {step}" + (" (safe)" if options.is_safe(step) else "")
        climbed = {turn.player: "☑" for turn in game.turns if turn.step >= step}
        yield ScoreLine(LADDER, label, game.money(amount), "box", filled=climbed)
    for cheat in CHEATS:
        spent = {turn.player: "☑" for turn in game.turns if cheat in turn.spent}
        yield ScoreLine(LADDER, f"{game.say(cheat.title())} used", kind="box", filled=spent)
    yield ScoreLine(LADDER, "The turn pays")
    if options.token and not game.classmates:
        yield ScoreLine(LADDER, "Earned by helping")
    yield ScoreLine(LADDER, "Final score", kind="total")


def _reminders(game: State) -> Iterator[str]:
    options = game.options
    peek, copy, save = (game.say(cheat.title()) for cheat in CHEATS)
    yield (
        f"For each turn, deal the first {options.spaces_per_grade} unplayed of each grade’s cards, and one for the "
        "last question. Cards that are not played go back on top. Each right answer climbs one step."
    )
    yield (
        f"Each cheat is used once. {peek}: see a helper’s answer, then choose. {copy}: take their answer unseen. "
        f"{save}: after a wrong answer, stay in if theirs is right."
        + ("" if options.million_cheats else " No cheat applies to the last question.")
    )
    if game.classmates:
        yield f"The helpers are {game.names(game.classmates)}. Each serves once in a turn, for two questions."
    else:
        token = f" Each cheat that is placed on a right answer earns its helper {game.money(options.token)}."
        yield "The other players are the helpers." + (token if options.token else "")
    when = "at any time" if options.walk_away == "any-time" else "once all three cheats are spent"
    yield (
        f"A wrong answer pays the highest safe amount reached, or nothing. A player may walk away with their step’s "
        f"amount {when}" + ("." if options.million_walk else ", but not after seeing the last question.")
    )
    if game.turns and not game.turn.ending and not game.over:
        yield (
            f"{possessive(game.player_name)} turn has begun. Their score so far includes "
            f"{game.money(game.pawn_amount)} from the ladder: replace that with what the turn pays."
        )
