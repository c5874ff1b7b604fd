"""Sets where a clip starts and ends, by its waveform or by typing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from consoles import style
from consoles.launcher.media.overview import Overview
from consoles.launcher.media.waveform import Waveform
from consoles.launcher.widgets import text_field
from consoles.layouts import column, row
from showctl.offline import read_seconds


def clock_text(seconds: float) -> str:
    """Such as `1:05.5`."""
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}".removesuffix("0")


class Trimmer(QWidget):
    trimmed = Signal(float, object)
    """The start, and the end or None for the file's own."""
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.waveform = Waveform()
        self.waveform.moved.connect(lambda: self._show_times(*self._dragged))
        self.waveform.settled.connect(lambda: self.trimmed.emit(*self._dragged))
        self._start = 0.0
        self._end: float | None = None
        self.start_field, self.end_field = self._time_field("Start"), self._time_field("End")
        self._length = style.label(kind="dim")
        self.controls = row(self.start_field, style.label("to", "dim"), self.end_field, self._length, None, gap=6)
        self.setLayout(column(self.waveform, self.controls, gap=6))

    def show_part(self, overview: Overview, start: float, end: float | None) -> None:
        self._start, self._end = start, end
        self.waveform.show_part(overview, start, end)
        self._show_times(start, end)

    @property
    def _dragged(self) -> tuple[float, float | None]:
        waveform = self.waveform
        if not waveform.overview.seconds:
            return self._start, self._end
        return waveform.start, None if waveform.end >= waveform.overview.seconds else waveform.end

    def _time_field(self, name: str) -> QLineEdit:
        made = text_field("", lambda text: self._take_typed(text, is_end=name == "End"), name)
        made.setAccessibleName(name)
        made.setFixedWidth(72)
        return made

    def _show_times(self, start: float, end: float | None) -> None:
        last = end or round(self.waveform.overview.seconds, 1)
        self.start_field.setText(clock_text(start))
        self.end_field.setText(clock_text(last) if last else "")
        self._length.setText(f"{last - start:.1f} s" if last > start else "")

    def _take_typed(self, text: str, *, is_end: bool) -> None:
        whole = self.waveform.overview.seconds
        try:
            typed = read_seconds(text)
            start, end = (self._start, typed) if is_end else (typed or 0.0, self._end)
            if whole and start >= whole:
                raise ValueError(f"The clip is only {clock_text(whole)} long.")
            if end is not None and end <= start:
                raise ValueError("The end must be after the start.")
        except ValueError as error:
            self._show_times(self._start, self._end)
            self.refused.emit(str(error))
        else:
            self.trimmed.emit(start, None if end and whole and end >= whole else end)
