"""The commands that the controller's services carry out. They are declared here, where checks can read them too."""

from typing import Unpack

from showctl.engine.commands.arguments import Argument, Competitor, Number, OneOf, Words
from showctl.engine.commands.declaration import NOT_HOST, Declaration, Details
from showctl.engine.show import Show
from showctl.protocol.roles import CREW

_declared: list[Declaration[Show]] = []


def _declare(verb: str, summary: str, *arguments: Argument, **details: Unpack[Details]) -> Declaration[Show]:
    usual: Details = {"roles": NOT_HOST, "step": False, "stale": "never", "osc": False}
    _declared.append(Declaration(verb, summary, arguments, **usual | details))
    return _declared[-1]


def _why_not_reload(show: Show) -> str:
    return "Finish the practice or tiebreak first." if show.play.parked else ""


def _why_not_relay(show: Show) -> str:
    return "" if show.plan.crowd else "This show has no crowd, so it needs no relay."


_DESK = Argument("DESK", optional=True, rest=True)
_DEVICE = Argument("DEVICE", optional=True)

CLEAR_ALARMS = _declare("clear-alarms", "Clears the alarms that do not clear themselves")
RELOAD = _declare("reload", "Reads the question sheets again", set_up=True, why_not=_why_not_reload)

BIND = _declare("bind", "Asks these players, or all, to press their buzzers in turn", Words("PLAYER", optional=True))
UNBIND = _declare("unbind", "Gives a player a keyboard key in place of their buzzer", Competitor(rest=True))
STOP_BINDING = _declare("stop-binding", "Stops asking for presses")
TEST_BUZZERS = _declare("test-buzzers", "Shows whose button is pressed", OneOf("on|off", optional=True))

MUTE_DESK = _declare("mute-desk", "Stops the cues to one desk, or all", _DESK)
UNMUTE_DESK = _declare("unmute-desk", "Sends cues again, beginning with the standing look", _DESK)
TRIGGERS = _declare("triggers", "Lets the desks move the show on, or stops them", OneOf("on|off"))

SOUND = _declare(
    "sound",
    "Sets the show's sound",
    OneOf("mute|unmute|level|device"),
    Argument("VALUE", optional=True, rest=True),
)
SCREEN = _declare(
    "screen",
    "Moves a display to a screen, or into a window",
    Argument("OUTPUT"),
    Argument("SCREEN", optional=True, rest=True),
    set_up=True,
)
WINDOW = _declare(
    "window",
    "Reopens a console or display that was closed, or says whether one that asks may close",
    OneOf("reopen|close|keep"),
    Argument("NAME", optional=True, rest=True),
    roles=CREW,
)

REVOKE = _declare("revoke", "Replaces a link, and disconnects whoever used it", Argument("ROLE|PLAYER"))
APPROVE = _declare("approve", "Gives a player's seat to the device that asks for it", Argument("PLAYER"), _DEVICE)
DECLINE = _declare("decline", "Turns that device away", Argument("PLAYER"), _DEVICE)
ADAPTER = _declare("adapter", "Chooses the network that the links use", Argument("NAME", rest=True), set_up=True)
PAIR = _declare("pair", "Makes a code that lets in another machine", Argument("ROLE"))
UNPAIR = _declare("unpair", "Shuts a paired machine out", Number("NUMBER", low=1))

SET_RELAY = _declare(
    "set-relay",
    "Tests a relay's address and key, and then serves the crowd through it",
    Argument("ADDRESS-AND-KEY", rest=True),
    set_up=True,
    why_not=_why_not_relay,
)
REMOVE_RELAY = _declare("remove-relay", "Serves the crowd from this machine alone", set_up=True, why_not=_why_not_relay)

TAKE_OVER = _declare("take-over", "On the standby, takes the show over")
KEEP_GAME = _declare(
    "keep-game",
    "When the two laptops have different games, goes on with this one's or the other's",
    OneOf("this|other"),
)
FORGET_STANDBY = _declare("forget-standby", "Goes on without the standby, and ends its alarm")
REPLAY = _declare("replay", "Controls a replay", OneOf("play|pause|seek|step|speed"), Argument("N", optional=True))

SERVICE_COMMANDS = {declaration.verb: declaration for declaration in _declared}
WITH_SECRETS = {SET_RELAY.verb}
"""Only the verb of these is logged."""
