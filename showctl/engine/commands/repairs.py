"""What the commands that edit and swap a question share."""

import re
from collections.abc import Collection, Sequence

from showctl.engine import records
from showctl.engine.common import QuestionsEdited, QuestionSwapped
from showctl.engine.edits import QuestionEdited, part_text
from showctl.engine.setup import Question
from showctl.engine.show import Show

MAX_LABEL_CHARACTERS = 70
QUESTION_CHANGES = (QuestionEdited, QuestionSwapped, QuestionsEdited, records.GameOpened)


def last_change(show: Show, words: Sequence[str]) -> int:
    """The record of the latest change to the game's questions, after which a form's texts may be out of date."""
    facts = reversed(show.evening.facts.get(show.play.number, ()))
    return next((fact.seq for fact in facts if isinstance(fact.events[0], QUESTION_CHANGES)), 0)


def words_before(words: Sequence[str], marks: Collection[str]) -> int:
    """How many words name a question: all those before one of `marks`, and at least one."""
    return next((index for index, word in enumerate(words) if index and word.casefold() in marks), len(words) or 1)


def clue_text(question: Question) -> str:
    """The clue as one line, after the kind of any media."""
    media = f"[{question.media.kind}] " if question.media else ""
    return media + part_text(question, "clue")


def shortened(text: str) -> str:
    """Cut after a word, unless the text has no spaces near the limit."""
    if len(text) <= MAX_LABEL_CHARACTERS:
        return text
    return re.sub(r" \S{0,15}$", "", text[:MAX_LABEL_CHARACTERS]) + "…"
