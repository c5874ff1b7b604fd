"""What a real controller tells, and when, on a disk that is slow or has stopped."""

import os
import sqlite3
from contextlib import closing
from itertools import pairwise
from time import perf_counter

import pytest

from showctl.log.reader import LogReader
from showctl.protocol.base import SILENCE_SECONDS
from showctl.protocol.buzzers import KEYBOARD
from showctl.protocol.messages import CuesFired, Heartbeat, Reply, Viewed
from tests.devices.osc.peers import desk_table
from tests.devices.osc.peers import peer as peer
from tests.support import PATIENCE, eventually

TELEVISION = {"rules": "tv", "options": {"daily_doubles": [0, 0], "buzz_seconds": 0, "response_seconds": 0}}
DISK = """
import os, sys, time
from pathlib import Path

if "showctl.controller" in sys.orig_argv:
    from showctl.controller import commit_queue
    from showctl.log.store import Store

    folder, append = Path(__file__).parent, Store.append
    {settings}

    def controlled_append(store, rows):
        if (folder / "slow").exists():
            time.sleep(0.3)
        while (folder / "stopped").exists():
            time.sleep(0.005)
        rows = list(rows)
        append(store, rows)
        with (folder / "commits").open("a") as commits:
            print(*(row[0] for row in rows), file=commits)

    def controlled_fsync(descriptor, fsync=os.fsync):
        while (folder / "stopped").exists():
            time.sleep(0.005)
        fsync(descriptor)

    Store.append, os.fsync = controlled_append, controlled_fsync
"""


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """Gives the next controller a disk that obeys the files `slow` and `stopped`, and lists its `commits`."""

    def install(**constants):
        (folder := tmp_path / "disk").mkdir()
        settings = "; ".join(f"commit_queue.{name} = {value}" for name, value in constants.items())
        (folder / "sitecustomize.py").write_text(DISK.format(settings=settings))
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        return folder

    return install


def after_two_heartbeats(listener):
    """By then the controller has handled whatever this listener sent before."""
    count = len(listener.of(Heartbeat))
    eventually(lambda: len(listener.of(Heartbeat)) >= count + 2)


def test_early_presses_on_a_slow_disk_stop_neither_the_heartbeats_nor_the_next_command(live, disk):
    folder = disk()
    show = live(**TELEVISION).play("until pick; pick A1")
    host, before = show.listen("host"), show.state().seq
    (folder / "slow").touch()
    for number, key in enumerate("123123"):
        # Far enough apart not to be a bounce.
        host.link.press(KEYBOARD, [key], perf_counter() - 0.02 * (6 - number))
    reply = host.link.submit(["arm"]).result()
    assert not reply.refusal and reply.seq == before + 7 and host.link.view.armed
    after_two_heartbeats(host)
    assert max(later.time - beat.time for beat, later in pairwise(host.of(Heartbeat))) < SILENCE_SECONDS
    show.stop()
    assert LogReader(show.log).show().armed
    commits = (folder / "commits").read_text().splitlines()
    assert sum(int(commit.split()[0]) > before for commit in commits) < 7


def test_nothing_is_told_before_it_is_committed_and_then_all_of_it_in_order(live, disk, peer):
    folder, desk = disk(STALL_SECONDS=600), peer()
    show = live(rig=desk_table(desk, keys="feedback = true"), **TELEVISION).play("until pick; pick A1; arm")
    crew, picture, before = show.listen(), show.listen("output"), show.state().seq
    desk.take("/showctl/cue/armed")
    (folder / "stopped").touch()
    orders = [crew.link.submit(line.split()) for line in ("buzz Ben", "right", "right", "rename Cy Zed", "lock")]
    summary = crew.link.ask()
    after_two_heartbeats(crew)
    late = show.listen("host")
    after_two_heartbeats(late)

    assert not any(each.done() for each in (*orders, summary))
    assert crew.link.view.seq == picture.link.view.seq == late.link.view.seq == before
    assert not picture.of(CuesFired) and "Zed" not in str(late.messages + crew.messages)
    assert "/cue/" not in str(desk.messages) and "200" not in str(desk.messages)

    (folder / "stopped").unlink()
    replies = [order.result() for order in orders]
    assert [(bool(reply.refusal), reply.durable) for reply in replies] == [(number == 2, True) for number in range(5)]
    assert summary.result().summary.scores == {"Ana": 0, "Ben": 200, "Zed": 0}
    cues = [address for address, *_ in desk.take("/showctl/cue/right") if "/cue/" in address]
    assert cues == ["/showctl/cue/buzz", "/showctl/cue/right"]
    seen = 0
    for message in list(crew.messages):
        seen = message.view.seq if isinstance(message, Viewed) else seen
        assert not isinstance(message, Reply) or message.seq <= seen


