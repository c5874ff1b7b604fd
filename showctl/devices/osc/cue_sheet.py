"""The list of cues and triggers that a lighting operator programs from."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from showctl.content.shows.rig import Rig
from showctl.devices.osc.checks import cues_of
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.presets import cue_facts
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.template import Template
from showctl.engine.setup import ShowPlan
from showctl.protocol.cues import Cue

QUOTED_PLACEHOLDER = re.compile(r'"(\{\w+\})"')
"""A placeholder that is a whole argument. It loses its quotes, since it may not be a string."""


class CueRow(NamedTuple):
    cue: str
    kind: str
    when: str
    seat: str = ""
    delay: str = ""
    message: str = ""


class CueSheet:
    def __init__(self, plan: ShowPlan, rig: Rig) -> None:
        self._plan, self._rig = plan, rig
        desks = rig.desk or (DeskSettings("lights"),)
        own = (name.casefold() for desk in desks for name in desk.cues)
        self._cues = cues_of(plan)
        self._by_hand = [name for name in own if name not in self._cues and cue_facts(name).number is None]
        self._cues |= dict.fromkeys(self._by_hand, True)
        self._seats = max(len(game.players) for game in plan.games)
        self._desks = [(desk, list(self._lines(CueMap(desk)))) for desk in desks]

    def html(self) -> bytes:
        pages = Environment(loader=PackageLoader("showctl.devices.osc"), autoescape=True, undefined=StrictUndefined)
        return pages.get_template("cue_sheet.html").render(plan=self._plan, desks=self._desks, rig=self._rig).encode()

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
            when = "Only by hand, with fire" if name in self._by_hand else cue_facts(name).when
            blank = CueRow(name, "sting" if sting else "look", when)
            lines = []
            for seat, template, label in self._variants(cue_map, Cue(name, sting)):
                if message := template.outline(cue_map.values(Cue(name, sting, seat))):
                    text = str(message if name in cue_map.own else cue_map.prefixed(message))
                    lines.append(
                        blank._replace(seat=label, delay=_delay(template), message=QUOTED_PLACEHOLDER.sub(r"\1", text))
                    )
            yield from lines or [blank]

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


def _delay(template: Template) -> str:
    if isinstance(template.delay, str):
        return "at the next look"
    return f"{template.delay:g} s" if template.delay else ""
