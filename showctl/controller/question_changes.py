"""Reloads the question sheet into a running show, and watches for reasons not to start with it."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

from showctl.content.wording import counted
from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.orders import require_allowed
from showctl.controller.service import Events, Handlers, Service
from showctl.controller.settings import Settings
from showctl.engine.commands.declaration import Button
from showctl.engine.commands.services import RELOAD
from showctl.engine.director import Origin
from showctl.engine.records import SlidesReloaded
from showctl.engine.reloading import reload
from showctl.engine.setup import Question, ShowPlan, SlidePlan
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer
from showctl.protocol.status import Row, Section

CHECK_SECONDS = 2
MAX_OBJECTIONS = 10


class QuestionChanges(Service):
    def __init__(self, live: LiveShow, settings: Settings, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._settings = live, settings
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
            help="Fix the sheet and save it, then reload. Questions that have been played stay as they were.",
            objections=self._objections,
        )

    async def _reload(self, origin: Origin) -> Events:
        fresh = await asyncio.to_thread(_read, self._live.decided, self._settings)
        # The show went on while the file was read.
        self._live.require_active()
        require_allowed(RELOAD, origin.viewer, self._live.decided)
        events, self._outcome = changes(self._live.decided, [game.questions for game in fresh.games])
        if slides := _changed_slides(self._live.decided.plan, fresh):
            events.append(SlidesReloaded(slides))
            self._outcome += f" {counted(len(slides), 'slide')} changed."
        return events

    async def _watch(self) -> None:
        while True:
            with self.alarms.guard("The questions could not be checked"):
                found = await asyncio.to_thread(list, _objections(self._live.show))
                if (more := len(found) - MAX_OBJECTIONS) > 0:
                    found[MAX_OBJECTIONS:] = [f"And {counted(more, 'more problem')}: run `showctl check`."]
                self._objections = tuple(found)
            await asyncio.sleep(CHECK_SECONDS)


def _read(show: Show, settings: Settings) -> ShowPlan:
    """The show as its files have it now."""
    from showctl.content.shows.reloading import read_again  # A resumed show starts without the spreadsheet libraries.

    plan = show.plan
    fresh = read_again(plan, settings.log_path, settings.show_path, list(show.game.questions.values()))
    if [game.format for game in fresh.games] != [game.format for game in plan.games]:
        raise Refusal(f"{fresh.source} no longer has the games that this show began with. Put them back.")
    return fresh


def _changed_slides(plan: ShowPlan, fresh: ShowPlan) -> dict[str, SlidePlan]:
    """A show that began without a running order stays without one."""
    changed = {name: slide for name, slide in fresh.slides.items() if slide != plan.slides.get(name)}
    return changed if plan.cues_running_order else {}


def changes(show: Show, games: Sequence[tuple[Question, ...]]) -> tuple[list[Any], str]:
    """The events that bring a show into line with its sheets, and a summary for the crew."""
    result = reload(show, games)
    summary = f"{counted(result.edited, 'question')} changed."
    if show.game.over or result.laid_out_again:
        summary = "This game is over." if show.game.over else "The game was laid out again."
    if result.later_games:
        summary += f" {counted(result.later_games, 'later game')} changed."
    if result.already_shown:
        summary += f" {len(result.already_shown)} not changed, having been picked already."
    if result.kept:
        summary += f" {result.kept} not changed, having been edited on a console."
    if result.left_out:
        summary += f" {result.left_out} left out, since a game that has begun keeps its shape."
    return result.events, summary


def _objections(show: Show) -> Iterator[str]:
    play = show.play.parked or show.play
    game = play.game
    if game.phase == "titles":
        yield from (problem.message for problem in play.rules.check(game, list(game.questions.values())))
