"""A show's `[branding]` and `[people]`."""

from colorsys import rgb_to_hls

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from showctl.content.shows.show import load_show, read_show
from showctl.content.shows.theme import SHIPPED, load_theme, show_theme, theme_names
from showctl.protocol.theme import PEOPLE_COLOURS, STYLES
from tests.graphics.looking import write_picture
from tests.graphics.test_themes import contrast
from tests.support import Game, write_show

COLOURS = st.none() | st.binary(min_size=3, max_size=3).map(lambda parts: f"#{parts.hex()}")
RED, TEAL = "#D81E2C", "#00857C"


def hue(colour):
    return 360 * rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))[0]


@given(st.sampled_from(theme_names()), COLOURS, COLOURS)
@example("midnight", "#FFFFFF", "#FFFFFF")
@example("midnight", "#000000", "#000000")
@example("high-contrast", "#FFFF00", "#0000FF")
def test_any_two_colours_can_be_read_in_both_styles(name, main, accent):
    keys = {key: colour for key, colour in (("main_colour", main), ("accent_colour", accent)) if colour}
    theme, faults = show_theme(name, None, keys, {}, SHIPPED)
    assert not faults
    for look in map(theme.look, STYLES):
        pairs = [(words, ground) for words in (look.text, look.accent) for ground in (look.panel, look.backdrop)]
        pairs += [(look.ink, look.paper), (look.ink, look.accent)]
        assert min(contrast(*pair) for pair in pairs) >= (7 if look.flat else 4.5) - 0.001


def test_colours_keep_their_hue_and_are_exact_where_they_can_be_read():
    theme = show_theme(None, None, {"main_colour": "#4B1E78", "accent_colour": "#FFB81C"}, {}, SHIPPED)[0]
    assert (theme.studio.panel, theme.studio.accent, theme.classroom.accent) == ("#4B1E78", "#FFB81C", "#FFB81C")
    theme = show_theme(None, None, {"main_colour": TEAL, "accent_colour": RED}, {}, SHIPPED)[0]
    for look in map(theme.look, STYLES):
        assert (hue(look.panel), hue(look.accent)) == pytest.approx((hue(TEAL), hue(RED)), abs=3)


def test_the_show_is_on_top_of_its_theme_file(tmp_path):
    own = f'based_on = "ember"\nmain_colour = "{TEAL}"\n[studio]\ntrim = "#112233"\n[wording]\nWinner = "Sieger"'
    (tmp_path / "ours.toml").write_text(own)
    branding = {"currency": "{amount} pts", "wording": {"Wager": "Einsatz"}, "studio": {"accent": "#ABCDEF"}}
    theme = load_show(write_show(tmp_path, theme="ours.toml", branding=branding)).theme
    assert (theme.currency, theme.wording) == ("{amount} pts", {"Winner": "Sieger", "Wager": "Einsatz"})
    assert (theme.studio.accent, theme.studio.trim, theme.studio.text_font) == ("#ABCDEF", "#112233", "Bitter")
    assert theme.studio.panel == load_theme("ours.toml", None, tmp_path).studio.panel
    assert hue(theme.studio.panel) == pytest.approx(hue(TEAL), abs=3)


@pytest.mark.parametrize(
    ("keys", "place", "words"),
    [
        ({"branding": {"main_colour": "teal"}}, ("branding", "main_colour"), '"#RRGGBB"'),
        ({"branding": {"main_color": TEAL}}, ("branding", "main_color"), "Did you mean 'main_colour'"),
        ({"branding": {"currency": "€"}}, ("branding", "currency"), "needs {amount}"),
        ({"branding": {"studio": 3}}, ("branding", "studio"), "must be a table"),
        ({"branding": {"sounds": {"buzz": "gone.wav"}}}, ("branding", "sounds", "buzz"), "no such file"),
        ({"people": {"Ana": {"picture": "a.doc"}}}, ("people", "Ana", "picture"), "picture of 'Ana' must be a .png"),
        ({"people": {"Ana": {"picture": "x" * 300 + ".png"}}}, ("people", "Ana", "picture"), "no such file"),
        ({"people": {"Ana": "red"}}, ("people", "Ana"), "must be a table"),
        ({"people": {"Anna": {"colour": RED}}}, ("people", "Anna"), "is in no game"),
    ],
)
def test_a_fault_is_named_and_the_rest_of_the_theme_is_kept(tmp_path, keys, place, words):
    reading = read_show(write_show(tmp_path, theme="ember", **keys))
    [problem] = [each for each in reading.problems if each.keys]
    assert (problem.keys, words in problem.message, " line " in problem.message) == (place, True, True)
    assert reading.plan.theme.studio == load_theme("ember", None, tmp_path).studio


def test_a_colour_stays_with_its_person(tmp_path):
    photo = str(write_picture(tmp_path / "ana.png"))
    people = {"ana": {"colour": RED, "picture": photo}, "Ben": {"colour": TEAL}, "Dee": {"colour": "#000001"}}
    game = Game(people=people)
    assert [file.path for file in game.show.plan.theme.used_files()] == [photo]

    def colours():
        view, theme = game.view("audience"), game.show.plan.theme
        known = (row for row in view.stage.scores if row.player in view.appearances)
        return {row.name: theme.people[view.appearances[row.player]].colour for row in known}

    before = colours()
    assert before == {"Ana": RED, "Ben": TEAL, "Cy": PEOPLE_COLOURS["Sky blue"]}
    game.play("rename Ana Anna; replace-player Ben Eli; replace-player Cy Dee")
    eli = colours()["Eli"]
    assert colours() == {"Anna": RED, "Eli": eli, "Dee": "#000001"} and eli not in before.values()
    game.play("rename Dee Dede; add-player Ana")
    late = colours()["Ana"]
    assert colours() == {"Anna": RED, "Eli": eli, "Dede": "#000001", "Ana": late} and late not in (RED, eli)
