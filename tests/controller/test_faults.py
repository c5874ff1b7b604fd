"""A format that fails, on the real controller: the alarms, their tracebacks, and the views that still go out."""

import pytest

from showctl.controller.alarms import MAX_ALARM_CHARACTERS, MAX_ALARMS
from tests.support import PATIENCE, diagnostic_log, eventually, install_format

FAULTY = """
from msgspec import structs
from showctl.formats.jeopardy import Jeopardy

class Faulty(Jeopardy):
    def decide(self, game, command, chance):
        if command.verb == "end-round":
            raise ValueError("\\udcff " * 5000 if command.words == ("bytes",) else f"fault {command.words[0]}.")
        return super().decide(game, command, chance)

    def actions(self, game, viewer):
        if viewer.player == 1 and game.scores[1] == 1001:
            raise KeyError("Ana's buttons")
        return super().actions(game, viewer)

    def view(self, game, viewer):
        stage = super().view(game, viewer)
        if viewer.player == 1 and game.scores[1] == 1002:
            raise KeyError("Ana's stage")
        if viewer.player == 1 and game.scores[1] == 1003:
            return structs.replace(stage, heading=object())
        if (viewer.player == 1 and game.scores[1] == 1004) or (viewer.crew and game.scores[1] == 1005):
            return structs.replace(stage, heading=7)
        return stage
"""


@pytest.fixture
def show(live, tmp_path, monkeypatch):
    install_format(tmp_path, monkeypatch, FAULTY)
    return live(format="faulty").play("until pick")


def test_when_one_view_fails_every_view_still_follows_the_show(show):
    clients = [show.client(role) for role in ("player:Ana", "player:Ben", "audience", "host")]
    crew = show.listen()
    causes = ["Ana’s controls", "Ana's stage", "type object is unsupported", "player's view", "host's view"]
    for score, cause in enumerate(causes, 1001):
        show.play("clear-alarms")
        seq = show.producer.send("adjust Ana 1").seq
        ana, ben, audience, host = (each.wait_for(lambda view, seq=seq: view.seq >= seq, PATIENCE) for each in clients)
        eventually(lambda cause=cause: any(cause in alarm for alarm in crew.alarms))
        assert ben.stage.scores[0].score == audience.stage.scores[0].score == score
        assert [row.score for row in ana.stage.scores[:1]] == ([score] if score in (1001, 1005) else [])
    assert host.stage.prompt == "Undo the last step." and ("hold",) in [action.words for action in host.actions]
    show.play("undo")
    clients[-1].wait_for(lambda view: view.stage.board, PATIENCE)


def test_the_newest_alarm_always_shows_and_each_has_its_traceback(show):
    crew = show.listen()
    for number in range(MAX_ALARMS + 2):
        show.play(f"refuse end-round {number}")
    eventually(lambda: f"fault {number}." in crew.alarms[0] if crew.alarms else False)
    assert len(crew.alarms) == MAX_ALARMS and "fault 2." in crew.alarms[-1]
    show.play("refuse end-round bytes")
    eventually(lambda: "? ? ?" in crew.alarms[0])
    assert len(crew.alarms[0]) <= MAX_ALARM_CHARACTERS + 1
    eventually(lambda: diagnostic_log(f"controller-{show.port}").count('faulty.py", line 8, in decide') == number + 2)
