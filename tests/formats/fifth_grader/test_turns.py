"""Turns, the ladder, losing, walking and the million (G1, G9 to G11, G13, C1 to C9)."""

from random import Random

import msgspec
import pytest

from showctl.engine.rehearsal import Rehearsal
from showctl.engine.views import Views
from showctl.formats.fifth_grader import FifthGrader
from showctl.protocol.roles import AUDIENCE
from showctl.protocol.theme import Theme
from tests.formats.fifth_grader.shows import SHORT, ask, at_the_million, home, tv, win
from tests.formats.playing import action, cells, cues, give, offered, refusal, scores, sent, stage

LOSE = ask(5) + "answer; wrong; pass;"
LADDER = (1000, 2000, 5000, 10_000, 25_000, 50_000, 100_000, 175_000, 300_000, 500_000, 1_000_000)


def test_presets_hold_the_values_of_the_rules():
    shared = {"ladder": LADDER, "spaces_per_grade": 2, "safe_amounts": (25_000,), "pawns": ()}
    shared |= {"extra_lives": 0, "play_on": False, "class_score": False}
    boxed, televised = (msgspec.structs.asdict(FifthGrader.presets[name]) for name in ("home", "tv"))
    assert len(set(televised.pop("classmates"))) == 5
    assert boxed == shared | {
        "classmates": (),
        "token": 1000,
        "walk_away": "after-cheats",
        "million_cheats": True,
        "million_walk": True,
        "shuffle": True,
    }
    assert televised == shared | {
        "token": 0,
        "walk_away": "any-time",
        "million_cheats": False,
        "million_walk": False,
        "shuffle": False,
    }


def test_each_turn_starts_with_an_empty_board_three_cheats_and_the_pawn_below_the_ladder():
    game = home().play(ask() + "peek Ben; answer; right; wrong Ben; until pick; end-turn; until pick")
    game.play("expect control Ben")
    assert [cell.state for cell in cells(game).values()] == ["covered"] + ["open"] * 10
    assert [token.state for token in stage(game).tokens] == ["ready"] * 3
    first = stage(game).ladder[0]
    assert (first.pawns, first.current, first.target) == ((1,), False, True)


def test_board_runs_from_the_million_down_to_the_first_grade_and_marks_spaces():
    game = home().play(win(3) + ask("2 2") + "answer; wrong; pass")
    board = stage(game).board
    assert board.across
    assert [group.title for group in board.groups][::5] == ["$1,000,000", "1st Grade"]
    marked = {name: cell.state for name, cell in cells(game).items() if cell.state != "open"}
    assert marked == {"million": "covered", "3 1": "won", "2 2": "lost"}


def test_pawns_come_from_the_option_or_a_choice_and_are_otherwise_initials():
    game = home(pawns=["globe"])
    assert [row.pawn for row in stage(game).scores] == ["globe", "initials", "initials"]
    assert "apple, pencil, books, initials" in refusal(game, "pawn Ben globe")
    refusal(game, "pawn Ben apple", "player:Cy")
    game.play("next")
    give(game, "pawn Ana Apple", "player:Ana")
    game.play("undo")
    assert stage(game).scores[0].pawn == "apple"
    assert "titles" in refusal(game.play("until pick"), "pawn Ana books")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("until pick", "picked"),
        (ask(), "lock in"),
        (ask() + "answer", "Rule"),
        (ask() + "copy Ben", "Rule"),
        (ask() + "answer; wrong", "Save"),
        (ask() + "peek Ben; answer; right", "helper"),
        ("end-game", "over"),
    ],
)
def test_next_only_presents(script, reason):
    game = home().play(script)
    assert "next" not in offered(game)
    assert reason in refusal(game, "next")


