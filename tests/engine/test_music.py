from random import Random

import pytest

from showctl.content.checks.check import check_show
from showctl.engine import fold
from showctl.engine.simulation import next_moves
from showctl.protocol.commands import Refusal
from showctl.protocol.music import Levels
from tests.support import Game, write_show


def playing(game):
    music = game.view("audience").music
    return music.playlist, round(game.now() - music.since, 3)


def test_a_show_without_the_table_has_no_music_and_no_controls_for_it():
    game = Game()
    assert game.view().music is None and "fade-all" not in game.state().offered
    with pytest.raises(Refusal, match="no music"):
        game.send("fade-all")


def test_each_part_of_an_evening_has_its_music():
    game = Game(format="fifth-grader", players=["Ana"], music={}, before=["welcome", "rules"], after=["thanks"])
    chance, heard = Random(2), [playing(game)[0]]
    while moves := next_moves(game.show, chance):
        for move in moves:
            game.send(move)
            heard += [name for name in playing(game)[:1] if name != heard[-1]]
        game.wait(1)
    assert heard == ["walk_in", "titles", "questions", "winner" if game.show.game.winners else "titles", "walk_in"]


def test_a_won_game_has_the_winners_music_until_that_is_undone():
    game = Game(rules="tv", music={}).play("until pick; adjust Ana 100; to-final; until wager; wager Ana 0")
    chance = Random(1)
    while not game.show.game.over:
        game.wait(60)
        played = playing(game)
        game.send(next_moves(game.show, chance)[0])
    assert playing(game) == ("winner", 0)
    assert playing(game.play("wait 2; undo")) == played


def test_a_second_break_goes_on_where_the_first_stopped_and_hold_changes_nothing():
    game = Game(music={}).play("until pick; slide break 5; wait 40; slide off; wait 600; slide break; hold; wait 1")
    assert playing(game) == ("break", 41)


def test_a_slides_own_music_plays_on_through_the_next_and_returns_after_a_go_too_many():
    slides = {"one": {"music": "a.mp3"}, "two": {"music": "a.mp3"}}
    game = Game(slides=slides, before=["one", "two"]).play("wait 10; next; wait 5")
    assert playing(game) == ("slide one", 15)
    assert playing(game.play("next"))[0] == ""
    assert playing(game.play("wait 2; undo")) == ("slide one", 15)


def test_fades_and_levels_outlast_undo_and_come_back_from_the_log():
    game = Game(music={"level": 60}).play("until pick; fade-all 5; level stings 40; undo")
    show = fold.begin(game.records[0])
    for record in game.records[1:]:
        show = fold.advance(show, record)
    assert show.music == game.view("host").music
    assert (show.music.faded, show.music.fade_seconds, show.music.levels) == (True, 5, Levels(60, 40, 100))
    assert not game.play("fade-in").show.music.faded


def test_an_empty_list_is_silence():
    assert playing(Game(music={"questions": []}).play("until pick"))[0] == ""


def test_check_names_each_track_that_would_be_skipped(tmp_path):
    (tmp_path / "bad.mp3").write_text("Not a sound")
    report = check_show(write_show(tmp_path, music={"break": ["gone.mp3", "bad.mp3", "notes.txt"]}))
    said = "\n".join(problem.message for problem in report.problems)
    assert not report.errors
    assert "gone.mp3 is missing" in said and "is not a sound file" in said
    assert "Break music: The media file bad.mp3 cannot be read" in said
