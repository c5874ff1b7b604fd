"""The board's panel. It is the slowest part of a view, so it is built again only when it changes."""

from dataclasses import dataclass, field
from functools import lru_cache

from showctl.formats import Board, Cell, Group, Viewer, cell_marks
from showctl.formats.jeopardy.layout import cell_of
from showctl.formats.jeopardy.state import State


@dataclass(frozen=True)
class _Sources:
    """Equal for states that share all that a board is built from. It holds the state, so those ids stay in use."""

    key: tuple[object, ...]
    game: State = field(compare=False)
    viewer: Viewer = field(compare=False)


def board_panel(game: State, viewer: Viewer) -> Board:
    shared = (game.questions, game.played, game.boards, game.daily_doubles, game.theme, game.options)
    return _board(_Sources((*map(id, shared), game.round, game.revealed, game.covered, viewer.crew), game, viewer))


@lru_cache(maxsize=4)
def _board(sources: _Sources) -> Board:
    game, groups = sources.game, []
    for index, column in enumerate(game.board.columns):
        cells = tuple(_cell(game, slot, sources.viewer) for slot in column)
        groups.append(Group(game.category(column) if index < game.revealed else "", cells))
    return Board(tuple(groups))


def _cell(game: State, slot: str, viewer: Viewer) -> Cell:
    name = cell_of(slot)
    if slot == game.covered:
        return Cell(name, game.final_category, "covered")
    if slot not in game.questions:
        return Cell(name, "", "empty")
    label = game.money(game.questions[slot].value or 0)
    if slot in game.played:
        return Cell(name, label, "played")
    return Cell(
        name, label, marks=cell_marks(game, slot, viewer, *(["Daily Double"] if slot in game.daily_doubles else []))
    )
