"""Adds a record to a show. Live play, recovery and replay all go through here, and decide nothing."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec import structs

from showctl.engine import records
from showctl.engine.common import GameEnded, Joined, QuestionsChanged
from showctl.engine.game import Event
from showctl.engine.opening import first_state, used_by
from showctl.engine.records import Record
from showctl.engine.registry import find_format
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Play, Race, Show, UndoEntry
from showctl.engine.side_game import SIDE_GAME, side_game
from showctl.protocol.panels import Timer
from showctl.protocol.views import Playback

STEPS_KEPT_FROM_LAST_GAME = 50
OUTCOME_PRIORITY = {"barred": 0, "locked-out": 1, "early": 2, "late": 3, "beaten": 3, "tied": 4, "won": 4}


def begin(record: Record) -> Show:
    opened, game, *events = record.events
    plan = opened.whole_plan()
    play = played(plan, _open_game(plan, None, game), events)
    last_player = max(player.id for each in plan.games for player in each.players)
    show = Show(id=opened.id, plan=plan, play=play, last_player=last_player)
    return _settle(show, show.but(seq=record.seq, time=record.time, epoch=record.epoch))


def advance(before: Show, record: Record) -> Show:
    play = played(before.plan, before.play, record.events)
    if record.look:
        play = play.but(look=record.look)
    show = before.but(play=play, seq=record.seq, time=record.time, epoch=record.epoch)
    if record.step:
        show = _take_step(before, show, record)
    for event in record.events:
        show = _note(show, event)
    return _settle(before, show)


def played(plan: ShowPlan, play: Play, events: Iterable[Any]) -> Play:
    for event in events:
        if isinstance(event, Event):
            play = play.but(game=play.rules.apply(play.game, event))
            if play.interval and (isinstance(event, GameEnded) or not play.game.over):
                # The result has changed, so who goes through must be confirmed again.
                play = play.but(interval=play.game.over, lineup=None)
        elif isinstance(event, records.GameOpened):
            play = _open_game(plan, play, event)
        elif isinstance(event, records.IntervalBegan):
            play = play.but(interval=True)
        elif isinstance(event, records.LineupConfirmed):
            play = play.but(lineup=event.players)
        elif isinstance(event, records.SideGameOpened):
            game = side_game(play.game, play.rules.buzzers(play.game), event)
            play = play.but(rules=SIDE_GAME, game=game, parked=play)
        elif isinstance(event, records.SideGameClosed) and play.parked:
            real, asked = play.parked.game, play.game.played & play.parked.game.questions.keys()
            play = play.parked.but(game=real.but(played=real.played | asked))
    return play


def moves_on(events: Iterable[Any]) -> bool:
    return any(not getattr(event, "aside", False) for event in events)


def _open_game(plan: ShowPlan, last: Play | None, opened: records.GameOpened) -> Play:
    game_plan = plan.games[opened.number - 1]
    game = first_state(game_plan, plan.theme, opened.players, opened.questions, opened.scores)
    play = Play(opened.number, find_format(game_plan.format), game)
    if last is None:
        return play
    if last.number == opened.number:
        # A game that has not begun is dealt again when its sheet is reloaded.
        return last.but(game=game)
    used = last.used | used_by(plan.games[last.number - 1], last.game)
    return play.but(finished=(*last.finished, last.game), used=used, look=last.look)


def _take_step(before: Show, show: Show, record: Record) -> Show:
    below = before.steps
    if show.play.number != before.play.number:
        below = _trimmed(below)
        show = show.but(swapped=frozenset(), last_race=Race(), lockouts={})
    step = UndoEntry(record, before.play, _paused(before.timer, record.time), below)
    show = show.but(steps=step, undone=None, history=record.seq, depth=show.depth + 1)
    return show.but(moment=record.seq, stopped=False) if moves_on(record.events) else show


def _trimmed(steps: UndoEntry | None) -> UndoEntry | None:
    """So that memory stays flat through a long evening."""
    top = None
    for step in reversed(list(islice(steps.stack(), STEPS_KEPT_FROM_LAST_GAME)) if steps else []):
        top = step.but(below=top)
    return top


def _note(show: Show, event: Any) -> Show:
    match event:
        case Event():
            return _keep(show, event) if event.lasting else show
        case records.Pressed():
            return _count_press(show, event)
        case records.Undone():
            return _undo(show)
        case records.Redone():
            return _redo(show)
        case records.Replanned():
            games = list(show.plan.games)
            games[event.number - 1] = structs.replace(games[event.number - 1], questions=event.questions)
            return show.but(plan=structs.replace(show.plan, games=tuple(games)))
        case records.Held():
            return show.but(held=True)
        case records.Resumed():
            return show.but(held=False, stopped=event.stopped)
        case records.Stopped():
            timer = _paused(show.timer, show.time if event.since is None else event.since)
            return show.but(stopped=True, timer=timer, playback=show.playback and _rested(show.playback, show.time))
        case records.SlideShown():
            return show.but(slide=event.slide)
        case records.MediaCued():
            return show.but(playback=event.playback)
        case records.HostMessaged():
            return show.but(message=event.text)
        case records.Locked():
            return show.but(locked=event.locked)
    return show


def _keep(show: Show, event: Event[Any]) -> Show:
    if isinstance(event, Joined):
        show = show.but(last_player=event.player.id)
    elif isinstance(event, QuestionsChanged) and event.removed:
        show = show.but(swapped=show.swapped.union(event.questions, event.removed))
    return show.but(steps=show.steps and show.steps.but(lasting=(*show.steps.lasting, event)))


def _undo(show: Show) -> Show:
    step = show.steps
    assert step, "the log undoes a step that it does not have"
    lasting = step.lasting if step.before.number == show.play.number else ()
    below = step.below and step.below.but(lasting=step.below.lasting + lasting)
    # With next to nothing left, a timer would only run out again.
    timer = step.timer if step.timer and step.timer.left >= 1 else None
    return _interrupted(show).but(
        play=played(show.plan, step.before, lasting),
        steps=below,
        undone=step.but(below=show.undone),
        depth=show.depth - 1,
        timer=timer,
    )


def _redo(show: Show) -> Show:
    step = show.undone
    assert step, "the log redoes a step that it does not have"
    play = played(show.plan, show.play, step.record.events)
    return _interrupted(show).but(
        play=play.but(look=step.record.look or play.look),
        steps=UndoEntry(step.record, show.play, _paused(show.timer, show.time), show.steps),
        undone=step.below,
        depth=show.depth + 1,
    )


def _interrupted(show: Show) -> Show:
    return show.but(stopped=True, moment=show.seq, history=show.seq, race=Race(show.seq), playback=None)


def _count_press(show: Show, press: records.Pressed) -> Show:
    if press.locked_until is not None:
        show = show.but(lockouts={**show.lockouts, press.player: press.locked_until})
    race = show.race
    if press.outcome == "closed" or press.race != race.seq:
        return show
    if press.outcome in ("won", "tied") and race.first is None:
        race = race.but(first=press.stamp)
    known = race.presses.get(press.player)
    if (
        known is None
        or OUTCOME_PRIORITY[press.outcome] > OUTCOME_PRIORITY[known.outcome]
        or known.outcome == press.outcome == "early"
    ):
        race = race.but(presses={**race.presses, press.player: press})
    return show.but(race=race, last_race=race)


def _settle(before: Show, show: Show) -> Show:
    """Brings the buzzers, the timer and the clocks into line with the game."""
    buzzers = show.rules.buzzers(show.game)
    state = buzzers.state if buzzers else "closed"
    armed = state == "open" and not (show.held or show.stopped)
    was_waiting = before.buzzers is not None and before.buzzers.state == "waiting"
    race, last_race = show.race, show.last_race
    if state == "waiting" and (not was_waiting or race.waiting is None):
        race = Race(show.seq, waiting=show.time)
    elif armed and not before.armed:
        race = race.but(opened=show.time) if was_waiting else Race(show.seq, opened=show.time)
    if race.presses:
        last_race = race
    return show.but(
        buzzers=buzzers,
        armed=armed,
        race=race,
        last_race=last_race,
        timer=_timer(show),
        marks=_marks(before, show),
    )


def _timer(show: Show) -> Timer | None:
    wanted = show.rules.countdown(show.game)
    if wanted is None:
        return None
    since = None if show.held or show.stopped else show.time
    timer = show.timer
    if timer is None or timer.id != wanted.id:
        return Timer(wanted.id, wanted.label, wanted.seconds, wanted.seconds, since)
    if (timer.since is None) == (since is None):
        return timer
    return structs.replace(timer, left=timer.remaining(show.time), since=since)


def _paused(timer: Timer | None, now: float) -> Timer | None:
    return timer and structs.replace(timer, left=timer.remaining(now), since=None)


def _rested(playback: Playback, now: float) -> Playback:
    return Playback(playback.card, playback.at(now), None)


def _marks(before: Show, show: Show) -> Mapping[tuple[int, str], float]:
    game, number = show.game, show.play.number
    if game.phase == before.game.phase or show.play.parked or before.play.parked:
        return show.marks
    marks = dict(show.marks)
    if game.phase != "titles":
        marks.setdefault((number, "start"), show.time)
    if game.over:
        marks[number, "end"] = show.time
    if show.rules.segment(game) != before.rules.segment(before.game):
        marks[number, "round"] = show.time
    return marks
