"""Resumes a show's unfinished run, asking first if the show has changed since."""

from collections.abc import Callable
from pathlib import Path

from consoles.launcher.running import RunningShow
from consoles.launcher.setup.summary import network_flags
from consoles.launcher.tasks import Tasks
from showctl.client import Refusal, Unreachable, connect
from showctl.errors import Unusable
from showctl.offline import RunChanges, changes_since, listed, quoted

MAX_CLUES_NAMED = 3


def describe(changes: RunChanges) -> str:
    sentences = []
    if changes.questions:
        sentences.append(
            "Questions have changed since this run began. In a game under way, a new one can only be a spare."
        )
    if changes.already_shown:
        clues = listed(quoted(clue, 40) for clue in changes.already_shown[:MAX_CLUES_NAMED])
        sentences.append(f"What has been picked already stays as it was: {clues}. The console can swap it for a spare.")
    if changes.obstacle:
        sentences.append(f"The changed questions cannot be applied to this run. {changes.obstacle}")
    if changes.fixed:
        sentences.append(f"This run keeps its own {listed(changes.fixed)}. To use the new, start over.")
    if "players" in changes.fixed:
        sentences.append("The console can rename, add and remove players.")
    return " ".join(sentences)


def resume(show: Path, tasks: Tasks, running: RunningShow, start_over: Callable[[], object] | None) -> None:
    """`start_over` is None if the show could not start as it is."""

    def start(*, apply: bool) -> None:
        running.start("The show", "run", show, *network_flags(show.with_name("rig.toml")))
        if apply:
            running.once_ready(lambda: tasks.in_background(lambda: _reload(running.port), lambda _: None))

    def ask(changes: RunChanges) -> None:
        if not changes:
            start(apply=False)
            return
        answers: dict[str, Callable[[], object]] = {}
        if changes.questions:
            answers["Apply the changes and resume"] = lambda: start(apply=True)
        answers["Resume it as it was"] = lambda: start(apply=False)
        if start_over and (changes.fixed or changes.obstacle or changes.already_shown):
            answers["Start over with the changes"] = start_over
        tasks.asked.emit(describe(changes), answers)

    def compare() -> RunChanges:
        try:
            return changes_since(show.with_suffix(".showlog"), show)
        except Unusable:
            # The show itself says what is wrong with its log, and what to do.
            return RunChanges()

    tasks.lane("resume").in_background(compare, ask)


def _reload(port: int) -> None:
    try:
        with connect(role="producer", port=port) as show:
            show.send("reload")
    except (Refusal, Unreachable) as error:
        raise Unusable(f"The show has resumed, but without the changed questions. {error}") from None
