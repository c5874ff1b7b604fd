"""What the views state, so that no screen has to work it out."""

import pytest

from showctl.engine.director import Origin
from showctl.engine.playback import at_its_end
from showctl.engine.races import Press
from showctl.engine.records import MediaCued
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import Viewer
from tests.formats.playing import action, answers, cells, stage
from tests.support import Game, write_show

PLAIN = {"daily_doubles": [["B1"], 0], "first_pick": "first-seat"}
SOUND = "round,category,clue,response,media\n1,Birds,Whose call is this?,Owl,call.wav\n1,Birds,Swims,Duck,\n"


def board(rules="tv", **keys):
    return Game(rules=rules, options=PLAIN, **keys).play("until pick")


def question(rules="home"):
    game = Game(format="fifth-grader", rules=rules)
    game.play("until classmate; classmate Otis" if rules == "tv" else "until pick")
    return game.play("pick 1; write Ana Mine; next")


def send(game, line, offered, role="scorekeeper"):
    game.send(line, Origin(role, Viewer(role), token=offered.token))


@pytest.mark.parametrize(
    ("script", "text", "parts"),
    [
        ("pass", "No answer", []),
        ("arm; buzz Ben; wrong; pass", "No right answer", [("Ben", "wrong", -200)]),
        ("arm; buzz Ben; wrong; buzz Cy; right", "Right: Cy", [("Ben", "wrong", -200), ("Cy", "right", 200)]),
    ],
)
def test_a_clues_result(script, text, parts):
    result = stage(board().play(f"pick A1; {script}")).result
    assert (result.text, [(part.name, part.verdict, part.paid) for part in result.parts]) == (text, parts)


@pytest.mark.parametrize(
    ("script", "text", "parts"),
    [
        ("answer; right", "Right: Ana", [("Ana", "right", "")]),
        ("copy; right", "Right: Ana, with Otis’ answer", [("Ana", "right", "Copied Otis"), ("Otis", "right", "Copy")]),
        (
            "answer; wrong; save; right",
            "Saved by Otis!",
            [("Ana", "wrong", "Saved by Otis"), ("Otis", "right", "Save")],
        ),
        ("answer; wrong; save; wrong", "Wrong: Ana", [("Ana", "wrong", "Save with Otis"), ("Otis", "wrong", "Save")]),
        ("walk", "Ana walked away", []),
    ],
)
def test_a_graded_questions_result(script, text, parts):
    shown = stage(question("tv").play(script))
    assert (shown.result.text, [(part.name, part.verdict, part.note) for part in shown.result.parts]) == (text, parts)
    assert shown.card.verdict != "wrong"


def test_a_copy_takes_the_place_of_what_the_player_wrote():
    own = answers(question().play("copy Ben; right"), "player:Ana")["Ana"]
    assert (own.text, own.tag, own.verdict) == ("", "Copied Ben", "right")


def test_a_tiebreak_parts_equal_scores_in_the_standings():
    game = Game(options={"categories": 2}, game=[{}, {"players": ["Cy", "Di"]}])
    game.play("adjust Cy -1; end-game; tiebreak; arm; buzz Ben; right; next")
    assert [row.place for row in stage(game).scores] == [2, 1, 3]
    rows = stage(game.play("next")).scores
    assert [(row.name, row.place, row.seat) for row in rows] == [("Ben", 1, 2), ("Ana", 2, 1), ("Cy", 3, 3)]
    assert (game.view().title, stage(game).banner.subtitle) == ("Test show", "Next: Game 2")


def test_hidden_scores_have_no_places():
    assert {row.place for row in stage(board("home").play("to-final; until wager")).scores} == {None}


def test_moving_the_game_on_takes_a_slide_off_and_a_correction_does_not():
    game = board().play("pick A1; arm; buzz Ben; wrong; pass; next; slide break 5; adjust Ana 1; overturn 1 A1 Ben")
    assert game.view().slide
    assert game.play("pick A2").view().slide is None


def test_a_buzz_order_belongs_to_its_clue():
    game = board().play("pick A1; arm; buzz Ana Ben@58")
    assert [lamp.note for lamp in game.view().lamps] == ["", "+58 ms", ""]
    view = game.play("right; next; pick B1; wager Ana 5").view()
    assert not view.crew.race and [lamp.state for lamp in view.lamps] == ["won", "closed", "closed"]


