"""Keeps a window on its screen, through that screen's loss and return."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen, QWindow

from showctl.protocol.outputs import Screen

SHARE_OF_ONLY_SCREEN = 0.36
SHARE_OF_SPARE_SCREEN = 0.8
TITLE_BAR = 40
MOVE_MS = 1000
"""How long a window manager may take over a move."""


def screen_names() -> tuple[str, ...]:
    return tuple(screen.name() or str(number) for number, screen in enumerate(QGuiApplication.screens(), 1))


def find_screen(wanted: Screen) -> QScreen | None:
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        if wanted and str(wanted).casefold() in (screen.name().casefold(), str(number)):
            return screen
    return None


def _has_spare_screen() -> bool:
    return len(QGuiApplication.screens()) > 1


class Placement(QObject):
    changed = Signal()

    def __init__(self, window: QWindow, tier: int, *, dedicated: bool) -> None:
        """Ordinary windows of different `tier` open apart.

        A `dedicated` machine has no console for a picture on its only screen to cover.
        """
        super().__init__(window)
        self._window, self._tier, self._dedicated = window, tier, dedicated
        self._wanted: Screen = ""
        self._picked: Screen = ""
        """The screen that was filled by hand, if it was one of several."""
        self._filled: QRect | None = None
        self._had_spare_screen = self._is_second_try = False
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        # A screen that has gone is still listed while its signal is being handled.
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._follow)
        self._moving = QTimer(self, singleShot=True, interval=MOVE_MS)
        self._moving.timeout.connect(self._finish_move)
        application.screenAdded.connect(self._screens_changed)
        application.screenRemoved.connect(self._screens_changed)
        # Without this, a picture that opens or is restarted would take the keys from the scorekeeper.
        window.setProperty("_q_showWithoutActivating", True)
        window.installEventFilter(self)

    @property
    def description(self) -> str:
        window, screen = self._window, self._window.screen()
        size = window.size() * window.devicePixelRatio()
        where = f"Full screen on {screen.name() or 'its screen'}" if self._filled else "In a window"
        return f"{where}, {size.width()}×{size.height()}"

    @property
    def fault(self) -> str:
        if (wanted := self._wanted or self._picked) and not find_screen(wanted):
            return f"The screen '{wanted}' is not connected. Plug it in, or choose another."
        if self._filled and Qt.WindowState.WindowMinimized in self._window.windowStates():
            return "Its window is minimised, so its screen has no picture. Restore the window."
        return ""

    def move_to(self, wanted: Screen) -> None:
        if wanted != self._wanted or not self._window.isVisible():
            self._wanted, self._picked = wanted, ""
            self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """F11 or a double click fills the screen that the window is on, and Escape too goes back."""
        key = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if key == Qt.Key.Key_F11 or event.type() == QEvent.Type.MouseButtonDblClick:
            # The window's own `screen` can be out of date after a cable has been pulled.
            under = QGuiApplication.screenAt(self._window.geometry().center()) or self._window.screen()
            self._pick(None if self._filled else under)
        elif key == Qt.Key.Key_Escape and (self._filled or self._picked):
            self._pick(None)
        elif event.type() in (QEvent.Type.Resize, QEvent.Type.WindowStateChange):
            self.changed.emit()
        return False

    def _screens_changed(self) -> None:
        self._settling.start()

    def _usable(self, wanted: Screen) -> QScreen | None:
        return find_screen(wanted) if self._dedicated or _has_spare_screen() else None

    def _pick(self, screen: QScreen | None) -> None:
        if self._usable(self._wanted) is None:
            # Filling the only screen for a moment does not give up one that is unplugged.
            if _has_spare_screen() or not (screen or self._filled):
                self._picked = screen_names()[QGuiApplication.screens().index(screen)] if screen else ""
            self._put(screen)

    def _follow(self) -> None:
        screen = self._usable(self._wanted) or self._usable(self._picked)
        if screen:
            is_in_place = self._filled == screen.geometry()
        else:
            is_in_place = not self._filled and self._had_spare_screen == _has_spare_screen()
        if not (self._window.isVisible() and is_in_place):
            self._put(screen)
        self.changed.emit()

    def _finish_move(self) -> None:
        """Tries once more if the window has ended up filling the wrong screen, as it can when a cable is loose."""
        under = self._window.screen().geometry()
        is_misplaced = self._filled != under if self._filled else self._window.size() == under.size()
        if is_misplaced and not self._is_second_try:
            self._put(QGuiApplication.screenAt(self._filled.center()) if self._filled else None)
            self._is_second_try = True
        else:
            self._window.setFlag(Qt.WindowType.WindowDoesNotAcceptFocus, False)

    def _put(self, screen: QScreen | None) -> None:
        window = self._window
        is_among_consoles = window.isVisible() and not self._dedicated
        is_forced = not window.isActive() or self._had_spare_screen != _has_spare_screen()
        if is_among_consoles and not window.isActive() and QGuiApplication.platformName() == "xcb":
            # Openbox gives the keys to any window that fills a screen, unless it refuses them.
            window.setFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self._had_spare_screen, self._is_second_try = _has_spare_screen(), False
        self._moving.start()
        self._filled = screen.geometry() if screen else None
        window.setWindowStates(Qt.WindowState.WindowNoState)
        window.setFlag(Qt.WindowType.FramelessWindowHint, screen is not None)
        if screen:
            window.setCursor(Qt.CursorShape.BlankCursor)
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
            # `showFullScreen` would take the keys from the scorekeeper.
            window.setWindowStates(Qt.WindowState.WindowFullScreen)
            window.setVisible(True)
            window.raise_()
            if self._dedicated:
                window.requestActivate()
        else:
            window.unsetCursor()
            window.setGeometry(_window_place(self._tier))
            window.showNormal()
            if is_among_consoles and is_forced:
                window.lower()
        self.changed.emit()


def _window_place(tier: int) -> QRect:
    """A place clear of the consoles, which open on the left and the foot of the primary screen."""
    primary = QGuiApplication.primaryScreen()
    screen = next((screen for screen in QGuiApplication.screens() if screen is not primary), primary)
    room = screen.availableGeometry()
    share = SHARE_OF_ONLY_SCREEN if screen is primary else SHARE_OF_SPARE_SCREEN
    unit = round(min(room.width() / 16, room.height() / 9) * share)
    place = QRect(room.right() + 1 - 16 * unit, room.top() + TITLE_BAR, 16 * unit, 9 * unit)
    if screen is not primary:
        place.moveCenter(room.center())
    elif tier:
        place.translate(0, place.height())
    return place.translated(0, tier * TITLE_BAR)
