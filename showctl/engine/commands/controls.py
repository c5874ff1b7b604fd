"""Commands that run the show around the game. None of them is a step."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from showctl.engine import records
from showctl.engine.commands.arguments import Argument, OneOf, Person, Text
from showctl.engine.commands.calling_slides import slide
from showctl.engine.commands.declaration import NOT_HOST, PRODUCER_ONLY, Button, command
from showctl.engine.crowd.questions import crowd_timer
from showctl.engine.cues import cue_label, cue_names
from showctl.engine.playback import paused, playback_of, slide_playback
from showctl.engine.show import Show, UndoEntry
from showctl.protocol.actions import Choice, Input
from showctl.protocol.cues import Cue
from showctl.protocol.roles import AUDIENCE, Viewer
from showctl.protocol.views import Playback

MAX_MESSAGE_CHARACTERS = 120


def _history_button(label: str, key: str, step: UndoEntry | None) -> list[Button]:
    return [Button(f"{label}: {step.record.step}" if step else label, key, group="history")]


@command(
    "undo",
    "Takes back the latest standing step",
    why_not=lambda show: "" if show.steps else "There is nothing to undo.",
    buttons=lambda show, viewer: _history_button("Undo", "Ctrl+Z", show.steps),
    always_shown=True,
    step=False,
    stale="history",
)
def undo(show: Show) -> Iterator[Any]:
    assert show.steps
    yield records.Undone(show.steps.record.seq)


@command(
    "redo",
    "Restores the last step that was undone",
    why_not=lambda show: "" if show.undone else "There is nothing to redo.",
    buttons=lambda show, viewer: _history_button("Redo", "Ctrl+Y", show.undone),
    always_shown=True,
    step=False,
    stale="history",
)
def redo(show: Show) -> Iterator[Any]:
    assert show.undone
    yield records.Redone(show.undone.record.seq)


@command(
    "hold",
    "Closes the buzzers and stops the timers. Other commands still work.",
    why_not=lambda show: "The show is already on hold." if show.held else "",
    buttons=Button("Hold", "H", group="history"),
    step=False,
    stale="never",
)
def hold(show: Show) -> Iterator[Any]:
    yield records.Held()
    yield from paused(show, slide_playback(show))


def why_not_resume(show: Show) -> str:
    if not show.held and show.needs_arming:
        return "The buzzers are waiting for 'arm'."
    return "" if show.held or show.stopped else "The show is not on hold."


def _resume_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if show.held:
        yield Button("Resume", "H", primary=True)
    elif (show.timer or crowd_timer(show.evening.crowd)) and not show.game_waits:
        yield Button("Restart the clock", "Space", primary=True)


@command(
    "resume",
    "Ends a hold, or starts a stopped timer",
    why_not=why_not_resume,
    buttons=_resume_buttons,
    step=False,
    stale="never",
)
def resume(show: Show) -> Iterator[Any]:
    yield records.Resumed(stopped=show.needs_arming)
    if (video := slide_playback(show)) and video.position and video.since is None and not video.finished:
        yield records.MediaCued(structs.replace(video, since=show.time))
    if show.held:
        yield Cue("resume", sting=True)


def _playback(show: Show) -> Playback | None:
    if video := slide_playback(show):
        return video
    if show.game_waits:
        return None
    # Building the view is the slowest part of offering the crew's actions, and most games have no clip.
    if show.rules.commands and not any(each.media or each.answer_media for each in show.game.questions.values()):
        return None
    return playback_of(show, show.rules.view(show.game, AUDIENCE).card)


def clip_comes_first(show: Show) -> bool:
    """Whether a question has just been shown, and its audio or video has not been played, or a slide's video waits."""
    if video := slide_playback(show):
        return video.since is None and not video.finished
    playback, step = _playback(show), show.steps
    if playback is None or playback.answer or playback is show.playback or step is None:
        return False
    earlier = step.before.rules.view(step.before.game, AUDIENCE).card
    return earlier is None or earlier.id != playback.card


PLAY_AGAIN = Button("Play again", "Shift+M", ("replay",))
FINISHED = Button("Clip ended", "", ("pause",))
"""Keeps the place of Pause, so that a press that comes just too late does not start the clip again on air."""


def _media_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if playback := _playback(show):
        if playback.finished:
            yield PLAY_AGAIN
            yield FINISHED
            return
        order = "play" if playback.since is None else "pause"
        yield Button(order.title(), "M", (order,))
        if playback.position or playback.since is not None:
            yield Button("Replay", "Shift+M", ("replay",))


@command(
    "media",
    "Controls the audio or video of the open question or the slide",
    OneOf("play|pause|replay"),
    why_not=lambda show: "" if _playback(show) else "No question or slide with audio or video is showing.",
    buttons=_media_buttons,
    step=False,
    stale="never",
)
def media(show: Show, order: str) -> Iterator[Any]:
    playback = _playback(show)
    assert playback
    if order == "replay" or (order == "play" and playback.finished):
        playback = Playback(playback.card, 0, None, playback.answer)
    since = None if order == "pause" else show.time
    yield records.MediaCued(structs.replace(playback, position=playback.at(show.time), since=since))


def _fire_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    cues = Input("choice", "Cue", choices=tuple(Choice((name,), cue_label(name)) for name in cue_names(show)))
    yield Button("Fire a cue", "Ctrl+F", inputs=(cues,), group="more")


@command(
    "fire",
    "Sends a cue by hand",
    Argument("CUE"),
    Person(optional=True),
    buttons=_fire_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
)
def fire(show: Show, name: str, player: int | None) -> Iterator[Cue]:
    """The director checks the name, since it knows the rig's own cues too."""
    name = name.casefold()
    yield show.game.sting(name, player) if cue_names(show).get(name, True) else show.game.look(name, player)


def _message_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    text = Input("text", "Message", high=MAX_MESSAGE_CHARACTERS, optional=True, value=show.message)
    yield Button("Message the host", "Ctrl+M", inputs=(text,), group="more")


@command(
    "message",
    "Puts a note on the host's screen, or clears it",
    Text("TEXT", optional=True, limit=MAX_MESSAGE_CHARACTERS),
    buttons=_message_buttons,
    roles=PRODUCER_ONLY,
    step=False,
    stale="never",
    osc=False,
)
def message(show: Show, text: str) -> Iterator[Any]:
    yield records.HostMessaged(text)


@command(
    "lock",
    "Refuses set-up changes",
    buttons=lambda show, viewer: [] if show.locked else [Button("Lock the set-up", "Ctrl+L", group="setup")],
    roles=PRODUCER_ONLY,
    step=False,
    stale="never",
    osc=False,
)
def lock(show: Show) -> Iterator[Any]:
    yield records.Locked(True)


@command(
    "unlock",
    "Allows them again",
    buttons=lambda show, viewer: [Button("Unlock the set-up", "Ctrl+L", group="setup")] if show.locked else [],
    roles=PRODUCER_ONLY,
    step=False,
    stale="never",
    osc=False,
)
def unlock(show: Show) -> Iterator[Any]:
    yield records.Locked(False)


HISTORY = (undo, redo, hold)
COMMANDS = (*HISTORY, media, slide, fire, message, lock, unlock)
