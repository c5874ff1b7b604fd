"""The menu of an open show: each game's pages, then the show's own."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QPushButton

from consoles import style
from consoles.launcher.draft import ShowDraft, format_titles, typed
from consoles.launcher.faults import ADD_GAME, Fault, Page
from consoles.launcher.pages import GAME_PAGES, SHOW_PAGES
from consoles.launcher.widgets import ContentArea, push_button
from consoles.layouts import Item

WIDTH = 176


class ShowMenu(ContentArea):
    chosen = Signal(object)

    def __init__(self, draft: ShowDraft) -> None:
        super().__init__()
        self._draft = draft
        self._entries: dict[Page, QPushButton] = {}
        self._listed: list[str] = []

    def present(self, current: Page | None, faults: Sequence[Fault]) -> None:
        """Highlights the current page, and marks those that have an error."""
        if (games := self._game_names()) != self._listed:
            self._listed, self._entries = games, {}
            self.fill(*self._items(games), None, gap=2)
        for page, entry in self._entries.items():
            faulty = any(page in fault.pages and fault.level == "error" for fault in faults)
            title = f"+  {page.title}" if page.title == ADD_GAME else page.title
            entry.setText(f"{title}  ✕" if faulty else title)
            entry.setChecked(page == current)

    def _game_names(self) -> list[str]:
        draft, titles = self._draft, format_titles()
        games = [draft.game(index) for index in range(len(draft.games))]
        names = [typed(game, "title", str) or titles.get(typed(game, "format", str), "Game") for game in games]
        if len(games) == 1:
            return [titles.get(typed(games[0], "format", str), "Game")]
        return [f"{number}. {name}" for number, name in enumerate(names, 1)]

    def _items(self, games: list[str]) -> Iterator[Item]:
        for index, name in enumerate(games):
            yield _heading(name)
            yield from (self._page_entry(Page(title, index)) for title in GAME_PAGES)
        yield self._page_entry(Page(ADD_GAME))
        yield _heading("The whole show")
        yield from (self._page_entry(Page(title)) for title in SHOW_PAGES)

    def _page_entry(self, page: Page) -> QPushButton:
        entry = self._entries[page] = menu_entry(page.title, partial(self.chosen.emit, page))
        entry.setCheckable(True)
        return entry


def menu_entry(title: str, action: Callable[[], object]) -> QPushButton:
    made = push_button(title, action, tone="quiet")
    made.setStyleSheet("text-align: left; padding: 6px 12px;")
    return made


def _heading(text: str) -> QLabel:
    made = style.label("", "caption")
    made.setFont(style.font(13, 600))
    made.setText(made.fontMetrics().elidedText(text.upper(), Qt.TextElideMode.ElideRight, WIDTH - 24))
    made.setStyleSheet(f"color: {style.ACCENT}; padding: 10px 0 2px 0;")
    return made
