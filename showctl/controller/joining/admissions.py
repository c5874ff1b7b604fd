"""Who has been let into one show. It is kept out of the log, which people pass around."""

from typing import Literal
from urllib.parse import quote

from msgspec import Struct

from showctl.client.keys import read_private
from showctl.controller.private_files import PrivateFiles
from showctl.protocol.joining import PairedRole, origins_name
from showctl.protocol.relay_link import RelayAccess
from showctl.protocol.roles import Role, Viewer

FORMER_KEYS_KEPT = 100
TURNED_AWAY_DEVICES_KEPT = 50


class Invitation(Struct):
    """What one link grants."""

    viewer: Viewer
    device: str = ""
    """The one browser that has the seat."""
    turned_away: dict[str, Literal["declined", "replaced"]] = {}
    """Devices that no longer ask for the seat. When its owner taps Ask again, a browser asks as a new device."""

    def approve(self, device: str) -> None:
        self.turn_away(self.device, "replaced")
        self.device = device

    def turn_away(self, device: str, cause: Literal["declined", "replaced"]) -> None:
        self.turned_away = dict([*self.turned_away.items(), (device, cause)][-TURNED_AWAY_DEVICES_KEPT:])


class PairedMachine(Struct, frozen=True):
    role: PairedRole
    name: str
    number: int


class Admissions(Struct):
    show: str
    links: dict[str, Invitation] = {}
    machines: dict[str, PairedMachine] = {}
    """By public key."""
    keys: dict[str, Role] = {}
    """Those of the parts on the other controller's machine."""
    origins: list[str] = []
    crowd_code: str = ""
    crowd_origins: list[str] = []
    """Where both controllers of a pair serve the crowd."""
    relay: RelayAccess | None = None


def read_admissions(port: int, show: str) -> Admissions:
    return read_private(_name(port, show), Admissions) or Admissions(show)


def read_former_keys(port: int) -> list[str]:
    """Every machine that was paired here lately, so that one from an earlier show can be told why it is refused."""
    return read_private(_former_name(port), list[str]) or []


def save_admissions(files: PrivateFiles, port: int, admissions: Admissions, former_keys: list[str]) -> None:
    files.save(_name(port, admissions.show), admissions)
    files.save(origins_name(port), admissions.origins)
    files.save(_former_name(port), former_keys[-FORMER_KEYS_KEPT:])


def _name(port: int, show: str) -> str:
    return f"admissions-{port}-{quote(show, safe='')}.json"


def _former_name(port: int) -> str:
    return f"machines-{port}.json"
