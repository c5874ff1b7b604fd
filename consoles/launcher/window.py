"""The launcher's window: one page at a time, with what is running and what went wrong always in sight."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.export_bars import ExportBars
from consoles.launcher.faults import QUESTIONS, SHOW
from consoles.launcher.home import Home, remember
from consoles.launcher.new_show import NewShow, shows_folder
from consoles.launcher.past_runs import PastRuns, read_past_run
from consoles.launcher.problem_report import problem_report_button
from consoles.launcher.running import RunningShow
from consoles.launcher.show_page import ShowPage
from consoles.launcher.start_bar import SIMULATED_GUESTS
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import FORM_STYLE, ConfirmButton, ContentArea, paragraph, push_button
from consoles.layouts import column, holder, row
from showctl.offline import MEDIA_KINDS, SHOW_NAME, Unpacked, open_pack
from showctl.protocol.base import DEFAULT_PORT

MAX_NOTICE_CHARACTERS = 900
FIRST_SIZE, LEAST_SIZE = QSize(1440, 860), QSize(1280, 680)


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
        self._answers = ContentArea()
        self._notice.setLayout(row(self._said, self._answers, grow=self._said, margin=10))
        self._running_bar, self._doing = style.frame("notice"), paragraph()
        self._stop = ConfirmButton("Stop", "Yes, stop, and close its windows", "Keep it running", self.running.stop)
        self._running_bar.setLayout(row(self._doing, self._stop, grow=self._doing, margin=12))
        self._bar, self._exports = ContentArea(), ExportBars(self.tasks, self.running)
        self._problem_report = problem_report_button(self, self.tasks)
        top = row(self._heading, self._bar, self._problem_report, grow=self._heading)
        top.insertStretch(1)
        self.setLayout(
            column(
                top, self._pages, self._exports, self._notice, self._running_bar, grow=self._pages, gap=12, margin=16
            )
        )
        self.tasks.failed.connect(partial(self._tell, "alarm"))
        self.tasks.told.connect(partial(self._tell, "notice"))
        self.tasks.asked.connect(partial(self._tell, "notice"))
        self.running.failed.connect(partial(self._tell, "alarm"))
        self.running.changed.connect(self._running_changed)
        self._exports.closing_confirmed.connect(self.close)
        self.setWindowTitle("showctl")
        self.setStyleSheet(FORM_STYLE)
        self.setAcceptDrops(True)
        self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() - QSize(0, 40)).expandedTo(LEAST_SIZE))
        self._show_running()
        self.go_home()

    def go_home(self) -> None:
        home = Home()
        home.beginning.connect(self.begin)
        home.chosen.connect(self.open)
        home.sampled.connect(self._play_sample)
        self._show_page(home, "")

    def _play_sample(self, name: str, with_phones: bool) -> None:
        flags = ["--lan", "--crowd", str(SIMULATED_GUESTS[0])] if with_phones else []
        self.tasks.attempt(lambda: self.running.start("The sample", "demo", name, *flags))

    def begin(self, sheet: Path | None = None) -> None:
        page = NewShow(self.tasks, sheet)
        page.created.connect(self._created)
        self._show_page(page, "New show")

    def open(self, path: Path) -> None:
        """Opens a show, its folder or its rig; a pack; a log; or else a file of questions."""
        if path.is_dir() or path.name == "rig.toml":
            path = (path if path.is_dir() else path.parent) / SHOW_NAME
        if path.suffix.casefold() == ".toml":
            self._open_show(path)
        elif path.suffix.casefold() == ".zip":
            self._tell("notice", f"Opening {path.name}…")
            self.tasks.in_background(lambda: open_pack(path, shows_folder()), self._unpacked)
        elif path.suffix.casefold() == ".showlog":
            listing = PastRuns(self.tasks, self.running)
            self.tasks.in_background(lambda: [read_past_run(path)], listing.list_all)
            self._show_page(listing, path.name)
        elif path.suffix.casefold() in MEDIA_KINDS:
            self._tell(
                "notice",
                f"To use {path.name}, drop it on a question, the Running order or a Branding field.",
            )
        elif isinstance(self._page, ShowPage):
            self._page.import_file(path)
        elif isinstance(self._page, NewShow):
            self._page.use_sheet(path)
        else:
            self.begin(path)

    def _open_show(self, path: Path, notice: str = "", first_page: str = QUESTIONS) -> None:
        page = ShowPage(path, self.tasks, self.running, first_page)
        page.titled.connect(lambda title: self._name_show(page.draft.path, title))
        page.turned.connect(self._notice.hide)
        page.moved.connect(lambda path, notice: self._open_show(path, notice, SHOW))
        self._show_page(page, page.draft.title, page.bar)
        if notice:
            self._tell("notice", notice)

    def _created(self, path: Path, sheet: Path | None) -> None:
        self._open_show(path)
        if sheet:
            self.open(sheet)

    def _unpacked(self, unpacked: Unpacked) -> None:
        self._open_show(unpacked.show, " ".join(unpacked.notices))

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
        if self._exports.ask_before_closing():
            event.ignore()
            return
        if typing := self.focusWidget():
            typing.clearFocus()
        if isinstance(self._page, ShowPage):
            self._page.leave()
        self.tasks.close()
        self._page = None

    def _show_page(self, page: QWidget, title: str, *bar: QWidget) -> None:
        if isinstance(self._page, ShowPage):
            self._page.leave()
        self._page = page
        self._bar.fill(*bar)
        # An open show needs the room, and has this button on a page.
        self._problem_report.setVisible(not bar)
        self._pages.fill(page)
        self._title.setText(title)
        self._heading.setVisible(bool(title))
        self._notice.hide()
        page.setFocus()

    def _name_show(self, path: Path, title: str) -> None:
        self._title.setText(title)
        remember(path, title)

    def _tell(self, kind: str, text: str, answers: Mapping[str, Callable[[], object]] | None = None) -> None:
        def answer(action: Callable[[], object]) -> None:
            self._notice.hide()
            self.tasks.attempt(action)

        buttons = [
            push_button(label, partial(answer, action), primary=not place)
            for place, (label, action) in enumerate((answers or {}).items())
        ]
        self._answers.fill(row(*buttons, push_button("Cancel" if buttons else "Dismiss", self._notice.hide)))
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
