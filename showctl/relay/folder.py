"""The relay's keys and its workers' password, in a folder that only its user can read."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from showctl.errors import Unusable
from showctl.files import replace_file
from showctl.protocol.joining import as_issued
from showctl.protocol.relay_wire import RelayKey

MAX_KEYS = 200
MAX_NAME_CHARACTERS = 60
FIRST_KEY_NAME = "first"


class RelayFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.nats_settings = path / "nats-server.conf"
        self._keys, self._password = path / "keys.json", path / "workers-password"

    def keys(self) -> dict[str, RelayKey]:
        """Each by its name, the oldest first."""
        try:
            texts = msgspec.json.decode(self._keys.read_bytes(), type=dict[str, str])
        except FileNotFoundError:
            return {}
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self._damaged() from None
        keys = {name: key for name, text in texts.items() if (key := RelayKey.find(text))}
        if len({key.code for key in keys.values()}) < len(texts):
            raise self._damaged()
        return keys

    def add_key(self, name: str) -> RelayKey:
        name = " ".join(name.split())
        if not (name and name.isprintable() and len(name) <= MAX_NAME_CHARACTERS):
            raise Unusable(f"A key's name must be 1 to {MAX_NAME_CHARACTERS} printable characters.")
        with self._changing_keys() as keys:
            if name.casefold() in map(str.casefold, keys):
                raise Unusable(f"There is already a key named '{name}'. Revoke it, or choose another name.")
            if len(keys) >= MAX_KEYS:
                raise Unusable(f"A relay has at most {MAX_KEYS} keys. Revoke one first.")
            key = RelayKey.new()
            while any(key.code == other.code for other in keys.values()):
                key = RelayKey.new()
            keys[name] = key
        return key

    def revoke_key(self, which: str) -> str:
        """Takes its name, its code or the key itself, and gives its name."""
        with self._changing_keys() as keys:
            code = pasted.code if (pasted := RelayKey.find(which)) else as_issued(which)
            names = [name for name in keys if name.casefold() == " ".join(which.split()).casefold()]
            names += [name for name, key in keys.items() if key.code == code]
            if not names:
                raise Unusable(f"{self.path} has no such key. 'showctl relay keys' lists them.")
            del keys[names[0]]
        return names[0]

    def set_up(self) -> None:
        """Makes the password and the first key, unless that has been done."""
        if not self._password.exists():
            replace_file(self._password, secrets.token_hex(24).encode(), private=True)
        if not self._keys.exists():
            self.add_key(FIRST_KEY_NAME)

    def workers_password(self) -> str:
        try:
            return self._password.read_text(encoding="utf-8", errors="replace").strip()
        except FileNotFoundError:
            raise Unusable(f"{self._password} is missing. Copy it from the relay's first machine.") from None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Held by the relay that runs from this folder."""
        try:
            held = self._lock("relay.lock").acquire(blocking=False)
        except Timeout:
            raise Unusable(f"A relay is already running from {self.path}.") from None
        with held:
            yield

    @property
    def is_in_use(self) -> bool:
        try:
            with self.in_use():
                return False
        except Unusable:
            return True

    @contextmanager
    def _changing_keys(self) -> Iterator[dict[str, RelayKey]]:
        with self._lock("keys.lock"):
            yield (keys := self.keys())
            replace_file(self._keys, msgspec.json.encode({name: key.text for name, key in keys.items()}), private=True)

    def _lock(self, name: str) -> FileLock:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.path / name, mode=0o600)

    def _damaged(self) -> Unusable:
        return Unusable(f"{self._keys} is damaged. Restore it, or delete it and make new keys.")
