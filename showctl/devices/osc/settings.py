"""The rig's `[osc]`, `[[desk]]` and `[[trigger]]` tables."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Annotated

from msgspec import Meta, Struct

from showctl.content.wording import quoted, suggestion
from showctl.devices.osc.presets import Preset, Transport, load_preset, preset_names
from showctl.devices.osc.template import Template
from showctl.protocol.commands import Command, Refusal

Port = Annotated[int, Meta(ge=1, le=65535)]
LOOPBACK = ("127.0.0.0/8", "::1")
HOST_NAME = re.compile(r"(?=.*[^0-9.])([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


def numeric(host: str) -> IPv4Address | IPv6Address | None:
    """Parses an IP address or `localhost`. It gives None for a name that must be looked up."""
    with suppress(ValueError):
        return ip_address("127.0.0.1" if host.casefold() == "localhost" else host)
    return None


class OscSettings(Struct, frozen=True, forbid_unknown_fields=True):
    listen: str | None = None
    allow: tuple[str, ...] = LOOPBACK
    commands: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.networks()
        if self.listen is not None:
            self.endpoint()

    def endpoint(self) -> tuple[IPv4Address | IPv6Address, int]:
        found = re.fullmatch(r"\[?(.+?)\]?:([0-9]{1,5})", (self.listen or "").strip())
        if found and (host := numeric(found[1])) and 0 < int(found[2]) < 65536:
            return host, int(found[2])
        raise ValueError(f'`listen` cannot be {quoted(self.listen)}. Give an address and a port: "127.0.0.1:9000".')

    def networks(self) -> list[IPv4Network | IPv6Network]:
        try:
            return [ip_network(numeric(sender.strip()) or sender.strip(), strict=False) for sender in self.allow]
        except ValueError as error:
            raise ValueError(f'`allow` is not valid: {error}. List senders as "10.0.0.5" or "10.0.0.0/24".') from None

    @property
    def verbs(self) -> frozenset[str]:
        return frozenset(verb.strip().casefold() for verb in self.commands)


class DeskSettings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    preset: str = "generic"
    host: str = "127.0.0.1"
    port: Port | None = None
    transport: Transport | None = None
    reply_port: Port | None = None
    cue_list: int | str | None = None
    sting_list: int | str | None = None
    per_seat: tuple[str, ...] = ()
    prefix: str = ""
    passcode: int | str | None = None
    feedback: bool | None = None
    cues: dict[str, Annotated[tuple[Template, ...], Meta(max_length=100)]] = {}

    def __post_init__(self) -> None:
        if self.preset.casefold() not in preset_names():
            raise ValueError(f"`preset` cannot be {quoted(self.preset)}. {suggestion(self.preset, preset_names())}")
        if not (numeric(self.host) or HOST_NAME.fullmatch(self.host)):
            raise ValueError(f'`host` cannot be {quoted(self.host)}. Give an address alone, such as "10.101.0.2".')
        if not re.fullmatch(r"[\w./-]*", self.prefix):
            raise ValueError(f'`prefix` cannot be {quoted(self.prefix)}. Use letters and digits, such as "gma3".')
        if self.passcode is not None and not self.make.login:
            raise ValueError(f"`passcode` means nothing to the preset {quoted(self.preset)}. Remove it.")
        for name in self.cues:
            if not re.fullmatch(r"[\w-]{1,40}", name):
                raise ValueError(f"`cues` cannot hold {quoted(name)}. Use one word of letters, digits and hyphens.")
        self._check_lists()

    def _check_lists(self) -> None:
        make = self.make
        for key, value in (("cue_list", self.cue_list), ("sting_list", self.sting_list)):
            if value is not None and not re.fullmatch(make.list_pattern, str(value)):
                raise ValueError(f"`{key}` cannot be {quoted(value)} on this desk. Use {make.list_remedy}.")
        own = (template for templates in self.cues.values() for template in templates)
        if self.cue_list is None and (self.sting_list is not None or any(template.uses("list") for template in own)):
            raise ValueError("`cue_list` is missing. Add it, since `sting_list` and {list} need it.")

    @property
    def make(self) -> Preset:
        """The preset for this make of desk."""
        return load_preset(self.preset.casefold())

    @property
    def route(self) -> tuple[Transport, int]:
        transport = self.transport or self.make.transport
        return transport, self.port or self.make.ports.get(transport, self.make.port)

    @property
    def place(self) -> str:
        transport, port = self.route
        return f"{self.host}:{port}, {'TCP with SLIP' if transport == 'slip' else transport.upper()}"


class TriggerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    address: str
    command: str
    phase: str | None = None

    def __post_init__(self) -> None:
        if not self.address.startswith("/"):
            raise ValueError(f"`address` cannot be {quoted(self.address)}. An OSC address begins with /.")
        try:
            Command.parse(self.command)
        except Refusal as refusal:
            raise ValueError(f"`command` cannot be {quoted(self.command)}. {refusal}") from None
