"""Loads a game's media ahead, and plays that of the open question or the slide."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from graphics.media.clip import Clip
from graphics.media.levels import Level, Levels
from graphics.media.multimedia import multimedia_fault
from graphics.media.stills import MAX_IMAGE_SIZE, is_picture
from graphics.picture import Picture
from graphics.source import ShowSource
from showctl.protocol.panels import Media
from showctl.protocol.views import View

PROBE_TIMEOUT_MS = 10_000


class Projector(QObject):
    changed = Signal()
    gain_changed = Signal(float)

    def __init__(self, source: ShowSource, picture: Picture) -> None:
        super().__init__(picture)
        self.clip: Clip | None = None
        self.louder: Clip | None = None
        """The sound of `clip`, where that is too quiet as it is."""
        self._levels, self._level = Levels(self), Level()
        self._levels.measured.connect(self._catch_up)
        self._source, self._picture = source, picture
        self._shows_clips = picture.output.kind == "programme"
        self._audio: QObject | None = None
        self._media: dict[Media, None] = {}
        self._clips: list[Media] = []
        self._unreadable: set[str] = set()
        self._first_frames: dict[Media, QImage] = {}
        self._to_probe: list[Media] = []
        self._probe: Clip | None = None
        self._probe_timeout = QTimer(self, singleShot=True, interval=PROBE_TIMEOUT_MS)
        self._probe_timeout.timeout.connect(self._probe_next)
        source.viewed.connect(self._follow)
        self._catch_up()

    @property
    def faults(self) -> list[str]:
        bad = self._unreadable | self._picture.unplayable
        names = [media.file.name for media in self._media if media.path in bad]
        fault = f"These files cannot be shown, so their questions or slides will be text: {', '.join(names)}."
        return [fault] if names else []

    def set_audio_output(self, output: QObject | None) -> None:
        self._audio = output
        self._levels.measure(self._clips if output else ())
        self._catch_up()

    def load_ahead(self, media: tuple[Media, ...]) -> None:
        """Reads the pictures, and opens each new clip once: for its first frame, and to learn early if it fails."""
        self._clips = [each for each in media if each.path and each.kind != "picture"]
        self._levels.measure(self._clips if self._audio else ())
        here = dict.fromkeys(each for each in media if each.path and (self._shows_clips or each.kind == "picture"))
        if here == self._media or self._picture.output.kind == "podium":
            return
        for gone in self._media.keys() - here:
            self._forget(gone)
        new, self._media = [each for each in here if each not in self._media], here
        self._unreadable.update(each.path for each in new if each.kind == "picture" and not is_picture(each.path))
        self._picture.stills.enlarge(each.path for each in here if each.full_screen)
        self._picture.stills.load_ahead(each.path for each in here if each.kind == "picture")
        self._to_probe += (each for each in new if each.kind != "picture")
        if self._probe is None:
            self._probe_next()

    def _catch_up(self) -> None:
        if self._source.view:
            self._follow(self._source.view)

    def _forget(self, media: Media) -> None:
        path = media.path
        self._unreadable.discard(path)
        self._picture.unplayable.discard(path)
        self._picture.stills.forget(path)
        self._first_frames.pop(media, None)
        self._to_probe = [each for each in self._to_probe if each != media]

    def _open(self, media: Media) -> Clip:
        if multimedia_fault():
            clip = Clip(media, self)
        else:
            from graphics.media.qt_clip import QtClip  # It imports Qt Multimedia.

            clip = QtClip(media, self._source.show_time, self)
        clip.failed.connect(lambda: self._mark_unplayable(media.path))
        QTimer.singleShot(0, clip, clip.open)
        return clip

    def _mark_unplayable(self, path: str) -> None:
        self._picture.unplayable.add(path)
        self._picture.refresh()
        self.changed.emit()

    def _probe_next(self) -> None:
        if self._probe:
            self._probe.close()
        self._probe = None
        self._probe_timeout.stop()
        if self._to_probe:
            probe = self._probe = self._open(self._to_probe.pop(0))
            probe.framed.connect(lambda frame: self._keep_first_frame(probe.media, frame))
            probe.ready.connect(self._probe_next)
            probe.failed.connect(self._probe_next)
            self._probe_timeout.start()

    def _keep_first_frame(self, media: Media, frame: QImage) -> None:
        self._first_frames[media] = frame.scaled(MAX_IMAGE_SIZE, Qt.AspectRatioMode.KeepAspectRatio)
        self._picture.stills.frames.setdefault(media.path, self._first_frames[media])

    def _follow(self, view: View) -> None:
        media, frames = view.clip, self._picture.stills.frames
        wanted = media if media and (self._audio or (self._shows_clips and media.kind == "video")) else None
        if self.clip and self.clip.media != wanted:
            self.clip.close()
            frames.pop(self.clip.path, None)
            if self.clip.media in self._first_frames:
                frames[self.clip.path] = self._first_frames[self.clip.media]
            self.clip = None
            self._level_sound(None)
        if wanted and self.clip is None and wanted.path not in self._picture.unplayable:
            # Two questions may play different parts of one file.
            if wanted in self._first_frames:
                self._picture.show_frame(wanted.path, self._first_frames[wanted])
            self.clip = self._open(wanted)
            if self._shows_clips:
                self.clip.framed.connect(lambda frame: self._picture.show_frame(wanted.path, frame))
            self._level_sound(wanted)
        if self.clip and view.playback:
            # A level never changes in the middle of a clip.
            if view.playback.since is None:
                self._level_sound(wanted)
            self.clip.set_audio_output(None if self.louder else self._audio)
            self.gain_changed.emit(self._level.gain)
            self.clip.follow(view.playback)
            if self.louder:
                self.louder.set_audio_output(self._audio)
                self.louder.follow(view.playback)

    def _level_sound(self, media: Media | None) -> None:
        if (level := self._levels.of(media) if media else Level()) != self._level:
            if self.louder:
                self.louder.close()
            self._level, self.louder = (
                level,
                self._open(Media(level.louder_copy, "audio")) if level.louder_copy else None,
            )
