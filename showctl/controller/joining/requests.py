"""Devices that ask for a seat which another device has."""

from dataclasses import dataclass
from time import monotonic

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
    def __init__(self) -> None:
        self._knocks: list[JoinRequest] = []

    def knock(self, link: str, device: str) -> Refusal:
        """What to tell the device, which goes on asking."""
        knocks = self._at(link)
        knock = next((knock for knock in knocks if knock.device == device), None)
        if knock is None:
            if len(knocks) >= MAX_REQUESTS_PER_SEAT:
                return Refusal("Too many devices are asking for this seat. Ask the crew for a new link.")
            while (tag := new_secret(TAG_LENGTH)) in [each.tag for each in knocks]:
                continue
            knock = JoinRequest(link, device, tag, 0)
            self._knocks.append(knock)
        knock.heard = monotonic()
        if knock.declined:
            return Refusal("The crew have kept this seat on another device.")
        return Refusal(f"Another device has this seat. Ask the crew to approve device {knock.tag}.")

    def waiting(self, link: str) -> list[JoinRequest]:
        return [knock for knock in self._at(link) if not knock.declined]

    def answer(self, link: str, tag: str) -> JoinRequest:
        """Takes it off the waiting list. The tag may be left out while only one device waits."""
        found = [knock for knock in self.waiting(link) if as_issued(tag) in (knock.tag, "")]
        if not found:
            raise Refusal("No such device is asking for that seat.")
        if len(found) > 1:
            raise Refusal(f"Add the device that you mean: {' or '.join(knock.tag for knock in found)}.")
        found[0].declined = True
        return found[0]

    def _at(self, link: str) -> list[JoinRequest]:
        self._knocks = [knock for knock in self._knocks if monotonic() - knock.heard < GIVE_UP_SECONDS]
        return [knock for knock in self._knocks if knock.link == link]
