"""The crew's control of the music. None of these is a step."""

from collections.abc import Iterator
from typing import Any

from showctl.engine import records
from showctl.engine.commands.arguments import Number, OneOf
from showctl.engine.commands.declaration import Button, command
from showctl.engine.show import Show
from showctl.protocol.actions import Input
from showctl.protocol.music import FADE_SECONDS, Levels
from showctl.protocol.roles import Viewer

MAX_FADE_SECONDS = 60
SECONDS = Number("SECONDS", optional=True, low=0, high=MAX_FADE_SECONDS)
LEVEL_LABELS = dict(zip(Levels.__struct_fields__, ("Music level", "Sting level", "Clip level"), strict=True))


def why_not_music(show: Show) -> str:
    return "" if show.music else "This show has no music. Use 'sound' to mute it or set its level."


def _is_faded(show: Show) -> bool:
    return bool(show.music and show.music.faded)


@command(
    "fade-all",
    "Fades out the music, and any sting that is sounding. The music stays out until `fade-in`.",
    SECONDS,
    why_not=why_not_music,
    buttons=lambda show, viewer: [] if _is_faded(show) else [Button("Fade all", "Ctrl+D", group="more")],
    step=False,
    stale="never",
)
def fade_all(show: Show, seconds: int | None) -> Iterator[Any]:
    yield records.MusicFaded(True, FADE_SECONDS if seconds is None else seconds)


@command(
    "fade-in",
    "Brings the music back",
    SECONDS,
    why_not=why_not_music,
    buttons=lambda show, viewer: [Button("Fade music in", "Ctrl+D", group="more")] if _is_faded(show) else [],
    step=False,
    stale="never",
)
def fade_in(show: Show, seconds: int | None) -> Iterator[Any]:
    yield records.MusicFaded(False, FADE_SECONDS if seconds is None else seconds)


def _level_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    assert show.music
    for sound, label in LEVEL_LABELS.items():
        amount = getattr(show.music.levels, sound)
        level = Input("number", "Level", 0, 100, value=str(amount))
        yield Button(f"{label}: {amount}", words=(sound,), inputs=(level,), group="more")


@command(
    "level",
    "Sets how loud one kind of sound is, from 0 to 100",
    OneOf("|".join(LEVEL_LABELS)),
    Number("LEVEL", low=0, high=100),
    why_not=why_not_music,
    buttons=_level_buttons,
    step=False,
    stale="never",
)
def level(show: Show, sound: Any, amount: int) -> Iterator[Any]:
    yield records.LevelSet(sound, amount)


COMMANDS = (fade_all, fade_in, level)
