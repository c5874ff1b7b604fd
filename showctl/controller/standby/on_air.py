"""The services that only the controller that runs the show has."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import nullcontext

from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.service import Service, Services


class OnAirServices:
    def __init__(
        self, makers: Sequence[Callable[[], Service]], live: LiveShow, services: Services, alarms: Alarms
    ) -> None:
        self._makers, self._live, self._services, self._alarms = makers, live, services, alarms
        self._running: list[Service] = []
        self._changing = asyncio.Lock()

    @property
    def is_changing(self) -> bool:
        return self._changing.locked()

    async def start(self, *, under_way: bool) -> None:
        """In a show that is under way, a service that fails only raises an alarm."""
        async with self._changing:
            for make in self._makers:
                if self._live.active:
                    with self._alarms.guard("Part of the setup did not start") if under_way else nullcontext():
                        await self._services.start(service := make())
                        self._running.append(service)

    def dismiss(self) -> None:
        """Tells them nothing more, even before `stop` has its turn."""
        self._services.dismiss(self._running)

    async def stop(self) -> None:
        async with self._changing:
            services, self._running = self._running, []
            await self._services.stop(services)
