"""Making a played clue count for nothing."""

from collections.abc import Iterator

from msgspec import structs

from showctl.formats import NOT_HOST, Button, Choice, Event, Events, Input, Refusal, Viewer, command, signed
from showctl.formats.jeopardy.layout import cell_of
from showctl.formats.jeopardy.overturn import (
    CLUE,
    REASON,
    break_new_tie,
    changed_result,
    clue_words,
    in_brackets,
    place,
    require_not_void,
    scores_and_rulings,
    why_not_overturn,
)
from showctl.formats.jeopardy.rounds import on_the_boards
from showctl.formats.jeopardy.state import State


class ClueVoided(Event[State], frozen=True, tag="clue-voided"):
    slot: str
    changes: dict[int, int]
    """What it really did to each score."""
    reason: str = ""

    def apply(self, game: State) -> State:
        for player, change in self.changes.items():
            game = game.paid(player, change)
        if rulings := game.rulings.get(self.slot):
            unpaid = tuple(structs.replace(ruling, paid=0) for ruling in rulings)
            game = game.but(rulings={**game.rulings, self.slot: unpaid})
        # A clue that is still on screen says so itself.
        is_showing = game.clue is not None and game.clue.slot == self.slot
        return game.but(voided=(*game.voided, self.slot), just_voided="" if is_showing else self.slot)

    def describe(self, game: State) -> str:
        changes = "".join(f", {game.name(player)} {signed(game, change)}" for player, change in self.changes.items())
        return f"Voided {place(game, self.slot)}{changes}{in_brackets(self.reason)}"


def why_not_void(game: State) -> str:
    if not on_the_boards(game) and why_not_overturn(game):
        return "A clue can be voided between clues, before any Final wager, or after the game."
    return ""


def _voidable(game: State) -> list[str]:
    """The clue that is showing, then those with rulings from the latest, then those that nobody answered."""
    showing = [game.clue.slot] if game.clue else []
    slots = dict.fromkeys((*showing, *reversed(list(game.rulings)), *sorted(game.played)))
    return [slot for slot in slots if slot not in game.voided and (slot == game.final_slot or cell_of(slot))]


def _changes(game: State, slot: str) -> dict[int, int]:
    changes = {
        ruling.player: game.score_without(ruling) - game.score(ruling.player) for ruling in game.rulings.get(slot, ())
    }
    return {player: change for player, change in changes.items() if change}


def _choice(game: State, slot: str) -> Choice:
    effects = (
        f"{game.name(player)}: {game.money(game.score(player))} → {game.money(game.score(player) + change)}"
        for player, change in _changes(game, slot).items()
    )
    result = changed_result(game, ClueVoided(slot, _changes(game, slot)).apply(game)) if game.over else ""
    unchanged = "Takes back what it paid or cost everybody" if game.by_crowd else "No score changes"
    return Choice(clue_words(game, slot), place(game, slot), (", ".join(effects) or unchanged) + result, slot)


def _buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    if choices := tuple(_choice(game, slot) for slot in _voidable(game)):
        inputs = (Input("choice", "Clue that will not count", choices=choices), REASON.input(game))
        yield Button("Void a clue", "V", inputs=inputs, group="more")


@command(
    "void",
    "Takes back all that a played clue paid or cost",
    CLUE,
    REASON,
    why_not=why_not_void,
    buttons=_buttons,
    roles=NOT_HOST,
    stale="never",
    meaning=scores_and_rulings,
    osc=False,
    correction=True,
)
def void(game: State, slot: str, reason: str) -> Events:
    require_not_void(game, slot)
    if slot not in _voidable(game):
        raise Refusal("That clue has not been played. Edit it, or swap it for a spare.")
    event = ClueVoided(slot, _changes(game, slot), reason)
    yield event
    yield from break_new_tie(game, event.apply(game))
