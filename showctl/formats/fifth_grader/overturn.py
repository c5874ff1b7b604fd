"""Reversing a ruling of the latest turn, which may bring that turn back or end it."""

from collections.abc import Iterator, Sequence

from showctl.formats import (
    NOT_HOST,
    Button,
    Choice,
    Event,
    Events,
    Input,
    Number,
    Person,
    Refusal,
    Text,
    Viewer,
    command,
    signed,
)
from showctl.formats.fifth_grader.recount import earnings, with_ruling_reversed
from showctl.formats.fifth_grader.state import OPEN_QUESTION, Correction, State, Turn
from showctl.formats.fifth_grader.turns import PayoutShown, board_shown

REASON = Text("REASON", optional=True)


class Overturned(Event[State], frozen=True, tag="overturned"):
    correction: Correction
    turn: Turn
    """The whole turn as it now stands."""
    changes: dict[int, int]
    """To each score."""
    reason: str = ""

    def apply(self, game: State) -> State:
        for player, change in self.changes.items():
            game = game.paid(player, change)
        turns = tuple(self.turn if each.player == self.turn.player else each for each in game.turns)
        return game.but(turns=turns, correction=self.correction)

    def describe(self, game: State) -> str:
        ruled = self.correction
        ruling = f"{game.name(ruled.person)} {'right' if ruled.right else 'wrong'} on question {ruled.number}"
        changes = (f"{game.name(player)} {signed(game, change)}" for player, change in self.changes.items())
        return f"Overturned: {', '.join((ruling, *changes))}" + (f" ({self.reason})" if self.reason else "")


class TurnRecalled(Event[State], frozen=True, tag="turn-recalled"):
    """The show goes back to a turn. Any that was announced after it has had no question, and begins again later."""

    player: int

    def apply(self, game: State) -> State:
        kept = 1 + [turn.player for turn in game.turns].index(self.player)
        game = game.but(turns=game.turns[:kept], control=self.player, left_during=None)
        return game.but(over=False, winners=(), tiebreak_winner=None)


EVENTS = (Overturned, TurnRecalled)


def _latest_played(game: State) -> Turn | None:
    return next((turn for turn in reversed(game.turns) if turn.asked), None)


def _disputed(game: State) -> Turn:
    turn = _latest_played(game)
    assert turn
    return turn


def why_not_overturn(game: State) -> str:
    if game.phase in OPEN_QUESTION:
        return "A ruling can be changed between questions, until the next turn’s first question."
    turn = _latest_played(game)
    if turn is None or not any(asked.verdicts for asked in turn.asked):
        return "The latest turn has no ruling to change."
    return f"{game.name(turn.player)} has left this game." if turn.player in game.departed else ""


def _previewed_from(game: State, words: Sequence[str]) -> object:
    """A question's number means another question in the next turn, and any change to the turn changes a preview."""
    turn = _latest_played(game)
    return turn and (turn.player, turn.ending, game.scores, [sorted(asked.overturned) for asked in turn.asked])


def _overturn_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    inputs = (Input("choice", "Ruling", choices=tuple(_choices(game))), REASON.input(game))
    yield Button("Overturn a ruling", "O", inputs=inputs, group="more")


@command(
    "overturn",
    "Reverses a ruling of the latest turn, whose questions count from 1, until the next turn's first question",
    Number("QUESTION", low=1),
    Person(),
    REASON,
    why_not=why_not_overturn,
    buttons=_overturn_buttons,
    roles=NOT_HOST,
    stale="never",
    meaning=_previewed_from,
    osc=False,
    correction=True,
)
def overturn(game: State, number: int, person: int, reason: str) -> Events:
    before = _disputed(game)
    if number > len(before.asked) or person not in before.asked[number - 1].verdicts:
        raise Refusal(f"{game.name(person)} was not ruled on for question {number} of the latest turn.")
    event = _reversal(game, number, person, reason)
    yield event
    after = event.turn
    if game.phase == "revealed":
        return
    if _is_recalled(game, before, after):
        yield TurnRecalled(after.player)
        yield PayoutShown() if after.ending else board_shown(after)
    elif game.phase == "safe" and not event.apply(game).has_just_become_safe:
        yield board_shown(after)


def _is_recalled(game: State, before: Turn, after: Turn) -> bool:
    """Whether the change decides who plays next. A turn that `end-game` cut short is not taken up again."""
    if before.ending == after.ending or (game.over and not before.ending):
        return False
    return not {before.ending, after.ending}.isdisjoint(("", "million"))


def _reversal(game: State, number: int, person: int, reason: str = "") -> Overturned:
    before = _disputed(game)
    after = with_ruling_reversed(game, before, number, person)
    changes = earnings(after)
    changes.subtract(earnings(before))
    correction = Correction(number, person, after.asked[number - 1].verdicts[person])
    return Overturned(correction, after, {player: change for player, change in changes.items() if change}, reason)


def _choices(game: State) -> Iterator[Choice]:
    """The latest question first, each with what would follow. A copied helper shares the player's."""
    turn = _disputed(game)
    for number, asked in reversed(list(enumerate(turn.asked, 1))):
        for person, right in asked.verdicts.items():
            if person != asked.cheats.get("copy"):
                name = game.name(person)
                label = f"Question {number}, {game.space_title(asked.space)}: {name} {'right' if right else 'wrong'}"
                effects = ", ".join(_effects(game, turn, _reversal(game, number, person))) or "no score changes"
                yield Choice(
                    (str(number), name), label, f"{name} → {'wrong' if right else 'right'}: {effects}", asked.slot
                )


def _effects(game: State, before: Turn, event: Overturned) -> Iterator[str]:
    after = event.turn
    if before.ending != after.ending:
        yield {"": "the turn goes on", "lost": "the turn is lost", "million": "the game is won"}.get(
            after.ending, "the turn is no longer lost"
        )
    for player, change in event.changes.items():
        yield f"{game.name(player)} {signed(game, change)}"
    if before.lives_lost != after.lives_lost:
        yield "a life is lost" if after.lives_lost > before.lives_lost else "a life comes back"
    if before.spent.keys() != after.spent.keys():
        yield "the Save is spent" if "save" in after.spent else "the Save comes back"
    if before.points != after.points:
        yield "{} – {} against the class".format(*after.points)
    if game.over and (leaders := event.apply(game).best_players) != game.best_players:
        yield f"the lead goes to {game.names(leaders) or 'nobody'}, which changes the result"
