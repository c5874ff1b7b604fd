"""The list of cues and triggers that a lighting operator programs from."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showctl.content.pages import environment
from showctl.content.shows.rig import Rig
from showctl.devices.osc.checks import cues_of
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.presets import cue_facts
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.template import Template, Values
from showctl.engine.cues import cue_label
from showctl.engine.registry import rules_of
from showctl.engine.setup import MAX_PLAYERS, GamePlan, ShowPlan
from showctl.engine.side_game import SIDE_GAME
from showctl.protocol.cues import Cue

QUOTED_PLACEHOLDER = re.compile(r'"(\{\w+\})"')
"""A placeholder that is a whole argument. It loses its quotes, since it may not be a string."""

BUTTON = re.compile(r"/\{list\}/(\d+/\d+)/")
"""The row and column of a button on a page."""


class CueRow(NamedTuple):
    cue: str
    kind: str
    when: str
    seat: str = ""
    delay: str = ""
    message: str = ""
    cue_list: str = ""
    number: str = ""


class CueSheet:
    def __init__(self, plan: ShowPlan, rig: Rig) -> None:
        self._plan, self._rig = plan, rig
        desks = rig.desk or (DeskSettings("lights"),)
        own = (name.casefold() for desk in desks for name in desk.cues)
        self._formats = [rules_of(game) for game in plan.games]
        self._cues = cues_of(plan)
        self._by_hand = [name for name in own if name not in self._cues and cue_facts(name).number is None]
        self._cues |= dict.fromkeys(self._by_hand, True)
        self._seating = [_seating(game) for game in plan.games]
        # A late player takes the first empty seat, which is after those of any helpers.
        self._seats = MAX_PLAYERS + max(sum(not player.competes for player in game.players) for game in plan.games)
        self._desks = [(desk, list(self._lines(CueMap(desk)))) for desk in desks]

    def html(self) -> bytes:
        page = environment("showctl.devices.osc").get_template("cue_sheet.html")
        labels = {name: cue_label(name) for name in self._cues}
        return page.render(
            plan=self._plan, desks=self._desks, rig=self._rig, seating=self._seating, seats=self._seats, labels=labels
        ).encode()

    def csv(self) -> bytes:
        rows: list[Sequence[str]] = [("desk", *CueRow._fields)]
        rows += ((desk.name, *line) for desk, lines in self._desks for line in lines)
        for trigger in self._rig.trigger:
            when = f"In the phase {trigger.phase}" if trigger.phase else "In any phase"
            rows.append(("", *CueRow(trigger.command, "trigger", when, message=trigger.address)))
        text = io.StringIO()
        # A spreadsheet would run a cell that begins like a formula.
        csv.writer(text).writerows(
            [f"'{cell}" if cell.startswith(tuple("=+-@\t")) else cell for cell in row] for row in rows
        )
        return text.getvalue().encode("utf-8-sig")

    def _lines(self, cue_map: CueMap) -> Iterator[CueRow]:
        for name in sorted(self._cues, key=lambda name: cue_facts(name).number or math.inf):
            sting = self._cues[name]
            blank = CueRow(name, "sting" if sting else "look", self._when(name))
            lines = []
            for seat, template, label in self._variants(cue_map, Cue(name, sting)):
                values = cue_map.values(Cue(name, sting, seat))
                cue_list, number = _place_on_desk(template, values)
                line = blank._replace(seat=label, cue_list=cue_list, number=number)
                if message := template.outline(values):
                    text = str(message if name in cue_map.own else cue_map.prefixed(message))
                    lines.append(line._replace(delay=_delay(template), message=QUOTED_PLACEHOLDER.sub(r"\1", text)))
                elif number:
                    # The operator can program it before the rig names a list.
                    lines.append(line)
            yield from lines or [blank]

    def _when(self, name: str) -> str:
        if name in self._by_hand:
            return "Only by hand, with fire"
        in_a_game = any(name in (*rules.looks, *rules.stings) for rules in self._formats)
        side_game_only = name in (*SIDE_GAME.looks, *SIDE_GAME.stings) and not in_a_game
        return cue_facts(name).when + (", in a tiebreak or practice" if side_game_only else "")

    def _variants(self, cue_map: CueMap, cue: Cue) -> Iterator[tuple[int | None, Template, str]]:
        """Yields the seat, template and seat label of each of a cue's rows.

        Under `per_seat` each seat is spelt out. Otherwise `{seat}` stands as it is written.
        """
        player, templates = cue_facts(cue.name).player, cue_map.templates(cue)
        spelt_out = player != "never" and cue.name in cue_map.per_seat
        for seat in range(1, self._seats + 1) if spelt_out else ():
            yield from ((seat, template, str(seat)) for template in templates if template.seat in (None, seat))
        for template in templates:
            if template.seat or template.uses("seat"):
                if player != "never" and not spelt_out:
                    yield template.seat, template, str(template.seat or "any")
            elif template.seat == 0 or spelt_out:
                if player != "always":
                    yield None, template, "" if player == "never" else "none"
            else:
                yield None, template, ""


def _seating(game: GamePlan) -> list[str]:
    """The name in each seat as the game opens."""
    competing = [player.name for player in game.players if player.competes]
    return [*competing, *game.stand_ins, *(player.name for player in game.players if not player.competes)]


def _place_on_desk(template: Template, values: Values) -> tuple[str, str]:
    """The list and the cue that a message fires, if the desk keeps its cues in lists."""
    cue_list = str(values["list"] or "") if template.uses("list") else ""
    if template.uses("number"):
        return cue_list, str(values["number"] or "")
    if cue_list and "{list}-{cue}" in template.address:
        return cue_list, f"{cue_list}-{values['cue']}"
    button = BUTTON.search(template.address)
    return cue_list, button[1] if button else ""


def _delay(template: Template) -> str:
    if isinstance(template.delay, str):
        return "at the next look"
    return f"{template.delay:g} s" if template.delay else ""
