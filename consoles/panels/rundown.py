"""The evening's running order, and its clocks against the plan."""

from PySide6.QtCore import QRect

from consoles import style
from consoles.painting import RIGHT, Canvas, Painted, clock_text, cut_left, cut_right, cut_top, inset, text_width
from consoles.panels.lists import paint_panel
from consoles.shell.operator import Operator
from showctl.protocol.views import Segment, View

Clock = tuple[str, float | None, float | None]
"""Its name, the seconds that have run, and the minutes that were planned."""


def clocks(view: View, now: float) -> list[Clock]:
    assert view.crew
    crew = view.crew
    current = next((each for each in crew.rundown if each.state == "now" and not each.part), None)
    if crew.started is None:
        return [("Show", None, crew.minutes), ("Round", None, None)]
    if current is None:
        return [("Show", (crew.rundown[-1].ended or now) - crew.started, crew.minutes), ("Round", None, None)]
    show: Clock = ("Show", now - crew.started, crew.minutes)
    if current.slide:
        return [show, ("Slide", elapsed(current, now), current.minutes)]
    if view.over and current.ended is None:
        return [show, ("Break", elapsed(current, now), current.minutes)]
    is_playing = current.started is not None and current.ended is None
    return [show, ("Round", now - crew.heading_since if is_playing else None, None)]


def elapsed(segment: Segment, now: float) -> float | None:
    return None if segment.started is None else (now if segment.ended is None else segment.ended) - segment.started


def against_plan(seconds: float | None, minutes: float | None) -> str:
    if minutes is None:
        return ""
    if seconds is None:
        return f"{minutes:g} min planned"
    left = round(60 * minutes) - int(seconds)
    return f"{clock_text(abs(left))} {'left' if left >= 0 else 'OVER'}"


class Rundown(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator, self._second = operator, 0
        operator.viewed.connect(lambda: self.update())
        operator.ticked.connect(self._tick)

    def paint(self, canvas: Canvas) -> None:
        view, area, now = self._operator.view, self.rect(), self._operator.source.drawn_time()
        if view is None or view.crew is None:
            return
        for clock in clocks(view, now):
            self._paint_clock(canvas, cut_top(area, 78), clock)
            cut_top(area, 8)
        area = paint_panel(canvas, area, "Rundown")
        segments, room = view.crew.rundown, max(1, area.height() // 34)
        here = max((place for place, each in enumerate(segments) if each.state == "now"), default=len(segments))
        first = max(0, min(here - room // 2, len(segments) - room))
        for segment in segments[first : first + room]:
            self._paint_segment(canvas, cut_top(area, 34), segment, now)

    def _paint_clock(self, canvas: Canvas, whole: QRect, clock: Clock) -> None:
        name, seconds, minutes = clock
        area, plan = paint_panel(canvas, whole, name), against_plan(seconds, minutes)
        over = plan.endswith("OVER")
        canvas.text(
            QRect(area).translated(0, -24).adjusted(50, 0, 0, -18), plan, 15, style.ERROR if over else style.DIM, RIGHT
        )
        colour = style.FAINT if seconds is None else style.ERROR if over else style.TEXT
        canvas.text(area, clock_text(seconds or 0), 34, colour, weight=600)

    def _paint_segment(self, canvas: Canvas, line: QRect, segment: Segment, now: float) -> None:
        colour = {"done": style.FAINT, "skipped": style.FAINT, "now": style.ACCENT, "later": style.TEXT}[segment.state]
        if segment.state == "now":
            canvas.box(line.adjusted(-6, 1, 6, -1), style.RAISED, radius=6)
        cut_left(line, 12 if segment.part else 0)
        mark = inset(cut_left(line, 20), 3, 0)
        canvas.mark(mark, "tick" if segment.state == "done" else "arrow" if segment.state == "now" else "ring", colour)
        seconds, planned = elapsed(segment, now), f"{segment.minutes:g} min" if segment.minutes else ""
        timing = " / ".join(filter(None, ("" if seconds is None else clock_text(seconds), planned)))
        timing = "Skipped" if segment.state == "skipped" else timing
        canvas.text(cut_right(line, text_width(timing, 13) + 4), timing, 13, style.DIM, RIGHT)
        canvas.text(line, segment.title, 15, colour, weight=500 if segment.part or segment.slide else 700)

    def _tick(self) -> None:
        if (second := int(4 * self._operator.source.drawn_time())) != self._second:
            self._second = second
            self.update()
