"""The bar above an open show: whether it is ready, and the buttons that start it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.draft import ShowDraft
from consoles.launcher.exports import export_buttons
from consoles.launcher.findings import Findings
from consoles.launcher.past_runs import PastRun, read_past_run
from consoles.launcher.resuming import resume
from consoles.launcher.running import RunningShow
from consoles.launcher.setup.summary import network_flags
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import open_outside, push_button
from consoles.layouts import holder, row
from showctl.offline import LogReader, counted, load_show, write_cards

SIMULATED_GUESTS = (30, 300)


class StartBar(QWidget):
    details_asked = Signal()

    def __init__(self, draft: ShowDraft, tasks: Tasks, running: RunningShow, flush: Callable[[], bool]) -> None:
        """`flush` saves what is being edited, and says whether it could."""
        super().__init__()
        self._draft, self._tasks, self._running, self._flush = draft, tasks, running, flush
        self._findings: Findings | None = None
        self._verdict = style.label("Checking…", "dim")
        self._verdict.setFont(style.font(17, 600))
        self._details = push_button("Details", self.details_asked.emit, tone="quiet")
        self._resume = push_button("Resume the show", self._resume_run, primary=True)
        self._start = push_button("Start the show", partial(self._run, "The show", "--fresh"), primary=True)
        self._exports = holder(row(*export_buttons(tasks, draft.log, primary=True)))
        self._rehearse = push_button("Rehearse", self._ask_about_guests)
        self._rehearse.setToolTip(
            "Simulated players, with the real questions, displays and desks. It does not count in the results."
        )
        self._cards = push_button("Print cards", self._print_cards)
        self._cards.setToolTip("The host’s cue cards, an answer key and a score sheet.")
        self.setLayout(
            row(self._verdict, self._details, self._cards, self._rehearse, self._start, self._resume, self._exports)
        )
        running.changed.connect(self._offer)
        self._offer()

    def present(self, findings: Findings) -> None:
        self._findings, errors = findings, findings.errors
        text, kind = "✓  Ready", "good"
        if errors:
            text, kind = f"✕  {counted(len(errors), 'problem')} to fix", "error"
        elif findings.to_do:
            text, kind = "Needs questions", "dim"
        if findings.past_run and findings.past_run.running and not self._running.what:
            text, kind = "Running now, in its own windows", "warning"
        warnings = sum(fault.level == "warning" for fault in findings.faults)
        self._details.setText(f"Details: {counted(warnings, 'warning')}" if warnings and kind == "good" else "Details")
        self._verdict.setText(text)
        style.restyle(self._verdict, "kind", kind)
        self._offer()

    def _offer(self) -> None:
        findings = self._findings
        last = (findings and findings.past_run) or PastRun(self._draft.log)
        idle = not (self._running.what or last.running)
        playable = findings is not None and not (findings.errors or findings.to_do)
        self._resume.setVisible(last.resumable)
        self._resume.setEnabled(idle)
        self._exports.setVisible(last.ended and not last.resumable)
        self._start.setText("Start over" if last.begun else "Start the show")
        style.restyle(self._start, "primary", not last.begun)
        self._start.setEnabled(playable and idle)
        self._rehearse.setEnabled(playable and idle)
        self._cards.setEnabled(playable)

    def _resume_run(self) -> None:
        self._flush()
        resume(self._draft.path, self._tasks, self._running, self._start.click if self._start.isEnabled() else None)

    def _ask_about_guests(self) -> None:
        rehearse = partial(self._run, "The rehearsal", "--rehearsal")
        if "crowd" not in self._draft.keys:
            rehearse()
            return
        answers = {f"{count} guests": partial(rehearse, "--crowd", str(count)) for count in SIMULATED_GUESTS}
        self._tasks.asked.emit("Add a simulated crowd? Real phones can join too.", answers | {"No guests": rehearse})

    def _run(self, what: str, *flags: str) -> None:
        draft = self._draft
        if self._flush():
            self._tasks.attempt(lambda: self._running.start(what, "run", draft.path, *flags, *network_flags(draft.rig)))

    def _print_cards(self) -> None:
        if not self._flush():
            return
        path = self._draft.path
        cards = path.with_suffix(".cards.html")

        def write() -> bool:
            """Gives whether they are for the unfinished run, which Resume would play."""
            log = path.with_suffix(".showlog")
            last = read_past_run(log) if log.exists() else None
            run = LogReader(log).show() if last and last.begun and not last.ended else None
            write_cards(run.plan if run else load_show(path), cards, run)
            return run is not None

        def written(for_the_run: object) -> None:
            shuffled = " To make them match the show, set Shuffle under Title and files, and print again."
            advice = "" if "seed" in self._draft.keys else shuffled
            advice = " They are for the unfinished run, with its scores." if for_the_run else advice
            self._tasks.told.emit(f"Print the cards from the browser.{advice}")
            open_outside(cards)

        self._tasks.in_background(write, written)
