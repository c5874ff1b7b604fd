"""What the check finds in an open show, and how its last run was left."""

from dataclasses import dataclass

from consoles.launcher.draft import ShowDraft
from consoles.launcher.faults import SETUP, Fault, locate
from consoles.launcher.past_runs import PastRun, read_past_run
from consoles.launcher.setup_editor import setup_summary
from showctl.offline import check_show, counted, listed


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
