"""Forms and confirmations while the show moves on, and the forms for changing players."""

import pytest
from PySide6.QtCore import QPoint

from consoles.shell import keys
from consoles.shell.form import CHANGED
from showctl.engine.commands.rights import MOVED_ON

pytestmark = pytest.mark.usefixtures("deft")
PLAIN = {"daily_doubles": [[], []], "first_pick": "first-seat"}
TEAMS = [f"Team {letter}" for letter in "ABCDEFGHIJKL"]


@pytest.fixture
def disputed(live):
    return live(options=PLAIN).play("until pick; pick A2; arm; buzz Ana; right; next")


def refusal(seat, *keys):
    count = len(seat.replies)
    seat.press(*keys)
    return seat.wait(lambda: seat.replies[count:])[0][1].refusal


def test_the_second_of_two_open_overturns_is_refused_and_must_be_chosen_again(disputed, seat):
    keeper = seat("scorekeeper", disputed)
    form = keeper.console.form
    keeper.press("o", "Return", "Misheard")
    assert form.remark.text() == "Ana: $1,400 → $600"
    keeper.catch_up(disputed.play("overturn 1 A2 Ana"))
    assert form.remark.text() == f"Ana: $1,400 → $600\n{CHANGED}"
    assert refusal(keeper, "Return") == MOVED_ON == keeper.console.status_line.message == form.remark.text()
    assert disputed.state().scores["Ana"] == 600
    assert form.options.isVisible()
    keeper.press("Return")
    assert (form.remark.text(), form.entry.text()) == ("Ana: $600 → $1,400", "Misheard")
    assert keeper.key("Return") == ("overturn", "1", "A2", "Ana", "Misheard")


def test_a_confirmation_asks_the_actions_own_question_and_goes_stale(disputed, seat):
    keeper = seat("scorekeeper", disputed)
    (end,) = (action for action in keeper.view.actions if action.key == "Ctrl+E")
    keeper.press("Ctrl+E")
    assert keeper.console.form.remark.text() == end.confirm != ""
    keeper.catch_up(disputed.play("adjust Ben 5000"))
    assert keeper.console.form.remark.text() == f"{end.confirm}\n{CHANGED}"
    assert refusal(keeper, "Return") == MOVED_ON == keeper.console.status_line.message
    assert keeper.console.form.isHidden()
    assert not disputed.state().over


def test_a_control_chosen_from_a_list_means_what_it_did_when_the_list_opened(disputed, seat):
    keeper = seat("scorekeeper", disputed.play("pick A1; arm; buzz Ana"))
    keeper.press("/", "undo")
    keeper.catch_up(disputed.play("right"))
    assert refusal(keeper, "Return") == MOVED_ON
    assert disputed.state().scores["Ana"] == 1600


def test_an_overturn_that_the_host_overtakes_says_so_and_can_be_finished(disputed, seat, clock):
    keeper = seat("scorekeeper", disputed)
    form, unfinished = keeper.console.form, keeper.console.unfinished
    keeper.press("o", "Return", "Misheard")
    keeper.catch_up(disputed.play("pick B1"))
    advice = keeper.view.crew.corrections
    assert form.remark.text() == advice
    clock(keys.TYPING_PAUSE_SECONDS)
    keeper.wait(form.isHidden)
    assert keeper.console.status_line.message == f"Not done: Overturn a ruling. {advice}"
    assert unfinished.isVisible()
    assert (unfinished.title.text()[:31], unfinished.reason.text()) == ("Not done yet: Overturn a ruling", advice)
    assert not keeper.buttons("Continue")[0].isEnabled()
    keeper.catch_up(disputed.play("pass; next"))
    keeper.tap("Continue")
    assert keeper.key("Return") == ("overturn", "1", "A2", "Ana", "Misheard")
    assert unfinished.isHidden()


def test_disputes_says_how_this_game_changes_a_ruling(live, seat):
    show = live(format="fifth-grader").play("until pick; pick 1; next; answer; right")
    keeper = seat("scorekeeper", show)
    keeper.press("Ctrl+2")
    keeper.wait(lambda: keeper.console.disputes.clue.text())
    assert keeper.console.disputes.remark.text() == "A ruling can be changed now."
    keeper.catch_up(show.play("until pick; pick 2"))
    keeper.wait(lambda: "until the next turn’s first question" in keeper.console.disputes.remark.text())


@pytest.mark.parametrize("players", [TEAMS[:3], TEAMS])
def test_paper_answers_are_typed_across_pens_down_and_during_the_reveal(live, seat, players):
    show = live(players=players, options=PLAIN | {"final_card": False, "final_reveal": "lowest-first"})
    wagers = "; ".join(f"wager '{name}' 1" for name in players)
    show.play(f"until pick; end-round; until pick; end-round; until wager; {wagers}; next")
    keeper, host = seat("scorekeeper", show), seat("host", show)
    keeper.tap("Type answer", keeper.tile("Team A"))
    keeper.press("Par")
    keeper.catch_up(show.play("next"))
    assert keeper.key("is", "Return") == ("transcribe", "Team A", "Paris")
    keeper.catch_up(show.play("next"))
    keeper.tap("Type answer", keeper.tile("Team B"))
    assert keeper.key("Rome", "Return") == ("transcribe", "Team B", "Rome")
    host.catch_up(show)
    host.touch(host.tile("Team C"), QPoint(40, 12))
    host.tap_option("Type answer")
    assert host.key("Oslo", "Return") == ("transcribe", "Team C", "Oslo")


def test_players_are_renamed_removed_added_and_replaced(disputed, seat):
    keeper = seat("scorekeeper", disputed)
    form = keeper.console.form

    def seats():
        return [(tile.summary.score.seat, tile.text()) for tile in keeper.console.players.tiles.shown]

    keeper.tap("Rename a player")
    keeper.tap_option("Ana")
    assert (form.question.text(), form.entry.selectedText()) == ("New name", "Ana")
    assert keeper.key("End", "is", "Return") == ("rename", "Ana", "Anais")

    keeper.tap("Remove a player")
    keeper.tap_option("Ben")
    assert form.title.text() == "Remove a player · Ben"
    assert form.remark.text() == "Take this player and their score out of the game?"
    assert len(keeper.replies) == 1
    assert keeper.click("Yes") == ("remove-player", "Ben")
    assert seats() == [(1, "Anais"), (2, "Empty seat"), (3, "Cy")]

    keeper.tap("Add a player")
    keeper.key("Dee", "Return")
    keeper.tap("Replace a player")
    assert "already a player" in refusal(keeper, "3", "Dee", "Return")
    assert (form.title.text(), form.entry.text()) == ("Replace a player · Cy", "Dee")
    assert keeper.key("na", "Return") == ("replace-player", "Cy", "Deena")
    assert seats() == [(1, "Anais"), (2, "Dee"), (3, "Deena")]


def test_cues_are_listed_in_words(disputed, seat):
    keeper = seat("scorekeeper", disputed)
    keeper.press("Ctrl+F", "thinking")
    assert [option.label for option in keeper.console.form.options.options] == ["Final: thinking time"]
    assert keeper.key("Return") == ("fire", "final-think")
