"""The crew's say over the crowd's answers. Each command sets a state, so two operators who give it do no harm."""

from collections.abc import Iterator

from showctl.engine.commands.arguments import Argument, OneOf
from showctl.engine.commands.asking_the_room import why_no_crowd
from showctl.engine.commands.declaration import NOT_HOST, Details, command
from showctl.engine.crowd.events import CrewActed, CrowdEvent, GroupAired, GroupRuled, Marked
from showctl.engine.crowd.questions import question_title
from showctl.engine.crowd.state import Asked
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal

MAX_ANSWERS_ON_AIR = 6
ABOUT_THE_CROWD: Details = {"why_not": why_no_crowd, "roles": NOT_HOST, "step": False, "stale": "never", "osc": False}
QUESTION, ANSWER = Argument("QUESTION"), Argument("ANSWER", rest=True)


def _find_question(show: Show, word: str) -> Asked:
    assert show.evening.crowd
    questions = {str(number): each for number, each in show.evening.crowd.questions.items()}
    if not questions:
        raise Refusal("The room has not been asked a question yet.")
    last = next(reversed(questions))
    if (asked := questions.get(last if word.casefold() == "last" else word)) is None:
        raise Refusal(f"The room has had no question '{word}'. Use a number from the Crowd page, or 'last'.")
    return asked


def _find_answer(asked: Asked, text: str) -> Marked:
    """One that was given in these words, or else in words that marking takes for the same."""
    # Only a show with a crowd needs the library of string distances.
    from showctl.engine.crowd.marking import marked

    group = marked(asked.question, text).group
    found = next((each for each in asked.answers if each.text == text), None)
    found = found or next((each for each in asked.answers if each.group == group), None)
    if found is None:
        raise Refusal(f"Nobody has answered '{text}' to that question.")
    return found


@command(
    "rule-answer",
    "Rules on every guest who gave this answer. QUESTION is its number on the Crowd page, or `last`.",
    QUESTION,
    OneOf("right|wrong"),
    ANSWER,
    **ABOUT_THE_CROWD,
)
def rule_answer(show: Show, question: str, verdict: str, text: str) -> Iterator[CrowdEvent]:
    asked = _find_question(show, question)
    answer, right = _find_answer(asked, text), verdict == "right"
    if asked.rulings.get(answer.group) != right:
        yield GroupRuled(asked.id, answer.group, right)
        correction = "Crowd ruling changed" if asked.is_right(answer) != right else ""
        yield CrewActed(f"Crowd answer ruled {verdict} ({question_title(asked)})", answer.text, correction)


@command(
    "air-answer",
    "Shows a typed answer and its count on the display once the response is revealed, or takes it off",
    QUESTION,
    OneOf("on|off"),
    ANSWER,
    **ABOUT_THE_CROWD,
)
def air_answer(show: Show, question: str, switch: str, text: str) -> Iterator[CrowdEvent]:
    asked = _find_question(show, question)
    if asked.question.choices:
        raise Refusal("That question has choices, and the display counts them all.")
    answer, on = _find_answer(asked, text), switch == "on"
    if on == (answer.group in asked.aired):
        return
    if on and len(asked.aired) >= MAX_ANSWERS_ON_AIR:
        raise Refusal(f"The display has room for {MAX_ANSWERS_ON_AIR} answers. Take one off first.")
    yield GroupAired(asked.id, answer.group, text if on else "")
    yield CrewActed(f"Crowd answer {'put on' if on else 'taken off'} air ({question_title(asked)})", text)


COMMANDS = (rule_answer, air_answer)
