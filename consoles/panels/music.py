"""What music is playing, with the crew's levels and their fade."""

from msgspec import structs
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame, QSlider, QWidget

from consoles import style
from consoles.layouts import column, row
from consoles.painting import Canvas, Painted, cut_top
from consoles.shell.buttons import ActionButton
from consoles.shell.operator import Operator
from showctl.protocol.actions import Action
from showctl.protocol.music import TRACK_ROW, Levels

SEND_MS = 150
"""Each level that is sent becomes a record, so a drag sends only a few."""
SLIDER_STYLE = f"""
QSlider::groove {{ height: 4px; background: {style.LINE}; border-radius: 2px; }}
QSlider::sub-page {{ background: {style.SKY}; border-radius: 2px; }}
QSlider::handle {{ width: 14px; margin: -6px 0; background: {style.TEXT}; border-radius: 7px; }}
QSlider::handle:disabled, QSlider::sub-page:disabled {{ background: {style.FAINT}; }}
"""


class NowPlaying(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self.setFixedHeight(62)
        operator.viewed.connect(lambda: self.update())
        operator.status_changed.connect(lambda: self.update())

    @property
    def lines(self) -> tuple[str, str]:
        """The playlist, and its track as the display reports it."""
        view = self._operator.view
        if view is None or view.music is None or not view.music.playlist:
            return "Faded out" if view and view.music and view.music.faded else "Silence", ""
        if view.music.faded:
            return "Faded out", view.music.label
        rows = (each for section in self._operator.sections for each in section.rows)
        return view.music.label, next((each.detail for each in rows if each.label == TRACK_ROW), "Not being played")

    def paint(self, canvas: Canvas) -> None:
        area, view, (title, detail) = self.rect(), self._operator.view, self.lines
        is_faded = view and view.music and view.music.faded
        canvas.caption(cut_top(area, 22), "Music", style.DIM)
        canvas.text(cut_top(area, 22), title, 18, style.ACCENT if is_faded else style.TEXT, weight=600)
        canvas.text(area, detail, 13, style.DIM)


class LevelSlider(QSlider):
    def __init__(self, operator: Operator, sound: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(100)
        self.setPageStep(5)
        self._operator, self._sound = operator, sound
        self._action: Action | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(f"Level of {sound}")
        self.setStyleSheet(SLIDER_STYLE)
        self._sending = QTimer(self, singleShot=True, interval=SEND_MS)
        self._sending.timeout.connect(self._send)
        self.actionTriggered.connect(lambda: self._sending.isActive() or self._sending.start())

    def show_level(self, levels: Levels, actions: tuple[Action, ...]) -> None:
        self._action = next((each for each in actions if each.words == ("level", self._sound)), None)
        self.setEnabled(self._operator.source.live and self._action is not None)
        if not (self.isSliderDown() or self._sending.isActive()):
            self.setValue(getattr(levels, self._sound))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel, so that a brush of the touchpad does not change what the room hears."""
        event.ignore()

    def _send(self) -> None:
        if self._action:
            self._operator.send(self._action, [str(self.value())])


class MusicPanel(QFrame):
    """It is hidden in a show without music."""

    def __init__(self, operator: Operator, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("kind", "panel")
        self._operator = operator
        self.now_playing, self.fade = NowPlaying(operator), ActionButton(operator, height=32, size=14)
        self.sliders = {sound: LevelSlider(operator, sound) for sound in structs.asdict(Levels())}
        layout = column(self.now_playing, gap=3)
        for sound, slider in self.sliders.items():
            name, figure = style.label(sound.capitalize(), "dim"), style.label("0")
            for label, width in ((name, 44), (figure, 26)):
                label.setFont(style.font(13))
                label.setFixedWidth(width)
            figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            slider.valueChanged.connect(figure.setNum)
            layout.addLayout(row(name, slider, figure, grow=slider, gap=4))
        layout.addSpacing(3)
        layout.addWidget(self.fade)
        layout.setContentsMargins(12, 6, 12, 10)
        self.setLayout(layout)
        self.hide()
        operator.viewed.connect(self._show)

    def _show(self) -> None:
        view = self._operator.view
        self.setVisible(bool(view and view.music))
        if view and view.music:
            fades = (each for each in view.actions if each.words[0] in ("fade-all", "fade-in"))
            self.fade.offer_or_hide(next(fades, None))
            for slider in self.sliders.values():
                slider.show_level(view.music.levels, view.actions)
