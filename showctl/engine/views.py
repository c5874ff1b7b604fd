"""Builds each role's view from what that role may see."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import get_args

from msgspec import structs

from showctl.engine import rundown, slides
from showctl.engine.appearances import appearances
from showctl.engine.commands import controls, writing
from showctl.engine.commands.advancing import lineup_advice
from showctl.engine.commands.catalogue import correction_advice
from showctl.engine.commands.offers import crew_actions, for_role, player_actions
from showctl.engine.commands.people import find_person
from showctl.engine.common import GameEnded
from showctl.engine.crew_rundown import on_air_and_next, round_began, segments
from showctl.engine.crowd.questions import crowd_timer
from showctl.engine.game import Game
from showctl.engine.handovers import with_earlier_answers
from showctl.engine.playback import playback_of
from showctl.engine.races import finish_text, margin_text
from showctl.engine.results import result_of
from showctl.engine.show import Race, Show
from showctl.engine.winners import scores_by_name, winners_of
from showctl.protocol.actions import Action
from showctl.protocol.commands import Refusal
from showctl.protocol.crowd import CrowdCounts, CrowdPanel
from showctl.protocol.panels import Banner, Score, Stage
from showctl.protocol.roles import AUDIENCE, PRODUCER, Role, Viewer
from showctl.protocol.views import Crew, Finish, Lamp, Playback, Slide, Step, Summary, View

HISTORY_SHOWN = 12
ON_HOLD = {False: "On hold: the buzzers are closed and the clock is stopped.", True: "On hold: the clock is stopped."}


def find_viewer(show: Show, role: str) -> Viewer:
    """From a name such as `host` or `player:Ana`."""
    kind, _, name = role.partition(":")
    if kind.casefold() == "player" and name:
        return Viewer("player", find_person(show, name))
    for known in get_args(Role):
        if known == role.casefold() != "player":
            return Viewer(known)
    raise Refusal(f"There is no role '{role}'. Use producer, host, scorekeeper, audience or player:NAME.")


class Views:
    """The views of one state. What several roles share is built once."""

    def __init__(self, show: Show) -> None:
        self.show = show

    def view(self, viewer: Viewer) -> View:
        show, game = self.show, self.show.game
        player = game.played_by(viewer.player)
        if viewer.crew:
            stage, actions = self._crew_stage, for_role(show, self._crew_actions, viewer)
        elif player is not None:
            seated = Viewer("player", player)
            stage, actions = self.stage(seated), self.player_actions(seated)
        elif viewer.role == "player" and not show.play.interval:
            stage, actions = structs.replace(self._audience_stage, prompt=_why_absent(game, viewer.player)), ()
        else:
            stage, actions = self._audience_stage, ()
        return View(
            show=show.id,
            epoch=show.epoch,
            seq=show.seq,
            time=show.time,
            game=show.play.number,
            role=viewer.role,
            player=_id_on_stage(show, viewer.player, player),
            name=show.evening.roster.names.get(viewer.player or 0, ""),
            title=show.plan.title if show.play.interval else game.title,
            style=show.real_play.rules.style,
            currency=game.theme.currency,
            phase=self.phase,
            held=show.held,
            over=game.over,
            rehearsal=show.plan.rehearsal,
            stage=stage,
            timer=show.timer or (crowd_timer(show.evening.crowd) if game.by_crowd else None),
            armed=show.armed,
            lamps=self._lamps,
            slide=self._slide,
            next_slide=self._next_slide if viewer.role in ("audience", "output") else None,
            playback=self._playback,
            music=None if viewer.role == "player" else show.music,
            actions=actions,
            crew=self._crew if viewer.crew else None,
            appearances=self._appearances,
            crowd=self._crowd,
        )

    def summary(self) -> Summary:
        show, game = self.show, self.show.game
        names = {player.seat: player.name for player in game.players}
        return Summary(
            seq=show.seq,
            format=show.game_plan.format,
            over=game.over,
            scores=scores_by_name(show),
            control=None if game.control is None else game.name(game.control),
            responding=None if game.responding is None else game.name(game.responding),
            winners=winners_of(show, show.play.number).names
            if game.over and game.by_crowd
            else tuple(map(game.name, game.winners if game.over else ())),
            offered=tuple(dict.fromkeys(self._offered())),
            game=show.play.number,
            phase=self.phase,
            held=show.held,
            seats=tuple(names.get(seat, "") for seat in range(1, max(names, default=0) + 1)),
            crowd=CrowdCounts(self._crowd.joined, self._crowd.answered) if self._crowd else None,
        )

    @property
    def phase(self) -> str:
        return "interval" if self.show.play.interval else self.show.game.phase

    def stage(self, viewer: Viewer) -> Stage:
        show = self.show
        stage = _standings(show, viewer) if show.play.interval else show.rules.view(show.game, viewer)
        if stage.card and stage.card.revealed:
            stage = structs.replace(stage, result=result_of(show.rules, show.game, stage.card))
        stage = with_earlier_answers(show, stage, viewer)
        if show.game.by_crowd and self._crowd:
            from showctl.engine.crowd.stage import with_contest

            stage = with_contest(show, stage, self._crowd, viewer)
        if viewer.crew and show.held:
            return structs.replace(stage, prompt=ON_HOLD[show.game.by_crowd])
        if viewer.crew and self._slide and show.game_waits:
            return structs.replace(stage, prompt=slides.host_prompt(show, self._slide))
        if viewer.crew and show.needs_arming:
            return structs.replace(stage, prompt="The buzzers are closed. Arm them when everyone is ready.")
        if viewer.crew and self._crowd and (advice := _crowd_advice(show, self._crowd)):
            return structs.replace(stage, prompt=advice.replace("{prompt}", stage.prompt))
        return stage

    def actions(self) -> tuple[Action, ...]:
        return crew_actions(self.show)

    def player_actions(self, viewer: Viewer) -> tuple[Action, ...]:
        return player_actions(self.show, viewer)

    def _offered(self) -> Iterator[str]:
        """The verbs that have a button, and two that can also be given when no console needs one for them."""
        yield from (action.words[0] for action in self._crew_actions if not action.disabled)
        yield from (each.verb for each in (controls.resume, writing.withhold) if not each.why_not(self.show))

    @cached_property
    def _crew_stage(self) -> Stage:
        return self.stage(PRODUCER)

    @cached_property
    def _audience_stage(self) -> Stage:
        return self.stage(AUDIENCE)

    @cached_property
    def _crew_actions(self) -> tuple[Action, ...]:
        return self.actions()

    @cached_property
    def _slide(self) -> Slide | None:
        return slides.on_air(self.show)

    @cached_property
    def _next_slide(self) -> Slide | None:
        return slides.coming(self.show)

    @cached_property
    def _appearances(self) -> dict[int, int]:
        return appearances(self.show)

    @cached_property
    def _playback(self) -> Playback | None:
        return playback_of(self.show, self._audience_stage.card)

    @cached_property
    def _crowd(self) -> CrowdPanel | None:
        if self.show.evening.crowd is None:
            return None
        # Only a show with a crowd needs numpy, which is slow to load.
        from showctl.engine.crowd.panel import crowd_panel

        return crowd_panel(self.show)

    @cached_property
    def _lamps(self) -> tuple[Lamp, ...]:
        show = self.show
        return tuple(_lamp(show, player) for player in show.game.competitors) if show.buzzers else ()

    @cached_property
    def _crew(self) -> Crew:
        show, game, race = self.show, self.show.game, Race() if self._crew_stage.banner else self.show.last_race
        steps = islice(show.steps.stack(), HISTORY_SHOWN) if show.steps else ()
        presses = sorted(
            (press for press in race.presses.values() if press.player in game.scores),
            key=lambda press: (press.margin_ms is None, press.outcome == "late", press.stamp),
        )
        taken = {player.seat for player in game.players}
        finishes = []
        for press in presses:
            name = show.evening.roster.names[race.people[press.player]]
            text = finish_text(name, press, race.opened)
            finishes.append(Finish(name, press.outcome, text, press.source, press.uncertainty_ms))
        on_air, up_next = on_air_and_next(show, self._slide)
        return Crew(
            history=tuple(Step(step.record.seq, step.record.step, step.record.sender) for step in steps),
            race=tuple(finishes),
            rundown=tuple(segments(show)),
            started=show.started,
            minutes=show.plan.minutes,
            heading_since=round_began(show),
            message=show.message,
            locked=show.locked,
            changes=show.changes,
            empty_seats=()
            if show.play.interval
            else tuple(seat for seat in range(1, max(taken, default=0)) if seat not in taken),
            corrections=correction_advice(show),
            on_air=on_air,
            up_next=up_next,
            goes_back=show.is_interrupted,
        )


def _crowd_advice(show: Show, crowd: CrowdPanel) -> str:
    """What the host should do while the room is still answering, with `{prompt}` for the game's own."""
    question = crowd.question
    if not (question and question.open and question.answered < question.entrants):
        return ""
    count = f"{question.answered:,} of {question.entrants:,}"
    if show.buzzers and show.buzzers.state == "waiting":
        return f"Read the clue, and wait for the room before you arm: {count} are in."
    return f"{{prompt}} The room has {count} {'wagers' if question.wagers else 'answers'} in."


