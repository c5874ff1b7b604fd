"""The controller's clock, network and disk. A simulation overrides these to run the real controller on virtual ones."""

import time
from collections.abc import Callable

from showctl.client.connection import ControllerConnection
from showctl.client.keys import Credentials
from showctl.controller.alarms import Alarms
from showctl.controller.announcer import Announcer
from showctl.controller.clock import ShowClock, time_with_sleep
from showctl.controller.joining.access import Access
from showctl.controller.router import Router, check_port
from showctl.controller.settings import Settings
from showctl.log.rescue import Rescue
from showctl.protocol.base import Message
from showctl.protocol.messages import Hello


class Machine:
    """Timers and threads come from the running asyncio loop, which a simulation replaces too."""

    def clock(self, start: float) -> ShowClock:
        return ShowClock(start, time_with_sleep=time_with_sleep, work_time=time.thread_time)

    def alarms(self, announcer: Announcer) -> Alarms:
        return Alarms(announcer)

    def check_port(self, settings: Settings) -> None:
        check_port(settings.port)

    def open_router(self, settings: Settings, access: Access) -> Router:
        return Router(settings.port, settings.lan, access.keyring.server, access.knows)

    def rescue(self, settings: Settings) -> Rescue:
        return Rescue(settings.log_path)

    def connect_as_standby(
        self, credentials: Credentials, on_message: Callable[[Message], None]
    ) -> ControllerConnection:
        return ControllerConnection(Hello("standby"), lambda: credentials, on_message)
