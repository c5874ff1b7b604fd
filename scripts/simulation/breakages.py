"""Ways to break the product on purpose, which prove that each check can fail."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from msgspec import structs

from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.controller.osc.desk import Desk
from showctl.controller.replies import Replies
from showctl.controller.standby.comparison import Comparison
from showctl.controller.standby.succession import Succession
from showctl.engine.director import Director
from showctl.formats.fifth_grader import rulings
from showctl.formats.jeopardy import clues
from showctl.log import store
from showctl.log.keeper import LogKeeper
from showctl.log.rows import to_row
from showctl.protocol.commands import Refusal
from showctl.protocol.cues import Cue
from simulation.stand_ins import replaced

Breakage = Callable[[], AbstractContextManager[object]]


def _wrapping(owner: object, name: str, broken: Callable[..., object]) -> Breakage:
    """`broken` takes the real function, and then its arguments."""
    real = getattr(owner, name)
    return lambda: patch.object(owner, name, lambda *arguments, **options: broken(real, *arguments, **options))


def _release_at_once(flush: Any, log: CommitQueue) -> None:
    flush(log)
    asyncio.get_running_loop().call_soon(log.released.emit, log.history.last)


def _forget_ids(expect: Any, replies: Replies, order_id: str, peer: object) -> bool:
    expect(replies, order_id, peer)
    return True


def _delete_log(rename: Any, path: Path, target: Path) -> None:
    rename(path, target)
    target.write_bytes(b"")


def _restate_with_a_sting(restate: Any, desk: Desk) -> None:
    restate(desk)
    if desk._live.show.steps:
        desk.sequencer.play(Cue("right", sting=True))


def _close_on_any_miss(rule: Any, *arguments: Any, **options: Any) -> Iterator[object]:
    for event in rule(*arguments, **options):
        yield clues.ClueClosed() if isinstance(event, clues.BuzzersOpened) else event


def _refuse_to_end(command: Any, director: Director, *arguments: Any) -> None:
    if director.show.game.played:
        raise Refusal("No.")
    command(director, *arguments)


BREAKAGES: dict[str, Breakage] = {
    "always-says-durable": lambda: patch.object(CommitQueue, "is_durable", lambda *_: True),
    "tells-before-committing": _wrapping(CommitQueue, "flush", _release_at_once),
    "forgets-command-ids": _wrapping(Replies, "expect", _forget_ids),
    "misses-a-swapped-log": lambda: patch.multiple(
        LogKeeper, _find_loss=lambda _: "", _lost_file=lambda *_: "", _file_has_history=lambda _: True
    ),
    "drops-a-game-unasked": lambda: patch.object(Comparison, "is_overruled", True),
    "empties-logs-set-aside": _wrapping(store, "_rename", _delete_log),
    "repeats-a-sting": _wrapping(Desk, "restate", _restate_with_a_sting),
    "stays-on-air-when-replaced": lambda: patch.object(Succession, "_step_down", lambda *_: None),
    "ignores-freezes": lambda: patch.object(LiveShow, "notice_freeze", lambda _: None),
    "closes-a-clue-on-any-miss": _wrapping(clues, "rule", _close_on_any_miss),
    "reveals-before-the-save": lambda: patch.object(rulings, "SaveOffered", rulings.CorrectAnswerShown),
    "logs-no-looks": lambda: replaced(
        [(to_row, lambda record, plan: to_row(structs.replace(record, look=None), plan))]
    ),
    "refuses-to-go-on": _wrapping(Director, "command", _refuse_to_end),
}
