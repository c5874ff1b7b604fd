"""What a worker needs of its connection to the controller, whatever carries it."""

from typing import Protocol

from showctl.protocol.base import Message


class Upstream(Protocol):
    def post(self, message: Message) -> None:
        """Sends a message, or drops it if there is no connection."""

    def show_time(self) -> float: ...
