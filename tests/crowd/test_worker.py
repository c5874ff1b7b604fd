"""Phones, a real worker and a real controller."""

import io
import json
from contextlib import closing

import aiohttp
import pytest
from PIL import Image

from showctl.client.connection import ControllerConnection
from showctl.client.keys import crowd_credentials
from showctl.engine.crowd.state import numbers
from showctl.log.reader import LogReader
from showctl.protocol import codec
from showctl.protocol.crowd_wire import Answer, Batch, CrowdState, Receipt, key_of
from showctl.protocol.messages import Hello, Rejected
from tests.controller.test_commits import disk as disk
from tests.crowd.phones import LiveCrowd
from tests.support import SCENARIOS, LiveShow, eventually, showctl

TABLES = ["Red", {"name": "Blue & Co", "size": 1, "code": "77"}]


def sheet_with_a_picture(folder):
    Image.new("RGB", (3000, 1500), "teal").save(folder / "Response 1-A1.jpg")
    header, first, *rows = (SCENARIOS / "board.csv").read_text().splitlines()
    return "\n".join([f"{header},media", f"{first},Response 1-A1.jpg", *rows])


def test_guests_play_a_game_and_learn_nothing_early(tmp_path):
    with LiveCrowd(tmp_path, {"teams": TABLES, "limit": 3}, questions=sheet_with_a_picture(tmp_path)) as show:
        heard = []
        worker = ControllerConnection(Hello("crowd"), lambda: crowd_credentials(show.port), heard.append)
        eventually(lambda: worker.live)
        gil = show.phone().send("hello")
        assert gil.next("show")["teams"][1] == {"name": "Blue & Co", "needs_code": True}
        assert "code" in gil.send("join", name="Gil", team="Blue & Co").next("refused")["reason"]
        joined = gil.send("join", name="Ana", team="Blue & Co", code="77").next("joined")
        assert (joined["name"], joined["score"]) == ("Ana 2", 0)
        hal, ivy, late = show.guest("Hal", team="Red"), show.guest("Ivy", team="Red"), show.phone().send("hello")
        assert late.next("door", state="full")["full_teams"] == ["Blue & Co"]
        assert "full" in late.send("join", name="Jo", team="Red").next("refused")["reason"]

        show.play("until pick; pick A1")
        question = gil.next("question", text="Clue 1-A1", choices=[], value=200)
        # On a busy machine, the worker stops waiting before the small copy has been made.
        eventually(lambda: show.get(question["picture"])[0] == 200)
        assert Image.open(io.BytesIO(show.get(question["picture"])[1])).size == (900, 450)
        gil.send("answer", id=question["id"], text="What is response 1-a1?").next("saved")
        hal.send("answer", id=question["id"], text="No idea").next("saved", text="No idea")
        eventually(lambda: show.crew.link.view.crowd.answered == 2)
        assert show.crew.link.view.crowd.link == show.link
        show.play("arm; buzz Ana")
        ivy.next("closed")
        ivy.send("answer", id=question["id"], text="Late").next("refused", id=question["id"])
        assert "may not" in worker.submit(["right"]).result().refusal
        assert not worker.ask().result().summary
        worker.close()
        assert any(isinstance(each, CrowdState) and each.scene for each in heard)
        assert b"Response" not in b"".join(map(codec.encode, heard)) and "Response" not in str(ivy.messages)

        show.play("right")
        gil.next("result", right=True, score=200, rank=1, response="Response 1-A1", team_rank=1)
        hal.next("result", right=False, score=0, rank=2)
        ivy.next("result", right=None, score=0, rank=2)
        show.play("next; pick A2")
        hal.send("answer", id=hal.next("question", value=400)["id"], text="Response 1-A2").next("saved", id="2")
        assert show.get(question["picture"])[0] == 404
        show.play("pass; next")
        gil.next("result", id="2", right=None, score=200, rank=2)
        show.play("void 1 A1")
        gil.next("result", id="1", response="", score=0)

        show.play("adjust Ana 500; to-final; until wager")
        wagers = hal.next("wagering")
        assert "wager" in hal.send("wager", id=wagers["id"], amount=wagers["limit"] + 1).next("refused")["reason"]
        hal.send("wager", id=wagers["id"], amount=wagers["limit"]).next("saved", amount=wagers["limit"])
        again = show.phone().send("join", token=hal.token).next("joined", name="Hal", score=400)
        assert again["wager"]["amount"] == wagers["limit"] and wagers["heading"]
        links = json.loads(showctl("links", "--tables", "--json", "--port", show.port).stdout)
        assert links["Blue & Co"] == f"{show.link}?team=Blue%20%26%20Co&code=77"
        assert not show.crew.alarms


