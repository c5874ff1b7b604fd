"""The controller's process. `showctl run` starts it with its settings as JSON."""

import asyncio
import signal
import sys
from pathlib import Path

import msgspec

from showctl.client.lifeline import hold_lifeline
from showctl.content.rig import load_rig
from showctl.controller.announcer import Announcer
from showctl.controller.assembly import services_for
from showctl.controller.controller import Controller
from showctl.controller.settings import Settings
from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable
from showctl.log.recovery import open_log
from showctl.log.store import lock_log


def _plan(settings: Settings) -> ShowPlan:
    # A restart never needs the spreadsheet libraries, and must be quick.
    from showctl.content.show import load_show

    return msgspec.structs.replace(load_show(Path(settings.show_file)), rehearsal=settings.rehearsal)


async def _serve(settings: Settings, announcer: Announcer) -> None:
    rig = load_rig(settings.rig_path)
    recovered = open_log(
        settings.log_path, lambda: _plan(settings), fresh=settings.fresh, keep_ended=settings.keep_ended
    )
    controller = Controller(settings, rig, recovered, announcer)
    loop = asyncio.get_running_loop()

    def finish(*_: object) -> None:
        loop.call_soon_threadsafe(controller.finished.set)

    signal.signal(signal.SIGINT, finish)
    signal.signal(signal.SIGTERM, finish)
    hold_lifeline(finish)
    try:
        if recovered.notice:
            announcer.warn(recovered.notice)
        if recovered.damage:
            controller.alarm(recovered.damage)
        if recovered.resumed:
            controller.director.stop("restart")
        await controller.start(services_for(controller))
        how = f"resumed at record {recovered.show.seq}" if recovered.resumed else "new"
        announcer.say(f"ready on port {settings.port}: {controller.show.plan.title} ({how}), log {settings.log_path}")
        await controller.serve()
    finally:
        await controller.close()
        if unsaved := controller.log.close():
            announcer.warn(f"The last {len(unsaved)} records could not be saved.")


def main() -> int:
    settings = msgspec.json.decode(sys.argv[1], type=Settings)
    announcer = Announcer()
    try:
        # pyzmq needs the selector loop, which is not the default on Windows.
        with lock_log(settings.log_path), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_serve(settings, announcer))
    except Unusable as error:
        announcer.warn(str(error))
        return 2
    finally:
        announcer.close()
    return 0


if __name__ == "__main__":
    sys.exit(main())
