"""Who may give which command."""

from showctl.engine.commands.catalogue import declaration_of, engine_command
from showctl.engine.commands.offers import action_version, moves_the_game
from showctl.engine.lock import require_unlocked
from showctl.engine.show import Show
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.roles import CREW, Viewer

MOVED_ON = "The show moved on, so that was not done. Check, and try again if you still want it."


def check_order(show: Show, viewer: Viewer, command: Command, version: str) -> None:
    """Raises `Refusal` unless this viewer may give the command, and it still means what they saw."""
    declaration = declaration_of(show, command.verb)
    if viewer.role == "player":
        _check_player(show, viewer, command)
    elif viewer.role not in (declaration.roles if declaration else CREW):
        raise Refusal(f"The {viewer.role} may not give '{command.verb}'.")
    if declaration and declaration.set_up:
        require_unlocked(show)
    if version and version != action_version(show, declaration, command.words):
        raise Refusal(MOVED_ON)


def _check_player(show: Show, viewer: Viewer, command: Command) -> None:
    """Every refusal has the same words, so that none can tell a player a secret."""
    game = show.game
    must_wait = show.game_waits and moves_the_game(declaration_of(show, command.verb))
    if (player := game.played_by(viewer.player)) is None or must_wait:
        allowed = False
    elif declaration := engine_command(show, command.verb):
        allowed = declaration.is_open_to(show, game, player, command.words)
    else:
        allowed = show.rules.is_open_to(game, player, command)
    if not allowed:
        raise Refusal(f"You cannot {command.verb} that now.")
