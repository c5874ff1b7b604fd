"""A live display's picture, which never stops moving to build a scene."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtQuick import QQuickWindow

from graphics.art.store import KEPT_BYTES
from graphics.art.thread import art_thread
from graphics.composition import Composition
from graphics.layout.likely import has_video, likely_views
from graphics.memory import return_free_pages, return_large_blocks_at_once, reuse_video_frames
from graphics.picture import Picture
from graphics.preparer import Preparer, Progress, Scene
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.views import View

MAX_DELAY_SECONDS = 1.0
"""After this a change airs whatever that costs, so that a flood of views cannot hold it back for ever."""
KEPT_BYTES_WITH_VIDEO = 20_000_000
"""A 1080p video's decoder needs the rest."""
MAX_UPDATES_ON_AIR = 2
"""When more scenes than this change their models at once, their art is painted ahead too."""
NEVER_COPIED = ("Backdrop", "Scores")
"""They hold their art ready, so a copy would take many times as long as their update."""
POLL_MS, REST_MS = 2, 100


class PreparedPicture(Picture):
    """Keeps the old scenes on air until the new ones are complete, and in quiet moments prepares the likely ones."""

    def __init__(self, window: QQuickWindow, output: OutputSettings) -> None:
        super().__init__(window, output)
        self.pending: Composition | None = None
        """What airs as soon as it is ready."""
        self._pending_since = 0.0
        self._video = self._has_leftovers = False
        self._unreadable: set[str] = set()
        self._guesses: Iterator[View] | None = None
        self._preparer = Preparer(self.engine, self.root, self.art_provider)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._step)
        self.root.postponed.connect(self._wake)  # type: ignore[attr-defined]
        self.root.movingChanged.connect(self.refreshed)  # type: ignore[attr-defined]

    @property
    def preparing(self) -> bool:
        return self._timer.isActive()

    def settle(self) -> None:
        if self.pending:
            self._air(self.pending)
        super().settle()

    def _present(self, composition: Composition) -> None:
        scenes = self._new_scenes(composition)
        if len(updated := composition.updated_scenes(self._on_air)) > MAX_UPDATES_ON_AIR:
            # These copies never air. They are built so that their art is in the store.
            scenes += [(composition.style_version, layer) for layer in updated if layer.scene not in NEVER_COPIED]
        if not scenes or _is_a_buzz(self.view, composition.view):
            self._air(composition)
            return
        if self._on_air is None:
            # Scenes are built from the look, and there is nothing yet that it could spoil.
            self._apply_style(composition)
        if self.pending is None:
            self._pending_since = perf_counter()
        self.pending, self._unreadable = composition, set(self.stills.unreadable)
        self._discard_leftovers()
        self._preparer.work_on(scenes)
        self._timer.start(0)

    def _air(self, composition: Composition) -> None:
        self.pending = None
        self._guesses = likely_views(composition.view)
        self._timer.start(REST_MS)
        super()._air(composition)
        self._preparer.work_on([])
        self._has_leftovers = True
        if has_video(composition.view) != self._video:
            self._share_memory(video=not self._video)

    def _share_memory(self, *, video: bool) -> None:
        self._video = video
        self.art_provider.store.limit_to(KEPT_BYTES_WITH_VIDEO if video else KEPT_BYTES)
        if video:
            reuse_video_frames()
        else:
            return_large_blocks_at_once()

    def _discard_leftovers(self) -> None:
        """Destroys what was prepared before the last change. That change's own frame has enough to do."""
        if self._has_leftovers:
            self._has_leftovers = False
            self._preparer.discard()

    def _wake(self) -> None:
        self._timer.start(0)

    def _step(self) -> None:
        # Started first, so that art which cannot be painted does not leave a change waiting.
        self._timer.start(REST_MS)
        if self.pending:
            self._prepare_pending(self.pending)
        elif self.view and self.view.armed:
            # Nothing may be in the way of a buzz. The view that closes the buzzers starts this again.
            self._timer.stop()
        else:
            self._prepare_likely()

    def _prepare_pending(self, pending: Composition) -> None:
        overdue = perf_counter() - self._pending_since > MAX_DELAY_SECONDS
        if not overdue and (progress := self._preparer.step(with_hidden=False)) != "ready":
            self._go_on(progress)
        elif self.stills.unreadable != self._unreadable:
            # A picture has turned out to be damaged, so the text must take its room.
            self.refresh()
        else:
            self._air(pending)

    def _prepare_likely(self) -> None:
        if (progress := self._preparer.step(with_hidden=True)) != "ready":
            self._go_on(progress)
        elif self.moving:
            self._timer.start(REST_MS)
        elif self._guesses and (view := next(self._guesses, None)):
            self._discard_leftovers()
            self._preparer.work_on(self._new_scenes(self._compose(view)))
            self._timer.start(0)
        else:
            if not self._video:
                art_thread().submit(return_free_pages)
            self._timer.stop()

    def _go_on(self, progress: Progress) -> None:
        self._timer.start(POLL_MS if progress == "painting" else 0)

    def _new_scenes(self, composition: Composition) -> list[Scene]:
        return [(composition.style_version, layer) for layer in composition.new_scenes(self._on_air)]


def _is_a_buzz(before: View | None, view: View) -> bool:
    """Whether the buzzers open, or somebody wins them, for the question that is already on air."""
    if before is None or view.slide or before.slide or before.game != view.game:
        return False
    cards = [each.stage.card and each.stage.card.id for each in (before, view)]
    return cards[0] == cards[1] and (view.armed or any(lamp.state in ("won", "tied") for lamp in view.lamps))
