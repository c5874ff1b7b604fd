"""Loads a game's media ahead, and plays the open question's."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from graphics.media.multimedia import multimedia_fault
from graphics.media.stills import MAX_IMAGE_SIZE, is_picture
from graphics.picture import Picture
from graphics.source import ShowSource
from showctl.protocol.panels import Media
from showctl.protocol.views import View

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioOutput

    from graphics.media.clip import Clip

SCOUT_PATIENCE_MS = 10_000


class Projector(QObject):
    changed = Signal()

    def __init__(self, feed: ShowSource, picture: Picture) -> None:
        super().__init__(picture)
        self.clip: Clip | None = None
        self._feed, self._picture = feed, picture
        self._shows = picture.output.kind == "programme"
        self._audio: QAudioOutput | None = None
        self._media: tuple[Media, ...] = ()
        self._unreadable: list[str] = []
        self._posters: dict[str, QImage] = {}
        self._to_scout: list[str] = []
        self._scout: Clip | None = None
        self._patience = QTimer(self, singleShot=True, interval=SCOUT_PATIENCE_MS)
        self._patience.timeout.connect(self._scout_next)
        feed.viewed.connect(self._follow)
        if feed.view:
            self._follow(feed.view)

    @property
    def faults(self) -> list[str]:
        bad = {*self._unreadable, *self._picture.unplayable}
        names = [Path(media.path).name for media in self._media if media.path in bad]
        return [f"These files cannot be shown, so their questions will be text: {', '.join(names)}."] if names else []

    def listen(self, output: "QAudioOutput | None") -> None:
        self._audio = output
        if self._feed.view:
            self._follow(self._feed.view)

    def load_ahead(self, media: tuple[Media, ...]) -> None:
        """Clips are opened one at a time, for a first frame to keep and to learn early that one will not play."""
        if media == self._media or not self._shows:
            return
        self._media = media
        pictures = [each.path for each in media if each.kind == "picture"]
        self._unreadable = [path for path in pictures if not is_picture(path)]
        self._picture.stills.load_ahead(pictures)
        self._picture.unplayable.clear()
        self._posters.clear()
        self._picture.stills.frames.clear()
        self._to_scout = [each.path for each in media if each.kind != "picture"]
        self._scout_next()

    def _open(self, path: str) -> "Clip | None":
        if multimedia_fault():
            self._give_up(path)
            return None
        from graphics.media.clip import Clip

        clip = Clip(path, self._feed.show_time, self)
        clip.failed.connect(lambda: self._give_up(path))
        QTimer.singleShot(0, clip, clip.open)
        return clip

    def _give_up(self, path: str) -> None:
        self._picture.unplayable.add(path)
        self._picture.refresh()
        self.changed.emit()

    def _scout_next(self) -> None:
        if self._scout:
            self._scout.close()
        self._scout = None
        self._patience.stop()
        while self._to_scout and self._scout is None:
            self._scout = self._open(self._to_scout.pop(0))
        if scout := self._scout:
            scout.framed.connect(lambda frame: self._keep_poster(scout.path, frame))
            scout.ready.connect(self._scout_next)
            scout.failed.connect(self._scout_next)
            self._patience.start()

    def _keep_poster(self, path: str, frame: QImage) -> None:
        self._posters[path] = frame.scaled(MAX_IMAGE_SIZE, Qt.AspectRatioMode.KeepAspectRatio)
        self._picture.stills.frames.setdefault(path, self._posters[path])

    def _follow(self, view: View) -> None:
        card, frames = view.stage.card, self._picture.stills.frames
        media = card.media if card and view.playback and not view.slide else None
        wanted = media.path if media and (self._audio or (self._shows and media.kind == "video")) else None
        if self.clip and self.clip.path != wanted:
            self.clip.close()
            frames.pop(self.clip.path, None)
            if self.clip.path in self._posters:
                frames[self.clip.path] = self._posters[self.clip.path]
            self.clip = None
        if wanted and self.clip is None and wanted not in self._picture.unplayable:
            self.clip = self._open(wanted)
            if self.clip and self._shows:
                self.clip.framed.connect(lambda frame: self._picture.show_frame(wanted, frame))
        if self.clip and view.playback:
            self.clip.listen(self._audio)
            self.clip.follow(view.playback)
