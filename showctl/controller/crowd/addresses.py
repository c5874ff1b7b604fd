"""The crowd's link, and which network it is on."""

import asyncio
from collections.abc import Iterator
from ipaddress import IPv4Network, ip_address

import ifaddr

from showctl.client.keys import LOOPBACK, make_crowd_key
from showctl.content.shows.rig import Rig
from showctl.controller.crowd.links import crowd_adapter, own_code, table_link
from showctl.controller.joining.access import Access
from showctl.controller.joining.adapters import Adapter
from showctl.controller.rig_file import RigFile
from showctl.controller.settings import Settings
from showctl.devices.osc.settings import numeric
from showctl.engine.crowd.plan import Team
from showctl.protocol.base import STANDBY_PORT_OFFSET, WEB_PORT_OFFSET
from showctl.protocol.crowd_wire import CROWD_PORT_OFFSET
from showctl.protocol.relay_link import RelayAccess
from showctl.protocol.roles import Viewer

ORIGINS_KEPT = 4


class CrowdAddresses:
    def __init__(self, access: Access, rig_file: RigFile, settings: Settings) -> None:
        self._access, self._rig_file, self._settings = access, rig_file, settings
        key = make_crowd_key(settings.port)
        access.add_local_key(key.public, "crowd")
        self._own_code = own_code(settings.port)
        self.port = _crowd_port(rig_file.rig, settings)
        self.adapter: Adapter | None = None
        self.network: IPv4Network | None = None

    @property
    def code(self) -> str:
        """A standby has the primary's."""
        return self._access.admissions.crowd_code or self._own_code

    @property
    def origin(self) -> str:
        hostname = self._rig_file.rig.crowd.hostname.lower() if self._settings.lan else ""
        return f"http://{hostname or (self.adapter.address if self.adapter else LOOPBACK)}:{self.port}"

    @property
    def origins(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.origin, *self._access.admissions.crowd_origins)))

    @property
    def relay(self) -> RelayAccess | None:
        return self._access.admissions.relay

    @property
    def local_link(self) -> str:
        return f"{self.origin}/{self.code}"

    @property
    def link(self) -> str:
        """The one that guests are shown. It is the relay's whether or not that can be reached."""
        return self.relay.link if self.relay else self.local_link

    def table_link(self, team: Team) -> str:
        return table_link(self.link, team)

    def seat_link(self, person: int) -> str:
        """A player's link on the gateway, at the address by which guests reach this machine."""
        web, links = self._rig_file.rig.web, self._access.admissions.links
        link = next((link for link, each in links.items() if each.viewer == Viewer("player", person)), "")
        host = (self._settings.lan and web.hostname) or (self.adapter.address if self.adapter else LOOPBACK)
        origin = f"{'https' if web.certificate else 'http'}://{host}:{self._settings.port + WEB_PORT_OFFSET}"
        return f"{origin}/{link}" if link and web.enabled else ""

    async def look_at_adapters(self) -> None:
        if self._settings.lan:
            self.adapter, self.network = await asyncio.to_thread(_find_network, self._rig_file.rig)
        self._access.crowd_origin = self.origin

    def keep(self, other_origin: str = "") -> None:
        """Saves the code and the origins for a standby. Only the controller that runs the show may."""
        admissions = self._access.admissions
        code = self._rig_file.rig.crowd.code or self.code
        new = [each for each in (self.origin, other_origin) if each and each not in admissions.crowd_origins]
        if new or code != admissions.crowd_code:
            admissions.crowd_code, admissions.crowd_origins = code, [*admissions.crowd_origins, *new][-ORIGINS_KEPT:]
            self._access.save()

    def sharing_the_network(self) -> list[str]:
        return list(sharing(self.network, self._rig_file.rig, self._access.address)) if self.network else []


def sharing(network: IPv4Network, rig: Rig, crew_address: str) -> Iterator[str]:
    """What else of the show is on the guests' network."""
    if rig.web.enabled and ip_address(crew_address) in network:
        yield "the crew’s pages"
    if rig.osc.listen:
        host = rig.osc.endpoint()[0]
        is_allowed = any(isinstance(each, IPv4Network) and each.overlaps(network) for each in rig.osc.networks())
        if is_allowed and (host.is_unspecified or host in network):
            yield "OSC input"
    for desk in rig.desk:
        if (address := numeric(desk.host)) and address in network:
            yield f"the desk '{desk.name}'"


def _crowd_port(rig: Rig, settings: Settings) -> int:
    if rig.crowd.port is None:
        return settings.port + CROWD_PORT_OFFSET
    is_beside_its_primary = settings.primary_port is not None and settings.primary_host is None
    return rig.crowd.port + (STANDBY_PORT_OFFSET if is_beside_its_primary else 0)


def _find_network(rig: Rig) -> tuple[Adapter | None, IPv4Network | None]:
    """It may block."""
    adapter = crowd_adapter(rig)
    if adapter is None:
        return None, None
    prefixes = (ip.network_prefix for each in ifaddr.get_adapters() for ip in each.ips if ip.ip == adapter.address)
    return adapter, IPv4Network((adapter.address, next(prefixes, 24)), strict=False)
