"""The forms that edit and swap a question."""

import pytest

from consoles.shell.cover import covered_view
from showctl.protocol.messages import Viewed
from tests.formats.jeopardy.shows import column, sheet, tv

SHEET = sheet(*column("Owls", 2), "spare,Ants,First,One", "spare,Owls,Second,Two")


@pytest.fixture
def game():
    return tv(questions=SHEET).play("until pick")


@pytest.fixture
def keeper(seat, game, monkeypatch, deft):
    keeper = seat("scorekeeper")
    monkeypatch.setattr(keeper.source, "submit", lambda words, token: game.send(list(words)))
    keeper.source.take(Viewed(game.view("scorekeeper")))
    return keeper


def test_an_edit_starts_from_the_text_of_the_part_that_was_chosen(keeper, game):
    form = keeper.console.form
    keeper.press("e", "a2", "Return")
    assert "Choices" not in [option.label for option in form.options.options]
    keeper.press("Return")
    assert form.entry.text() == "Owls clue 2"
    keeper.press("lost")
    form.go_back()
    keeper.press("Ctrl+A", "answer", "Return")
    assert form.entry.text() == "Owls response 2"
    keeper.press("End", "0", "Return")
    assert game.show.game.questions["1 A2"].response == "Owls response 20"


def test_a_swap_shows_each_spare_before_it_is_chosen(keeper, game):
    form = keeper.console.form
    keeper.press("Ctrl+X", "Return")
    assert [option.label for option in form.options.options] == ["Owls: Second", "Ants: First"]
    keeper.press("Down")
    assert form.remark.text() == "The spare’s answer: One"
    keeper.press("Return")
    assert game.show.game.questions["1 A1"].clue == "First"


def test_a_screen_that_the_audience_may_see_can_swap_but_shows_no_question(game):
    view = covered_view(game.view())
    actions = {action.words[0]: action for action in view.actions}
    assert actions["edit"].disabled and not actions["swap"].disabled
    assert not any(text in repr(view) for text in ("Owls clue", "Owls response", "Second", "'Two"))
