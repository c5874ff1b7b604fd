"""The Crowd page: the answers to judge, the guests, and the link to join by."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from consoles.layouts import WidgetPool, column, holder, row, scrolling, wrapping
from consoles.panels.crowd.feed import ListFeed
from consoles.panels.crowd.joining import JoiningPanel
from consoles.panels.crowd.rows import CrowdRow
from consoles.shell.buttons import Button
from consoles.shell.cover import COVER_KEY
from consoles.shell.fields import OptionList
from consoles.shell.form import Form
from consoles.shell.operator import Operator, Request
from consoles.shell.options import Option
from showctl.protocol.actions import Action, Choice, Input
from showctl.protocol.crowd_lists import MAX_SEARCH_CHARACTERS, CrowdList, ListKind, ListRow, QuestionLine

PARTS: dict[ListKind, str] = {"answers": "Answers", "guests": "Guests", "none": "Joining"}
SEARCHES = {"answers": "Part of an answer", "guests": "Part of a name, a table or a guest’s number"}
COVERED = f"Hidden, since the audience may see this screen. If nobody can, press {COVER_KEY}."
MIN_WIDTH_FOR_QUESTIONS, QUESTIONS_WIDTH = 800, 220


class CrowdPage(QFrame):
    counted = Signal(int)
    """How many groups of answers are doubtful."""

    def __init__(self, operator: Operator, form: Form) -> None:
        super().__init__()
        self._operator, self._form, self._feed = operator, form, ListFeed(operator)
        self._part: ListKind = "answers"
        self._list: CrowdList | None = None
        self._search: Action | None = None
        self.setProperty("kind", "panel")
        self._build()
        self._feed.arrived.connect(self._take)
        self.questions.itemClicked.connect(self._open_question)
        form.entry.textEdited.connect(self._search_as_typed)
        operator.viewed.connect(self._draw)

    def _build(self) -> None:
        self._tabs = {part: self._button(title, partial(self.show_part, part)) for part, title in PARTS.items()}
        for tab in self._tabs.values():
            tab.look = "tab"
            tab.setCheckable(True)
        self.finder = self._button("Find…", self._ask_for_search)
        self.sorter = self._button("Sort again", self._turn)
        self._earlier = self._button("Previous", lambda: self._turn(page=self._feed.wanted.page - 1))
        self._later = self._button("Next", lambda: self._turn(page=self._feed.wanted.page + 1))
        self.finder.setFixedWidth(130)
        self.questions, self.joining = OptionList(touch=False), JoiningPanel(self._operator)
        self.questions.setFixedWidth(QUESTIONS_WIDTH)
        self._chooser = self._button("", self._ask_for_question)
        self.clue, self.response, self.remark = wrapping("dim"), wrapping("good", 20, 700), wrapping("dim")
        # A longer clue must not push the rows down.
        wording = column(self.response, self.clue, None, gap=0)
        self._question = holder(row(wording, column(self._chooser, None), grow=wording))
        self._question.setFixedHeight(66)
        lines = column(gap=2)
        self.rows = WidgetPool(lambda: CrowdRow(self._operator), lines)
        self._scroller = scrolling(column(lines, None))
        foot = row(self.remark, self._earlier, self._later, grow=self.remark)
        listing = column(self._question, self._scroller, foot, grow=self._scroller, gap=4)
        self._lists = holder(row(self.questions, listing, grow=listing))
        top = row(*self._tabs.values(), None, self.finder, self.sorter, gap=4)
        self.setLayout(column(top, self._lists, self.joining, grow=self._lists, gap=6, margin=8))

    def _button(self, text: str, does: Callable[[], object]) -> Button:
        button = Button(self._operator, text)
        button.guarded = False
        button.clicked.connect(lambda: does())
        return button

    def show_part(self, part: ListKind) -> None:
        self._part, self._list = part, None
        self._turn(kind=part, search="", page=0)
        self._draw()

    def step(self, rows: int) -> None:
        """Moves to another question, or else scrolls."""
        if self._part == "answers":
            self.questions.step(rows)
            self._open_question()
        else:
            bar = self._scroller.verticalScrollBar()
            bar.setValue(bar.value() + rows * bar.singleStep() * 2)

    def showEvent(self, event: QShowEvent) -> None:
        self._list = None
        self._turn(kind=self._part, question=0, search="", page=0)
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._feed.ask(kind="none")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def _turn(self, **changes: Any) -> None:
        """Asks for the rows in their true order, from the top."""
        self._feed.ask(shown=(), **changes)
        self._scroller.verticalScrollBar().setValue(0)

    def _open_question(self) -> None:
        if chosen := self.questions.chosen:
            self._show_question(chosen.words)

    def _show_question(self, words: tuple[str, ...]) -> None:
        self._turn(question=int(words[0]), latest=0, search="", page=0)

    def _ask_for_question(self) -> None:
        """Stands in for the list of questions on a small screen."""
        choices = tuple(Choice(each.words, each.label) for each in self.questions.options)
        action = Action((), "Which question?", (Input("choice", "", choices=choices),))
        self._operator.asked.emit(Request(lambda: action, lambda _, words: self._show_question(words)))

    def _ask_for_search(self) -> None:
        if self._feed.wanted.search:
            self._turn(search="", page=0)
            return
        wanted = Input("text", SEARCHES[self._part], high=MAX_SEARCH_CHARACTERS, optional=True)
        self._search = search = Action((), "Find", (wanted,))
        self._operator.asked.emit(Request(lambda: search, lambda _, words: self._turn(search="".join(words), page=0)))

    def _search_as_typed(self, text: str) -> None:
        if self._form.draft and self._form.draft.action is self._search:
            self._turn(search=text, page=0)

    def _take(self, listed: CrowdList) -> None:
        self.counted.emit(listed.doubtful)
        if self._feed.wanted.kind == "none":
            self._operator.listed = ()
            return
        if self._list and self._list.question != listed.question:
            self._scroller.verticalScrollBar().setValue(0)
        self._list = listed
        self._draw()

    def _draw(self) -> None:
        operator, part, search = self._operator, self._part, self._feed.wanted.search
        if not (self.isVisible() and operator.view and operator.view.crowd):
            return
        listed = self._list if self._list and not operator.covered else CrowdList(0, 0)
        for each, tab in self._tabs.items():
            tab.setChecked(each == part)
        for widget in (self._lists, self.finder, self.sorter):
            widget.setVisible(part != "none")
        self.joining.setVisible(part == "none")
        self.joining.show_view(operator.view)
        self._draw_question(listed)
        rows = [_with_tables(each, listed) for each in listed.rows]
        operator.listed = tuple((each.text, action) for each in rows for action in each.actions)
        for line, shown in zip(self.rows.take(len(rows)), rows, strict=True):
            line.show_row(shown)
        self.finder.setText(f"Clear “{search}”" if search else "Find…")
        waiting = next((line.doubtful for line in listed.questions if line.id == listed.question), 0)
        self.sorter.look = "primary" if waiting else ""
        self.sorter.setEnabled(not listed.is_sorted)
        self.sorter.update()
        self._earlier.setEnabled(listed.page > 0)
        self._later.setEnabled(listed.page + 1 < listed.pages)
        self.remark.setText(COVERED if operator.covered else _remark(listed, part, search) if self._list else "")

    def _draw_question(self, listed: CrowdList) -> None:
        is_wide = self.width() >= MIN_WIDTH_FOR_QUESTIONS
        self.questions.setVisible(self._part == "answers" and is_wide)
        self._chooser.setVisible(bool(listed.questions) and not is_wide)
        self._chooser.setText(f"Question {listed.question}…")
        self._question.setVisible(self._part == "answers")
        self.clue.setText(listed.clue)
        self.response.setText(listed.response)
        options, chosen = list(map(_option, listed.questions)), (str(listed.question),)
        if options != self.questions.options or not self.questions.chosen or self.questions.chosen.words != chosen:
            bar = self.questions.verticalScrollBar()
            scrolled = bar.value()
            self.questions.offer(options, chosen)
            bar.setValue(scrolled)


def _with_tables(listed_row: ListRow, listed: CrowdList) -> ListRow:
    def filled(action: Action) -> Action:
        inputs = (structs.replace(each, choices=listed.tables) for each in action.inputs)
        return structs.replace(action, inputs=tuple(inputs)) if action.words[0] == "move-guest" else action

    return structs.replace(listed_row, actions=tuple(map(filled, listed_row.actions)))


def _option(line: QuestionLine) -> Option:
    notes = " · ".join(filter(None, (line.state, f"{line.doubtful:,} to check" if line.doubtful else "")))
    return Option("", f"{line.id}. {line.title}\n{notes or 'Nothing to check'}", (str(line.id),))


def _remark(listed: CrowdList, part: ListKind, search: str) -> str:
    if part == "answers" and not listed.questions:
        return "The room has not been asked a question yet."
    if not listed.total:
        return "Nothing matches." if search else "No answers." if part == "answers" else "Nobody has joined yet."
    page = f"Page {listed.page + 1} of {listed.pages} · " if listed.pages > 1 else ""
    return f"{page}{'Different answers' if part == 'answers' else 'Guests'}: {listed.total:,}"
