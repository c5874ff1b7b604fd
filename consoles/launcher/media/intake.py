"""Takes files that are chosen, dropped or pasted, and copies them into the show."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from consoles import style
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import paragraph
from showctl.errors import Unusable
from showctl.offline import MEDIA_KINDS, add_media, listed
from showctl.protocol.panels import Media

KIND_NAMES = {"picture": "picture", "audio": "sound", "video": "video"}
Source = Path | QImage
SHEET = f"""
Intake {{ border: 1px dashed {style.FAINT}; border-radius: 8px; }}
Intake[filled="true"] {{ border: 1px solid {style.LINE}; }}
Intake:focus {{ border-color: {style.SKY}; }}
Intake[target="true"] {{ border: 1px solid {style.SKY}; background: {style.NOTICE}; }}
"""


class Intake(QFrame):
    """A frame to drop or paste on. A subclass lays out `message`, and says in `add` what becomes of the files."""

    def __init__(self, show_folder: Path, tasks: Tasks, kinds: Collection[str]) -> None:
        super().__init__()
        self.show_folder, self._tasks, self._kinds = show_folder, tasks, kinds
        self.wanted = listed([KIND_NAMES[kind] for kind in kinds], "or")
        self.file_filter = f"Media ({' '.join(f'*{end}' for end, kind in MEDIA_KINDS.items() if kind in kinds)})"
        self.message = paragraph()
        self.message.hide()
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setStyleSheet(SHEET)

    def add(self, sources: Sequence[Source]) -> None:
        raise NotImplementedError

    def take(self, data: QMimeData) -> bool:
        """Adds what was dropped or pasted. False, with nothing done, if it is neither files nor a picture."""
        if sources := _sources(data):
            self.add(sources)
        return bool(sources)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if not (data and self.take(data)):
            self.say(f"The clipboard has no {self.wanted}. Copy one first.", "error")

    def say(self, text: str, kind: str = "dim") -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))
        style.restyle(self.message, "kind", kind)

    def copy_in(self, sources: Sequence[Source], then: Callable[[list[Media]], object]) -> None:
        """Copies in the background, says which were refused, and calls `then` if any were not."""

        def work() -> tuple[list[Media], list[str]]:
            added, refusals = [], []
            for source in sources:
                try:
                    added.append(self._copy(source))
                except Unusable as error:
                    refusals.append(str(error))
            return added, refusals

        def finish(result: tuple[list[Media], list[str]]) -> None:
            added, refusals = result
            if not isValid(self):
                raise Unusable("The page was left while a file was being copied. Add the file again.")
            if added:
                then(added)
            if isValid(self):
                self.say("\n".join(refusals), "error")

        self.say("Copying into the show…")
        self._tasks.in_background(work, finish)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            # A move would make a file manager delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            style.restyle(self, "target", True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        style.restyle(self, "target", False)

    def dropEvent(self, event: QDropEvent) -> None:
        style.restyle(self, "target", False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if not self.take(event.mimeData()):
            self.say("That is a link to the web. Save the file, and drop it here.", "error")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

    def _copy(self, source: Source) -> Media:
        kind = "picture" if isinstance(source, QImage) else MEDIA_KINDS.get(source.suffix.casefold())
        if kind and kind not in self._kinds:
            name = "That" if isinstance(source, QImage) else source.name
            raise Unusable(f"{name} is a {KIND_NAMES[kind]}. Choose a {self.wanted}.")
        if isinstance(source, Path):
            return add_media(source, self.show_folder)
        with TemporaryDirectory() as folder:
            source.save(str(path := Path(folder, "pasted.png")))
            return add_media(path, self.show_folder)


def _sources(data: QMimeData) -> list[Source]:
    """Files come first, since a file manager may offer a file's icon as a picture too."""
    if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return [*files]
    if data.hasImage() and not (image := QImage(data.imageData())).isNull():
        return [image]
    text = data.text().strip().strip('"')
    path = Path(QUrl(text).toLocalFile() if text.startswith("file:") else text)
    return [path] if "\n" not in text and path.is_absolute() and path.suffix.casefold() in MEDIA_KINDS else []
