"""The client's results agree with the audit, and hold nothing that was only for the crew."""

from pathlib import Path

import pytest

from showctl.log.report.for_client.page import as_page
from tests.log.report.support import check_against_audit, log_of, results_of_log, rows_of_log
from tests.support import SCENARIOS, Game

RELEASED = sorted((Path(__file__).parents[2] / "released").glob("*/*.showlog"))
SHEET = """category,clue,response,round,notes
Rivers,Longest,Nile,1,Say it slowly
Rivers,Widest,Amazon,1,
Rivers,Deepest,Congo,1,
Rivers,Busiest,Rhine,1,
Rivers,Shortest,Roe,1,
Maps,Last,Atlas,final,
Rivers,Muddiest,Yellow,spare,"""
OPTIONS = {"values": [[200, 400, 600, 800, 1000]], "daily_doubles": [0]}


def rivers(**keys):
    return Game(questions=SHEET, options=OPTIONS, **keys).play("until pick")


def won(cell, name):
    return f"pick {cell}; arm; buzz {name}; right; until pick; "


@pytest.fixture
def results(tmp_path_factory):
    def of(game):
        log = log_of(game, folder := tmp_path_factory.mktemp("log"))
        check_against_audit(found := results_of_log(log), rows_of_log(log, folder))
        return found

    return of


def scores(game, name):
    (person,) = (row.person.id for row in game.rows if row.person.name == name)
    return [moment.scores.get(person) for moment in game.moments]


def test_the_story_and_the_hardest_questions_are_those_of_the_game(results):
    script = won("A1", "Ana") + "pick A3; arm; buzz Cy; wrong; buzz Ben; right; until pick; " + won("A4", "Ana")
    found = results(rivers().play(script + "pick A2; arm; buzz Ben; wrong; pass; next; end-game"))
    (game,) = found.games
    assert (game.verdict, game.headline, scores(game, "Ben")) == ("Winner", "Ana", [1000, 1000, 1600, 1600, 1200])
    assert game.story == [
        "The lead changed hands twice.",
        "Ana took the lead on question 3, and kept it.",
        "Biggest swing: Ana won $800 on question 3.",
        "Ana came back from $400 behind.",
        "Ana won by $800.",
    ]
    assert [(each.text, each.response, each.outcome) for each in game.hardest] == [
        ("Widest", "Amazon", "0 of 1 right"),
        ("Deepest", "Congo", "1 of 2 right"),
    ]
    awards = [(each.person.name, each.award) for each in found.certificates]
    assert awards == [("Ana", "Winner"), ("Ben", "Second place"), ("Cy", "Third place")]


def test_somebody_who_only_lost_points_gets_no_place_that_a_player_at_zero_is_denied(results):
    game = Game(rules="tv", options={"daily_doubles": [0, 0]})
    found = results(game.play("until pick; " + won("A1", "Ana") + "adjust Cy -200; end-game"))
    assert [row.score for row in found.games[0].rows] == [200, 0, -200]
    assert [each.award for each in found.certificates] == ["Winner", *["Thanks for playing"] * 2]


def test_a_corrected_game_reads_as_if_it_had_gone_right(results):
    clean = rivers().play(won("A1", "Ana") + won("A3", "Ben") + "end-game")
    corrected = rivers(players=["Anna", "Ben", "Cy"]).play(
        "practice; arm; buzz Cy; right; next; pick A1; arm; buzz Anna; wrong; pass; next; rename Anna Ana; "
        + won("A4", "Cy")
        + "pick A2; pass; undo; undo; "
        + won("A3", "Ben")
        + "overturn 1 A1 Ana Misheard; void 1 A4 Leaked; adjust Cy 5 Oops; adjust Cy -5; end-game"
    )
    assert results(corrected) == results(clean)


def test_a_fifth_grader_s_overturn_reads_as_if_it_had_gone_right(results):
    def played(ruling):
        game = Game(format="fifth-grader", players=["Ana"], options={"extra_lives": 1})
        game.play(f"until pick; pick 1 1; until answer; answer A; {ruling}")
        return game.play("until pick; pick 1 2; until answer; answer B; right; until pick")

    assert results(played("wrong").play("overturn 1 Ana")) == results(played("right"))


def test_an_adjustment_is_in_the_chart_without_its_reason(results):
    found = results(rivers().play(won("A1", "Ana") + "adjust Ben 50 Sportsmanship; " + won("A2", "Ana")))
    assert scores(found.games[0], "Ben") == [1000, 1050, 1050] and "Sportsmanship" not in repr(found)


def test_a_lead_that_an_adjustment_gave_is_not_put_down_to_a_question(results):
    (game,) = results(rivers().play(won("A1", "Ana") + won("A2", "Ana") + "adjust Ben 900; end-game")).games
    assert game.headline == "Ben" and not [sentence for sentence in game.story if "took the lead" in sentence]


