"""How a show is branded."""

from msgspec import Struct


class Theme(Struct, frozen=True, kw_only=True):
    currency: str = "${amount}"
    wording: dict[str, str] = {}
    """On-screen phrases, and what to show in their place."""
