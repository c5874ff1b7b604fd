"""Commands that run the show around the game. None of them is a step."""

from collections.abc import Callable

from showctl.engine import records
from showctl.engine.common import COMMON_LOOKS, COMMON_STINGS
from showctl.engine.records import ShowEvent
from showctl.engine.show import Show
from showctl.protocol.commands import Command, Refusal, short_text, whole_number
from showctl.protocol.panels import Card
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.views import Playback, Slide

MAX_MESSAGE_CHARACTERS = 120
MAX_BREAK_MINUTES = 600


def undo(show: Show, command: Command, now: float) -> ShowEvent:
    command.arguments()
    if show.steps is None:
        raise Refusal("There is nothing to undo.")
    return records.Undone(show.steps.record.seq)


def redo(show: Show, command: Command, now: float) -> ShowEvent:
    command.arguments()
    if show.undone is None:
        raise Refusal("There is nothing to redo.")
    return records.Redone(show.undone.record.seq)


def hold(show: Show, command: Command, now: float) -> ShowEvent:
    command.arguments()
    if show.held:
        raise Refusal("The show is already on hold.")
    return records.Held()


def resume(show: Show, command: Command, now: float) -> ShowEvent:
    command.arguments()
    if not show.held and show.needs_arming:
        raise Refusal("The buzzers are waiting for 'arm'.")
    if not (show.held or show.stopped):
        raise Refusal("The show is not on hold.")
    return records.Resumed(stopped=show.needs_arming)


def slide(show: Show, command: Command, now: float) -> ShowEvent:
    kind, minutes = command.arguments("holding|break|clear|off [MINUTES]")
    match kind.casefold(), minutes:
        case "off", "":
            return records.SlideShown(None)
        case "holding", "":
            return records.SlideShown(Slide("holding"))
        case "clear", "":
            return records.SlideShown(Slide("clear"))
        case "break", "":
            return records.SlideShown(Slide("break"))
        case "break", _:
            length = whole_number(minutes, "A break's minutes", 1, MAX_BREAK_MINUTES)
            return records.SlideShown(Slide("break", ends=now + 60 * length))
    raise Refusal("Write it as: slide holding, slide break [MINUTES], slide clear or slide off")


def playable(card: Card | None) -> Card | None:
    return card if card and card.media and card.media.kind != "picture" else None


def playback_of(show: Show, card: Card | None) -> Playback | None:
    """A card's media waits at its start until somebody plays it."""
    if (card := playable(card)) is None:
        return None
    return show.playback if show.playback and show.playback.card == card.id else Playback(card.id, 0, None)


def media(show: Show, command: Command, now: float) -> ShowEvent:
    (order,) = command.arguments("play|pause|replay")
    playback = playback_of(show, show.rules.view(show.game, AUDIENCE).card)
    if playback is None:
        raise Refusal("No question with audio or video is showing.")
    position = playback.at(now)
    match order.casefold():
        case "play":
            return records.MediaCued(Playback(playback.card, position, now))
        case "pause":
            return records.MediaCued(Playback(playback.card, position, None))
        case "replay":
            return records.MediaCued(Playback(playback.card, 0, now))
    raise Refusal("Write it as: media play, media pause or media replay")


def message(show: Show, command: Command, now: float) -> ShowEvent:
    (text,) = command.arguments("[TEXT...]")
    return records.HostMessaged(short_text(text, "A message", MAX_MESSAGE_CHARACTERS))


def lock(show: Show, command: Command, now: float) -> ShowEvent:
    command.arguments()
    return records.Locked(command.verb == "lock")


def cue_names(show: Show) -> dict[str, bool]:
    """Each cue of the present game, and whether it is a sting."""
    rules = (show.play.parked or show.play).rules
    looks, stings = (*rules.looks, *COMMON_LOOKS), (*COMMON_STINGS, *rules.stings)
    return dict.fromkeys(looks, False) | dict.fromkeys(stings, True)


CONTROLS: dict[str, Callable[[Show, Command, float], ShowEvent]] = {
    "undo": undo,
    "redo": redo,
    "hold": hold,
    "resume": resume,
    "slide": slide,
    "media": media,
    "message": message,
    "lock": lock,
    "unlock": lock,
}
