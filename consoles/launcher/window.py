"""The launcher's window: one page at a time, with what is running and what went wrong always in sight."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.home import Home, remember
from consoles.launcher.new_show import NewShow
from consoles.launcher.past_runs import PastRuns, read_past_run
from consoles.launcher.problem_report import problem_report_button
from consoles.launcher.running import RunningShow
from consoles.launcher.show_page import ShowPage
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import FORM_STYLE, ConfirmButton, ContentArea, paragraph, push_button
from consoles.layouts import column, holder, row
from showctl.offline import SHOW_NAME
from showctl.protocol.base import DEFAULT_PORT

MAX_NOTICE_CHARACTERS = 900


class Launcher(QWidget):
    def __init__(self, port: int = DEFAULT_PORT) -> None:
        super().__init__()
        self.tasks, self.running = Tasks(self), RunningShow(self, port)
        self._page: QWidget | None = None
        self._pages, self._title = ContentArea(), paragraph("", "title")
        self._heading = holder(
            row(push_button("‹  All shows", self.go_home, tone="quiet"), self._title, grow=self._title)
        )
        self._notice, self._said = style.frame("alarm"), paragraph()
        self._said.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notice.setLayout(row(self._said, push_button("Dismiss", self._notice.hide), grow=self._said, margin=12))
        self._running_bar, self._doing = style.frame("notice"), paragraph()
        self._stop = ConfirmButton("Stop", "Yes, stop, and close its windows", "Keep it running", self.running.stop)
        self._running_bar.setLayout(row(self._doing, self._stop, grow=self._doing, margin=12))
        self._bar = ContentArea()
        top = row(self._heading, self._bar, problem_report_button(self, self.tasks), grow=self._heading)
        top.insertStretch(1)
        self.setLayout(column(top, self._pages, self._notice, self._running_bar, grow=self._pages, gap=12, margin=16))
        self.tasks.failed.connect(partial(self._tell, "alarm"))
        self.tasks.told.connect(partial(self._tell, "notice"))
        self.running.failed.connect(partial(self._tell, "alarm"))
        self.running.changed.connect(self._running_changed)
        self.setWindowTitle("showctl")
        self.setStyleSheet(FORM_STYLE)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        self._show_running()
        self.go_home()

    def go_home(self) -> None:
        home = Home()
        home.beginning.connect(self.begin)
        home.chosen.connect(self.open)
        home.sampled.connect(lambda name: self.tasks.attempt(lambda: self.running.start("The sample", "demo", name)))
        self._show_page(home, "")

    def begin(self, sheet: Path | None = None) -> None:
        page = NewShow(self.tasks, sheet)
        page.created.connect(self.open)
        self._show_page(page, "New show")

    def open(self, path: Path) -> None:
        """Opens a show, its folder or its rig; a log; or else a file of questions."""
        if path.is_dir() or path.name == "rig.toml":
            path = (path if path.is_dir() else path.parent) / SHOW_NAME
        if path.suffix.casefold() == ".toml":
            page = ShowPage(path, self.tasks, self.running)
            page.titled.connect(partial(self._name_show, page.draft.path))
            self._show_page(page, page.draft.title, page.bar)
        elif path.suffix.casefold() == ".showlog":
            listing = PastRuns(self.tasks, self.running)
            self.tasks.in_background(lambda: [read_past_run(path)], listing.list_all)
            self._show_page(listing, path.name)
        elif isinstance(self._page, NewShow):
            self._page.use_sheet(path)
        else:
            self.begin(path)

    def changeEvent(self, event: QEvent) -> None:
        """Reads the show again when the window is activated, since its files may have been edited."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and isinstance(self._page, ShowPage):
            self._page.refresh()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if typing := self.focusWidget():
            typing.clearFocus()
        if isinstance(self._page, ShowPage):
            self._page.flush()
        self.tasks.close()
        self._page = None

    def _show_page(self, page: QWidget, title: str, *bar: QWidget) -> None:
        if isinstance(self._page, ShowPage):
            self._page.flush()
        self._page = page
        self._bar.fill(*bar)
        self._pages.fill(page)
        self._title.setText(title)
        self._heading.setVisible(bool(title))
        self._notice.hide()
        page.setFocus()

    def _name_show(self, path: Path, title: str) -> None:
        self._title.setText(title)
        remember(path, title)

    def _tell(self, kind: str, text: str) -> None:
        self._said.setText(text if len(text) <= MAX_NOTICE_CHARACTERS else f"{text[:MAX_NOTICE_CHARACTERS]}…")
        style.restyle(self._notice, "kind", kind)
        self._notice.show()

    def _running_changed(self) -> None:
        # Or the focus falls on another button, and Space, the show's busiest key, clicks it.
        self.setFocus()
        self._notice.hide()
        self._show_running()
        if not self.running.what:
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        elif self.running.ready:
            # Its problems may quote the answers.
            self.showMinimized()

    def _show_running(self) -> None:
        what = self.running.what
        goes_on = "is running in its own windows. Closing this window will not stop it."
        self._doing.setText(f"{what} {goes_on if self.running.ready else 'is starting…'}")
        self._running_bar.setVisible(bool(what))
        self._stop.ask(False)
