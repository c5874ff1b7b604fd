"""The processes beside the controller: whether each is running, and the closing of their windows."""

from typing import Literal

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.messages import Label, Seconds

CLOSE_QUESTION_SECONDS = 20
"""Without an answer in this time, the window stays open."""
KIND_NAMES = {
    "buzzers": "buzzer reader",
    "gateway": "web gateway",
    "crowd": "crowd server",
    "guests": "simulated crowd",
    "relay": "relay link",
}


class PartName(Struct, frozen=True):
    kind: Literal["controller", "console", "display", "buzzers", "gateway", "crowd", "guests", "relay"]
    name: Label = ""
    """A console's role, or a display's name in the rig."""

    def __str__(self) -> str:
        """Such as `host console`, to follow `the`."""
        return f"{self.name} {KIND_NAMES.get(self.kind, self.kind)}".lstrip()


Condition = Literal["running", "frozen", "restarting", "closed"]
Conditions = list[tuple[PartName, Condition]]
"""What a supervisor tells its controller, as one line of JSON."""


class PartAlive(Message, frozen=True, tag="part-alive"):
    """Sent several times a second, from a thread that goes on while the part's main loop hangs."""

    part: PartName
    stalled_seconds: Seconds = 0
    """For how long its main loop has stood still."""
    supervised: bool = False
    """It was started together with a controller, whose supervisor watches it."""


class CloseWanted(Message, frozen=True, tag="close-wanted"):
    """Somebody has tried to close this part's window."""

    alive: PartAlive
    full_screen: bool = False


class CloseAnswer(Message, frozen=True, tag="close-answer"):
    verdict: Literal["close", "keep", "ask"]
    question: str = ""
    """For the window's title bar, while the crew are being asked."""
    repeat_closes: bool = False
    """Closing it a second time answers the question."""


ToController = PartAlive | CloseWanted
ToClient = CloseAnswer
