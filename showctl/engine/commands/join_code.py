"""Whether the crowd's QR code stands in a corner of the displays."""

from collections.abc import Iterator

from showctl.engine.commands.arguments import OneOf
from showctl.engine.commands.declaration import Button, command
from showctl.engine.crowd.events import CornerCodeSet
from showctl.engine.show import Show
from showctl.protocol.roles import Viewer


def _is_on(show: Show) -> bool:
    return bool(show.evening.crowd and show.evening.crowd.corner_code)


def _buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    label, word = ("Hide the join code", "off") if _is_on(show) else ("Show the join code", "on")
    yield Button(label, words=(word,), group="more")


@command(
    "join-code",
    "Takes the crowd's QR code out of the corner of the displays, or puts it back. Guests can still join.",
    OneOf("off|on"),
    why_not=lambda show: "" if show.evening.crowd else "This show has no crowd.",
    buttons=_buttons,
    step=False,
    stale="never",
)
def join_code(show: Show, word: str) -> Iterator[CornerCodeSet]:
    if (shown := word == "on") != _is_on(show):
        yield CornerCodeSet(shown)
