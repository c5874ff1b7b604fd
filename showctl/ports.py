"""Whether a TCP port is free, and why a socket failed, in the same way on every system."""

import errno
import os
import socket
import sys

FIRST_WINSOCK_ERROR, WINSOCK_ACCESS_DENIED = 10_000, 10_013
TROUBLES = {
    errno.EADDRINUSE: "Address already in use",
    errno.EADDRNOTAVAIL: "This machine does not have that address",
    errno.ECONNABORTED: "The connection was lost",
    errno.ECONNRESET: "Connection reset by peer",
    errno.EHOSTUNREACH: "No route to host",
    errno.ENETDOWN: "Network is down",
    errno.ENETUNREACH: "Network is unreachable",
    errno.ETIMEDOUT: "Connection timed out",
    WINSOCK_ACCESS_DENIED: "In use, or reserved by Windows",
}


def require_free_port(port: int) -> None:
    """Raises `OSError` if anything on this machine has the port.

    macOS and Windows let one program have a port on 127.0.0.1 while another has it on every address, and the first
    then gets the other's local clients. So both are tried. Nothing listens, so no firewall asks.
    """
    for host in ("127.0.0.1", "0.0.0.0"):
        with socket.socket() as probe:
            # Connections that are closing must not count. On Windows they never do, and this would share the port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((host, port))


def socket_trouble(number: int) -> str:
    """Words for a socket's error number. `os.strerror` does not know those of Windows."""
    return TROUBLES.get(number) or (os.strerror(number) if number < FIRST_WINSOCK_ERROR else f"Windows error {number}")
