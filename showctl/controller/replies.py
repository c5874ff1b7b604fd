"""Remembers how each order ended, and replies once its sender may know."""

from collections import OrderedDict
from collections.abc import Iterable
from functools import partial

from showctl.controller.clock import ShowClock
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.signals import Signal
from showctl.controller.view_sender import ViewSender
from showctl.engine.records import Record
from showctl.log.recovery import COMMAND_IDS_KEPT
from showctl.protocol.messages import Reply


class Replies:
    def __init__(self, live: LiveShow, log: CommitQueue, peers: Peers, views: ViewSender, clock: ShowClock) -> None:
        self._live, self._log, self._peers, self._views, self._clock = live, log, peers, views, clock
        self._answers: OrderedDict[str, int | str] = OrderedDict()
        """The published record that each id made, or why it was refused."""
        self._open: dict[str, Peer] = {}
        """Who waits for each reply."""
        self.standby_has: int | None = None
        """The last record of a standby that is in step."""
        self.standby_moved: Signal[[]] = Signal()

    def expect(self, order_id: str, peer: Peer) -> bool:
        """Notes who waits for this order, and says whether it is new. One that has ended is answered again."""
        is_new = order_id not in self._open and order_id not in self._answers
        self._open[order_id] = peer
        if order_id in self._answers:
            self._reply(order_id)
        return is_new

    def accept(self, order_id: str, seq: int) -> None:
        self._remember(order_id, seq)
        self._reply(order_id)

    def accept_records(self, records: Iterable[Record]) -> None:
        for record in records:
            for order_id in record.ids:
                self.accept(order_id, record.seq)

    def refuse(self, order_id: str, reason: str) -> None:
        """Replies once the state that the refusal was judged by is published."""
        self._live.when_published(partial(self._refuse_now, order_id, reason))

    def refuse_undecided(self, reason: str) -> None:
        """Refuses every open order that has no record."""
        for order_id in list(self._open):
            self.refuse(order_id, reason)

    def refuse_unpublished(self, reason: str) -> None:
        """Refuses every open order whose record nobody has been told of."""
        for order_id in list(self._open):
            self._refuse_now(order_id, reason)

    def answer_with_summary(self, ask_id: str, peer: Peer) -> None:
        def answer() -> None:
            self._send(peer, Reply(ask_id, seq=self._live.show.seq, summary=self._live.views.summary()))

        self._live.when_published(answer)

    def await_standby(self, confirmed: int | None) -> None:
        """Holds back the replies for later records than this. With None, nothing is held."""
        self.standby_has = confirmed
        self.standby_moved.emit()
        for order_id in [each for each in self._open if each in self._answers]:
            self._reply(order_id)

    def replace_answers(self, answered: dict[str, int]) -> None:
        self._answers = OrderedDict(list(answered.items())[-COMMAND_IDS_KEPT:])

    def _refuse_now(self, order_id: str, reason: str) -> None:
        if order_id not in self._answers:
            self._remember(order_id, reason)
        self._reply(order_id)

    def _remember(self, order_id: str, answer: int | str) -> None:
        self._answers[order_id] = answer
        if len(self._answers) > COMMAND_IDS_KEPT:
            self._answers.popitem(last=False)

    def _reply(self, order_id: str) -> None:
        answer, standby_has = self._answers[order_id], self.standby_has
        if isinstance(answer, str):
            reply = Reply(order_id, answer, self._live.show.seq)
        elif standby_has is not None and standby_has < answer:
            return
        else:
            reply = Reply(order_id, "", answer, self._log.is_durable(answer), confirmed=standby_has is not None)
        if peer := self._open.pop(order_id, None):
            self._send(peer, reply)

    def _send(self, peer: Peer, reply: Reply) -> None:
        """Sends the view first, so that whoever has a reply can see what it did."""
        self._views.bring_up_to_date(peer)
        self._peers.send(peer, reply)
        peer.replied = self._clock.now()
