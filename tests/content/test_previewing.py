"""The preview's views are those that air, and Play from here opens on the question that was asked for."""

import tomllib

import pytest
from msgspec import structs

from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import arranged, load_show
from showctl.engine.views import Views
from showctl.log.reader import LogReader
from showctl.offline import GamePreview, Question, prepare_rehearsal, unfinished_game
from showctl.protocol.panels import Media
from showctl.protocol.roles import PRODUCER
from tests.support import Game, write_show

RINGS = Question("It has rings", "Saturn", category="Planets", notes="Not Uranus")


def slots(show):
    return next(arranged(load_show(show)))[1].questions


def test_a_clue_is_previewed_as_it_airs(tmp_path):
    show = write_show(tmp_path, rules="tv", options={"daily_doubles": [0, 0]})
    preview, question = GamePreview(unfinished_game(show, 0)), slots(show)["1 B3"]
    game = Game(show)
    while game.state().phase != "board":
        game.send(next(action for action in game.view().actions if action.primary).words)
    before = game.play("pick B3").view("audience")
    after = game.play("arm; buzz Ana; right").view("audience")
    for aired, revealed in ((before, False), (after, True)):
        view = preview.question(question, "1 B3", revealed=revealed)
        assert structs.replace(view.stage.card, id="1 B3", cell="B3") == aired.stage.card
        assert (view.stage.scores, view.stage.result) == (aired.stage.scores, aired.stage.result)


@pytest.mark.parametrize(
    ("format", "rules", "place", "slot"),
    [
        ("jeopardy", "home", {}, ""),
        ("jeopardy", "home", {"round": 2}, "2 E5"),
        ("jeopardy", "tv", {"round": 1, "daily_double": True}, "1 A2"),
        ("jeopardy", "tv", {"round": "final"}, "final"),
        ("jeopardy", "home", {"round": "final"}, "final"),
        ("jeopardy", "tv", {"round": "tiebreak"}, ""),
        ("fifth-grader", "home", {"grade": 3}, ""),
        ("fifth-grader", "tv", {"grade": 5}, ""),
        ("fifth-grader", "tv", {"grade": "million"}, ""),
    ],
)
def test_every_kind_of_question_is_played_to_its_reveal(tmp_path, format, rules, place, slot):
    preview = GamePreview(unfinished_game(write_show(tmp_path, format, rules=rules), 0))
    asked, answered = Media("asked.png", "picture"), Media("answered.png", "picture")
    question = structs.replace(RINGS, media=asked, answer_media=answered, **place)
    before, after = (preview.question(question, slot, revealed=each) for each in (False, True))
    assert "titles" not in (before.phase, after.phase), "The plain card stood in for the game."
    assert (before.stage.card.text, before.stage.card.media) == (RINGS.clue, asked)
    assert "Saturn" not in repr(before)
    assert (after.stage.card.response, after.stage.card.media, after.stage.card.notes) == ("Saturn", answered, "")
    assert "being written" not in repr(after)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not toml at all",
        'format = "jeopardy"\nquestions = "gone.csv"\nplayers = []\ntheme = "gone.toml"',
        'format = "fifth-grader"\nrules = "none"\n[options]\nladder = "tall"',
        'format = "gone"\ngame = 3',
        '[[game]]\nformat = "jeopardy"\nplayers = ["Ana"]\n[[game]]\nformat = "fifth-grader"\nadvance = [1]',
    ],
)
def test_an_unfinished_show_still_has_a_preview(tmp_path, text):
    (tmp_path / "show.toml").write_text(text)
    preview = GamePreview(unfinished_game(tmp_path / "show.toml", 1))
    assert preview.question(RINGS, revealed=True).stage.card.response == "Saturn"
    assert preview.question(Question("", "")).stage.card.text == ""
    assert preview.scene("board").stage.board


@pytest.mark.parametrize(
    ("format", "rules"), [("jeopardy", "tv"), ("jeopardy", "home"), ("fifth-grader", "tv"), ("fifth-grader", "home")]
)
def test_play_from_here_opens_on_the_question(tmp_path, format, rules):
    show = write_show(tmp_path, format, rules=rules)
    questions = list(slots(show).items())
    for number, (slot, question) in enumerate([*questions[::13], *questions[-3:], ("", RINGS)]):
        (folder := tmp_path / str(number)).mkdir()
        opened = LogReader(prepare_rehearsal(show, tmp_path / "rig.toml", 0, question, slot, folder)).show()
        view = Views(opened).view(PRODUCER)
        assert (view.stage.card.text, view.stage.card.revealed, view.rehearsal) == (question.clue, False, True), slot
    assert not list(tmp_path.glob("*.showlog"))


def test_play_from_here_keeps_the_displays_and_leaves_out_the_desks(tmp_path):
    show, rig = write_show(tmp_path / "show"), tmp_path / "show" / "rig.toml"
    rig.write_text('[[desk]]\nname = "Lights"\nhost = "127.0.0.1"\nport = 9\n[[output]]\nkind = "overlay"')
    assert load_rig(rig).desk
    prepare_rehearsal(show, rig, 0, RINGS, "", tmp_path)
    assert tomllib.loads((tmp_path / "rig.toml").read_text()) == {"output": [{"kind": "overlay"}]}