def _why_absent(game: Game, person: int | None) -> str:
    """What somebody who has no seat in the game is told."""
    if any(gone.player.person == person for gone in game.departed.values()):
        return game.say("You have been removed from this game")
    if successor := next((player for player in game.players if player.id == person), None):
        return game.say("{name} took your place in this game", name=successor.name)
    return game.say("You are not in this game")


def _id_on_stage(show: Show, person: int | None, player: int | None) -> int | None:
    """The id by which a person finds their own score and lamp in a view."""
    if person is None or show.play.interval:
        return person
    if player is not None:
        return player
    handed_on = any(each.id == person for each in show.game.players)
    return -person if handed_on else person


def _lamp(show: Show, player: int) -> Lamp:
    assert show.buzzers
    game, press = show.game, show.race.presses.get(player)
    lamp = Lamp(player, game.seat(player), "closed", None, show.lockouts.get(player))
    if game.responding == player:
        return structs.replace(lamp, state="won")
    if show.buzzers.state != "closed" and player not in show.buzzers.eligible:
        return structs.replace(lamp, state="barred")
    if show.armed:
        return structs.replace(lamp, state="armed")
    if press and press.outcome == "tied" and game.responding is None and player in show.buzzers.eligible:
        return structs.replace(lamp, state="tied", note=game.say("Tie"))
    if press is None or press.margin_ms is None or game.responding is None:
        return lamp
    if press.late_ms or press.outcome == "late":
        return structs.replace(lamp, state="beaten", note=game.say("Arrived late"), late=True)
    note = game.say("Tie") if press.outcome == "tied" else margin_text(press)
    return structs.replace(lamp, state="beaten", margin_ms=press.margin_ms, note=note)


