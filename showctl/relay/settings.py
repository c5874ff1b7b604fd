"""How one machine of a relay is set up."""

from msgspec import Struct

PLAIN_PORT = 7480
"""The public port of a relay that stands behind a proxy."""
NATS_PORT = 7481
"""Not NATS's own, since Debian's package starts a server there."""
WORKERS_USER = "workers"


class RelaySettings(Struct, frozen=True):
    """It is passed to each worker as an argument, so it holds no secret."""

    folder: str
    address: str
    """Such as `https://quiz.example.com`."""
    listen: str | None
    """None for every address of this machine."""
    port: int
    certificate: str | None
    private_key: str | None
    nats_host: str
    nats_port: int

    @property
    def link_port(self) -> int:
        """Where NATS takes the laptops' WebSockets from the workers."""
        return self.nats_port + 1

    def nats_url(self, scheme: str, port: int) -> str:
        return f"{scheme}://{f'[{self.nats_host}]' if ':' in self.nats_host else self.nats_host}:{port}"
