"""The order in which the controller takes batches. The intake only notes them, so that no timing decides it."""

import asyncio
from unittest.mock import MagicMock

from showctl.controller.crowd.batches import MAX_WAITING_BATCHES, Batches
from showctl.protocol.crowd_wire import Batch, Join, key_of
from showctl.protocol.roles import CROWD_ROLES

LOCAL_BATCHES = 3


def test_local_phones_take_turns_with_a_relay_that_floods_the_controller():
    taken, all_taken, intake, alarms = [], asyncio.Event(), MagicMock(), MagicMock()
    live, log, peers, replies, news = (MagicMock() for _ in range(5))
    batches = Batches(live, log, peers, replies, intake, news, alarms, lambda: None)

    def send(role, count):
        peer = MagicMock()
        peer.viewer.role = role
        for number in range(1, count + 1):
            batches.receive(peer, Batch("0" * 16, number, 1, (Join(key_of(role), role),)))

    async def take(entries):
        taken.append(entries[0].name)
        if len(taken) == 1:
            send("relay", 2 * MAX_WAITING_BATCHES)
            send("crowd", LOCAL_BATCHES)
        await asyncio.sleep(0)
        if len(taken) == 1 + MAX_WAITING_BATCHES + LOCAL_BATCHES:
            all_taken.set()
        return [1]

    async def flood():
        workers = [asyncio.create_task(batches.work(role)) for role in CROWD_ROLES]
        send("relay", 1)
        await asyncio.wait_for(all_taken.wait(), 30)
        for worker in workers:
            worker.cancel()

    intake.take = take
    asyncio.run(flood())
    assert taken[: 2 * LOCAL_BATCHES] == ["relay", "crowd"] * LOCAL_BATCHES
    assert taken.count("relay") == 1 + MAX_WAITING_BATCHES
    alarms.fault.assert_not_called()
