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
        self._is_second_try = False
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
        if not (wanted := self._wanted or self._picked) or find_screen(wanted):
            return ""
        return f"The screen '{wanted}' is not connected. Plug it in, or choose another."

    def move_to(self, wanted: Screen) -> None:
        if wanted != self._wanted or not self._window.isVisible():
            self._wanted, self._picked = wanted, ""
            self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """F11 or a double click fills the screen that the window is on, and Escape too goes back."""
        key = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if key == Qt.Key.Key_F11 or event.type() == QEvent.Type.MouseButtonDblClick:
            self._pick(None if self._filled else self._window.screen())
        elif key == Qt.Key.Key_Escape and (self._filled or self._picked):
            self._pick(None)
        elif event.type() == QEvent.Type.Resize:
            self.changed.emit()
        return False

    def _screens_changed(self) -> None:
        self._settling.start()

    def _usable(self, wanted: Screen) -> QScreen | None:
        return find_screen(wanted) if self._dedicated or len(QGuiApplication.screens()) > 1 else None

    def _pick(self, screen: QScreen | None) -> None:
        if self._usable(self._wanted) is None:
            screens = QGuiApplication.screens()
            self._picked = screen_names()[screens.index(screen)] if screen and len(screens) > 1 else ""
            self._put(screen)

    def _follow(self) -> None:
        screen = self._usable(self._wanted) or self._usable(self._picked)
        if not self._window.isVisible() or self._filled != (screen and screen.geometry()):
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
        unasked = window.isVisible() and not (window.isActive() or self._dedicated)
        if unasked and QGuiApplication.platformName() == "xcb":
            # Openbox gives the keys to any window that fills a screen, unless it refuses them.
            window.setFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self._is_second_try = False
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
            if unasked:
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
