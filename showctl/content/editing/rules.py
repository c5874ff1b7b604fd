"""A game's format and options, as they shape a document."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import msgspec
from msgspec import structs

from showctl.content.editing.document import HEAD, Board, Document, Entry, Spot, blank_column, blank_document
from showctl.content.editing.moves import to_piles
from showctl.content.editing.shaping import with_shape
from showctl.engine import opening
from showctl.engine.outline import BoardShape, Outline
from showctl.engine.registry import rules_of
from showctl.engine.setup import GamePlan, Question

MAX_LOOSE_COLUMNS = 7


@dataclass(frozen=True)
class Rules:
    plan: GamePlan

    @property
    def outline(self) -> Outline:
        competitors = sum(player.competes for player in self.plan.players)
        return rules_of(self.plan).outline(opening.options_of(self.plan), competitors)

    def reshaped(self, shapes: Sequence[BoardShape]) -> "Rules":
        """The rules whose outline has these boards."""
        if not shapes:
            return self
        changes = rules_of(self.plan).reshape(opening.options_of(self.plan), shapes)
        return Rules(structs.replace(self.plan, options=self.plan.options | msgspec.to_builtins(dict(changes))))

    def changes_from(self, other: "Rules") -> dict[str, Any]:
        """The options that differ, with their values here."""
        ours, theirs = (msgspec.json.decode(msgspec.json.encode(each.plan.options)) for each in (self, other))
        return {name: value for name, value in ours.items() if value != theirs.get(name)}

    def fitted(self, document: Document) -> Document:
        """A document whose boards were changed, as these rules have them: they may widen one to match another."""
        outline = self.outline
        boards = (
            Board(shape, board.columns + (blank_column(shape),) * (shape.columns - len(board.columns)))
            for shape, board in zip(outline.boards, document.boards, strict=True)
        )
        return structs.replace(document, outline=outline, boards=tuple(boards))

    def laid_out(self, entries: Sequence[Entry], other_columns: tuple[str, ...] = ()) -> Document:
        """Puts a sheet's rows where the format will play them."""
        document = structs.replace(blank_document(self.outline), other_columns=other_columns)
        left = dict(enumerate(entries))
        if document.boards:
            for spot, question in self._on_boards(entries):
                entry = left.pop(int(question.place))
                title = entry.question.category if entry.question.cell else question.category
                document = document.with_title(spot, title or "").put(spot, entry)
            for index, entry in list(left.items()):
                if (head := _head(entry)) and document.has(head):
                    document = document.with_title(head, document.title(head) or left[index].question.category or "")
                    del left[index]
        return _with_marked_doubles(to_piles(document, left.values()))

    def grown_for(self, entries: Sequence[Entry]) -> "Rules":
        """Rules with as many rounds, columns and rows as these questions need, within the format's limits."""
        outline, rounds = self.outline, defaultdict[int | None, Counter[str]](Counter)
        for question in (entry.question for entry in entries):
            if not isinstance(question.round, str) and question.category:
                rounds[question.round][question.cell[:1] or question.category.casefold()] += 1
        # Categories that name no round fill the boards in order, so only a few of them say how wide a board is.
        is_loose = None in rounds and (len(rounds) > 1 or len(rounds[None]) > MAX_LOOSE_COLUMNS)
        if not (rounds and outline.boards) or is_loose:
            return self
        width, first = min(max(map(len, rounds.values())), outline.max_columns), outline.boards[0]
        height = statistics.mode(count for columns in rounds.values() for count in columns.values())
        further = (
            structs.replace(first, title=f"Round {n}", values=tuple(each * n for each in first.values), origin=None)
            for n in range(len(outline.boards) + 1, min(len(rounds), outline.max_boards) + 1)
        )
        shapes = [structs.replace(shape, columns=width) for shape in (*outline.boards, *further)]
        if len(first.values) < height <= outline.max_rows:
            rows = range(1, height + 1)
            shapes = [structs.replace(each, values=tuple(each.values[0] * row for row in rows)) for each in shapes]
        return self.reshaped(shapes)

    def _on_boards(self, entries: Sequence[Entry]) -> list[tuple[Spot, Question]]:
        """Each question that the format puts on a board. Its `place` is its index."""
        questions = [
            structs.replace(entry.question, place=str(index)) for index, entry in enumerate(entries) if entry.written
        ]
        pinned = any(question.cell for question in questions)
        found = []
        for slot, question in rules_of(self.plan).arrange(questions, opening.options_of(self.plan)).items():
            number, _, cell = slot.partition(" ")
            if number.isdecimal() and cell:
                # An empty round is not played, so a later one's slots have a lower number than it has here.
                board = question.round if pinned and isinstance(question.round, int) else int(number)
                found.append((Spot(board - 1, ascii_uppercase.index(cell[0]), int(cell[1:]) - 1), question))
        return found


def _head(entry: Entry) -> Spot | None:
    """Where the title stands, if this row is only a title."""
    question = entry.question
    if entry.written or not isinstance(question.round, int) or not "A" <= question.cell[:1] <= "Z":
        return None
    return Spot(question.round - 1, ascii_uppercase.index(question.cell[0]), HEAD)


def _with_marked_doubles(document: Document) -> Document:
    """Daily Doubles that the options name by cell become marks, so that they move with their clues."""
    for index, shape in enumerate(document.shapes):
        if isinstance(shape.daily_doubles, tuple):
            cells = {cell.strip().upper() for cell in shape.daily_doubles}
            for spot in [each for each in document.written() if each.board == index]:
                document = document.edit(spot, daily_double=spot.cell in cells)
            document = with_shape(document, index, daily_doubles=len(cells))
    return document
