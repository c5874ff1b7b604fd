"""When the crowd may answer, and what it is paid."""

import pytest

from showctl.engine import fold
from showctl.engine.crowd.answering import Submission, take_answers
from showctl.engine.crowd.events import GroupRuled
from showctl.engine.crowd.groups import answer_groups
from showctl.engine.crowd.scoring import standings
from showctl.engine.records import MediaCued
from showctl.protocol.views import Playback
from tests.crowd.room import PLAIN, Room
from tests.formats.playing import offered
from tests.media.samples import write_sample
from tests.support import SCENARIOS

CLOSED = "Answers are closed"
TABLES = {"Gil": "Red", "Hal": "Red", "Ivy": "Blue"}


def at_a_clue(**keys):
    return Room(**keys).play("until pick; pick A1")


def test_right_earns_the_value_only_at_the_reveal_and_wrong_costs_nothing():
    room = at_a_clue()
    assert (room.answer("Gil", "No idea"), room.answer("Gil"), room.answer("Hal", "No idea")) == ("", "", "")
    assert room.view("host").stage.prompt.endswith("wait for the room before you arm: 2 of 3 are in.")
    assert (room.state().crowd.joined, room.state().crowd.answered) == (3, 2)
    room.play("arm; buzz Ana")
    assert room.panel.question.result is None and {each.score for each in room.panel.guests} == {0}
    assert room.play("right").points == {"Gil": 200, "Hal": 0, "Ivy": 0}
    assert [(each.name, each.rank) for each in room.panel.guests] == [("Gil", 1), ("Hal", 2), ("Ivy", 2)]
    result = room.panel.question.result
    assert (result.answered, result.right, result.fastest, result.tallies) == (2, 1, "Gil", ())


@pytest.mark.parametrize(
    "script", ["arm; buzz Ana", "arm; buzz Ana; wrong", "arm; buzz Ana; undo", "pass; undo", "wait 15", "undo; pick A1"]
)
def test_a_question_closes_and_never_reopens(script):
    room = at_a_clue().play(script)
    assert room.answer("Gil") == CLOSED and not room.panel.question.open
    assert "ask-room" not in offered(room)


def test_an_answer_that_was_stamped_in_time_counts_though_it_arrives_late():
    room = at_a_clue().play("wait 2")
    stamp = room.director.clock.now()
    room.play("wait 1; pass; wait 1")
    assert (room.answer("Gil", stamp=stamp), room.answer("Hal")) == ("", CLOSED)
    assert (room.points["Gil"], room.panel.question.result.fastest_seconds) == (200, 2)


def test_a_late_return_to_the_logged_answer_does_not_displace_one_that_was_in_time():
    room = at_a_clue()
    room.answer("Gil")
    room.play("wait 2; pass; wait 1")
    now, right = room.director.clock.now(), room.response
    batch = [Submission(1, 1, "No idea", now - 2), Submission(1, 1, right, now)]
    events, refusals = take_answers(room.show, batch, now)
    assert (refusals, room.note(*events).points["Gil"]) == (["", CLOSED], 0)


@pytest.mark.parametrize(
    ("format", "script", "may_ask"),
    [
        ("jeopardy", "pick A1; pass; undo", False),
        ("jeopardy", "pick A1; pass; undo; undo; pick A1", False),
        ("jeopardy", "pick A1; arm; buzz Ana; wrong; undo; undo", False),
        ("jeopardy", "pick A1; pass; next; pick A2", True),
        ("jeopardy", "pick A1; arm; undo; undo; pick A1", True),
        ("jeopardy", "pick B2; wager Ana 500; undo; wager Ana 600", True),
        ("fifth-grader", "pick 3; next; answer; right; undo; undo; undo", False),
    ],
)
def test_undo_does_not_let_the_room_be_asked_what_the_stage_has_responded_to(format, script, may_ask):
    keys = {"options": PLAIN | {"daily_doubles": [["B2"], []]}} if format == "jeopardy" else {}
    room = Room(crowd={"play": "marked"}, format=format, **keys).play(f"until pick; {script}")
    assert ("ask-room" in offered(room)) == may_ask


