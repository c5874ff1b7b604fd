"""The networks that this machine is on."""

import re
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

WIRELESS = re.compile(r"wi-?fi|wireless|wlan|^wl|^en0$", re.IGNORECASE)
VIRTUAL = re.compile(r"virtual|vmware|vmnet|vbox|vpn|docker|tailscale|^(br-|veth|virbr|u?tun|tap|wg|zt)", re.IGNORECASE)


class Adapter(NamedTuple):
    name: str
    address: str

    def __str__(self) -> str:
        return f"{self.name} ({self.address})"


def find_adapters() -> list[Adapter]:
    """This machine's IPv4 adapters, ranked. It may block."""
    return ranked(
        [Adapter(each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    )


def ranked(adapters: list[Adapter]) -> list[Adapter]:
    """Those that a phone could reach, the likeliest first."""

    def doubts(adapter: Adapter) -> tuple[bool, ...]:
        address = ip_address(adapter.address)
        virtual, wireless = VIRTUAL.search(adapter.name), WIRELESS.search(adapter.name)
        return address.is_link_local, bool(virtual), not address.is_private, not wireless

    return sorted((adapter for adapter in adapters if not ip_address(adapter.address).is_loopback), key=doubts)


def named(adapters: list[Adapter], word: str) -> Adapter | None:
    return next((each for each in adapters if word.casefold() in (each.name.casefold(), each.address)), None)
