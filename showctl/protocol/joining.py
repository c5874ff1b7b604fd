"""How tablets, phones and other machines get in."""

import hashlib
import secrets
from typing import Literal

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.messages import Label

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's: no two of its characters are mistaken for each other."""
LINK_LENGTH = 10
CODE_SECRET_LENGTH = 8
CODE_CHECK_LENGTH = 4
UNKNOWN_LINK = "This link does not open the show. Ask the crew for a new one."
PairedRole = Literal["host", "scorekeeper", "producer", "output", "buzzers", "standby"]
_LOOKALIKES = str.maketrans("OIL", "011")


class WebSettings(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = True
    adapter: str = ""
    """The network adapter whose address the links carry."""
    hostname: str = ""
    """Stands in the links instead of an address."""
    certificate: str = ""
    private_key: str = ""
    """PEM files, from the rig's folder. The key may be in the certificate's file."""


class PairingKeys(Struct, frozen=True):
    """What the pairing port tells anybody who connects: enough to present a code, and no more."""

    server_key: str
    guest_public: str
    guest_secret: str


class Pair(Message, frozen=True, tag="pair"):
    code: Label
    role: Label
    key: Label
    """The public key that the new machine will use."""
    machine: Label


class Paired(Message, frozen=True, tag="paired"):
    pass


class LinksIssued(Message, frozen=True, tag="links-issued"):
    """Sent to the gateway when it changes. It only spares these links the limit on wrong ones, and grants nothing."""

    digests: frozenset[bytes]


def link_digest(link: str) -> bytes:
    return hashlib.sha256(link.encode()).digest()


def new_secret(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def as_issued(typed: str) -> str:
    """A link or a code, whatever its case and separators."""
    return "".join(filter(str.isalnum, typed.upper())).translate(_LOOKALIKES)


def pairing_code(secret: str, server_key: str) -> str:
    """Its tail vouches for the server's key. The secret salts it, so an impostor cannot search for a key that fits."""
    digest = hashlib.sha256(f"{secret}{server_key}".encode()).digest()
    return secret + "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:CODE_CHECK_LENGTH])


def origins_name(port: int) -> str:
    """The private file in which a controller tells its gateway where else the show's pages come from."""
    return f"origins-{port}.json"


ToController = Pair
ToClient = Paired | LinksIssued
