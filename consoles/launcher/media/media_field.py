"""One picture, sound or video: dropped, pasted or chosen, then trimmed and placed."""

from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPixmap

from consoles import style
from consoles.launcher.media.audition import PlayButton
from consoles.launcher.media.intake import KIND_NAMES, Intake, Source
from consoles.launcher.media.overview import THUMBNAIL, Overview, read_overview, read_thumbnail
from consoles.launcher.media.trimmer import Trimmer, clock_text
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, ShortenedLabel, choose_file, paragraph, push_button
from consoles.layouts import column, holder, row
from showctl.protocol.panels import Media

LAYOUTS = {False: "Beside the text", True: "Full screen"}
_reader = ThreadPoolExecutor(1, "media fields")
"""Apart from the launcher's tasks, so that a long clip never holds up a save."""


@lru_cache(32)
def _overview(path: str, sha256: str) -> Overview | None:
    return read_overview(path)


class MediaField(Intake):
    changed = Signal(object)
    """The user's new `Media`, or None. Its `hint` is the path to save."""
    added_late = Signal(object, object)
    """A subject and its new `Media`, in place of `changed`, if the field moved to another subject during the copy."""
    _read = Signal(object, object, object)

    def __init__(
        self,
        show_folder: Path,
        tasks: Tasks,
        kinds: Collection[str] = tuple(KIND_NAMES),
        *,
        trim: bool = True,
        layout: bool = True,
    ) -> None:
        super().__init__(show_folder, tasks, kinds)
        self.media: Media | None = None
        self._subject: object = None
        self._trims, self._lays_out = trim, layout
        self._overview = Overview()
        self._read.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        prompt = paragraph(f"Drop a {self.wanted}", "dim")
        buttons = push_button("Paste", self.paste, tone="quiet"), push_button("Choose…", self._choose)
        self._empty = holder(row(prompt, *buttons, grow=prompt, gap=4))
        self.thumbnail, self._name = style.label(), ShortenedLabel()
        self.thumbnail.setFixedSize(THUMBNAIL)
        self.thumbnail.setAlignment(Qt.AlignmentFlag.AlignCenter)
        replace = push_button("Replace…", self._choose, tone="quiet")
        remove = push_button("Remove", lambda: self._change(None), tone="quiet")
        self._heading = holder(row(self.thumbnail, self._name, row(replace, remove, gap=0), grow=self._name))
        self.trimmer = Trimmer()
        self.trimmer.trimmed.connect(lambda start, end: self._amend(start=start, end=end))
        self.trimmer.refused.connect(lambda text: self.say(text, "error"))
        self._play = PlayButton(tasks, self._sound)
        self._play.progressed.connect(self._show_playhead)
        self.trimmer.controls.addWidget(self._play)
        self.layout_menu = Menu(LAYOUTS, False, lambda full: self._amend(full_screen=full or None))
        self.layout_menu.setAccessibleName("Layout")
        self.setLayout(
            column(self._empty, self._heading, self.trimmer, self.layout_menu, self.message, gap=6, margin=8)
        )
        self._draw()

    def set_media(self, media: Media | None, subject: object = None) -> None:
        """Shows this media, and emits nothing. `subject` is whatever the owner knows its question or slide by."""
        before, self.media = self.media, media
        if subject != self._subject or media != before:
            self.say("")
        self._subject = subject
        if media == before:
            return
        self._play.stop()
        if not (media and before and media.file == before.file):
            self._overview = Overview()
            self.thumbnail.clear()
        if media and media.kind != "audio":
            size = THUMBNAIL * self.devicePixelRatio()
            self._read_apart(media, lambda: read_thumbnail(media, size), self._show_thumbnail)
        if media and media.kind != "picture" and not self._overview.seconds:
            self._read_apart(media, lambda: _overview(media.path, media.sha256), self._show_overview)
        self._draw()

    def add(self, sources: Sequence[Source]) -> None:
        if len(sources) > 1:
            self.say(f"That is {len(sources)} files. Add one {self.wanted} here.", "error")
            return
        subject, full_screen = self._subject, self.media.full_screen if self.media else None

        def place(added: list[Media]) -> None:
            media = structs.replace(added[0], full_screen=None if added[0].kind == "audio" else full_screen)
            if subject == self._subject:
                self._change(media)
            else:
                self.added_late.emit(subject, media)

        self.copy_in(sources, place)

    def _choose(self) -> None:
        if path := choose_file(self, f"Choose a {self.wanted}", self.show_folder, self.file_filter):
            self.add([path])

    def _amend(self, **changes: Any) -> None:
        if self.media:
            self._change(structs.replace(self.media, **changes))
            self._draw()

    def _change(self, media: Media | None) -> None:
        if media != self.media:
            self.set_media(media, self._subject)
            self.changed.emit(media)

    def _sound(self) -> Iterable[Any]:
        from graphics.sound.loudness import levelled  # NumPy is slow to import.

        return levelled(self.media) if self.media else ()

    def _show_playhead(self, played: float | None) -> None:
        self.trimmer.waveform.show_playhead(self.media.time_in_file(played) if self.media and played else None)

    def _draw(self) -> None:
        media = self.media
        style.restyle(self, "filled", media is not None)
        self._empty.setVisible(media is None)
        self._heading.setVisible(media is not None)
        self.trimmer.setVisible(bool(media and self._trims and media.kind != "picture"))
        self.layout_menu.setVisible(bool(media and self._lays_out and media.kind != "audio"))
        if media:
            self.thumbnail.setVisible(media.kind != "audio")
            self._name.setText(media.file.name)
            self.layout_menu.offer(LAYOUTS, bool(media.full_screen))
            self.trimmer.show_part(self._overview, media.start, media.end)

    def _read_apart(self, media: Media, read: Callable[[], object], show: Callable[[Any], None]) -> None:
        def work() -> None:
            if media == self.media:
                result = read()
                with suppress(RuntimeError):  # The page has been closed.
                    self._read.emit(media, show, result)

        _reader.submit(work)

    def _deliver(self, media: Media, show: Callable[[Any], None], result: object) -> None:
        if media == self.media:
            show(result)

    def _show_thumbnail(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatio())
        self.thumbnail.setPixmap(QPixmap.fromImage(image))
        # Both a black and a white logo can be seen on this grey.
        self.thumbnail.setStyleSheet("background: #777C86" if image.hasAlphaChannel() else "")
        if image.isNull():
            self._say_unreadable()

    def _show_overview(self, overview: Overview | None) -> None:
        if overview is None:
            self.trimmer.hide()
            self._say_unreadable()
            return
        self._overview = overview
        self._draw()
        if self.media and self.media.start >= overview.seconds:
            self.say(f"The clip is only {clock_text(overview.seconds)} long, so nothing would play.", "error")

    def _say_unreadable(self) -> None:
        assert self.media
        fault = "cannot be read" if Path(self.media.path).exists() else "is missing"
        self.say(f"{self.media.file.name} {fault}. Replace it, or remove it.", "error")
