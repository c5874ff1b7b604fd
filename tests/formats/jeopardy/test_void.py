"""`void`: a played clue that counts for nothing."""

import pytest

from tests.formats.jeopardy.shows import TO_FINAL, armed, home, tv, won
from tests.formats.playing import action, offered, refusal, report_rows, scores, stage
from tests.support import Game

CONTESTED = f"{armed('A2')} buzz Ana; wrong; buzz Ben; right;"


@pytest.mark.parametrize(("rules", "start"), [(home, 1000), (tv, 0)])
def test_it_takes_back_every_win_and_loss_in_one_step(rules, start):
    game = rules().play(f"{CONTESTED} next")
    before, (choice,) = scores(game), action(game, "void").inputs[0].choices
    assert choice.words == ("1", "A2") and choice.detail.count("→") == 2
    assert scores(game.play("void 1 a2")) == [start] * 3 and game.state().control == "Ben"
    assert stage(game).prompt == "Category 1A for $400 does not count · Next pick: Ben"
    assert "has been played" in refusal(game, "pick A2")
    assert scores(game.play("undo")) == before and stage(game).prompt == "Next pick: Ben"
    assert stage(game.play("redo; pick A1; pass; next")).prompt == "Next pick: Ben"


def test_a_clue_that_is_still_showing_says_so_to_everyone():
    game = tv().play(f"{CONTESTED} void 1 A2")
    for role in ("audience", "player:Ben", "host"):
        shown = stage(game, role)
        assert (shown.result.text, shown.result.verdict, shown.result.parts) == ("This clue does not count", "", ())
        assert not (shown.card.verdict or any(score.verdict for score in shown.scores))


def test_at_the_floor_it_returns_what_was_really_lost_and_takes_no_more_than_is_there():
    game = home(starting_score=100).play(f"{CONTESTED} adjust Ben -450; void 1 A2")
    assert scores(game) == [100, 0, 100]


def test_it_takes_back_a_wager_and_what_an_overturn_paid():
    game = tv(daily_doubles=[["A1"], 0]).play("until pick; pick A1; wager Ana 900; wrong; next; overturn 1 A1 Ana")
    assert scores(game.play("void 1 A1")) == [0, 0, 0]
    assert offered(game).isdisjoint({"overturn", "refund", "void"})
    assert all("is void" in refusal(game, line) for line in ("overturn 1 A1 Ana", "refund 1 A1", "void 1 A1"))


def test_when_it_is_refused():
    game = tv().play(f"{won('A1', 'Ana')} next")
    assert "has not been played" in refusal(game, "void 1 B1") and "has not been played" in refusal(game, "void final")
    assert "may not" in refusal(game, "void 1 A1", "host")
    assert "between clues" in refusal(game.play("pick B1"), "void 1 A1")
    assert "before any Final wager" in refusal(game.play(f"pass; {TO_FINAL} wager Ana 200"), "void 1 A1")


def test_after_the_game_the_winners_are_worked_out_again():
    game = home().play(f"{TO_FINAL} wager Ana 5; wager Ben 0; wager Cy 0; next; next; right Ana; right Ben; right Cy")
    assert game.play("next;" * 5).state().winners == ("Ana",)
    assert game.play("void final").state().winners == ("Ana", "Ben", "Cy")
    game = tv(starting_score=5).play(f"{won('A1', 'Ana')} end-game; void 1 A1")
    assert game.state().phase == "tiebreak"


@pytest.mark.parametrize("when", ["", "next;"])
def test_the_report_and_the_score_sheet_leave_it_out_and_say_why(when):
    game = tv().play(f"{won('A1', 'Cy')} {CONTESTED} {when} void 1 A2 Two right answers")
    figures = ("player", "coryat_score", "right_responses", "wrong_responses")
    standings = [tuple(row[name] for name in figures) for row in report_rows(game, "standing")]
    assert standings == [("Cy", 200, 1, 0), ("Ana", 0, 0, 0), ("Ben", 0, 0, 0)]
    (line,) = report_rows(game, "correction")
    assert (line["correction"], line["reason"]) == ("Clue voided", "Two right answers")
    assert line["scores"] == "Ana −$400 → $0, Ben $400 → $0"
    clue = report_rows(game, "clue")[-1]
    assert (clue["voided"], clue["result"], clue["first_result"]) == (True, "This clue does not count", "Right: Ben")
    assert clue["text"] == "Ana wrong (void); Ben right (void)"
    lines = game.show.rules.paper(game.show.game).lines
    assert [line.slot for line in lines if "Void" in line.filled.values()] == ["1 A2"]


@pytest.mark.parametrize("correction", ["void 1 A2", "overturn 1 A2 Ben"])
@pytest.mark.parametrize("debt", [-1000, -100])
def test_a_carried_debt_comes_back_in_a_game_without_negative_scores(correction, debt):
    games = [{"rules": "tv"}, {"rules": "home", "carry_scores": True}]
    game = Game(game=games, options={"daily_doubles": [0], "values": [[200, 400]], "categories": 2})
    game.play(f"next; adjust Ben {debt}; end-game; next; next; until pick; pick A2; arm; buzz Ben; right; next")
    game.play(correction)
    assert scores(game) == [0, debt, 0]