def test_the_worker_serves_nothing_of_the_crews_and_cuts_off_only_the_phone_at_fault(tmp_path):
    with LiveCrowd(tmp_path, {"teams": ["Red"], "team_score": "shared"}) as show:
        gil, hal = show.guest("Gil", team="Red"), show.guest("Hal", team="Red")
        code, host_link = show.link.rpartition("/")[2], show.crew.sections["Tablets and phones"].links["host"]
        assert show.get(f"/{code.lower()}")[0] == 200
        others = ("/", "/WRONG", "/pages/index.html", "/pages/crew/page.js", "/pages/guest/%2e%2e/main.js")
        assert {show.get(path)[0] for path in (*others, "/" + host_link.rpartition("/")[2])} == {404}
        with pytest.raises(aiohttp.WSServerHandshakeError):
            show.phone(Origin="http://elsewhere.invalid")
        heard = []
        impostor = ControllerConnection(Hello("host"), lambda: crowd_credentials(show.port), heard.append)
        assert isinstance(eventually(lambda: heard)[0], Rejected)
        impostor.close()

        show.play("until pick; pick A1")
        for text in ("[", "[]", '{"type": "answer", "id": 1}', '{"type": "join", "name": "\\ud800"}'):
            hal.send_text(text).next("refused", cause="malformed")
        hal.send("dance").send("answer", id="99", text="x").next("refused", id="99")
        show.phone().send("join", token="of another show").next("refused", cause="unknown")
        large, flooding = show.phone().send("ping", padding="x" * 10_000), show.guest("Flo", team="Red")
        with pytest.raises(ConnectionError):
            for _ in range(100_000):
                flooding.send("ping")
        eventually(lambda: large.is_closed and flooding.is_closed)
        hal.send("answer", id="1", text="Ours", colour="red").next("saved")
        gil.next("shared", id="1", text="Ours", by="Hal")


def test_a_question_that_a_reload_moves_does_not_open_again(tmp_path):
    sheet = (SCENARIOS / "board.csv").read_text()
    with LiveCrowd(tmp_path, questions=sheet) as show:
        gil = show.guest("Gil")
        show.play("until pick; pick A1; pass; undo; undo")
        moved = sheet.replace("1-A1", "@").replace("1-A2", "1-A1").replace("@", "1-A2")
        next(tmp_path.rglob("*.csv")).write_text(moved)
        show.play("reload; pick A2; pass; next; pick A1")
        gil.next("question", id="2", text="Clue 1-A2")
        assert [each["text"] for each in gil.of("question")] == ["Clue 1-A1", "Clue 1-A2"]


def test_saved_means_on_the_disk_and_survives_a_kill_of_either_side(tmp_path, disk):
    folder = disk(STALL_SECONDS=0.05)
    with LiveCrowd(tmp_path / "show") as show:
        gil, hal = show.guest("Gil"), show.guest("Hal")
        show.play("until pick; pick A1")
        eventually(lambda: show.producer.send("fire start").durable)
        (folder / "stopped").touch()
        gil.send("answer", id="1", text="Response 1-A1").next("received")
        assert not gil.of("saved")
        (folder / "stopped").unlink()
        gil.next("saved", text="Response 1-A1")

        (folder / "stopped").touch()
        hal.send("answer", id="1", text="Response 1-A1").next("received")
        show.kill()
        (folder / "stopped").unlink()
        show.start(restarted=True)
        hal.next("saved")
        assert len(hal.of("joined")) == len(hal.of("question")) == 1

        show.worker.kill()
        show.worker.wait()
        show.start_worker()
        gil = show.phone().send("join", token=gil.token)
        assert gil.next("joined", name="Gil")["answer"]["text"] == "Response 1-A1"
        gil.next("question", id="1")
        show.play("resume; pass")
        gil.next("result", right=True, score=200)
        crowd = LogReader(show.log).show().evening.crowd
        assert (crowd.joined, sum(map(bool, numbers(crowd.asked[0].given)))) == (2, 2)


def test_a_takeover_keeps_the_link_the_guests_and_their_answers(tmp_path):
    with LiveCrowd(tmp_path / "primary") as show:
        standby = LiveShow(tmp_path / "standby")
        try:
            standby.start(primary_port=show.port).start_part("consoles.crowd")
            gil, hal = show.guest("Gil").send("hello"), show.guest("Hal")
            show.play("until pick; pick A1")
            eventually(lambda: show.producer.send("fire start").confirmed)
            other = eventually(lambda: [each for told in gil.of("show") for each in told["origins"][1:]])[0]
            gil.send("answer", id="1", text="Response 1-A1").next("saved")
            eventually(lambda: show.producer.send("fire start").confirmed)
            show.kill()
            gil.next("status", reachable=False)
            hal.send("answer", id="1", text="Response 1-A1")
            standby.play("take-over")
            hal.next("saved")
            moved = show.phone(f"{other}/{show.link.rpartition('/')[2]}", Origin=show.link.rpartition("/")[0])
            moved.send("join", token=gil.token).next("joined", name="Gil")
            standby.play("resume; pass")
            assert [each.next("result")["score"] for each in (gil, hal, moved)] == [200] * 3
        finally:
            standby.close()


@pytest.mark.parametrize("held_comes", ["first", "last"])
def test_an_answer_that_another_worker_held_does_not_replace_a_newer_one(held_comes, tmp_path):
    with LiveCrowd(tmp_path) as show:
        gil, heard = show.guest("Gil"), []
        show.play("until pick; pick A1")
        held = Batch("held", 1, 1, (Answer(key_of(gil.token), "1", "Earlier", 0),))
        connection = ControllerConnection(Hello("crowd"), lambda: crowd_credentials(show.port), heard.append)
        with closing(connection):
            if held_comes == "last":
                gil.send("answer", id="1", text="Response 1-A1").next("saved")
            eventually(lambda: connection.post(held) or any(isinstance(each, Receipt) for each in list(heard)))
            if held_comes == "first":
                gil.send("answer", id="1", text="Response 1-A1").next("saved")
        show.play("pass")
        assert gil.next("result")["score"] == 200
