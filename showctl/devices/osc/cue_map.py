"""Which messages one desk is sent for each cue."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from showctl.devices.osc.presets import cue_facts
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.template import Template, Values
from showctl.devices.osc.wire import Osc
from showctl.protocol.cues import Cue


class Timed(NamedTuple):
    message: Osc
    delay: float | Literal["next-look"]


class CueMap:
    def __init__(self, settings: DeskSettings) -> None:
        self._settings, self._preset = settings, settings.make
        self.own = {name.casefold(): templates for name, templates in settings.cues.items()}
        self.per_seat = {name.casefold() for name in settings.per_seat}
        self._prefix = f"/{settings.prefix.strip('/')}".rstrip("/")

    def messages(self, cue: Cue) -> Iterator[Timed]:
        values = self.values(cue)
        for template in self.templates(cue):
            if message := template.fill(values):
                yield Timed(message if cue.name in self.own else self.prefixed(message), template.delay)

    def values(self, cue: Cue) -> Values:
        settings = self._settings
        seat = cue.seat if cue.name in self.per_seat else None
        number = cue_facts(cue.name).number
        return {
            "seat": cue.seat,
            "name": cue.player,
            "score": cue.score,
            "value": cue.value,
            "cue": f"{cue.name}-{seat}" if seat else cue.name,
            "number": number and number + (seat or 0),
            "list": settings.sting_list if cue.sting and settings.sting_list else settings.cue_list,
        }

    def templates(self, cue: Cue) -> tuple[Template, ...]:
        preset = self._preset
        if cue.name in self.own:
            return self.own[cue.name]
        return preset.cues.get(cue.name, preset.sting if cue.sting and preset.sting is not None else preset.look)

    def prefixed(self, message: Osc) -> Osc:
        return Osc(self._prefix + message.address, message.arguments) if self._prefix else message
