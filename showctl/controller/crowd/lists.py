"""Answers the crew's requests for the crowd's answers and guests."""

import asyncio

from showctl.controller.alarms import Alarms
from showctl.controller.live_show import LiveShow
from showctl.controller.peers import Peer, Peers
from showctl.controller.service import Service
from showctl.engine.commands.declaration import NOT_HOST
from showctl.engine.crowd.groups import Grouping, absent_entrants
from showctl.engine.crowd.lists import crowd_list
from showctl.protocol.base import Message
from showctl.protocol.crowd_lists import AskCrowdList

PAUSE_SECONDS = 0.001


class CrowdLists(Service):
    """It groups one question at a time, and only one that has changed, so the stage never waits for long."""

    messages = (AskCrowdList,)

    def __init__(self, live: LiveShow, peers: Peers, alarms: Alarms) -> None:
        super().__init__(alarms)
        self._live, self._peers = live, peers
        self._groupings: dict[int, Grouping] = {}
        self._wanted: dict[Peer, AskCrowdList] = {}

    def receive(self, peer: Peer, message: Message) -> None:
        if peer.viewer.role in NOT_HOST and isinstance(message, AskCrowdList):
            self._wanted[peer] = message
            if not self.tasks.busy:
                self.tasks.spawn("The crowd could not be listed", self._answer())

    def left(self, peer: Peer) -> None:
        self._wanted.pop(peer, None)

    async def _answer(self) -> None:
        while self._wanted:
            await asyncio.sleep(PAUSE_SECONDS)
            requests, self._wanted, show = self._wanted, {}, self._live.show
            if (crowd := show.evening.crowd) is None:
                return
            absent, groupings = absent_entrants(crowd), {}
            for number, asked in crowd.questions.items():
                known = self._groupings.get(number)
                if known is None or known.asked is not asked or known.absent != absent:
                    known = Grouping(asked, absent)
                    await asyncio.sleep(PAUSE_SECONDS)
                groupings[number] = known
            self._groupings = groupings
            for peer, wanted in requests.items():
                self._peers.send(peer, crowd_list(show, wanted, groupings))
