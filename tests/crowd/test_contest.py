"""Jeopardy! with everybody as contestants."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from showctl.content.editing.order.previewing import OrderPreview
from showctl.content.printed_games import printed_games
from showctl.content.shows.show import read_show
from showctl.engine.crowd.events import GroupRuled, GuestChanged
from showctl.engine.crowd.simulation import CrowdRehearsal
from showctl.engine.lead_in import LeadIn
from showctl.engine.order import running_order
from showctl.engine.views import Views
from showctl.log import snapshots
from showctl.log.report.writing import write_report
from showctl.protocol.commands import Refusal
from showctl.protocol.cues import Cue
from showctl.protocol.roles import AUDIENCE
from tests.crowd.room import PLAIN, Room
from tests.log.report.support import log_of, results_of_log
from tests.support import write_show

TABLES = {"Gil": "Owls", "Hal": "Owls", "Ivy": "Foxes"}


def tables(crowd=(), **keys):
    return Room(TABLES, {"teams": ["Owls", "Foxes", "Empty"], **dict(crowd)}, players=[], **keys)


def clue(room, cell, **answers):
    """Each named guest gives that text, or the response for None."""
    room.play(f"until pick; pick {cell}")
    for name, text in answers.items():
        assert room.answer(name, text) == ""
    return room.play("next")


def errors(tmp_path, **keys):
    return [each.message for each in read_show(write_show(tmp_path, **keys)).problems if each.level == "error"]


@pytest.mark.parametrize("rules", ["home", "tv"])
def test_tables_play_from_the_titles_to_the_winner(rules):
    room = tables({"play": "final"}, rules=rules, options={})
    room.play("until pick")
    assert not room.show.game.daily_doubles
    assert {"roll", "control", "arm", "buzz", "add-player", "practice"}.isdisjoint(room.state().offered)
    room.play("pick A1").answer("Gil")
    room.answer("Ivy")
    assert room.view().stage.prompt == "Read the clue. The room has 2 of 3 answers in."
    assert room.state().scores == {"Owls": 0, "Foxes": 0}
    assert not room.view("audience").stage.card.response
    room.answer("Hal", "a guess")
    assert room.view().stage.prompt == "All the answers are in."
    room.play("next; expect score Owls 100; expect score Foxes 200")
    assert room.view("audience").stage.result.text == "2 of 3 right"

    stage = room.play("next; end-round").view("audience").stage
    assert stage.banner.kind == "standings"
    assert [(each.place, each.name, each.score) for each in stage.scores] == [(1, "Foxes", 200), (2, "Owls", 100)]
    room.play("to-final; next")
    assert room.answer("Gil", "2000") == room.answer("Ivy", "200") == ""
    room.play("next").answer("Gil")
    room.play("until end; expect winners Owls; expect score Owls 1100; expect score Foxes 0")
    assert room.state().format == "jeopardy"
    assert room.view("audience").stage.banner.title == "Owls"
    assert room.view("host").stage.prompt == "Congratulate Owls!"
    assert room.records[-1].step == "Game won by Owls"
    assert Cue("winner", True, player="Owls", score=1100) in room.records[-1].cues


@pytest.mark.parametrize(("host_reveals", "phase"), [(True, "time-up"), (False, "closed")])
def test_the_clock_closes_a_clue_and_waits_through_a_hold(host_reveals, phase):
    room = tables(options=PLAIN | {"host_reveals_response": host_reveals})
    room.play("until pick; pick A1; wait 10; hold; wait 60; resume; wait 4")
    assert room.view("audience").timer.remaining(room.now()) == pytest.approx(1)
    assert room.answer("Ivy") == ""
    room.play("wait 2")
    assert (room.state().phase, room.records[-1].cues[0].name) == (phase, "time-up")
    assert room.answer("Gil") == "Answers are closed"
    assert room.state().scores["Foxes"] == (0 if host_reveals else 200)


def test_undo_takes_the_points_back_and_tells_the_host_that_answers_stay_closed():
    room = clue(tables(), "A1", Ivy=None).play("undo; expect score Foxes 0")
    assert "cannot open again" in room.view().stage.prompt
    assert room.view().timer is None
    room.play("next; expect score Foxes 200")


def test_a_swapped_clue_is_asked_afresh():
    room = tables(options=PLAIN | {"categories": 2}).play("until pick; pick A1")
    room.answer("Ivy")
    room.play("swap A1")
    assert room.answer("Gil") == ""
    room.play("next; expect score Foxes 0; expect score Owls 100")


def test_the_winner_follows_corrections_but_not_latecomers():
    room = clue(tables(), "A1", Gil=None, Hal=None, Ivy="close enough")
    clue(room, "B1", Gil=None, Hal=None, Ivy=None).play("end-game; expect winners Owls")
    for number in range(5):
        room.join(f"Late {number}", "Owls")
    room.play("expect score Owls 400")
    room.note(GroupRuled(1, room.crowd.asked[0].answers[-1].group, True)).play("expect winners Owls Foxes")
    banner = room.view("audience").stage.banner
    assert (banner.title, banner.subtitle) == ("Owls and Foxes", "Joint winners")
    room.play("void 1 A1; void 1 B1; expect winners none")
    assert room.view("audience").stage.banner.title == "No winner"


def test_without_teams_guests_win_singly_and_a_hidden_name_stays_off_the_air():
    names = [f"Guest of {letter}" for letter in "ABCDEF"]
    room = clue(Room(names, players=[]), "A1", **dict.fromkeys(names))
    room.note(GuestChanged(1, type(room.crowd.guest(1))(names[0], "key 0", hidden=True))).play("end-game")
    assert room.view("audience").stage.banner.title == "Guest 1, Guest of B, Guest of C and 3 others"
    assert len(room.state().winners) == 6


def test_500_tables_are_rehearsed_to_the_end_and_survive_a_snapshot(tmp_path):
    crowd = {"teams": [f"Table {number}" for number in range(1, 501)], "team_score": "shared"}
    options = {"categories": 2, "values": [[100, 200]]}
    plan = read_show(write_show(tmp_path, players=[], crowd=crowd, options=options)).plan
    rehearsal = CrowdRehearsal(plan, 500)
    rehearsal.simulate(Random(1))
    state = rehearsal.state()
    assert (state.over, len(state.scores)) == (True, 500)
    assert state.scores[state.winners[0]] == max(state.scores.values()) > 0
    restored = snapshots.unpack([snapshots.pack(rehearsal.show, 0)])
    assert Views(restored.but(evening=restored.evening.but(plan=plan))).summary() == state


@pytest.mark.parametrize("slot", ["2 B3", "final", "spare 1"])
def test_the_editor_previews_any_clue(slot):
    show = tables(options={"categories": 3}).show
    preview = LeadIn(show.plan, show.game.questions[slot], slot)
    preview.to_reveal()
    assert Views(preview.show).view(AUDIENCE).stage.card.response == show.game.questions[slot].response


def test_the_slides_describe_the_game_that_is_played():
    room = tables(before=["players", "rules"])
    slide = room.view("audience").slide
    assert ([row.text for row in slide.rows], slide.text) == (["Owls", "Foxes"], "3 playing, at 2 tables")
    rules = " ".join(row.text for row in room.play("next").view("audience").slide.rows)
    assert "15 seconds" in rules
    assert "average" in rules
    assert "buzz" not in rules
    clue(room, "A1", Ivy=None).play("end-game; slide winners")
    assert [(row.text, row.amount) for row in room.view("audience").slide.rows] == [("Foxes", "$200")]


@pytest.mark.parametrize("command", ["add-player Zoe", "buzz Gil", "replace-player 1 Zoe"])
def test_commands_for_seats_say_that_there_are_none(command):
    with pytest.raises(Refusal, match="no seated players"):
        tables().send(command)


def test_a_game_that_the_crowd_cannot_play_is_refused(tmp_path):
    assert "needs seated players" in errors(tmp_path, format="fifth-grader", players=[], crowd={})[0]
    assert "1 to 12 players" in errors(tmp_path, players=[])[0]
    assert "needs a [crowd]" in errors(tmp_path, game=[{}, {"advance_best": 2}])[0]
    assert "A team is also called" in errors(tmp_path, crowd={"teams": ["ana"]})[0]


def test_reports_and_cards_have_the_leaderboard(tmp_path):
    room = clue(tables(), "A1", Gil=None, Hal="a guess", Ivy=None)
    [printed] = printed_games(room.show.plan, room.show)
    assert printed.leaderboard == {"Foxes": 200, "Owls": 100}
    log = log_of(room.play("end-game"), tmp_path)
    for ending in ("html", "xlsx", "jsonl"):
        write_report(log, tmp_path / f"report.{ending}")
    rows = [json.loads(line) for line in (tmp_path / "report.jsonl").read_text().splitlines()]
    columns = ("place", "player", "score", "right_responses", "wrong_responses", "winner")
    assert [tuple(map(row.get, columns)) for row in rows if row["kind"] == "standing"] == [
        (1, "Foxes", 200, 1, 0, True),
        (2, "Owls", 100, 1, 1, False),
    ]
    assert [row["result"] for row in rows if row["kind"] == "clue"] == ["2 of 3 right"]
    results = results_of_log(log)
    assert (results.games[0].verdict, results.games[0].headline) == ("Winner", "Foxes")
    assert [(each.person.name, each.award) for each in results.certificates[:2]] == [
        ("Foxes", "Winner"),
        ("Owls", "Second place"),
    ]


def test_the_editor_previews_the_finale_with_a_made_up_winner():
    plan = tables(after=["winners"]).show.plan
    line = SimpleNamespace(item=running_order(plan)[1], place=1)
    assert OrderPreview(plan.theme).view(plan, line).slide.rows[0].text == "Owls"
