"""Devices that ask for a seat which another device has."""

from dataclasses import dataclass

from showctl.controller.clock import ShowClock
from showctl.protocol.commands import Refusal
from showctl.protocol.joining import as_issued, new_secret

MAX_REQUESTS_PER_SEAT = 4
TAG_LENGTH = 3
GIVE_UP_SECONDS = 5.0


@dataclass
class JoinRequest:
    link: str
    device: str
    tag: str
    """Shown on the device and to the crew, so that they approve the one in the player's hand."""
    heard: float
    declined: bool = False


class JoinRequests:
    def __init__(self, clock: ShowClock) -> None:
        self._clock = clock
        self._requests: list[JoinRequest] = []

    def ask(self, link: str, device: str) -> Refusal:
        """Notes the request, and gives what to tell the device, which goes on asking."""
        requests = self._at(link)
        request = next((request for request in requests if request.device == device), None)
        if request is None:
            if len(requests) >= MAX_REQUESTS_PER_SEAT:
                return Refusal("Too many devices are asking for this seat. Ask the crew for a new link.")
            while (tag := new_secret(TAG_LENGTH)) in [each.tag for each in requests]:
                continue
            request = JoinRequest(link, device, tag, 0)
            self._requests.append(request)
        request.heard = self._clock.now()
        if request.declined:
            return Refusal("The crew have kept this seat on another device.")
        return Refusal(f"Another device has this seat. Ask the crew to approve device {request.tag}.")

    def waiting(self, link: str) -> list[JoinRequest]:
        return [request for request in self._at(link) if not request.declined]

    def answer(self, link: str, tag: str) -> JoinRequest:
        """Takes it off the waiting list. The tag may be left out while only one device waits."""
        found = [request for request in self.waiting(link) if as_issued(tag) in (request.tag, "")]
        if not found:
            raise Refusal("No such device is asking for that seat.")
        if len(found) > 1:
            raise Refusal(f"Add the device that you mean: {' or '.join(request.tag for request in found)}.")
        found[0].declined = True
        return found[0]

    def _at(self, link: str) -> list[JoinRequest]:
        self._requests = [request for request in self._requests if self._clock.now() - request.heard < GIVE_UP_SECONDS]
        return [request for request in self._requests if request.link == link]
