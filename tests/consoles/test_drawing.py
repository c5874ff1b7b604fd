"""What the consoles draw of a question and its outcome."""

import pytest
from msgspec import structs

from consoles import painting, style
from consoles.shell.cover import covered_view
from consoles.shell.strips import KEYBOARD_ELSEWHERE
from screens.consoles import LONG_CLUE, SCREENS, SMALL_SCREENS
from showctl.protocol.actions import Action
from showctl.protocol.messages import Status, Viewed
from showctl.protocol.status import Section
from tests.support import Game

PLAIN = {"daily_doubles": [["B2"], []], "first_pick": "first-seat"}
TEAMS = [f"The Accounts Department {number}" for number in range(1, 13)]
NOTE = "Accept “Suez” alone, or the French name, but not “the Egyptian canal”. It is said SOO-ez, and not SWEZ."


@pytest.fixture
def drawn(monkeypatch):
    """Shows a view, and gives each text that the window, or a part of it, then draws."""
    texts, fit = [], painting.fit

    def watched(*arguments):
        fitted = fit(*arguments)
        if arguments[2] >= painting.MIN_TEXT_PIXELS:
            texts.append(fitted.text)
        return fitted

    def draw(seat, view, part=None):
        seat.source.take(Viewed(view))
        seat.qtbot.wait(1)
        texts.clear()
        (part() if part else seat.console).grab()
        return texts

    monkeypatch.setattr(painting, "fit", watched)
    return draw


def with_card(view, **fields):
    return structs.replace(view, stage=structs.replace(view.stage, card=structs.replace(view.stage.card, **fields)))


@pytest.mark.parametrize("screen", SCREENS | SMALL_SCREENS)
def test_the_response_and_the_note_are_whole_with_twelve_teams(seat, drawn, screen):
    role, *size = (SCREENS | SMALL_SCREENS)[screen]
    crew = seat(role, size=size)
    crew.source.take(Status((Section("Desks", alarms=("The desk is not connected.",)),)))
    buzzed = Game(players=TEAMS, options=PLAIN).play("until pick; pick A1; arm; buzz 2")
    written = Game(players=TEAMS, format="fifth-grader").play("until pick; pick 1; next")
    for game in (buzzed, written):
        view = with_card(game.view(role), text=LONG_CLUE, response="What is the Suez Canal?", notes=NOTE)
        assert {"What is the Suez Canal?", NOTE} <= set(drawn(crew, view))
        assert list(crew.console.size().toTuple()) == size


@pytest.mark.parametrize("role", ["host", "scorekeeper", "producer"])
def test_the_result_and_the_buzz_order_belong_to_the_present_question(seat, drawn, role):
    game, crew = Game(options=PLAIN).play("until pick; pick A1; arm; buzz Cy Ben@58"), seat(role)
    assert {"BUZZ ORDER", "Cy first", "Ben +58 ms", "+58 ms"} <= set(drawn(crew, game.view(role)))
    assert {"RESULT", "Right: Cy"} <= set(drawn(crew, game.play("right").view(role)))
    assert not {"BUZZ ORDER", "RESULT", "+58 ms"} & set(drawn(crew, game.play("next; pick A2").view(role)))
    assert {"RESULT", "No answer"} <= set(drawn(crew, game.play("pass").view(role)))
    game.play("next; pick A3; arm; buzz Ana; right; next; end-round")
    assert "BUZZ ORDER" not in drawn(crew, game.view(role))


def test_a_daily_double_is_marked_on_the_board_unless_the_audience_may_be_looking(seat, drawn):
    view, host = Game(options=PLAIN).play("until pick").view("host"), seat("host")
    assert drawn(host, view, lambda: host.buttons("B2")[0]) == ["Daily Double", "$400"]
    assert drawn(host, view).count("Daily Double") == 1
    assert "Daily Double" not in drawn(host, covered_view(view))


def test_a_change_of_players_is_in_the_history(seat, drawn):
    view, keeper = Game().play("until pick; rename Ana Anais").view("scorekeeper"), seat("scorekeeper")
    texts = drawn(keeper, view, lambda: keeper.console.history)
    assert texts[0] == "HISTORY"
    assert texts[2] == view.crew.changes[0].label


@pytest.mark.parametrize(("clue", "side"), [("Why?", "left"), ("מה זה?", "right"), ("ما هذا؟", "right")])
def test_a_clue_starts_at_the_side_that_its_script_does(seat, drawn, clue, side):
    view, host = Game(options=PLAIN).play("until pick; pick A1").view("host"), seat("host")
    drawn(host, with_card(view, text=clue))
    image = host.console.stage.card.grab().toImage()
    middle = range(image.height() // 4, image.height() // 2 + 20, 2)
    inked = {x for x in range(0, image.width(), 2) for y in middle if image.pixelColor(x, y).lightness() > 200}
    assert {"left" if x < image.width() / 2 else "right" for x in inked} == {side}


def test_approve_and_decline_look_different(seat):
    keeper = seat("scorekeeper")
    actions = tuple(
        Action((verb, "Ana"), verb.title(), group="setup", primary=True, tone=tone)
        for verb, tone in (("approve", "right"), ("decline", "wrong"))
    )
    keeper.source.take(Status((Section("Joining", actions=actions, notice="A new device asks for Ana’s seat."),)))
    keeper.qtbot.wait(1)
    fills = [keeper.buttons(label)[0].grab().toImage().pixelColor(5, 16).name() for label in ("Approve", "Decline")]
    assert fills == [style.GREEN, style.RED]


@pytest.mark.parametrize("size", [(800, 600), (960, 700)])
def test_a_daily_doubles_value_keeps_clear_of_its_cells_name(seat, drawn, size):
    keeper = seat("scorekeeper", size=size)
    assert "B2" in drawn(keeper, Game(options=PLAIN).play("until pick").view("scorekeeper"))
    cell = keeper.buttons("B2")[0].grab().toImage()

    def rows_with(is_ink):
        return [y for y in range(cell.height()) if any(is_ink(cell.pixelColor(x, y)) for x in range(cell.width()))]

    name = rows_with(lambda colour: 90 < colour.red() < colour.green() - 25 and colour.blue() > 200)
    value = rows_with(lambda colour: colour.red() > colour.blue() + 60)
    assert min(value) > min(name) + 10


@pytest.mark.parametrize("role", ["scorekeeper", "producer"])
def test_a_console_says_when_another_window_has_the_keyboard(seat, drawn, role):
    crew, other = seat(role), seat("host")
    view = Game(options=PLAIN).play("until pick; pick A1; arm; buzz Cy").view(role)
    for active in (crew, other, crew):
        active.focus()
        texts = drawn(crew, view)
        assert (KEYBOARD_ELSEWHERE in texts, "Cy first" in texts) == (active is other, True)
