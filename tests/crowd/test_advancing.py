"""The crowd's best take seats in a later game."""

import json
from random import Random

import pytest

from showctl.engine.commands.rights import check_order
from showctl.log.report.writing import write_report
from showctl.protocol.commands import Command, Refusal
from showctl.protocol.roles import PRODUCER
from tests.crowd.phones import LiveCrowd
from tests.crowd.room import PLAIN, Room
from tests.crowd.test_contest import clue
from tests.log.report.support import log_of
from tests.support import eventually, showctl

SMALL = {"rules": "tv", "options": PLAIN | {"categories": 2, "values": [[200, 400]]}}
GUESTS = {"Gil": "Owls", "Hal": "Owls", "Ivy": "Foxes", "Jo": "Bats"}


def after_the_heat(final, guests=GUESTS):
    """Owls have 400, Foxes 200 and Bats nothing. Hal has 600, and Gil and Ivy 200."""
    crowd = {"teams": list(dict.fromkeys(guests.values()))} if isinstance(guests, dict) else {}
    room = Room(guests, crowd, players=[], game=[{}, final, {}], **SMALL)
    clue(room, "A1", Gil=None, Hal=None, Ivy=None)
    return clue(room, "A2", Hal=None).play("end-game; next")


def primary(room):
    return next((action.label for action in room.view().actions if action.primary), None)


def test_the_best_tables_take_seats_and_their_buzzers_sit_out_the_crowds_questions():
    room = after_the_heat({"advance": [1], "advance_best": 2})
    assert primary(room) == "Send through Owls, Foxes"
    room.play("refuse next; advance")
    assert "Call up Hal for Owls and Ivy for Foxes" in room.view("host").stage.prompt
    assert [row.name for row in room.view("audience").stage.scores if row.winner] == ["Owls", "Foxes"]
    room.play("next; until pick; pick A1")
    assert room.state().scores == {"Owls": 0, "Foxes": 0}
    assert (room.answer("Hal"), room.answer("Gil")) == ("You are playing on stage", "")
    assert room.panel.question.entrants == 2
    room.play("arm; buzz Foxes; right; end-game; expect winners Foxes")
    assert (room.points["Hal"], room.panel.teams[0].score) == (600, 600)
    clue(room.play("next; next"), "A1", Hal=None)
    assert room.points["Hal"] == 800


@pytest.mark.parametrize(
    ("command", "seats"),
    [
        ("advance", ("Zed", "Owls")),
        ("advance best 3", ("Zed", "Owls", "Foxes")),
        ("advance bats Hal Owls", ("Zed", "Bats", "Hal", "Owls")),
        ("advance Jo; undo; advance Jo Jo", ("Zed", "Jo")),
    ],
)
def test_the_producer_confirms_or_chooses(command, seats):
    room = after_the_heat({"advance": [1], "players": ["Zed"]}).play(f"{command}; next")
    assert room.state().seats == seats
    assert len({seat.guest for seat in room.crowd.seats.values()}) == len(seats) - 1


@pytest.mark.parametrize("final", [{"advance": [1]}, {"advance_best": 1}])
def test_the_crew_are_told_if_the_scores_no_longer_agree_with_the_seats(final):
    room = Room(("Gil", "Hal"), {}, players=[], game=[{}, final], **SMALL)
    clue(clue(room, "A1", Gil=None), "A2", Hal="Nearly").play("end-game; next; advance")
    assert room.view("host").stage.prompt.endswith("Call up Gil, with their phone.")
    room.play("rule-answer 2 right Nearly")
    assert room.view("host").stage.prompt.endswith("The scores put Hal ahead of Gil. To choose again, undo.")


def test_the_host_does_not_read_out_a_hidden_name():
    room = after_the_heat({"advance": [1]}).play("hide-guest Hal; advance")
    assert "Call up Guest 2 for Owls, with their phone." in room.view("host").stage.prompt


