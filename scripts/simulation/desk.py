"""The lighting desk, and the promise that no stale cue reaches it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from showctl.controller.commit_queue import STALL_SECONDS
from showctl.devices.osc.wire import Osc, decode, encode
from showctl.engine.cues import cue_names
from simulation.history import BrokenPromise, Moment
from simulation.network import Network, VirtualUdp
from simulation.timeline import Host, Process

DESK_PORT, OSC_PORT = 8000, 9000
ENCORE_SECONDS = 0.4
"""The rig follows each `right` and `wrong` with a second message, which the sequencer holds for this long."""
HICCUP_SECONDS = 2.0
"""The show goes on through a shorter pause, and its cues are that much later."""
FREEZE_SECONDS = 3.0
"""After a longer one, a timer must be stopped even if it has time left."""
ASKING_SECONDS = 2.0
"""For this long after a freeze, a controller has no excuse for not asking its partner who is on air."""
LATE_SECONDS = STALL_SECONDS + 0.01


@dataclass
class Due:
    name: str
    at: float


class Desk:
    """It knows what was really decided and when, which no real desk does."""

    def __init__(self, network: Network, is_on_a_disk: Callable[[Moment], bool]) -> None:
        self._is_on_a_disk = is_on_a_disk
        self.look = ""
        self._network, self._timeline = network, network.timeline
        self.socket = VirtualUdp(network, DESK_PORT)
        self._due: defaultdict[Process, list[Due]] = defaultdict(list)
        self._stings: set[str] = set()
        self._known_epoch: defaultdict[Process, int] = defaultdict(int)
        self._takeovers: list[Moment] = []

    def send(self, host: Host, address: str, *arguments: str) -> None:
        self.socket.sendto(encode(Osc(address, arguments)), (host.address, OSC_PORT))

    def note_epoch(self, controller: Process, epoch: int) -> None:
        """A controller has been told of this epoch by somebody whom it must believe."""
        self._known_epoch[controller] = max(self._known_epoch[controller], epoch)

    def note_record(self, moment: Moment) -> None:
        self._stings.update(name for name, is_sting in cue_names(moment.show).items() if is_sting)
        assert moment.parent
        if moment.record.epoch > moment.parent.record.epoch:
            self._takeovers.append(moment)
        for cue in moment.record.cues:
            self._due[moment.process].append(Due(cue.name, moment.at))
            self._due[moment.process].append(Due(f"{cue.name}-again", moment.at + ENCORE_SECONDS))
        if moment.record.sender == "timer":
            check_timer(moment)

    def receive(self, sender: Process, packet: bytes, published: Moment) -> None:
        for message in decode(packet):
            name = message.address.removeprefix("/showctl/cue/")
            if name == message.address:
                continue
            self._check_sender(sender, name, published)
            if name.removesuffix("-again") in self._stings:
                self._check_due(sender, name, "sting")
                self._network.luck.counts["stings"] += 1
            else:
                if not (published.show.look and published.show.look.name == name):
                    self._check_due(sender, name, "look")
                self._network.luck.counts["looks"] += 1
                self.look = name

    def _check_sender(self, sender: Process, name: str, published: Moment) -> None:
        epoch, now = published.record.epoch, self._timeline.now
        if self._known_epoch[sender] > epoch:
            raise BrokenPromise(f"stale cue: {sender} sent '{name}' after it was told of a takeover")
        began, ended = sender.freezes[-1] if sender.freezes else (0, 0)
        if ended - began <= HICCUP_SECONDS or now - ended > ASKING_SECONDS:
            return
        # A takeover whose controller died before committing it cannot be learned of by asking.
        lost = [each for each in self._takeovers if not (each.process.alive or self._is_on_a_disk(each))]
        for takeover in self._takeovers:
            if takeover.record.epoch > epoch and takeover not in lost and began < takeover.at < ended - STALL_SECONDS:
                raise BrokenPromise(f"stale cue: {sender} sent '{name}' on waking, without asking about a takeover")

    def _check_due(self, sender: Process, name: str, kind: str) -> None:
        """Each cue of a record is sent once at most, by the controller that decided it, and at once."""
        now, waiting = self._timeline.now, self._due[sender]
        waiting[:] = [
            due for due in waiting if now - due.at <= LATE_SECONDS + _hiccups(sender, due.at - ENCORE_SECONDS)
        ]
        due = next((due for due in waiting if due.name == name and due.at <= now + 1e-6), None)
        if due is None:
            raise BrokenPromise(f"stale cue: {sender} sent the {kind} '{name}', which nothing recent called for")
        waiting.remove(due)


def check_timer(moment: Moment) -> None:
    """A timer runs out only once the room has really had its time, with the controller there throughout."""
    assert moment.parent
    timer, process = moment.parent.show.timer, moment.process
    started = moment.parent
    while started.parent and started.parent.show.timer == timer:
        started = started.parent
    if timer is None or started.process is not process or moment.at - started.at < timer.left - 0.002:
        raise BrokenPromise(f"stale cue: time ran out early, at {moment}")
    for began, ended in process.freezes:
        ran_out_meanwhile = ended - began > HICCUP_SECONDS and moment.at - ended < 1e-6
        if ended > started.at and (ended - began > FREEZE_SECONDS or ran_out_meanwhile):
            raise BrokenPromise(f"stale cue: a timer ran on through a freeze of {process}, and ran out at {moment}")


def _hiccups(process: Process, since: float) -> float:
    return sum(ended - began for began, ended in process.freezes if ended > since and ended - began <= HICCUP_SECONDS)
