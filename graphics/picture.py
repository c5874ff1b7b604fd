"""What one output draws: it turns views into layers, and moves them by a clock that its owner advances."""

from functools import partial
from pathlib import Path

import msgspec
from msgspec import structs
from PySide6.QtCore import Q_ARG, QMetaObject, QObject, QSizeF, QUrl, Signal
from PySide6.QtGui import QColor, QImage
from PySide6.QtQml import QQmlComponent, QQmlEngine
from PySide6.QtQuick import QQuickItem, QQuickWindow

from graphics.art.lettering import family_of
from graphics.art.painter import style_for
from graphics.art.provider import ArtProvider
from graphics.composition import Composition
from graphics.direction import with_names_isolated
from graphics.layout import LAYOUTS
from graphics.layout.layers import FRAME, Shot
from graphics.media.animation import Animation, is_animated
from graphics.media.emblems import read_ahead
from graphics.media.stills import Stills, is_picture
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

SCENES = Path(__file__).parent / "scenes"


class Picture(QObject):
    refreshed = Signal()
    """Something may have begun to move."""

    def __init__(self, window: QQuickWindow, output: OutputSettings) -> None:
        super().__init__(window)
        self.output, self.theme = output, Theme()
        self.view: View | None = None
        """The one on air."""
        self.time = 0.0
        self.stills = Stills()
        self.unplayable: set[str] = set()
        """Clips that are missing or cannot be decoded."""
        self.animation: Animation | None = None
        self.paints_ahead = True
        """Whether hidden art is painted before it is needed. Set it before the first view."""
        self._open_picture = ""
        self.art_provider = ArtProvider(self.stills)
        self.engine = QQmlEngine(self)
        self.engine.addImageProvider("art", self.art_provider)
        self._component = QQmlComponent(self.engine, QUrl.fromLocalFile(SCENES / "Picture.qml"))
        root = self._component.create()
        assert isinstance(root, QQuickItem), self._component.errorString()
        self.root = root
        root.setParent(self.engine)
        root.setParentItem(window.contentItem())
        self._window, self._scale = window, 1.0
        self._latest: View | None = None
        self._on_air: Composition | None = None
        self._style_versions: dict[object, int] = {}
        # Every scene is compiled now, so that none is late the first time that it is wanted.
        self._call("compile", [path.stem for path in SCENES.glob("*.qml")])
        self._set_window_colour()

    @property
    def moving(self) -> bool:
        return bool(self.root.property("moving"))

    def place(self, size: QSizeF) -> None:
        """Letterboxes the frame. Until `sharpen`, what is already painted is only stretched."""
        scale = min(size.width() / FRAME.width, size.height() / FRAME.height)
        self.root.setScale(scale)
        self.root.setX(round((size.width() - FRAME.width * scale) / 2))
        self.root.setY(round((size.height() - FRAME.height * scale) / 2))

    def sharpen(self, pixel_ratio: float) -> None:
        self._scale = max(0.1, self.root.scale() * pixel_ratio)
        self.stills.rescale(self._scale)
        self.refresh()

    def brief(self, theme: Theme, output: OutputSettings) -> None:
        if theme != self.theme:
            read_ahead(theme)
        self.theme, self.output = theme, output
        self._set_window_colour()
        self.refresh()

    def show(self, view: View, time: float) -> None:
        self._latest = view
        self.advance(0, time)
        self.refresh()

    def refresh(self) -> None:
        if self._latest:
            self._present(self._compose(self._latest))

    def advance(self, seconds: float, time: float) -> None:
        """Moves every animation on by `seconds`, and the timers to this show time."""
        self.time = time
        if self.animation and (frame := self.animation.frame_at(time)):
            self.show_frame(self.animation.path, frame)
        QMetaObject.invokeMethod(self.root, "advance", Q_ARG(float, float(seconds)), Q_ARG(float, float(time)))

    def settle(self) -> None:
        while self.moving:
            self.advance(1000, self.time)

    def show_frame(self, video: str, frame: QImage) -> None:
        self.stills.frames[video] = frame
        self.root.setProperty("videoFrame", self.root.property("videoFrame") + 1)

    def _compose(self, view: View) -> Composition:
        if (card := view.stage.card) and card.media and card.media.full_screen:
            self.stills.enlarge([card.media.path])
        isolated = structs.replace(view, stage=with_names_isolated(view.stage))
        shot = Shot(isolated, self.theme, self.output.seat, partial(self._usable, view))
        return Composition(view, self._style_version(view), LAYOUTS[self.output.kind](shot))

    def _present(self, composition: Composition) -> None:
        self._air(composition)

    def _air(self, composition: Composition) -> None:
        before, self._on_air, self.view = self._on_air, composition, composition.view
        restyled = before is None or before.style_version != composition.style_version
        if restyled:
            self._apply_style(composition)
        self._follow_picture(composition.view)
        if changes := composition.changes_from(before):
            self._call("show", changes)
        if restyled and before:
            self.settle()
        self.refreshed.emit()

    def _follow_picture(self, view: View) -> None:
        """Readies the picture of the open question or the slide, and sets it moving if it is an animation."""
        media = view.stage.card.media if view.stage.card else None
        if view.slide:
            media = view.slide.media[0] if len(view.slide.media) == 1 else None
        path = media.path if media and media.kind == "picture" else ""
        if media and media.full_screen:
            self.stills.enlarge([media.path])
        if path != self._open_picture:
            if self.animation:
                self.stills.frames.pop(self.animation.path, None)
            self._open_picture, self.animation = path, Animation(path, self.time) if is_animated(path) else None
            self.root.setProperty("animated", path if self.animation else "")

    def _usable(self, view: View, path: str) -> bool:
        if (clip := view.clip) and clip.path == path:
            return path not in self.unplayable and Path(path).is_file()
        return path not in self.stills.unreadable and is_picture(path)

    def _style_version(self, view: View) -> int:
        look, key = self.theme.look(view.style), self.output.colour if self.output.kind == "chroma" else ""
        identity = (view.style, look, view.currency, self._scale, key)
        if identity not in self._style_versions:
            # Fonts are added on this thread, before another paints with them.
            for font in (look.title_font, look.text_font, look.hand_font):
                family_of(font)
            style = style_for(view.style, look, QColor(key) if key else None)
            self._style_versions[identity] = self.art_provider.add_style(style, self._scale)
        return self._style_versions[identity]

    def _apply_style(self, composition: Composition) -> None:
        self.art_provider.restyle(composition.style_version)
        settings = {
            "styleVersion": composition.style_version,
            "pixel": self._scale,
            "currency": composition.view.currency,
            "fades": self.output.kind != "chroma",
            "paintsAhead": self.paints_ahead,
        }
        self._call("applyStyle", settings | {"look": self.art_provider.style.look})

    def _set_window_colour(self) -> None:
        grounds = {"overlay": "transparent", "key-fill": "transparent", "chroma": self.output.colour}
        self._window.setColor(QColor(grounds.get(self.output.kind, "black")))

    def _call(self, function: str, argument: object) -> None:
        QMetaObject.invokeMethod(self.root, function, Q_ARG(str, msgspec.json.encode(argument).decode()))
