"""A relay is not trusted: what its link lets through, and what the controller then takes."""

import zlib
from contextlib import closing

from msgspec import msgpack

from showctl.client.connection import ControllerConnection
from showctl.client.keys import crowd_credentials
from showctl.client.relay.access import keep_key
from showctl.client.relay.workers import MAX_MESSAGES_PER_SECOND, Workers
from showctl.controller.crowd.batches import MAX_UNCONFIRMED_BATCHES
from showctl.controller.crowd.overtaken import WORKERS_KEPT, Overtaken
from showctl.controller.relay.limits import RelayLimits
from showctl.protocol import codec
from showctl.protocol.crowd_wire import (
    Answer,
    Batch,
    CrowdFile,
    CrowdState,
    FileWanted,
    Join,
    Receipt,
    WorkerReport,
    key_of,
)
from showctl.protocol.messages import Hello, Order
from showctl.protocol.relay_link import MAX_RELAY_WORKERS, RelayAccess, RelayReport, RelayWanted, StateWanted
from showctl.protocol.relay_wire import LINK_WITHHELD, ClockAsked, Source, Up, pack
from tests.crowd.phones import LiveCrowd
from tests.crowd.test_advancing import SMALL
from tests.support import eventually

OWN, WORKER, GIL, IVY = Source("show", 1), "0" * 16, key_of("gil"), key_of("ivy")
ACCESS = RelayAccess("https://relay.invalid/K7M2QX", "0123456789ABCDEFGHJKMNPQRS")


def passed_on(*payloads):
    passed = []
    workers = Workers(passed.append, lambda message, worker: passed.append(message))
    for payload in payloads:
        workers.take(payload if isinstance(payload, bytes) else pack(Up(OWN, payload)), OWN)
    return workers, passed


def test_the_link_passes_on_only_a_crowds_own_messages():
    sound = Batch(WORKER, 1, 1, (Answer(GIL, "1", "Paris", 3.0),))
    _, passed = passed_on(
        Order("1", ("right",), "run", 0),
        Hello("producer"),
        RelayReport("", "Call this number"),
        b"not compressed",
        zlib.compress(msgpack.encode([OWN, {"type": "crowd-file-wanted", "name": "x", "more": "x" * 10**7}])),
        pack(Up(Source("another", 1), sound)),
        Batch(WORKER, 1, 1, (Answer(GIL, "1", "Paris", float("nan")),)),
        Batch(WORKER, 1, 1, (Join(GIL),) * 251),
        Batch(WORKER, 1, 1, (Join(GIL, "x" * 200, "x" * 22),) * 250),
        ClockAsked("all\r\nPUB", 0),
        sound,
    )
    assert passed == [sound]


def test_the_link_limits_the_workers_and_their_messages(monkeypatch):
    monkeypatch.setattr("showctl.rate_limits.monotonic", lambda: 0)
    monkeypatch.setattr("showctl.client.relay.workers.monotonic", lambda: 0)
    workers, passed = passed_on(*(WorkerReport(f"{number:016x}", 2**53, True) for number in range(5000)))
    assert passed == [StateWanted()] * 2 * MAX_MESSAGES_PER_SECOND
    assert workers.counted_in(RelayReport("")).workers == MAX_RELAY_WORKERS


def test_a_file_goes_once_however_many_workers_ask():
    workers, passed = passed_on(FileWanted("picture"), FileWanted("picture"))
    picture, missing = CrowdFile("picture", "image/webp", b"data"), CrowdFile("missing")
    assert [workers.needs(each) for each in (picture, picture, missing, missing)] == [True, False, True, True]
    workers.take(pack(Up(OWN, FileWanted("picture"))), OWN)
    assert len(passed) == 2


def test_the_controller_takes_a_few_entries_for_each_guest_at_once(monkeypatch):
    monkeypatch.setattr("showctl.rate_limits.monotonic", lambda: 0)
    limits, full = RelayLimits(15_000), Batch(WORKER, 1, 1, (Join(GIL),) * 250)
    assert 4 * 15_000 < 250 * sum(limits.admits(full) for _ in range(1000)) < 5 * 15_000


