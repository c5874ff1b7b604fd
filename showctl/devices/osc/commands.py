"""Reads `/showctl/...` as a command, and says which commands OSC may give."""

from collections.abc import Callable, Collection

from showctl.content.wording import quoted, suggestion
from showctl.devices.osc.wire import Argument, Osc
from showctl.protocol.commands import Command, Refusal

ROOT = "/showctl/"
OUTGOING = (f"{ROOT}cue/", f"{ROOT}state/")
OPEN_VERBS = frozenset(
    {"next", "undo", "redo", "hold", "resume", "roll", "right", "wrong", "pass", "withhold", "end-game", "fire"}
    | {"arm", "buzz", "slide", "media", "practice", "tiebreak", "advance"}
)
GUARDED_VERBS = frozenset({"adjust", "overturn", "refund", "wager", "write", "draw", "transcribe"})
MIN_WORDS = (
    dict.fromkeys(("right", "wrong", "answer", "peek", "copy", "save", "reveal", "advance"), 0)
    | dict.fromkeys(("buzz", "pick", "control", "classmate", "withhold", "fire", "slide", "media", "triggers"), 1)
    | dict.fromkeys(("roll", "wager", "adjust", "write", "draw", "transcribe", "refund", "rename", "pawn"), 2)
    | {"overturn": 3}
)
"""By a command's form, and not by what is on offer, so that a button means the same in every phase."""


def is_command(address: str) -> bool:
    return address.startswith(ROOT) and not address.startswith(OUTGOING)


def require_allowed(verb: str, format_verbs: Collection[str], listed: Collection[str]) -> None:
    """Playing the game is open to OSC. Money, written answers and set-up are not, unless the rig lists them."""
    allowed = (OPEN_VERBS.union(format_verbs) - GUARDED_VERBS).union(listed)
    if verb in allowed:
        return
    if verb in GUARDED_VERBS:
        raise Refusal(f"OSC may not give '{verb}' unless `commands` under [osc] lists it.")
    raise Refusal(f"OSC has no command {quoted(verb)} in this game. {suggestion(verb, sorted(allowed), most=5)}")


def command_of(message: Osc, least_words: Callable[[str], int]) -> Command | None:
    """None for a button's release. `least_words` is asked about the verbs that only their format knows."""
    path = message.address.removeprefix(ROOT).removesuffix("/").split("/")
    if not all(path):
        raise Refusal("An address cannot have an empty part.")
    command = Command.of(path)
    if message.is_button:
        least = MIN_WORDS[command.verb] if command.verb in MIN_WORDS else least_words(command.verb)
        # `final` stands for both a round and a cell.
        final = command.verb in ("overturn", "refund") and path[1:2] and path[1].casefold() == "final"
        if len(command.words) + bool(final) >= least:
            return None if message.is_release else command
    # Some senders cannot leave the argument out, and send an empty one.
    return command if message.arguments == ("",) else Command.of([*path, *map(_word, message.arguments)])


def _word(argument: Argument) -> str:
    if isinstance(argument, bytes):
        raise Refusal("A command's words must be strings or numbers.")
    if isinstance(argument, float):
        return str(int(argument)) if argument.is_integer() else f"{argument:.7g}"
    return str(argument).lower() if isinstance(argument, bool) else str(argument)
