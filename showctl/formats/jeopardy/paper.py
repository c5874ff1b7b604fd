"""The score sheet and the rules that a host needs to finish a game on paper."""

from collections.abc import Iterator

from showctl.formats import Paper, ScoreLine
from showctl.formats.jeopardy.layout import cell_of
from showctl.formats.jeopardy.state import State


def paper(game: State) -> Paper:
    return Paper(tuple(_lines(game)), tuple(_reminders(game)))


def _lines(game: State) -> Iterator[ScoreLine]:
    for number, board in enumerate(game.boards, 1):
        title = game.round_title(number)
        for slot in board.slots:
            if slot in game.questions and slot != game.covered:
                question = game.questions[slot]
                label, amount = f"{cell_of(slot)} {question.category}", game.money(question.value or 0)
                yield ScoreLine(title, label, amount, slot=slot, filled=_void(game, slot))
        yield ScoreLine(title, "Score after this round", kind="total")
    if game.final_slot:
        title = game.say(game.options.final_title)
        unpaid = dict(game.final.wagers) if game.final else {}
        for ruling in game.rulings.get(game.final_slot, ()):
            unpaid.pop(ruling.player, None)
        yield ScoreLine(title, "Wager", filled={player: game.money(wager) for player, wager in unpaid.items()})
        yield ScoreLine(title, "Right or wrong", filled=_void(game, game.final_slot))
        yield ScoreLine(title, "Final score", kind="total")


def _void(game: State, slot: str) -> dict[int, str]:
    return dict.fromkeys(game.competitors, "Void") if slot in game.voided else {}


def _reminders(game: State) -> Iterator[str]:
    options = game.options
    floor = "A score may go below zero." if options.negative_scores else "A score never goes below zero."
    yield f"A right response wins the clue’s value and the next pick. A wrong one loses the value. {floor}"
    if game.daily_doubles:
        rounds = range(1, len(game.boards) + 1)
        limits = ", ".join(f"{game.money(game.wager_allowance(each))} in round {each}" for each in rounds)
        yield (
            f"Only the player who picked a Daily Double responds. They wager from {game.money(options.minimum_wager)} "
            f"up to their score or, if it is more, {limits}."
        )
    if game.final_slot and options.everyone_plays_final:
        limit = game.money(game.final_allowance)
        yield f"Everyone plays the Final, and may wager up to their score or, if it is more, {limit}."
    elif game.final_slot:
        yield "Players with a score above zero play the Final, and may wager up to all of it."
    if options.host_starts_clock and options.response_seconds and game.daily_doubles:
        yield f"Read a Daily Double first, then allow {options.response_seconds:g} seconds."
    if options.host_starts_clock and options.final_seconds and game.final_slot:
        yield f"Read the Final clue first, then allow {options.final_seconds:g} seconds."
    yield "Equal leaders play a tiebreak clue." if options.tiebreak == "clue" else "Equal leaders share the win."
    if game.control and not game.over:
        yield f"Next pick: {game.name(game.control)}."