def test_a_guest_on_stage_is_hidden_and_renamed_there_too():
    room = after_the_heat({"advance": [1]}).play("advance Hal Foxes; next; until pick; hide-guest Hal; hide-guest Ivy")
    assert room.state().seats == ("Guest 2", "Foxes")
    assert room.play("undo").state().seats == ("Guest 2", "Foxes")
    assert room.play("rename-guest 2 Henry").state().seats == ("Henry", "Foxes")
    assert room.play("rename Henry Chief; hide-guest 2").state().seats == ("Chief", "Foxes")


def test_the_scores_after_the_winner_do_not_start_from_earlier_places():
    teams = after_the_heat({"advance": [1]}).panel.teams
    assert [each.earlier_score for each in teams] == [400, 200, 0]


def test_the_overall_standings_say_that_they_leave_out_the_crowds_game(tmp_path):
    room = after_the_heat({"advance": [1]}).play("advance; next; until pick; end-game")
    write_report(log_of(room, tmp_path), tmp_path / "report.html")
    assert "Total of 1 game on stage" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_tie_for_the_last_seat_is_put_to_the_producer():
    room = after_the_heat({"advance_best": 2}, list(GUESTS))
    assert primary(room) == "Send through Hal, Gil, Ivy"
    assert "Gil and Ivy are tied for the last seat" in room.view().stage.prompt
    room.play("refuse advance Nobody; refuse advance best 13; advance Hal Ivy; next; refuse rename Hal Jo")
    assert room.play("rename Hal Henry; rename Henry Hal").state().seats == ("Hal", "Ivy")


def test_a_guest_who_played_along_joins_the_winner():
    room = Room(game=[{}, {"advance": [1], "advance_best": 1}], **SMALL).play("until pick; pick A1")
    room.answer("Ivy")
    room.play("arm; buzz Ben; right; end-game; next; advance; next")
    assert room.state().seats == ("Ben", "Ivy")


@pytest.mark.parametrize("command", ["add-player gil", "rename Ana Gil", "replace-player Ana OWLS"])
def test_a_player_cannot_take_the_name_of_a_guest_or_a_table(command):
    with pytest.raises(Refusal, match="is already called"):
        Room({"Gil": "Owls"}, {"teams": ["Owls"]}).send(command)


def test_one_phone_of_a_table_gets_the_players_link_until_it_is_undone(tmp_path):
    with LiveCrowd(tmp_path, {"teams": ["Owls"]}, players=[], game=[{}, {"advance": [1]}], **SMALL) as show:
        gil, hal = show.guest("Gil", team="Owls"), show.guest("Hal", team="Owls")
        show.play("until pick; pick A1")
        response = show.producer.view.stage.card.response
        hal.send("answer", id=hal.next("question")["id"], text=response).next("saved")
        show.play("next; end-game")
        show.play("next; advance")
        gil.next("seat", link="", name="Owls", holder="Hal")
        eventually(lambda: hal.of("seat") and hal.of("seat")[-1]["link"])
        link = hal.of("seat")[-1]["link"]
        assert json.loads(showctl("links", "--json", "--port", show.port).stdout)["player:Owls"] == link
        show.play("undo")
        for phone in (gil, hal):
            phone.next("seat", link="", name="")


def test_a_rehearsal_with_an_empty_room_goes_on_with_stand_ins():
    room = Room((), players=[], game=[{}, {"advance_best": 2}], **SMALL)
    room.simulate(Random(1))
    assert room.show.ended
    assert list(room.state().scores) == ["Number 1 of the crowd", "Number 2 of the crowd"]


def test_a_choice_made_on_a_console_is_not_taken_for_stale():
    room = after_the_heat({"advance_best": 2})
    form = next(each for each in room.view().actions if each.label == "Choose who goes through")
    chosen = Command("advance", ("Owls", "Bats"))
    check_order(room.show, PRODUCER, chosen, form.token)
    with pytest.raises(Refusal, match="The show moved on"):
        check_order(room.play("remove-guest Ivy").show, PRODUCER, chosen, form.token)
