"""The worker's batches, over a connection that loses them."""

import asyncio

from consoles.crowd import outbox
from consoles.crowd.phone import MAX_UNREAD_BYTES, Phone
from showctl.protocol import codec
from showctl.protocol.base import MAX_MESSAGE_BYTES
from showctl.protocol.crowd_wire import MAX_TYPED_CHARACTERS, Answer, Receipt, key_of


class Posted(list):
    post = list.append


def test_the_longest_answers_fit_in_batches_that_are_sent_again_and_told_in_order(monkeypatch):
    monkeypatch.setattr(outbox, "RESEND_SECONDS", -1)
    answers = [Answer(key_of(str(number)), "1", "😀" * MAX_TYPED_CHARACTERS, number) for number in range(200)]
    posted, told = Posted(), []

    async def play():
        box = outbox.Outbox("worker", posted, lambda entries, _: told.extend(entries), None)
        for answer in answers:
            box.add(answer)
        box.open("run")
        first = list(posted)
        assert len(first) > 1 and max(len(codec.encode(each)) for each in first) <= MAX_MESSAGE_BYTES
        box.take(Receipt("run", "worker", 2, 2, {}, {}))
        box.take(Receipt("an earlier run", "worker", 1, 1, {}, {}))
        box.resend()
        assert not told and posted == first * 2
        for batch in first * 2:
            box.take(Receipt("run", "worker", batch.number, batch.number, {}, {}))
        box.resend()
        assert told == answers and posted == first * 2

    asyncio.run(play())


def test_a_phone_that_does_not_read_is_cut_off():
    async def play():
        accepted = asyncio.Queue()
        async with await asyncio.start_server(lambda _, writer: accepted.put_nowait(writer), "127.0.0.1") as server:
            _, idle = await asyncio.open_connection(*server.sockets[0].getsockname())
            phone = Phone((writer := await accepted.get()).transport)
            for _ in range(1000):
                phone.write(bytes(MAX_UNREAD_BYTES // 2))
            assert writer.is_closing()
            idle.close()

    asyncio.run(play())


def test_an_answer_does_not_wait_for_the_guests_to_be_looked_up_again():
    async def play():
        box = outbox.Outbox("worker", posted := Posted(), lambda *_: None, None)
        box.open("run")
        box.look_up(keys := [key_of(str(number)) for number in range(5000)])
        box.add(answer := Answer(keys[-1], "1", "Now", 0))
        assert posted[-1].entries == (answer,)
        for batch in posted:
            box.take(Receipt("run", "worker", batch.number, batch.number, {}, {}))
        assert [entry.key for batch in posted for entry in batch.entries if entry != answer] == keys

    asyncio.run(play())