@pytest.mark.parametrize(("steps", "paid"), [(0, 0), (1, 0), (2, 200), (3, 200), (4, 400)])
def test_lost_turn_pays_the_highest_safe_amount_reached(steps, paid):
    game = home(**SHORT | {"safe_amounts": [400, 200]}).play(win(*range(1, steps + 1)) + LOSE)
    assert scores(game) == [paid, 0, 0]
    assert [rung.amount for rung in stage(game).ladder if rung.pawns] == [paid] * bool(paid)
    assert [rung.amount for rung in stage(game).ladder if rung.safe] == [200, 400]


def test_without_safe_amounts_a_lost_turn_keeps_only_adjustments():
    game = home(**SHORT | {"safe_amounts": []}).play(win(1, 2, 3, 4) + "adjust Ana -30;" + LOSE)
    assert scores(game)[0] == -30


def test_stakes_say_what_winning_walking_and_losing_pay():
    game = home(**SHORT).play(win(1, 2, 3, 4) + ask(5))
    assert [(fact.label, fact.text) for fact in stage(game).stakes] == [
        ("Win", "$500"),
        ("Walk", "$400"),
        ("Lose", "$300"),
    ]
    assert stage(game.play("answer; right")).stakes == ()


def test_safe_step_is_announced_once():
    game = home(**SHORT).play(win(1, 2, 3))
    assert cues(game, "next") == ["safe Ana"]
    assert stage(game).banner.title == "$300 is safe"
    assert "safe Ana" not in cues(game, win(4) + "until pick")


def test_walking_after_cheats_names_those_that_are_left():
    game = home().play(ask() + "peek Ben")
    assert "Left: Copy, Save." in refusal(game, "walk")


def test_walking_any_time_needs_no_cheats_spent_but_never_happens_while_writing_or_once_locked_in():
    game = home(walk_away="any-time").play(win(1) + "until pick; pick 1")
    assert "writing" in refusal(game, "walk")
    assert "before locking in" in refusal(game.play("next; answer"), "walk")
    assert cues(game, "undo; walk")[-1] == "walk Ana"
    assert stage(game).card.revealed
    assert (stage(game.play("next")).banner.title, stage(game).banner.subtitle) == ("Ana walked away", "with $1,000")
    game.play("until pick; expect control Ben; expect score Ana 1000")


def test_million_shows_its_subject_but_not_its_question_beforehand():
    game = at_the_million()
    assert stage(game).banner.subtitle == cells(game)["million"].label == "Math"
    assert "Question M" not in sent(game, "audience")
    assert "marked" in refusal(game, "pick 5")
    assert cues(game, "pick million") == ["million Ana"]


def test_million_without_cheats_counts_them_as_spent():
    game = at_the_million(million_cheats=False).play("pick million; next")
    assert [token.state for token in stage(game).tokens] == ["spent"] * 3
    assert "No cheat applies" in refusal(game, "peek Ben")
    game.play("refuse copy Ben; walk; expect score Ana 500; undo; answer; wrong; refuse save Ben; expect score Ana 300")


def test_million_without_walking_commits_the_player_who_picks_it():
    game = at_the_million(million_walk=False, walk_away="any-time")
    game.play("walk; expect score Ana 500; undo; pick million; next")
    assert "must answer" in refusal(game, "walk")
    assert [fact.label for fact in stage(game).stakes] == ["Win", "Lose"]


def test_million_wins_the_game_whatever_the_scores():
    game = at_the_million().play("adjust Cy 5000; pick million; next; answer; wrong; save Ben; right; until end")
    assert scores(game) == [1000, 1000, 5000]
    game.play("expect winners Ana; adjust Ben 9000; expect winners Ana")


def test_lost_million_passes_to_the_next_player():
    at_the_million().play("pick million; next; answer; wrong; pass; until pick; expect control Ben")


def test_equal_leaders_share_the_win_and_nobody_wins_with_nothing():
    home().play((win(1) + "end-turn;") * 2 + "end-turn; expect winners Ana Ben")
    game = home().play(LOSE * 3 + "until end; expect winners none")
    assert stage(game).banner.title == "No winner"


