"""`showctl relay`"""

import asyncio
import errno
import os
import socket
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import psutil
import typer

from showctl.cli.parts import require_utf8_paths
from showctl.cli.relay_supervisor import RelaySupervisor
from showctl.client.keys import LOOPBACK, private_path
from showctl.client.relay.access import USUAL_PORTS, origin_of
from showctl.errors import Unusable
from showctl.protocol.relay_link import MAX_RELAY_WORKERS
from showctl.relay.certificate import Certificate
from showctl.relay.folder import RelayFolder
from showctl.relay.nats_server import find_nats_server
from showctl.relay.settings import NATS_PORT, PLAIN_PORT, RelaySettings

Folder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the relay keeps its keys. By default, the user's own."),
]
command = typer.Typer(rich_markup_mode=None)


@command.callback(invoke_without_command=True)
def serve(
    context: typer.Context,
    address: Annotated[
        str | None, typer.Option(metavar="URL", help="Where phones find the relay, such as https://quiz.example.com.")
    ] = None,
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve HTTPS. Without it, the relay stands behind a proxy.")
    ] = None,
    private_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The certificate's key, if that is in a file of its own.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help=f"By default the address's with a certificate, and {PLAIN_PORT} without."),
    ] = None,
    listen: Annotated[
        str | None,
        typer.Option(metavar="IP", help=f"By default every address with a certificate, and {LOOPBACK} without."),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MAX_RELAY_WORKERS, help="By default, one for each core.")
    ] = None,
    nats_listen: Annotated[
        str | None, typer.Option(metavar="IP", help="This machine's private address, at which others may join.")
    ] = None,
    join: Annotated[
        str | None, typer.Option(metavar="IP", help="Add workers to the relay whose --nats-listen this is.")
    ] = None,
    nats_port: Annotated[int, typer.Option(min=1024, max=65534, help="The first of NATS's two ports.")] = NATS_PORT,
    folder: Folder = None,
) -> None:
    """Serve crowds from a rented server."""
    if context.invoked_subcommand:
        context.obj = folder
        return
    if sys.platform == "win32":
        raise Unusable("A relay runs on a Linux server. To use one from this machine, give its address under Setup.")
    if join and nats_listen:
        raise Unusable("--nats-listen is for a relay's first machine, and --join for the others. Give only one.")
    if private_key and not certificate:
        raise Unusable("--private-key needs --certificate too.")
    if certificate and not (address or join):
        raise Unusable("Give the name on the certificate too, such as --address https://quiz.example.com.")
    if (public := origin_of(address.strip()) if address else "") is None:
        raise Unusable("--address must be a name with no path after it, such as https://quiz.example.com.")
    if certificate and public.startswith("http:"):
        raise Unusable("With a certificate, --address must begin with https://.")
    port = port or ((urlsplit(public).port or USUAL_PORTS["https"]) if certificate else PLAIN_PORT)
    store = _folder(context, folder)
    require_utf8_paths(*filter(None, (store.path, certificate, private_key)))
    settings = RelaySettings(
        folder=str(store.path),
        address=public or f"http://{LOOPBACK}:{port}",
        listen=_ip_address(listen, "--listen") if listen else None if certificate else LOOPBACK,
        port=port,
        certificate=str(certificate) if certificate else None,
        private_key=str(private_key) if private_key else None,
        nats_host=_private_address(join or nats_listen or LOOPBACK, "--join" if join else "--nats-listen"),
        nats_port=nats_port,
    )
    _run(settings, store, workers or min(_cores(), MAX_RELAY_WORKERS), is_first_machine=not join)


@command.command("keys")
def list_keys(context: typer.Context, folder: Folder = None) -> None:
    """Print each key with its name."""
    store = _folder(context, folder)
    if not (keys := store.keys()):
        print(f"{store.path} has no keys. Make one with 'showctl relay add-key NAME'.", file=sys.stderr)
    for name, key in keys.items():
        print(f"{key.text}  {name}")


@command.command("add-key")
def add_key(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="Whom it is for, or which show.")],
    folder: Folder = None,
) -> None:
    """Make and print a key for one more show."""
    store = _folder(context, folder)
    print(store.add_key(name).text)
    if not store.is_in_use:
        print(f"No relay is running from {store.path}. The key will work when one does.", file=sys.stderr)


@command.command("revoke-key")
def revoke_key(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The key's name, or the code at the end of its crowd's link.")],
    folder: Folder = None,
) -> None:
    """Take a key away, and end its show's use of the relay at once."""
    print(f"The key '{_folder(context, folder).revoke_key(name)}' is revoked.")


def _run(settings: RelaySettings, folder: RelayFolder, workers: int, *, is_first_machine: bool) -> None:
    if settings.certificate:
        Certificate(settings.certificate, settings.private_key)
    nats_server = find_nats_server() if is_first_machine else None
    with folder.in_use():
        _require_ports(settings, is_first_machine)
        if is_first_machine:
            folder.set_up()
        lines = _for_the_producer(settings, folder) if is_first_machine else [f"Joined {settings.nats_host}"]
        ready = f"ready: {workers} {'worker' if workers == 1 else 'workers'} on port {settings.port}"
        asyncio.run(RelaySupervisor(settings, folder, workers, nats_server).run("\n".join([*lines, ready])))


def _for_the_producer(settings: RelaySettings, folder: RelayFolder) -> list[str]:
    """A key is printed only on a terminal, since anything else may be a log."""
    lines = [f"Address: {settings.address}"]
    if sys.stdout.isatty() and (keys := folder.keys()):
        lines += [f"Key:     {key.text}  {name}" for name, key in keys.items()]
    else:
        lines.append("Key:     run 'showctl relay keys'")
    if not settings.address.startswith("https:"):
        lines.append("Guests need HTTPS. Give an https:// --address, with --certificate or behind a proxy.")
    return lines


def _folder(context: typer.Context, given: Path | None) -> RelayFolder:
    return RelayFolder((given or context.obj or private_path("relay")).absolute())


def _cores() -> int:
    """Those that this process may use."""
    return len(psutil.Process().cpu_affinity()) if sys.platform == "linux" else os.cpu_count() or 1


def _ip_address(typed: str, option: str) -> str:
    try:
        return str(ip_address(typed.strip()))
    except ValueError:
        raise Unusable(f"{option} must be an IP address, such as 10.0.0.2.") from None


def _private_address(typed: str, option: str) -> str:
    address = ip_address(_ip_address(typed, option))
    if address.is_global or address.is_unspecified:
        raise Unusable(f"{option} must be an address on a private network, since what passes there is not encrypted.")
    return str(address)


def _require_ports(settings: RelaySettings, is_first_machine: bool) -> None:
    """The workers share their port, and would share it with another relay's too."""
    wanted = [(settings.listen or "", settings.port, "--port")]
    if is_first_machine:
        if settings.port in (settings.nats_port, settings.link_port):
            raise Unusable(f"NATS needs ports {settings.nats_port} and {settings.link_port}. Choose another --port.")
        wanted += [(settings.nats_host, port, "--nats-port") for port in (settings.nats_port, settings.link_port)]
    for host, port, option in wanted:
        try:
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except OSError as error:
            causes = {
                errno.EADDRINUSE: f"Port {port} is in use. Stop the program that has it, or choose another {option}.",
                errno.EACCES: f"This user may not open port {port}. Use the systemd unit, or a {option} above 1023.",
                errno.EADDRNOTAVAIL: f"{host} is not an address of this machine.",
            }
            raise Unusable(causes.get(error.errno or 0, f"Port {port} cannot be opened: {error}")) from None