def test_a_race_and_a_timer_do_not_wait_for_the_disk(live, disk):
    folder = disk(STALL_SECONDS=600)
    options = TELEVISION["options"] | {"response_seconds": 0.05}
    show = live(rules="tv", options=options).play("until pick; pick A1")
    crew = show.listen()
    (folder / "stopped").touch()
    crew.link.submit(["arm"])
    crew.link.submit(["buzz", "Ben"])
    after_two_heartbeats(crew)
    after_two_heartbeats(crew)
    stopped_until = crew.link.heartbeat.time
    (folder / "stopped").unlink()
    show.state()
    *_, (race, _), (expiry, _) = LogReader(show.log).shows()
    assert (race.command, expiry.sender) == ("buzz Ben", "timer") and expiry.time < stopped_until


def test_a_stalled_disk_is_given_up_on_under_an_alarm_until_it_catches_up(live):
    show = live()
    crew = show.listen()
    with closing(sqlite3.connect(show.log, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        for total in (1005, 1010):
            assert not crew.link.submit(["adjust", "Ana", "5"]).result().durable
            assert crew.link.view.stage.scores[0].score == total and "NOT BEING SAVED" in crew.alarms[0]
    eventually(lambda: not crew.alarms)
    assert show.producer.send("adjust Ana 5").durable
    show.kill()
    assert LogReader(show.log).show().game.scores[1] == 1015


def test_saving_the_links_does_not_wait_for_a_stopped_disk(live, disk):
    folder = disk()
    show = live()
    crew = show.listen()
    (folder / "stopped").touch()
    assert not crew.link.submit(["revoke", "audience"]).result().durable
    after_two_heartbeats(crew)
    (folder / "stopped").unlink()


def test_closing_answers_and_cues_what_was_decided(live, disk, peer):
    folder, desk = disk(), peer()
    show = live(rig=desk_table(desk))
    crew = show.listen()
    (folder / "slow").touch()
    orders = [crew.link.submit(["fire", name]) for name in ("start", "end")]
    orders[0].result()
    show.stop()
    assert not orders[1].result().refusal and desk.take("/showctl/cue/end")
    assert LogReader(show.log).show().seq == orders[1].result().seq


@pytest.fixture
def writing(live, disk):
    def start(**constants):
        folder = disk(**constants)
        show = live(rules="tv", options={"daily_doubles": [0, 0], "final_seconds": 600})
        show.play(
            "until pick; adjust Ana 9; adjust Ben 9; to-final; until wager; wager Ana 1; wager Ben 1; until write"
        )
        return show, folder

    return start


def test_drafts_share_a_commit_and_any_other_record_flushes_them(writing):
    show, folder = writing(DRAFT_SECONDS=600)
    ana = show.listen("player:Ana")
    first = ana.link.submit(["write", "Ana", "P"]).result()
    views = len(ana.of(Viewed))
    drafts = [ana.link.submit(["write", "Ana", "Paris"[:length]]) for length in range(2, 6)]
    after_two_heartbeats(ana)
    assert first.durable and not any(draft.done() for draft in drafts)
    pens_down = show.producer.send("next")
    assert all(draft.result().durable and not draft.result().refusal for draft in drafts)
    assert (folder / "commits").read_text().splitlines()[-1].split() == [str(first.seq + n) for n in range(1, 6)]
    assert [each.view.seq for each in ana.of(Viewed)[views:]] == [pens_down.seq]
    assert "Paris" in [answer.text for answer in show.producer.view.stage.answers]
    assert ana.link.submit(["write", "Ana", "Rome"]).result().refusal


def test_a_draft_is_sent_only_to_those_who_see_it_and_the_rest_catch_up(writing):
    show, _ = writing()
    ana, ben, host = show.client("player:Ana"), show.listen("player:Ben"), show.client("host")
    seqs = [ana.send(["write", "Ana", text]).seq for text in ("P", "Pa", "Par", "Pari", "Paris", "Paris")]
    assert ana.view.seq == seqs[-1]
    assert host.wait_for(lambda view: view.seq == seqs[-1], PATIENCE).stage.answers[0].text == "Paris"
    eventually(lambda: ben.link.view.seq == seqs[-1])
    assert not set(seqs[1:-1]) <= {each.view.seq for each in ben.of(Viewed)}
