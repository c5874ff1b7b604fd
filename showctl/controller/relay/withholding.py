"""Takes out of the crowd's messages what a relay must not have: players' links, and the venue's own addresses."""

from msgspec import structs

from showctl.protocol.crowd_wire import CrowdState, Guest, Receipt
from showctl.protocol.relay_wire import LINK_WITHHELD


def state_for_relay(state: CrowdState) -> CrowdState:
    if setup := state.setup:
        setup = structs.replace(setup, code="", branding=structs.replace(setup.branding, origins=()))
    return structs.replace(state, setup=setup, guests=tuple(map(_guest_for_relay, state.guests)))


def receipt_for_relay(receipt: Receipt) -> Receipt:
    return structs.replace(receipt, guests={place: _guest_for_relay(each) for place, each in receipt.guests.items()})


def _guest_for_relay(guest: Guest) -> Guest:
    if guest.seat and guest.seat.link:
        return structs.replace(guest, seat=structs.replace(guest.seat, link=LINK_WITHHELD))
    return guest
