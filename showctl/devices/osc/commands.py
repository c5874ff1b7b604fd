"""Reads `/showctl/...` as a command, and says which commands OSC may give."""

from collections.abc import Collection, Sequence

from showctl.content.wording import quoted, suggestion
from showctl.devices.osc.wire import Argument, Osc
from showctl.engine.commands.catalogue import declarations, is_complete
from showctl.engine.format import AnyFormat
from showctl.engine.show import Show
from showctl.protocol.commands import Command, Refusal

ROOT = "/showctl/"
OUTGOING = (f"{ROOT}cue/", f"{ROOT}state/")


def is_command(address: str) -> bool:
    return address.startswith(ROOT) and not address.startswith(OUTGOING)


def require_allowed(verb: str, formats: Sequence[AnyFormat], listed: Collection[str]) -> None:
    """Refuses a verb unless its declaration opens it to OSC, or the rig lists it."""
    known = list(declarations(formats))
    allowed = {declaration.verb for declaration in known if declaration.osc}.union(listed)
    if verb in allowed:
        return
    if any(declaration.verb == verb for declaration in known):
        raise Refusal(f"OSC may not give '{verb}' unless `commands` under [osc] lists it.")
    raise Refusal(f"OSC has no command {quoted(verb)} in this game. {suggestion(verb, sorted(allowed), most=5)}")


def command_of(message: Osc, show: Show) -> Command | None:
    """The command in a message, or None for a button's release."""
    path = message.address.removeprefix(ROOT).removesuffix("/").split("/")
    if not all(path):
        raise Refusal("An address cannot have an empty part.")
    command = Command.of(path)
    if message.is_button and is_complete(show, command):
        return None if message.is_release else command
    # Some senders cannot leave the argument out, and send an empty one.
    return command if message.arguments == ("",) else Command.of([*path, *map(_word, message.arguments)])


def _word(argument: Argument) -> str:
    if isinstance(argument, bytes):
        raise Refusal("A command's words must be strings or numbers.")
    if isinstance(argument, float):
        return str(int(argument)) if argument.is_integer() else f"{argument:.7g}"
    return str(argument).lower() if isinstance(argument, bool) else str(argument)
