"""Adds a record to a show. Live play, recovery and replay all go through here, and decide nothing."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec import structs

from showctl.engine import records, version_1
from showctl.engine.crowd.events import CrewActed
from showctl.engine.evening import Evening
from showctl.engine.game import Event
from showctl.engine.music import after_order, with_music
from showctl.engine.play import open_game, played, with_facts
from showctl.engine.records import Record
from showctl.engine.show import Race, Show, UndoEntry
from showctl.protocol.panels import Timer
from showctl.protocol.views import Playback, Step

STEPS_KEPT_FROM_LAST_GAME = 50
CHANGES_KEPT = 12
OUTCOME_PRIORITY = {"barred": 0, "locked-out": 1, "early": 2, "late": 3, "beaten": 3, "tied": 4, "won": 4}


def begin(record: Record) -> Show:
    opened, game, *events = record.events
    evening = Evening.of(opened.whole_plan())
    play = played(evening, open_game(evening, None, game), events)
    show = Show(id=opened.id, evening=evening, play=play)
    return with_music(_settle(show, show.but(seq=record.seq, time=record.time, epoch=record.epoch)))


def advance(before: Show, record: Record) -> Show:
    record = version_1.upgraded(before, record)
    evening, play = before.evening.after(record, before.play.number), before.play
    if record.step:
        play = played(evening, play, record.events, record.seq)
    if record.look:
        play = play.but(look=record.look)
    show = before.but(evening=evening, play=play, seq=record.seq, time=record.time, epoch=record.epoch)
    if record.step:
        show = _take_step(before, show, record)
    for event in record.events:
        if not isinstance(event, Event):
            show = _note(show, event)
    if (play := with_facts(show.evening, show.play)) is not show.play:
        show = show.but(play=play)
    if not record.step and (change := _change(show, record)):
        show = show.but(changes=(Step(record.seq, change, record.sender), *show.changes[: CHANGES_KEPT - 1]))
    if show.game.played != before.game.played and not before.armed:
        # Each question has its own buzz order.
        show = show.but(race=Race(show.seq), last_race=Race())
    return with_music(_settle(before, show))


def moves_on(events: Iterable[Any]) -> bool:
    return any(not getattr(event, "aside", False) for event in events)


def _change(show: Show, record: Record) -> str:
    facts = (
        each
        for each in record.events
        if isinstance(each, records.PersonRenamed | CrewActed) or getattr(each, "lasting", False)
    )
    return next((fact.describe(show.real_play.game) for fact in facts), "")


def _take_step(before: Show, show: Show, record: Record) -> Show:
    below = before.steps
    if show.play.number != before.play.number:
        below = _trimmed(below, record.seq)
        show = show.but(last_race=Race(), lockouts={})
    step = UndoEntry(record, before.play, _paused(before.timer, record.time), record.seq, below)
    show = show.but(steps=step, undone=None, history=record.seq, depth=show.depth + 1)
    return show.but(moment=record.seq, stopped=False) if moves_on(record.events) else show


def _trimmed(steps: UndoEntry | None, seq: int) -> UndoEntry | None:
    """The latest steps alone, so that memory stays flat through a long evening."""
    top = None
    for step in reversed(list(islice(steps.stack(), STEPS_KEPT_FROM_LAST_GAME)) if steps else []):
        top = step.but(stacked=seq, rest=top)
    return top


def _note(show: Show, event: Any) -> Show:
    match event:
        case records.Pressed():
            return _count_press(show, event)
        case records.Undone():
            return _undo(show)
        case records.Redone():
            return _redo(show)
        case records.Held():
            return show.but(held=True)
        case records.Resumed():
            return show.but(held=False, stopped=event.stopped)
        case records.Stopped():
            since = show.time if event.since is None else event.since
            show, timer = _with_crowd_clock(show, False, since), _paused(show.timer, since)
            return show.but(stopped=True, timer=timer, playback=show.playback and _rested(show.playback, show.time))
        case records.SlideShown():
            return show.but(slide=event.slide)
        case records.MediaCued():
            return show.but(playback=event.playback)
        case records.MusicFaded() | records.LevelSet():
            return show.but(music=after_order(show.music, event))
        case records.HostMessaged():
            return show.but(message=event.text)
        case records.Locked():
            return show.but(locked=event.locked)
    return show


def _undo(show: Show) -> Show:
    step = show.steps
    assert step, "the log undoes a step that it does not have"
    # With next to nothing left, a timer would only run out again.
    timer = step.timer if step.timer and step.timer.left >= 1 else None
    return _interrupted(show).but(
        evening=version_1.after_undo(show, step.before),
        play=step.before,
        steps=step.below,
        undone=step.but(stacked=show.seq, rest=show.undone),
        depth=show.depth - 1,
        timer=timer,
    )


def _redo(show: Show) -> Show:
    step = show.undone
    assert step, "the log redoes a step that it does not have"
    play = played(show.evening, show.play, (each for each in step.record.events if not getattr(each, "lasting", False)))
    return _interrupted(show).but(
        play=play.but(look=step.record.look or play.look),
        steps=UndoEntry(step.record, show.play, _paused(show.timer, show.time), show.seq, show.steps),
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
    known, person = race.presses.get(press.player), show.game.player(press.player).person
    if (
        known is None
        or OUTCOME_PRIORITY[press.outcome] > OUTCOME_PRIORITY[known.outcome]
        or known.outcome == press.outcome == "early"
    ):
        race = race.but(presses={**race.presses, press.player: press}, people={**race.people, press.player: person})
    return show.but(race=race, last_race=race)


def _settle(before: Show, show: Show) -> Show:
    """Brings the buzzers, the timer and the clocks into line with the game."""
    buzzers = show.rules.buzzers(show.game)
    state = buzzers.state if buzzers else "closed"
    if show.game_waits and (state == "open" or show.rules.countdown(show.game)):
        show = show.but(stopped=True)
    show = _with_crowd_clock(show, not (show.held or show.stopped or show.game_waits), show.time)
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


def _crowd_waits_for_a_clip(show: Show) -> bool:
    """Until the open question's clip has ended, or has been paused part of the way through."""
    asked, playback = show.evening.crowd and show.evening.crowd.open, show.playback
    if not asked or asked.is_wager or not asked.question.media or asked.question.media.kind == "picture":
        return False
    if playback is None or playback.card != asked.opened.slot:
        # An undo puts the clip back to its start, though the room has heard it.
        return not asked.countdown.reading(show.time)
    return playback.since is not None or not (playback.position or playback.finished)


def _with_crowd_clock(show: Show, running: bool, time: float) -> Show:
    crowd = show.evening.crowd
    if crowd is None or (timed := crowd.with_clocks(running, time, _crowd_waits_for_a_clip(show))) is crowd:
        return show
    return show.but(evening=show.evening.but(crowd=timed))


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
    return structs.replace(playback, position=playback.at(now), since=None)


def _marks(before: Show, show: Show) -> Mapping[tuple[int, str], float]:
    game, number = show.game, show.play.number
    if show.play.place != before.play.place and show.started is None:
        show = show.but(marks={**show.marks, (0, "start"): show.time})
    if game.phase == before.game.phase or show.play.parked or before.play.parked:
        return show.marks
    marks, part = dict(show.marks), show.rules.segment(game)
    was_part = before.rules.segment(before.game) if number == before.play.number else part
    if game.phase != "titles":
        marks.setdefault((number, "start"), show.time)
        marks.setdefault((number, f"part {part}"), show.time)
    if was_part > part:
        marks.pop((number, f"part {was_part}"), None)
    if game.over:
        marks[number, "end"] = show.time
    if part != was_part:
        marks[number, "round"] = show.time
    return marks
