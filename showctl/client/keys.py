"""CURVE keys, kept where only this user can read them."""

from pathlib import Path
from typing import Self, TypeVar, get_args
from urllib.parse import quote

import msgspec
import zmq
from platformdirs import user_state_path

from showctl.files import once_free, replace_file
from showctl.protocol.messages import Endpoint
from showctl.protocol.roles import CROWD_ROLES, Role

LOOPBACK = "127.0.0.1"
T = TypeVar("T")


class KeyPair(msgspec.Struct, frozen=True):
    public: str
    secret: str

    @classmethod
    def new(cls) -> Self:
        return cls(*(key.decode() for key in zmq.curve_keypair()))


class Keyring(msgspec.Struct, frozen=True):
    """The keys of the show on one port of this machine. They outlive a restart, so clients come back."""

    server: KeyPair
    roles: dict[Role, KeyPair]


class Credentials(msgspec.Struct, frozen=True):
    endpoint: Endpoint
    key: KeyPair


def private_path(name: str) -> Path:
    return user_state_path("showctl") / name


def read_private(name: str, shape: type[T]) -> T | None:
    try:
        return msgspec.json.decode(once_free(private_path(name).read_bytes), type=shape)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def write_private(name: str, content: object) -> None:
    replace_file(private_path(name), msgspec.json.encode(content), private=True)


def read_keyring(port: int) -> Keyring | None:
    return read_private(f"keys-{port}.json", Keyring)


def make_keyring(port: int) -> Keyring:
    if keyring := read_keyring(port):
        return keyring
    roles = [role for role in get_args(Role) if role not in ("player", *CROWD_ROLES)]
    keyring = Keyring(KeyPair.new(), {role: KeyPair.new() for role in roles})
    write_private(f"keys-{port}.json", keyring)
    return keyring


def local_credentials(role: str, port: int) -> Credentials | None:
    """A role's key for this machine's show, once one has run on this port. Players use the producer's."""
    if (keyring := read_keyring(port)) is None:
        return None
    key = next((key for name, key in keyring.roles.items() if name == role), keyring.roles["producer"])
    return Credentials(Endpoint(LOOPBACK, port, keyring.server.public), key)


def make_crowd_key(port: int, role: Role = "crowd") -> KeyPair:
    """For one of `CROWD_ROLES`. It is not in the keyring, which the first release could then not read."""
    if (key := read_private(f"{role}-{port}.json", KeyPair)) is None:
        write_private(f"{role}-{port}.json", key := KeyPair.new())
    return key


def crowd_credentials(port: int, role: Role = "crowd") -> Credentials | None:
    keyring, key = read_keyring(port), read_private(f"{role}-{port}.json", KeyPair)
    return Credentials(Endpoint(LOOPBACK, port, keyring.server.public), key) if keyring and key else None


def paired_name(role: str, host: str, port: int) -> str:
    return f"paired-{quote(host, safe='')}-{port}-{quote(role, safe='')}.json"


def find_credentials(role: str, port: int, host: str | None = None) -> Credentials | None:
    """For the show on this machine or, with `host`, those that pairing left."""
    return local_credentials(role, port) if host is None else read_private(paired_name(role, host, port), Credentials)
