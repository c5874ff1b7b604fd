"""The controls on offer in each phase."""

from collections.abc import Iterator

from showctl.formats import MOST_TEXT, Action, Input, Viewer, player_choice, signed
from showctl.formats.jeopardy import clues, final, overturn, rounds
from showctl.formats.jeopardy.dice import undecided
from showctl.formats.jeopardy.state import State


def actions(game: State, viewer: Viewer) -> Iterator[Action]:
    yield from (action for action in _wagers(game, viewer) if viewer.crew or action.player == viewer.player)
    if not viewer.crew:
        return
    if label := _next_label(game):
        yield Action(("next",), label, key="Space", primary=True)
    if contest := undecided(game):
        for player in contest.waiting:
            name = game.name(player)
            pips = Input("number", f"{name}’s roll", 1, 6)
            yield Action(("roll", name), "Roll", (pips,), "D", "player", player == contest.waiting[0], player=player)
    yield from _clue(game)
    if game.phase == "final-reveal":
        yield from _final_rulings(game)
    yield from _corrections(game)


def _next_label(game: State) -> str:
    """Empty where `next` is not offered (C1)."""
    match game.phase:
        case "titles":
            return "Start the game"
        case "round":
            return "First category"
        case "categories":
            return "Next category" if game.revealed < len(game.board.columns) else "Begin the round"
        case "dice" if not undecided(game):
            return "Show the board"
        case "tiebreak" | "closed" if game.tied:
            return "Announce the winner" if game.tiebreak_winner else "Show a tiebreak clue"
        case "closed":
            return "Back to the board" if game.unplayed(game.board) else "End the round"
        case "final":
            return "Show the category"
        case "final-wagers" if not final.missing_wagers(game):
            return "Show the clue"
        case "final-think":
            return "Pens down"
        case "final-reveal" if not final.missing_rulings(game):
            beat = final.next_beat(game)
            return f"Show {final.beat_name(game, beat)}" if beat else "Announce the result"
    return ""


def _wagers(game: State, viewer: Viewer) -> Iterator[Action]:
    if game.phase == "daily-double" and game.control:
        name = game.name(game.control)
        amount = Input("number", f"{name}’s wager", *clues.wager_range(game, game.control))
        yield Action(("wager", name), "Wager", (amount,), "W", primary=True, player=game.control)
    elif game.phase == "final-wagers":
        wagers, missing = game.open_final.wagers, final.missing_wagers(game)
        for player in game.finalists:
            name = game.name(player)
            amount = Input("number", f"{name}’s wager", 0, game.scores[player], value=str(wagers.get(player, "")))
            label = "Change wager" if player in wagers else "Wager"
            primary = missing[:1] == [player] or not viewer.crew
            yield Action(("wager", name), label, (amount,), "W", "player", primary, player=player)


def _clue(game: State) -> Iterator[Action]:
    if game.phase == "board":
        yield Action(("pick",), "Pick a clue", (Input("cell", "Cell"),), "C", primary=True)
    if game.phase == "reading":
        yield Action(("arm",), "Arm", key="Space", primary=True)
    if game.phase in ("reading", "armed"):
        yield Action(("pass",), "Nobody", key="P")
    if game.phase == "responding" and game.responding:
        for verb, key, right in (("right", "Y", True), ("wrong", "N", False)):
            paid = game.payment(game.scores[game.responding], game.open_clue.value, right)
            label = f"{verb.title()} {signed(game, paid)}" if paid else verb.title()
            yield Action((verb,), label, key=key, tone="right" if right else "wrong")
    if clues.may_rephrase(game):
        yield Action(("rephrase",), "Rephrase", key="R")


def _final_rulings(game: State) -> Iterator[Action]:
    for player in final.open_rulings(game):
        name = game.name(player)
        yield Action(("right", name), "Right", key="Y", group="player", tone="right", player=player)
        yield Action(("wrong", name), "Wrong", key="N", group="player", tone="wrong", player=player)


def _corrections(game: State) -> Iterator[Action]:
    if rounds.may_give_control(game):
        yield Action(("control",), "Give control", (player_choice(game, game.competitors),), "G", "more")
    if game.phase == "board":
        yield Action(("end-round",), "End the round", key="Ctrl+R", group="more", tone="danger")
    if rounds.on_the_boards(game) and game.final_slot:
        yield Action(("to-final",), "Skip to the Final", key="Ctrl+T", group="more", tone="danger")
    if overturn.may_overturn(game):
        reason = Input("text", "Reason", high=MOST_TEXT, optional=True)
        if choices := tuple(overturn.overturn_choices(game)):
            ruling = Input("choice", "Ruling", choices=choices)
            yield Action(("overturn",), "Overturn a ruling", (ruling, reason), "O", "more")
        if choices := tuple(overturn.refund_choices(game)):
            clue = Input("choice", "Clue", choices=choices)
            yield Action(("refund",), "Refund later misses", (clue, reason), "U", "more")
