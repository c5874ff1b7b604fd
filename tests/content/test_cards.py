"""The cards print what will be played, and enough to finish a show on paper."""

import re

import pytest

from showctl.content.cards import write_cards
from showctl.content.shows.show import load_show
from tests.chromium import file_address, open_chromium
from tests.content.sheets import board
from tests.formats.test_example import SHEET, installed
from tests.log.report.support import log_of
from tests.support import Game, showctl, write_show

__all__ = ["installed"]
NO_SEED = "Not known yet, and not printed"


@pytest.fixture(scope="module")
def page():
    with open_chromium() as chromium:
        yield chromium.new_page()


@pytest.fixture
def cards(page, tmp_path):
    """Opens the cards of a show file, or of a game that has begun."""

    def opened(show, run=None):
        write_cards(load_show(show), tmp_path / "cards.html", run and run.show)
        page.goto(file_address(tmp_path / "cards.html"))
        return page

    return opened


def unseeded(folder, **keys):
    show = write_show(folder, **keys)
    show.write_text(show.read_text(encoding="utf-8").replace("seed = 7\n", ""), encoding="utf-8")
    return show


def daily_doubles(page):
    return set(page.locator("article:has(.mark:text-is('Daily Double')) .clue").all_text_contents())


def dealt_daily_doubles(game):
    return {game.show.game.questions[slot].clue for slot in game.show.game.daily_doubles}


def score_rows(page):
    rows = page.locator(".scores tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(c => c.innerText))"
    )
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def test_key_and_cue_cards_each_have_every_question_and_note_as_text(cards, tmp_path):
    sheet = "category,clue,response,notes\nCats,<b>Bold</b> & co,Yes,Accept <i>aye\nCats,Second,No,"
    page = cards(write_show(tmp_path, questions=sheet))
    for part in (".key", ".cards"):
        texts = page.locator(f"{part} :is(.clue, .response, .note)").all_text_contents()
        assert texts == ["<b>Bold</b> & co", "Yes", "Accept <i>aye", "Second", "No"]


@pytest.mark.parametrize("own_seed", [False, True])
def test_seeded_cards_have_the_daily_doubles_that_are_played(own_seed, cards, tmp_path):
    show = unseeded(tmp_path, game=[{"seed": 3}]) if own_seed else write_show(tmp_path)
    page = cards(show)
    assert len(daily_doubles(page)) == 3 and daily_doubles(page) == dealt_daily_doubles(Game(show))
    assert page.locator(".notice").count() == 0


def test_without_a_seed_only_the_daily_doubles_that_were_placed_by_hand_are_printed(cards, tmp_path):
    page = cards(unseeded(tmp_path, questions=board(), options={"daily_doubles": [["B2"], 2]}))
    assert daily_doubles(page) == {"Clue 1B2"}
    assert re.match(f"{NO_SEED}: where each Daily Double is.* seed = 7", page.locator(".notice").inner_text())


def test_graded_cards_are_in_the_order_dealt(cards, tmp_path):
    show = write_show(tmp_path, "fifth-grader")
    printed = cards(show).locator("article:has-text('Grade 1 ·') .clue").all_text_contents()
    game, asked = Game(show), []
    for _ in range(2):
        for space in (1, 2):
            asked.append(game.play(f"until pick; pick 1 {space}").view().stage.card.text)
            game.play("next; answer; right")
        game.play("until pick; end-turn")
    assert printed[:4] == asked != [question.clue for question in game.show.plan.games[0].questions[:4]]


@pytest.mark.parametrize("shuffle", [True, False])
def test_without_a_seed_shuffled_cards_are_not_numbered(shuffle, cards, tmp_path):
    page = cards(unseeded(tmp_path, format="fifth-grader", options={"shuffle": shuffle}))
    assert page.locator("article:has-text('Grade 1 · 2')").count() == (0 if shuffle else 1)
    assert page.locator(".notice:has-text('the order in which the cards are dealt')").count() == shuffle


