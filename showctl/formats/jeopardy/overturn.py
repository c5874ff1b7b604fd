"""Reversing a ruling on an earlier clue."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from showctl.formats import (
    NOT_HOST,
    Argument,
    Button,
    Choice,
    Competitor,
    Event,
    Events,
    Input,
    Refusal,
    Ruling,
    Text,
    Viewer,
    command,
    possessive,
    signed,
    whole_number,
)
from showctl.formats.jeopardy.layout import FINAL, cell_of, slot_of
from showctl.formats.jeopardy.state import BEFORE_FINAL_CLUE, State
from showctl.formats.jeopardy.tiebreak import TiebreakCalled


def _restated(game: State, slot: str, new: Ruling) -> State:
    old = _ruling(game, slot, new.player)
    rulings = tuple(new if each is old else each for each in game.rulings[slot])
    return game.but(rulings={**game.rulings, slot: rulings})


def in_brackets(reason: str) -> str:
    return f" ({reason})" if reason else ""


class Overturned(Event[State], frozen=True, tag="overturned"):
    slot: str
    ruling: Ruling
    change: int
    reason: str = ""

    def apply(self, game: State) -> State:
        return _restated(game, self.slot, self.ruling).paid(self.ruling.player, self.change)

    def describe(self, game: State) -> str:
        name, verdict = game.name(self.ruling.player), "right" if self.ruling.right else "wrong"
        change = signed(game, self.change)
        return f"Overturned: {name} {verdict} on {place(game, self.slot)}, {change}{in_brackets(self.reason)}"


class Refunded(Event[State], frozen=True, tag="refunded"):
    slot: str
    player: int
    amount: int
    reason: str = ""

    def apply(self, game: State) -> State:
        ruling = structs.replace(_ruling(game, self.slot, self.player), paid=0, refunded=True)
        return _restated(game, self.slot, ruling).paid(self.player, self.amount)

    def describe(self, game: State) -> str:
        return f"Refunded the later misses on {place(game, self.slot)}{in_brackets(self.reason)}"


EVENTS = (Overturned, Refunded)


def place(game: State, slot: str) -> str:
    if slot == game.final_slot:
        return "the Final"
    question = game.question(slot)
    return f"{question.category} for {game.money(question.value or 0)}"


class PlayedClue(Argument):
    """A round and a cell, or `final`. Its value is the clue's slot."""

    def width(self, words: Sequence[str]) -> int:
        return 1 if words and words[0].casefold() == FINAL else 2

    def read(self, game: State, words: Sequence[str]) -> str:
        if len(words) == 1:
            return game.final_slot
        return slot_of(whole_number(words[0], "The round", 1, len(game.boards)), words[1])


CLUE, REASON = PlayedClue("(ROUND CELL|final)"), Text("REASON", optional=True)


def why_not_overturn(game: State) -> str:
    if game.over or game.phase == "board" or (game.phase in BEFORE_FINAL_CLUE and not game.open_final.wagers):
        return ""
    return "A ruling can be changed while a board is up, before any Final wager, or after the game."


def scores_and_rulings(game: State, words: Sequence[str]) -> object:
    """What a choice's preview was worked out from."""
    changed = [
        (slot, each.player) for slot, own in game.rulings.items() for each in own if each.overturned or each.refunded
    ]
    return game.scores, changed, game.voided


def _overturn_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    if choices := tuple(overturn_choices(game)):
        inputs = (Input("choice", "Ruling", choices=choices), REASON.input(game))
        yield Button("Overturn a ruling", "O", inputs=inputs, group="more")


@command(
    "overturn",
    "Reverses a ruling on an earlier clue",
    CLUE,
    Competitor(),
    REASON,
    why_not=why_not_overturn,
    buttons=_overturn_buttons,
    roles=NOT_HOST,
    stale="never",
    meaning=scores_and_rulings,
    osc=False,
    correction=True,
)
def overturn(game: State, slot: str, player: int, reason: str) -> Events:
    require_not_void(game, slot)
    event = _reversal(game, slot, _ruling(game, slot, player), reason)
    yield event
    yield from break_new_tie(game, event.apply(game))


