"""Faults in a format itself, found when a show that plays it is loaded."""

from collections import Counter
from collections.abc import Iterator

from showctl.engine.commands.catalogue import clashes
from showctl.engine.encoding import ENGINE_EVENTS
from showctl.engine.registry import find_format
from showctl.engine.setup import Problem


def format_problems(name: str) -> Iterator[Problem]:
    rules = find_format(name)
    declared = {declaration.verb for declaration in rules.commands}
    for verb in clashes(rules):
        # A format without declarations has always loaded, and must go on doing so.
        yield Problem(
            "error" if verb in declared else "warning",
            f"The format '{name}' has a command '{verb}' that is never reached, since another command has that verb. "
            "Its author should rename it.",
        )
    tags = Counter(event.__struct_config__.tag for event in {*ENGINE_EVENTS, *rules.events})
    for tag in (tag for tag, count in tags.items() if count > 1):
        yield Problem(
            "error", f"The format '{name}' tags an event '{tag}', as another is. Its author should change one."
        )
