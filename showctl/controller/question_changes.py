"""Reloads the question sheet into a running show, and watches for reasons not to start with it."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from showctl.content.media.files import file_hash
from showctl.content.wording import counted
from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.orders import require_allowed
from showctl.controller.service import Events, Handlers, Service
from showctl.engine import opening, rundown
from showctl.engine.changes import reloaded
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import RELOAD
from showctl.engine.director import Origin
from showctl.engine.records import Replanned
from showctl.engine.setup import Question, ShowPlan
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

CHECK_SECONDS = 2
MAX_OBJECTIONS = 10
IN_PLACE = "Put the rows back in their order, and type each change over the old text."


class QuestionChanges(Service):
    def __init__(self, live: LiveShow, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live = live
        self._outcome = ""
        self._objections: tuple[str, ...] = ()

    async def start(self) -> None:
        self.tasks.spawn("The questions could not be checked", self._watch())

    def handlers(self) -> Handlers:
        return {RELOAD: self._reload}

    def section(self, viewer: Viewer) -> Section | None:
        if viewer.role not in RELOAD.roles:
            return None
        show = self._live.show
        play = show.play.parked or show.play
        rows = [Row("Spares", detail=f"{len(play.rules.spares(play.game))} left")]
        if self._outcome:
            rows.append(Row("Last reload", detail=self._outcome))
        return Section(
            "Questions",
            tuple(rows),
            (RELOAD.action(show.game, Button("Reload the question sheet", group="setup")),),
            help="Mend the sheet and save it, then reload. Questions that have been played stay as they were.",
            objections=self._objections,
        )

    async def _reload(self, origin: Origin) -> Events:
        fresh = await asyncio.to_thread(_read, self._live.decided.plan)
        # The show went on while the file was read.
        self._live.require_active()
        require_allowed(RELOAD, origin.viewer, self._live.decided)
        events, self._outcome = changes(self._live.decided, fresh)
        return events

    async def _watch(self) -> None:
        while True:
            with self.alarms.guard("The questions could not be checked"):
                found = await asyncio.to_thread(list, _objections(self._live.show))
                if (more := len(found) - MAX_OBJECTIONS) > 0:
                    found[MAX_OBJECTIONS:] = [f"And {counted(more, 'more problem')}: run `showctl check`."]
                self._objections = tuple(found)
            await asyncio.sleep(CHECK_SECONDS)


def _read(plan: ShowPlan) -> list[tuple[Question, ...]]:
    """Each game's questions, as the files have them now."""
    from showctl.content.shows.show import load_show  # A resumed show starts without the spreadsheet libraries.

    fresh = load_show(Path(plan.source))
    if [game.format for game in fresh.games] != [game.format for game in plan.games]:
        raise Refusal(f"{plan.source} no longer has the games that this show began with. Put them back.")
    return [game.questions for game in fresh.games]


def changes(show: Show, games: Sequence[tuple[Question, ...]]) -> tuple[list[Any], str]:
    """The events that bring a show into line with its sheets, and a summary for the crew."""
    number, game = show.play.number, show.game
    later = [
        Replanned(each, questions)
        for each, (plan, questions) in enumerate(zip(show.plan.games, games, strict=True), 1)
        if each > number and questions != plan.questions
    ]
    sequel = f" {counted(len(later), 'later game')} changed." if later else ""
    if game.over:
        return later, f"This game is over.{sequel}"
    questions = games[number - 1]
    game_plan = structs.replace(show.game_plan, questions=questions)
    fresh = opening.arrange(game_plan, show.play.used)
    if not _has_begun(show):
        if fresh == game.questions:
            return later, f"0 questions changed.{sequel}"
        plan = structs.replace(show.plan, games=(*show.plan.games[: number - 1], game_plan))
        dealt = rundown.opening(plan, number, game.players, show.play.used, dict(game.scores))
        return [*later, *dealt], f"The game was laid out again.{sequel}"
    change = reloaded(show, questions)
    _require_same_order(show, fresh, change.questions)
    summary = f"{counted(len(change.questions), 'question')} changed.{sequel}"
    if left_out := fresh.keys() - game.questions.keys() - change.questions.keys() - show.swapped:
        summary += f" {len(left_out)} left out, since a game that has begun keeps its shape."
    return [*later, change] if change.questions else later, summary


def _has_begun(show: Show) -> bool:
    """Dealing again would lose a swap, and undo would bring the old deal back."""
    return bool(show.swapped) or (show.steps is not None and show.steps.before.number == show.play.number)


def _require_same_order(show: Show, fresh: dict[str, Question], changed: dict[str, Question]) -> None:
    """Questions are matched by their place, so moved rows could be asked twice, or under the wrong title."""
    game = show.game
    before = Counter(question.identity for question in game.questions.values())
    after = Counter(question.identity for question in {**game.questions, **changed}.values())
    for slot, question in changed.items():
        if after[question.identity] > max(1, before[question.identity]) and not slot.startswith("spare"):
            raise Refusal(f"{question.place} would be asked twice. {IN_PLACE}")
    played = {game.questions[slot].identity for slot in game.played - show.swapped if slot in game.questions}
    for slot, question in fresh.items():
        standing = game.questions.get(slot, question)
        if question.value and question.identity in played and standing.identity != question.identity:
            raise Refusal(f"{question.place} has been played, and has moved since. {IN_PLACE}")


def _objections(show: Show) -> Iterator[str]:
    play = show.play.parked or show.play
    game = play.game
    if game.phase == "titles":
        yield from (problem.message for problem in play.rules.check(game, list(game.questions.values())))
    unplayed = [question for slot, question in game.questions.items() if slot not in game.played]
    later = [question for plan in show.plan.games[play.number :] for question in plan.questions]
    for media, place in {question.media: question.place for question in unplayed + later}.items():
        if media and not (now := file_hash(Path(media.path))):
            yield f"{place}: The media file {media.path} is missing. Put it there, or correct the sheet and reload."
        elif media and media.sha256 not in ("", now):
            yield f"{place}: The media file {media.path} has changed. Reload the sheet to accept it."
