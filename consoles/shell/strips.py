"""The lines that run across every console: the header, the prompt and the status line."""

from math import ceil
from time import monotonic

from PySide6.QtCore import QRect

from consoles import style
from consoles.painting import (
    CENTRE,
    RIGHT,
    Canvas,
    Painted,
    clock_text,
    cut_left,
    cut_right,
    cut_top,
    inset,
    text_width,
)
from consoles.shell.operator import Operator
from showctl.protocol.panels import Timer
from showctl.protocol.views import Step, View

MESSAGE_SECONDS = 6
LOW_TIME_SECONDS = 3
KEYBOARD_ELSEWHERE = "Another window has the keyboard. Click here."
SLIDES = {"holding": "Holding slide on", "break": "Break", "clear": "Display cleared"}


def history(view: View | None) -> list[Step]:
    """The latest steps, with the changes of players and questions among them, newest first."""
    steps = {step.seq: step for step in (*view.crew.changes, *view.crew.history)} if view and view.crew else {}
    return [steps[seq] for seq in sorted(steps, reverse=True)]


def slide_progress(view: View, now: float) -> str:
    """How far the slide's video or countdown has come."""
    slide, playback = view.slide, view.playback
    if slide and slide.video and playback:
        if playback.since is None:
            return "Video ended" if playback.finished else "Video paused" if playback.position else "Video ready"
        if slide.video_seconds is None:
            return "Video playing"
        return f"Video: {clock_text(max(0, ceil(slide.video_seconds - playback.at(now))))} left"
    if slide is None or slide.ends is None:
        return ""
    left = clock_text(ceil(slide.ends - now))
    return "Time is up" if slide.ends <= now else f"Back in {left}" if slide.kind == "break" else f"{left} left"


