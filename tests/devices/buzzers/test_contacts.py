from showctl.devices.buzzers.contacts import Contacts
from showctl.devices.buzzers.lamps import is_lit, lights_for
from showctl.protocol.views import Lamp


def presses(*levels):
    """Each level is a time in milliseconds, and the buttons that are down."""
    contacts = Contacts(0.02)
    return [(when, button) for when, down in levels for button in contacts.update(down, when / 1000)], contacts


def test_a_bouncing_contact_is_one_press_at_its_first_edge():
    seen, contacts = presses((0, "a"), (1, ""), (2, "a"), (4, ""), (5, "a"))
    assert (seen, contacts.bounces) == ([(0, "a")], 2)


def test_a_bounce_on_release_is_no_press():
    assert presses((0, "a"), (500, ""), (502, "a"), (503, ""), (600, "a"))[0] == [(0, "a"), (600, "a")]


def test_a_held_button_is_one_press_and_hinders_no_other():
    seen, contacts = presses((0, "a"), (1, "ab"), (100, "a"), (200, "ab"))
    assert seen == [(0, "a"), (1, "b"), (200, "b")]
    assert contacts.stuck(10.1) == ("a",)


def test_endless_chatter_is_one_press():
    assert presses(*((when, "a" * (when % 2 == 0)) for when in range(5000)))[0] == [(0, "a")]


def test_lamps_follow_seats_and_a_lockout_runs_out():
    lamps = [Lamp(1, 1, "armed", locked_until=5), Lamp(2, 2, "armed"), Lamp(3, 3, "barred"), Lamp(4, 4, "armed")]
    assert lights_for(("x", "", "z"), lamps, 4.9) == {"x": "locked-out", "z": "locked-out"}
    assert lights_for(("x", "", "z"), lamps, 5.0) == {"x": "armed", "z": "locked-out"}
    assert lights_for(("x", "y"), [Lamp(1, 1, "won"), Lamp(2, 2, "beaten")], 0) == {"x": "won"}


def test_a_lamp_of_one_colour_tells_every_state_apart():
    lights = ("armed", "won", "tied", "locked-out")
    patterns = {tuple(is_lit(light, step / 50) for step in range(50)) for light in lights}
    assert len(patterns) == len(lights)
    assert all(pattern[0] for pattern in patterns)
