"""Makes a console by its role."""

from consoles.shell.cover import PrivacyCover
from consoles.shell.window import Console
from graphics.source import ShowSource

ROLES = ("producer", "host", "scorekeeper")
"""From back to front, when they open on one screen."""


def make_console(
    role: str,
    source: ShowSource,
    audience_source: ShowSource | None = None,
    cover: PrivacyCover | None = None,
    *,
    alone: bool = False,
) -> Console:
    """Makes a role's console. `audience_source` is for the producer's preview. `alone` adds Go/no-go."""
    # Each is imported when it is wanted, since only the producer's needs Qt Quick, which is slow to load.
    if role == "producer":
        from consoles.producer import ProducerConsole

        return ProducerConsole(source, cover, audience_source)
    if role == "host":
        from consoles.host import HostConsole

        return HostConsole(source, cover)
    from consoles.scorekeeper import ScorekeeperConsole

    return ScorekeeperConsole(source, cover, alone=alone)
