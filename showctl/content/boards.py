"""A game's questions as they will be played, for checking and for paper."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from showctl.engine.game import Game
from showctl.engine.registry import rules_of
from showctl.engine.setup import GamePlan, Question

_CELL = re.compile(r"(\d+) (([A-Z])(\d+))")
_TITLES = {"final": "Final", "tiebreak": "Tiebreaks", "spare": "Spares"}


@dataclass(frozen=True)
class Entry:
    slot: str
    label: str
    question: Question
    stake: str = ""
    mark: str = ""
    """What hides in this cell, such as a Daily Double."""


@dataclass
class Section:
    title: str
    spare: bool = False
    entries: list[Entry] = field(default_factory=list)
    cells: dict[tuple[str, int], Entry] = field(default_factory=dict)
    """By column letter and row, if the section is a board."""

    @property
    def categories(self) -> dict[str, str]:
        return {letter: entry.question.category or "" for (letter, _), entry in sorted(self.cells.items())}

    @property
    def rows(self) -> list[list[Entry | None]]:
        height = max((row for _, row in self.cells), default=0)
        return [[self.cells.get((letter, row + 1)) for letter in self.categories] for row in range(height)]


def sections(plan: GamePlan, game: Game) -> list[Section]:
    """Those of a game that has not opened, in the order of its sheet."""
    game = opened(plan, game, plan.seed)
    return grouped(game, rules_of(plan).marks(game))


def opened(plan: GamePlan, game: Game, seed: int) -> Game:
    """After its shuffles and the like."""
    rules = rules_of(plan)
    for event in rules.open(game, Random(seed)):
        game = rules.apply(game, event)
    return game


def grouped(game: Game, marks: Mapping[str, str], order: Sequence[str] = (), *, numbered: bool = True) -> list[Section]:
    """The slots in `order` come first. Without `numbered`, nothing suggests that a list is in the order of play."""
    found: dict[str, Section] = {}
    for slot in dict.fromkeys((*order, *game.questions)):
        question, cell = game.questions[slot], _CELL.fullmatch(slot)
        title = f"Round {cell[1]}" if cell else _title(slot, question)
        section = found.setdefault(title, Section(title, slot.startswith("spare")))
        stake = game.money(question.value) if cell and question.value else ""
        label = cell[2] if cell else str(len(section.entries) + 1) if numbered else ""
        entry = Entry(slot, label, question, stake, marks.get(slot, ""))
        section.entries.append(entry)
        if cell:
            section.cells[cell[3], int(cell[4])] = entry
    return sorted(found.values(), key=lambda section: section.spare)


def _title(slot: str, question: Question) -> str:
    if title := _TITLES.get(slot.partition(" ")[0]):
        return title
    if question.grade:
        return "The million" if question.grade == "million" else f"Grade {question.grade}"
    return "Questions"
