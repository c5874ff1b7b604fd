"""The actions that a viewer is offered, each with the version of its meaning."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import structs

from showctl.engine.commands import controls, writing
from showctl.engine.commands.catalogue import (
    AFTER_THE_GAME,
    BEFORE_THE_GAME,
    ENGINE_COMMANDS,
    declaration_of,
    engine_command,
)
from showctl.engine.commands.declaration import Button, Declaration, Staleness
from showctl.engine.handovers import actions_on_earlier_answers
from showctl.engine.lock import disabled_by_lock
from showctl.engine.show import Show
from showctl.protocol.actions import Action
from showctl.protocol.roles import PRODUCER, Viewer


def action_version(show: Show, declaration: Declaration[Any] | None, words: Sequence[str]) -> str:
    """Changes when the command's meaning does, so that two operators who give it act once."""
    stale = declaration.stale if declaration else "step"
    version = _moment(show, stale)
    if stale == "step" and show.is_interrupted and not (declaration and declaration.correction):
        # A press that was on its way as the slide went up or came off meant something else.
        version += " slide"
    if declaration and declaration.meaning and not show.play.parked:
        meaning = declaration.meaning(
            show if declaration is ENGINE_COMMANDS.get(declaration.verb) else show.game, words
        )
        version += f":{show.play.number}.{zlib.crc32(str(meaning).encode()):x}"
    return version


def _moment(show: Show, stale: Staleness) -> str:
    if stale == "never":
        return ""
    if stale == "question" and (pens := show.rules.pens(show.game)):
        # A draft belongs to its question, whatever the crew did while it was on its way.
        return f"{show.play.number} {pens.slot} {len(show.game.swapped)}"
    return f"{show.epoch}.{show.history if stale == 'history' else show.moment}"


def player_actions(show: Show, viewer: Viewer) -> tuple[Action, ...]:
    """`viewer` names a player of the game."""
    return (*_format_actions(show, viewer), *_engine_actions(show, viewer, [writing.write]))


def crew_actions(show: Show) -> tuple[Action, ...]:
    """Everything that the producer may do."""
    first = list(_engine_actions(show, PRODUCER, (controls.resume,) if show.game_waits else BEFORE_THE_GAME))
    rest = [*_format_actions(show, PRODUCER), *_engine_actions(show, PRODUCER, AFTER_THE_GAME)]
    if not first and controls.clip_comes_first(show):
        label = "Play the video" if show.game_waits else "Play the clip"
        first = [controls.media.action(show.game, Button(label, "Space", ("play",), primary=True))]
        rest = [structs.replace(each, group="more") if each.words == ("media", "play") else each for each in rest]
    if first:
        # One thing is primary, and it has the space bar.
        rest = [structs.replace(each, primary=False, key="" if each.key == "Space" else each.key) for each in rest]
    return (*first, *rest)


def history_actions(show: Show) -> tuple[Action, ...]:
    """Those that need nothing of the format."""
    return tuple(_engine_actions(show, PRODUCER, controls.HISTORY))


def for_role(show: Show, actions: Iterable[Action], viewer: Viewer) -> tuple[Action, ...]:
    if viewer.role == "producer":
        return tuple(actions)
    declared = ((action, declaration_of(show, action.words[0])) for action in actions)
    return tuple(action for action, declaration in declared if declaration is None or viewer.role in declaration.roles)


def moves_the_game(declaration: Declaration[Any] | None) -> bool:
    """Whether it is play, and neither a correction nor set-up. A format that declares nothing has only play."""
    return declaration is None or (declaration.step and not (declaration.correction or declaration.set_up))


def _locked_out(show: Show, declaration: Declaration[Any] | None) -> str:
    return disabled_by_lock(show) if declaration and declaration.set_up else ""


def _format_actions(show: Show, viewer: Viewer) -> Iterable[Action]:
    for action in actions_on_earlier_answers(show, viewer):
        declaration = declaration_of(show, action.words[0])
        if show.game_waits and moves_the_game(declaration):
            continue
        disabled = action.disabled or _locked_out(show, declaration)
        yield structs.replace(action, disabled=disabled, token=action_version(show, declaration, action.words[1:]))


def _engine_actions(show: Show, viewer: Viewer, declarations: Iterable[Declaration[Show]]) -> Iterator[Action]:
    for declaration in declarations:
        for button in declaration.buttons_for(show, viewer):
            if engine_command(show, declaration.verb):
                disabled = declaration.why_not(show) if declaration.always_shown else ""
                disabled = disabled or _locked_out(show, declaration)
                disabled = "The clip has played to its end." if button is controls.FINISHED else disabled
                yield declaration.action(show.game, button, disabled, action_version(show, declaration, button.words))
