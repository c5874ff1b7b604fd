"""Puts a controller together: for a show, a standby or a replay."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import structs

from showctl.client.keys import make_keyring
from showctl.content.shows.rig import load_rig
from showctl.controller.announcer import Announcer
from showctl.controller.autoplay import Autoplay
from showctl.controller.buzzers.service import Buzzers
from showctl.controller.controller import Controller
from showctl.controller.crowd.starter import CrowdStarter
from showctl.controller.disputes import Disputes
from showctl.controller.health import Health
from showctl.controller.joining.firewall import Firewall
from showctl.controller.joining.issued_links import IssuedLinks
from showctl.controller.joining.pairing import Pairing
from showctl.controller.joining.service import Joining
from showctl.controller.machine import Machine
from showctl.controller.media.clip_ends import ClipEnds
from showctl.controller.media.playable import Playable
from showctl.controller.media.status import MediaStatus
from showctl.controller.media.transfers import Transfers
from showctl.controller.osc.service import Desks
from showctl.controller.outputs import Outputs
from showctl.controller.question_changes import QuestionChanges
from showctl.controller.relay.service import Relay
from showctl.controller.replaying import Replaying
from showctl.controller.rig_file import RigFile, open_rig
from showctl.controller.service import Service
from showctl.controller.settings import Settings
from showctl.controller.snapshots import keep_snapshots
from showctl.controller.standby.following import Following, fetch_beginning
from showctl.controller.standby.leading import Leading
from showctl.controller.standby.on_air import OnAirServices
from showctl.controller.standby.standing import starts_active, was_on_air
from showctl.controller.standby.succession import Succession
from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable
from showctl.log.opening import has_log, open_log
from showctl.log.recovery import Recovered
from showctl.log.rows import from_row
from showctl.log.timeline import Timeline


class Assembly(NamedTuple):
    controller: Controller
    services: list[Service]
    """To be started on it."""
    how: Literal["new", "resumed", "standing by", "replay"]
    aside: Path | None = None
    """The log that a new one took the place of."""


def assemble_show(settings: Settings, announcer: Announcer, machine: Machine) -> Assembly:
    rig_file, rig_alarm = open_rig(settings)
    machine.check_port(settings)
    rescue = machine.rescue(settings)
    if settings.primary_port and not has_log(rescue):
        fetch_beginning(settings, make_keyring(settings.port).server.public)
    if settings.restarted and not has_log(rescue):
        # A new show in its place would put the titles on air, and wipe every score.
        raise Unusable(f"{settings.log_path}: the log has gone. Put it back, and the show will go on.")
    recovered = open_log(rescue, lambda: _plan(settings), fresh=settings.fresh, keep_ended=settings.keep_ended)
    controller = Controller(settings, recovered, starts_active(settings, recovered.show), announcer, machine)
    live = controller.live
    controller.log.open()
    keep_snapshots(live, controller.log, controller.alarms)
    if not rig_alarm:
        rig_file.keep_copy()
    for alarm in filter(None, (recovered.damage, *recovered.alarms, rig_alarm)):
        controller.alarms.add(alarm, lasting=True)
    if recovered.notice:
        announcer.warn(recovered.notice)
    if recovered.resumed and live.active:
        live.director.stop("restart")
        if not settings.restarted and _show_file_has_changed(settings, recovered):
            announcer.warn(
                f"{settings.show_file} has changed since this show began, and its changes are not in this run. "
                "--fresh starts again with them."
            )
    return Assembly(
        controller,
        _show_services(controller, settings, rig_file, announcer, machine),
        "standing by" if not was_on_air(settings, recovered.show) else "resumed" if recovered.resumed else "new",
        recovered.aside,
    )


def assemble_replay(settings: Settings, announcer: Announcer, machine: Machine) -> Assembly:
    machine.check_port(settings)
    timeline = Timeline(settings.log_path)
    if timeline.damage:
        announcer.warn(timeline.damage)
    rig = load_rig(settings.rig_path)
    # Nothing may come in: a replay must not take the live show's OSC port.
    rig_file = RigFile(settings, structs.replace(rig, osc=type(rig.osc)(), trigger=()))
    core = Controller(settings, Recovered(timeline.show_at(1)), False, announcer, machine)
    live, peers, clock, alarms = core.live, core.peers, core.clock, core.alarms
    on_end = core.finished.set if settings.autoplay else lambda: None
    services = [
        core.library,
        Desks(live, peers, core.orders, clock, rig_file, settings, announcer, alarms),
        Outputs(live, peers, core.library, clock, rig_file, alarms),
        Transfers(live, peers, core.library, alarms),
        MediaStatus(live, core.library, Playable(core.library), alarms, replay=True),
        Disputes(live, core.log, peers, alarms),
        CrowdStarter(live, core.services, partial(_crowd_lists, core), alarms),
        Replaying(timeline, settings.replay_speed or 1.0, on_end, live, peers, clock, alarms),
    ]
    return Assembly(core, services, "replay")


def _show_services(
    core: Controller, settings: Settings, rig_file: RigFile, announcer: Announcer, machine: Machine
) -> list[Service]:
    """Gives each service the parts of the core that it needs."""
    live, log, peers, access, library = core.live, core.log, core.peers, core.access, core.library
    orders, replies, status, clock, alarms = core.orders, core.replies, core.status, core.clock, core.alarms
    playable = Playable(library)
    # Only the controller that runs the show has these. They hear of each record in this order.
    on_air: list[Callable[[], Service]] = [
        lambda: Desks(live, peers, orders, clock, rig_file, settings, announcer, alarms),
        lambda: Outputs(live, peers, library, clock, rig_file, alarms),
        lambda: Leading(live, log, peers, replies, access, clock, alarms),
        lambda: Buzzers(live, peers, status, clock, rig_file, alarms),
        lambda: Joining(live, peers, access, clock, rig_file, settings, announcer, alarms),
        lambda: Pairing(live, peers, access, clock, settings, announcer, alarms),
        lambda: QuestionChanges(live, settings, alarms),
        lambda: ClipEnds(live, playable, clock, alarms),
        lambda: Disputes(live, log, peers, alarms),
    ]
    if settings.lan:
        on_air.append(lambda: Firewall(alarms))
    if settings.autoplay or live.show.plan.rehearsal:
        on_air.append(lambda: Autoplay(live, orders, settings, core.finished.set, announcer, alarms))
    connect = machine.connect_as_standby
    follow = partial(Following, live, log, peers, replies, access, library, clock, settings, announcer, alarms, connect)
    relay = partial(Relay, live, peers, access, rig_file, settings, announcer, alarms)
    return [
        library,
        Succession(
            OnAirServices(on_air, live, core.services, alarms),
            follow,
            live,
            log,
            peers,
            replies,
            access,
            core.files,
            clock,
            settings,
            announcer,
            alarms,
        ),
        Health(live, log, peers, status, clock, announcer, alarms, has_crew=rig_file.rig.operators == "crew"),
        Transfers(live, peers, library, alarms),
        MediaStatus(live, library, playable, alarms),
        IssuedLinks(peers, access, alarms),
        CrowdStarter(live, core.services, partial(_crowd_lists, core), alarms),
        CrowdStarter(live, core.services, relay, alarms),
        CrowdStarter(live, core.services, partial(_crowd_service, core, settings, rig_file, announcer), alarms),
    ]


def _crowd_lists(core: Controller) -> Service:
    # It needs numpy, which is slow to load.
    from showctl.controller.crowd.lists import CrowdLists

    return CrowdLists(core.live, core.peers, core.alarms)


def _crowd_service(core: Controller, settings: Settings, rig_file: RigFile, announcer: Announcer) -> Service:
    # It needs numpy, which is slow to load.
    from showctl.controller.crowd.service import CrowdService

    parts = core.live, core.log, core.peers, core.views, core.replies, core.access, core.library, core.clock
    return CrowdService(*parts, rig_file, settings, announcer, core.alarms)


def _show_file_has_changed(settings: Settings, recovered: Recovered) -> bool:
    """Whether it was saved after the log's first record, which holds the plan."""
    path = Path(settings.show_file)
    if not path.is_file() or path.resolve() == settings.log_path.resolve():
        return False
    return path.stat().st_mtime > from_row(recovered.history.row(1), None).wall


def _plan(settings: Settings) -> ShowPlan:
    # A restart never needs the spreadsheet libraries, and must be quick.
    from showctl.content.shows.crowd import require_crowd
    from showctl.content.shows.show import load_show

    plan = load_show(Path(settings.show_file))
    if settings.simulated_guests:
        require_crowd(plan)
    return structs.replace(plan, rehearsal=settings.rehearsal)
