"""Where the buttons are, through whole games: a second tap, however late, must not land on something else."""

from collections import defaultdict
from functools import cache
from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect

from consoles.panels.board import CellButton
from consoles.panels.players import Tile
from consoles.shell import operator
from screens.consoles import SCREENS, SMALL_SCREENS
from showctl.engine.simulation import next_moves
from showctl.protocol.messages import Viewed
from tests.support import Game

PLAIN = {"daily_doubles": [[], []], "first_pick": "first-seat"}
SHORT = {
    "jeopardy": {"categories": 2, "values": [[200, 400, 600]], "daily_doubles": [1], "host_starts_clock": True},
    "fifth-grader": {"spaces_per_grade": 1, "ladder": [1, 2, 3, 4, 5, 6], "safe_amounts": [3]},
}


@cache
def whole_game(format, rules, role):
    """Each different set of controls in a simulated game, with a hold and a slide over each, in the order met."""
    game, chance, found = Game(format=format, rules=rules, options=SHORT[format]), Random(7), {}
    while moves := next_moves(game.show, chance):
        for move in moves:
            game.send(move)
            view = game.view(role)
            if (controls := tuple((each.words, each.primary) for each in view.actions)) not in found:
                found[controls] = [view]
                if not view.over:
                    found[controls].append(game.play("hold; slide holding").view(role))
                    game.play("slide off; resume")
                    if game.show.needs_arming:
                        game.play("arm")
    return [view for views in found.values() for view in views]


def place(seat, button):
    return QRect(button.mapTo(seat.console, QPoint()), button.size())


def kind(button):
    if isinstance(button, CellButton):
        return "cell"
    action = button.action
    if action.group == "history" or button.parentWidget() is button.window():
        return {"resume": "hold"}.get(action.words[0], action.words[0])
    if action.label == "Pens down":
        return "pass"
    return "go" if action.primary else action.words[0]


@pytest.mark.parametrize("screen", ["host", "host-upright", "host-small", "scorekeeper", "producer-small"])
@pytest.mark.parametrize(("format", "rules"), [("jeopardy", "tv"), ("fifth-grader", "home")])
def test_each_kind_of_action_has_one_place_and_shares_it_with_no_other(seat, screen, format, rules):
    role, *size = (SCREENS | SMALL_SCREENS)[screen]
    crew, places = seat(role, size=size), defaultdict(set)
    console = crew.console
    for view in whole_game(format, rules, role):
        crew.source.take(Viewed(view))
        crew.qtbot.wait(0)
        for button in crew.buttons():
            framed = hasattr(button, "action") and button.parentWidget() in (console, console.bar)
            if framed or isinstance(button, CellButton):
                places[kind(button)].add(place(crew, button).getRect())
    own = {"rephrase"} if format == "jeopardy" else {"peek", "copy", "walk"}
    fixed = {"go", "right", "wrong", "pass", "undo", "redo", "hold"} | own
    assert {name: len(places[name]) for name in fixed} == dict.fromkeys(fixed, 1)
    for one, other in combinations([*fixed, "cell"], 2):
        met = [(here, there) for here in places[one] for there in places[other] if QRect(*here) & QRect(*there)]
        assert not met, (one, other)
    rulings = [QRect(*here) for name in ("right", "wrong") for here in places[name]]
    strangers = {name for name in places for here in places[name] if any(QRect(*here) & each for each in rulings)}
    assert strangers == {"right", "wrong"}


@pytest.mark.usefixtures("deft")
@pytest.mark.parametrize("role", ["host", "scorekeeper"])
def test_a_second_wrong_does_not_reveal_the_response(live, seat, role):
    show = live(options=PLAIN).play("until pick; pick A1; arm; buzz Ben")
    crew = seat(role, show)
    spot = place(crew, crew.buttons("Wrong")[0]).center()
    crew.click("Wrong")
    assert crew.buttons("No answer")
    crew.touch(crew.console, spot)
    assert crew.click("Hold") == ("hold",)
    assert [words for words, _ in crew.replies] == [("wrong",), ("hold",)]
    assert not crew.view.stage.card.revealed


def test_a_slow_second_tap_on_pens_down_does_not_lock_in(live, seat, clock):
    host = seat("host", live(format="fifth-grader", rules="tv").play("until classmate; classmate 4; pick 1 1"))
    clock(operator.SETTLE_SECONDS)
    spot = place(host, host.buttons("Pens down")[0])
    host.click("Pens down")
    assert (
        host.buttons("Lock in")
        and host.buttons("Walk")
        and not any(place(host, each) & spot for each in host.buttons())
    )
    clock(0.65)
    host.touch(host.console, spot.center())
    assert host.buttons("Hold")[0].ready
    host.touch(host.buttons("Hold")[0])
    host.wait(lambda: len(host.replies) == 2)
    assert [words for words, _ in host.replies] == [("next",), ("hold",)]