def test_a_hold_stops_the_clock_and_the_speed_bonus_falls_to_half():
    room = at_a_clue(crowd={"speed_bonus": True, "seconds": 10})
    room.answer("Gil")
    room.play("wait 2; hold; wait 60; resume; wait 3").answer("Hal")
    room.answer("Gil")
    room.play("wait 4.999").answer("Ivy")
    assert room.play("pass").points == {"Gil": 200, "Hal": 150, "Ivy": 100}


def sheet_with_clips(folder):
    header, first, second, *rows = (SCENARIOS / "board.csv").read_text().splitlines()
    write_sample(clip := folder / "tune.wav")
    return "\n".join([f"{header},media", f"{first},{clip}", f"{second},{clip}", *rows])


@pytest.mark.parametrize("players", [["Ana", "Ben"], []])
def test_the_clock_waits_until_a_questions_clip_has_been_played(tmp_path, players):
    room = at_a_clue(questions=sheet_with_clips(tmp_path), players=players, crowd={"seconds": 10})
    assert room.play("wait 60; media play; wait 3; media pause; wait 9.9").answer("Gil") == ""
    assert room.play("wait 0.2").answer("Hal") == CLOSED
    room.play(f"{'pass; ' * bool(players)}until pick; pick A2; wait 60; media play; wait 4")
    room.note(MediaCued(Playback(room.show.playback.card, 4, None, finished=True)))
    assert room.play("wait 9.9").answer("Gil") == ""
    assert room.play("wait 0.2").answer("Hal") == CLOSED


def test_answers_during_a_clip_keep_their_order_and_an_undo_does_not_wait_for_it_again(tmp_path):
    room = at_a_clue(questions=sheet_with_clips(tmp_path), crowd={"seconds": 10})
    room.play("media play; wait 1").answer("Hal")
    room.play("wait 2").answer("Gil")
    assert room.play("media pause; wait 4; arm; undo; resume; wait 5.9").answer("Ivy") == ""
    assert room.play("wait 0.2").answer("Ivy", "Changed") == CLOSED
    result = room.play("pass").panel.question.result
    assert (result.fastest, result.fastest_seconds) == ("Hal", 1)


def test_undo_void_a_ruling_and_replay_all_rescore():
    room = at_a_clue()
    room.answer("Gil")
    room.answer("Hal", "Something else")
    assert room.play("pass; undo").points["Gil"] == 0
    assert room.play("redo; next").points["Gil"] == 200
    wrong = next(group for group in answer_groups(room.crowd, room.crowd.asked[0]) if not group.right)
    assert room.note(GroupRuled(1, wrong.key, True)).points["Hal"] == 200
    assert set(room.play("void 1 A1").points.values()) == {0}
    show = fold.begin(room.records[0])
    for record in room.play("undo").records[1:]:
        show = fold.advance(show, record)
    assert standings(show).scores.tolist() == [0, 200, 200, 0]


def test_an_edit_marks_again_and_a_swap_asks_afresh():
    room = at_a_clue(questions=(SCENARIOS / "board.csv").read_text(encoding="utf-8") + "spare,Odds,Spare clue,Spare\n")
    room.answer("Gil", "Mended")
    assert room.play("edit A1 response Mended; pass").points["Gil"] == 200
    room.play("next; pick A2").answer("Hal")
    assert room.play("swap A2").answer("Ivy") == ""
    assert room.play("pass").points == {"Gil": 200, "Hal": 0, "Ivy": 400}


def test_an_answer_follows_its_choice_when_that_is_retyped():
    sheet = "category,clue,response,choices\nCities,On the Seine,Pariss,Pariss|Rome"
    room = at_a_clue(questions=sheet, options={"values": [[200]], "daily_doubles": [0]})
    assert (room.answer("Gil", "Pariss"), room.answer("Hal", "Rome")) == ("", "")
    room.play("edit A1 choices Paris|Rome; edit A1 choices Rome|Paris").answer("Ivy", "Paris")
    assert room.play("pass").points == {"Gil": 200, "Hal": 0, "Ivy": 200}
    assert [(each.text, each.count) for each in room.panel.question.result.tallies] == [("Rome", 1), ("Paris", 2)]


