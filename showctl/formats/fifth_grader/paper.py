"""The order of the decks, the ladder and the rules that a host needs to finish a game on paper."""

from collections.abc import Iterator

from showctl.formats import Paper, ScoreLine, possessive
from showctl.formats.fifth_grader.decks import in_dealt_order
from showctl.formats.fifth_grader.state import CHEATS, DECKS, State, Turn

LADDER = "Ladder and cheats"


def paper(game: State) -> Paper:
    order = tuple(slot for deck in DECKS for slot in in_dealt_order(game, deck))
    return Paper(tuple(_lines(game)), tuple(_reminders(game)), order)


def _lines(game: State) -> Iterator[ScoreLine]:
    options = game.options
    for step, amount in enumerate(options.ladder, 1):
        label = f"Question {step}" + (" (safe)" if options.is_safe(step) else "")
        marks = {turn.player: mark for turn in game.turns if (mark := _mark(turn, step))}
        yield ScoreLine(LADDER, label, game.money(amount), "box", filled=marks)
    for cheat in CHEATS:
        spent = {turn.player: "☑" for turn in game.turns if cheat in turn.spent}
        yield ScoreLine(LADDER, f"{game.say(cheat.title())} used", kind="box", filled=spent)
    if options.extra_lives:
        lost = {turn.player: str(turn.lives_lost) for turn in game.turns if turn.lives_lost}
        yield ScoreLine(LADDER, f"Lives lost, of {options.extra_lives}", filled=lost)
    if options.class_score:
        for side, label in enumerate(("Own points", "Class’s points")):
            points = {turn.player: str(turn.points[side]) for turn in game.turns if turn.points[side]}
            yield ScoreLine(LADDER, label, filled=points)
    settled = {turn.player: game.money(turn.payout) for turn in game.turns if turn.fun}
    yield ScoreLine(LADDER, "The turn pays", filled=settled)
    if options.token and not game.classmates:
        yield ScoreLine(LADDER, "Earned by helping")
    yield ScoreLine(LADDER, "Final score", kind="total")


def _mark(turn: Turn, number: int) -> str:
    """A miss is marked only where the turn went on after it."""
    if number > len(turn.asked):
        return ""
    asked = turn.asked[number - 1]
    if asked.outcome == "won":
        return "☑"
    return "☒" if asked.outcome and (asked.cost_life or turn.fun) else ""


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
    if options.extra_lives:
        yield (
            "While a life is left, a wrong answer costs one in place of the turn, except on the last question. It pays "
            "nothing, and the next question is for its usual amount."
        )
    if options.play_on:
        yield "After a lost turn or a walk, the player answers the rest for fun. No money changes."
    if options.class_score:
        yield (
            "Every helper answers every question. The class gets a point if at least half are right, and the player "
            "gets one for each question that counts as right."
        )
    if game.turns and not game.turn.ending and not game.over:
        yield (
            f"{possessive(game.player_name)} turn has begun. Their score so far includes "
            f"{game.money(game.pawn_amount)} from the ladder: replace that with what the turn pays."
        )
