"""One audio or video file, held to the controller's clock."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, QUrl
from PySide6.QtMultimedia import QMediaPlayer, QVideoFrame, QVideoSink

from graphics.media.clip import Clip
from showctl.protocol.panels import Media
from showctl.protocol.views import Playback

DRIFT_SECONDS = 0.3


class QtClip(Clip):
    def __init__(self, media: Media, clock: Callable[[], float], parent: QObject) -> None:
        super().__init__(media, parent)
        self._clock = clock
        self._playback = Playback("", 0, None)
        self._opened = self._announced = False
        self.player = QMediaPlayer(self)
        self._ending = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._ending.timeout.connect(lambda: self.follow(self._playback))
        self._newest_frame = QVideoFrame()
        self._converting = QTimer(self, singleShot=True, interval=0)
        self._converting.timeout.connect(self._convert_frame)
        sink = QVideoSink(self)
        sink.videoFrameChanged.connect(self._frame)
        self.player.setVideoSink(sink)
        self.player.mediaStatusChanged.connect(self._status)
        self.player.errorOccurred.connect(self.failed)

    def open(self) -> None:
        self.player.setSource(QUrl.fromLocalFile(self.path))

    def close(self) -> None:
        super().close()
        self._ending.stop()
        self._converting.stop()
        self.player.stop()

    def set_audio_output(self, output: QObject | None) -> None:
        if self.player.audioOutput() is not output:
            self.player.setAudioOutput(output)  # type: ignore[arg-type]

    def follow(self, playback: Playback) -> None:
        self._playback = playback
        if not self._opened:
            return
        # A player is a little behind the controller, and must not lose the last of its sound.
        if playback.finished and self.player.isPlaying() and (self.media.end is None or self._ending.isActive()):
            return
        player, wanted = self.player, round(1000 * self.media.time_in_file(playback.at(self._clock())))
        left = None if self.media.end is None else round(1000 * self.media.end) - wanted
        self._ending.stop()
        # The controller's measure of a file may be a few milliseconds less than the player's.
        ended = 0 < player.duration() <= wanted or (playback.finished and left != 0)
        if ended and player.mediaStatus() == QMediaPlayer.MediaStatus.EndOfMedia:
            return
        # The place comes first, or the start of the file would be heard. A clip at rest waits exactly at its start.
        waits = playback.since is None and not playback.position
        if abs(player.position() - wanted) > (0 if waits else 1000 * DRIFT_SECONDS):
            player.setPosition(max(0, player.duration() - 100) if ended else wanted)
        if playback.since is None or ended or left == 0:
            player.pause()
        else:
            player.play()
            if left is not None:
                self._ending.start(left)

    def _status(self, status: QMediaPlayer.MediaStatus) -> None:
        if status == QMediaPlayer.MediaStatus.LoadedMedia and not self._opened:
            self._opened = True
            self.follow(self._playback)
            if not self.player.hasVideo():
                self._announce()

    def _frame(self, frame: QVideoFrame) -> None:
        """Keeps only the newest of those that wait, or a display that was late once would fall ever further behind."""
        if frame.isValid():
            self._newest_frame = QVideoFrame(frame)
            if not self._converting.isActive():
                self._converting.start()

    def _convert_frame(self) -> None:
        frame, self._newest_frame = self._newest_frame, QVideoFrame()
        self.framed.emit(frame.toImage())
        self._announce()

    def _announce(self) -> None:
        if not self._announced:
            self._announced = True
            self.ready.emit()
