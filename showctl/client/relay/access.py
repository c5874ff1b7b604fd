"""Reads a relay's address and key from pasted text, and keeps the key with the user's other keys."""

import hashlib
import re
import unicodedata
from ipaddress import ip_address
from urllib.parse import urlsplit

from showctl.client.keys import read_private, write_private
from showctl.errors import Unusable
from showctl.protocol.relay_link import RelayAccess
from showctl.protocol.relay_wire import KEY_PREFIX, KEY_SHAPE, RelayKey

MAX_PASTED_CHARACTERS = 2000
USUAL_PORTS = {"https": 443, "http": 80}
NO_ADDRESS = "That is not a relay’s address. It looks like quiz.example.com, and the relay prints it when it starts."
NO_KEY = f"That is not a whole key. Copy it again: it begins with “{KEY_PREFIX}-” and has two dashes."
NOT_SECURE = "That address begins with http, so anybody on the way could read the key. Use the relay’s https address."
_WITH_SCHEME = re.compile(r"\b(?:http|ws)s?://[\w.:@\[\]-]+", re.IGNORECASE)
_SOCKET_SCHEME = re.compile(r"^ws(?=s?://)", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"(?:\b\w[\w-]*(?:\.[\w-]+)+|\blocalhost|\[[0-9a-f:]+\])(?::\w+)?", re.IGNORECASE)


def read_pasted(text: str) -> RelayAccess:
    """Finds both in any order, among other words. Raises `Unusable`, whose message quotes none of the text."""
    if len(text) > MAX_PASTED_CHARACTERS:
        raise Unusable("That is too long. Paste only the relay’s address and its key.")
    text = "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    address = _address_in(KEY_SHAPE.sub(" ", text))
    if (key := RelayKey.find(text)) is None:
        raise Unusable(NO_KEY)
    return RelayAccess(f"{address}/{key.code}", key.secret)


def keep_key(access: RelayAccess) -> None:
    write_private(_file_name(access.link), access)


def kept_access(link: str) -> RelayAccess:
    """A key is kept for its whole link, so a rig from somebody else cannot have it sent to another address."""
    return read_private(_file_name(link), RelayAccess) or RelayAccess(link)


def origin_of(address: str) -> str | None:
    """The scheme, host and port, as a browser spells them in `Origin`. None if it has no host, or has a path."""
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    scheme = parts.scheme
    if not host or " " in host or port == 0 or scheme not in USUAL_PORTS or parts.path.strip("/") or parts.query:
        return None
    ending = "" if port in (None, USUAL_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{ending}"


def _address_in(text: str) -> str:
    found = _WITH_SCHEME.search(text) or _WITHOUT_SCHEME.search(text)
    if not (origin := found and origin_of(_SOCKET_SCHEME.sub("http", found[0].rstrip(".:")))):
        raise Unusable(NO_ADDRESS)
    if origin.startswith("http:") and not _is_this_computer(urlsplit(origin).hostname or ""):
        raise Unusable(NOT_SECURE)
    return origin


def _is_this_computer(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _file_name(link: str) -> str:
    return f"relay-key-{hashlib.sha256(link.encode()).hexdigest()[:16]}.json"
