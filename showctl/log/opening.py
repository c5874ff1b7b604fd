"""Chooses what a run goes on from: its log, a rescue copy that is ahead of the log, or a new show."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from filelock import FileLock
from msgspec import structs

from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable
from showctl.log.history import History
from showctl.log.reader import LogReader
from showctl.log.recovery import Recovered, begin_log, resume_log
from showctl.log.rescue import Rescue
from showctl.log.store import create_log, dated_name, lock_log, remove_log
from showctl.log.summary import last_step_of, scores_of
from showctl.processes import shell_word


def has_log(rescue: Rescue) -> bool:
    return rescue.home.exists() or bool(rescue.own_copies())


def claim_log(rescue: Rescue, *, fresh: bool) -> FileLock:
    """Locks a log for one controller. A file that is no log is refused before it gets a lock beside it."""
    home, is_rescued = rescue.home, bool(rescue.own_copies())
    if home.exists() and not (fresh or is_rescued):
        next(LogReader(home).rows())
    # A lock would make the folder again, and be in the way of whoever puts it back.
    return lock_log(rescue.lock_path if is_rescued and not home.parent.is_dir() else home)


def open_log(rescue: Rescue, plan: Callable[[], ShowPlan], *, fresh: bool, keep_ended: bool) -> Recovered:
    """The show's files are read only if the log is not resumed. A show that crashed is resumed, even at its end."""
    source, alarms = _bring_back(rescue)
    old = None
    if source.exists() and not fresh:
        old = resume_log(source)
        if keep_ended or old.crashed or not old.show.ended:
            if source == rescue.home and not os.access(source, os.W_OK):
                alarms.append(f"The log was read-only. The original is now {create_log(source, old.history.rows())}.")
            return structs.replace(old, alarms=tuple(alarms))
    new = begin_log(rescue.home, plan())
    if new.aside and not new.show.plan.rehearsal:
        with suppress(Unusable):
            reader = LogReader(new.aside)
            show = old.show if old else reader.show()
            if show.steps:
                way_back = (
                    f"{scores_of(show)}, after “{last_step_of(show)}”. To go back to it, end this show, and choose it "
                    f"under Past runs in the launcher, or give: showctl run {shell_word(new.aside)}"
                )
                if reader.left_open:
                    alarms.append(f"This is a NEW show. The last one was cut off at {way_back}")
                else:
                    new.notice = f"This is a new show. The last one was closed at {way_back}"
    return structs.replace(new, alarms=tuple(alarms))


def _bring_back(rescue: Rescue) -> tuple[Path, list[str]]:
    """Puts the longest copy of the log in its place. Gives where to read it, which is elsewhere if that failed."""
    home, own_copies = rescue.home, rescue.own_copies()
    best = _read(home, rows=None if own_copies else 1)
    if best and not own_copies:
        if not rescue.logs_of_show(best):
            return home, []
        best = _read(home)
    source, alarms = home, []
    for place in dict.fromkeys((*own_copies, *(rescue.logs_of_show(best) if best else ()))):
        found = _read(place)
        if found and (best is None or (found.last > best.last and found.extends(best))):
            source, best = place, found
    if best is None:
        return home, []
    if source != home:
        alarms.append(f"The show goes on from a newer copy of its log, so nothing is lost. That copy was {source}")
        try:
            # Whoever runs a rescued show again wants that show, even if its game is over.
            create_log(home, best.rows(), left_open=True)
        except Unusable:
            return source, alarms
        rescue.note_home(best)
    rescue.discard_copies_within(best)
    for copy in rescue.own_copies():
        with suppress(Unusable, OSError):
            create_log(beside := dated_name(home), (reader := LogReader(copy)).rows())
            if not reader.damage:
                remove_log(copy)
            alarms.append(f"A rescued log has play that this one does not. To go on with it instead, run {beside}")
    return home, alarms


def _read(path: Path, rows: int | None = None) -> History | None:
    try:
        return History(islice(LogReader(path).rows(), rows))
    except Unusable:
        return None
