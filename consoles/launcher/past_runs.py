"""The logs that a show has left, each to resume, replay or report on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from consoles import style
from consoles.launcher.exports import audit_export, export_buttons
from consoles.launcher.running import RunningShow
from consoles.launcher.setup.summary import network_flags
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, checkbox, panel, paragraph, push_button
from consoles.layouts import row
from showctl.errors import Unusable
from showctl.offline import LogReader, is_running, scores_of, winners_of

MAX_RUNS_LISTED = 30
EXPORTS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv", "JSON Lines (*.jsonl)": ".jsonl"}


@dataclass(frozen=True)
class PastRun:
    """What a log holds, in brief."""

    path: Path
    title: str = ""
    summary: str = ""
    trouble: str = ""
    readable: bool = False
    begun: bool = False
    ended: bool = False
    rehearsal: bool = False
    left_open: bool = False
    """It is running, or it crashed."""
    run: str = ""
    running: bool = False
    """A controller has it now, which another launcher or a terminal may have started."""

    @property
    def resumable(self) -> bool:
        return self.begun and not self.running and (self.left_open or not self.ended)


def read_past_run(path: Path) -> PastRun:
    past_run = _read_if_changed(path)
    if past_run.left_open and is_running(path):
        return replace(past_run, summary="Running now", running=True)
    return past_run


def _read_if_changed(path: Path) -> PastRun:
    with suppress(OSError):
        wal = Path(f"{path}-wal")
        # A commit is in the WAL before readers can see it, so the WAL's time and size do not say what was read.
        if not (wal.exists() and wal.stat().st_size):
            file = path.stat()
            return _read_closed(path, (file.st_mtime_ns, file.st_size))
    return _read(path)


def past_runs_in(folder: Path) -> list[PastRun]:
    """Lists a folder's runs, latest first, without those that were opened and never played."""
    logs = sorted(folder.glob("*.showlog"), key=lambda log: -log.stat().st_mtime)
    return [each for each in map(read_past_run, logs[:MAX_RUNS_LISTED]) if each.begun or each.trouble]


@lru_cache(maxsize=4 * MAX_RUNS_LISTED)
def _read_closed(path: Path, version: object) -> PastRun:
    return _read(path)


def _read(path: Path) -> PastRun:
    reader, began = LogReader(path), 0.0
    try:
        for record, show in reader.shows():  # noqa: B007 (the last one is wanted)
            began = began or record.wall
    except Unusable as error:
        return PastRun(path, path.name, trouble=str(error))
    game, plan = show.game, show.plan
    ranked = sorted(game.scores, key=game.scores.__getitem__, reverse=True)
    scores = [f"{game.name(player)} {game.money(game.scores[player])}" for player in ranked]
    scores = [scores_of(show)] if game.by_crowd else scores
    where = f" in game {show.play.number} of {len(plan.games)}" if len(plan.games) > 1 else ""
    won_by = winners_of(show, show.play.number).text if show.ended else ""
    result = f"Won by {won_by}" if won_by else "Ended with no winner"
    summary = result if show.ended else f"Unfinished{where}"
    if show.ended and reader.left_open:
        summary = f"Never closed. {result}"
    summary = f"{'Rehearsal' if plan.rehearsal else summary}: {', '.join(scores)}"
    if show.ended and len(plan.games) > 1 and not plan.rehearsal:
        games = enumerate(plan.games, 1)
        winners = (f"{winners_of(show, number).text or 'Nobody'} won {each.title}" for number, each in games)
        summary = f"{'Never closed. ' if reader.left_open else ''}{'. '.join(winners)}"
    return PastRun(
        path,
        f"{plan.title}, {datetime.fromtimestamp(began):%a %d %b %Y, %H:%M}",
        summary,
        reader.damage,
        readable=True,
        begun=bool(show.steps or show.undone),
        ended=show.ended,
        rehearsal=plan.rehearsal,
        left_open=reader.left_open,
        run=show.id,
    )


class PastRuns(ContentArea):
    def __init__(self, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self._tasks, self._running = tasks, running
        self._listed: Sequence[PastRun] | None = None
        self._on_rig = False

    def list_all(self, past_runs: Sequence[PastRun]) -> None:
        if not isValid(self) or past_runs == self._listed:
            return
        self._listed = past_runs
        if not past_runs:
            self.fill(
                panel(
                    "Past runs",
                    paragraph(
                        "Each time you run the show, it is listed here with its results, audit and video.", "dim"
                    ),
                ),
                None,
            )
            return
        rig = checkbox(
            "Also replay on the displays and desks in Setup", self._on_rig, partial(setattr, self, "_on_rig")
        )
        self.fill(*map(self._card, past_runs), rig, None)

    def _card(self, past_run: PastRun) -> QWidget:
        log, title = past_run.path, paragraph(past_run.title)
        title.setFont(style.font(18, 600))
        lines = [
            paragraph(text, kind) for text, kind in ((past_run.summary, "dim"), (past_run.trouble, "error")) if text
        ]
        if not past_run.readable:
            return panel("", title, *lines)
        buttons = [
            *export_buttons(self._tasks, log),
            push_button("Export data…", partial(self._export, log)),
            push_button("Replay", partial(self._tasks.attempt, partial(self._replay, log))),
        ]
        if not (past_run.rehearsal or past_run.running):
            # A show that has ended is opened again to overturn a ruling.
            buttons.append(
                push_button(
                    "Reopen" if past_run.ended and not past_run.resumable else "Resume",
                    partial(self._tasks.attempt, partial(self._resume, log)),
                )
            )
        return panel("", title, *lines, row(*buttons, None))

    def _export(self, log: Path) -> None:
        suggested = str(log.with_suffix(".report.xlsx"))
        name, kind = QFileDialog.getSaveFileName(self, "Export the audit’s data", suggested, ";;".join(EXPORTS))
        if name:
            known = Path(name).suffix.casefold() in (".html", *EXPORTS.values())
            target = Path(name if known else name + EXPORTS.get(kind, ".xlsx"))
            self._tasks.export_asked.emit(audit_export(log, target))

    def _replay(self, log: Path) -> None:
        rig = ["--rig", log.with_name("rig.toml")] if self._on_rig else []
        self._running.start("The replay", "replay", log, "--live", *rig)

    def _resume(self, log: Path) -> None:
        self._running.start("The show", "run", log, *network_flags(log.with_name("rig.toml")))
