"""What is doubtful in a rig that reads well: a cue that nothing raises, a trigger that can never act."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from showctl.content.shows.rig import Rig, load_rig
from showctl.content.shows.shapes import Fault
from showctl.content.shows.toml_file import TomlFile
from showctl.content.wording import quoted, suggestion
from showctl.devices.osc.commands import require_allowed
from showctl.devices.osc.presets import cue_facts
from showctl.devices.osc.settings import DeskSettings, TriggerSettings
from showctl.engine.cues import format_cues, order_cues
from showctl.engine.registry import find_format, rules_of
from showctl.engine.setup import Problem, ShowPlan
from showctl.engine.side_game import SIDE_GAME
from showctl.errors import Unusable
from showctl.protocol.commands import Command, Refusal, name_key

BY_HAND = "so only `fire` sends it."
"""Ends a warning that is as likely as not about something meant."""


def rig_problems(path: Path, plan: ShowPlan | None) -> list[Problem]:
    try:
        rig = load_rig(path)
    except Unusable as error:
        return [Problem("error", line) for line in str(error).splitlines()]
    if found := list(doubts(rig, plan)) if plan else []:
        file = TomlFile(path)
        return [Problem("warning", f"{file.place(*keys)}: {message}", keys=keys) for keys, message in found]
    return []


def cues_of(plan: ShowPlan) -> dict[str, bool]:
    """Each cue that this show can raise, and whether it is a sting."""
    formats = [rules for game in plan.games for rules in (find_format(game.format), rules_of(game))]
    return format_cues(formats) | order_cues(plan)


def doubts(rig: Rig, plan: ShowPlan) -> Iterator[Fault]:
    cues = cues_of(plan)
    for index, desk in enumerate(rig.desk):
        for keys, message in (*_of_desk(desk, rig.desk[:index]), *_of_cues(desk, cues)):
            yield Fault(("desk", index, *keys), message)
    for index, trigger in enumerate(rig.trigger):
        for keys, message in _of_trigger(trigger, rig, plan):
            yield Fault(("trigger", index, *keys), message)


def _of_desk(desk: DeskSettings, earlier: Collection[DeskSettings]) -> Iterator[Fault]:
    name, preset = quoted(desk.name), desk.make
    if any(name_key(other.name) == name_key(desk.name) for other in earlier):
        yield Fault(("name",), f"Two desks are called {name}. Rename one, so that each can be muted alone.")
    if any(
        (other.place, other.preset, other.cue_list) == (desk.place, desk.preset, desk.cue_list) for other in earlier
    ):
        yield Fault((), f"{name} is at the same place as another desk, and may get each cue twice. Remove one.")
    if preset.list_word and desk.cue_list is None and not desk.cues and not preset.feedback:
        remedy = f"Add `cue_list`, with a {preset.list_word} for the quiz alone."
        yield Fault(("cue_list",), f"{name} will be sent no cues. {remedy}")


def _of_cues(desk: DeskSettings, cues: Collection[str]) -> Iterator[Fault]:
    for written, templates in desk.cues.items():
        name = written.casefold()
        facts = cue_facts(name)
        # A venue's rig serves other formats too, so their cues are no mistake.
        if name not in cues and facts.number is None:
            near = "".join(f" Did you mean '{each}'?" for each in get_close_matches(name, cues, n=1))
            yield Fault(("cues", written), f"The game has no cue {quoted(written)}, {BY_HAND}{near}")
        elif facts.player == "never" and any(each.seat or each.uses("seat") for each in templates):
            yield Fault(("cues", written), f"{quoted(name)} concerns no player, so a message for a seat is never sent.")
    for name in desk.per_seat:
        if name.casefold() not in cues and cue_facts(name.casefold()).number is None:
            yield Fault(("per_seat",), f"`per_seat` cannot hold {quoted(name)}. {suggestion(name, cues)}")


def _of_trigger(trigger: TriggerSettings, rig: Rig, plan: ShowPlan) -> Iterator[Fault]:
    address = quoted(trigger.address)
    formats = [find_format(game.format) for game in plan.games]
    try:
        require_allowed(Command.parse(trigger.command).verb, formats, rig.osc.verbs)
    except Refusal as refusal:
        yield Fault(("command",), f"The trigger {address} will be refused. {refusal}")
    phases = [*(phase for rules in formats for phase in rules.phases), *SIDE_GAME.phases, "interval"]
    if trigger.phase and all(rules.phases for rules in formats) and trigger.phase.casefold() not in phases:
        yield Fault(("phase",), f"This show has no phase {quoted(trigger.phase)}. {suggestion(trigger.phase, phases)}")
    if not (rig.osc.listen or rig.desk):
        yield Fault((), f"Nothing can send the trigger {address}. Add `listen` under [osc], or a desk.")
    if set(trigger.address) & set("*?[{"):
        yield Fault(("address",), f"{address} is matched letter for letter. Write a trigger for each address.")
    if any(desk.make.is_routine(trigger.address) for desk in rig.desk):
        yield Fault(("address",), f"The desk repeats {address} all the time. Use an address that it sends once.")
