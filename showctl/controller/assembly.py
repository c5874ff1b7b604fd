"""Puts a controller together: for a show, a standby or a replay."""

from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import structs

from showctl.client.keys import make_keyring
from showctl.content.shows.rig import load_rig
from showctl.controller.announcer import Announcer
from showctl.controller.autoplay import Autoplay
from showctl.controller.buzzers.service import Buzzers
from showctl.controller.controller import Controller
from showctl.controller.disputes import Disputes
from showctl.controller.health import Health
from showctl.controller.joining.pairing import Pairing
from showctl.controller.joining.service import Joining
from showctl.controller.kept_rig import keep_rig, open_rig
from showctl.controller.osc.service import Desks
from showctl.controller.outputs import Outputs
from showctl.controller.question_changes import QuestionChanges
from showctl.controller.replaying import Replaying
from showctl.controller.router import check_port
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.controller.standby.following import fetch_beginning
from showctl.controller.standby.leading import Leading
from showctl.controller.standby.succession import Succession, starts_active
from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.recovery import Recovered, open_log
from showctl.log.timeline import Timeline


class Assembly(NamedTuple):
    controller: Controller
    services: list[Service]
    """To be started on it."""
    how: Literal["new", "resumed", "standing by", "replay"]
    aside: Path | None = None
    """The log that a new one took the place of."""


def assemble_show(settings: Settings, announcer: Announcer) -> Assembly:
    rig, rig_alarm = open_rig(settings)
    check_port(settings.port, settings.lan)
    if settings.primary_port and not settings.log_path.exists():
        fetch_beginning(settings, make_keyring(settings.port).server.public)
    if settings.restarted and not settings.log_path.exists():
        # A new show in its place would put the titles on air, and wipe every score.
        raise Unusable(f"{settings.log_path}: the log has gone. Put it back, and the show will go on.")
    recovered = open_log(
        settings.log_path, lambda: _plan(settings), fresh=settings.fresh, keep_ended=settings.keep_ended
    )
    controller = Controller(settings, rig, recovered, announcer, starts_active(settings, recovered.show.id))
    controller.open_log()
    if not rig_alarm:
        keep_rig(settings, rig)
    for alarm in filter(None, (recovered.damage, rig_alarm)):
        controller.alarm(alarm)
    if recovered.resumed and controller.active:
        controller.director.stop("restart")
        if not settings.restarted and _show_file_has_changed(settings):
            announcer.warn(
                f"{settings.show_file} has changed since this show began, and its changes are not in this run. "
                "--fresh starts again with them."
            )
    return Assembly(
        controller,
        [Succession(controller, _on_air), Health(controller)],
        "standing by" if not controller.active else "resumed" if recovered.resumed else "new",
        recovered.aside,
    )


def assemble_replay(settings: Settings, announcer: Announcer) -> Assembly:
    timeline = Timeline(settings.log_path)
    if timeline.damage:
        announcer.warn(timeline.damage)
    rig = load_rig(settings.rig_path)
    # Nothing may come in: a replay must not take the live show's OSC port.
    rig = structs.replace(rig, osc=type(rig.osc)(), trigger=())
    controller = Controller(settings, rig, Recovered(timeline.show_at(1)), announcer, active=False)
    return Assembly(
        controller,
        [Desks(controller), Outputs(controller), Disputes(controller), Replaying(controller, timeline)],
        "replay",
    )


def _on_air(controller: Controller) -> list[type[Service]]:
    """In the order in which they hear of a record."""
    kinds: list[type[Service]] = [Leading, Desks, Outputs, Buzzers, Joining, Pairing, QuestionChanges, Disputes]
    if controller.settings.autoplay or controller.show.plan.rehearsal:
        kinds.append(Autoplay)
    return kinds


def _show_file_has_changed(settings: Settings) -> bool:
    """The first record holds the plan, however lately the rest of the log was written."""
    path = Path(settings.show_file)
    if not path.is_file() or path.samefile(settings.log_path):
        return False
    first, _ = next(LogReader(settings.log_path).shows())
    return path.stat().st_mtime > first.wall


def _plan(settings: Settings) -> ShowPlan:
    # A restart never needs the spreadsheet libraries, and must be quick.
    from showctl.content.shows.show import load_show

    return structs.replace(load_show(Path(settings.show_file)), rehearsal=settings.rehearsal)
