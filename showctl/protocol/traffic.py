"""OSC traffic, for those who ask to watch it."""

from showctl.protocol.base import Message


class WatchTraffic(Message, frozen=True, tag="watch-traffic"):
    pass


class Traffic(Message, frozen=True, tag="traffic"):
    text: str


ToController = WatchTraffic
ToClient = Traffic
