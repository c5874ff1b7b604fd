"""Keeps asking the controller for the page of the crowd's list that a console has open."""

from time import monotonic
from typing import Any

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from consoles.shell.operator import Operator
from showctl.protocol.base import Message
from showctl.protocol.crowd_lists import AskCrowdList, CrowdList

REFRESH_SECONDS = 0.5
UNANSWERED_SECONDS = 2.0


class ListFeed(QObject):
    arrived = Signal(object)

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.wanted = AskCrowdList(0, "none")
        self._source, self._due = operator.source, 0.0
        operator.ticked.connect(self._tick)
        operator.source.received.connect(self._receive)
        operator.source.answered.connect(lambda: self.ask())

    def ask(self, **changes: Any) -> None:
        """Only the latest request's list is taken, since an earlier one may have its rows in another order."""
        self.wanted = structs.replace(self.wanted, serial=self.wanted.serial + 1, **changes)
        if self._source.live:
            self._due = monotonic() + UNANSWERED_SECONDS
            self._source.post(self.wanted)

    def _tick(self) -> None:
        if monotonic() >= self._due:
            self.ask()

    def _receive(self, message: Message) -> None:
        if not (isinstance(message, CrowdList) and message.serial == self.wanted.serial):
            return
        self._due = monotonic() + REFRESH_SECONDS
        self.wanted = structs.replace(self.wanted, page=message.page, shown=tuple(row.id for row in message.rows))
        if message.questions:
            self.wanted = structs.replace(self.wanted, question=message.question, latest=message.latest)
        self.arrived.emit(message)
