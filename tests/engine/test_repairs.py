"""Editing a question from a console, and choosing the spare for a swap."""

import pytest
from msgspec import structs

from showctl.content.printed_games import printed_games
from showctl.engine.director import Origin
from showctl.engine.reloading import reload
from showctl.engine.views import Views
from showctl.log.reader import LogReader
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import PRODUCER
from tests.formats.jeopardy.shows import PLAIN, column, sheet, tv
from tests.formats.playing import action, offered, refusal, report_rows, sent, stage
from tests.log.report.support import log_of
from tests.support import Game

SHEET = sheet(*column("Owls", 2), *column("Bees", 2), *column("Ants", 1, "spare"), *column("Bees", 1, "tiebreak"))
SPARES = sheet(*column("Owls", 2), "spare,Ants,First,One", "spare,Owls,Second,Two")


def reloaded(game, **changes):
    """Reloads the sheets, with these changes to the row of `Owls clue 1`."""
    sheets = [
        tuple(structs.replace(each, **changes) if each.clue == "Owls clue 1" else each for each in plan.questions)
        for plan in game.show.plan.games
    ]
    result = reload(game.show, sheets)
    game.director.note(Origin("producer"), *result.events)
    return result


def text(game, slot="1 A1"):
    question = game.show.game.questions[slot]
    return question.clue, question.response, question.notes


def test_an_edit_outlasts_undo_and_is_read_back_from_the_log(tmp_path):
    game = tv(questions=SHEET).play("until pick; edit A1 clue Who hoots?; edit 1 a1 response An owl; undo; undo")
    assert "hoots" not in sent(game, "audience") + sent(game, "player:Ana") + sent(game, "host")
    assert Views(LogReader(log_of(game, tmp_path)).show()).view(PRODUCER) == game.view()
    card = stage(game.play("until pick; pick A1; pass")).card
    assert (card.text, card.response) == ("Who hoots?", "An owl")
    assert game.view().crew.changes[0].label == "Edited Owls for $200: answer"
    assert report_rows(game, "correction")[0]["text"].endswith("from “Owls clue 1” to “Who hoots?”")


@pytest.mark.parametrize("start", ["", "until pick;"])
def test_an_edit_outlasts_a_reload_which_still_brings_the_rows_other_changes(start):
    game = tv(questions=SHEET).play(f"{start} edit 1 A1 response An owl")
    assert not reloaded(game).events
    assert reloaded(game, notes="Any owl").laid_out_again == (not start)
    assert text(game) == ("Owls clue 1", "An owl", "Any owl")
    assert not reloaded(game, response="An owl", notes="Any owl").kept
    assert reloaded(game, clue="Another", response="Other").kept == 1
    assert text(game) == ("Owls clue 1", "An owl", "Any owl")


def test_one_of_two_equal_clues_can_be_edited():
    game = tv(questions=sheet("1,Owls,Same,Too", "1,Bees,Same,Too")).play("until pick; edit B1 clue Different")
    reloaded(game)
    assert [text(game, slot)[0] for slot in ("1 A1", "1 B1")] == ["Same", "Different"]


def test_a_later_game_has_the_edit_of_an_unplayed_question_and_never_the_played_one():
    questions = sheet(*column("Owls", 1), *column("Bees", 1))
    game = Game(
        questions=questions,
        game=[{"options": PLAIN | {"categories": 1, "values": [[200]], "daily_doubles": [0], "final_card": False}}] * 2,
    )
    game.play("edit 1 A1 clue Who hoots?; edit spare 1 clue Who hums?")
    assert list(printed_games(game.show.plan, game.show))[-1].state.questions["1 A1"].clue == "Who hums?"
    reloaded(game, clue="Who hoots?")
    game.play("until pick; end-game; next; next")
    assert [each.clue for each in game.show.game.questions.values()] == ["Who hums?"]
    game.play("edit 1 A1 notes Buzz; undo; next")
    assert text(game) == ("Who hums?", "Bees response 1", "Buzz")


