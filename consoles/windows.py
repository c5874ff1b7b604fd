"""Makes a console by its role."""

from consoles.shell.cover import Cover
from consoles.shell.window import Console
from graphics.source import ShowSource

ROLES = ("producer", "host", "scorekeeper")
"""From back to front, when they open on one screen."""


def make_console(role: str, feed: ShowSource, picture: ShowSource | None = None, cover: Cover | None = None) -> Console:
    """`picture` carries the audience's view, for the producer's preview."""
    # Each is imported when it is wanted, since only the producer's needs Qt Quick, which is slow to load.
    if role == "producer":
        from consoles.producer import ProducerConsole

        return ProducerConsole(feed, cover, picture)
    if role == "host":
        from consoles.host import HostConsole

        return HostConsole(feed, cover)
    from consoles.scorekeeper import ScorekeeperConsole

    return ScorekeeperConsole(feed, cover)