def test_order_of_a_game_that_gets_an_earlier_ones_leftovers_is_not_printed(tmp_path):
    plan = load_show(write_show(tmp_path, "fifth-grader", game=[{}, {"title": "Second"}]))
    skip, order = write_cards(plan, tmp_path / "cards.html")
    assert skip.startswith("Second: An earlier game draws") and order.startswith(f"Second: {NO_SEED}: the order")


def test_graded_score_sheet_has_the_ladder_and_the_cheats(cards, tmp_path):
    show = write_show(tmp_path, "fifth-grader")
    rows = score_rows(cards(show, Game(show).play("until pick; pick 1 1; next; copy Ben; right")))
    assert (rows[0], rows[1], rows[5][0], rows[11][0]) == (
        ["Score when printed", "$1,000", "$1,000", "$0"],
        ["Question 1 $1,000", "☑", "☐", "☐"],
        "Question 5 (safe) $25,000",
        "Question 11 $1,000,000",
    )
    assert [row[:2] for row in rows[12:15]] == [["Peek used", "☐"], ["Copy used", "☑"], ["Save used", "☐"]]


@pytest.mark.parametrize(("rules", "clues", "opening"), [("tv", 60, "$0"), ("home", 49, "$1,000")])
def test_score_sheet_has_a_row_for_every_clue_and_the_final(rules, clues, opening, cards, tmp_path):
    rows = score_rows(cards(write_show(tmp_path, rules=rules)))
    assert rows[0] == ["Opening score", opening, opening, opening]
    assert sum(row[0].startswith("☐") for row in rows) == clues
    assert [row[0] for row in rows[-3:]] == ["Wager", "Right or wrong", "Final score"]


def test_carried_score_is_blank_until_it_is_known(cards, tmp_path):
    games = [{}, {"players": ["Ana", "Dee"], "carry_scores": True}, {"advance": [2], "carry_scores": True}]
    show = write_show(tmp_path, "fifth-grader", game=games)

    def openings(page):
        return [row[1:] for row in score_rows(page) if row[0] in ("Opening score", "Score when printed")]

    assert openings(cards(show)) == [["$0"] * 3, ["Carried over", "$0"], ["Carried over"]]
    run = Game(show).play("adjust Ana 700; end-game")
    assert openings(cards(show, run)) == [["$700", "$0"], ["Carried over"]]
    run.play("next; next; adjust Ana 50; end-game; next; advance")
    assert openings(cards(show, run)) == [["$750"]]


def test_twelve_long_names_fit_the_page_and_hebrew_runs_right_to_left(cards, tmp_path):
    names = [f"{number} The Extraordinarily Well-Read Librarians of Wolverton" for number in range(11)] + ["דנה!"]
    page = cards(write_show(tmp_path, players=names, questions="category,clue,response\nCats,מי זה?,חתול"))
    assert page.locator(".scores").first.locator("th").all_inner_texts()[1:] == names
    assert page.locator("th, td").evaluate_all("cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth + 1)")
    directions = page.locator(":text-is('דנה!'), .clue").evaluate_all(
        "all => all.map(e => getComputedStyle(e).direction)"
    )
    assert set(directions) == {"rtl"}


def test_installed_format_gets_a_row_for_each_question(installed, cards, tmp_path):
    page = cards(write_show(tmp_path, "buzz-in", SHEET))
    assert len(score_rows(page)) == page.locator("article").count() + 2


def test_command_prints_an_unfinished_run_as_it_was_dealt(page, tmp_path):
    show = unseeded(tmp_path)
    game = Game(show).play("add-player Dee; adjust Dee 50")
    log_of(game, tmp_path)
    assert "unfinished run" in showctl("cards", tmp_path).stdout
    page.goto(file_address(tmp_path / "show.cards.html"))
    assert daily_doubles(page) == dealt_daily_doubles(game)
    assert score_rows(page)[0] == ["Score when printed", "$1,000", "$1,000", "$1,000", "$1,050"]
    assert NO_SEED in showctl("cards", show, "--fresh").stdout
    log_of(game.play("end-game"), tmp_path)
    assert NO_SEED in showctl("cards", show).stdout
