"""Starts the crowd's service, which a show without a crowd never imports."""

from collections.abc import Callable

from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.service import Service, Services


class CrowdStarter(Service):
    """It keeps looking, since a standby may be given the log of another show."""

    def __init__(self, live: LiveShow, services: Services, make: Callable[[], Service], alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._services, self._make = live, services, make
        self._has_started = False

    async def start(self) -> None:
        if self._live.show.plan.crowd and not self._has_started:
            self._has_started = True
            await self._services.start(self._make())

    def beat(self) -> None:
        if self._live.show.plan.crowd and not self._has_started:
            self.tasks.spawn("The crowd could not be served", self.start())
