"""Plays a desk's cues in time, and sees that no delayed message outlives its moment or leaves a button held."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from showctl.devices.osc.cue_map import CueMap, Timed
from showctl.devices.osc.wire import Osc
from showctl.protocol.cues import Cue


@dataclass(eq=False)
class _Waiting:
    message: Osc
    sting: bool
    timer: asyncio.TimerHandle | None = None


class Sequencer:
    def __init__(self, cue_map: CueMap, send: Callable[[Osc], None]) -> None:
        self._map, self._send = cue_map, send
        self._delayed: list[_Waiting] = []
        self._until_next_look: dict[Osc, None] = {}

    def play(self, cue: Cue) -> None:
        messages = list(self._map.messages(cue))
        if self._delayed or self._until_next_look:
            self._supersede(messages)
        ending: dict[Osc, None] = {}
        if not cue.sting:
            self.cut_short(stings=False)
            ending, self._until_next_look = self._until_next_look, {}
        for message, delay in messages:
            if isinstance(delay, str):
                self._until_next_look[message] = None
            elif delay:
                waiting = _Waiting(message, cue.sting)
                waiting.timer = asyncio.get_running_loop().call_later(delay, self._due, waiting)
                self._delayed.append(waiting)
            else:
                self._send(message)
        # The old look goes after the new one has come, so that the stage is never dark.
        for message in ending:
            if message not in self._until_next_look:
                self._send(message)

    def restate(self, look: Cue | None, every_cue: Iterable[Cue]) -> None:
        """Resets a desk in an unknown state: sends the look, and releases any other button that a cue may hold.."""
        self.forget()
        for cue in every_cue:
            releases = (message for message, delay in self._map.messages(cue) if delay and message.is_release)
            self._until_next_look |= dict.fromkeys(releases)
        if look:
            self.play(look)

    def cut_short(self, stings: bool = True) -> None:
        """Ends the delayed messages: a button's release is sent at once, and the rest are dropped."""
        ended = [waiting for waiting in self._delayed if stings or not waiting.sting]
        self._cancel(ended)
        for waiting in ended:
            if waiting.message.is_release:
                self._send(waiting.message)

    def forget(self) -> None:
        """Drops every delayed message."""
        self._cancel(list(self._delayed))

    def _supersede(self, messages: list[Timed]) -> None:
        """Drops the releases that are left from an earlier firing, which would end this one early."""
        addresses = {message.address for message, _ in messages}

        def stale(message: Osc) -> bool:
            return message.is_release and message.address in addresses

        self._cancel([waiting for waiting in self._delayed if stale(waiting.message)])
        self._until_next_look = {message: None for message in self._until_next_look if not stale(message)}

    def _cancel(self, ended: list[_Waiting]) -> None:
        for waiting in ended:
            assert waiting.timer
            waiting.timer.cancel()
            self._delayed.remove(waiting)

    def _due(self, waiting: _Waiting) -> None:
        self._delayed.remove(waiting)
        self._send(waiting.message)
