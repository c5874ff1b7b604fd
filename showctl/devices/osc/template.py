"""One message of a cue, as a rig or a preset writes it, and how its placeholders are filled."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.devices.osc.wire import Argument, Osc

Values = Mapping[str, int | str | None]

PLACEHOLDERS = ("seat", "name", "score", "value", "cue", "number", "list")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
ADDRESS = re.compile(r"/[^\s\x00-\x1f{}]*")
MAX_INTEGER = 2**31 - 1
MAX_FLOAT = 1e38
MAX_MESSAGE_DELAY_SECONDS = 600
RAW_COMMAND_LINE = re.compile(r"/eos(/user/[^/]+)?/(new)?(cmd|event)(/.*)?|.*/rpc(/.*)?", re.IGNORECASE)
"""Eos and MagicQ have no quoting, so any word of a name could be a command."""
QUOTING_COMMAND_LINE = re.compile(r".*/(new)?cmd/?", re.IGNORECASE)
QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")


class Template(Struct, frozen=True, forbid_unknown_fields=True):
    address: Annotated[str, Meta(max_length=500)]
    args: Annotated[tuple[bool | int | float | Annotated[str, Meta(max_length=1000)], ...], Meta(max_length=32)] = ()
    types: str = ""
    """A tag for each argument, where the way it is written does not give the one that the desk wants."""
    delay: Annotated[float, Meta(ge=0, le=MAX_MESSAGE_DELAY_SECONDS)] | Literal["next-look"] = 0
    seat: Annotated[int, Meta(ge=0)] | None = None
    """Only for this seat's cue. 0 is a cue that concerns no player."""

    def __post_init__(self) -> None:
        texts = [argument for argument in self.args if isinstance(argument, str)]
        for key in PLACEHOLDER.findall(" ".join((self.address, *texts))):
            if key not in PLACEHOLDERS:
                raise ValueError(f"There is no placeholder {{{key}}}. Use {{{'}, {'.join(PLACEHOLDERS)}}}.")
        if not ADDRESS.fullmatch(PLACEHOLDER.sub("1", self.address)):
            raise ValueError("An OSC address begins with / and has no spaces or loose braces. Put values in `args`.")
        if "{name}" in self.address:
            raise ValueError("A player's name cannot be part of an address. Use {seat}, or put {name} in `args`.")
        if RAW_COMMAND_LINE.fullmatch(self.address) and any("{name}" in text for text in texts):
            raise ValueError(
                "This desk would read a player's name as commands. Use {seat}, "
                "or send {name} to an address that takes a label, such as /eos/set/cue/90/1/label."
            )
        self._check_arguments()

    def _check_arguments(self) -> None:
        if self.types and not re.fullmatch(f"[ifs]{{{len(self.args)}}}", self.types):
            raise ValueError('`types` needs i, f or s for each of `args`, such as "if" for an integer and a float.')
        for argument, tag in zip(self.args, self.types or " " * len(self.args), strict=True):
            if not isinstance(argument, str):
                if not abs(argument) <= (MAX_INTEGER if isinstance(argument, int) else MAX_FLOAT):
                    raise ValueError(f"{argument} does not fit in OSC's 32 bits. Send it as text, in quotes.")
            elif "\0" in argument:
                raise ValueError("OSC text cannot hold a NUL. Remove it.")
            elif tag in "if" and not re.fullmatch(
                r"-?[0-9]*(\{(seat|score|value|number)\}|[0-9])(\.[0-9]+)?", argument
            ):
                raise ValueError(f"'{argument}' is not a number. Give it the type s.")

    def uses(self, key: str) -> bool:
        return any(f"{{{key}}}" in text for text in (self.address, *self.args) if isinstance(text, str))

    def fill(self, values: Values) -> Osc | None:
        """Builds the message. It gives None if the template is for another seat, or a placeholder has no value."""
        if self.seat is not None and self.seat != (values["seat"] or 0):
            return None
        try:
            arguments = [self._argument(argument, values) for argument in self.args]
            address = _filled(self.address, values)
        except LookupError:
            return None
        return Osc(address, tuple(map(_typed, arguments, self.types) if self.types else arguments))

    def outline(self, values: Values) -> Osc | None:
        """Builds the message for a cue sheet, where what is known only in the show stays a placeholder."""
        unknown = {key: f"{{{key}}}" for key in ("seat", "name", "score", "value") if not values[key]}
        try:
            return Osc(
                _filled(self.address, {**values, **unknown}),
                tuple(_filled(each, {**values, **unknown}) if isinstance(each, str) else each for each in self.args),
            )
        except LookupError:
            return None

    def _argument(self, argument: Argument, values: Values) -> Argument:
        if not isinstance(argument, str):
            return argument
        if "{name}" in argument and QUOTING_COMMAND_LINE.fullmatch(self.address):
            return _command_line(argument, values)
        if argument in ("{score}", "{value}"):
            return _typed(values[argument[1:-1]] or 0, "i")
        if (alone := PLACEHOLDER.fullmatch(argument)) and isinstance(number := values[alone[1]], int):
            return number
        return _filled(argument, values)


def _filled(text: str, values: Values) -> str:
    """Fills the placeholders in one pass, so that a name which looks like a placeholder stays a name."""

    def value(placeholder: re.Match[str]) -> str:
        if (found := values[placeholder[1]]) is None:
            raise LookupError(placeholder[1])
        return str(found).replace("\0", "")

    return PLACEHOLDER.sub(value, text)


def _command_line(text: str, values: Values) -> str:
    """Fills a desk's command line, with the name in quotes and rid of anything that could end them."""
    name = " ".join(re.sub(r"[^\w ]", "", str(values["name"])).split())
    parts = [part if QUOTED.fullmatch(part) else part.replace("{name}", '"{name}"') for part in QUOTED.split(text)]
    return _filled("".join(parts), {**values, "name": name})


def _typed(argument: Argument, tag: str) -> Argument:
    if tag == "s":
        return str(argument)
    number = max(-MAX_FLOAT, min(float(argument), MAX_FLOAT))
    return number if tag == "f" else max(-MAX_INTEGER, min(round(number), MAX_INTEGER))
