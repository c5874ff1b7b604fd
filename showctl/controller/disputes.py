"""Answers the crew's questions about earlier clues, from the log."""

import asyncio
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from showctl.controller.peers import Peer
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

if TYPE_CHECKING:
    from showctl.controller.controller import Controller


class Disputes(Service):
    messages = (AskClues,)

    def __init__(self, controller: "Controller") -> None:
        super().__init__(controller)
        self._journal = Journal()
        self._asking: set[Peer] = set()

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.crew:
            self._asking.add(peer)
            if all(task.done() for task in self.tasks):
                self.spawn(self._answer())

    async def _answer(self) -> None:
        """One reading at a time, however often they ask."""
        controller = self.controller
        while self._asking:
            peers, self._asking = self._asking, set()
            with controller.guard("The clues' history could not be read"):
                unsaved = () if controller.settings.replay_speed else controller.log.waiting.copy()
                answer = await asyncio.to_thread(self._read, controller.show.seq, unsaved)
                for peer in peers:
                    controller.switchboard.send(peer, answer)

    def _read(self, wanted: int, unsaved: Sequence[Row]) -> CluesPlayed:
        """Goes on from the last record that it read, so that a long show costs no more than a short one."""
        if wanted < len(self._journal.entries):
            # A replay has gone back.
            self._journal = Journal()
        journal, reader = self._journal, LogReader(self.controller.settings.log_path)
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
