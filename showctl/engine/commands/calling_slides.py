"""Calls a slide up at once, over the game or the running order."""

from collections.abc import Iterator
from typing import Any

from showctl.engine import records
from showctl.engine.commands.arguments import Argument, Number
from showctl.engine.commands.declaration import Button, command
from showctl.engine.playback import paused, video_started
from showctl.engine.setup import TAKEN_SLIDE_NAMES
from showctl.engine.show import Show
from showctl.engine.slides import callable_slides, slide_label
from showctl.protocol.actions import Choice, Input
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer
from showctl.protocol.slides import Slide

MAX_BREAK_MINUTES = 600
COVERS = (Choice(("holding",), "Holding slide"), Choice(("break",), "Break"), Choice(("clear",), "Clear the display"))


def _slide_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if show.slide:
        yield Button("Take the slide off", "Ctrl+O", ("off",))
    choices = (*COVERS, *(Choice((name,), slide_label(show.plan, name)) for name in callable_slides(show)))
    yield Button("Show a slide", "Ctrl+S", inputs=(Input("choice", "Slide", choices=choices),), group="more")
    planned = show.next_plan.break_minutes if show.next_plan and show.game.over else None
    minutes = Input("number", "Minutes", 1, MAX_BREAK_MINUTES, value=str(round(planned or 10) or 1))
    yield Button("Break with countdown", "Ctrl+K", ("break",), (minutes,), "more")


@command(
    "slide",
    "Shows `holding`, `break`, `clear` or one of the show's slides at once. `off` takes it off. Minutes count down.",
    Argument("NAME"),
    Number("MINUTES", optional=True, low=1, high=MAX_BREAK_MINUTES),
    buttons=_slide_buttons,
    step=False,
    stale="never",
)
def slide(show: Show, written: str, minutes: int | None) -> Iterator[Any]:
    name = written.casefold()
    called = _named(show, name, minutes)
    if show.but(slide=called).is_interrupted:
        yield from paused(show, show.playback)
    yield records.SlideShown(called)
    yield from video_started(show, name)


def _named(show: Show, name: Any, minutes: int | None) -> Slide | None:
    own = callable_slides(show)
    if name in own:
        return show.evening.own_slide(name, show.time, minutes)
    if name not in TAKEN_SLIDE_NAMES:
        raise Refusal(f"There is no slide '{name}'. Write one of these: {', '.join((*TAKEN_SLIDE_NAMES, *own))}.")
    if minutes and name != "break":
        raise Refusal("Write it as: slide holding, slide break [MINUTES], slide clear or slide off")
    return None if name == "off" else Slide(name, show.time + 60 * minutes if minutes else None, since=show.time)
