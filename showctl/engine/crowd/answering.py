"""Takes a batch of guests' answers and wagers."""

from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from showctl.engine.crowd.events import Answered, Marked
from showctl.engine.crowd.marking import marked
from showctl.engine.crowd.plan import MAX_ANSWER_CHARACTERS
from showctl.engine.crowd.questions import crowd_timer
from showctl.engine.crowd.scoring import standings, wager_limit
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.setup import Question
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, whole_number

CLOSED = "Answers are closed"
ON_STAGE = "You are playing on stage"
REMOVED = "You have been removed from this game"


class Submission(NamedTuple):
    guest: int
    question: int
    text: str
    """An answer, a choice, or a wager in digits."""
    stamp: float
    """The show time at which its worker had it."""


def take_answers(
    show: Show, submissions: Iterable[Submission], now: float, mark: Callable[[Question, str], Marked] = marked
) -> tuple[list[Answered], list[str]]:
    """The events to log, and for each submission why it is refused, or empty text if it will count.

    An answer that is sent again keeps its first time, so repeating a batch changes nothing.
    """
    crowd = show.evening.crowd
    assert crowd
    latest: dict[int, dict[int, Submission]] = {}
    refusals = []
    for each in submissions:
        try:
            checked = _checked(show, crowd, each._replace(stamp=min(each.stamp, now)), latest.get(each.question, {}))
        except Refusal as refusal:
            refusals.append(show.game.say(str(refusal)))
        else:
            refusals.append("")
            if checked:
                latest.setdefault(each.question, {})[crowd.entrant(each.guest)] = checked
            else:
                latest.get(each.question, {}).pop(crowd.entrant(each.guest), None)
    return [_batch(crowd.asked[number - 1], given, mark) for number, given in latest.items() if given], refusals


def text_given(asked: Asked, entrant: int) -> str:
    """The answer or wager that stands. Empty if there is none."""
    given = asked.given_by(entrant)
    return "" if given is None else str(given) if asked.is_wager else asked.answers[given].text


def _checked(show: Show, crowd: Crowd, submission: Submission, earlier: Container[int]) -> Submission | None:
    """With its text tidied. None if the log has it already. `earlier` has the entrants whom this batch has changed."""
    if not 1 <= submission.guest <= len(crowd.guests) or crowd.guest(submission.guest).removed:
        raise Refusal(REMOVED)
    if not 1 <= submission.question <= len(crowd.asked):
        raise Refusal(CLOSED)
    asked, text = crowd.asked[submission.question - 1], submission.text
    if submission.guest in asked.opened.on_stage:
        raise Refusal(ON_STAGE)
    if text not in asked.question.choices:
        if len(text) > MAX_ANSWER_CHARACTERS:
            raise Refusal("That answer is too long")
        text = " ".join(text.split())
    entrant, is_late = crowd.entrant(submission.guest), submission.stamp >= _closing_time(crowd, asked)
    if text and text == text_given(asked, entrant) and not (is_late and entrant in earlier):
        return None
    if is_late:
        raise Refusal(CLOSED)
    if asked.is_wager:
        limit = wager_limit(asked, int(standings(show).scores[submission.guest]))
        text = str(whole_number(text, "A wager", 0, limit))
    elif not text:
        raise Refusal("Type an answer")
    return submission._replace(text=text)


def _closing_time(crowd: Crowd, asked: Asked) -> float:
    if asked.closed_at is not None:
        return asked.closed_at
    timer = crowd_timer(crowd)
    return timer.since + timer.left if timer and timer.since is not None else float("inf")


def _batch(asked: Asked, given: dict[int, Submission], mark: Callable[[Question, str], Marked]) -> Answered:
    texts = [each.text for each in given.values()]
    milliseconds = tuple(round(1000 * asked.clock.reading(each.stamp)) for each in given.values())
    if asked.is_wager:
        return Answered(asked.id, tuple(given), tuple(map(int, texts)), milliseconds)
    positions = {answer.text: position for position, answer in enumerate(asked.answers)}
    new = [text for text in dict.fromkeys(texts) if text not in positions]
    positions.update((text, position) for position, text in enumerate(new, len(asked.answers)))
    marks = tuple(mark(asked.question, text) for text in new)
    return Answered(asked.id, tuple(given), tuple(positions[text] for text in texts), milliseconds, marks)
