"""Which events a game's records may hold, and the check that the log can read them back."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from showctl.engine.common import COMMON_EVENTS, CrowdAdjusted, CrowdGameEnded, RoomAsked
from showctl.engine.crowd.events import CROWD_EVENTS
from showctl.engine.edits import QuestionEdited
from showctl.engine.format import AnyFormat
from showctl.engine.game import Event
from showctl.engine.records import SHOW_EVENTS
from showctl.engine.seats import SEAT_EVENTS
from showctl.engine.side_game import SIDE_GAME
from showctl.engine.version_1 import VERSION_1_EVENTS
from showctl.errors import Unusable
from showctl.protocol.commands import Refusal

ENGINE_EVENTS: tuple[type[msgspec.Struct], ...] = (
    *SHOW_EVENTS,
    *COMMON_EVENTS,
    QuestionEdited,
    *SEAT_EVENTS,
    RoomAsked,
    CrowdAdjusted,
    CrowdGameEnded,
    *CROWD_EVENTS,
    *VERSION_1_EVENTS,
    *SIDE_GAME.events,
)


class UnreadableEvent(Refusal, Unusable):
    """It refuses a command, or keeps a show from opening."""


def event_type(rules: AnyFormat) -> Any:
    """The union of every event of a game in this format."""
    return reduce(or_, (*ENGINE_EVENTS, *rules.events))


def require_readable(rules: AnyFormat, events: Iterable[Any]) -> None:
    """Raises `UnreadableEvent` for an event that would keep the log from being opened again."""
    for event in events:
        if isinstance(event, Event) and (fault := _fault(rules, event)):
            raise UnreadableEvent(
                f"The format '{rules.title}' gave the event {type(event).__name__}, "
                f"which could not be read back from the log: {fault}."
            )


def _fault(rules: AnyFormat, event: Event[Any]) -> str:
    if type(event) not in rules.events and type(event) not in ENGINE_EVENTS:
        return "it is not listed in the format's `events`"
    try:
        _decoder(rules).decode(msgspec.json.encode(event))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
        return str(error)
    return ""


@cache
def _decoder(rules: AnyFormat) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(event_type(rules))
