"""The controls on offer in each phase. The player in control has the crew's choices, but not their rulings."""

from collections.abc import Iterator

from showctl.formats import MOST_TEXT, Action, Choice, Input, Viewer, player_choice
from showctl.formats.fifth_grader import cheats, pawns, questions, rulings, turns
from showctl.formats.fifth_grader.state import MILLION, Cheat, State

CHEAT_KEYS = {"peek": "K", "copy": "O", "save": "S"}
CHEAT_LABELS = {"peek": "Peek at {name}", "copy": "Copy {name}", "save": "Save with {name}"}


def actions(game: State, viewer: Viewer) -> Iterator[Action]:
    if game.over:
        return
    if viewer.crew:
        if label := _next_label(game):
            yield Action(("next",), label, key="Space", primary=True)
        yield from _turning_over(game)
    if game.turns and viewer.may_see(game.turn.player):
        yield from _choices(game, viewer)
    if viewer.crew:
        yield from _rulings(game)
        if game.between_questions_of_a_turn:
            yield Action(("end-turn",), "End the turn", key="Ctrl+R", group="more", tone="danger")
    if game.phase in ("titles", "turn"):
        yield from _pawns(game, viewer)


def _next_label(game: State) -> str:
    """Empty where `next` is not offered (C1)."""
    if game.phase == "titles":
        return "Start the game"
    if game.phase == "writing":
        return "Pens down"
    if game.phase not in ("turn", "revealed", "safe", "payout", "standings"):
        return ""
    match turns.upcoming(game):
        case turns.BoardShown(million=True):
            return "Show the last subject"
        case turns.BoardShown():
            return "Back to the board" if game.turn.asked else "Show the board"
        case turns.SafeStepShown():
            return "Show the safe step"
        case turns.PayoutShown():
            return "Show the winnings"
        case turns.StandingsShown():
            return "Show the standings"
    return f"Begin {game.name(game.next_player)}’s turn" if game.next_player else "Announce the result"


def _choices(game: State, viewer: Viewer) -> Iterator[Action]:
    needs_classmate = turns.needs_classmate(game)
    if turns.may_call_classmate(game):
        bench = Input("choice", "Classmate", choices=player_choice(game, game.bench).choices)
        yield Action(("classmate",), "Call a classmate", (bench,), "B", primary=needs_classmate)
    if game.phase == "board" and not needs_classmate:
        yield Action(("pick",), "Pick a question", (Input("cell", "Grade and space"),), "C", primary=True)
    if game.phase == "million":
        yield Action(("pick", MILLION), f"Play for {game.money(game.options.ladder[-1])}", key="C", primary=True)
    if game.phase == "answering":
        yield from _locking_in(game, viewer)
        yield from (_cheat(game, cheat) for cheat in game.cheats_left if cheat != "save")
    if game.phase == "saving":
        yield _cheat(game, "save")
        if not game.classmates:
            yield Action(("pass",), "Do without the Save", key="P", tone="" if viewer.crew else "danger")
    if not questions.why_not_walk(game):
        label = f"Walk with {game.money(game.pawn_amount)}"
        yield Action(("walk",), label, key="W", tone="" if viewer.crew else "danger")


def _locking_in(game: State, viewer: Viewer) -> Iterator[Action]:
    written = game.writing(game.asked.slot, game.turn.player).text
    label = f"{game.player_name}’s answer" if viewer.crew else "Your answer"
    text = Input("text", label, high=MOST_TEXT, optional=True, value=written)
    if viewer.crew:
        yield Action(("answer",), "Lock in", key="L", primary=True)
        yield Action(("answer",), "Type and lock in", (text,), "Shift+L")
    else:
        yield Action(("answer",), "Lock in", (text,), primary=True)


def _cheat(game: State, cheat: Cheat) -> Action:
    key, primary = CHEAT_KEYS[cheat], cheat == "save"
    if len(game.helpers) == 1:
        return Action((cheat,), CHEAT_LABELS[cheat].format(name=game.names(game.helpers)), key=key, primary=primary)
    helpers = Input("choice", "Helper", choices=player_choice(game, game.helpers).choices)
    return Action((cheat,), cheat.title(), (helpers,), key, primary=primary)


def _turning_over(game: State) -> Iterator[Action]:
    for player in cheats.face_down(game):
        name = game.name(player)
        if player != game.turn.player:
            yield Action(("reveal", name), f"Turn over {name}’s answer", key="Space", primary=True)
        else:
            yield Action(("reveal", name), f"Show what {name} wrote", key="V", group="more")


def _rulings(game: State) -> Iterator[Action]:
    for place, player in enumerate(rulings.due(game)):
        name = game.name(player)
        for verb, key in (("right", "Y"), ("wrong", "N")):
            own = player == game.responding
            yield Action(
                (verb,) if own else (verb, name),
                verb.title() if own else f"{name} {verb}",
                key=f"Shift+{key}" if place else key,
                group="player" if place else "main",
                tone="right" if verb == "right" else "wrong",
                player=player if place else None,
            )


def _pawns(game: State, viewer: Viewer) -> Iterator[Action]:
    def choice(player: int | None) -> Input:
        free = pawns.free_pawns(game, player)
        return Input("choice", "Pawn", choices=tuple(Choice((pawn,), pawn.title()) for pawn in free))

    if viewer.crew:
        yield Action(("pawn",), "Choose a pawn", (player_choice(game, game.competitors), choice(None)), "U", "more")
    elif viewer.player is not None and viewer.player in game.scores and game.control in (None, viewer.player):
        player = viewer.player
        yield Action(("pawn", game.name(player)), "Choose your pawn", (choice(player),), player=player)