def test_end_turn_and_end_game_pay_the_pawn_but_wait_for_the_question():
    game = home().play(win(1) + ask(2))
    assert "between" in refusal(game, "end-turn")
    assert "Finish" in refusal(game, "end-game")
    game.play("answer; right; end-turn; expect control Ben; expect score Ana 2000")
    game.play(win(1, 2, 3) + "end-game; expect winners Ben; expect score Ben 5000")


def test_end_turn_cannot_rescue_a_lost_turn():
    home().play(win(1) + LOSE + "refuse end-turn; refuse walk; expect score Ana 0")


def test_player_who_joins_takes_the_last_turn_and_helps_meanwhile():
    game = home(["Ana"]).play(win(1) + "add-player Di;" + ask() + "copy; right; rename Di Dee; end-turn")
    game.play("expect control Dee; expect score Dee 1000")
    assert game.show.rules.segments(game.show.game) == ["Ana’s turn", "Dee’s turn"]
    assert game.show.rules.segment(game.show.game) == 1


def test_player_who_joins_a_class_competes_and_is_no_classmate():
    game = tv().play("until classmate; add-player Di")
    assert "not a classmate" in refusal(game, "classmate Di")
    game.play("walk; until classmate; expect control Di")


def test_a_whole_turn_fires_its_cues_in_order():
    game = home(["Ana", "Ben"])
    assert cues(game, ask() + "peek Ben; answer; wrong; save Ben; right") == [
        *("start", "turn Ana", "board Ana", "question Ana"),
        *("peek Ben", "locked Ana", "wrong Ana", "save Ben", "right Ben"),
    ]
    assert cues(game, ask() + "copy Ben; right;" + ask(2) + "walk; until pick; end-turn") == [
        *("board Ana", "question Ana", "copy Ben", "locked Ana", "right Ana"),
        *("board Ana", "question Ana", "walk Ana", "board", "turn Ben", "board Ben", "winner Ben", "end"),
    ]


def test_words_on_screen_follow_the_theme():
    theme = Theme(currency="{amount} pts", wording={"1st Grade": "Year 1", "Peek": "Look", "{name} picks": "Go {name}"})
    game = Rehearsal(msgspec.structs.replace(home().show.plan, theme=theme))
    game.send("next")
    game.send("next")
    shown = Views(game.show).view(AUDIENCE).stage
    assert (shown.board.groups[-1].title, shown.tokens[0].label, shown.prompt) == ("Year 1", "Look", "Go Ana")
    assert shown.stakes[0].text == "1,000 pts"


def test_undo_names_the_step_and_restores_a_lost_turn():
    game = home().play(win(1, 2) + LOSE)
    assert action(game, "undo").label == "Undo: Ana did without the Save"
    game.play("undo; expect score Ana 2000; undo; expect responding Ana; right; expect score Ana 5000")


def test_report_figures_account_for_every_amount():
    game = home().play(win(1) + ask(2) + "peek Ben; answer; wrong; save Ben; right;" + ask(3) + "copy Cy; wrong")
    rules, state = game.show.rules, game.show.game
    rulings = [[(each.player, each.right, each.paid) for each in slot] for slot in rules.rulings(state).values()]
    assert rulings == [[(1, True, 1000)], [(1, False, 1000), (2, True, 2000)], [(1, False, -2000), (3, False, 0)]]
    assert rules.statistics(state) == {
        "Steps climbed": {1: 2, 2: 0, 3: 0},
        "Cheats used": {1: 3, 2: 0, 3: 0},
        "Tokens earned": {1: 0, 2: 2, 3: 0},
    }


@pytest.mark.parametrize("show", [home, tv])
def test_simulated_players_use_every_cheat_and_both_walk_and_lose(show):
    turns = []
    for seed in range(3):
        game = show(["Ana", "Ben", "Cy"], ladder=list(range(1, 17)), spaces_per_grade=3, safe_amounts=[2])
        game.simulate(Random(seed))
        turns += game.show.game.turns
    assert {cheat for turn in turns for cheat in turn.spent} == {"peek", "copy", "save"}
    assert {turn.ending for turn in turns} >= {"walked", "lost"}
