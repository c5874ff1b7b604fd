"""Answers the crew's questions about earlier clues, from the log."""

import asyncio
from collections.abc import Sequence
from itertools import chain

from showctl.controller.alarms import Alarms
from showctl.controller.commit_queue import CommitQueue
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Service
from showctl.engine import fold
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.log.report.clues import clue_histories
from showctl.log.report.journal import Journal
from showctl.log.rows import from_row
from showctl.protocol.base import Message
from showctl.protocol.disputes import AskClues, CluesPlayed
from showctl.protocol.following import Row


class Disputes(Service):
    messages = (AskClues,)

    def __init__(self, live: LiveShow, log: CommitQueue, peers: Peers, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._log, self._peers = live, log, peers
        self._journal = Journal()
        self._asking: set[Peer] = set()

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.crew:
            self._asking.add(peer)
            if not self.tasks.busy:
                self.tasks.spawn("The clues' history could not be read", self._answer())

    async def _answer(self) -> None:
        """Reads the log once for all who are asking, however often they ask."""
        while self._asking:
            peers, self._asking = self._asking, set()
            answer = await asyncio.to_thread(self._read, self._live.show.seq, self._log.unsaved)
            for peer in peers:
                self._peers.send(peer, answer)

    def _read(self, wanted: int, unsaved: Sequence[Row]) -> CluesPlayed:
        """Goes on from the last record that it read, so that a long show costs no more than a short one."""
        if wanted < len(self._journal.entries):
            # A replay has gone back.
            self._journal = Journal()
        journal, reader = self._journal, LogReader(self._log.path)
        try:
            for row in chain(reader.rows(len(journal.entries)), unsaved):
                if row[0] > wanted:
                    break
                if row[0] == len(journal.entries) + 1:
                    record = from_row(row, journal.show.plan if journal.entries else None)
                    journal.add(record, fold.advance(journal.show, record) if journal.entries else fold.begin(record))
            trouble = reader.damage
        except Unusable as error:
            trouble = str(error)
        clues = clue_histories(journal, journal.show.play.number) if journal.entries else ()
        return CluesPlayed(len(journal.entries), tuple(clues), trouble)
