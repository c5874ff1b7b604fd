"""What is hidden on the boards before the game starts: Daily Doubles and the Final card."""

from collections.abc import Iterator
from random import Random

from showctl.formats import Event
from showctl.formats.jeopardy.layout import Layout, cell_of, layouts, slot_of
from showctl.formats.jeopardy.state import State


class BoardsDealt(Event[State], frozen=True, tag="boards-dealt"):
    daily_doubles: tuple[str, ...]
    covered: str

    def apply(self, game: State) -> State:
        boards = layouts(game.questions)
        return game.but(boards=boards, daily_doubles=frozenset(self.daily_doubles), covered=self.covered)


def covered_slot(game: State) -> str:
    boards = layouts(game.questions)
    if not (game.options.final_card and boards):
        return ""
    chosen = slot_of(len(boards), game.options.final_cell)
    return chosen if chosen in game.questions else [slot for slot in boards[-1].slots if slot in game.questions][-1]


def deal(game: State, chance: Random) -> BoardsDealt:
    game = BoardsDealt((), covered_slot(game)).apply(game)
    doubles = (
        slot for number, board in enumerate(game.boards, 1) for slot in _daily_doubles(game, number, board, chance)
    )
    return BoardsDealt(tuple(doubles), game.covered)


def _daily_doubles(game: State, number: int, board: Layout, chance: Random) -> Iterator[str]:
    listed = game.options.daily_doubles
    wanted = listed[number - 1] if number <= len(listed) else None
    free = game.unplayed(board)
    marked = [slot for slot in free if game.questions[slot].daily_double]
    if isinstance(wanted, tuple):
        yield from (slot for cell in wanted if (slot := slot_of(number, cell)) in free)
    elif wanted != 0 and marked:
        yield from marked
    else:
        chance.shuffle(free)
        columns: list[str] = []
        for _ in range(min(wanted or 0, len(free))):
            slot = min(free, key=lambda each: columns.count(cell_of(each)[0]))
            columns.append(cell_of(slot)[0])
            free.remove(slot)
            yield slot
