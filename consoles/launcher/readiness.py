"""Whether the show can start, why not, and the buttons that start it."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QFrame

from consoles import style
from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import SETUP, Fault, locate
from consoles.launcher.past_runs import PastRun, network_flags, open_report, read_past_run
from consoles.launcher.running import RunningShow
from consoles.launcher.setup_editor import setup_summary
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, open_outside, paragraph, push_button
from consoles.layouts import column, row, scrolling
from showctl.offline import LogReader, check_show, counted, listed, load_show, write_cards

WIDTH = 330
MAX_PROBLEMS_LISTED = 40


@dataclass(frozen=True)
class Findings:
    faults: list[Fault]
    outline: list[tuple[str, str]]
    """Each game and the setup, with what it has."""
    past_run: PastRun | None

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.level == "error"]


def examine(draft: ShowDraft) -> Findings:
    """Checks the show, and sums up its games, its setup and its last run."""
    report = check_show(draft.path)
    faults = list(dict.fromkeys(locate(problem, draft) for problem in report.problems))
    games = []
    for plan, sections in report.games:
        players = [player.name for player in plan.players if player.competes]
        players += [f"the winner of game\u00a0{number}" for number in plan.advance]
        played = sum(len(section.entries) for section in sections if not section.spare)
        games.append((plan.title, f"{counted(played, 'question')}, for {listed(players)}."))
    setup = [] if report.errors else [(SETUP, setup_summary(draft.rig))]
    return Findings(faults, games + setup, read_past_run(draft.log) if draft.log.exists() else None)


class Readiness(QFrame):
    def __init__(self, draft: ShowDraft, tasks: Tasks, running: RunningShow) -> None:
        super().__init__()
        self._draft, self._tasks, self._running = draft, tasks, running
        self._findings: Findings | None = None
        self._verdict, self._details, self._last_time = (
            style.label("Checking…", "dim"),
            ContentArea(),
            paragraph("", "dim"),
        )
        self._verdict.setFont(style.font(22, 600))
        self._resume = push_button("Resume the show", partial(self._run, "The show"), primary=True)
        self._start = push_button("Start the show", partial(self._run, "The show", "--fresh"), primary=True)
        self._report = push_button("Open the report", partial(open_report, tasks, draft.log), primary=True)
        self._rehearse = push_button("Rehearse", partial(self._run, "The rehearsal", "--rehearsal"))
        self._rehearse.setToolTip(
            "Simulated players, with the real questions, displays and desks. It does not count in the results."
        )
        self._cards = push_button("Print cards", self._print_cards)
        self._cards.setToolTip("The host’s cue cards, an answer key and a score sheet.")
        details = scrolling(column(self._details))
        buttons = (self._resume, self._report, self._start, row(self._rehearse, self._cards))
        self.setLayout(column(self._verdict, details, self._last_time, *buttons, grow=details, gap=10, margin=18))
        self.setProperty("kind", "panel")
        self.setFixedWidth(WIDTH)
        running.changed.connect(self._offer)
        self._offer()

    def present(self, findings: Findings) -> None:
        if findings == self._findings:
            return
        self._findings, errors = findings, findings.errors
        self._verdict.setText(f"✕  {counted(len(errors), 'problem')} to fix" if errors else "✓  Ready")
        style.restyle(self._verdict, "kind", "error" if errors else "good")
        problems = [(str(fault), "error") for fault in errors]
        problems += [(f"Warning: {fault}", "warning") for fault in findings.faults if fault.level == "warning"]
        more = len(problems) - MAX_PROBLEMS_LISTED
        shown = problems[:MAX_PROBLEMS_LISTED]
        if more > 0:
            shown.append((f"And {more:,} more.", "dim"))
        outline = (
            []
            if errors
            else [column(paragraph(title), paragraph(has, "dim"), gap=2) for title, has in findings.outline]
        )
        self._details.fill(*outline, *(paragraph(text, kind) for text, kind in shown), None)
        self._offer()

    def _offer(self) -> None:
        findings, idle = self._findings, not self._running.what
        last = (findings and findings.past_run) or PastRun(self._draft.log)
        playable = findings is not None and not findings.errors
        self._resume.setVisible(last.resumable)
        self._resume.setEnabled(idle)
        self._report.setVisible(last.ended and not last.resumable)
        self._start.setText("Start over" if last.begun else "Start the show")
        style.restyle(self._start, "primary", not last.begun)
        for button in (self._resume, self._report, self._start):
            button.setMinimumHeight(52 if button.property("primary") else 0)
            button.setFont(style.font(19 if button.property("primary") else 15, 600))
        self._start.setEnabled(playable and idle)
        self._rehearse.setEnabled(playable and idle)
        self._cards.setEnabled(playable)
        keeps = " Resuming keeps the players and rules that it began with." if last.resumable else ""
        self._last_time.setText(f"{last.summary}.{keeps} If you start over, this run stays under Past runs.")
        self._last_time.setVisible(last.begun and idle)

    def _run(self, what: str, *flags: str) -> None:
        draft = self._draft
        self._tasks.attempt(lambda: self._running.start(what, "run", draft.path, *flags, *network_flags(draft.rig)))

    def _print_cards(self) -> None:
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
            shuffled = " To make them match the show, set Shuffle under Title and look, and print again."
            advice = "" if "seed" in self._draft.keys else shuffled
            advice = " They are for the unfinished run, with its scores." if for_the_run else advice
            self._tasks.told.emit(f"Print the cards from the browser.{advice}")
            open_outside(cards)

        self._tasks.in_background(write, written)