def test_when_time_is_up_no_answer_keeps_its_place_and_nothing_takes_a_rulings(seat):
    game, host = Game(rules="tv", options=PLAIN | {"host_reveals_response": True}), seat("host")

    def places(script):
        host.source.take(Viewed(game.play(script).view("host")))
        host.qtbot.wait(1)
        return {button.action.label: place(host, button) for button in host.console.bar.offered}

    responding, armed, time_up = map(places, ("until pick; pick A1; arm; buzz Ana", "wrong", "wait 6"))
    assert time_up.keys() == {"Show the response", "More time", "No answer"}
    assert time_up["No answer"] == armed["No answer"]
    assert not any(here & there for here in time_up.values() for there in responding.values())


def test_the_other_controls_keep_their_lines(seat):
    keeper, lines = seat("scorekeeper"), defaultdict(set)
    for view in whole_game("jeopardy", "tv", "scorekeeper"):
        keeper.source.take(Viewed(view))
        for line, button in enumerate(keeper.console.controls.buttons.shown):
            lines[line].add(button.action.words)
            assert button.isEnabled() == (button.action in view.actions and not button.action.disabled)
    assert {("overturn",)} in lines.values()
    assert [words for words in lines.values() if len(words) > 1] == []


@pytest.mark.parametrize("role", ["host", "scorekeeper", "producer"])
def test_nothing_takes_the_place_of_a_ruling_on_a_tile(seat, role):
    game, crew = Game(options=PLAIN | {"final_card": False}), seat(role)
    game.play("until pick; end-round; until pick; end-round; until wager; wager Ana 1; wager Ben 1; wager Cy 1; next")
    crew.source.take(Viewed(game.play("write Ben Paris; next").view(role)))
    crew.qtbot.wait(1)
    tile = next(tile for tile in crew.buttons("Ana") if isinstance(tile, Tile))
    before = {button.text(): place(crew, button) for button in crew.buttons(within=tile)}
    assert before.keys() >= {"Type answer", "Right", "Wrong"}
    game.play("right Ana; right Ben; right Cy")
    while not game.show.game.over:
        crew.source.take(Viewed(game.play("next").view(role)))
        after = {button.text(): place(crew, button) for button in crew.buttons(within=tile)}
        assert after.items() <= before.items()
    assert not after


@pytest.mark.usefixtures("deft")
def test_a_second_right_does_not_rule_on_the_helper(live, seat):
    host = seat("host", live(format="fifth-grader").play("until pick; pick 1; write Cy Nine; next; peek Cy; answer"))
    spot = place(host, host.buttons("Right", host.console.bar)[0]).center()
    host.click("Right", host.console.bar)
    host.touch(host.console, spot)
    host.click("Wrong", host.tile("Cy"))
    assert [words for words, _ in host.replies] == [("right",), ("wrong", "Cy")]


def test_a_second_operators_late_ruling_does_not_fall_on_the_next_player(live, seat, clock):
    show = live(options=PLAIN).play("until pick; pick A1; arm; buzz Ana")
    keeper, told = seat("scorekeeper", show), []
    keeper.console.operator.told.connect(lambda text, refused: told.append(text))
    keeper.catch_up(show.play("wrong; buzz Ben"))
    clock(1.5)
    keeper.press("n")
    assert told == [operator.LATE_RULING]
    assert keeper.key("y") == ("right",) and len(keeper.replies) == 1
    assert keeper.scores == {"Ana": 800, "Ben": 1200, "Cy": 1000}


def test_a_second_space_does_not_end_the_finals_writing(live, seat, clock):
    show = live(options=PLAIN).play("until pick; to-final; until wager; wager Ana 1; wager Ben 1; wager Cy 1")
    keeper = seat("scorekeeper", show)
    keeper.key("Space")
    clock(0.6)
    keeper.press("Space")
    assert keeper.key("h") == ("hold",) and keeper.view.phase == "final-think"


def test_a_small_console_offers_the_ruling_on_the_final_answer_that_is_on_screen(live, seat):
    show = live(rules="tv", options=PLAIN).play("until pick; adjust Ana 100; adjust Ben 200; to-final; until wager")
    show.play("wager Ana 1; wager Ben 1; next; next; next")
    producer = seat("producer", show, size=(960, 760))
    assert producer.click("Ana wrong", producer.console.bar) == ("wrong", "Ana")
