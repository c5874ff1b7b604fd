"""The running order as the crew see it: what is done, what is on air and what is next."""

from collections.abc import Iterator
from typing import Literal

from showctl.engine.show import Show
from showctl.engine.slides import item_label
from showctl.protocol.views import Segment, Slide

SegmentState = Literal["done", "now", "later", "skipped"]


def on_air_and_next(show: Show, slide: Slide | None) -> tuple[str, str]:
    place = next(show.places_to_come, None)
    present = item_label(show.plan, show.item)
    if show.play.parked:
        return (slide.label, show.game.title) if slide else (show.game.title, present)
    following = "" if place is None else item_label(show.plan, show.evening.order[place])
    if show.is_interrupted or (show.slide and not show.game.over):
        following = present
    return slide.label if slide else present, following


def round_began(show: Show) -> float:
    number = show.play.number
    return show.marks.get((number, "round"), show.marks.get((number, "start"), show.time))


def segments(show: Show) -> Iterator[Segment]:
    plan, play = show.plan, show.real_play
    for place, item in enumerate(show.evening.order):
        state = "skipped" if place in play.skipped else _state(place, play.place)
        since = play.reached_at if state == "now" else None
        if item.kind == "game":
            yield from _game(show, item.game, state)
        elif item.kind == "slide":
            yield Segment(item_label(plan, item), state, plan.slide(item.name).minutes, since, slide=True)
        elif item.kind == "break":
            yield Segment("Break", state, plan.games[item.game].break_minutes, since)
        elif plan.cues_running_order:
            yield Segment(item_label(plan, item), state, None, since, slide=True)
        elif item.game < len(plan.games):
            yield _between_games(show, item.game)


def _state(index: int, present: int) -> SegmentState:
    return "done" if index < present else "now" if index == present else "later"


def _between_games(show: Show, number: int) -> Segment:
    """In a show without slides, the whole time from the end of this game to the start of the next."""
    play = show.real_play
    state = "later" if number == play.number and not play.game.over else _state(number, play.number)
    began = None if state == "later" else show.marks.get((number, "end"))
    return Segment("Break", state, show.plan.games[number].break_minutes, began, show.marks.get((number + 1, "start")))


def _game(show: Show, number: int, state: SegmentState) -> Iterator[Segment]:
    play, plan = show.real_play, show.plan.games[number - 1]
    is_over = number < play.number or (number == play.number and play.game.over)
    if is_over and not (show.plan.cues_running_order and show.next_place is not None):
        state = "done"
    started = show.marks.get((number, "start"))
    yield Segment(plan.title, state, plan.minutes, started, show.marks.get((number, "end")) if is_over else None)
    if state == "now" and not is_over:
        part = play.rules.segment(play.game)
        for index, title in enumerate(play.rules.segments(play.game)):
            since = round_began(show) if index == part and started is not None else None
            was_skipped = index < part and (number, f"part {index}") not in show.marks
            yield Segment(title, "skipped" if was_skipped else _state(index, part), None, since, part=True)
