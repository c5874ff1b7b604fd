"""Presets, boards, rounds, dice and what is hidden on the boards (J1, J2, J9 to J11, C6, C7, C9)."""

from collections import Counter

import msgspec
import pytest

from showctl.formats.jeopardy import Jeopardy
from tests.formats.jeopardy.shows import armed, column, home, sheet, tv, won
from tests.formats.playing import action, cells, cues, offered, problems, refusal, stage
from tests.support import SCENARIOS

VALUES = ((200, 400, 600, 800, 1000), (400, 800, 1200, 1600, 2000))
BOARD = (SCENARIOS / "board.csv").read_text(encoding="utf-8")
NO_FINAL = "".join(line for line in BOARD.splitlines(keepends=True) if not line.startswith("final"))
MARKED = sheet("A,One,x,", "A,Two,x,yes", "B,Three,x,no", "B,Four,x,", header="category,clue,response,daily double")


@pytest.mark.parametrize(
    ("option", "boxed", "televised"),
    [
        ("categories", 5, 6),
        ("values", VALUES, VALUES),
        ("starting_score", 1000, 0),
        ("negative_scores", False, True),
        ("first_pick", "die", "first-seat"),
        ("daily_doubles", (1, 2), (1, 2)),
        ("minimum_wager", 0, 5),
        ("wager_allowance", (1000, 2000), ()),
        ("final_card", True, False),
        ("final_cell", "", ""),
        ("tie_window_ms", 10, 0),
        ("buzz_tie", "die", "draw"),
        ("early_lockout_ms", 0, 250),
        ("buzz_seconds", 0, 5),
        ("response_seconds", 0, 5),
        ("final_seconds", 0, 30),
        ("final_reveal", "together", "lowest-first"),
        ("hide_scores_in_final", True, False),
        ("tiebreak", "shared", "clue"),
        ("dice", "auto", "auto"),
    ],
)
def test_presets_hold_the_values_of_the_rules(option, boxed, televised):
    assert [msgspec.structs.asdict(Jeopardy.presets[name])[option] for name in ("home", "tv")] == [boxed, televised]


def test_options_shape_the_board_and_the_rest_become_spares():
    game = home(categories=2, values=[[10, 30]], final_card=False, starting_score=5).play("until pick")
    assert {name: cell.label for name, cell in cells(game).items()} == {
        "A1": "$10",
        "A2": "$30",
        "B1": "$10",
        "B2": "$30",
    }
    assert sum(slot.startswith("spare") for slot in game.show.game.questions) == 56
    assert "A1 to B2" in refusal(game, "pick C1")
    game.play(won("b2", "Ben") + "expect score Ben 35; until pick; end-round; until wager")


def test_small_sheet_makes_a_small_game_that_ends_when_its_cells_are_played():
    game = tv(questions=sheet(*column("Owls", 2))).play(won("A1", "Ben") + armed("A2") + "pass")
    assert action(game, "next").label == "End the round"
    game.play("next; expect winners Ben")


def test_value_in_the_sheet_wins_and_orders_the_column():
    game = tv(questions=sheet("Owls,Hard,x,77", "Owls,Easy,x,11", header="category,clue,response,value"))
    assert stage(game.play("until pick; pick A1")).card.text == "Easy"
    game.play("arm; buzz Ana; right; expect score Ana 11")


def test_missing_clue_leaves_a_hole_that_check_names():
    questions = sheet(*column("Owls", 2), *column("Bees", 1))
    game = tv(questions=questions).play("until pick; refuse pick B2")
    assert cells(game)["B2"].state == "empty"
    assert "'Bees' in round 1 has no clue for B2" in problems("warning", questions=questions, rules="tv")


def test_rounds_and_the_final_can_be_renamed():
    game = home(round_titles=["Warm-up"], final_title="Last orders")
    assert stage(game.play("next")).banner.title == "Warm-up"
    assert stage(game.play("until pick; end-round")).banner.title == "Round 2"
    assert stage(game.play("to-final")).banner.title == "Last orders"


def test_categories_are_revealed_one_at_a_time():
    game = home().play("next; next; next")
    assert [group.title for group in stage(game).board.groups] == ["Category 1A", "Category 1B", "", "", ""]


@pytest.mark.parametrize("seed", range(6))
def test_automatic_dice_are_shown_and_the_highest_roll_opens(seed):
    game = home(first_pick="die", seed=seed).play("next;" * 7)
    *others, best = sorted(stage(game).dice.rolls, key=lambda roll: roll.pips)
    assert best.won and all(roll.pips < best.pips for roll in others)
    assert "roll" not in offered(game)
    game.play(f"until pick; expect control {best.name}")


def test_undo_cannot_be_used_to_roll_again():
    game = home(first_pick="die").play("next;" * 7)
    dice = stage(game).dice
    assert stage(game.play("undo; next")).dice == dice


