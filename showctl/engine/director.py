"""Decides what happens, one record at a time. It has no socket and no file, and is handed its clock."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Protocol

from msgspec import Struct, structs

from showctl.engine import fold, races, records, rundown
from showctl.engine.changes import CHANGES
from showctl.engine.common import GameEnded
from showctl.engine.common_rules import COMMON_RULES
from showctl.engine.controls import CONTROLS, cue_names
from showctl.engine.game import Event
from showctl.engine.races import Press
from showctl.engine.records import Record
from showctl.engine.rights import check_order
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.protocol.commands import Command, Refusal, name_key
from showctl.protocol.cues import Cue
from showctl.protocol.roles import PRODUCER, Viewer

MAX_CONSEQUENCES = 1000
LATER_PRESS = re.compile(r"(.+)@([0-9]{1,4}(?:\.[0-9]{1,3})?)")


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
    return Record(seq=1, game=1, epoch=1, time=0, wall=wall, sender="controller", events=events)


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
        if self._contenders:
            return races.closing_time(self.show, self._contenders, self.race_wait_seconds)
        timer = self.show.timer
        return None if timer is None or timer.since is None else timer.since + timer.left + self.race_wait_seconds

    def command(self, command: Command, origin: Origin) -> None:
        """Raises `Refusal`, having changed nothing."""
        origin = structs.replace(origin, command=str(command))
        if command.verb in ("hold", "undo", "redo") and self._contenders and origin.viewer.crew:
            self._settle_race()
        show = self.show
        check_order(show, origin.viewer, command, origin.token)
        if command.verb == "buzz":
            self.press(self._presses_of(command, origin), origin)
        elif command.verb == "fire":
            self._fire(command, origin)
        elif command.verb in CONTROLS:
            self._control(command, origin)
        elif command.verb == "arm" and show.needs_arming:
            command.arguments()
            self._step(origin, [records.Rearmed()], "Buzzers armed again")
        elif decision := rundown.decide(show, command):
            self._step(origin, decision[1], decision[0])
        elif command.verb in CHANGES:
            self.note(origin, *CHANGES[command.verb](show, command))
        else:
            self._play(command, origin)

    def press(self, presses: Sequence[Press], origin: Origin) -> None:
        """A press is never refused. Those that cannot win are logged at once, the rest with their race."""
        verdicts = [(press, races.rule_out(self.show, press)) for press in presses]
        contenders = [press for press, verdict in verdicts if verdict is None]
        if lost := [verdict for _, verdict in verdicts if verdict]:
            self.note(structs.replace(origin, id="") if contenders else origin, *lost)
        if contenders:
            self._contenders += contenders
            self._race_origins.append(origin)
            self.tick()

    def tick(self) -> None:
        due = self.due
        if due is None or races.milliseconds(self.clock.now() - due) < 0:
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

    def _play(self, command: Command, origin: Origin) -> None:
        rules, game = self.show.rules, self.show.game
        if command.verb in COMMON_RULES:
            events = list(COMMON_RULES[command.verb](rules, game, command))
        else:
            events = list(rules.decide(game, command, self._chance()))
        if all(event.lasting for event in events):
            self.note(origin, *events)
        else:
            self._step(origin, events)

    def _control(self, command: Command, origin: Origin) -> None:
        event = CONTROLS[command.verb](self.show, command, self.clock.now())
        stings = [Cue("resume", sting=True)] if command.verb == "resume" and self.show.held else []
        restate = command.verb in ("undo", "redo", "hold") or bool(stings)
        self._commit(self._record([origin], [event]), stings, restate)

    def _fire(self, command: Command, origin: Origin) -> None:
        word, player = command.arguments("CUE [PLAYER]")
        name, game = word.casefold(), self.show.game
        known = dict.fromkeys(sorted(self.extra_cues), True) | cue_names(self.show)
        if name not in known:
            raise Refusal(f"There is no cue '{word}'. The cues are {', '.join(known)}.")
        cue = (game.sting if known[name] else game.look)(name, game.find(player) if player else None)
        self.note(origin, cues=[cue])

    def _presses_of(self, command: Command, origin: Origin) -> list[Press]:
        command.arguments("PLAYER...")
        now, presses = self.clock.now(), []
        for word in command.words:
            later = LATER_PRESS.fullmatch(word)
            if later and all(name_key(player.name) != name_key(word) for player in self.show.game.players):
                presses.append(Press(self.show.game.find(later[1]), now + float(later[2]) / 1000, origin.sender))
            else:
                presses.append(Press(self.show.game.find(word), now, origin.sender))
        return presses

    def _settle_race(self) -> None:
        show, origins = self.show, self._race_origins
        leaders, pressed = races.finish(show, self._contenders)
        self._contenders, self._race_origins = [], []
        events = list(show.rules.buzzed(show.game, leaders, self._chance()))
        self._step(origins[0], [*pressed, *events], also=origins[1:])

    def _step(self, origin: Origin, events: list[Any], label: str = "", also: Sequence[Origin] = ()) -> None:
        """Adds all that follows from `events`, and commits the whole as one record."""
        show, chance = self.show, self._chance("follow")
        play, taken, cues = show.play, [], list[Cue]()
        for _ in range(MAX_CONSEQUENCES):
            for event in events:
                play = fold.played(show.plan, play, [event])
                taken.append(event)
                if isinstance(event, Event):
                    label = label or event.describe(play.game)
                    cues += event.cues(play.game)
            events = list(play.rules.follow(play.game, chance))
            if not events and play.game.over and (winners := play.rules.winners(play.game)) != play.game.winners:
                events = [GameEnded(winners)]
            if not events:
                break
        else:
            raise RuntimeError("the format's consequences never end")
        if self._contenders and fold.moves_on(taken):
            raise Refusal("A race is being settled.")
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
        """`restate` sends the standing look again, for a desk that may be showing another."""
        before, show = self.show, fold.advance(self.show, record)
        if show.look and (restate or (show.armed and not before.armed)):
            cues = [*cues, show.look]
        self.show = show
        self._emit(structs.replace(record, game=show.play.number, cues=tuple(cues)))

    def _chance(self, purpose: str = "") -> Random:
        """The same for the same step of the same game, so that undo cannot be used to roll again."""
        return Random(f"{self.show.game_plan.seed} {self.show.depth} {purpose}")
