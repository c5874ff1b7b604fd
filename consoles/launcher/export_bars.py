"""A bar for each export, on whichever page is open: its progress, and then what came of it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from consoles import style
from consoles.launcher.exports import Export
from consoles.launcher.job import Job
from consoles.launcher.running import RunningShow
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import open_outside, paragraph, push_button
from consoles.layouts import column, holder, row
from showctl.files import draft_of
from showctl.offline import listed

PROGRESS_STEPS = 1000
PROGRESS_STYLE = f"""
QProgressBar {{ background: {style.BACKGROUND}; border: none; border-radius: 5px; }}
QProgressBar::chunk {{ background: {style.SKY}; border-radius: 5px; }}
"""


class ExportBars(QWidget):
    closing_confirmed = Signal()

    def __init__(self, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self._tasks, self._running, self._column = tasks, running, column()
        self._bars: list[ExportBar] = []
        self._question, self._at_stake = style.frame("notice"), paragraph()
        keep = push_button("Keep it open", self._question.hide, primary=True)
        close = push_button("Close anyway", self._close_anyway)
        self._question.setLayout(row(self._at_stake, keep, close, grow=self._at_stake, margin=10))
        self._question.hide()
        self.setLayout(column(self._column, self._question))
        self.hide()
        running.changed.connect(self._give_way)
        tasks.export_asked.connect(lambda export: tasks.attempt(partial(self._start, export)))

    def ask_before_closing(self) -> bool:
        """Asks, and gives True, if closing the window would cancel an export."""
        unfinished = dict.fromkeys(bar.export.name for bar in self._bars if bar.working and not bar.job.cancelled)
        self._at_stake.setText(f"Closing this window cancels {listed(unfinished)}." if unfinished else "")
        self._question.setVisible(bool(unfinished))
        return bool(unfinished)

    def _close_anyway(self) -> None:
        for bar in self._bars:
            if bar.working:
                bar.job.cancel()
        self.closing_confirmed.emit()

    def _export_ended(self) -> None:
        if not self._question.isHidden():
            self.ask_before_closing()

    def _start(self, export: Export) -> None:
        if any(bar.working and bar.export.files == export.files for bar in self._bars):
            return
        for bar in [bar for bar in self._bars if not bar.working]:
            if bar.export.name == export.name or not bar.has_files:
                self._remove(bar)
        bar = ExportBar(export, self._tasks)
        bar.dismissed.connect(partial(self._remove, bar))
        bar.job.ended.connect(self._export_ended)
        self._bars.append(bar)
        self._column.addWidget(bar)
        self.show()
        self._give_way()

    def _give_way(self) -> None:
        """A show on the same computer must never wait for a video."""
        for bar in self._bars:
            if bar.working and self._running.what:
                bar.job.lower_priority()

    def _remove(self, bar: "ExportBar") -> None:
        self._bars.remove(bar)
        bar.hide()
        bar.deleteLater()
        self.setVisible(bool(self._bars))


class ExportBar(QFrame):
    dismissed = Signal()

    def __init__(self, export: Export, tasks: Tasks) -> None:
        super().__init__()
        self.export, self.working, self._tasks = export, True, tasks
        self.has_files = False
        self._versions = [_version(path) for path in export.files.values()]
        self._said = paragraph(f"Making {export.name}…")
        self._progress = QProgressBar(textVisible=False, maximum=PROGRESS_STEPS, value=0)
        self._progress.setAccessibleName(f"Progress of {export.name}")
        self._progress.setStyleSheet(PROGRESS_STYLE)
        self._progress.setFixedSize(320, 10)
        self._cancel = push_button("Cancel", self._cancel_job)
        self._cancel.setAccessibleName(f"Cancel {export.name}")
        self._row = row(self._said, self._progress, self._cancel, grow=self._said, gap=14, margin=10)
        self.setLayout(self._row)
        style.restyle(self, "kind", "notice")
        self.job = Job(self, export.module, *export.arguments)
        self.job.progressed.connect(self._progressed)
        self.job.ended.connect(self._ended)

    def _cancel_job(self) -> None:
        self._cancel.setEnabled(False)
        self._said.setText(f"Cancelling {self.export.name}…")
        self.job.cancel()

    def _progressed(self) -> None:
        if self.job.doing and not self.job.cancelled:
            self._said.setText(f"Making {self.export.name}: {self.job.done:.0%}. {self.job.doing}.")
            self._progress.setValue(round(self.job.done * PROGRESS_STEPS))

    def _ended(self) -> None:
        job, files = self.job, self.export.files
        for path in files.values():
            # A process that crashed could not remove it.
            with suppress(OSError):
                draft_of(path, job.process_id).unlink()
        # A whole file may have been saved just before a cancel or a failure.
        saved = {
            words: path
            for (words, path), before in zip(files.items(), self._versions, strict=True)
            if job.succeeded or _version(path) != before
        }
        openers = dict(saved)
        outcome = "Nothing was saved."
        if saved:
            folder = openers["Open the folder"] = next(iter(saved.values())).absolute().parent
            outcome = f"Saved {listed(path.name for path in saved.values())} in {folder}."
        if len(saved) == len(files):
            notices = (line for line in job.said.splitlines() if job.succeeded and not line.startswith("Wrote "))
            text = " ".join((outcome, *notices))
        elif job.cancelled:
            text = f"Cancelled {self.export.name}. {outcome}"
        else:
            text = f"Could not make {self.export.name}. {outcome} {job.said or 'The program that makes it stopped.'}"
            style.restyle(self, "kind", "alarm")
        self._offer(text, openers)

    def _offer(self, text: str, openers: dict[str, Path]) -> None:
        self.working, self.has_files = False, bool(openers)
        self._said.setText(text)
        self._progress.hide()
        self._cancel.hide()
        buttons = [
            push_button(words, partial(self._tasks.attempt, partial(open_outside, path)))
            for words, path in openers.items()
        ]
        self._row.addWidget(holder(row(*buttons, push_button("Dismiss", self.dismissed.emit))))


def _version(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None
