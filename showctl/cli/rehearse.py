"""`showctl rehearse`"""

import secrets
import time
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from showctl.cli.options import Crowd, Json
from showctl.cli.printing import print_state
from showctl.cli.scripts import read_script, run_script
from showctl.content.media.verdicts import judge
from showctl.content.shows.crowd import require_crowd
from showctl.content.shows.show import load_show
from showctl.engine.rehearsal import Rehearsal
from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable
from showctl.log.recovery import fold_and_snapshot
from showctl.log.rows import to_row
from showctl.log.snapshots import RECORDS_PER_SNAPSHOT
from showctl.log.store import create_log


def command(
    show: Path,
    script: Annotated[Path | None, typer.Argument(help="Without one, simulated players play to the end.")] = None,
    log: Annotated[Path | None, typer.Option(help="Keep the log here. It must not exist yet.")] = None,
    json: Json = False,
    crowd: Crowd = 0,
) -> None:
    """Play a show on a virtual clock, with no windows or network."""
    if log and log.exists():
        raise Unusable(f"{log}: this file exists, and a rehearsal never overwrites a log. Choose another name.")
    plan = load_show(show)
    text = read_script(script) if script else ""
    rehearsal = _rehearsal(plan, crowd)
    videos = judge(slide.media[0].file for slide in plan.slides.values() if slide.has_video)
    rehearsal.video_seconds = {file: verdict.seconds for file, verdict in videos.items()}
    try:
        if script:
            run_script(text, script, rehearsal)
        else:
            rehearsal.simulate(Random(plan.games[0].seed))
    finally:
        # After a failed line too: the state at that point is what the script's writer needs.
        if log:
            create_log(log, (to_row(record, plan) for record in rehearsal.records))
            if len(rehearsal.records) >= RECORDS_PER_SNAPSHOT:
                fold_and_snapshot(log, len(rehearsal.records))
        print_state(rehearsal.state(), json)


def _rehearsal(plan: ShowPlan, guests: int) -> Rehearsal:
    if not guests:
        return Rehearsal(plan, secrets.token_hex(8), time.time())
    require_crowd(plan)
    # It needs numpy, which is slow to load.
    from showctl.engine.crowd.simulation import CrowdRehearsal

    return CrowdRehearsal(plan, guests, secrets.token_hex(8), time.time())
