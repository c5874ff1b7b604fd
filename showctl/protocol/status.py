"""The health of everything around the game, as data that the crew's consoles draw."""

from typing import Literal

from msgspec import Struct

from showctl.protocol.actions import Action

Health = Literal["", "good", "unconfirmed", "waiting", "off", "lost"]


class Row(Struct, frozen=True):
    label: str
    health: Health = ""
    detail: str = ""
    link: str = ""
    """A secret that lets somebody join. A console draws it as text and, if it is a URL, as a QR code."""
    lit: bool = False
    """Stands out for a moment, as when its button is pressed in a test."""
    actions: tuple[Action, ...] = ()


class Section(Struct, frozen=True):
    title: str
    rows: tuple[Row, ...] = ()
    actions: tuple[Action, ...] = ()
    notice: str = ""
    """An instruction that is shown even while the section is not, such as `Ana, press your button`."""
    help: str = ""
    alarms: tuple[str, ...] = ()
    objections: tuple[str, ...] = ()
    """Reasons not to start the show."""
    links: dict[str, str] = {}
    """The links that this viewer may hand out, by owner, such as `host` or `player:Ana`."""
    check_by_hand: bool = False
    """The show cannot tell whether this is in order, so go/no-go gives its `help` and no verdict."""
