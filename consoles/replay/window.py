"""The replay's picture, its transport and its steps."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from consoles import style
from consoles.layouts import column, row
from consoles.painting import clock_text
from consoles.replay.scrubber import Scrubber
from consoles.replay.steps import Steps
from consoles.windows import ROLES, make_console
from graphics.preview import Preview
from graphics.source import ShowSource
from showctl.protocol.base import Message
from showctl.protocol.messages import Reply
from showctl.protocol.replay import ReplayMoved, ReplayOpened

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
STEPS_WIDTH = 440


class ReplayWindow(QWidget):
    def __init__(self, connect: Callable[[str], ShowSource]) -> None:
        """`connect` gives the show as a role sees it."""
        super().__init__()
        self._connect, self._sources = connect, list[ShowSource]()
        self.consoles: dict[str, QWidget] = {}
        self._opened = ReplayOpened("", 1, 0, (), "")
        self._moved = ReplayMoved(1, 0, 0, False, 1)
        self._sought: int | None = None
        """Where the replay has been sent, until it is there. Only one seek is on its way at a time."""
        self._control = self._open_source("producer")
        self._title, self._clock = style.label("Replay", "title"), style.label("", "dim")
        self._trouble, self._time_of_day = style.label("", "warning", wrap=True), style.label()
        self._step_name = style.label()
        for name in (self._title, self._step_name):
            name.setMinimumWidth(1)
        self._time_of_day.setFont(style.font(22, 600))
        self._scrubber, self._steps, self._speed = Scrubber(), Steps(), QComboBox()
        self._play = _button("Pause", self._toggle, "Space", primary=True)
        self._play.setMinimumWidth(130)
        self._speed.setAccessibleName("Speed")
        self._speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for speed in SPEEDS:
            self._speed.addItem(f"{speed:g}×", float(speed))
        self._arrange()
        self._speed.activated.connect(self._set_speed)
        self._scrubber.sliderMoved.connect(self._seek)
        self._steps.chosen.connect(self._seek)
        self._control.received.connect(self._receive)
        self._control.answered.connect(self._answered)
        self._control.live_changed.connect(self._show_connection)
        self._show_connection(self._control.live)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.resize(1320, 700)

    def _arrange(self) -> None:
        preview = Preview(self._open_source("audience"))
        back, on = (
            _button("‹  Step", partial(self._step, -1), "Left"),
            _button("Step  ›", partial(self._step, 1), "Right"),
        )
        consoles = [_button(role.title(), partial(self._open_console, role)) for role in ROLES]
        heading = row(self._title, style.label("Open a console:", "dim"), *consoles, grow=self._title)
        transport = row(back, self._play, on, self._speed, None, self._clock, self._time_of_day, gap=12)
        left = column(heading, self._trouble, preview, self._step_name, self._scrubber, transport, grow=preview)
        self._steps.setFixedWidth(STEPS_WIDTH)
        self.setLayout(row(left, self._steps, grow=left, gap=14, margin=14))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Space if not event.isAutoRepeat():
                self._toggle()
            case Qt.Key.Key_Left | Qt.Key.Key_Up:
                self._step(-1)
            case Qt.Key.Key_Right | Qt.Key.Key_Down:
                self._step(1)
            case Qt.Key.Key_Home:
                self._seek(1)
            case Qt.Key.Key_End:
                self._seek(self._opened.records)

    def closeEvent(self, event: QCloseEvent) -> None:
        for console in self.consoles.values():
            console.close()
        for source in self._sources:
            source.close()

    def _open_source(self, role: str) -> ShowSource:
        self._sources.append(source := self._connect(role))
        return source

    def _open_console(self, role: str) -> None:
        if role not in self.consoles:
            audience_source = self._open_source("audience") if role == "producer" else None
            self.consoles[role] = make_console(role, self._open_source(role), audience_source)
        self.consoles[role].show()
        self.consoles[role].raise_()

    def _order(self, *words: object) -> None:
        self._control.submit(("replay", *map(str, words)))

    def _toggle(self) -> None:
        self._order("pause" if self._moved.playing else "play")

    def _set_speed(self) -> None:
        self._order("speed", self._speed.currentData())

    def _step(self, direction: int) -> None:
        """Seeks the next or the previous step, past the presses and notes in between."""
        steps = [1, *(chapter.seq for chapter in self._opened.chapters), self._opened.records]
        here = self._sought or self._moved.seq
        index = bisect_right(steps, here) if direction > 0 else bisect_left(steps, here) - 1
        if self._moved.playing:
            self._order("pause")
        self._seek(steps[min(max(index, 0), len(steps) - 1)])

    def _seek(self, seq: int) -> None:
        waiting, self._sought = self._sought, seq
        if waiting is None:
            self._order("seek", seq)

    def _answered(self, words: tuple[str, ...], reply: Reply) -> None:
        if words[1] == "seek":
            wanted, self._sought = self._sought, None
            if wanted and str(wanted) != words[2]:
                self._seek(wanted)
        self._warn(reply.refusal)

    def _receive(self, message: Message) -> None:
        if isinstance(message, ReplayOpened):
            self._opened = message
            self._title.setText(f"Replay: {message.title}")
            self.setWindowTitle(f"Replay · {message.title}")
            self._scrubber.corrections = [chapter.seq for chapter in message.chapters if chapter.correction]
            self._scrubber.setMaximum(message.records)
            self._steps.list_all(message.chapters)
            self._warn("")
        elif isinstance(message, ReplayMoved):
            self._show_place(message)

    def _show_place(self, moved: ReplayMoved) -> None:
        if self._speed.findData(moved.speed) < 0:
            self._speed.addItem(f"{moved.speed:g}×", moved.speed)
        if not self._speed.view().isVisible():
            self._speed.setCurrentIndex(self._speed.findData(moved.speed))
        self._moved, opened = moved, self._opened
        self._play.setText("Pause" if moved.playing else "Play again" if moved.seq == opened.records else "Play")
        self._clock.setText(f"Record {moved.seq:,} · {clock_text(moved.time)} of {clock_text(opened.duration)}")
        self._time_of_day.setText(f"{datetime.fromtimestamp(moved.wall):%H:%M:%S}")
        self._steps.follow(moved.seq)
        passed = bisect_right(opened.chapters, moved.seq, key=lambda chapter: chapter.seq)
        self._step_name.setText(opened.chapters[passed - 1].label if passed else "The start")
        if not self._scrubber.isSliderDown() and self._sought is None:
            self._scrubber.setValue(moved.seq)

    def _show_connection(self, live: bool) -> None:
        for control in (self._play, self._speed, self._scrubber, self._steps):
            control.setEnabled(live)
        self._warn("" if live else "Waiting for the replay…")

    def _warn(self, text: str) -> None:
        self._trouble.setText(text or self._opened.damage)
        self._trouble.setVisible(bool(self._trouble.text()))


def _button(text: str, action: Callable[[], object], key: str = "", *, primary: bool = False) -> QPushButton:
    """Makes a button that never takes the focus, or Space would click it as well."""
    made = style.button(text, primary=primary)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setToolTip(key and f"Key: {key}")
    made.clicked.connect(lambda: action())
    return made
