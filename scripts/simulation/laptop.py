"""A laptop that runs a real controller, which is started again when it dies, as `showctl run` would."""

from collections.abc import Callable
from typing import cast

from msgspec import structs

from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.assembly import assemble_show
from showctl.controller.clock import ShowClock
from showctl.controller.controller import Controller
from showctl.controller.joining.access import Access
from showctl.controller.machine import Machine
from showctl.controller.router import Router
from showctl.controller.settings import Settings
from showctl.errors import Unusable
from simulation.disk import Disk
from simulation.loop import VirtualLoop
from simulation.network import Network, VirtualRouter
from simulation.timeline import Host, Process

Trace = Callable[[str], None]


class Terminal(Announcer):
    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    def say(self, text: str) -> None:
        self._trace(f"{Process.current}: {text.strip()}")

    warn = say


class FatalAlarms(Alarms):
    """An exception that the show would survive with an alarm fails the run, unless a bad disk explains it."""

    def __init__(self, announcer: Announcer, disk: Disk) -> None:
        super().__init__(announcer)
        self._disk = disk

    def fault(self, what: str, error: Exception, *, lasting: bool = False) -> None:
        if isinstance(error, Unusable) and (self._disk.has_had_trouble(0) or self._disk.is_only_in_memory):
            super().fault(what, error, lasting=lasting)
        elif Process.current.alive:
            error.add_note(f"{Process.current}: {what}")
            Process.current.timeline.fail(error)


class Laptop(Machine):
    def __init__(self, host: Host, network: Network, settings: Settings, trace: Trace) -> None:
        self.host, self.disk = host, Disk(host, network.luck)
        self.settings = structs.replace(
            settings, log_file=str(self.disk.log), rig_file=str(self.disk.log.with_name("rig.toml"))
        )
        self.process: Process | None = None
        """The controller's, while the command that was typed is running."""
        self.controller: Controller | None = None
        self.is_serving = False
        self._network, self._trace = network, trace
        self._is_open = False
        """The command has been ready once. Until then a failure ends it, and somebody types it again."""

    def clock(self, start: float) -> ShowClock:
        host = self.host
        return ShowClock(start, host.monotonic, host.time_of_day, time_with_sleep=lambda: host.timeline.now)

    def alarms(self, announcer: Announcer) -> Alarms:
        return FatalAlarms(announcer, self.disk)

    def check_port(self, settings: Settings) -> None:
        pass

    def open_router(self, settings: Settings, access: Access) -> Router:
        return cast(Router, VirtualRouter(self._network, access, lambda: not self.disk.is_only_in_memory))

    def start(self, restarted: bool = False) -> None:
        """Somebody types the command or, if `restarted`, the supervisor starts the controller again."""
        self.process = process = Process(self.host, "controller")
        loop = VirtualLoop(process, self.disk.seconds)
        process.on_death.append(lambda: self._died(process))
        settings = structs.replace(self.settings, restarted=restarted)
        loop.create_task(self._serve(settings, process))

    def switch_off(self) -> None:
        self.process, self.controller, self.is_serving = None, None, False
        for process in list(self.host.processes):
            process.kill()

    async def _serve(self, settings: Settings, process: Process) -> None:
        self._is_open = settings.restarted
        try:
            controller, services, how, _ = assemble_show(settings, Terminal(self._trace), self)
            self.controller = controller
            await controller.start(services)
            self._trace(f"{process} is ready ({how}) at record {controller.live.show.seq}")
            self.is_serving = self._is_open = True
            await controller.serve()
            await controller.close()
            self.process = None
        except (Unusable, OSError) as error:
            self._trace(f"{process} cannot start: {error}")
            self._network.luck.counts["starts refused"] += 1
        except Exception as error:
            if process.alive:
                process.timeline.fail(error)
        process.kill()

    def _died(self, process: Process) -> None:
        self._trace(f"{process} has ended")
        if self.process is process:
            self.controller, self.is_serving = None, False
            self.host.timeline.after(self._network.luck.chance.uniform(0.4, 1.2), self._start_again, process)

    def _start_again(self, dead: Process) -> None:
        if any(each.frozen for each in self.host.processes):
            self.host.timeline.after(0.5, self._start_again, dead)
        elif self.process is dead:
            self.start(restarted=self._is_open)
