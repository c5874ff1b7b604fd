"""Opening a question to the crowd that would not have been theirs."""

from showctl.engine.commands.declaration import Button, command
from showctl.engine.common import RoomAsked
from showctl.engine.crowd.questions import asked_on_air, offer_on_air, was_left_out
from showctl.engine.format import Events
from showctl.engine.show import Show


def why_no_crowd(show: Show) -> str:
    return "" if show.evening.crowd else "This show has no crowd."


def why_not_ask_room(show: Show) -> str:
    if reason := why_no_crowd(show):
        return reason
    offer = offer_on_air(show)
    if offer is None or offer.state == "wagers" or show.play.parked:
        return "There is no question on air for the room."
    if asked := asked_on_air(show):
        return "The room is answering this question now." if asked.is_open else "The room has had this question."
    is_in_time = offer.state == "open" and not was_left_out(show, offer)
    return "" if is_in_time else "It is too late: somebody has responded, or time is up."


@command(
    "ask-room",
    "Opens the question on air to the crowd, once, before anyone has responded to it",
    why_not=why_not_ask_room,
    buttons=Button("Ask the room", "Ctrl+A"),
)
def ask_room(show: Show) -> Events:
    offer = offer_on_air(show)
    assert offer
    yield RoomAsked(offer.slot)
