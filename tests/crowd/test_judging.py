"""The crew's commands about answers and guests, and the lists that offer them."""

import pytest

from showctl.engine.crowd.groups import Grouping, absent_entrants
from showctl.engine.crowd.lists import crowd_list
from showctl.protocol.commands import Refusal
from showctl.protocol.crowd_lists import ROWS_PER_PAGE, AskCrowdList
from tests.crowd.room import Room
from tests.support import Game

OPEN, REVEAL = "until pick; pick A1", "arm; pass"
SEATED = {"Gil": "Table 1", "Hal": "Table 1", "Zoë": "Table 10"}
TABLES = {"teams": ["Table 1", "Table 10"]}


def listed(room, kind="answers", **wanted):
    absent = absent_entrants(room.crowd)
    groupings = {asked.id: Grouping(asked, absent) for asked in room.crowd.asked}
    return crowd_list(room.show, AskCrowdList(1, kind, **wanted), groupings)


def texts(page):
    return [row.text for row in page.rows]


def history(room):
    return [step.label for step in room.view().crew.changes]


def test_a_ruling_rescores_a_group_of_an_earlier_question_once_however_often_it_is_given():
    room = Room().play(OPEN)
    room.answer("Gil", "The Moon!"), room.answer("Hal", "moon"), room.answer("Ivy")
    room.play(f"{REVEAL}; until pick; pick A2; rule-answer 1 right MOON; rule-answer 1 right moon")
    assert room.points == {"Gil": 200, "Hal": 200, "Ivy": 200}
    assert len(history(room)) == 1 and "ruled right" in history(room)[0] and "moon" not in history(room)[0].lower()
    assert room.play("undo").points["Gil"] == 200
    assert room.play("rule-answer 1 wrong moon").points == {"Gil": 0, "Hal": 0, "Ivy": 200}


def test_an_answer_airs_only_when_chosen_and_after_the_reveal():
    room = Room().play(OPEN)
    room.answer("Gil", "Cheese"), room.answer("Hal", "rude")
    assert room.play("air-answer last on Cheese").panel.question.result is None
    assert [(each.text, each.count) for each in room.play(REVEAL).panel.question.result.tallies] == [("Cheese", 1)]
    (row,) = (row for row in listed(room.play("remove-guest Gil")).rows if row.text == "Cheese")
    room.send(row.actions[2].words)
    assert room.panel.question.result.tallies == ()


def test_a_long_answer_is_shown_in_full_before_it_airs():
    room, text = Room().play(OPEN), "A harmless beginning, and then something else"
    room.answer("Gil", text)
    airing = listed(room).rows[0].actions[2]
    assert airing.tone == "danger" and text in airing.confirm


def test_an_answer_stays_on_air_when_the_response_is_edited():
    room = Room().play(OPEN)
    room.answer("Gil", "Cheese")
    (tally,) = room.play(f"air-answer 1 on Cheese; edit A1 response cheese; {REVEAL}").panel.question.result.tallies
    assert (tally.text, tally.count, tally.right) == ("Cheese", 1, True)


def test_guests_are_renamed_hidden_moved_removed_and_let_back():
    room = Room(SEATED, TABLES).play(OPEN)
    room.answer("Gil")
    room.play(f"{REVEAL}; hide-guest gil; hide-guest 1")
    assert (room.panel.guests[0].name, history(room)) == ("Guest 1", ["Guest 1 is hidden"])
    room.play("rename-guest 1 Gil B; move-guest 'Gil B' table 10")
    assert (room.panel.guests[0].name, room.panel.teams[0].name) == ("Gil B", "Table 10")
    assert room.play("remove-guest Gil B; remove-guest Gil B").panel.joined == 2
    assert (room.join("Gil B", "Table 1"), room.join("Gil", "Table 1")) == ("Gil B 2", "Gil")
    assert room.play("restore-guest 1").points["Gil B"] == 200


def test_doors_and_generated_names():
    room = Room().play("doors close")
    assert (room.join("Jo"), room.join("", key="key 0")) == ("Joining is closed", "Gil")
    assert room.play("doors open; generated-names on").join("Jo") == "Calm Dolphin"
    assert room.play("generated-names off").join("Jo") == "Jo"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("rename-guest Gil hal", "already called hal"),
        ("rename-guest Gil ANA", "already called ANA"),
        ("rename-guest Gil table 1", "already called table 1"),
        ("hide-guest 4", "no guest '4'"),
        ("move-guest Gil Table 2", "no table 'Table 2'"),
        ("rule-answer 2 right x", "no question '2'"),
        ("rule-answer last right x", "Nobody has answered 'x'"),
    ],
)
def test_refusals(command, reason):
    with pytest.raises(Refusal, match=reason):
        Room(SEATED, TABLES).play(OPEN).send(command)


def test_a_show_without_a_crowd_refuses_and_offers_none_of_it():
    game = Game()
    assert not {"doors", "generated-names"} & {action.words[0] for action in game.view().actions}
    for command in ("doors close", "hide-guest Ana", "rule-answer last right x"):
        with pytest.raises(Refusal, match="This show has no crowd"):
            game.send(command)


def test_doubtful_answers_come_first_and_rows_on_screen_keep_their_places():
    room = Room().play(OPEN)
    close = f"{room.response} I think"
    room.answer("Gil", "moon")
    shown = tuple(row.id for row in listed(room).rows)
    room.answer("Gil", "sun"), room.answer("Hal", "Sun"), room.answer("Ivy", close)
    assert [(row.text, row.figure) for row in listed(room).rows] == [(close, "1"), ("sun", "2")]
    steady = listed(room, question=1, shown=shown)
    assert (texts(steady), steady.is_sorted, steady.doubtful) == (["moon", close, "sun"], False, 1)

    room.play(f"{REVEAL}; until pick; pick A2")
    waiting = listed(room, question=1, latest=1)
    assert (waiting.question, waiting.latest, listed(room, question=1).latest) == (1, 1, 2)
    room.send(steady.rows[1].actions[1].words)
    assert (listed(room, "none").doubtful, listed(room, question=1, latest=1).question) == (0, 2)
    assert listed(room, question=1, latest=2).question == 1
    assert listed(room.play(f"{REVEAL}; until pick; pick A3"), question=1, latest=2).question == 3


def test_guests_are_listed_by_rank_a_page_at_a_time_and_found_by_name_table_or_number():
    room = Room(SEATED | {f"Extra {letter * 2}{size}": "Table 10" for letter in "bcdefg" for size in range(9)}, TABLES)
    room.play(OPEN).answer("Hal")
    first, last = (listed(room.play(script), "guests", page=page) for script, page in ((REVEAL, 0), ("", 9)))
    assert (first.total, len(first.rows), last.page, len(last.rows)) == (57, ROWS_PER_PAGE, 1, 7)
    assert (first.rows[0].figure, first.rows[0].detail) == ("1", "Table 1 · $200 · Guest 2")
    found = [texts(listed(room, "guests", search=search)) for search in ("ZOE", "table 1", "guest 3")]
    assert found == [["Zoë"], ["Hal", "Gil"], ["Zoë"]]


def test_the_wagers_take_no_question_number():
    room = Room(players=[]).play("until pick; pick A1; next; next; to-final; next; next")
    room.answer("Gil", "moon")
    assert room.play("rule-answer 2 right moon; until end").panel.question is None
    assert [bool(each.rulings) for each in room.crowd.questions.values()] == [False, True]