def _refund_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    if choices := tuple(refund_choices(game)):
        inputs = (Input("choice", "Clue", choices=choices), REASON.input(game))
        yield Button("Refund later misses", "U", inputs=inputs, group="more")


@command(
    "refund",
    "Repays those who missed a clue after a response that is now right",
    CLUE,
    REASON,
    why_not=why_not_overturn,
    buttons=_refund_buttons,
    roles=NOT_HOST,
    stale="never",
    meaning=scores_and_rulings,
    osc=False,
    correction=True,
)
def refund(game: State, slot: str, reason: str) -> Events:
    require_not_void(game, slot)
    refunds = [Refunded(slot, ruling.player, -ruling.paid, reason) for ruling in _later_misses(game, slot)]
    if not refunds:
        raise Refusal("Nobody lost anything on that clue after a right response.")
    after = game
    for event in refunds:
        after = event.apply(after)
    return [*refunds, *break_new_tie(game, after)]


def overturn_choices(game: State) -> Iterator[Choice]:
    """The latest first, each with what it would do to the score."""
    for slot in _disputable(game):
        for ruling in (each for each in game.rulings[slot] if each.player in game.scores):
            name, score = game.name(ruling.player), game.scores[ruling.player]
            after = _reversal(game, slot, ruling).apply(game)
            # Somebody who was handed the seat may not be who responded.
            who = f"{possessive(name)} seat" if game.player(ruling.player).holder else name
            label = f"{place(game, slot)}: {who} {'right' if ruling.right else 'wrong'}"
            detail = f"{name}: {game.money(score)} → {game.money(after.scores[ruling.player])}"
            yield Choice((*clue_words(game, slot), name), label, detail + changed_result(game, after), slot)


def changed_result(before: State, after: State) -> str:
    """To follow the scores in a correction's preview, if it would change who has won."""
    if not before.over or after.leaders == before.leaders:
        return ""
    leaders = f"{'a tie between' if len(after.leaders) > 1 else 'a win for'} {after.names(after.leaders) or 'nobody'}"
    return f". This changes the result, to {leaders}."


def refund_choices(game: State) -> Iterator[Choice]:
    for slot in _disputable(game):
        if misses := _later_misses(game, slot):
            detail = ", ".join(f"{game.name(ruling.player)} {signed(game, -ruling.paid)}" for ruling in misses)
            yield Choice(clue_words(game, slot), place(game, slot), detail, slot)


def _disputable(game: State) -> Iterator[str]:
    ruled = (slot for slot in reversed(list(game.rulings)) if slot not in game.voided)
    return (slot for slot in ruled if slot == FINAL or cell_of(slot))


def require_not_void(game: State, slot: str) -> None:
    if slot in game.voided:
        raise Refusal("That clue is void, so it pays and costs nothing.")


def clue_words(game: State, slot: str) -> tuple[str, ...]:
    return (FINAL,) if slot == game.final_slot else tuple(slot.split())


def _ruling(game: State, slot: str, player: int) -> Ruling:
    for ruling in game.rulings.get(slot, ()):
        if ruling.player == player:
            return ruling
    raise Refusal(f"{game.name(player)} was not ruled on for that clue.")


def _reversal(game: State, slot: str, old: Ruling, reason: str = "") -> Overturned:
    score = game.scores[old.player]
    restored = game.score_without(old)
    paid = game.payment(restored, old.stake, not old.right)
    new = Ruling(old.player, not old.right, paid, old.stake, old.wagered, overturned=not old.overturned)
    return Overturned(slot, new, restored + paid - score, reason)


def _later_misses(game: State, slot: str) -> list[Ruling]:
    rulings = () if slot == game.final_slot else game.rulings.get(slot, ())
    first_right = next((index for index, ruling in enumerate(rulings) if ruling.right), len(rulings))
    return [each for each in rulings[first_right:] if not each.right and each.paid and each.player in game.scores]


def break_new_tie(before: State, after: State) -> Events:
    leaders = after.leaders
    if after.over and after.options.tiebreak == "clue" and len(leaders) > 1 and leaders != before.leaders:
        yield TiebreakCalled(leaders)
