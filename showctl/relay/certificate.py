"""The relay's certificate, which is read again when it has been renewed."""

import logging
import ssl
from contextlib import suppress
from pathlib import Path

from showctl.errors import Unusable


class Certificate:
    def __init__(self, chain: str, private_key: str | None) -> None:
        """Raises `Unusable`. `context` always serves the latest pair of files that could be used."""
        self._chain, self._private_key = chain, private_key
        self._seen = self._contents()
        self.context = self._latest = self._load()
        self.context.sni_callback = self._use_latest

    def look_for_renewal(self) -> None:
        """Phones that are connected stay so."""
        if (contents := self._contents()) != self._seen:
            self._seen = contents
            try:
                self._latest = self._load()
            except Unusable as error:
                logging.getLogger("relay").warning("%s The one before it is still served.", error)

    def _use_latest(self, connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
        connection.context = self._latest

    def _contents(self) -> list[bytes]:
        with suppress(OSError):
            return [Path(name).read_bytes() for name in (self._chain, self._private_key) if name]
        return []

    def _load(self) -> ssl.SSLContext:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            for name in filter(None, (self._chain, self._private_key)):
                # OpenSSL's own error does not say which file it could not open.
                Path(name).open("rb").close()
            # With no password at all, OpenSSL would stop and ask for one.
            context.load_cert_chain(self._chain, self._private_key, password="")
        except ssl.SSLError:
            raise Unusable(
                f"{self._chain}: the certificate cannot be used. --certificate and --private-key must name PEM files "
                "that belong together and have no password."
            ) from None
        except OSError as error:
            raise Unusable(f"{error.filename} cannot be read ({error.strerror}).") from None
        return context