def test_an_answer_is_overtaken_however_many_workers_its_guest_has_met():
    overtaken, answer = Overtaken(), Answer(GIL, "1", "Paris", 3.0)
    for worker in range(WORKERS_KEPT + 2):
        assert not overtaken.places(str(worker), [Join(GIL), answer])
    assert overtaken.places("0", [answer]) == overtaken.places(str(WORKERS_KEPT), [answer]) == {0}


def receipt_for(batch, connection, heard):
    """Sends it until it has one, as a worker would."""

    def send():
        connection.post(batch)
        return [each for each in list(heard) if isinstance(each, Receipt) and each.number == batch.number]

    return eventually(send)[0]


def states(messages):
    return [each for each in list(messages) if isinstance(each, CrowdState)]


def seat_links(messages):
    guests = (guest for each in states(messages) for guest in each.guests)
    return [guest.seat.link for guest in guests if guest.seat and guest.seat.link]


def test_the_controller_keeps_a_relay_in_its_place(tmp_path):
    """The test stands in for the relay link, so it sees all that could cross to a relay."""
    keep_key(ACCESS)
    rig, heard, overheard = f'[crowd]\nrelay = "{ACCESS.link}"', [], []
    show = LiveCrowd(tmp_path, rig=rig, players=[], game=[{}, {"advance_best": 2}], **SMALL)
    link = ControllerConnection(Hello("relay"), lambda: crowd_credentials(show.port, "relay"), heard.append)
    worker = ControllerConnection(Hello("crowd"), lambda: crowd_credentials(show.port), overheard.append)

    def receipt(number, *entries, oldest=None):
        return receipt_for(Batch(WORKER, number, oldest or number, entries), link, heard)

    with closing(link), closing(worker), show:
        show.link = show.crew.sections["Crowd"].links["crowd-local"]
        eventually(lambda: RelayWanted(ACCESS) in heard and link.live and worker.live)
        assert "may not" in link.submit(["next"]).result().refusal
        assert "may not" in link.submit(["remove-relay"]).result().refusal
        assert not link.ask().result().summary

        # A local worker's name is no way to its batches or its receipts.
        receipt_for(Batch(WORKER, 1, 1, (Join(key_of("hal"), "Hal"),)), worker, overheard)
        assert receipt(1, Join(GIL, "Gil"), Join(IVY, "Ivy")).guests[0].name == "Gil"

        show.play("until pick; pick A1")
        response = show.producer.view.stage.card.response
        in_time = show.producer.view.time
        assert not receipt(2, Answer(GIL, "1", "No idea", 1e12)).refusals
        show.play("next; until pick; pick A2; next")
        assert receipt(3, Answer(GIL, "1", "Paris", -1e9), Answer(GIL, "1", "Rome", 1e9)).refusals.keys() == {0, 1}

        # Two questions on, and so close together that the second waits for its standings.
        for number, key in enumerate((GIL, IVY), 4):
            assert not receipt(number, Answer(key, "1", response, in_time)).refusals
        eventually(lambda: [each.guests for state in states(heard) for each in state.corrections] == [[2], [3]])
        assert [state.standings.scores for state in states(heard) if state.standings][-1] == [0, 0, 200, 200]

        assert not show.crew.sections["Crowd"].notice
        show.play("end-game; next; advance")
        assert eventually(lambda: show.crew.sections["Crowd"].notice).startswith("Gil and Ivy joined by the relay")
        assert eventually(lambda: seat_links(overheard))[0].startswith("http://127.0.0.1")
        assert {*eventually(lambda: seat_links(heard)), receipt(6, Join(GIL)).guests[0].seat.link} == {LINK_WITHHELD}
        assert b"127.0.0.1" not in codec.encode(heard)

        whole = sum(each.whole for each in states(heard))
        for _ in range(200):
            link.post(StateWanted())
        receipt(7)
        assert sum(each.whole for each in states(heard)) - whole < 50

        # A worker that never lets its receipts go gets no further.
        for number in range(8, last := 8 + MAX_UNCONFIRMED_BATCHES):
            receipt(number, oldest=7)
        link.post(Batch(WORKER, last, 7, (Join(key_of("jo"), "Jo"),)))
        assert not receipt(last).guests
        assert not any(isinstance(each, RelayWanted) for each in overheard)