def test_a_tie_and_a_delayed_press_have_no_margin_to_show():
    game = board().play("pick A1; arm; wait 1")
    presses = [
        Press(1, game.now(), "phone"),
        Press(2, game.now(), "phone"),
        Press(3, game.now() + 0.017, "phone", 0, 60),
    ]
    game.director.press(presses, Origin("phone"))
    game.wait(0.1)
    view = game.view()
    assert sorted(lamp.note for lamp in view.lamps) == ["", "Arrived late", "Tie"] and view.lamps[2].margin_ms is None
    assert view.crew.race[2].text == "Cy beaten; the press arrived 60 ms late"


def test_a_second_overturn_of_the_same_ruling_is_refused_and_another_clue_does_not_spoil_one():
    game = board().play("pick A1; arm; buzz Ben; right; next")
    opened = action(game, "overturn")
    send(game.play("pick A2; pass; next"), "overturn 1 A1 Ben", opened)
    with pytest.raises(Refusal, match="moved on"):
        send(game, "overturn 1 A1 Ben", opened, "producer")
    assert game.state().scores["Ben"] == -200


def test_of_opposite_final_rulings_at_once_only_the_first_counts():
    game = board("home").play("to-final; until wager; wager Ana 1; wager Ben 1; wager Cy 1; until right")
    offered = {each.words: each for each in game.view().actions}
    send(game, "right Ana", offered["right", "Ana"])
    send(game, "wrong Ben", offered["wrong", "Ben"], "host")
    with pytest.raises(Refusal, match="moved on"):
        send(game, "wrong Ana", offered["wrong", "Ana"], "host")


def test_a_clip_is_played_before_arming_and_a_buzz_pauses_it(tmp_path):
    (tmp_path / "call.wav").write_bytes(b"a call")
    game = Game(write_show(tmp_path, questions=SOUND, rules="tv", options={"daily_doubles": [0]})).play("until pick")
    assert (cells(game, "host")["A1"].marks, cells(game)["A1"].marks) == (("Audio",), ())

    def space():
        return [each.words for each in game.view().actions if each.key == "Space"]

    game.play("pick A1")
    assert space() == [("media", "play")]
    game.play("media play; wait 1")
    assert space() == [("arm",)]
    playback = game.play("arm; wait 1; buzz Ana; wait 1").view().playback
    assert (playback.position, playback.since) == (2, None)


@pytest.mark.parametrize(("order", "position"), [("play", 1), ("replay", 1), ("pause", 3)])
def test_a_finished_clip_plays_from_its_start(tmp_path, order, position):
    (tmp_path / "call.wav").write_bytes(b"a call")
    game = Game(write_show(tmp_path, questions=SOUND, rules="tv", options={"daily_doubles": [0]}))
    view = game.play("until pick; pick A1; media play; wait 4").view()
    now, media = game.director.clock.now(), view.stage.card.media
    assert at_its_end(view.playback, media, None, now) is at_its_end(view.playback, media, 5, now) is None
    game.director.note(Origin("controller"), MediaCued(at_its_end(view.playback, media, 3, now)))
    playback = game.play(f"media {order}; wait 1").view().playback
    assert (playback.at(game.director.clock.now()), playback.finished) == (position, order == "pause")


def test_only_the_crews_board_marks_daily_doubles():
    game = board()
    assert (cells(game, "host")["B1"].marks, cells(game, "player:Ana")["B1"].marks) == (("Daily Double",), ())


def test_a_tied_final_tells_the_host_of_the_tiebreak():
    game = board().play("adjust Ana 5; adjust Ben 5; to-final; until wager; wager Ana 0; wager Ben 0; until right")
    game.play("right Ana; right Ben" + "; next" * 7)
    assert game.view().stage.prompt == "Ana and Ben are tied. A tiebreak clue will decide the game."
    assert stage(game, "player:Cy").prompt == "You are not in the Final"


def test_somebody_who_sits_a_game_out_is_told_only_that():
    game = Game(options={"categories": 2}, game=[{}, {"players": ["Di"]}]).play("to-final; until wager")
    assert stage(game, "player:Di").prompt == "You are not in this game"


def test_wording_suits_a_team_and_a_themes_keys_stay_the_same():
    game = Game(format="fifth-grader", players=["The Lab Rats"]).play("until pick")
    assert (stage(game).heading, stage(game).prompt) == ("The Lab Rats’ turn", "Next pick: The Lab Rats")
    assert action(game, "end-turn").confirm == "End The Lab Rats’ turn and pay $0?"