def test_an_unfinished_show_has_no_winner_and_gives_no_question_away(results):
    found = results(rivers().play("pick A1; pass; next; pick A2; swap A2; arm; buzz Ana; wrong"))
    (game,) = found.games
    assert (game.verdict, game.winners, scores(game, "Ana")) == ("Not finished", [], [1000, 1000, 600])
    assert {each.award for each in found.certificates} == {"Thanks for playing"} and "Nile" in repr(found)
    assert not [word for word in ("Widest", "Amazon", "Yellow", "Congo", "Atlas", "slowly") if word in repr(found)]


def test_a_withheld_answer_is_not_there(results):
    script = (
        "to-final; until wager; wager Ana 1; wager Ben 2; wager Cy 3; until write; write Ana Rudeword; withhold Ana"
    )
    game = rivers().play(script).play("until wrong; wrong Ana; wrong Ben; wrong Cy; next")
    assert "Atlas" not in repr(results(game))
    game.play("next; next; next; next")
    found = results(game)
    assert "Atlas" in repr(found) and "Rudeword" not in repr(found)


def test_somebody_who_was_removed_is_named_in_no_game_and_the_story_stays_true(results):
    games = [{"title": title, "questions": str(SCENARIOS / "board.csv")} for title in ("Heat", "Final")]
    game = Game(game=games, players=["Ana", "Ben", "Mallory"]).play("adjust Mallory 5; end-game; until pick")
    found = results(game.play("adjust Mallory 9000; " + won("A1", "Ana") + "remove-player Mallory; end-game"))
    assert "Mallory" not in repr(found) and [game.headline for game in found.games] == ["Former player", "Ana"]
    assert not [sentence for sentence in found.games[1].story if "question 1, and kept" in sentence]
    assert [each.person.name for each in found.certificates] == ["Ana", "Ben"]


def test_a_successor_is_not_credited_with_the_seat_s_past(results):
    found = results(rivers().play(won("A4", "Cy") + "replace-player Cy Dee; " + won("A1", "Dee") + "end-game"))
    assert "Biggest swing: Dee’s seat won $800 on question 1." in found.games[0].story and "Cy" not in repr(found)


def test_a_tie_is_shared_until_a_tiebreak_parts_it(results):
    game = rivers().play(won("A1", "Ana") + "adjust Ben 200; end-game")
    found = results(game)
    assert (found.games[0].verdict, found.games[0].headline) == ("Joint winners", "Ana and Ben")
    (parted,) = results(game.play("tiebreak; arm; buzz Ben; right; next")).games
    assert (parted.headline, parted.story[-1], len(parted.moments)) == ("Ben", "Ben won the tiebreak.", 2)


@pytest.mark.parametrize(("ending", "totals"), [("winners", []), ("both", [1405, 1000, 1000])])
def test_overall_standings_are_there_only_if_asked_for_and_a_carried_score_starts_the_chart(ending, totals, results):
    games = [{"title": "Heat", "questions": str(SCENARIOS / "board.csv")}]
    games.append({**games[0], "title": "Final", "carry_scores": True})
    game = Game(game=games, ending=ending).play(
        "adjust Ana 205; end-game; until pick; " + won("A1", "Ana") + "end-game"
    )
    found = results(game)
    assert [row.score for row in found.overall] == totals and scores(found.games[1], "Ana") == [1205, 1405]


def test_the_show_s_wording_and_currency_are_used_and_names_stay_text(results):
    branding = {
        "currency": "{amount} pts",
        "wording": {"Winner": "<i>Gagnant</i>"},
        "studio": {"text_font": '"</style>'},
    }
    game = rivers(players=["<b>Ana</b>", "Ben"], branding=branding).play(won("A1", "1") + "end-game")
    page = as_page(results(game)).decode()
    assert "1,200 pts" in page and "&lt;i&gt;Gagnant" in page and "&lt;b&gt;Ana" in page
    assert "<b>Ana" not in page and "<i>" not in page and page.count("</style>") == 1


@pytest.mark.parametrize("log", RELEASED, ids=lambda log: f"{log.parent.name}/{log.stem}")
def test_a_released_log_has_results(log, tmp_path):
    check_against_audit(results_of_log(log), rows_of_log(log, tmp_path))


def test_a_name_that_contains_a_former_one_is_printed(results):
    game = Game(format="fifth-grader", rules="tv", players=["Legal"], options={"class_score": True})
    game.play("rename Legal 'Legal Eagles'; until classmate; classmate Otis; pick 1 1; until answer; answer A")
    game.play("right; mark-class Otis Rafi Wren; end-game")
    assert "Legal Eagles: A tie with the class, 1–1" in results(game).games[0].story


def test_somebody_who_never_played_gets_no_place(results):
    game = Game(format="fifth-grader").play("until pick; pick 1; next; answer; right; end-game")
    assert [each.award for each in results(game).certificates] == ["Winner", "Thanks for playing", "Thanks for playing"]
