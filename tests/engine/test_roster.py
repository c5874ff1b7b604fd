"""One roster for the evening, and facts that undo cannot touch."""

import re

import pytest

from showctl.engine.views import Views
from showctl.protocol.roles import Viewer
from tests.content.sheets import board
from tests.content.test_question_changes import reload
from tests.formats.playing import give, offered, refusal, report_rows, sent, stage
from tests.log.report.support import report_of
from tests.support import SCENARIOS, Game, write_show

PLAIN = {"daily_doubles": [0, 0], "first_pick": "first-seat", "categories": 2, "final_card": False}
GRADES = {"format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}
NEXT_GAME = "end-game; next; next"


def one_game(**keys):
    return Game(options=PLAIN | keys.pop("options", {}), **keys).play("until pick")


def heats(*later):
    return Game(options=PLAIN, game=[{"players": ["Ana", "Ben"]}, *(later or [{"players": ["Cy", "Di"]}])])


def phone(game, person):
    return Views(game.show).view(Viewer("player", person))


def test_a_player_added_after_a_practice_stays_through_undo():
    game = one_game().play("practice; pass; next; add-player Dee; undo")
    assert "Dee" in [row.name for row in stage(game).scores]
    game.play("next; pick A1; arm; buzz Dee; right")
    assert {row["player"]: row["score"] for row in report_rows(game, "standing")}["Dee"] == 1200


def test_a_swap_after_a_practice_stays_through_undo():
    game = one_game().play("practice; pass; next; swap A1; undo; next; pick A1")
    assert stage(game).card.text not in ("Clue 1-A1", "")
    assert "Clue 1-A1" not in {question.clue for question in game.show.game.questions.values()}


def test_a_later_games_facts_survive_undo_into_the_game_before(tmp_path):
    game = Game(write_show(tmp_path, questions=board(categories=10), options=PLAIN, game=[{}, {}]))
    game.play(f"{NEXT_GAME}; add-player Dee; until pick; pick A1; arm; buzz Dee; right; next; swap B1")
    reload(game, tmp_path, board(categories=10).replace("Clue 1C2", "Mended"))
    before = game.show.game
    assert before.questions["1 A2"].clue == "Mended"
    while game.state().game == 2:
        game.play("undo")
    assert "Dee" not in game.state().scores
    while "redo" in game.state().offered:
        game.play("redo")
    assert game.show.game == before

    while game.state().game == 2:
        game.play("undo")
    opened_afresh = game.play("next").show.game
    assert opened_afresh.players == before.players
    assert [opened_afresh.questions[slot].clue for slot in ("1 A2", "1 B1")] == [
        "Mended",
        before.questions["1 B1"].clue,
    ]


def test_a_reload_before_a_later_game_begins_survives_undo_too(tmp_path):
    game = Game(write_show(tmp_path, questions=board(categories=10), options=PLAIN, game=[{}, {}])).play(NEXT_GAME)
    reload(game, tmp_path, board(categories=10).replace("Clue 1C1", "Mended"))
    for way_back in ("redo", "next"):
        assert game.play(f"undo; {way_back}").show.game.questions["1 A1"].clue == "Mended"


def test_a_new_name_holds_in_every_game():
    game = Game(rules="tv", game=[GRADES | {"players": ["Ana"]}, GRADES | {"players": ["Ben"], "advance": [1]}])
    game.play("rename Otis Oto; rename Ben Bea; adjust Ana 1; end-game; next; advance; rename Ana Ann; next")
    assert game.state().seats[:4] == ("Bea", "Ann", "Juniper", "Oto")
    assert game.play("rename Ann Anne; undo; undo; undo").state().winners == ("Anne",)


def test_names_are_unique_across_the_evening():
    game = heats({"players": ["Cy"], "advance": [1]})
    assert "already a player called cy" in refusal(game, "rename Ana cy")
    game.play("add-player CY; adjust Cy 5; end-game; next; advance; next")
    assert game.state().seats == ("Cy",)


def test_a_known_name_seats_that_person_with_their_phone_and_one_total():
    game = heats({"players": ["Cy", "Di"], "options": {"final_card": True}}).play(f"adjust Ana 7; {NEXT_GAME}")
    assert not phone(game, 1).actions
    game.play("add-player ana; to-final; until wager")
    give(game, "wager Ana 5", "player:Ana")
    assert [action.label for action in phone(game, 1).actions] == ["Change wager"]
    rows = stage(game.play("end-game; next")).scores
    assert {row.name: row.score for row in rows} == {"Ana": 2007, "Ben": 1000, "Cy": 1000, "Di": 1000}


def test_somebody_added_to_a_game_that_carries_scores_brings_theirs():
    game = heats({"players": ["Cy"], "carry_scores": True}).play(f"adjust Ana 7; {NEXT_GAME}; add-player Ana")
    assert game.state().scores == {"Cy": 1000, "Ana": 1007}


def test_a_removed_player_leaves_an_empty_seat_and_can_come_back():
    game = one_game().play("pick A1; arm; buzz Ben; right")
    game.play("next; pick A2; refuse remove-player Ben; pass; remove-player Ben")
    state = game.state()
    assert (state.scores, state.seats, state.control) == ({"Ana": 1000, "Cy": 1000}, ("Ana", "", "Cy"), "Cy")
    assert [row.seat for row in stage(game).scores] == [1, 3]
    assert "has left" in refusal(game, "adjust Ben 5")
    assert [(row["player"], row["paid"]) for row in report_rows(game, "response")] == [("Ben", 200)]
    assert [(row["player"], row["score"], row["right_responses"]) for row in report_rows(game, "left")] == [
        ("Ben", 1200, 1)
    ]
    assert game.play("add-player Dee; add-player Ben").state().seats == ("Ana", "Dee", "Cy", "Ben")
    assert game.state().scores["Ben"] == 1200 and not report_rows(game, "left")


def test_undo_into_a_removed_players_response_can_be_played_on():
    game = one_game().play("pick A1; arm; buzz Ben; right; remove-player Ben; undo")
    assert "Ben" not in game.state().scores
    assert game.play("wrong; buzz Ben; expect responding none; buzz Cy; right").state().scores["Cy"] == 1200


def test_the_last_player_cannot_be_removed():
    assert "only player" in refusal(Game(format="fifth-grader", rules="tv", players=["Ana"]), "remove-player Ana")


def test_removing_the_contestant_ends_their_turn():
    game = Game(format="fifth-grader").play("until pick; remove-player Ana")
    assert stage(game).banner.subtitle == "Next: Ben"
    assert game.play("next").state().control == "Ben"


def test_removing_the_classmate_at_the_podium_calls_for_another():
    game = Game(format="fifth-grader", rules="tv").play("until classmate; classmate Otis; remove-player Otis")
    assert "classmate" in offered(game) and "pick" not in offered(game)


def test_a_replacement_has_the_seat_and_score_but_not_the_earlier_answers():
    game = one_game().play("pick A1; arm; buzz Ben; right; next; replace-player Ben Dee; undo; redo")
    game.play("pick A2; arm; buzz Dee; wrong; pass; to-final; until wager")
    assert (game.state().seats, game.state().scores["Dee"]) == (("Ana", "Dee", "Cy"), 800)
    assert [(row["player"], row["right"]) for row in report_rows(game, "response")] == [("Ben", True), ("Dee", False)]
    assert [row["player"] for row in report_rows(game, "press")] == ["Ben", "Dee"]
    assert [(row["player"], row["replaced_by"]) for row in report_rows(game, "left")] == [("Ben", "Dee")]

    give(game, "wager Dee 777", "player:Dee")
    ben, dee = game.view("player:Ben"), game.view("player:Dee")
    assert "cannot" in refusal(game, "wager 2 5", "player:Ben")
    assert not ben.actions and {answer.wager for answer in ben.stage.answers} == {None}
    assert [row.name for view in (ben, dee) for row in view.stage.scores if row.player == view.player] == ["Dee"]


def test_a_replaced_player_can_join_again_beside_their_successor():
    game = one_game().play("adjust Ben 5; replace-player Ben Dee; add-player Ben; adjust Ben 1")
    assert game.state().scores == {"Ana": 1000, "Dee": 1005, "Cy": 1000, "Ben": 1001}
    assert "already" in refusal(game, "replace-player Ana Ben")


def test_a_replacement_who_wins_goes_through():
    game = heats({"players": ["Cy"], "advance": [1]})
    game.play("adjust Ben 5; replace-player Ben Dee; end-game; next; advance; next")
    assert game.state().seats == ("Cy", "Dee")


@pytest.mark.parametrize("line", ["remove-player Ana", "replace-player Ana Dee"])
def test_the_host_and_the_lock_keep_the_players_as_they_are(line):
    game = one_game()
    assert "may not" in refusal(game, line, "host")
    assert "locked" in refusal(game.play("lock"), line)


def test_a_contestant_who_is_added_again_goes_on_with_their_turn():
    game = Game(format="fifth-grader").play("until pick; pick 1; next; answer; right; next")
    before = stage(game)
    assert "add Ana again" in stage(game.play("remove-player Ana"), "host").prompt
    assert stage(game.play("add-player Ana")) == before


def test_a_late_contestant_goes_last_whichever_seat_they_take():
    game = Game(format="fifth-grader").play("until pick; remove-player Ana; add-player Ivy; next")
    assert (game.state().seats[0], game.state().control, stage(game).banner.subtitle) == ("Ivy", "Ben", "Turn 2 of 4")


def test_an_answer_that_is_being_written_is_not_handed_on():
    game = Game(format="fifth-grader").play("until pick; pick 1; write Ben Secret; replace-player Ben Dee")
    assert "Secret" not in sent(game, "player:Dee")


def test_the_crew_see_each_change_of_players_and_questions():
    game = one_game().play("add-player Dee; rename Dee Di; replace-player Ana Hal; remove-player Ben; swap A1; undo")
    assert [change.label for change in game.view().crew.changes] == [
        "Swapped in a spare: Category 1A for $200",
        "Ben left the game",
        "Hal took the place of Ana",
        "Dee is now Di",
        "Dee joined with $1,000",
    ]


def test_a_ruling_made_again_after_a_handover_stays_with_who_buzzed():
    game = one_game().play("pick A1; arm; buzz Ben; right; replace-player Ben Dee; undo; right")
    assert [row["player"] for row in report_rows(game, "response")] == ["Ben"]


def test_the_reports_page_lists_those_who_left_in_the_game_and_overall(tmp_path):
    game = heats().play("add-player Ed; adjust Ed 50; remove-player Ed; replace-player Ben Flo; end-game")
    html = report_of(game, tmp_path, ".html").read_text(encoding="utf-8")
    page = re.sub(r"\s+", " ", re.sub(r"<[^>]+>", " ", html))
    assert (page.count("Ed Left the game $1,050"), page.count("Ben Replaced by Flo –")) == (2, 2)


def test_a_successor_keeps_the_seat_and_its_score_while_games_list_the_same_players(tmp_path):
    games = [{}, {"carry_scores": True}, {"carry_scores": True}, {"players": ["Ana", "Di"]}]
    game = Game(write_show(tmp_path, questions=board(categories=20), options=PLAIN, game=games))
    game.play("next; adjust Ana 5; replace-player Ana Dee; end-game; next; next")
    assert game.state().scores == {"Dee": 1005, "Ben": 1000, "Cy": 1000}
    game.play("next; replace-player Dee Eve; end-game; next; next")
    assert game.state().scores == {"Eve": 1005, "Ben": 1000, "Cy": 1000}
    assert game.play("next; end-game; next; next").state().seats == ("Ana", "Di")


def test_a_carried_score_counts_once_when_its_seat_is_handed_on(tmp_path):
    games = [{}, {"carry_scores": True}, {}]
    game = Game(write_show(tmp_path, questions=board(categories=15), options=PLAIN, game=games))
    game.play("next; adjust Cy 700; end-game; next; next; next; replace-player Cy Dee; adjust Dee 5; add-player Cy")
    assert game.state().scores == {"Ana": 1000, "Ben": 1000, "Dee": 1705, "Cy": 1000}
    standings = game.play("end-game; next").view().stage.scores
    assert {each.name: each.score for each in standings} == {"Cy": 2700, "Ana": 1000, "Ben": 1000, "Dee": 5}


def test_the_host_is_told_on_the_standings_that_a_correction_changed_the_winner():
    game = heats().play("next; adjust Ana 5; end-game; next")
    assert game.view("host").stage.prompt == "Read out the standings."
    assert game.play("adjust Ben 9").view("host").stage.prompt.startswith("Correction: that game was won by Ben.")
