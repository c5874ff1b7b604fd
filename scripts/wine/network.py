"""Keeps what runs under Wine away from the real network."""

import ctypes
import os
import subprocess
import sys

CLONE_NEWNET = 0x40000000


def use_own_network() -> None:
    """Moves this thread, and all that it starts from now on, to a new network with only loopback. It needs root."""
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET):
        sys.exit(f"A network namespace could not be made ({os.strerror(ctypes.get_errno())}). Run this as root.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
