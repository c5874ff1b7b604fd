"""Every count of the crowd leaves out the same guests, on air, in the state and in reports."""

from showctl.log.report.crowd import crowd_results
from showctl.protocol.crowd import CrowdCounts, Tally
from tests.crowd.room import PLAIN, Room

TABLES = {"Gil": "Owls", "Hal": "Owls", "Ivy": "Foxes", "Jo": "Bees"}
SHARED = {"teams": ["Owls", "Foxes", "Bees"], "team_score": "shared"}


def answers_in(room):
    question = room.panel.question
    assert room.state().crowd == CrowdCounts(room.panel.joined, question.answered)
    return question.answered, question.entrants


def result(room):
    """Answered, right and fastest."""
    on_air, reported = room.panel.question.result, crowd_results(room.show).questions[-1]
    assert (reported.answered, reported.right) == (on_air.answered, on_air.right)
    assert on_air.answered == answers_in(room)[0]
    return on_air.answered, on_air.right, on_air.fastest


def test_a_removed_guest_is_in_no_count_until_let_back():
    room = Room(players=[]).play("until pick; pick A1")
    room.answer("Gil"), room.play("wait 1").answer("Hal")
    assert answers_in(room.play("remove-guest Gil")) == (1, 2)
    assert room.view().stage.prompt == "Read the clue. The room has 1 of 2 answers in."
    room.answer("Ivy", "moon")
    assert result(room.play("next")) == (2, 1, "Hal")
    assert result(room.play("restore-guest Gil")) == (3, 2, "Gil")
    room.play("air-answer last on moon; rule-answer last right moon; remove-guest Ivy")
    assert room.panel.question.result.tallies == (Tally("moon", 0, True),)
    room.play("next; to-final; next").answer("Gil", "0")
    assert (answers_in(room), answers_in(room.play("remove-guest Gil"))) == ((1, 2), (0, 1))


def test_a_shared_answer_counts_once_and_only_while_its_table_has_a_guest():
    room = Room(TABLES, SHARED, players=[]).play("until pick; pick A1")
    room.answer("Ivy"), room.play("wait 1").answer("Gil", "moon"), room.answer("Hal"), room.answer("Jo", "moon")
    assert answers_in(room) == (3, 3)
    assert answers_in(room.play("remove-guest Ivy; remove-guest Hal")) == (2, 2)
    assert result(room.play("next")) == (2, 1, "Owls")
    assert result(room.play("move-guest Jo Owls")) == (1, 1, "Owls")
    assert result(room.play("restore-guest Ivy")) == (2, 2, "Foxes")


def on_stage(crowd, *through):
    games = [{"players": []}, {"players": [], "advance_best": 2}]
    room = Room(TABLES, crowd, game=games, options=PLAIN | {"categories": 2, "values": [[200]]})
    return room.play(f"until pick; end-game; until advance; advance {' '.join(through)}; until pick; pick A1")


def test_the_room_does_not_wait_for_those_on_stage():
    room = on_stage({"teams": SHARED["teams"]}, "Gil", "Ivy")
    assert (answers_in(room), answers_in(room.play("remove-guest Gil"))) == ((0, 2), (0, 2))
    assert answers_in(on_stage(SHARED, "Owls", "Foxes")) == (0, 2)
