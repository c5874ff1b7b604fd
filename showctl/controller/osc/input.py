"""What becomes of each packet that arrives: a command, a trigger, a line in the log, or a count."""

from collections import Counter
from collections.abc import Hashable, Sequence
from time import time

from showctl.content.shows.rig import Rig
from showctl.controller.alarms import Alarms
from showctl.controller.buzzers.gate import Gate
from showctl.controller.clock import ShowClock
from showctl.controller.live_show import LiveShow
from showctl.controller.orders import Orders
from showctl.controller.osc.desk import Desk
from showctl.controller.osc.traffic import Watchers
from showctl.devices.osc.commands import command_of, is_command, require_allowed
from showctl.devices.osc.loops import Echoes, LoopDetector
from showctl.devices.osc.wire import Malformed, Osc, decode, printable
from showctl.engine.director import Origin
from showctl.engine.records import Noted
from showctl.protocol.commands import Command, Refusal
from showctl.rate_limits import Throttle

PACKETS_PER_SECOND = 1000
COMMANDS_PER_SECOND = 200
"""From one sender. All of them together may give twice as many."""
NOTES_PER_SECOND = 20
FLOOD = "dropped: too many at once"
OWN_CUE = "ignored: it is our own cue, coming back"


class Input:
    def __init__(
        self,
        rig: Rig,
        desks: Sequence[Desk],
        echoes: Echoes,
        watchers: Watchers,
        live: LiveShow,
        orders: Orders,
        clock: ShowClock,
        alarms: Alarms,
    ) -> None:
        self.closed = False
        self.counts: Counter[str] = Counter()
        self.last_refusal = ""
        self._desks, self._echoes, self._watchers = desks, echoes, watchers
        self._live, self._orders, self._clock, self._alarms = live, orders, clock, alarms
        self._triggers = rig.trigger
        self._listed = rig.osc.verbs
        self._laps, self._gate = LoopDetector(), Gate()
        self._packets, self._notes = Throttle(PACKETS_PER_SECOND), Throttle(NOTES_PER_SECOND)
        self._commands, self._all_commands = Throttle(COMMANDS_PER_SECOND), Throttle(2 * COMMANDS_PER_SECOND)

    def from_stranger(self, host: str) -> None:
        self.counts["from senders outside `allow`"] += 1
        self._watchers.heard(time(), host, "(not read)", "ignored: this sender is not in `allow`")

    def from_listener(self, packet: bytes, host: str, port: int) -> None:
        # A desk on UDP answers to the port that its operator chose, which may well be this one.
        desks = [
            desk for desk in self._desks if str(desk.connection.address) == host and desk.settings.route[0] == "udp"
        ]
        for message in self._read(packet, host, (host, port)):
            wall = time()
            routine = [desk for desk in desks if self._hear_desk(desk, message)]
            outcome = self._act(message, host, (host, port), commands=True)
            self._watchers.heard(wall, host, message, outcome, bool(routine))

    def from_desk(self, desk: Desk, packet: bytes) -> None:
        with self._alarms.guard(f"A message from {desk.name} could not be handled"):
            for message in self._read(packet, desk.name, desk):
                wall = time()
                routine = self._hear_desk(desk, message)
                outcome = self._act(message, f"desk {desk.name}", desk, commands=False)
                self._watchers.heard(wall, desk.name, message, outcome, routine)

    def _read(self, packet: bytes, party: str, sender: Hashable) -> list[Osc]:
        if self.closed:
            return []
        if not self._packets.admits(sender):
            self.counts[FLOOD] += 1
            return []
        try:
            return decode(packet)
        except Malformed as error:
            self.counts["malformed"] += 1
            self._watchers.heard(time(), party, f"({len(packet)} bytes)", f"malformed: {error}")
            return []

    def _hear_desk(self, desk: Desk, message: Osc) -> bool:
        """Notes what a desk says of itself, and gives whether it is only routine."""
        meaning, text = desk.connection.heard(message)
        # A fade's progress names the cue again, without its label.
        if meaning == "cue" or (meaning == "current" and not desk.current_cue.startswith(f"{text} ")):
            desk.current_cue = text
            desk.complaint = "" if desk.complaint.endswith(f" {text}") else desk.complaint
        elif meaning == "complaint":
            desk.complaint = text
        if meaning in ("cue", "event", "complaint") and self._live.active:
            if self._notes.admits(desk):
                note = Noted("desk", f"Cue {text}" if meaning == "cue" else text, {"message": str(message)})
                self._live.note(note, origin=Origin(f"desk {desk.name}"))
            else:
                self.counts[FLOOD] += 1
        return desk.preset.is_routine(message.address)

    def _act(self, message: Osc, route: str, sender: Hashable, commands: bool) -> str:
        """Carries out a trigger or a command, and gives the outcome for the monitor."""
        triggered = any(trigger.address == message.address for trigger in self._triggers)
        if not self._live.active or not (triggered or (commands and is_command(message.address))):
            return ""
        if self._live.has_just_thawed():
            return "ignored: it came while the computer was frozen"
        if not (self._commands.admits(sender) and self._all_commands.admits()):
            self.counts[FLOOD] += 1
            return FLOOD
        if not message.is_release and self._echoes.take_echo(message, route):
            return OWN_CUE
        try:
            if triggered:
                return self._trigger(message, route)
            command = command_of(message, self._live.decided)
            return self._give(command, f"osc {route}") if command else "ignored: a release"
        except Refusal as refusal:
            self.counts["refused"] += 1
            reason = printable(str(refusal))
            self.last_refusal = f"{message}: {reason}"
            return f"refused: {reason}"

    def _trigger(self, message: Osc, route: str) -> str:
        if message.is_release:
            return "ignored: a release"
        if not self._live.decided.evening.setup.triggers_on:
            return "ignored: triggers are off"
        phase = self._live.decided_views.phase
        due = [
            trigger
            for trigger in self._triggers
            if trigger.address == message.address and (trigger.phase or phase).casefold() == phase
        ]
        if not due:
            return f"ignored: not in the phase '{phase}'"
        if self._laps.is_loop(message.address):
            self._alarms.add(f"The trigger {message.address} seems to be fired by its own cues, and was stopped.")
            return OWN_CUE
        cues_sent = self._cues_sent()
        try:
            return "; ".join([self._give(Command.parse(trigger.command), f"osc trigger, {route}") for trigger in due])
        finally:
            self._live.when_published(lambda: self._laps.obeyed(self._cues_sent() > cues_sent))

    def _give(self, command: Command, sender: str) -> str:
        show = self._live.decided
        require_allowed(command.verb, [show.real_play.rules], self._listed)
        now = self._clock.now()
        # Counted for each question, so that a program may play a whole game at its own speed.
        button = command.words, len(show.game.played)
        if command.verb == "buzz" and not self._gate.admits(button, now, now, show):
            self.counts["bounced"] += 1
            return "ignored: a bouncing button"
        self._orders.give(command, Origin(sender))
        self.counts["obeyed"] += 1
        return printable(f"gave: {command}")

    def _cues_sent(self) -> int:
        return sum(desk.cues_sent for desk in self._desks)
