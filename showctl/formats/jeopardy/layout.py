"""Lays a sheet out as boards. A clue's slot is its round and cell, such as `2 C4`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from string import ascii_uppercase

from msgspec import Struct, structs

from showctl.formats import Question
from showctl.formats.jeopardy.options import Options
from showctl.formats.jeopardy.pinned import pinned_boards

FINAL = "final"
MAX_SPARES = 200
Column = list[Question]


class Layout(Struct, frozen=True):
    """One round's slots, column by column. A hole's slot has no question."""

    columns: tuple[tuple[str, ...], ...]

    @property
    def slots(self) -> Iterator[str]:
        return (slot for column in self.columns for slot in column)


def slot_of(round_number: int, cell: str) -> str:
    return f"{round_number} {cell.strip().upper()}"


def cell_of(slot: str) -> str:
    """Such as `C4`, or nothing for a clue that is on no board."""
    return slot.partition(" ")[2] if slot[0].isdigit() else ""


def layouts(questions: Mapping[str, Question]) -> tuple[Layout, ...]:
    cells: dict[int, list[str]] = {}
    for slot in filter(cell_of, questions):
        cells.setdefault(int(slot.partition(" ")[0]), []).append(cell_of(slot))
    boards = []
    for number, names in sorted(cells.items()):
        letters = sorted({name[0] for name in names})
        rows = range(1, max(int(name[1:]) for name in names) + 1)
        boards.append(Layout(tuple(tuple(slot_of(number, f"{letter}{row}") for row in rows) for letter in letters)))
    return tuple(boards)


def arrange(questions: Sequence[Question], options: Options) -> dict[str, Question]:
    boards = (pinned_boards if any(question.cell for question in questions) else _ordered_boards)(questions, options)
    slots = {slot_of(number, cell): clue for number, board in enumerate(boards, 1) for cell, clue in board.items()}
    if final := next((question for question in questions if question.round == "final"), None):
        slots[FINAL] = structs.replace(final, value=None)
    placed = {(question.place, question.identity) for question in slots.values()}
    counts = {"tiebreak": 0, "spare": 0}
    # Those that were written as spares come before those that merely did not fit.
    for question in sorted(questions, key=lambda question: question.round != "spare"):
        kind = "tiebreak" if question.round == "tiebreak" else "spare"
        if counts[kind] < MAX_SPARES and (question.place, question.identity) not in placed:
            counts[kind] += 1
            slots[f"{kind} {counts[kind]}"] = question
    return slots


def _ordered_boards(questions: Sequence[Question], options: Options) -> Iterator[dict[str, Question]]:
    """Each round by cell, from the order and values of its clues."""
    for columns, values in zip(_rounds(questions, options), options.values, strict=False):
        columns = [_by_value(column)[: len(values)] for column in columns[: options.categories]]
        ladder = sorted({question.value or 0 for column in columns for question in column})
        yield {
            f"{letter}{row + 1}": structs.replace(clue, value=values[row] if clue.value is None else clue.value)
            for letter, column in zip(ascii_uppercase, columns, strict=False)
            for row, clue in zip(_rows(column, ladder, len(values)), column, strict=True)
        }


def _rounds(questions: Sequence[Question], options: Options) -> list[list[Column]]:
    """Categories that name no round fill the boards in the file's order."""
    rows = len(options.values[0])
    rounds: dict[int | None, dict[str, Column]] = {}
    nameless: dict[int | None, int] = {}
    for question in questions:
        number = question.round
        if isinstance(number, str):
            continue
        if not question.category:
            count = nameless[number] = nameless.get(number, -1) + 1
            question = structs.replace(question, category=f"Pot luck {count // rows + 1}")
        key = (question.category or "").casefold()
        rounds.setdefault(number, {}).setdefault(key, []).append(question)
    loose = list(rounds.pop(None, {}).values())
    boards = [list(rounds[number].values()) for number in sorted(rounds, key=lambda number: number or 0)]
    filled = []
    for board, _ in zip_longest(boards, options.values, fillvalue=None):
        board = board or []
        room = max(0, options.categories - len(board))
        filled.append(board + loose[:room])
        loose = loose[room:]
    return [board for board in filled if board]


def _by_value(column: Column) -> Column:
    if any(question.value is None for question in column):
        return column
    return sorted(column, key=lambda question: question.value or 0)


def _rows(column: Column, ladder: list[int], most: int) -> Sequence[int]:
    """A missing clue leaves its hole in the right row, where the values show which that is."""
    values = [question.value or 0 for question in column]
    if 0 in ladder or len(ladder) > most or len(set(values)) < len(values):
        return range(len(column))
    return [ladder.index(value) for value in values]
