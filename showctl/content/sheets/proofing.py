"""Faults that would not stop a show, but would embarrass it."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from showctl.content.archives import archive_of
from showctl.content.sheets.reading import ON_THE_WEB, Sheet
from showctl.content.wording import quoted
from showctl.engine.setup import MAX_CHOICES, Problem, Question

MAX_CLUE_CHARACTERS, MAX_RESPONSE_CHARACTERS, MAX_CATEGORY_CHARACTERS, MAX_CHOICE_CHARACTERS = 300, 120, 50, 100
"""What the back row can still read, once the picture has shrunk it to fit."""
_WORDS = re.compile(r"\w+")
_FRAME = re.compile(r"^(?:(?:what|who|where|when) (?:is|are|was|were|s) )?(?:(?:a|an|the) )?")
# A spreadsheet's error in place of text, or letters that were read in the wrong code page.
_GARBLED = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A)|\ufffd|â€|Ã[¡-¿]|[a-z][ŽŸŒ‡ˆ‰]|[a-z][³¹¿¾][a-z]|[À-ÿ]{5}")
_OFFERS_CHOICES = re.compile(r"\bor\b|\bwhich (?:word|of)\b|\b[ab][).] ", re.IGNORECASE)


def proofread(sheet: Sheet) -> Iterator[Problem]:
    if (shows := len(set(sheet.shows))) > 1:
        message = f"It holds {shows:,} shows. Choose one with: showctl import --show NUMBER"
        yield Problem("warning", f"{sheet.path.name}: {message}")
    for category, place in {each.category: each.place for each in reversed(sheet.questions)}.items():
        if category and len(category) > MAX_CATEGORY_CHARACTERS:
            yield Problem("warning", f"{place}: {_too_long('The category', category, MAX_CATEGORY_CHARACTERS)}")
    seen: dict[tuple[object, ...], Question] = {}
    for question in sheet.questions:
        clue = question.clue.casefold().rstrip("?.")
        first = seen.setdefault((clue, question.media, question.choices), question)
        for message in _faults(question, first):
            yield Problem("warning", f"{question.place}: {message}")


def repeated_titles(sheet: Sheet) -> Iterator[Problem]:
    """A category that comes again with the same values was meant as a column of its own."""
    if len(set(sheet.shows)) > 1:
        return
    seen: dict[tuple[object, ...], set[int | None]] = {}
    for (round_, category), run in groupby(sheet.questions, lambda each: (each.round, each.category)):
        first, *rest = run
        values = {each.value for each in (first, *rest)} - {None}
        earlier = seen.setdefault((round_, category), values)
        if (
            category
            and not isinstance(round_, str)
            and not first.cell
            and earlier is not values
            and len(values & earlier) > 1
        ):
            message = f"{quoted(category)} is also an earlier category's title, so the two are one column"
            yield Problem("warning", f"{first.place}: {message}. Give this one another title.")
            earlier.clear()


def _faults(question: Question, first: Question) -> Iterator[str]:
    if first is not question:
        other = "" if first.response.casefold() == question.response.casefold() else ", with another response"
        yield f"The clue is a duplicate of {first.place}{other}. Replace one of them."
    both = f"{question.clue} {question.response}"
    if ("#" in both or not both.isascii()) and (garbled := _GARBLED.search(both)):
        yield f"{quoted(garbled[0])} looks garbled. Retype it, or save the sheet as UTF-8, or name its `encoding`."
    if _gives_away(question):
        yield f"The clue gives away its response, {quoted(question.response)}. Reword it."
    if len(question.clue) > MAX_CLUE_CHARACTERS:
        yield _too_long("The clue", question.clue, MAX_CLUE_CHARACTERS)
    if len(question.response) > MAX_RESPONSE_CHARACTERS:
        yield _too_long("The response", question.response, MAX_RESPONSE_CHARACTERS)
    for choice in question.choices:
        if len(choice) > MAX_CHOICE_CHARACTERS:
            yield _too_long("A choice", choice, MAX_CHOICE_CHARACTERS)
    if len(question.choices) == 1:
        yield "There is only one choice, so it is not shown. Add another, or remove it."
    elif question.choices and question.response and not _names_a_choice(question):
        yield f"The response, {quoted(question.response)}, is not one of the choices. Correct it."
    if len(question.choices) > MAX_CHOICES:
        yield f"{len(question.choices)} choices are too many for the screen. Keep {MAX_CHOICES}."
    for media in (question.media, question.answer_media):
        if media and not media.sha256 and not archive_of(Path(media.path)):
            yield f"The media file {media.path} is missing. Put it there, or correct the cell."
    if ON_THE_WEB in question.notes:
        yield "Its media is on the web, and will not be shown. Download it, and name the file in its place."


def _names_a_choice(question: Question) -> bool:
    """The response may say more than the choice, as `What is Paris?` does."""
    response = question.response.casefold()
    return any(re.search(rf"(?<!\w){re.escape(choice.casefold())}(?!\w)", response) for choice in question.choices)


def _too_long(what: str, text: str, most: int) -> str:
    return f"{what} is too long for the screen, at {len(text)} characters. Shorten it to {most}."


def _gives_away(question: Question) -> bool:
    response = " ".join(_WORDS.findall(question.response.casefold()))
    response = _FRAME.sub("", response)
    clue = question.clue.casefold()
    if len(response) < 3 or question.choices or response.partition(" ")[0] not in clue:
        return False
    return f" {response} " in f" {' '.join(_WORDS.findall(clue))} " and not _OFFERS_CHOICES.search(clue)
