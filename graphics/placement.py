"""Keeps a window on its screen, through that screen's loss and return."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen, QWindow

from showctl.protocol.outputs import Screen

SHARE_OF_ONLY_SCREEN = 0.36
SHARE_OF_SPARE_SCREEN = 0.8
TITLE_BAR = 40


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
        self._filled: QRect | None = None
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        # A screen that has gone is still listed while its signal is being handled.
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._follow)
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
        if not self._wanted or find_screen(self._wanted):
            return ""
        return f"The screen '{self._wanted}' is not connected. Plug it in, or choose another."

    def move_to(self, wanted: Screen) -> None:
        if wanted != self._wanted or not self._window.isVisible():
            self._wanted = wanted
            self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """F11 or a double click fills the screen that the window is on, and Escape too goes back."""
        key = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        by_hand = self._assigned() is None
        if by_hand and (key == Qt.Key.Key_F11 or event.type() == QEvent.Type.MouseButtonDblClick):
            self._put(None if self._filled else self._window.screen())
        elif by_hand and key == Qt.Key.Key_Escape and self._filled:
            self._put(None)
        elif event.type() == QEvent.Type.Resize:
            self.changed.emit()
        return False

    def _screens_changed(self) -> None:
        self._settling.start()

    def _assigned(self) -> QScreen | None:
        return find_screen(self._wanted) if self._dedicated or len(QGuiApplication.screens()) > 1 else None

    def _follow(self) -> None:
        screen = self._assigned()
        if not self._window.isVisible() or self._filled != (screen and screen.geometry()):
            self._put(screen)
        self.changed.emit()

    def _put(self, screen: QScreen | None) -> None:
        window = self._window
        self._filled = screen.geometry() if screen else None
        window.setWindowStates(Qt.WindowState.WindowNoState)
        window.setFlag(Qt.WindowType.FramelessWindowHint, screen is not None)
        if screen:
            if QGuiApplication.platformName() == "xcb" and not window.isActive():
                # Openbox gives the keys to any open window that fills a screen, but not to one that opens full.
                window.hide()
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
