"""How the crowd's link is made. Cards that are printed before the show must have the same one."""

import hashlib
from typing import NamedTuple
from urllib.parse import quote, urlencode

from showctl.client.keys import make_crowd_key
from showctl.content.shows.rig import Rig
from showctl.controller.joining.adapters import Adapter, find_adapters, named
from showctl.engine.crowd.plan import Team
from showctl.protocol.crowd_wire import CROWD_PORT_OFFSET
from showctl.protocol.joining import ALPHABET

CODE_LENGTH = 4


class PlannedLink(NamedTuple):
    url: str
    host: str = ""
    code: str = ""
    """Those of this machine. A relay's link has neither."""


def planned_link(rig: Rig, show_port: int) -> PlannedLink | None:
    """What a show would have if it started now with phones on. None if this machine has no address for it."""
    return PlannedLink(rig.crowd.relay) if rig.crowd.relay else planned_local_link(rig, show_port)


def planned_local_link(rig: Rig, show_port: int) -> PlannedLink | None:
    adapter = crowd_adapter(rig)
    host = rig.crowd.hostname.lower() or (adapter.address if adapter else "")
    port, code = rig.crowd.port or show_port + CROWD_PORT_OFFSET, rig.crowd.code or own_code(show_port)
    return PlannedLink(f"http://{host}:{port}/{code}", host, code) if host else None


def own_code(show_port: int) -> str:
    """It is the same for every show on this machine and port."""
    digest = hashlib.sha256(f"crowd code {make_crowd_key(show_port).secret}".encode()).digest()
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:CODE_LENGTH])


def crowd_adapter(rig: Rig) -> Adapter | None:
    """It may block."""
    adapters = find_adapters()
    return named(adapters, rig.crowd.adapter) or named(adapters, rig.web.adapter) or next(iter(adapters), None)


def table_link(link: str, team: Team) -> str:
    """The link on a table's card, which chooses that table and gives its code."""
    query = {"team": team.name} | ({"code": team.code} if team.code else {})
    return f"{link}?{urlencode(query, quote_via=quote)}"
