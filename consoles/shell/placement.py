"""Where a console opens, and how it is kept off the projector."""

from PySide6.QtCore import QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from consoles.windows import ROLES

TITLE_BAR_HEIGHT = 30
SCREEN_CHANGE_MS = 1500
"""How long after a change of screens the system may still be moving windows about."""
OTHERS_OPEN_MS = 2500


def opening_place(role: str, screen: QRect, *, shared: bool) -> QRect:
    """Gives a console's first position.

    Stepped so that every title bar shows. On a shared screen, the right is left for the picture.
    """
    width = min(1280, screen.width() * (62 if shared else 100) // 100)
    height = min(800, screen.height() - len(ROLES) * TITLE_BAR_HEIGHT)
    return QRect(screen.left(), screen.top() + (ROLES.index(role) + 1) * TITLE_BAR_HEIGHT, width, height)


class WindowPlacement(QObject):
    """Keeps a console on the screen where a person last put it. Without that screen, it stays minimised."""

    def __init__(self, window: QWidget, role: str) -> None:
        super().__init__(window)
        self._window, self._waiting = window, False
        screen = QGuiApplication.primaryScreen()
        self._home = screen.name()
        self._screen_change = QTimer(self, singleShot=True, interval=SCREEN_CHANGE_MS)
        self._screen_change.timeout.connect(self._go_home)
        window.setGeometry(opening_place(role, screen.availableGeometry(), shared=len(QGuiApplication.screens()) == 1))
        window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, role != "scorekeeper")
        window.show()
        if role == "producer":
            window.lower()
        elif role == "scorekeeper":
            QTimer.singleShot(OTHERS_OPEN_MS, self, self._come_forward)
        window.windowHandle().screenChanged.connect(self._moved)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        for change in (application.screenAdded, application.screenRemoved, application.primaryScreenChanged):
            change.connect(self._screens_changed)

    def _come_forward(self) -> None:
        self._window.raise_()
        self._window.activateWindow()

    def _screens_changed(self) -> None:
        self._screen_change.start()
        self._go_home()

    def _moved(self, screen: QScreen | None) -> None:
        if self._screen_change.isActive():
            self._go_home()
        elif screen:
            # A screen that is unplugged gives up its windows just before it says that it has gone.
            QTimer.singleShot(0, self, self._adopt)

    def _adopt(self) -> None:
        if not self._screen_change.isActive():
            self._home, self._waiting = self._window.screen().name(), False

    def _go_home(self) -> None:
        window = self._window
        home = next((screen for screen in QGuiApplication.screens() if screen.name() == self._home), None)
        if home is None:
            if not self._waiting:
                self._waiting = True
                window.showMinimized()
            return
        if not home.geometry().contains(window.geometry().center()):
            place = window.geometry()
            place.moveCenter(home.availableGeometry().center())
            window.setGeometry(place)
        if self._waiting:
            self._waiting = False
            window.showNormal()
