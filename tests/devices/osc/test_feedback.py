from msgspec import structs

from showctl.devices.osc.feedback import changes, state_of
from showctl.devices.osc.presets import load_preset
from showctl.protocol.actions import Action
from tests.support import Game


def state(game):
    return state_of(game.view("audience"), game.view().actions)


def test_the_next_action_follows_a_clue():
    game = Game(rules="tv")
    steps = ("wait 0", "until pick", "pick A1", "arm", "buzz Ben", "right")
    assert [state(game.play(step))["next",] for step in steps] == [
        "Start the game",
        "Pick a clue",
        "Arm",
        "Wait for a buzz",
        "Right or wrong",
        "Back to the board",
    ]


def test_no_label_or_favoured_ruling_goes_out_while_an_answer_is_hidden():
    audience = Game(rules="tv").play("until pick; pick A1").view("audience")
    telling = Action(("next",), "Show that it was Paris", primary=True)
    assert state_of(audience, (telling,))["next",] == "Next"
    assert state_of(audience, (structs.replace(telling, words=("wrong",)),))["next",] == "Right or wrong"


def test_only_changes_go_out_and_an_empty_seat_is_blanked():
    before, after = state(Game()), state(Game(players=["Ana", "Bo"]))
    assert [str(message) for message in changes(load_preset("companion"), before, after, everything=False)] == [
        '/custom-variable/showctl_name_2/value "Bo"',
        '/custom-variable/showctl_name_3/value ""',
        '/custom-variable/showctl_money_3/value ""',
        "/custom-variable/showctl_score_3/value 0",
    ]
