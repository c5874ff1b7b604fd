"""Whether a TCP port is free, and why a socket failed, in the same way on every system."""

import ctypes
import errno
import os
import socket
import sys

FIRST_WINSOCK_ERROR = 10_000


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
    """The system's words for a socket's error number. `os.strerror` does not know those of Windows."""
    if number == errno.EADDRINUSE:
        return "Address already in use"
    if sys.platform == "win32" and number >= FIRST_WINSOCK_ERROR:
        return ctypes.FormatError(number).rstrip(".")
    return os.strerror(number)
