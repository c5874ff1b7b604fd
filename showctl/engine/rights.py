"""Who may give which command."""

from showctl.engine.actions import actions_for
from showctl.engine.lock import require_unlocked
from showctl.engine.show import Show
from showctl.engine.tokens import token_for
from showctl.engine.verbs import SET_UP, denied
from showctl.protocol.commands import Command, Refusal, name_key
from showctl.protocol.roles import Viewer


def check_order(show: Show, viewer: Viewer, command: Command, token: str) -> None:
    if viewer.role == "player":
        _check_player(show, viewer, command)
    elif not viewer.crew or command.verb in denied(viewer.role):
        raise Refusal(f"The {viewer.role} may not give '{command.verb}'.")
    if command.verb in SET_UP:
        require_unlocked(show)
    if token and token != token_for(show, command.verb):
        raise Refusal("The show moved on before that arrived. Look again, and repeat it if it is still wanted.")


def _check_player(show: Show, viewer: Viewer, command: Command) -> None:
    """A player may give only what they are offered, so a refusal cannot tell them a secret."""
    game = show.game
    given = [command.verb, *map(name_key, command.words)]
    if command.verb == "draw":
        given[0] = "write"
    for action in actions_for(show, viewer):
        offered = [name_key(word) for word in action.words]
        by_seat = offered.copy()
        if action.player is not None and len(offered) > 1:
            seat = str(game.seat(action.player))
            by_seat[1] = seat if game.find(seat) == action.player else offered[1]
        if not action.disabled and given[: len(offered)] in (offered, by_seat):
            return
    raise Refusal(f"You cannot {command.verb} that now.")
