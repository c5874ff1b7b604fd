"""Decides what happens, one record at a time. It has no socket and no file, and is handed its clock."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Protocol

from msgspec import Struct, structs

from showctl.engine import fold, races, records, rundown
from showctl.engine.commands import advancing, controls, playing, running_order
from showctl.engine.commands.catalogue import engine_command
from showctl.engine.commands.declaration import Declaration
from showctl.engine.commands.rights import check_order
from showctl.engine.common import CrowdGameEnded, GameEnded
from showctl.engine.crowd import questions as crowd_questions
from showctl.engine.crowd.events import Closed
from showctl.engine.cues import cue_names
from showctl.engine.encoding import require_readable
from showctl.engine.game import Event
from showctl.engine.handovers import answerers_named_by, with_people_named
from showctl.engine.play import played
from showctl.engine.races import Press
from showctl.engine.records import Record
from showctl.engine.registry import find_format
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Play, Show
from showctl.engine.winners import winners_of
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.cues import Cue
from showctl.protocol.roles import PRODUCER, Viewer

MAX_CONSEQUENCES = 1000


class Clock(Protocol):
    def now(self) -> float:
        """Show time."""

    def wall(self) -> float: ...


class Origin(Struct, frozen=True):
    sender: str
    viewer: Viewer = PRODUCER
    id: str = ""
    token: str = ""
    command: str = ""


def first_record(show_id: str, plan: ShowPlan, wall: float) -> Record:
    events = (records.ShowOpened.of(show_id, plan), *rundown.opening(plan, 1, plan.games[0].players))
    require_readable(find_format(plan.games[0].format), events)
    return Record(seq=1, game=1, epoch=1, time=0, wall=wall, sender="controller", events=events)


def _starts_under_a_slide(show: Show, play: Play) -> bool:
    """Whether one of the game's own commands has started it while the slides before it were still showing."""
    is_early = show.play.place < show.evening.place_of_game(show.play.number)
    return is_early and not (show.play.parked or play.parked) and play.game.phase != show.game.phase


def _only_takes_a_slide_off(results: list[Any]) -> bool:
    """Coming back from a slide that was called up is not a step, as calling it up was not."""
    return results == [records.SlideShown(None)]


def _with_crowd_winners(show: Show, play: Play, event: Any) -> Any:
    if not (isinstance(event, GameEnded) and play.game.by_crowd):
        return event
    winners = winners_of(show.but(play=play), play.number)
    return CrowdGameEnded((), winners.text, winners.score)


