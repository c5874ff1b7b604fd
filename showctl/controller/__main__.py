"""The controller's process. `showctl run` starts it with its settings as JSON."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import nullcontext, suppress

import msgspec

from showctl.client.lifeline import hold_lifeline
from showctl.client.open_files import allow_many_open_files
from showctl.client.pulse import Pulse
from showctl.controller.announcer import Announcer
from showctl.controller.assembly import assemble_replay, assemble_show
from showctl.controller.controller import Controller
from showctl.controller.machine import Machine
from showctl.controller.parts.freezes import Freezes
from showctl.controller.parts.supervisor_pipes import SHOW_OVER_STATUS, SupervisorPipes
from showctl.controller.parts.windows import Windows
from showctl.controller.settings import Settings
from showctl.controller.uncaught import alarm_on_uncaught
from showctl.diagnostics.logs import start_diagnostics
from showctl.errors import Unusable
from showctl.log.opening import claim_log
from showctl.log.rescue import Rescue
from showctl.log.store import withdraw_log
from showctl.protocol.parts import PartName


async def _serve(settings: Settings, announcer: Announcer) -> int:
    """Gives the exit status. A signal to this process alone is a failure like any other, and `run` restarts it."""
    loop = asyncio.get_running_loop()
    controller: Controller | None = None
    status = SHOW_OVER_STATUS

    def finish(signal_number: int = 0, *_: object) -> None:
        nonlocal status
        status = 128 + signal_number if signal_number else SHOW_OVER_STATUS
        if controller is None:
            # Nothing has been acknowledged, and a standby may be in a long wait for its primary.
            os._exit(status)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(controller.finished.set)

    signal.signal(signal.SIGINT, finish)
    signal.signal(signal.SIGTERM, finish)
    supervisor = SupervisorPipes(announcer)
    hold_lifeline(finish, supervisor.hear)
    assemble = assemble_replay if settings.replay_speed else assemble_show
    controller, services, how, aside = assemble(settings, announcer, Machine())
    alarm_on_uncaught(controller.alarms)
    freezes = Freezes(controller.live, supervisor, controller.alarms)
    windows = Windows(controller.live, controller.peers, freezes, supervisor, controller.clock, controller.alarms)
    opened = False
    try:
        await controller.start([*services, freezes, windows])
        opened = True
        # What is alive now stays alive, so the collector need never walk it in the middle of a race.
        gc.freeze()
        if aside:
            announcer.warn(f"The old log is now {aside}")
        if how == "resumed" and not controller.live.active:
            how = "standing by"
        title = controller.live.show.plan.title
        announcer.say(f"ready on port {settings.port}: {title} ({how}), log {settings.log_path}")
        Pulse(PartName("controller")).follow_asyncio()
        await controller.serve()
    finally:
        await controller.close()
        if how == "new" and not opened:
            # Otherwise the next run would resume it, and ignore what was mended in the show's files.
            withdraw_log(settings.log_path, aside)
    return status


def main() -> int:
    settings = msgspec.json.decode(sys.argv[1], type=Settings)
    start_diagnostics("controller", settings.port)
    # Each browser has a connection of its own.
    allow_many_open_files()
    announcer = Announcer()
    try:
        lock = nullcontext() if settings.replay_speed else claim_log(Rescue(settings.log_path), fresh=settings.fresh)
        # pyzmq needs the selector loop, which is not the default on Windows.
        with lock, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(_serve(settings, announcer))
    except (Unusable, OSError) as error:
        announcer.warn(str(error))
        return 2
    finally:
        announcer.close()


if __name__ == "__main__":
    sys.exit(main())
