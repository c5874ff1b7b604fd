"""The frame at any moment of a log."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from graphics.canvas import Canvas
from graphics.render.footage import UNPLAYABLE, Footage
from graphics.render.recording import Recording
from showctl.protocol.outputs import OutputSettings


class Camera:
    def __init__(self, recording: Recording, output: OutputSettings, size: QSize) -> None:
        self._recording = recording
        self._canvas = Canvas(output, size)
        self.picture = self._canvas.picture
        self.picture.brief(recording.theme, output)
        self._seq = 0
        self._footage: tuple[str, Footage] | None = None

    def jump_to(self, seq: int, *, settled: bool) -> None:
        self._show(seq, self._recording.records[seq - 1].time)
        if settled:
            self.picture.settle()

    def advance_to(self, time: float, last: int) -> None:
        """Moves on to this show time, showing each record up to `last` at its own time, even between frames."""
        picture = self.picture
        while self._seq < last and (due := self._recording.records[self._seq].time) <= time + 1e-9:
            picture.advance(due - picture.time, due)
            self._show(min(last, self._recording.seq_at(due)), due)
        picture.advance(time - picture.time, time)

    def draw(self) -> tuple[QImage, bool]:
        """The frame, and whether it differs from the one before."""
        self._show_video_frame()
        changed = self._canvas.stale
        return self._canvas.draw(), changed

    def _show(self, seq: int, time: float) -> None:
        self._seq = max(seq, self._seq + 1)
        self.picture.show(self._recording.view_at(self._seq), time)

    def _show_video_frame(self) -> None:
        picture, view = self.picture, self.picture.view
        assert view
        media = view.clip
        path = media.path if media and media.kind == "video" and picture.output.kind == "programme" else None
        if self._footage and self._footage[0] != path:
            self._footage[1].close()
            self._footage = None
            picture.stills.frames.clear()
        if media is None or path is None or view.playback is None or path in picture.unplayable:
            return
        try:
            self._footage = self._footage or (path, Footage(path))
            if frame := self._footage[1].frame_at(media.time_in_file(view.playback.at(picture.time))):
                picture.show_frame(path, frame)
        except UNPLAYABLE:
            picture.unplayable.add(path)
            self._recording.unplayable.add(path)
            picture.refresh()
