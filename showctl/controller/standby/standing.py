"""Whether this controller runs the show. It is saved, so that a replaced one stays off air after a restart."""

from msgspec import Struct

from showctl.client.keys import read_private
from showctl.controller.settings import Settings
from showctl.engine.show import Show
from showctl.protocol.messages import Endpoint


class Standing(Struct, frozen=True):
    show: str
    active: bool
    epoch: int
    partner: Endpoint | None


def standing_name(settings: Settings) -> str:
    return f"standing-{settings.port}.json"


def read_standing(settings: Settings, show: Show) -> Standing | None:
    standing = read_private(standing_name(settings), Standing)
    return standing if standing and standing.show == show.id else None


def was_on_air(settings: Settings, show: Show) -> bool:
    """Whether it is for this controller to go on with the show, unless its partner says otherwise."""
    if (standing := read_standing(settings, show)) is None:
        return not settings.primary_port
    # A later epoch in the log is the partner's, copied after a change of standing that the disk did not take.
    is_replaced = not standing.active or (standing.partner is not None and standing.epoch < show.epoch)
    return not is_replaced and (settings.restarted or not settings.primary_port)


def starts_active(settings: Settings, show: Show) -> bool:
    """One with a partner first compares their logs."""
    standing = read_standing(settings, show)
    return was_on_air(settings, show) and not (standing and standing.partner)
