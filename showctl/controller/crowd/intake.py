"""Puts the entries of one batch into the log, a little at a time, so that a press never waits long for the loop."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import groupby

from showctl.controller.clock import ShowClock
from showctl.controller.crowd.scenes import crowd_of
from showctl.controller.live_show import LiveShow
from showctl.engine.crowd.answering import REMOVED, Submission, take_answers
from showctl.engine.crowd.events import Answered, Marked
from showctl.engine.crowd.joining import Application, admit
from showctl.engine.crowd.marking import marked
from showctl.engine.crowd.plan import MAX_ANSWER_CHARACTERS
from showctl.engine.crowd.state import Asked, Crowd
from showctl.engine.director import Origin
from showctl.engine.setup import Question
from showctl.protocol.crowd_wire import Answer, Entry, Join, Refused, Wager

CROWD = Origin("crowd")
SLICE_SECONDS = 0.002
PAUSE_SECONDS = 0.001
MAX_PAUSES_FOR_THE_STAGE = 50
JOINS_PER_RECORD = 100
UNKNOWN = "Join first"
Outcome = int | Refused | None
"""A guest's id for a join, and None for an answer or a wager that will count."""


class Intake:
    def __init__(self, live: LiveShow, clock: ShowClock, on_shared: Callable[[Asked, int], None]) -> None:
        """`on_shared` hears of each guest who has changed their team's answer."""
        self._live, self._clock, self._on_shared = live, clock, on_shared

    async def take(self, entries: Sequence[Entry]) -> list[Outcome]:
        """Joins come first, since an answer may follow its guest's join. Raises `Refusal` once the show is off air."""
        outcomes: dict[int, Outcome] = {}
        joins = [(place, each) for place, each in enumerate(entries) if isinstance(each, Join)]
        for _, numbered in groupby(enumerate(joins), lambda pair: pair[0] // JOINS_PER_RECORD):
            await self._give_way()
            outcomes |= self._admit(dict(pair for _, pair in numbered))
        if responses := {place: each for place, each in enumerate(entries) if not isinstance(each, Join)}:
            marks = await self._mark_ahead([each for each in responses.values() if isinstance(each, Answer)])
            await self._give_way()
            outcomes |= self._log_responses(responses, marks)
        return [outcomes[place] for place in range(len(entries))]

    async def _give_way(self) -> None:
        """Lets the loop and the log's writer run, and waits briefly for a press or a step to be published."""
        for _ in range(MAX_PAUSES_FOR_THE_STAGE):
            await asyncio.sleep(PAUSE_SECONDS)
            if self._live.has_only_drafts_waiting and not self._live.director.racing:
                break
        self._live.notice_freeze()
        self._live.require_active()

    def _admit(self, joins: dict[int, Join]) -> dict[int, Outcome]:
        show = self._live.decided
        new = {
            place: Application(each.key, each.name, each.team, each.code)
            for place, each in joins.items()
            if each.name is not None and each.key not in crowd_of(show).by_key
        }
        events, replies = admit(show, new.values()) if new else ([], [])
        if events:
            self._live.note(*events, origin=CROWD)
        refusals = {place: reply for place, reply in zip(new, replies, strict=True) if isinstance(reply, str)}
        return {
            place: Refused(refusals[place], "declined") if place in refusals else self._guest(each.key)
            for place, each in joins.items()
        }

    def _guest(self, key: str) -> int | Refused:
        show = self._live.decided
        crowd = crowd_of(show)
        if (number := crowd.by_key.get(key)) is None:
            return Refused(show.game.say(UNKNOWN), "unknown")
        return Refused(show.game.say(REMOVED), "removed") if crowd.guest(number).removed else number

    async def _mark_ahead(self, answers: list[Answer]) -> dict[tuple[int, str], tuple[Question, Marked]]:
        """Marks the texts that are new. The question is kept with each, since it may be edited meanwhile."""
        crowd, marks, slice_began = crowd_of(self._live.decided), {}, self._clock.now()
        for question_id in {each.id for each in answers}:
            if (asked := _asked(crowd, question_id)) is None or asked.is_wager:
                continue
            texts = {" ".join(each.text.split()) for each in answers if each.id == question_id}
            for text in texts.difference(each.text for each in asked.answers):
                if len(text) <= MAX_ANSWER_CHARACTERS:
                    marks[id(asked.question), text] = asked.question, marked(asked.question, text)
                if self._clock.now() - slice_began > SLICE_SECONDS:
                    await self._give_way()
                    slice_began = self._clock.now()
        return marks

    def _log_responses(
        self, responses: dict[int, Answer | Wager], marks: dict[tuple[int, str], tuple[Question, Marked]]
    ) -> dict[int, Outcome]:
        def mark(question: Question, text: str) -> Marked:
            ahead = marks.get((id(question), text))
            return ahead[1] if ahead else marked(question, text)

        show, outcomes, submissions = self._live.decided, dict[int, Outcome](), dict[int, Submission]()
        crowd = crowd_of(show)
        for place, each in responses.items():
            guest, asked = self._guest(each.key), _asked(crowd, each.id)
            if isinstance(guest, Refused):
                outcomes[place] = guest
                continue
            is_wager = isinstance(each, Wager)
            question = asked.id if asked and asked.is_wager == is_wager else 0
            text = str(each.amount) if isinstance(each, Wager) else each.text
            submissions[place] = Submission(guest, question, text, each.stamp)
        events, refusals = take_answers(show, submissions.values(), self._clock.now(), mark)
        for place, refusal in zip(submissions, refusals, strict=True):
            outcomes[place] = Refused(refusal, "declined") if refusal else None
        if events:
            self._live.note(*events, origin=CROWD)
        if crowd.plan.shares_answers:
            self._tell_of_shared(events, [each for place, each in submissions.items() if outcomes[place] is None])
        return outcomes

    def _tell_of_shared(self, events: list[Answered], accepted: list[Submission]) -> None:
        crowd = crowd_of(self._live.decided)
        changed = {(event.id, team) for event in events for team in event.entrants}
        for each in accepted:
            if (each.question, crowd.entrant(each.guest)) in changed:
                self._on_shared(crowd.asked[each.question - 1], each.guest)


def _asked(crowd: Crowd, question_id: str) -> Asked | None:
    number = int(question_id) if question_id.isascii() and question_id.isdigit() else 0
    return crowd.asked[number - 1] if 1 <= number <= len(crowd.asked) and question_id == str(number) else None