class ShowHeader(Painted):
    """Where we are in the show, and the marks that change what everything else means."""

    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self.setMinimumSize(120, 44)
        operator.viewed.connect(lambda: self.update())

    @property
    def marks(self) -> list[str]:
        view = self._operator.view
        if view is None:
            return []
        marks = (
            not view.actions and "View only",
            view.rehearsal and "Rehearsal",
            view.held and "On hold",
            view.music and view.music.faded and "Music faded out",
            view.slide and SLIDES.get(view.slide.kind, "Slide on air"),
        )
        return [mark.upper() for mark in marks if mark]

    def paint(self, canvas: Canvas) -> None:
        view, area = self._operator.view, inset(self.rect(), 4, 0)
        if view is None:
            return
        top = cut_top(area, area.height() * 4 // 10)
        for mark in self.marks:
            chip = cut_left(top, min(top.width(), text_width(mark, 13, 700) + 16))
            canvas.box(chip, style.ACCENT, radius=4)
            canvas.caption(chip, mark, style.BACKGROUND, CENTRE)
            cut_left(top, 6)
        if not self.marks:
            canvas.caption(
                top, view.role if view.stage.heading == view.title else f"{view.role} · {view.title}", style.DIM
            )
        heading = slide.label if (slide := view.slide_in_front) else view.stage.heading
        canvas.text(area, heading or view.title, 28, weight=600)


class Prompt(Painted):
    """What to say or do next, and the clock. While disconnected neither can be trusted, so the warning stands here."""

    def __init__(self, operator: Operator, height: int, size: int) -> None:
        super().__init__()
        self._operator, self._size = operator, size
        self.setFixedHeight(height)
        operator.viewed.connect(lambda: self.update())
        operator.status_changed.connect(lambda: self.update())
        operator.ticked.connect(self._tick)

    @property
    def warning(self) -> str:
        operator = self._operator
        if operator.source.live:
            return ""
        if operator.view is None:
            return operator.rejection or "Waiting for the show to open…"
        return f"NOT CONNECTED. {operator.rejection or 'The show is not responding. Controls are off until it does.'}"

    def paint(self, canvas: Canvas) -> None:
        view, area = self._operator.view, inset(self.rect(), 16, 2)
        canvas.box(self.rect(), style.RED if self.warning and view else style.PANEL)
        if self.warning or view is None:
            canvas.text(area, self.warning, self._size, weight=700)
            return
        canvas.box(QRect(0, 0, 5, self.height()), style.ACCENT, radius=2)
        now = self._operator.source.drawn_time()
        progress = slide_progress(view, now)
        if view.timer and not (progress and view.timer.since is None):
            self._paint_timer(canvas, cut_right(area, 170), view.timer, now)
        elif progress:
            canvas.text(cut_right(area, 190), progress, self._size, align=RIGHT, weight=600)
        if not view.actions and self._operator.source.stopped_at is not None:
            canvas.text(area, "Not live. This is where the game stopped.", self._size, style.DIM)
        elif view.actions or not view.stage.prompt:
            canvas.text(area, view.stage.prompt, self._size, style.ACCENT, weight=600)
        else:
            canvas.text(area, f"View only. The prompt is: {view.stage.prompt}", self._size, style.DIM)

    def _paint_timer(self, canvas: Canvas, area: QRect, timer: Timer, now: float) -> None:
        left = timer.remaining(now)
        colour = style.DIM if timer.since is None else style.ERROR if left <= LOW_TIME_SECONDS else style.TEXT
        figure = str(ceil(left)) if left <= 99 else clock_text(ceil(left))
        canvas.text(cut_right(area, 58), figure, area.height() * 3 // 4, colour, RIGHT, 700)
        area = inset(area, 6, area.height() // 2 - 15)
        canvas.caption(cut_top(area, 22), "Stopped" if timer.since is None else timer.label, style.DIM, RIGHT)
        canvas.box(area, style.RAISED, radius=3)
        canvas.box(cut_right(area, round(area.width() * min(1, left / (timer.seconds or 1)))), colour, radius=3)

    def _tick(self) -> None:
        if (view := self._operator.view) and (view.timer or view.slide):
            self.update()


class StatusLine(Painted):
    """The buzz order or the last step at a glance. A refusal or a warning takes its place, just above the buttons."""

    def __init__(self, operator: Operator, height: int) -> None:
        super().__init__()
        self.message = self.warning = ""
        self.has_lost_keyboard = False
        self._operator, self._refused, self._since = operator, False, 0.0
        self.setFixedHeight(height)
        operator.viewed.connect(lambda: self.update())
        operator.buzzers.owners_changed.connect(self.update)
        operator.told.connect(self._tell)
        operator.sent.connect(lambda: self._tell("", False))
        operator.ticked.connect(self._tick)

    @property
    def race(self) -> list[str]:
        """The latest question's buzz order, until the show has moved on to a new round or the Final."""
        view = self._operator.view
        if view is None or view.crew is None or (view.stage.banner and not view.stage.card and not view.stage.dice):
            return []
        return [finish.text for finish in view.crew.race]

    @property
    def keys(self) -> str:
        """Which keys buzz, if the keyboard is anybody's buzzer."""
        owners = "  ·  ".join(f"{key} {name}" for key, name in self._operator.buzzers.owners)
        return f"Keys that buzz:  {owners}" if owners and self._operator.source.live else ""

    def warn(self, warning: str) -> None:
        if warning != self.warning:
            self.warning = warning
            self.update()

    def paint(self, canvas: Canvas) -> None:
        view, area, size = self._operator.view, inset(self.rect(), 12, 0), self.height() * 55 // 100
        if self.message or self.warning:
            canvas.box(self.rect(), style.RED if self.message and self._refused else style.CAUTION, radius=6)
            canvas.text(area, self.message or self.warning, size, weight=600)
            return
        if self.has_lost_keyboard:
            place = cut_right(area, min(text_width(KEYBOARD_ELSEWHERE, size, 600) + 24, area.width() // 2))
            canvas.box(place, style.CAUTION, radius=6)
            canvas.text(place, KEYBOARD_ELSEWHERE, size, align=CENTRE, weight=600)
        if view and self.race:
            canvas.caption(cut_left(area, 90), "Buzz order", style.DIM)
            self._paint_race(canvas, area, view, size)
        else:
            if (keys := self.keys) and not self.has_lost_keyboard:
                place = cut_right(area, min(text_width(keys, size, 600), area.width() * 3 // 5))
                canvas.text(place, keys, size, style.SKY, RIGHT, 600)
            if steps := history(view):
                canvas.caption(cut_left(area, 90), "Last step", style.DIM)
                canvas.text(area, steps[0].label, size, style.DIM)

    def _paint_race(self, canvas: Canvas, area: QRect, view: View, size: int) -> None:
        assert view.crew
        for place, finish in enumerate(view.crew.race):
            width = text_width(finish.text, size, 600) + 20
            if place and width > area.width() - 70:
                canvas.text(area, f"+{len(view.crew.race) - place} more", 15, style.DIM)
                return
            chip, won = inset(cut_left(area, min(width, area.width() - 70) + 6), 3, 1), finish.outcome == "won"
            fair = finish.outcome in ("beaten", "tied")
            canvas.box(chip, style.TEXT if won else style.PANEL, radius=6)
            colour = style.BACKGROUND if won else style.TEXT if fair else style.WARNING
            canvas.text(chip, finish.text, size, colour, CENTRE, 600)

    def _tell(self, message: str, refused: bool) -> None:
        self.message, self._refused, self._since = message, refused, monotonic()
        self.update()

    def _tick(self) -> None:
        if self.message and monotonic() - self._since > MESSAGE_SECONDS:
            self._tell("", False)
