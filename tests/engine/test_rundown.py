"""Evenings, practice clues and a producer's tiebreak."""

from importlib.resources import files
from random import Random

from tests.support import SCENARIOS, Game

GRADES = {"format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}


def heats(**final):
    small = {"categories": 2, "final_card": False}
    games = [{"title": "Heat 1", "players": ["Ana", "Ben"]}, {"title": "Heat 2", "players": ["Cy", "Di"]}]
    return Game(options=small, game=[*games, {"title": "Final", "advance": [1, 2]} | final])


def test_winners_go_through_once_the_producer_confirms():
    game = heats().play("adjust Ben 5; end-game; next; next; adjust Di 7; end-game; next; refuse next")
    assert [(row.name, row.score) for row in game.view("audience").stage.scores][:2] == [("Di", 1007), ("Ben", 1005)]
    assert game.play("advance; next").state().scores == {"Ben": 1000, "Di": 1000}


def test_the_producer_may_send_others_through_and_scores_may_carry():
    game = heats(carry_scores=True).play("adjust Ben 5; end-game; next; next; end-game; next")
    game.play("refuse advance Zed; advance Ana Ben Cy; next")
    assert game.state().scores == {"Ana": 1000, "Ben": 1005, "Cy": 1000}


def test_opening_the_next_game_can_be_undone():
    game = heats().play("adjust Ben 5; end-game; next; next; undo; undo; expect winners Ben; redo; redo")
    assert (game.state().game, list(game.state().scores)) == (2, ["Cy", "Di"])


def test_no_question_repeats_in_an_evening_of_both_formats():
    sample = str(files("showctl.config") / "shows" / "jeopardy" / "questions.csv")
    small = {"questions": sample, "options": {"categories": 3}}
    game = Game(players=["Ana", "Ben"], game=[small, GRADES, small, GRADES])
    game.simulate(Random(1))
    games = [*game.show.play.finished, game.show.game]
    asked = [each.questions[slot].clue for each in games for slot in each.played if slot in each.questions]
    assert len(games) == 4 and len(asked) == len(set(asked)) > 60


def test_a_practice_clue_neither_scores_nor_spoils():
    game = Game().play("until pick")
    before = game.show.game
    game.play("practice; arm; buzz Ben; wrong; buzz Cy; refuse adjust Cy 5; refuse pick A1; right")
    assert game.view("audience").stage.card.heading == "Practice"
    assert game.play("next").show.game == before
    assert [cue.name for cue in game.records[-1].cues] == ["board"]


def test_a_producers_tiebreak_parts_joint_winners_in_a_game_without_buzzers():
    game = Game(format="fifth-grader").play("adjust Ana 5; adjust Cy 5; end-game; expect winners Ana Cy; tiebreak")
    game.play("arm; buzz Ben; expect responding none; pass; next; arm; buzz Cy; right; next")
    assert game.state().winners == ("Cy",)


def test_a_player_added_to_one_game_takes_nobodys_id_from_a_later_one():
    game = heats().play("add-player Ed; end-game; next")
    assert game.show.game.find("Ed") == 5


def test_who_goes_through_is_confirmed_again_when_the_result_changes():
    game = heats().play("adjust Ana 1; end-game; next; next; adjust Di 7; end-game; next; advance; adjust Cy 50")
    assert list(game.play("refuse next; advance; next").state().scores) == ["Ana", "Cy"]


def test_a_tie_made_during_the_interval_is_played_in_view():
    game = Game(rules="tv", options={"daily_doubles": [0, 0], "categories": 2}, game=[{}, {}])
    game.play("until pick; pick A1; arm; buzz Ben; wrong; buzz Ana; right; next; end-game; next; overturn 1 A1 Ben")
    assert game.view("audience").stage.banner.title == "Tiebreak"


def test_a_question_from_a_tiebreak_or_a_swap_does_not_come_again():
    game = heats().play("until pick; swap A1; end-game; tiebreak; arm; buzz Ana; right; next; next; next")
    clues = {question.clue for question in game.show.game.questions.values()}
    assert "Tiebreak clue 2" in clues and not clues & {"Tiebreak clue 1", "Clue 1-A1"}


def test_the_evening_closes_on_its_overall_standings():
    game = Game(players=["Ana"], options={"categories": 2}, game=[{}, {"carry_scores": True}])
    game.play("adjust Ana 5; end-game; next; next; adjust Ana 2; end-game; next; refuse next")
    stage = game.view("audience").stage
    assert (stage.banner.kind, stage.scores[0].score, game.show.ended) == ("standings", 1007, True)
