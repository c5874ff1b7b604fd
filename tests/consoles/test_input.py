"""Taps, keys and half-typed forms, against a real controller."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from consoles.shell import keys, operator
from consoles.shell.form import UNAVAILABLE
from consoles.shell.operator import NOT_DURABLE
from showctl.engine.commands.swapping import IN_PLAY
from showctl.protocol.messages import Reply

PLAIN = {"daily_doubles": [["A2"], []], "first_pick": "first-seat"}


@pytest.fixture
def show(live):
    return live(options=PLAIN).play("until pick")


def sent_by(seat):
    sent, submit = [], seat.source.submit
    seat.source.submit = lambda words, token="": (sent.append(tuple(words)), submit(words, token))
    return sent


def test_a_double_tap_does_not_fire_what_appears_under_the_finger(show, seat, clock):
    show.play("pick A1; pass")
    host = seat("host", show)
    sent = sent_by(host)
    clock(operator.SETTLE_SECONDS)
    host.click("Back to the board")
    host.touch(host.buttons("B5")[0])
    assert sent == [("next",)]
    clock(operator.SETTLE_SECONDS)
    assert host.click("B5") == ("pick", "B5")


def test_a_tap_on_its_way_does_not_hit_a_button_that_has_just_changed(show, seat, clock):
    show.play("pick A1; arm")
    host = seat("host", show)
    sent = sent_by(host)
    clock(operator.SETTLE_SECONDS)
    (nobody,) = host.buttons("No answer")
    QTest.mousePress(nobody, Qt.MouseButton.LeftButton)
    host.catch_up(show.play("buzz Ben"))
    assert nobody.isHidden()
    QTest.mouseRelease(nobody, Qt.MouseButton.LeftButton)
    host.touch(host.buttons("Wrong")[0])
    assert sent == []


def test_a_danger_is_asked_twice_and_a_held_key_acts_once(show, seat):
    keeper = seat("scorekeeper", show)
    sent = sent_by(keeper)
    keeper.press("Ctrl+E")
    assert keeper.console.form.remark.text().startswith("End the game now, and ")
    assert QApplication.activeModalWidget() is None
    assert keeper.key("h") == ("hold",)
    repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_H, Qt.KeyboardModifier.NoModifier, "h", autorep=True)
    QApplication.sendEvent(keeper.console, repeat)
    keeper.press("Esc")
    assert sent == [("hold",)]
    assert keeper.console.form.isHidden()


def test_a_wager_shows_its_range_and_keeps_what_is_typed(show, seat):
    keeper = seat("scorekeeper", show.play("pick A2"))
    form, sent = keeper.console.form, sent_by(keeper)
    keeper.press("w", "1500", "Return")
    assert form.question.text() == "Ana’s wager: 0 to 1,000"
    assert form.remark.text() == "Ana’s wager must be a whole number from 0 to 1,000."
    keeper.catch_up(show.play("adjust Ana 600"))
    assert (form.question.text(), form.entry.text(), sent) == ("Ana’s wager: 0 to 1,600", "1500", [])

    show.kill()
    keeper.wait(lambda: not keeper.source.live)
    keeper.press("Return")
    assert (form.entry.text(), sent) == ("1500", [])
    keeper.catch_up(show.start())
    assert keeper.key("Return") == ("wager", "Ana", "1500")


def test_typing_never_turns_into_shortcuts_when_its_action_goes(show, seat, clock):
    keeper = seat("scorekeeper", show)
    form, sent = keeper.console.form, sent_by(keeper)
    keeper.press("Ctrl+J", "Sam")
    keeper.catch_up(show.play("pick A1"))
    keeper.press("p h")
    assert (form.remark.text(), form.confirm.isEnabled(), sent) == (UNAVAILABLE, False, [])
    clock(keys.TYPING_PAUSE_SECONDS)
    keeper.wait(form.isHidden)
    keeper.catch_up(show.play("undo"))
    keeper.press("Ctrl+J")
    assert form.entry.text() == "Samp h"


def test_a_refusal_is_shown_and_gives_back_what_was_typed(show, seat):
    keeper = seat("scorekeeper", show)
    keeper.press("Ctrl+J", "Ben", "Return")
    refusal = keeper.wait(lambda: keeper.replies)[0][1].refusal
    assert "Ben" in refusal
    assert keeper.console.status_line.message == keeper.console.form.remark.text() == refusal
    assert keeper.console.form.entry.text() == "Ben"
    keeper.source.answered.emit(("next",), Reply("", durable=False))
    assert keeper.console.status_line.message == NOT_DURABLE


def test_a_cell_is_never_guessed(show, seat):
    keeper = seat("scorekeeper", show.play("pick A1; pass; next"))
    sent, form = sent_by(keeper), keeper.console.form
    for typed in ("", "b", "a1", "z9"):
        keeper.press("c", typed, "Return")
        assert form.remark.text() in ("Choose one from the list.", f"Nothing in the list matches “{typed}”.")
        keeper.press("Esc")
    keeper.press("c", " B 3")
    assert [cell.cell.name for cell in keeper.console.stage.board.cells.shown if cell.pointed] == ["B3"]
    assert sent == []


def test_the_form_lets_go_of_the_keyboard_when_buzzers_matter(show, seat, clock):
    keeper = seat("scorekeeper", show)
    form, status_line = keeper.console.form, keeper.console.status_line
    keeper.press("a", "1", "12")
    keeper.catch_up(show.play("pick A1; arm"))
    keeper.press("3")
    assert (form.entry.text(), status_line.warning) == ("123", "Keyboard buzzers are off while you type.")
    clock(keys.TYPING_PAUSE_SECONDS)
    keeper.wait(lambda: not form.entry.hasFocus())
    assert "Press Tab" in status_line.warning
    keeper.press("2")
    keeper.wait(lambda: status_line.race)
    assert status_line.race == ["Ben first"]
    assert keeper.key("Tab", "4", "Return", "Return") == ("adjust", "Ana", "1234")


def test_a_shortcut_moves_when_its_key_is_a_buzzer(live, seat):
    rig = '[[buzzer]]\nkind = "keyboard"\nkeys = ["Y", "Space", "F1"]\n'
    show = live(options=PLAIN, rig=rig).play("until pick; pick A1")
    keeper = seat("scorekeeper", show)
    keeper.wait(lambda: keeper.console.operator.buzzers.keys)
    assert keeper.buttons("Arm")[0].key_text == "Return"
    assert keeper.key("Return") == ("arm",)
    assert keeper.buttons("Buzz in", keeper.tile("Ana"))[0].key_text == "Ctrl+Shift+F1"
    keeper.press("Space")
    assert keeper.wait(lambda: keeper.buttons("Right"))[0].key_text == "Alt+Y"
    keeper.press("y")
    assert keeper.key("Alt+Y") == ("right",)
    assert keeper.scores == {"Ana": 1000, "Ben": 1200, "Cy": 1000}


def test_an_ampersand_in_a_name_makes_no_shortcut(live, seat):
    keeper = seat("scorekeeper", live(players=["R&D", "Sales"]).play("adjust R&D 100"))
    assert "R&D" in keeper.buttons("Undo")[0].text()
    assert [button.text() for button in keeper.buttons() if not button.shortcut().isEmpty()] == []


def test_seats_past_nine_can_be_typed(live, seat):
    keeper = seat("scorekeeper", live(players=[f"Team {letter}" for letter in "ABCDEFGHIJKL"]))
    assert keeper.key("a", "12", "5", "Return", "Return") == ("adjust", "Team L", "5")
    assert keeper.key("a", "1", "Return", "7", "Shift+Backtab", "Return", "8", "Return", "Return")[1:] == (
        "Team A",
        "8",
    )


def test_space_pressed_twice_or_just_after_another_operator_acts_once(live, seat, clock):
    show = live(before=["welcome", "players", "rules", "thanks"])
    keeper, told = seat("scorekeeper", show), []
    keeper.console.operator.told.connect(lambda text, _: told.append(text))
    sent = sent_by(keeper)
    keeper.key("Space")
    keeper.press("Space")
    assert (sent, told) == ([("next",)], [])
    clock(operator.SETTLE_SECONDS)
    keeper.catch_up(show.play("next"))
    keeper.press("Space")
    assert (sent, told) == ([("next",)], [keys.JUST_MOVED_ON])
    clock(operator.SETTLE_SECONDS)
    assert keeper.key("Space") == ("next",)


def test_a_key_that_cannot_act_says_why(show, seat):
    keeper, told = seat("scorekeeper", show), []
    keeper.console.operator.told.connect(lambda text, _: told.append(text))
    keeper.catch_up(show.play("pick A1; arm; hold"))
    keeper.press("Ctrl+E", "Ctrl+X", "Space")
    assert told == ["“End the game” is not available now.", IN_PLAY, "Press H for “Resume”."]
