"""The crowd's link and health, as the crew see them."""

from collections.abc import Iterator, Sequence

from showctl.content.shows.rig import Rig
from showctl.content.wording import listed
from showctl.controller.crowd.addresses import CrowdAddresses
from showctl.controller.crowd.scenes import crowd_of
from showctl.controller.joining.adapters import named
from showctl.controller.settings import Settings
from showctl.engine.crowd.state import Crowd
from showctl.engine.show import Show
from showctl.protocol.actions import Action
from showctl.protocol.crowd_wire import LOCAL_LINK, WorkerReport
from showctl.protocol.status import Health, Row, Section

TITLE = "Crowd"
PHONES_ON_A_ROUTER = 50
WITHOUT_LAN = "Guests’ phones cannot reach the show. Turn on Phones under Setup, or add --lan to the command line."
DEMO_WITHOUT_LAN = "To join from a phone, start the sample with phones ticked in the launcher, or with --lan."
SMALL_ROUTER = (
    f"An ordinary Wi-Fi router serves about {PHONES_ON_A_ROUTER} phones. "
    "For more, use a relay, the venue’s access points, or one phone for each table."
)
BESIDE_A_RELAY = "Phones on the network above can play in the same game by the local link, which needs no internet."
RELAY_WITHOUT_LAN = "The local link works only on this machine. For the venue’s network, turn on Phones under Setup."
GETTING_THROUGH = (
    "Guests must be on the network above. If nobody gets through, let Python through this machine’s firewall on "
    "port {port}, and check that the Wi-Fi lets devices see each other."
)


def crowd_section(
    show: Show,
    reports: Sequence[WorkerReport],
    addresses: CrowdAddresses,
    rig: Rig,
    settings: Settings,
    alarm: str,
    relay_phones: int = 0,
    actions: tuple[Action, ...] = (),
    notice: str = "",
) -> Section:
    crowd, connected = crowd_of(show), sum(report.phones for report in reports)
    everywhere = connected + (relay_phones if addresses.relay else 0)
    guests = f"{crowd.joined:,} joined, {everywhere:,} connected"
    if not crowd.doors_open:
        guests += ". Joining is closed"
    elif crowd.joined >= crowd.plan.limit:
        guests += ". The game is full"
    how_to_open = DEMO_WITHOUT_LAN if settings.demo else WITHOUT_LAN
    help = f"{GETTING_THROUGH.format(port=addresses.port)} {SMALL_ROUTER}" if settings.lan else how_to_open
    rows, links = [_network_row(addresses, rig)] if settings.lan else [], {"crowd": addresses.link}
    health: Health = "good" if reports else "lost"
    if addresses.relay:
        local = f"{connected:,} connected to this machine" if reports else "Not running"
        rows += [
            Row("Guests", "", guests, link=addresses.link),
            Row("Local link", health, local, link=addresses.local_link),
        ]
        links[LOCAL_LINK], help = addresses.local_link, BESIDE_A_RELAY if settings.lan else RELAY_WITHOUT_LAN
    else:
        rows.append(Row("Guests", health, guests if reports else "Not running", link=addresses.link))
    return Section(
        TITLE,
        tuple(rows),
        actions,
        notice=notice,
        help=help,
        alarms=(alarm,) if alarm else (),
        objections=tuple(_objections(crowd, reports, addresses, rig, settings)),
        links=links,
    )


def _network_row(addresses: CrowdAddresses, rig: Rig) -> Row:
    adapter, wanted = addresses.adapter, rig.crowd.adapter
    if adapter is None:
        return Row("Network", "lost", "This machine is on no network")
    if wanted and not named([adapter], wanted):
        return Row("Network", "unconfirmed", f"{adapter}, since {wanted} is not connected")
    return Row("Network", "good", str(adapter))


def _objections(
    crowd: Crowd, reports: Sequence[WorkerReport], addresses: CrowdAddresses, rig: Rig, settings: Settings
) -> Iterator[str]:
    if not reports:
        yield "The crowd server is not running."
    if (settings.lan or addresses.relay) and rig.crowd.printed not in ("", addresses.link):
        yield f"The table cards lead to {rig.crowd.printed}, but the link is now {addresses.link}. Print them again."
    if addresses.relay:
        return
    if reports and (most := sum(each.max_phones or crowd.plan.limit for each in reports)) < crowd.plan.limit:
        yield f"This machine’s limit on open files allows only {most:,} phones. Raise it, or lower the crowd’s limit."
    if not settings.lan:
        yield from () if settings.rehearsal or settings.demo else (WITHOUT_LAN,)
        return
    if (row := _network_row(addresses, rig)).health != "good":
        yield f"The crowd’s network: {row.detail}."
    if settings.demo:
        return
    if others := addresses.sharing_the_network():
        yield f"Guests share a network with {listed(others)}. Give them their own, in the launcher’s Setup or the rig."
    if crowd.plan.limit > PHONES_ON_A_ROUTER and not rig.crowd.adapter:
        yield SMALL_ROUTER
