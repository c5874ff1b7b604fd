"""Any earlier clue with its races, rulings and wagers, and the corrections that are on offer for it."""

from collections.abc import Iterator
from time import localtime, strftime

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.layouts import WidgetPool, column, row, scrolling, wrapping
from consoles.painting import RIGHT, Canvas, Painted, Shape, cut_left, cut_right, inset
from consoles.panels.ink import paint_ink
from consoles.shell.buttons import ActionButton
from consoles.shell.cover import HIDDEN
from consoles.shell.fields import OptionList
from consoles.shell.operator import Operator
from consoles.shell.options import Option
from showctl.protocol.actions import Action, Choice
from showctl.protocol.base import Message
from showctl.protocol.disputes import AskClues, ClueHistory, CluesPlayed, PressHistory, ResponseHistory

NOTHING_YET = "No question has been played yet."


class HistoryRow(Painted):
    """A heading, a press or a response."""

    def __init__(self) -> None:
        super().__init__()
        self.fact: str | PressHistory | ResponseHistory = ""

    def show_fact(self, fact: str | PressHistory | ResponseHistory) -> None:
        self.fact = fact
        self.setFixedHeight(56 if isinstance(fact, ResponseHistory) and (fact.written or fact.ink) else 30)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        fact, area = self.fact, inset(self.rect(), 8, 1)
        if isinstance(fact, str):
            canvas.caption(self.rect().adjusted(0, 8, 0, 0), fact, style.DIM)
            return
        canvas.box(self.rect(), style.BACKGROUND, radius=5)
        mark = cut_left(area, 26).adjusted(0, 0, -10, 0)
        if isinstance(fact, PressHistory):
            won = fact.outcome == "won"
            canvas.mark(mark, "dot" if won else "ring", style.ACCENT if won else style.DIM)
            opening = f"{fact.reaction_ms:,.0f} ms after the buzzers opened · " if (fact.reaction_ms or 0) > 0 else ""
            doubt = f" ±{fact.uncertainty_ms:.1f} ms" if fact.uncertainty_ms else ""
            canvas.text(cut_right(area, area.width() // 2), f"{opening}{fact.source}{doubt}", 14, style.DIM, RIGHT)
        else:
            marks: dict[bool | None, tuple[Shape, str]] = {True: ("tick", style.GOOD), False: ("cross", style.ERROR)}
            canvas.mark(mark, *marks.get(fact.right, ("ring", style.DIM)))
            if fact.written:
                canvas.text(cut_right(area, area.width() // 2), f"“{fact.written}”", 17, style.SKY, RIGHT)
            elif fact.ink:
                paint_ink(canvas, cut_right(area, area.width() // 3), fact.ink)
        canvas.text(area, fact.text, 17, weight=600)


class Correction(ActionButton):
    """Opens the form on one choice, whose preview must then be confirmed."""

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator, height=40)
        self.choice: Choice | None = None

    def fire(self) -> None:
        assert self.action
        self.operator.choose(self.action, self.choice)


class DisputesPage(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator = operator
        self._played, self._asked = CluesPlayed(0, ()), -1
        self.clues = OptionList(touch=False)
        self.clues.setFixedWidth(290)
        self.title, self.clue = wrapping(size=22, weight=600), wrapping(size=18)
        self.response, self.remark = wrapping("good", 18, 700), wrapping("dim")
        facts, offers, panel = column(gap=2), column(gap=4), style.frame()
        self.evidence, self.corrections = (
            WidgetPool(HistoryRow, facts),
            WidgetPool(lambda: Correction(operator), offers),
        )
        details = column(self.title, self.clue, self.response, facts, offers, self.remark, None, margin=14)
        panel.setLayout(column(scrolling(details)))
        self.setLayout(row(self.clues, panel, grow=panel))
        self.clues.currentRowChanged.connect(self._show_clue)
        operator.source.received.connect(self._receive)
        operator.viewed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        view, source = self._operator.view, self._operator.source
        if not source.live:
            self._asked = -1
        if self.isVisible() and view:
            if view.seq != self._asked and source.live:
                self._asked = view.seq
                source.post(AskClues())
            self._show_clue()

    def _receive(self, message: Message) -> None:
        if isinstance(message, CluesPlayed):
            self._played, chosen = message, self.clues.chosen
            options = [Option("", _line(clue), (str(clue.seq),)) for clue in reversed(message.clues)]
            kept = (
                chosen if chosen and any(each.words == chosen.words for each in options) else next(iter(options), None)
            )
            self.clues.offer(options, kept.words if kept else None)
            self._show_clue()

    def _show_clue(self) -> None:
        chosen = self.clues.chosen
        clue = next((each for each in self._played.clues if chosen and chosen.words == (str(each.seq),)), None)
        # The history also holds the open question, and those that were taken back unanswered.
        secret = self._operator.covered
        self.title.setText(
            f"{clue.title} · {clue.round} · {strftime('%H:%M:%S', localtime(clue.wall))}" if clue else ""
        )
        self.clue.setText("" if clue is None else HIDDEN if secret else clue.clue)
        self.response.setText(clue.response if clue and not secret else "")
        facts = [fact for fact in _facts(clue) if not (secret and isinstance(fact, ResponseHistory))] if clue else []
        for panel, fact in zip(self.evidence.take(len(facts)), facts, strict=True):
            panel.show_fact(fact)
        offers = list(self._offers(clue)) if clue and not (clue.practice or clue.undone) else []
        for button, (action, choice) in zip(self.corrections.take(len(offers)), offers, strict=True):
            if choice.words != (button.choice and button.choice.words) or action.words != (
                button.action and button.action.words
            ):
                button.delay_taps()
            button.choice = choice
            button.offer(action, f"{action.label}   {choice.detail}")
        view = self._operator.view
        advice = view.crew.corrections if view and view.crew else ""
        self.remark.setText(self._played.trouble or (NOTHING_YET if clue is None else advice))

    def _offers(self, clue: ClueHistory) -> Iterator[tuple[Action, Choice]]:
        for action in self._operator.view.actions if self._operator.view else ():
            for wanted in action.inputs[:1]:
                yield from ((action, choice) for choice in wanted.choices if choice.slot == clue.slot)


def _line(clue: ClueHistory) -> str:
    corrected = any(response.overturned or response.refunded for response in clue.responses)
    notes = ("undone" if clue.undone else "", "void" if clue.voided else "corrected" if corrected else "")
    return "\n".join([clue.title, " · ".join(filter(None, ("Not scored" if clue.practice else clue.round, *notes)))])


def _facts(clue: ClueHistory) -> Iterator[str | PressHistory | ResponseHistory]:
    for number, race in enumerate(clue.races, 1):
        yield ("Buzz order" if len(clue.races) == 1 else f"Buzz order {number}") + (", undone" if race.undone else "")
        yield from race.presses
        if race.settled:
            yield race.settled
    if clue.responses or clue.result:
        yield clue.result or "Rulings"
        yield from clue.responses
