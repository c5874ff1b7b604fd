"""What the audience would see of a question or a scene, from a real game that is played as far as that."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal

from msgspec import structs

from showctl.engine.game import Game
from showctl.engine.lead_in import LeadIn
from showctl.engine.panels import question_card, score_rows
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.setup import Question, ShowPlan
from showctl.engine.show import Show
from showctl.engine.views import Views
from showctl.protocol.panels import Banner, Cell, Group, Stage
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.theme import Theme
from showctl.protocol.views import View

Scene = Literal["titles", "board", "question", "scores"]
CLUE, RESPONSE = "The question being written", "The answer being written"
SUBJECTS = ("Science", "World Capitals", "Music", "History", "Food", "Sport", "Nature", "Film", "Art", "Words")
SAMPLE = Question("This planet is famous for its rings", "Saturn", category=SUBJECTS[0])
SAMPLE_ROWS = 5


class GamePreview:
    """Takes a plan of one game. It is played once for each kind of question, so that a keystroke costs one view."""

    def __init__(self, plan: ShowPlan) -> None:
        self.plan, self.theme = plan, plan.theme
        self._played: dict[tuple[Question, str], tuple[str, Show, Show] | None] = {}

    def question(self, question: Question, slot: str = "", *, revealed: bool = False) -> View:
        kind = Question(CLUE, RESPONSE, question.round, None, question.value, question.daily_double, question.grade)
        if (kind, slot) not in self._played:
            self._played[kind, slot] = self._play(kind, slot)
        if played := self._played[kind, slot]:
            place, before, after = played
            view = self._view(after if revealed else before, lambda game: _with_question(game, place, question))
            if view.stage.card and CLUE not in view.stage.card.text:
                return view
        card = question_card(slot, question, AUDIENCE, question.category or self.plan.title, revealed=revealed)
        return self._staged(Stage(card=card, scores=score_rows(self._opened.game)))

    def board(self, cells: Sequence[Question]) -> View:
        """A round's board, from the questions of all its cells, column by column."""
        view, money = self.scene("board"), self._opened.game.but(theme=self.theme).money
        if not (view.stage.board and view.stage.board.groups):
            return view
        groups, begun = [], any(cell.clue or cell.media for cell in cells)
        for _, each in groupby(cells, lambda question: question.cell[:1]):
            column = list(each)
            shown = (
                Cell(cell.cell, money(cell.value or 0), "open" if cell.clue or cell.media or not begun else "empty")
                for cell in column
            )
            groups.append(Group(column[0].category or "", tuple(shown)))
        board = structs.replace(view.stage.board, groups=tuple(groups))
        return structs.replace(view, stage=structs.replace(view.stage, board=board))

    def scene(self, scene: Scene) -> View:
        """A typical moment of the game, with sample questions."""
        if scene == "question":
            return self.question(SAMPLE, revealed=True)
        if scene == "scores":
            game = self._opened.game.but(theme=self.theme)
            game = game.but(scores={each: 600 * (len(game.scores) - n) for n, each in enumerate(game.scores)})
            return self._staged(Stage(banner=Banner("standings", game.say("Standings")), scores=score_rows(game)))
        return self._view(self._at_board if scene == "board" else self._opened)

    @cached_property
    def _opened(self) -> Show:
        return Rehearsal(self._with_questions([SAMPLE])).show

    @cached_property
    def _at_board(self) -> Show:
        questions = [
            Question(f"{subject} {row}", RESPONSE, category=subject, grade=1 + column % SAMPLE_ROWS)
            for row in range(SAMPLE_ROWS)
            for column, subject in enumerate(SUBJECTS)
        ]
        try:
            lead_in = LeadIn(self._with_questions(questions), questions[0])
            lead_in.play_until(lambda stage: stage.card or (stage.board and not (stage.banner or stage.dice)))
        except Exception:
            logging.getLogger(__name__).debug("The preview did not reach a board", exc_info=True)
            return self._opened
        return lead_in.show

    def _play(self, question: Question, slot: str) -> tuple[str, Show, Show] | None:
        try:
            lead_in = LeadIn(self._with_questions([question]), question, slot)
            lead_in.to_question()
            before = lead_in.show
            lead_in.to_reveal()
        except Exception:
            # Options that `check` would refuse, or another author's format, can fail in any way.
            logging.getLogger(__name__).debug("The preview did not reach its question", exc_info=True)
            return None
        return lead_in.slot, before, lead_in.show

    def _with_questions(self, questions: list[Question]) -> ShowPlan:
        games = (structs.replace(self.plan.games[0], questions=tuple(questions)),)
        return structs.replace(self.plan, games=games, theme=Theme())

    def _view(self, show: Show, change: Callable[[Game], Game] = lambda game: game) -> View:
        game = change(show.game.but(theme=self.theme))
        evening = show.evening.but(plan=structs.replace(show.plan, theme=self.theme))
        return Views(show.but(evening=evening, play=show.play.but(game=game))).view(AUDIENCE)

    def _staged(self, stage: Stage) -> View:
        return structs.replace(self._view(self._opened), stage=stage)


def _with_question(game: Game, slot: str, question: Question) -> Game:
    """Puts the real question, and its answer, in place of the one that was played."""
    played = game.question(slot)
    question = structs.replace(question, round=played.round, value=played.value, grade=played.grade)
    question = structs.replace(question, category=question.category or played.category)
    writings = {
        key: structs.replace(writing, text=question.response) if writing.text == RESPONSE else writing
        for key, writing in game.writings.items()
    }
    return game.but(questions={**game.questions, slot: question}, writings=writings)
