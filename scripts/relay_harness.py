"""How tests and drills run a relay on this machine."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from harness import free_port, running, running_parts
from showctl.cli.relay_supervisor import WORKER
from showctl.client.keys import LOOPBACK
from showctl.protocol.relay_wire import RelayKey
from showctl.relay.folder import FIRST_KEY_NAME, RelayFolder


class Relay(NamedTuple):
    process: psutil.Process
    address: str
    folder: RelayFolder

    @property
    def key(self) -> RelayKey:
        return self.folder.keys()[FIRST_KEY_NAME]

    @property
    def workers(self) -> list[psutil.Process]:
        return [process for module, process in running_parts(self.process) if module == WORKER]

    @property
    def nats_server(self) -> psutil.Process:
        return next(child for child in self.process.children() if child.name() == "nats-server")


def make_certificate(path: Path, host: str = LOOPBACK) -> Path:
    """Writes one for an IP address, with its key in the same file. Clients trust it through `SSL_CERT_FILE`."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=relay -keyout -"
    made = subprocess.run([*request.split(), "-addext", f"subjectAltName=IP:{host}"], capture_output=True, check=True)
    path.write_bytes(made.stdout)
    return path


@contextmanager
def running_relay(
    folder: Path,
    *options: object,
    workers: int = 1,
    certificate: Path | None = None,
    host: str = LOOPBACK,
    port: int | None = None,
    prefix: Sequence[str] = (),
) -> Iterator[Relay]:
    """NATS has the two ports after `port`. `options` add to the command line, or replace what it has."""
    port = port or free_port()
    address = f"{'https' if certificate else 'http'}://{host}:{port}"
    usual = {"address": address, "listen": host, "port": port, "nats-port": port + 1, "workers": workers}
    given = usual | {"folder": folder} | ({"certificate": certificate} if certificate else {})
    with running("relay", *(f"--{name}={value}" for name, value in given.items()), *options, prefix=prefix) as process:
        yield Relay(process, address, RelayFolder(folder))
