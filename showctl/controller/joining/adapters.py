"""The networks that this machine is on."""

import re
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

WIRELESS = re.compile(r"wi-?fi|wireless|wlan|^wl|^en0$", re.IGNORECASE)
VIRTUAL = re.compile(r"virtual|vmware|vmnet|vbox|vpn|docker|tailscale|^(br-|veth|virbr|u?tun|tap|wg|zt)", re.IGNORECASE)
WIFI_WORDS = ("wi-fi", "wifi", "wlan")
LISTING_SECONDS = 3


class Adapter(NamedTuple):
    name: str
    """As the system's settings show it, such as `Wi-Fi`."""
    address: str
    device: str = ""
    """Its other name, if it has one: its make on Windows, and such as `en0` on macOS."""

    @property
    def is_virtual(self) -> bool:
        return bool(VIRTUAL.search(self.name) or VIRTUAL.search(self.device))

    @property
    def is_wireless(self) -> bool:
        return bool(WIRELESS.search(f"{self.name} {self.device}".strip()))

    def __str__(self) -> str:
        return f"{self.name} ({self.address})"


def find_adapters() -> list[Adapter]:
    """This machine's IPv4 adapters, ranked. It may block."""
    found = [(each.nice_name, ip) for each in ifaddr.get_adapters() for ip in each.ips]
    mac_names = _mac_names(frozenset(device for device, _ in found)) if sys.platform == "darwin" else {}
    adapters = []
    for device, ip in found:
        if isinstance(ip.ip, str):
            # On Windows, ifaddr gives the name in the settings to each address, and not to the adapter.
            name = mac_names.get(device, ip.nice_name)
            adapters.append(Adapter(name, ip.ip, "" if device == name else device))
    return ranked(adapters)


@lru_cache(maxsize=1)
def _mac_names(devices: frozenset[str]) -> dict[str, str]:
    """The name of each device, which macOS is asked for again only when the `devices` change."""
    with suppress(OSError, subprocess.SubprocessError):
        listing = subprocess.check_output(["/usr/sbin/networksetup", "-listallhardwareports"], timeout=LISTING_SECONDS)
        ports = re.findall(r"Hardware Port: (.+)\nDevice: (.+)", listing.decode(errors="replace"))
        return {device: name for name, device in ports if device in devices}
    return {}


def ranked(adapters: list[Adapter]) -> list[Adapter]:
    """Those that a phone could reach, the likeliest first."""

    def doubts(adapter: Adapter) -> tuple[bool, ...]:
        address = ip_address(adapter.address)
        return address.is_link_local, adapter.is_virtual, not address.is_private, not adapter.is_wireless

    return sorted((adapter for adapter in adapters if not ip_address(adapter.address).is_loopback), key=doubts)


def named(adapters: list[Adapter], word: str) -> Adapter | None:
    """The adapter with this name or address. `Wi-Fi` also finds a wireless one, whatever this system calls it."""
    word = word.casefold()
    found = [each for each in adapters if word and word in (each.name.casefold(), each.device.casefold(), each.address)]
    if word in WIFI_WORDS:
        found += [each for each in adapters if each.is_wireless and not each.is_virtual]
    return next(iter(found), None)
