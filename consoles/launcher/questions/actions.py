"""What can be done to a cell besides typing in it: moving, pasting, and changing the shape of the board."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication

from consoles.launcher.library.hits import QUESTIONS_MIME_TYPE
from consoles.launcher.questions.edited_game import EditedGame
from consoles.launcher.tasks import Tasks
from showctl.offline import (
    HEAD,
    PILES,
    Document,
    Entry,
    Question,
    Spot,
    counted,
    moves,
    pasting,
    shaping,
    with_own_media,
)

Action = Callable[[], object]


class Actions(QObject):
    went_to = Signal(object)

    def __init__(self, game: EditedGame, tasks: Tasks, folder: Path) -> None:
        super().__init__(game)
        self._game, self._tasks, self._folder = game, tasks, folder

    def apply(self, change: Callable[[Document], Document], spot: Spot, then: Spot | None = None) -> None:
        """Makes one step, says if it pushed questions off the board, and goes to `then`."""

        def step() -> None:
            before = self._game.document
            self._game.change(after := change(before), spot)
            spared = len(after.piles[-1]) - len(before.piles[-1])
            if spared > 0 and (then or spot)[:2] != (PILES, len(after.piles) - 1):
                where = after.outline.piles[-1]
                self._tasks.told.emit(f"{counted(spared, 'question')} went to {where.title}, under “{where.tab}”.")
            self.went_to.emit(then or spot)

        self._tasks.attempt(step)

    def for_spot(self, spot: Spot) -> dict[str, Action]:
        """By their labels."""

        def at(change: Callable[[Document, Spot], Document], to: Spot = spot) -> Action:
            return partial(self.apply, lambda document: change(document, to), to)

        if spot.column == spot.row == HEAD:
            return {"Remove this round": at(shaping.remove_round)}
        if spot.row == HEAD:
            return {
                "Insert a category before": at(shaping.add_column),
                "Insert a category after": at(shaping.add_column, spot._replace(column=spot.column + 1)),
                "Remove this category": at(shaping.remove_column),
            }
        if spot.column == HEAD:
            return {
                "Insert a row above": at(shaping.add_row),
                "Insert a row below": at(shaping.add_row, spot._replace(row=spot.row + 1)),
                "Remove this row": at(shaping.remove_row),
            }
        actions: dict[str, Action] = {
            "Cut": partial(self.cut, spot),
            "Copy": partial(self.copy, spot),
            "Delete": at(moves.cleared),
        }
        if spot.board != PILES:
            marked = self._game.document.at(spot).question.daily_double
            actions["Not a Daily Double" if marked else "Make it a Daily Double"] = at(shaping.toggle_daily_double)
        spares = Spot(PILES, len(self._game.document.piles) - 1, len(self._game.document.piles[-1]))
        if spot[:2] != spares[:2]:
            title = self._game.document.title(spares)
            actions[f"Move to {title}"] = partial(
                self.apply, lambda document: moves.moved(document, spot, spares), spot
            )
        return actions

    def add_round(self) -> None:
        spot = Spot(len(self._game.document.boards), 0, HEAD)
        self.apply(shaping.add_round, spot)

    def add_column(self, board: int) -> None:
        spot = Spot(board, self._game.document.shapes[board].columns, HEAD)
        self.apply(lambda document: shaping.add_column(document, spot), spot)

    def add_row(self, board: int) -> None:
        spot = Spot(board, HEAD, self._game.document.height(board, 0))
        self.apply(lambda document: shaping.add_row(document, spot), spot)

    def move(self, source: Spot, target: Spot) -> None:
        if source.holds_question and target.holds_question:
            self.apply(lambda document: moves.moved(document, source, target), source, target)
        elif source.row == target.row == HEAD and HEAD not in (source.column, target.column):
            self.apply(lambda document: shaping.move_column(document, source, target), source, target)

    def delete(self, spot: Spot) -> None:
        if spot.column != HEAD:
            self.apply(lambda document: moves.cleared(document, spot), spot)

    def copy(self, spot: Spot) -> None:
        document, data = self._game.document, QMimeData()
        if spot.holds_question:
            question = document.lifted(spot).question
            data.setData(QUESTIONS_MIME_TYPE, msgspec.json.encode([question]))
            data.setText(pasting.copied_text(question))
        elif spot.column != HEAD:
            data.setText(document.title(spot))
        QGuiApplication.clipboard().setMimeData(data)

    def cut(self, spot: Spot) -> None:
        self.copy(spot)
        self.delete(spot)

    def paste_text(self, spot: Spot, text: str) -> None:
        self.apply(lambda document: pasting.pasted(document, spot, text, self._folder), spot)

    def add_questions(self, spot: Spot, questions: Sequence[Question]) -> None:
        """Puts questions down from a spot, once their media has been copied into the show."""

        def add(own: list[Question]) -> None:
            entries = [Entry(question) for question in own]
            self.apply(lambda document: moves.added(document, spot, entries), spot)

        if any(question.media or question.answer_media for question in questions):
            self._tasks.in_background(lambda: with_own_media(questions, self._folder), add, owner=self)
        else:
            add(list(questions))
