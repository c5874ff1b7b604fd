"""Finds, configures and starts nats-server."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from showctl.errors import Unusable
from showctl.protocol.relay_wire import MAX_PAYLOAD_BYTES, RelayKey, down_subject, up_subject
from showctl.relay.folder import MAX_KEYS
from showctl.relay.settings import WORKERS_USER, RelaySettings

MISSING = (
    "The relay needs nats-server, which is not installed. On Debian or Ubuntu, run 'sudo apt install nats-server'. "
    "Elsewhere, put the makers' build from https://nats.io/download on the PATH."
)
WITH_LIFELINE = 'exec 3<&0; (read -r line <&3; kill -KILL 0) & exec "$@"'
"""Runs a program that is killed when its standard input closes, as it does however the relay ends."""


def find_nats_server() -> str:
    # Debian puts it in a folder that is on root's PATH alone.
    if program := shutil.which("nats-server", path=os.pathsep.join((*os.get_exec_path(), "/usr/sbin"))):
        return program
    raise Unusable(MISSING)


def nats_settings(settings: RelaySettings, workers_password: str, keys: Iterable[RelayKey]) -> bytes:
    """Only WebSockets come from the public port, and the workers' user cannot use one."""
    workers = {"user": WORKERS_USER, "password": workers_password, "allowed_connection_types": ["STANDARD"]}
    laptops = [
        {
            "user": key.code,
            "password": key.secret,
            "allowed_connection_types": ["WEBSOCKET"],
            "permissions": {"publish": [down_subject(key.code, "*")], "subscribe": [up_subject(key.code)]},
        }
        for key in keys
    ]
    content = {
        "host": settings.nats_host,
        "port": settings.nats_port,
        "websocket": {"host": settings.nats_host, "port": settings.link_port, "no_tls": True},
        "authorization": {"timeout": 5, "users": [workers, *laptops]},
        "max_payload": MAX_PAYLOAD_BYTES,
        "max_subscriptions": MAX_KEYS + 1,
        "ping_interval": "10s",
    }
    return json.dumps(content, indent=2).encode()


def start_nats_server(program: str, settings_file: Path) -> subprocess.Popen[bytes]:
    """It logs nothing, since it would log what strangers send it, such as a key in the place of a user's name."""
    return subprocess.Popen(
        ["/bin/sh", "-c", WITH_LIFELINE, "sh", program, "--config", settings_file, "--log", os.devnull],
        stdin=subprocess.PIPE,
        start_new_session=True,
    )
