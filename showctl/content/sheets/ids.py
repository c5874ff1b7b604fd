"""Checks a sheet's `id` column."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from showctl.content.sheets.reading import Sheet
from showctl.content.wording import quoted
from showctl.engine.setup import Problem, Question

MAX_ID_CHARACTERS = 100


def check_ids(sheet: Sheet) -> None:
    """Reports faulty ids: as errors in a sheet that is known to use ids, and else by leaving the column unused.

    Older sheets and other tools' files may have an `ID` column that means something else, and they must still load.
    """
    faults = _faults(sheet.questions)
    if sheet.uses_ids:
        sheet.problems += (Problem("error", f"{place}: {fault}") for place, fault in faults)
    elif first := next(faults, None):
        sheet.warn(first[0], f"{first[1]} Until then, the `id` column is not used.")
        sheet.questions = [structs.replace(question, id="") for question in sheet.questions]


def _faults(questions: Sequence[Question]) -> Iterator[tuple[str, str]]:
    seen: dict[str, Question] = {}
    for question in questions:
        if len(question.id) > MAX_ID_CHARACTERS:
            yield question.place, f"The id has over {MAX_ID_CHARACTERS} characters. Shorten it."
        elif question.id and (first := seen.setdefault(question.id.casefold(), question)) is not question:
            yield question.place, f"The id {quoted(question.id)} is also on {first.place}. Give each question its own."
