"""Going through the running order, and the practice and tiebreak questions in between."""

from collections.abc import Iterator
from typing import Any

from showctl.engine import records, rundown
from showctl.engine.commands.advancing import advance
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.commands.playing import why_not_between_questions, why_not_in_side_game
from showctl.engine.common import TieBroken
from showctl.engine.opening import used_by
from showctl.engine.order import Item
from showctl.engine.playback import video_started
from showctl.engine.show import Show
from showctl.engine.side_game import PRACTICE, SideGame
from showctl.engine.slides import item_label
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer

MAX_TIEBREAK_QUESTIONS = 20


def why_not_next(show: Show) -> str:
    """The rest of the time, `next` is the format's."""
    game = show.game
    if show.is_interrupted:
        return ""
    if isinstance(game, SideGame):
        return "" if game.settled else why_not_in_side_game(show)
    return "There is nothing more to show." if show.next_place is None else ""


def _next_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    if show.is_interrupted:
        yield Button(_back_label(show), "Space", primary=True)
    elif (place := show.next_place) is None:
        yield Button("Go on", "Space", primary=True)
    elif not rundown.needs_lineup(show):
        yield Button(_next_label(show, show.evening.order[place]), "Space", primary=True)
    elif show.evening.order[place].game == show.play.number:
        yield Button(_next_label(show, show.evening.order[place]))


def _back_label(show: Show) -> str:
    if show.play.parked or show.item.kind == "game":
        return "Back to the game"
    return f"Back to: {item_label(show.plan, show.item)}"


def _next_label(show: Show, item: Item) -> str:
    label = item_label(show.plan, item)
    match item.kind:
        case "standings":
            return f"Show the {label.lower()}"
        case "break":
            return "Start the break"
        case "game":
            return f"Open {label}"
    return f"Play: {label}" if show.plan.slide(item.name).has_video else f"Show: {label}"


@command(
    "next",
    "Presents whatever comes next. It never picks, arms or rules.",
    why_not=why_not_next,
    buttons=_next_buttons,
)
def go_on(show: Show) -> Iterator[Any]:
    if show.is_interrupted:
        yield records.SlideShown(None)
        return
    if show.play.parked:
        yield records.SideGameClosed()
        if show.play.parked.game.over and show.game.tiebreak_winner is not None:
            yield TieBroken(show.game.tiebreak_winner)
        return
    place = show.next_place
    assert place is not None
    item = show.evening.order[place]
    if show.plan.cues_running_order:
        yield records.Reached(place, item_label(show.plan, item), show.time)
    if item.game != show.play.number:
        yield from _next_game(show)
    elif show.game.over and not show.play.interval:
        yield records.IntervalBegan()
    if item.kind == "slide":
        yield from video_started(show, item.name)


def _next_game(show: Show) -> Iterator[Any]:
    plan, play = show.next_plan, show.play
    assert plan
    if rundown.needs_lineup(show):
        raise Refusal("Confirm who goes through first, with 'advance'.")
    carried = rundown.latest_scores(show) if plan.carry_scores else None
    used = play.used | used_by(show.game_plan, play.game)
    return rundown.opening(show.plan, play.number + 1, rundown.next_players(show), used, carried)


def why_not_skip(show: Show) -> str:
    place = None if show.slide else show.next_place
    can_skip = place is not None and show.evening.order[place].kind in ("slide", "break")
    return "" if can_skip else "GO does not lead to a slide or a break now."


def _next_name(show: Show) -> str:
    return item_label(show.plan, show.evening.order[show.next_place or 0])


@command(
    "skip-slide",
    "Leaves out the slide or break that comes next. What is on air stays.",
    why_not=why_not_skip,
    buttons=lambda show, viewer: [Button(f"Skip: {_next_name(show)}", "Ctrl+Shift+S", group="more")],
)
def skip_slide(show: Show) -> Iterator[Any]:
    assert show.next_place is not None
    yield records.Skipped(show.next_place, _next_name(show))


@command(
    "practice",
    "A buzz-in clue that neither scores nor spoils",
    why_not=lambda show: why_not_between_questions(show) if show.buzzers else "A practice needs a game with buzzers.",
    buttons=Button("Practice clue", "Ctrl+P", group="more"),
)
def practice(show: Show) -> Iterator[Any]:
    yield records.SideGameOpened("Practice", show.game.competitors, {"practice": PRACTICE})


def why_not_tiebreak(show: Show) -> str:
    shared = show.game.over and len(show.game.winners) > 1 and not show.play.interval
    return "" if shared else "A tiebreak needs a game that has just ended with several winners."


@command(
    "tiebreak",
    "After a shared win, sudden-death buzz-in questions from the spares",
    why_not=why_not_tiebreak,
    buttons=Button("Play a tiebreak", "Ctrl+B", group="more"),
    roles=NOT_HOST,
)
def tiebreak(show: Show) -> Iterator[Any]:
    game = show.game
    slots = game.tiebreak_slots(show.rules.spares(game))[:MAX_TIEBREAK_QUESTIONS]
    yield records.SideGameOpened("Tiebreak", game.winners, {slot: game.questions[slot] for slot in slots})


COMMANDS = (tiebreak, go_on, advance, skip_slide, practice)
