"""Buzzers and scores, in any game."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from showctl.engine import records
from showctl.engine.commands.arguments import Competitor, Number, Text, Words
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.common import Adjusted, GameEnded
from showctl.engine.format import Events
from showctl.engine.game import NO_SEATS, Game
from showctl.engine.races import Press
from showctl.engine.show import Show
from showctl.engine.side_game import SideGame
from showctl.engine.winners import winners_of
from showctl.protocol.commands import name_key
from showctl.protocol.roles import Viewer

LATER_PRESS = re.compile(r"(.+)@([0-9]{1,4}(?:\.[0-9]{1,3})?)")
FUNCTION_KEYS = 12


def why_not_in_side_game(show: Show) -> str:
    return f"Finish the {show.game.purpose.lower()} first." if isinstance(show.game, SideGame) else ""


def why_not_seated(show: Show) -> str:
    return NO_SEATS if show.game.by_crowd else ""


def why_not_between_questions(show: Show) -> str:
    if reason := why_not_in_side_game(show):
        return reason
    if show.game.over:
        return "The game is over."
    return "" if show.rules.between_questions(show.game) else "Finish this question first."


@command(
    "arm",
    "Opens the buzzers again after an undo or a restart",
    why_not=lambda show: "" if show.needs_arming else "The buzzers are not waiting to be armed again.",
    buttons=lambda show, viewer: [Button("Arm", "Space", primary=not show.held)],
)
def arm_again(show: Show) -> Iterator[Any]:
    yield records.Rearmed()


def _buzz_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    for player in map(show.game.player, show.buzzers.eligible if show.armed and show.buzzers else ()):
        key = f"F{player.seat}" if player.seat <= FUNCTION_KEYS else ""
        yield Button("Buzz in", key, (player.name,), group="player", player=player.id)


@command(
    "buzz",
    "Presses. `buzz Ana Ben` is one instant; in `buzz Ana Ben@3`, Ben is 3 ms later. Only a press that wins is a step.",
    Words("PLAYER"),
    buttons=_buzz_buttons,
    stale="never",
)
def buzz(show: Show, words: tuple[str, ...]) -> Iterator[Press]:
    game = show.game
    for word in words:
        later = LATER_PRESS.fullmatch(word)
        if later and all(name_key(player.name) != name_key(word) for player in game.players):
            yield Press(game.find(later[1]), show.time + float(later[2]) / 1000, "")
        else:
            yield Press(game.find(word), show.time, "")


class _ScoreHolder(Competitor):
    """In a game that the crowd plays, its value is the name as it was typed."""

    def read(self, game: Game, words: Sequence[str]) -> Any:
        return " ".join(words) if game.by_crowd else super().read(game, words)


_HOLDER, _AMOUNT, _REASON = _ScoreHolder(), Number("AMOUNT"), Text("REASON", optional=True)


def _adjust_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    inputs = None
    if show.game.by_crowd:
        # Only a show with a crowd needs numpy, which is slow to load.
        from showctl.engine.crowd.adjusting import entrant_input

        inputs = (entrant_input(show), _AMOUNT.input(show.game), _REASON.input(show.game))
    yield Button("Adjust a score", "A", inputs=inputs, group="more")


@command(
    "adjust",
    "Adds to a score, within the floor if there is one. Where everybody plays, PLAYER is a table or a guest.",
    _HOLDER,
    _AMOUNT,
    _REASON,
    why_not=why_not_in_side_game,
    buttons=_adjust_buttons,
    roles=NOT_HOST,
    stale="never",
    osc=False,
    correction=True,
)
def adjust(show: Show, player: int | str, amount: int, reason: str) -> Events:
    if isinstance(player, str):
        from showctl.engine.crowd.adjusting import adjusted

        return [adjusted(show, player, amount, reason)]
    if (floor := show.rules.floor(show.game)) is not None:
        amount = max(amount, min(0, floor - show.game.scores[player]))
    return [Adjusted(player, amount, reason)]


def _leaders(show: Show, words: Sequence[str]) -> object:
    return winners_of(show, show.play.number).text if show.game.by_crowd else show.rules.winners(show.game)


def _end_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    game = show.game
    winners = winners_of(show, show.play.number).text if game.by_crowd else game.roll_call(show.rules.winners(game))
    outcome = f"give it to {winners}" if winners else "have no winner"
    yield Button("End the game", "Ctrl+E", group="more", tone="danger", confirm=f"End the game now, and {outcome}?")


@command(
    "end-game",
    "Between questions, declares the winners on the present scores",
    why_not=why_not_between_questions,
    buttons=_end_buttons,
    meaning=_leaders,
)
def end_game(show: Show) -> Events:
    yield GameEnded(show.rules.winners(show.game))


COMMANDS = (buzz, adjust, end_game)
