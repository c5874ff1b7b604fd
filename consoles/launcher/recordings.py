"""The logs that a show has left, each to resume, replay or report on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from consoles import style
from consoles.launcher.errands import Errands
from consoles.launcher.room_editor import welcomes_phones
from consoles.launcher.running import Running
from consoles.launcher.widgets import Slot, open_outside, panel, prose, push, tick
from consoles.layouts import row
from showctl.errors import Unusable
from showctl.offline import LogReader, write_report

MAX_RUNS_LISTED = 30
EXPORTS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv", "JSON Lines (*.jsonl)": ".jsonl"}


@dataclass(frozen=True)
class Recording:
    path: Path
    title: str = ""
    summary: str = ""
    trouble: str = ""
    readable: bool = False
    begun: bool = False
    ended: bool = False
    rehearsal: bool = False

    @property
    def resumable(self) -> bool:
        return self.begun and not self.ended


def read_recording(path: Path) -> Recording:
    """It is read again only if it has changed. A show that is running, or crashed, has its latest in the WAL."""
    files = [file.stat() for file in (path, Path(f"{path}-wal")) if file.exists()]
    return _read(path, tuple((file.st_mtime_ns, file.st_size) for file in files))


def recordings_in(folder: Path) -> list[Recording]:
    """The latest first, without those that were opened and never played."""
    logs = sorted(folder.glob("*.showlog"), key=lambda log: -log.stat().st_mtime)
    return [each for each in map(read_recording, logs[:MAX_RUNS_LISTED]) if each.begun or each.trouble]


@lru_cache(maxsize=4 * MAX_RUNS_LISTED)
def _read(path: Path, version: object) -> Recording:
    reader, began = LogReader(path), 0.0
    try:
        for record, show in reader.shows():  # noqa: B007 (the last one is wanted)
            began = began or record.wall
    except Unusable as error:
        return Recording(path, path.name, trouble=str(error))
    game, plan = show.game, show.plan
    ranked = sorted(game.scores, key=game.scores.__getitem__, reverse=True)
    scores = [f"{game.name(player)} {game.money(game.scores[player])}" for player in ranked]
    where = f" in game {show.play.number} of {len(plan.games)}" if len(plan.games) > 1 else ""
    result = f"Won by {game.names(game.winners)}" if game.winners else "Ended with no winner"
    summary = result if show.ended else f"Unfinished{where}"
    return Recording(
        path,
        f"{plan.title}, {datetime.fromtimestamp(began):%a %d %b %Y, %H:%M}",
        f"{'Rehearsal' if plan.rehearsal else summary}: {', '.join(scores)}",
        reader.damage,
        readable=True,
        begun=bool(show.steps or show.undone),
        ended=show.ended,
        rehearsal=plan.rehearsal,
    )


def open_report(errands: Errands, log: Path, out: Path | None = None) -> None:
    """A page is opened in the browser; anything else is only written."""
    target = out or log.with_suffix(".report.html")

    def write() -> list[str]:
        return write_report(log, target)

    def written(notices: list[str]) -> None:
        errands.told.emit(" ".join([f"The report is in {target}.", *notices]))
        if out is None:
            open_outside(target)

    errands.later(write, written)


def network_flags(rig: Path) -> list[str]:
    return ["--lan"] * welcomes_phones(rig)


class Recordings(Slot):
    def __init__(self, errands: Errands, running: Running) -> None:
        super().__init__()
        self._errands, self._running = errands, running
        self._listed: Sequence[Recording] | None = None
        self._on_rig = False

    def list_all(self, recordings: Sequence[Recording]) -> None:
        if not isValid(self) or recordings == self._listed:
            return
        self._listed = recordings
        if not recordings:
            self.fill(panel("Recordings", prose("Each time the show is played, it leaves one here.", "dim")), None)
            return
        rig = tick("Replay on the room’s screens and desks too", self._on_rig, partial(setattr, self, "_on_rig"))
        self.fill(*map(self._card, recordings), rig, None)

    def _card(self, recording: Recording) -> QWidget:
        log, title = recording.path, prose(recording.title)
        title.setFont(style.font(18, 600))
        lines = [prose(text, kind) for text, kind in ((recording.summary, "dim"), (recording.trouble, "error")) if text]
        if not recording.readable:
            return panel("", title, *lines)
        buttons = [
            push("Report", partial(open_report, self._errands, log)),
            push("Export…", partial(self._export, log)),
            push("Replay", partial(self._errands.attempt, partial(self._replay, log))),
        ]
        if not recording.rehearsal:
            # A show that has ended is opened again to overturn a ruling.
            buttons.append(
                push(
                    "Reopen" if recording.ended else "Resume",
                    partial(self._errands.attempt, partial(self._resume, log)),
                )
            )
        return panel("", title, *lines, row(*buttons, None))

    def _export(self, log: Path) -> None:
        suggested = str(log.with_suffix(".report.xlsx"))
        name, kind = QFileDialog.getSaveFileName(self, "Export the report", suggested, ";;".join(EXPORTS))
        if name:
            known = Path(name).suffix.casefold() in (".html", *EXPORTS.values())
            open_report(self._errands, log, Path(name if known else name + EXPORTS.get(kind, ".xlsx")))

    def _replay(self, log: Path) -> None:
        rig = ["--rig", log.with_name("rig.toml")] if self._on_rig else []
        self._running.start("The replay", "replay", log, "--live", *rig)

    def _resume(self, log: Path) -> None:
        self._running.start("The show", "run", log, *network_flags(log.with_name("rig.toml")))