def test_the_question_being_read_can_be_edited_and_a_played_one_cannot():
    game = tv(questions=SHEET).play("until pick; pick A1; edit A1 clue Who hoots?")
    assert stage(game).card.text == "Who hoots?"
    assert "must be unplayed" in refusal(game.play("arm"), "edit 1 A1 clue Late")
    assert text(game.play("edit 1 B1 notes Soon"), "1 B1")[2] == "Soon"
    assert text(game.play("edit 1 B1 notes"), "1 B1")[2] == ""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("edit 1 A1 clue", "cannot be empty"),
        ("edit 1 A1 category Birds", "only in the sheet"),
        ("edit 1 A1 choices a | b", "only in the sheet"),
        ("edit 1 A1 value 5", "Write it as"),
        ("edit 9 Z9 clue Hello", "not a question that can be edited"),
        ("swap A1 with spare 9", "not a spare that is left"),
        ("swap A1 with", "Name the spare"),
    ],
)
def test_bad_input_is_refused(line, cause):
    assert cause in refusal(tv(questions=SHEET).play("until pick"), line)


def test_the_host_and_a_locked_show_cannot_edit():
    game = tv(questions=SHEET)
    assert "edit" not in offered(game, "host") and "locked" in refusal(game.play("lock"), "edit 1 A1 clue Hello")


def test_a_form_that_was_filled_from_an_older_text_is_refused():
    game = tv(questions=SHEET)
    origin = Origin("producer", token=action(game, "edit").token)
    game.play("until pick; pick B1").send("edit 1 A1 clue First", origin)
    with pytest.raises(Refusal, match="moved on"):
        game.send("edit 1 A1 clue Second", origin)


@pytest.mark.parametrize("response", ["Oslo", "B"])
def test_the_right_choice_stays_right(response):
    game = tv(
        questions=sheet(f"1,Cities,Which?,{response},Rome|Oslo|Bern", header="round,category,clue,response,choices")
    )
    assert "one of the choices" in refusal(game, "edit 1 A1 response Paris")
    assert "leaves out the right answer" in refusal(game, "edit 1 A1 choices Rome | Bern")
    assert "2 to 6" in refusal(game, "edit 1 A1 choices Oslo")
    game.play("edit 1 A1 choices Oslo | Rome | Bern; edit 1 A1 choices Olso | Rome | Bern; until pick; pick A1; pass")
    assert (stage(game).card.response, stage(game).result.choice) == ("Olso", 0)


def test_a_5th_grader_card_is_edited_by_its_space_and_keeps_the_answers_written():
    game = Game(format="fifth-grader").play("until pick; edit 3 1 category Owls; pick 3; write Ben Nine")
    game.play("edit 3 1 clue Who hoots?")
    assert stage(game).card.text == "Who hoots?" and "Owls" in stage(game).card.heading
    assert "Nine" in [answer.text for answer in stage(game, "host").answers]


def test_the_spares_are_shown_best_first_and_any_can_be_chosen():
    game = tv(questions=SPARES).play("until pick; edit spare 1 response Uno")
    places, spares = action(game, "swap").inputs
    assert places.choices[0].detail == "Takes out: Owls clue 1"
    assert [(each.words, each.detail) for each in spares.after(places.choices[0]).choices] == [
        (("with", "spare 2"), "The spare’s answer: Two"),
        (("with", "spare 1"), "The spare’s answer: Uno"),
    ]
    game.play("swap A1 with spare 1; swap A2")
    reloaded(game)
    assert [text(game, slot)[:2] for slot in ("1 A1", "1 A2")] == [("First", "Uno"), ("Second", "Two")]


def test_a_5th_grader_spare_is_of_the_same_grade():
    game = Game(format="fifth-grader").play("until pick")
    places, spares = action(game, "swap").inputs
    first, last = places.choices[0], places.choices[-1]
    assert all(each.words[1].startswith("grade 1 ") for each in spares.after(first).choices)
    other = spares.after(last).choices[0].words[1]
    assert "another grade" in refusal(game, f"swap {first.label} with {other}")