def _standings(show: Show, viewer: Viewer) -> Stage:
    game, names = show.game, show.evening.roster.names
    if show.plan.overall_standings:
        title, totals, places = game.say("Standings"), rundown.totals(show), rundown.places(show)
    else:
        title, totals = rundown.title_on_air(show, show.play.number), rundown.scores_by_person(game)
        places = {game.player(player).person: place for player, place in game.places.items()}
    through = {player.person for player in show.play.lineup or ()}
    seats = {player.person: player.seat for player in game.players}
    scores = tuple(
        Score(person, seats.get(person, 0), names[person], totals[person], winner=person in through, place=place)
        for person, place in places.items()
    )
    later = show.plan.title
    if show.next_plan:
        later = game.say("Next: {title}", title=rundown.title_on_air(show, show.play.number + 1))
    prompt = "The producer confirms who goes through." if rundown.needs_lineup(show) else "Read out the standings."
    prompt = f"{prompt} {lineup_advice(show)}".strip() if viewer.crew else ""
    if game.players and show.steps and any(isinstance(event, GameEnded) for event in show.steps.record.events):
        prompt = f"Correction: that game was won by {game.names(game.winners) or 'nobody'}. {prompt}"
    return Stage(
        heading=game.say("Standings"),
        prompt=prompt if viewer.crew else "",
        banner=Banner("standings", title, later),
        scores=scores,
    )
