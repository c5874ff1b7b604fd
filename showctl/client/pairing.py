"""Gets this machine a key of its own for a show on another."""

import hashlib
import socket

import msgspec
import zmq

from showctl.client.controller_socket import ControllerSocket
from showctl.client.keys import Credentials, KeyPair, find_credentials, paired_name, read_private, write_private
from showctl.errors import Unusable
from showctl.protocol.base import PAIRING_PORT_OFFSET
from showctl.protocol.joining import (
    CODE_CHECK_LENGTH,
    CODE_SECRET_LENGTH,
    Pair,
    Paired,
    PairingKeys,
    as_issued,
    pairing_code,
)
from showctl.protocol.messages import Endpoint, Rejected

TIMEOUT_SECONDS = 10
MAX_PAIRING_KEYS_BYTES = 1024


def pair(role: str, host: str, port: int, code: str) -> None:
    """Trades a code for a key, which `find_credentials` then gives. Raises `Unusable`.

    A code works once, so the one that this machine was paired with is accepted again without asking the show.
    """
    code = as_issued(code)
    if len(code) != CODE_SECRET_LENGTH + CODE_CHECK_LENGTH:
        raise Unusable("A pairing code has twelve letters and digits, such as 7K2M-QX9P-4TWB.")
    used_name, digest = (
        f"code-{paired_name(role, host, port)}",
        hashlib.sha256(code.encode(errors="replace")).hexdigest(),
    )
    if read_private(used_name, str) == digest and find_credentials(role, port, host):
        return
    keys = fetch_pairing_keys(host, port)
    # The code goes only to the holder of the key that it vouches for.
    if pairing_code(code[:CODE_SECRET_LENGTH], keys.server_key) != code:
        raise Unusable(f"That code is not one of the show on {host}. Check it, and the address, against the console.")
    endpoint, key = Endpoint(host, port, keys.server_key), KeyPair.new()
    guest = Credentials(endpoint, KeyPair(keys.guest_public, keys.guest_secret))
    present(Pair(code, role, key.public, socket.gethostname()[:60]), guest)
    try:
        write_private(paired_name(role, host, port), Credentials(endpoint, key))
        write_private(used_name, digest)
    except OSError as error:
        raise Unusable(f"The pairing could not be saved: {error}") from None


def present(request: Pair, guest: Credentials) -> None:
    """Sends a pairing request. Raises `Unusable` unless the controller accepts it."""
    answer, milliseconds = None, TIMEOUT_SECONDS * 1000
    with zmq.Context() as context:
        controller = ControllerSocket(context, guest)
        if controller.socket.poll(milliseconds, zmq.POLLOUT):
            controller.send(request)
            answer = controller.receive() if controller.socket.poll(milliseconds) else None
        controller.socket.close(linger=0)
    if isinstance(answer, Rejected):
        raise Unusable(answer.reason)
    if not isinstance(answer, Paired):
        endpoint = guest.endpoint
        raise Unusable(f"{endpoint.host} did not answer on port {endpoint.port}. Check its firewall, and try again.")


def fetch_pairing_keys(host: str, port: int) -> PairingKeys:
    pairing_port = port + PAIRING_PORT_OFFSET
    try:
        with (
            socket.create_connection((host, pairing_port), TIMEOUT_SECONDS) as connection,
            connection.makefile("rb") as file,
        ):
            return msgspec.json.decode(file.read(MAX_PAIRING_KEYS_BYTES), type=PairingKeys)
    except (OSError, UnicodeError, msgspec.DecodeError):
        raise Unusable(
            f"No show on {host} is offering to pair. A code works once and expires, so get a new one. "
            f"The show needs --lan, and its firewall must let in ports {port} and {pairing_port}."
        ) from None