def test_a_daily_double_is_the_players_alone_until_the_room_is_asked():
    room = at_a_clue(options=PLAIN | {"daily_doubles": [["A1"], []]})
    assert "ask-room" not in offered(room)
    assert room.play("wager Ana 500").panel.question is None
    assert room.play("ask-room").answer("Gil") == ""
    assert room.play("right").points["Gil"] == 200
    assert room.play("undo; undo; right").points["Gil"] == 0


def test_guests_wager_up_to_their_score_or_the_top_value():
    room = at_a_clue()
    room.answer("Hal")
    room.play("arm; buzz Ana; right; next; to-final; until wager")
    top = room.crowd.open.opened.value
    assert top == max(question.value or 0 for question in room.show.game.questions.values())
    assert room.answer("Gil", str(top + 1)) == f"A wager must be a whole number from 0 to {top:,}."
    assert (room.answer("Gil", str(top)), room.answer("Hal", "150"), room.answer("Ivy", "900")) == ("", "", "")
    room.play("wager Ana 0; next; wait 20").answer("Gil")
    room.play("next")
    assert room.answer("Hal") == CLOSED and room.points["Gil"] == 0
    assert room.play("wrong Ana; until end").points == {"Gil": top, "Hal": 50, "Ivy": 0}


def test_the_fifth_grader_closes_at_pens_down_and_pays_by_grade():
    room = Room(format="fifth-grader").play("until pick; pick 3; wait 60")
    assert (room.answer("Gil"), room.play("next").answer("Hal")) == ("", CLOSED)
    assert room.play("answer; right").points["Gil"] == 300


@pytest.mark.parametrize(("play", "opens"), [("every", True), ("marked", False), ("final", False)])
def test_which_questions_are_the_crowds(play, opens):
    room = at_a_clue(crowd={"play": play})
    assert (room.panel.question is not None, "ask-room" in offered(room)) == (opens, not opens)


@pytest.mark.parametrize(
    ("team_score", "red", "hal"), [("average", 300, 200), ("total", 600, 200), ("best", 400, 200), ("shared", 200, 200)]
)
def test_team_scores(team_score, red, hal):
    room = at_a_clue(guests=TABLES, crowd={"teams": ["Red", "Blue", "Empty"], "team_score": team_score})
    room.answer("Hal")
    room.play("pass; next; pick A2").answer("Gil")
    room.answer("Hal", "Wrong")
    room.play("pass")
    assert [(each.name, each.score, each.rank) for each in room.panel.teams] == [("Red", red, 1), ("Blue", 0, 2)]
    assert room.points["Hal"] == hal


def test_joining():
    room = Room((), {"limit": 4, "team_size": 2, "teams": ["Red", {"name": "Blue", "size": 9, "code": "Sky"}]})
    assert room.join("Gil") == "Choose a table"
    assert [room.join(name, "red") for name in (" ana\u202e ", "ANA", "Hal")] == [
        "ana 2",
        "ANA 3",
        "That table is full",
    ]
    assert room.join("Hal", "Blue") == "That is not this table’s code"
    for name in ("Sh1t", "F u c k e r", "BigCock", "spam.com"):
        assert room.join(name, "Blue", "sky") == "Please choose another name"
    assert [room.join(name, "Blue", "sky") for name in ("Scunthorpe", "<b>Hancock", "Ivy")] == [
        "Scunthorpe",
        "<b>Hancock",
        "This game is full",
    ]
    assert room.join("Anybody", key="key 0") == "ana 2"


@pytest.mark.parametrize("slide", ["rules", "players"])
@pytest.mark.parametrize(
    "later", [{"players": []}, {"advance_best": 2}, {"advance": [1]}, {"advance_best": 1, "format": "fifth-grader"}]
)
def test_a_slide_between_games_introduces_one_that_has_no_players_yet(slide, later):
    sheet = SCENARIOS / ("grades.csv" if "format" in later else "board.csv")
    games = [
        {"players": [], "questions": str(SCENARIOS.parents[1] / "config/shows/jeopardy/questions.csv")},
        later | {"questions": str(sheet)},
    ]
    room = Room(game=games).play(f"end-game; next; slide {slide}")
    shown = room.view("audience").slide
    assert shown.template == slide and (shown.rows or slide == "players")
    assert not any("buzz" in row.text for row in shown.rows) or "players" not in later
