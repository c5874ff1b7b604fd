"""One audio or video file, held to the controller's clock."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QUrl
from PySide6.QtMultimedia import QMediaPlayer, QVideoFrame, QVideoSink

from graphics.media.clip import Clip
from showctl.protocol.views import Playback

DRIFT_SECONDS = 0.3


class QtClip(Clip):
    def __init__(self, path: str, clock: Callable[[], float], parent: QObject) -> None:
        super().__init__(path, parent)
        self._clock = clock
        self._playback = Playback("", 0, None)
        self._opened = self._announced = False
        self.player = QMediaPlayer(self)
        sink = QVideoSink(self)
        sink.videoFrameChanged.connect(self._frame)
        self.player.setVideoSink(sink)
        self.player.mediaStatusChanged.connect(self._status)
        self.player.errorOccurred.connect(self.failed)

    def open(self) -> None:
        self.player.setSource(QUrl.fromLocalFile(self.path))

    def close(self) -> None:
        super().close()
        self.player.stop()

    def set_audio_output(self, output: QObject | None) -> None:
        if self.player.audioOutput() is not output:
            self.player.setAudioOutput(output)  # type: ignore[arg-type]

    def follow(self, playback: Playback) -> None:
        self._playback = playback
        if not self._opened:
            return
        player, wanted = self.player, round(1000 * playback.at(self._clock()))
        ended = 0 < player.duration() <= wanted
        if ended and player.mediaStatus() == QMediaPlayer.MediaStatus.EndOfMedia:
            return
        if playback.since is None or ended:
            player.pause()
        else:
            player.play()
        if abs(player.position() - wanted) > 1000 * DRIFT_SECONDS:
            player.setPosition(max(0, player.duration() - 100) if ended else wanted)

    def _status(self, status: QMediaPlayer.MediaStatus) -> None:
        if status == QMediaPlayer.MediaStatus.LoadedMedia and not self._opened:
            self._opened = True
            self.follow(self._playback)
            if not self.player.hasVideo():
                self._announce()

    def _frame(self, frame: QVideoFrame) -> None:
        if frame.isValid():
            self.framed.emit(frame.toImage())
            self._announce()

    def _announce(self) -> None:
        if not self._announced:
            self._announced = True
            self.ready.emit()
