"""Every command that a show knows, and which of them a verb means."""

from collections.abc import Iterable, Iterator
from typing import Any

from showctl.engine.commands import controls, editing, music, people, playing, running_order, swapping, writing
from showctl.engine.commands.asking_the_room import ask_room
from showctl.engine.commands.declaration import Declaration
from showctl.engine.commands.guests import COMMANDS as GUEST_COMMANDS
from showctl.engine.commands.join_code import join_code
from showctl.engine.commands.judging import COMMANDS as JUDGING_COMMANDS
from showctl.engine.commands.services import REMOVE_RELAY, SERVICE_COMMANDS, SET_RELAY, WINDOW
from showctl.engine.format import AnyFormat
from showctl.engine.show import Show
from showctl.engine.side_game import SIDE_GAME
from showctl.protocol.commands import Command

CROWD_COMMANDS = (ask_room, join_code, *JUDGING_COMMANDS, *GUEST_COMMANDS)
BEFORE_THE_GAME = (controls.resume, playing.arm_again)
"""When one of these is offered, it is the thing to do first."""
AFTER_THE_GAME = (
    *running_order.COMMANDS,
    *writing.COMMANDS,
    *controls.COMMANDS,
    *people.COMMANDS,
    *playing.COMMANDS,
    swapping.swap,
    editing.edit,
    *CROWD_COMMANDS,
    *music.COMMANDS,
)
ENGINE_COMMANDS: dict[str, Declaration[Show]] = {each.verb: each for each in (*BEFORE_THE_GAME, *AFTER_THE_GAME)}
SHARED = (playing.arm_again, running_order.go_on)
"""Their verbs are the format's whenever the engine has no use for them."""
GIVE_WAY = (
    *CROWD_COMMANDS,
    *music.COMMANDS,
    running_order.skip_slide,
    people.remove_player,
    people.replace_player,
    editing.edit,
    WINDOW,
    SET_RELAY,
    REMOVE_RELAY,
)
"""They are newer than the format interface, so a format that has the same verb keeps it."""
_SHARED_VERBS, _VERBS_THAT_GIVE_WAY = ({each.verb for each in group} for group in (SHARED, GIVE_WAY))


def gives_way(show: Show, verb: str) -> bool:
    """Whether the format keeps this verb, though showctl has a command of the same name."""
    return verb in _VERBS_THAT_GIVE_WAY and verb in show.rules.verbs


def engine_command(show: Show, verb: str) -> Declaration[Show] | None:
    """None if the verb is the format's now, or a service's, or nobody's."""
    declaration = ENGINE_COMMANDS.get(verb)
    if declaration and verb in _SHARED_VERBS and declaration.why_not(show):
        return None
    return None if gives_way(show, verb) else declaration


def declaration_of(show: Show, verb: str) -> Declaration[Any] | None:
    """What the verb means now."""
    return (
        engine_command(show, verb)
        or (None if gives_way(show, verb) else SERVICE_COMMANDS.get(verb))
        or show.rules.declaration(verb)
        or show.real_play.rules.declaration(verb)
        or ENGINE_COMMANDS.get(verb)
    )


def is_complete(show: Show, command: Command) -> bool:
    """Whether it has every word that it needs. That goes by its form, so a button means the same in every phase."""
    play, declaration = show.real_play, ENGINE_COMMANDS.get(command.verb) or SERVICE_COMMANDS.get(command.verb)
    if declaration and not gives_way(show, command.verb):
        return declaration.is_complete(command.words)
    return play.rules.is_complete(play.game, command)


def declarations(formats: Iterable[AnyFormat]) -> Iterator[Declaration[Any]]:
    """All that can be given at some time in games of these formats."""
    yield from ENGINE_COMMANDS.values()
    yield from SERVICE_COMMANDS.values()
    for rules in (*formats, SIDE_GAME):
        yield from filter(None, map(rules.declaration, rules.verbs))


def correction_advice(show: Show) -> str:
    """How the crew can change a ruling now."""
    corrections = [each for each in map(show.rules.declaration, show.rules.verbs) if each and each.correction]
    if not corrections:
        return "To change a ruling, undo back to it. To change only a score, adjust it."
    return corrections[0].why_not(show.game) or "A ruling can be changed now."


def clashes(rules: AnyFormat) -> list[str]:
    """The format's verbs that would never reach it, since showctl or another of its commands has them."""
    taken = (ENGINE_COMMANDS.keys() | SERVICE_COMMANDS.keys()) - _SHARED_VERBS - _VERBS_THAT_GIVE_WAY
    return sorted({verb for verb in rules.verbs if verb in taken or rules.verbs.count(verb) > 1})
