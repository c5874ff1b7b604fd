"""Fires one cue at a desk while no show is running, to see that it arrives."""

import asyncio
from contextlib import suppress

from showctl.devices.osc.connection import DeskConnection
from showctl.devices.osc.cue_map import CueMap
from showctl.devices.osc.presets import cue_facts
from showctl.devices.osc.sequencer import Sequencer
from showctl.devices.osc.settings import DeskSettings
from showctl.devices.osc.wire import Malformed, Osc, decode
from showctl.errors import Unusable
from showctl.protocol.cues import Cue

CONNECT_SECONDS, LISTEN_SECONDS = 5, 0.7


class _Trial:
    def __init__(self, desk: DeskSettings) -> None:
        self.cue_map = CueMap(desk)
        self.connection = DeskConnection(desk, self.cue_map, self, lan=True)
        self.opened, self.report = asyncio.Event(), ""

    def restate(self) -> None:
        self.opened.set()

    def hear(self, packet: bytes) -> None:
        with suppress(Malformed):
            for message in decode(packet):
                meaning, text = self.connection.heard(message)
                if meaning in ("cue", "event", "complaint"):
                    self.report = f"The desk says: {text}."

    def sent(self, message: Osc, routine: bool) -> None:
        pass


def trial_cue(name: str, sting: bool) -> Cue:
    """The cue as it would come for the player in seat 1."""
    return Cue(name, sting) if cue_facts(name).player == "never" else Cue(name, sting, 1, "Test", 0, 200)


def fire_trial_cue(desk: DeskSettings, cue: Cue) -> str:
    """Says what was sent, and what came of it. It blocks for about a second, and raises `Unusable`."""
    # Windows' default loop cannot watch a socket.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(_fire(desk, cue))


async def _fire(desk: DeskSettings, cue: Cue) -> str:
    trial = _Trial(desk)
    connection, messages = trial.connection, list(trial.cue_map.messages(cue))
    if not messages:
        needs = desk.make.list_word if desk.cue_list is None and cue.name not in desk.cues else ""
        raise Unusable("This cue sends nothing to this desk" + (f" until you give its {needs}." if needs else "."))
    running = asyncio.create_task(connection.run())
    try:
        waits = [asyncio.create_task(event.wait()) for event in (trial.opened, connection.tried)]
        await asyncio.wait(waits, timeout=CONNECT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if trial.opened.is_set():
            (sequencer := Sequencer(trial.cue_map, connection.send)).play(cue)
            await asyncio.sleep(LISTEN_SECONDS)
            # No button is left held down.
            sequencer.cut_short()
            for message, delay in messages:
                if delay == "next-look":
                    connection.send(message)
        health, remark = connection.health
        if health in ("lost", "waiting"):
            raise Unusable(
                f"The desk at {desk.place} was not reached. {remark if health == 'lost' else 'It does not answer'}."
            )
        outcome = trial.report or ("The desk is answering." if health == "good" else f"{remark.rstrip('.')}.")
        return f"Sent {messages[0].message} to {desk.place}. {outcome.replace('Sending; the', 'The')}"
    finally:
        if connection.finish():
            await asyncio.wait([running], timeout=LISTEN_SECONDS)
        running.cancel()
        connection.close()
