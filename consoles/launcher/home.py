"""The first page: begin a show, or go back to one."""

from functools import partial
from pathlib import Path

from msgspec import Struct
from platformdirs import user_documents_path
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from consoles import style
from consoles.launcher.widgets import checkbox, choose_file, panel, paragraph, push_button
from consoles.layouts import column, holder, row, scrolling
from showctl.client.keys import read_private, write_private
from showctl.offline import sample_titles

RECENT_FILE = "recent-shows.json"
MAX_RECENT_SHOWS = 8
OPENABLE = "Shows, packs and past runs (*.toml *.zip *.showlog);;All files (*)"


class Recent(Struct, frozen=True):
    path: str
    title: str


def recent_shows() -> list[Recent]:
    return read_private(RECENT_FILE, list[Recent]) or []


def remember(path: Path, title: str) -> None:
    others = [recent for recent in recent_shows() if recent.path != str(path)]
    write_private(RECENT_FILE, [Recent(str(path), title), *others][:MAX_RECENT_SHOWS])


class Home(QWidget):
    beginning = Signal()
    chosen = Signal(Path)
    sampled = Signal(str, bool)
    """A sample's name, and whether phones may join it."""

    def __init__(self) -> None:
        super().__init__()
        name = style.label("showctl")
        name.setFont(style.font(64, 700))
        name.setStyleSheet(f"color: {style.ACCENT};")
        new, other = (
            push_button("New show", self.beginning.emit, primary=True),
            push_button("Open a show, pack or past run…", self._open),
        )
        for button in (new, other):
            button.setMinimumHeight(52)
            button.setFont(style.font(18, 600))
        samples = [push_button(title, partial(self._play, name)) for name, title in sample_titles().items()]
        tagline = paragraph("Make a quiz show, and run it live.", "dim")
        tagline.setFont(style.font(19))
        drop = paragraph("Or drop a spreadsheet or a pack on this window.", "dim")
        self._phones = checkbox("Let phones on this network join in", False, lambda _: None)
        trying = column(style.label("PLAY A SAMPLE", "caption"), *samples, self._phones)
        left = holder(column(None, column(name, tagline, gap=0), column(new, other, drop), trying, None, gap=36))
        left.setFixedWidth(380)
        shows: list[QWidget] = [self._entry(recent) for recent in recent_shows() if Path(recent.path).exists()]
        listing = panel("Recent shows", *shows or [paragraph("The shows that you make will be listed here.", "dim")])
        right = scrolling(column(None, listing, None))
        right.setFixedWidth(460)
        self.setLayout(row(None, left, right, None, gap=70))

    def _play(self, name: str) -> None:
        self.sampled.emit(name, self._phones.isChecked())

    def _entry(self, recent: Recent) -> QPushButton:
        path = Path(recent.path)
        entry = push_button("", partial(self.chosen.emit, path))
        title, place = style.label(recent.title), style.label(str(path.parent), "caption")
        title.setFont(style.font(17, 600))
        entry.setLayout(column(title, place, gap=0, margin=10))
        entry.setAccessibleName(recent.title)
        entry.setToolTip(str(path))
        entry.setMinimumSize(1, 62)
        return entry

    def _open(self) -> None:
        if path := choose_file(self, "Open a show, pack or past run", user_documents_path(), OPENABLE):
            self.chosen.emit(path)
