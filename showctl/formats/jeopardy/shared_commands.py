"""The commands that the boards, the Final and the tiebreak each carry out in their own way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec import structs

from showctl.formats import (
    Argument,
    Button,
    Competitor,
    Events,
    Input,
    Person,
    Refusal,
    Viewer,
    command,
    possessive,
    signed,
)
from showctl.formats.jeopardy import clues, dice, final, rounds, tiebreak
from showctl.formats.jeopardy.state import Phase, State, during

WAITING_FOR: dict[Phase, str] = {
    "board": "A clue must be picked.",
    "daily-double": "The wager comes first.",
    "reading": "Arm the buzzers, or pass.",
    "armed": "Wait for a buzz, or pass.",
    "responding": "Rule on the response first.",
    "over": "The game is over.",
}


def why_not_next(game: State) -> str:
    if game.phase == "tied" or (game.phase == "dice" and dice.undecided(game)):
        return "The dice must be rolled first."
    if game.phase == "final-wagers" and (missing := final.missing_wagers(game)):
        return f"Waiting for a wager from {game.names(missing)}."
    if game.phase == "final-reveal" and (missing := final.missing_rulings(game)):
        return f"Waiting for a ruling on {game.names(missing)}."
    return "" if clues.waits_for_host(game) else WAITING_FOR.get(game.phase, "")


def _next_label(game: State) -> str:
    if game.phase == "time-up":
        return "Show the response"
    if game.phase in ("responding", "final-reading"):
        return "Start the clock"
    if game.tied:
        return "Announce the winner" if tiebreak.is_settled(game) else "Show a tiebreak clue"
    match game.phase:
        case "titles":
            return "Start the game"
        case "round":
            return "First category"
        case "categories":
            return "Next category" if game.revealed < len(game.board.columns) else "Begin the round"
        case "dice":
            return "Show the board"
        case "closed":
            return "Back to the board" if game.unplayed(game.board) else "End the round"
        case "final":
            return "Show the category"
        case "final-wagers":
            return "Show the clue"
        case "final-think":
            return "Pens down"
    beat = final.next_beat(game)
    if beat:
        return f"Show {final.beat_name(game, beat)}"
    return "Go to the tiebreak" if tiebreak.is_needed(game) else "Announce the result"


@command(
    "next",
    "Presents whatever comes next",
    why_not=why_not_next,
    buttons=lambda game, viewer: [Button(_next_label(game), "Space", primary=True)],
)
def present(game: State) -> Events:
    if clues.waits_for_host(game):
        return clues.present(game)
    if game.tied:
        return tiebreak.present(game)
    return final.present(game) if game.final else rounds.present(game)


def _wagerers(game: State) -> tuple[int, ...]:
    return game.finalists if game.final else (game.control,) if game.control else ()


def _wager_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    for player in _wagerers(game):
        name = game.name(player)
        if not game.final:
            amount = Input("number", f"{possessive(name)} wager", *clues.wager_range(game, player))
            yield Button("Wager", "W", (name,), (amount,), primary=True, player=player)
            continue
        made = game.open_final.wagers.get(player, "")
        amount = Input("number", f"{possessive(name)} wager", 0, game.final_limit(player), value=str(made))
        primary = final.missing_wagers(game)[:1] == [player] or not viewer.crew
        yield Button(
            "Wager" if made == "" else "Change wager",
            "W" if primary else "Shift+W",
            (name,),
            (amount,),
            "player",
            primary,
            player=player,
        )


@command(
    "wager",
    "A wager on a Daily Double or the Final",
    Competitor(own=True),
    Argument("AMOUNT"),
    why_not=during("daily-double", "final-wagers", otherwise="No wager is being taken now."),
    buttons=_wager_buttons,
    players=_wagerers,
    osc=False,
)
def wager(game: State, player: int, amount: str) -> Events:
    return (final.wager if game.final else clues.wager)(game, player, amount)


why_not_rule = during("responding", "final-reveal", otherwise="Nobody is responding.")


def _ruling_buttons(right: bool, game: State, viewer: Viewer) -> Iterator[Button]:
    button = partial(Button, key="Y", tone="right") if right else partial(Button, key="N", tone="wrong")
    label = "Right" if right else "Wrong"
    if game.responding is not None:
        paid = game.payment(game.score(game.responding), game.open_clue.value, right)
        yield button(f"{label} {signed(game, paid)}" if paid else label)
    else:
        awaited = final.missing_rulings(game)
        for player in sorted(final.open_rulings(game), key=lambda each: each not in awaited):
            action = button(label, words=(game.name(player),), group="player", player=player)
            # One at a time, the plain key is only ever for the player on screen.
            own_key = game.options.final_reveal == "together" or game.open_final.latest == (player,)
            yield action if own_key else structs.replace(action, key=f"Shift+{action.key}")


def _final_verdict(game: State, words: Sequence[str]) -> object:
    """How the named player stands ruled, so that of two opposite rulings at once only the first counts."""
    with suppress(Refusal):
        if game.final and words:
            return game.final.verdicts.get(game.find(words[0]))
    return None


def _rule(game: State, player: int | None, right: bool) -> Events:
    return (final.rule if game.phase == "final-reveal" else clues.rule)(game, player, right)


@command(
    "right",
    "Rules a response right. In the Final, name whose it is.",
    Person(optional=True),
    why_not=why_not_rule,
    buttons=partial(_ruling_buttons, True),
    meaning=_final_verdict,
)
def right(game: State, player: int | None) -> Events:
    return _rule(game, player, right=True)


@command(
    "wrong",
    "Rules a response wrong",
    Person(optional=True),
    why_not=why_not_rule,
    buttons=partial(_ruling_buttons, False),
    meaning=_final_verdict,
)
def wrong(game: State, player: int | None) -> Events:
    return _rule(game, player, right=False)
