"""The crew's say over the guests, and over joining. Each command sets a state, so giving it twice does no harm."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from showctl.engine.commands.arguments import Argument, OneOf, Text
from showctl.engine.commands.asking_the_room import why_no_crowd
from showctl.engine.commands.declaration import NOT_HOST, Button, command
from showctl.engine.commands.judging import ABOUT_THE_CROWD
from showctl.engine.crowd.events import CrewActed, CrowdEvent, DoorsSet, Guest, GuestChanged, NamingSet
from showctl.engine.crowd.plan import MAX_GUEST_NAME_CHARACTERS
from showctl.engine.crowd.state import Crowd
from showctl.engine.records import PersonRenamed
from showctl.engine.show import Show
from showctl.protocol.commands import Refusal, name_key
from showctl.protocol.roles import Viewer

GUEST, WHOLE_GUEST = Argument("GUEST"), Argument("GUEST", rest=True)
GuestEvent = CrowdEvent | PersonRenamed


def _crowd(show: Show) -> Crowd:
    assert show.evening.crowd
    return show.evening.crowd


def _find_guest(show: Show, word: str) -> int:
    """A number comes before a name, so that a console's command reaches the same guest whatever anybody is called."""
    crowd = _crowd(show)
    is_number = word.isascii() and word.isdecimal() and len(word) < 10 and not word.startswith("0")
    if is_number and int(word) <= len(crowd.guests):
        return int(word)
    if (number := crowd.by_name.get(name_key(word))) is None:
        raise Refusal(f"There is no guest '{word}'. Use a name or a number from the Crowd page.")
    return number


def _change(show: Show, word: str, summary: str, correction: str = "", **changes: Any) -> Iterator[GuestEvent]:
    """`summary` follows the guest's number in History."""
    number = _find_guest(show, word)
    was = _crowd(show).guest(number)
    if (guest := structs.replace(was, **changes)) != was:
        yield GuestChanged(number, guest)
        yield CrewActed(f"Guest {number} {summary}", was.name, correction)
        yield from _rename_on_stage(show, number, guest)


def _rename_on_stage(show: Show, number: int, guest: Guest) -> Iterator[PersonRenamed]:
    """A guest who has gone through airs as a player too. A name that the crew gave that player stays."""
    from showctl.engine.crowd.names import name_on_air, unique_name

    crowd, names, hidden_name = _crowd(show), show.evening.roster.names, show.game.say("Guest {number}")
    old, new = (name_on_air(each, number, hidden_name) for each in (crowd.guest(number), guest))
    for person, seat in crowd.seats.items():
        if seat.stands_for(number, 0) and names.get(person) == old != new:
            taken = {name_key(name) for other, name in names.items() if other != person}
            yield PersonRenamed(person, unique_name(new, taken, person), old)


@command(
    "rename-guest",
    "Renames a guest, given by name or number. The new name is not filtered, and not hidden.",
    GUEST,
    Text("NAME", limit=MAX_GUEST_NAME_CHARACTERS),
    **ABOUT_THE_CROWD,
)
def rename_guest(show: Show, guest: str, typed: str) -> Iterator[GuestEvent]:
    # A show without a crowd loads neither.
    from showctl.engine.crowd.joining import taken_names
    from showctl.engine.crowd.names import tidied_name

    was, name = _crowd(show).guest(_find_guest(show, guest)).name, tidied_name(typed)
    if name_key(name) != name_key(was) and name_key(name) in taken_names(show):
        raise Refusal(f"A guest, a player or a table is already called {name}.")
    yield from _change(show, guest, f"renamed to {name}", "Guest renamed", name=name, hidden=False)


@command("hide-guest", "Keeps a guest's name off the air. They play on.", WHOLE_GUEST, **ABOUT_THE_CROWD)
def hide_guest(show: Show, guest: str) -> Iterator[GuestEvent]:
    return _change(show, guest, "is hidden", hidden=True)


@command("unhide-guest", "Lets a hidden name go on air again", WHOLE_GUEST, **ABOUT_THE_CROWD)
def unhide_guest(show: Show, guest: str) -> Iterator[GuestEvent]:
    return _change(show, guest, "is no longer hidden", hidden=False)


@command(
    "move-guest",
    "Moves a guest and their points to another table, even a full one",
    GUEST,
    Argument("TABLE", rest=True),
    **ABOUT_THE_CROWD,
)
def move_guest(show: Show, guest: str, table: str) -> Iterator[GuestEvent]:
    teams = _crowd(show).plan.teams
    number = next((number for number, team in enumerate(teams, 1) if name_key(team.name) == name_key(table)), None)
    if number is None:
        raise Refusal(f"There is no table '{table}'." if teams else "This show has no tables.")
    return _change(show, guest, f"moved to {teams[number - 1].name}", "Guest moved", team=number)


@command("remove-guest", "Takes a guest out of the game and its standings", WHOLE_GUEST, **ABOUT_THE_CROWD)
def remove_guest(show: Show, guest: str) -> Iterator[GuestEvent]:
    return _change(show, guest, "was removed", "Guest removed", removed=True)


@command("restore-guest", "Lets a removed guest back, with their points", WHOLE_GUEST, **ABOUT_THE_CROWD)
def restore_guest(show: Show, guest: str) -> Iterator[GuestEvent]:
    return _change(show, guest, "was let back in", "Guest restored", removed=False)


def _door_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    word = "close" if _crowd(show).doors_open else "open"
    yield Button(f"{word.capitalize()} the doors", words=(word,), group="setup")


@command(
    "doors",
    "Stops new guests from joining, or lets them. Those who have joined can always come back.",
    OneOf("close|open"),
    why_not=why_no_crowd,
    buttons=_door_buttons,
    step=False,
    stale="never",
)
def doors(show: Show, word: str) -> Iterator[CrowdEvent]:
    if (is_open := word == "open") != _crowd(show).doors_open:
        yield DoorsSet(is_open)
        yield CrewActed("Doors opened" if is_open else "Doors closed")


def _naming_buttons(show: Show, viewer: Viewer) -> Iterator[Button]:
    label, word = ("Let guests type names", "off") if _crowd(show).generated_names else ("Use generated names", "on")
    confirm = "Give each guest who joins from now on a made-up name?" if word == "on" else ""
    yield Button(label, words=(word,), group="setup", tone="danger" if confirm else "", confirm=confirm)


@command(
    "generated-names",
    "Gives each guest who joins from now on a name such as Brave Otter, or lets them type one",
    OneOf("on|off"),
    why_not=why_no_crowd,
    buttons=_naming_buttons,
    roles=NOT_HOST,
    step=False,
    stale="never",
)
def generated_names(show: Show, word: str) -> Iterator[CrowdEvent]:
    if (generated := word == "on") != _crowd(show).generated_names:
        yield NamingSet(generated)
        yield CrewActed(f"Generated names {word}")


COMMANDS = (rename_guest, hide_guest, unhide_guest, move_guest, remove_guest, restore_guest, doors, generated_names)
