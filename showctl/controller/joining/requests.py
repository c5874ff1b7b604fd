"""Devices that ask for a seat which another device has."""

from dataclasses import dataclass

from showctl.controller.clock import ShowClock
from showctl.protocol.commands import Refusal
from showctl.protocol.joining import as_issued, new_secret
from showctl.protocol.messages import Rejected, SeatStatus

MAX_REQUESTS_PER_SEAT = 4
TAG_LENGTH = 3
GIVE_UP_SECONDS = 5.0
TURNED_AWAY = {
    "declined": "The crew have kept this seat on another device.",
    "replaced": "The crew have moved this seat to another device.",
}


class SeatRefusal(Refusal):
    """Why a device with a good link does not have the seat."""

    def __init__(self, reason: str, seat: SeatStatus) -> None:
        super().__init__(reason)
        self.seat = seat


def rejection(refusal: Refusal) -> Rejected:
    """What to send a client that was not admitted."""
    return Rejected(str(refusal), refusal.seat if isinstance(refusal, SeatRefusal) else "")


@dataclass
class JoinRequest:
    link: str
    device: str
    tag: str
    """Shown on the device and to the crew, so that they approve the one in the player's hand."""
    heard: float


class JoinRequests:
    def __init__(self, clock: ShowClock) -> None:
        self._clock = clock
        self._requests: list[JoinRequest] = []

    def ask(self, link: str, device: str) -> Refusal:
        """Notes the request, and gives what to tell the device, which goes on asking."""
        requests = self.waiting(link)
        request = next((request for request in requests if request.device == device), None)
        if request is None:
            if len(requests) >= MAX_REQUESTS_PER_SEAT:
                return Refusal("Too many devices are asking for this seat. Ask the crew for a new link.")
            while (tag := new_secret(TAG_LENGTH)) in [each.tag for each in requests]:
                continue
            request = JoinRequest(link, device, tag, 0)
            self._requests.append(request)
        request.heard = self._clock.now()
        return SeatRefusal(f"Another device has this seat. Ask the crew to approve device {request.tag}.", "waiting")

    def waiting(self, link: str) -> list[JoinRequest]:
        self._requests = [request for request in self._requests if self._clock.now() - request.heard < GIVE_UP_SECONDS]
        return [request for request in self._requests if request.link == link]

    def answer(self, link: str, tag: str) -> JoinRequest:
        """Takes it off the waiting list. The tag may be left out while only one device waits."""
        found = [request for request in self.waiting(link) if as_issued(tag) in (request.tag, "")]
        if not found:
            raise Refusal("No such device is asking for that seat.")
        if len(found) > 1:
            raise Refusal(f"Add the device that you mean: {' or '.join(request.tag for request in found)}.")
        self._requests.remove(found[0])
        return found[0]
