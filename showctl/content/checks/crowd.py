"""What would keep a crowd from playing a show's questions well."""

import re
from collections.abc import Iterator, Sequence

from showctl.content.boards import Section
from showctl.content.sheets.reading import Sheet
from showctl.content.wording import quoted
from showctl.engine.crowd.events import Mark
from showctl.engine.crowd.plan import CrowdPlan
from showctl.engine.setup import GamePlan, Problem, Question
from showctl.protocol.crowd_wire import MAX_TYPED_CHARACTERS

MAX_WORDS_TO_TYPE = 6
MAX_CHARACTERS_TO_TYPE = 40
OPTIONAL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|^(?:what|who|where|when)(?:['’]s| is| are| was| were)\b", re.IGNORECASE)
VAGUE = re.compile(r"^(?:any|either|accept)\b|\b(?:or|etc|e\.g|such as|vary|varies)\b| / ", re.IGNORECASE)
REMEDY = "Give it choices, or list short answers to accept."


def crowd_problems(
    crowd: CrowdPlan, games: Sequence[tuple[GamePlan, list[Section]]], sheets: Sequence[Sheet]
) -> Iterator[Problem]:
    played = ((game, part) for game, parts in games for part in parts if not part.spare)
    questions = ((game, entry.question) for game, part in played for entry in part.entries)
    asked = [question for game, question in questions if game.by_crowd or is_for_crowd(crowd, question)]
    if crowd.play == "marked":
        yield from (problem for sheet in sheets for problem in sheet.crowd_problems)
    if crowd.play != "every" and not asked:
        message = {
            "marked": "The crowd plays only marked questions, and none is marked. "
            "Tick “For the crowd” in the editor, or put yes in the sheet’s crowd column.",
            "final": "The crowd plays only the final question, and no game has one.",
        }
        yield Problem("warning", message[crowd.play], keys=("crowd", "play"))
    for question in asked:
        if trouble := typing_trouble(question):
            yield Problem("warning", f"{question.place}: {trouble}")


def is_for_crowd(crowd: CrowdPlan, question: Question) -> bool:
    is_final = question.round == "final" or question.grade == "million"
    return {"every": True, "marked": question.crowd, "final": is_final}[crowd.play]


def typing_trouble(question: Question) -> str:
    """Why few guests who know the answer would be marked right, if that is so."""
    if too_long := next((each for each in question.choices if len(each) > MAX_TYPED_CHARACTERS), None):
        return f"A phone cannot send the choice {quoted(too_long)}. Cut it to {MAX_TYPED_CHARACTERS} characters."
    troubles = [_trouble(each) for each in (question.response, *question.accept)]
    if question.choices or not all(troubles):
        return ""
    return f"The response {quoted(question.response)} {troubles[0]}. {REMEDY}"


def _trouble(answer: str) -> str:
    needed = " ".join(OPTIONAL.sub("", answer).split())
    if len(needed.split()) > MAX_WORDS_TO_TYPE or len(needed) > MAX_CHARACTERS_TO_TYPE:
        return "is long for guests to type"
    return "seems to allow several answers, but guests must type all of it" if VAGUE.search(needed) else ""


def mark_of(question: Question, answer: str) -> Mark:
    """As a guest's would be marked on the night."""
    from showctl.engine.crowd.marking import marked  # Only a show with a crowd needs the library of string distances.

    return marked(question, answer).mark