class Director:
    def __init__(self, show: Show, clock: Clock, emit: Callable[[Record], None]) -> None:
        self.show = show
        self.race_wait_seconds = 0.0
        """How long a press from the slowest source may take to arrive."""
        self.extra_cues: set[str] = set()
        """Names that only the rig knows, which `fire` accepts too."""
        self.clock = clock
        self._emit = emit
        self._contenders: list[Press] = []
        self._race_origins: list[Origin] = []

    @property
    def racing(self) -> bool:
        return bool(self._contenders)

    @property
    def due(self) -> float | None:
        """When `tick` next has work."""
        return min((each for each in (self._game_due, self._crowd_due) if each is not None), default=None)

    @property
    def _crowd_due(self) -> float | None:
        timer = crowd_questions.crowd_timer(self.show.evening.crowd)
        return None if timer is None or timer.since is None else timer.since + timer.left

    @property
    def _game_due(self) -> float | None:
        if self._contenders:
            return races.closing_time(self.show, self._contenders, self.race_wait_seconds)
        timer = self.show.timer
        return None if timer is None or timer.since is None else timer.since + timer.left + self.race_wait_seconds

    def command(self, command: Command, origin: Origin) -> None:
        """Carries out a command, or raises `Refusal` having changed nothing."""
        origin = structs.replace(origin, command=str(command))
        declaration = engine_command(self.show, command.verb)
        if declaration in controls.HISTORY and self._contenders and origin.viewer.crew:
            self._settle_race()
        show = self.show
        check_order(show, origin.viewer, command, origin.token)
        if declaration:
            now = show.but(time=self.clock.now())
            self._carry_out(
                declaration, list(declaration.events(now, show.game, command.words, self._chance())), origin
            )
            return
        events = list(show.rules.decide(show.game, command, self._chance()))
        if all(event.lasting for event in events):
            self.note(origin, *events)
        else:
            own = show.rules.declaration(command.verb)
            self._step(origin, events, is_shown=not (own and own.correction))

    def press(self, presses: Sequence[Press], origin: Origin) -> None:
        """Enters presses in the race. Those that cannot win are logged at once, the rest with their race."""
        verdicts = [(press, races.rule_out(self.show, press)) for press in presses]
        contenders = [press for press, verdict in verdicts if verdict is None]
        if lost := [verdict for _, verdict in verdicts if verdict]:
            self.note(structs.replace(origin, id="") if contenders else origin, *lost)
        if contenders:
            self._contenders += contenders
            self._race_origins.append(origin)
            self.tick()

    def tick(self) -> None:
        if self._has_come(self._crowd_due) and (crowd := self.show.evening.crowd):
            if self.show.game.by_crowd:
                self._step(Origin("timer"), list(self.show.rules.expire(self.show.game, self._chance())))
            if self._has_come(self._crowd_due):
                self.note(Origin("timer"), Closed(len(crowd.asked)))
        if not self._has_come(self._game_due):
            return
        if self._contenders:
            self._settle_race()
        else:
            timer = self.show.timer
            self._step(Origin("timer"), list(self.show.rules.expire(self.show.game, self._chance())))
            if self.show.timer == timer:
                raise RuntimeError("the format's countdown outlived its expiry")

    def note(self, origin: Origin, *events: Any, cues: Sequence[Cue] = ()) -> None:
        """Logs something that is not a step."""
        self._commit(self._record([origin], events), cues)

    def adopt(self, show: Show) -> None:
        """Takes a state that was decided elsewhere, and drops any race."""
        self.show, self._contenders, self._race_origins = show, [], []

    def stop(self, reason: str, epoch: int | None = None, since: float | None = None) -> None:
        """Closes the buzzers and stops the timers, as after a restart."""
        self.adopt(self.show)
        record = self._record([Origin("controller")], [records.Stopped(reason, since)])
        self._commit(structs.replace(record, epoch=epoch or record.epoch), restate=True)

    def _has_come(self, due: float | None) -> bool:
        return due is not None and races.milliseconds(self.clock.now() - due) >= 0

    def _carry_out(self, declaration: Declaration[Show], results: list[Any], origin: Origin) -> None:
        """Commits what one of the engine's commands gave: presses, or events and cues."""
        if declaration is playing.buzz:
            self.press([structs.replace(press, source=origin.sender) for press in results], origin)
        elif declaration.step and not _only_takes_a_slide_off(results):
            self._step(origin, results, is_shown=declaration not in (advancing.advance, running_order.skip_slide))
        else:
            cues = [self._known(each) for each in results if isinstance(each, Cue)]
            events = [each for each in results if not isinstance(each, Cue)]
            restate = declaration in controls.HISTORY or (declaration is controls.resume and self.show.held)
            self._commit(self._record([origin], events), cues, restate)

    def _known(self, cue: Cue) -> Cue:
        known = dict.fromkeys((*sorted(self.extra_cues), *cue_names(self.show)))
        if cue.name not in known:
            raise Refusal(f"There is no cue '{cue.name}'. The cues are {', '.join(known)}.")
        return cue

    def _settle_race(self) -> None:
        show, origins = self.show, self._race_origins
        leaders, pressed = races.finish(show, self._contenders)
        self._contenders, self._race_origins = [], []
        events: list[Any] = list(show.rules.buzzed(show.game, leaders, self._chance()))
        if (playback := show.playback) and playback.since is not None:
            events.append(
                records.MediaCued(structs.replace(playback, position=playback.at(self.clock.now()), since=None))
            )
        self._step(origins[0], [*pressed, *events], also=origins[1:])

    def _step(self, origin: Origin, events: list[Any], also: Sequence[Origin] = (), *, is_shown: bool = True) -> None:
        """Adds all that follows from `events`, and commits the whole as one record.

        If it moves the game on and `is_shown` to the room, it takes any slide off.
        """
        show, chance = self.show, self._chance("follow")
        play, taken, cues, label = show.play, [], list[Cue](), ""
        answerers = answerers_named_by(show, origin.command)
        for _ in range(MAX_CONSEQUENCES):
            for given in events:
                event = _with_crowd_winners(show, play, given)
                play = played(show.evening, play, [event])
                taken.append(event)
                label = label or event.describe(with_people_named(show.evening.roster, play.game, answerers))
                if isinstance(event, Event):
                    cues += event.cues(play.game)
                elif isinstance(event, records.Reached):
                    cues.append(show.evening.order[event.place].cue)
            events = list(play.rules.follow(play.game, chance))
            if not events and play.game.over and (winners := play.rules.winners(play.game)) != play.game.winners:
                events = [GameEnded(winners)]
            if not events:
                break
        else:
            raise RuntimeError("the format's consequences never end")
        if play.rules.commands and play.rules.phases and play.game.phase not in play.rules.phases:
            raise RuntimeError(f"the phase '{play.game.phase}' is not among the format's `phases`")
        if self._contenders and fold.moves_on(taken):
            raise Refusal("A race is being settled.")
        if _starts_under_a_slide(show, play):
            taken.append(records.Reached(show.evening.place_of_game(play.number), play.game.title, show.time))
        if show.slide and is_shown and fold.moves_on(taken):
            taken.append(records.SlideShown(None))
        look = next((cue for cue in reversed(cues) if not cue.sting), None)
        record = self._record([origin, *also], taken, label or origin.command or "Time up", look)
        restate = bool(play.parked) != bool(show.play.parked) and look is None
        self._commit(record, [cue for cue in cues if cue.sting or not show.held], restate)

    def _record(
        self, origins: Sequence[Origin], events: Iterable[Any], step: str = "", look: Cue | None = None
    ) -> Record:
        show = self.show
        return Record(
            seq=show.seq + 1,
            game=show.play.number,
            epoch=show.epoch,
            time=max(show.time, self.clock.now()),
            wall=self.clock.wall(),
            sender=origins[0].sender,
            command=origins[0].command,
            ids=tuple(origin.id for origin in origins if origin.id),
            step=step,
            events=tuple(events),
            look=look,
        )

    def _commit(self, record: Record, cues: Sequence[Cue] = (), restate: bool = False) -> None:
        """Applies a record and hands it on. `restate` sends the standing look again, in case a desk shows another."""
        before, show = self.show, fold.advance(self.show, record)
        before_step = before if record.step else None
        if show.evening.crowd and (following := tuple(crowd_questions.changes(show, before_step))):
            record = structs.replace(record, events=(*record.events, *following))
            show = fold.advance(before, record)
        require_readable(show.real_play.rules, record.events)
        restate = restate or (show.slide_look != before.slide_look and all(cue.sting for cue in cues))
        if show.look and (restate or (show.armed and not before.armed)):
            cues = [*cues, show.look]
        self.show = show
        self._emit(structs.replace(record, game=show.play.number, cues=tuple(cues)))

    def _chance(self, purpose: str = "") -> Random:
        """Random numbers that are the same for the same step of a game, so that undo cannot roll again."""
        return Random(f"{self.show.game_plan.seed} {self.show.depth} {purpose}")
