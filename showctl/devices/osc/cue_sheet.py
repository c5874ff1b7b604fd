"""The list of cues and triggers that a lighting operator programs from."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from showctl.content.rig import Rig
from showctl.devices.osc.checks import cues_of
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.presets import cue_facts
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.template import Template
from showctl.engine.setup import ShowPlan
from showctl.protocol.cues import Cue


class Line(NamedTuple):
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
        rows: list[Sequence[str]] = [("desk", *Line._fields)]
        rows += ((desk.name, *line) for desk, lines in self._desks for line in lines)
        for trigger in self._rig.trigger:
            when = f"In the phase {trigger.phase}" if trigger.phase else "In any phase"
            rows.append(("", *Line(trigger.command, "trigger", when, message=trigger.address)))
        text = io.StringIO()
        # A spreadsheet would run a cell that begins like a formula.
        csv.writer(text).writerows(
            [f"'{cell}" if cell.startswith(tuple("=+-@\t")) else cell for cell in row] for row in rows
        )
        return text.getvalue().encode("utf-8-sig")

    def _lines(self, cue_map: CueMap) -> Iterator[Line]:
        for name, sting in self._cues.items():
            facts = cue_facts(name)
            when = "Only by hand, with fire" if name in self._by_hand else facts.when
            blank = Line(name, "sting" if sting else "look", when)
            lines = [
                blank._replace(seat=seat, delay=_delay(template), message=message)
                for seat, template, message in self._messages(cue_map, Cue(name, sting))
            ]
            yield from lines or [blank]

    def _messages(self, cue_map: CueMap, cue: Cue) -> Iterator[tuple[str, Template, str]]:
        """A cue that has a variant for each seat is spelt out. Otherwise `{seat}` stands as it is written."""
        player = cue_facts(cue.name).player
        each = range(1, self._seats + 1) if cue.name in cue_map.per_seat and player != "never" else ()
        for seat in [*each, *[None] * (not each or player != "always")]:
            values = cue_map.values(Cue(cue.name, cue.sting, seat))
            for template in cue_map.templates(cue):
                needs_seat = bool(template.seat) or template.uses("seat")
                if each:
                    wanted = template.seat in (None, seat or 0) and bool(seat or not needs_seat)
                else:
                    wanted = player != "never" if needs_seat else not (template.seat == 0 and player == "always")
                if wanted and (message := template.outline(values)):
                    label = (
                        seat or template.seat or ("any" if needs_seat else "none" if each or template.seat == 0 else "")
                    )
                    shown = message if cue.name in cue_map.own else cue_map.prefixed(message)
                    yield "" if player == "never" else str(label), template, str(shown)


def _delay(template: Template) -> str:
    if isinstance(template.delay, str):
        return "at the next look"
    return f"{template.delay:g} s" if template.delay else ""
