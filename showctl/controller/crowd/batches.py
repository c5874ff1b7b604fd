"""Takes each worker's batches once and in order, and gives a receipt for each when the log has it."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from showctl.controller.alarms import Alarms
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.crowd.intake import Intake, Outcome
from showctl.controller.crowd.news import News
from showctl.controller.crowd.overtaken import OVERTAKEN, Overtaken
from showctl.controller.crowd.scenes import crowd_of
from showctl.controller.crowd.scores import guests_of
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.relay.withholding import receipt_for_relay
from showctl.controller.replies import Replies
from showctl.protocol.commands import Refusal
from showctl.protocol.crowd_wire import Batch, Receipt, Refused
from showctl.protocol.relay_link import MAX_RELAY_WORKERS
from showctl.protocol.roles import CROWD_ROLES, Role

MAX_WAITING_BATCHES = 200
"""From this machine's worker, and as many again from a relay."""
MAX_UNCONFIRMED_BATCHES = 64
"""Those that are saved, and whose receipts a worker says that it still needs. An honest one has a few."""
FAILED = Refused("That could not be saved. Try again.", "busy")


@dataclass
class LoggedBatch:
    number: int
    seq: int
    """The last record that it depends on."""
    outcomes: list[Outcome]


@dataclass(eq=False)
class WorkerBatches:
    name: str
    peer: Peer
    accepted: int = 0
    saved: int = 0
    """The numbers of the last that joined the queue, and of the last that is on the disk."""
    untold: deque[LoggedBatch] = field(default_factory=deque)
    told: dict[int, LoggedBatch] = field(default_factory=dict)
    """Kept until the worker shows that it has had their receipts."""


class Batches:
    def __init__(
        self,
        live: LiveShow,
        log: CommitQueue,
        peers: Peers,
        replies: Replies,
        intake: Intake,
        news: News,
        alarms: Alarms,
        on_logged: Callable[[], None],
    ) -> None:
        self._live, self._log, self._peers, self._replies = live, log, peers, replies
        self._intake, self._news, self._alarms, self._on_logged = intake, news, alarms, on_logged
        self._workers: dict[Role, dict[str, WorkerBatches]] = {role: {} for role in sorted(CROWD_ROLES)}
        """A relay's are apart, so that none can take a local worker's name. The longest silent comes first."""
        self.relay_guests: set[int] = set()
        """Those whom a relay has let in. After a restart, its workers look them all up again."""
        self._overtaken = Overtaken()
        self._queues = {role: asyncio.Queue[tuple[WorkerBatches, Batch]](MAX_WAITING_BATCHES) for role in CROWD_ROLES}
        self._turn = asyncio.Lock()
        """The queues take turns, so that a relay's flood never keeps local phones waiting."""

    def receive(self, peer: Peer, batch: Batch) -> None:
        """A batch that comes out of turn is dropped, and its worker sends it again."""
        workers, queue = self._workers[peer.viewer.role], self._queues[peer.viewer.role]
        worker = workers[batch.worker] = workers.pop(batch.worker, WorkerBatches(batch.worker, peer))
        if len(workers) > MAX_RELAY_WORKERS:
            del workers[next(iter(workers))]
        worker.peer = peer
        worker.accepted, worker.saved = max(worker.accepted, batch.oldest - 1), max(worker.saved, batch.oldest - 1)
        while worker.told and (first := next(iter(worker.told))) < batch.oldest:
            del worker.told[first]
        is_keeping_up = worker.saved - batch.oldest < MAX_UNCONFIRMED_BATCHES
        if batch.number in worker.told:
            self._send_receipt(worker, worker.told[batch.number])
        elif batch.number == worker.accepted + 1 and is_keeping_up and not queue.full():
            worker.accepted = batch.number
            queue.put_nowait((worker, batch))

    def forget(self, peer: Peer | None = None) -> None:
        """Drops what is known of that peer's workers, or of all. They send again whatever is not saved."""
        for role, workers in self._workers.items():
            self._workers[role] = {name: each for name, each in workers.items() if peer and each.peer is not peer}

    async def work(self, role: Role) -> None:
        while True:
            worker, batch = await self._queues[role].get()
            try:
                async with self._turn:
                    if self._workers[role].get(worker.name) is not worker:
                        continue
                    outcomes = await self._take(f"{role} {batch.worker}", batch)
            except Exception as error:
                if isinstance(error, Refusal) and not self._live.active:
                    continue
                self._alarms.fault("The crowd's answers could not be taken", error)
                outcomes = [FAILED] * len(batch.entries)
            worker.untold.append(LoggedBatch(batch.number, self._live.decided.seq, outcomes))
            self._on_logged()

    async def _take(self, worker: str, batch: Batch) -> list[Outcome]:
        overtaken, places = self._overtaken.places(worker, batch.entries), range(len(batch.entries))
        outcomes = iter(await self._intake.take([batch.entries[place] for place in places if place not in overtaken]))
        guests = crowd_of(self._live.decided).by_key
        self._overtaken.forget(entry.key for entry in batch.entries if entry.key not in guests)
        return [OVERTAKEN if place in overtaken else next(outcomes) for place in places]

    def send_receipts(self) -> None:
        """For each batch that has been published, and that a standby which is in step has too."""
        standby_has = self._replies.standby_has
        reached = min(self._live.show.seq, self._live.show.seq if standby_has is None else standby_has)
        for worker in [each for workers in self._workers.values() for each in workers.values()]:
            while worker.untold and worker.untold[0].seq <= reached:
                batch = worker.told[worker.untold[0].number] = worker.untold[0]
                worker.untold.popleft()
                self._send_receipt(worker, batch)

    def _send_receipt(self, worker: WorkerBatches, batch: LoggedBatch) -> None:
        while (following := worker.told.get(worker.saved + 1)) and self._log.is_durable(following.seq):
            worker.saved = following.number
        refusals = {place: each for place, each in enumerate(batch.outcomes) if isinstance(each, Refused)}
        joined = {place: each for place, each in enumerate(batch.outcomes) if isinstance(each, int)}
        guests = dict(zip(joined, guests_of(self._live.show, [*joined.values()], self._news.seats), strict=True))
        receipt = Receipt(self._news.whole.run, worker.name, batch.number, worker.saved, refusals, guests)
        if worker.peer.viewer.role == "relay":
            self.relay_guests.update(joined.values())
            receipt = receipt_for_relay(receipt)
        self._peers.send(worker.peer, receipt)