def test_table_dice_take_one_roll_each_from_one_to_six():
    game = home(first_pick="die", dice="table").play("until roll; roll Ana 3")
    assert "from 1 to 6" in refusal(game, "roll Ben 7")
    assert "Ben and Cy" in refusal(game, "roll Ana 6")
    assert "rolled first" in refusal(game, "next")
    game.play("control Cy; expect control Cy; pick A1; refuse control Ben")


def test_lone_player_never_rolls():
    home(["Ana"], first_pick="die", dice="table").play("until pick; end-round; until pick; expect control Ana")


def test_tie_for_lowest_goes_to_the_earlier_seat_without_dice():
    home().play(won("A1", "Ana") + "until pick; end-round; until pick; expect control Ben")


def test_random_daily_doubles_vary_lie_in_different_categories_and_avoid_the_final_card():
    places = Counter()
    for seed in range(25):
        doubles = home(categories=2, values=[[1, 2], [1, 2]], daily_doubles=[1, 2], seed=seed).show.game.daily_doubles
        assert sorted(slot[0] if slot[0] == "1" else slot[:3] for slot in doubles) == ["1", "2 A", "2 B"]
        places.update(doubles)
    assert set(places) == {"1 A1", "1 A2", "1 B1", "1 B2", "2 A1", "2 A2", "2 B1"}


@pytest.mark.parametrize(("option", "expected"), [([["b1"]], {"1 B1"}), ([3], {"1 A2"}), ([0], set())])
def test_daily_doubles_come_from_the_list_then_the_marks_and_zero_overrides_marks(option, expected):
    assert tv(questions=MARKED, daily_doubles=option).show.game.daily_doubles == expected


def test_final_card_covers_a_cell_and_shows_the_finals_own_category():
    game = home(final_cell="b3").play("until pick; end-round; until pick")
    assert Counter(cell.state for cell in cells(game).values()) == {"open": 24, "covered": 1}
    assert (cells(game)["B3"].state, cells(game)["B3"].label) == ("covered", "Final category")
    assert "Final card" in refusal(game, "pick B3")


def test_without_a_final_row_the_clue_under_the_card_is_the_final():
    game = home(["Ana"], NO_FINAL).play("to-final; until wager; wager Ana 0; next")
    assert (stage(game).card.heading, stage(game).card.text) == ("Category 2E", "Clue 2-E5")


@pytest.mark.parametrize(
    ("questions", "mark"), [(BOARD, "Under the Final card"), (NO_FINAL, "The Final clue")], ids=["row", "no row"]
)
def test_marks_tell_the_host_what_is_hidden(questions, mark):
    show = home(questions=questions, daily_doubles=[["B2"], 0]).show
    assert show.rules.marks(show.game) == {"1 B2": "Daily Double", "2 E5": mark}


def test_with_neither_card_nor_row_the_game_ends_after_the_last_round():
    game = home(questions=NO_FINAL, final_card=False).play("until pick")
    assert "no Final" in refusal(game, "to-final")
    game.play("end-round; until pick; end-round; expect winners Ana Ben Cy")


@pytest.mark.parametrize("line", ["end-round", "to-final", "end-game", "control Ben", "overturn 1 A1 Ana"])
def test_short_cuts_and_corrections_wait_until_the_clue_is_done(line):
    game = home().play(won("A1", "Ana") + armed("A2"))
    assert line.split()[0] not in offered(game)
    refusal(game, line)
    game.play(f"pass; until pick; {line}")


def test_a_game_fires_its_cues_in_order():
    game = home(["Ana", "Ben"], daily_doubles=[["A2"]])
    assert cues(game, armed() + "buzz Ana; wrong; buzz Ben; right; until pick; pick A2; wager Ben 0; wrong") == [
        *("start", "round", "board Ana", "clue", "armed", "buzz Ana", "wrong Ana", "armed", "buzz Ben", "right Ben"),
        *("board Ben", "daily-double Ben", "clue", "wrong Ben"),
    ]
    script = "to-final; next; wager Ana 0; wager Ben 0; next; next; wrong Ana; right Ben; until end"
    assert cues(game, script) == ["final", "final-think", "final-reveal", "wrong Ana", "right Ben", "winner Ben", "end"]


@pytest.mark.parametrize(
    ("level", "keys", "message"),
    [
        ("error", {"questions": sheet("final,Owls,Hoot,Tawny")}, "no clue for a board"),
        ("error", {"options": {"final_cell": "G1"}}, "no clue at 'G1' for the Final card"),
        ("error", {"options": {"daily_doubles": [["A9"]]}}, "no clue at 'A9' for a Daily Double"),
        ("error", {"options": {"daily_doubles": [1, ["E5"]]}}, "under the Final card"),
        ("warning", {"questions": NO_FINAL, "rules": "tv"}, "There is no Final"),
        ("warning", {"questions": BOARD + "final,Owls,Hoot,Tawny\n"}, "a game has one Final"),
        ("warning", {"questions": MARKED, "rules": "tv"}, "A tie would need"),
        ("warning", {"questions": MARKED, "options": {"final_cell": "A2"}}, "Daily Double is under the Final card"),
    ],
)
def test_check_finds_faults(level, keys, message):
    assert message in problems(level, **keys)
