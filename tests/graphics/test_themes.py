import msgspec
import pytest
from PySide6.QtGui import QColor

from showctl.content.shows.theme import load_theme, theme_names
from showctl.errors import Unusable
from showctl.protocol.theme import Theme
from tests.graphics.looking import write_picture, write_tone


def load(folder, text, logo=None):
    (folder / "ours.toml").write_text(text, encoding="utf-8")
    return load_theme("ours.toml", logo, folder)


def contrast(one, other):
    def luminance(colour):
        parts = [
            part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in QColor(colour).getRgbF()
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


def test_three_themes_ship_and_the_first_is_the_default(tmp_path):
    assert theme_names() == ["midnight", "ember", "high-contrast"]
    assert load_theme(None, None, tmp_path) == load_theme("Midnight", None, tmp_path) == Theme()


@pytest.mark.parametrize("name", theme_names())
@pytest.mark.parametrize("style", ["studio", "classroom"])
def test_our_themes_can_be_read(name, style, tmp_path):
    look = load_theme(name, None, tmp_path).look(style)
    pairs = ((look.text, look.panel), (look.accent, look.panel), (look.ink, look.paper), (look.ink, look.accent))
    assert min(contrast(*pair) for pair in pairs) >= (7 if name == "high-contrast" else 4.5)


def test_a_theme_changes_only_what_it_names(tmp_path):
    theme = load(tmp_path, 'based_on = "ember"\n[studio]\naccent = "#00ffcc"\n[wording]\nWinner = "Sieger"')
    ember = load_theme("ember", None, tmp_path)
    assert (theme.studio.accent, theme.studio.panel, theme.classroom) == (
        "#00ffcc",
        ember.studio.panel,
        ember.classroom,
    )
    assert theme.wording == {"Winner": "Sieger"}


def test_files_are_found_beside_the_theme_and_the_shows_logo_wins(tmp_path):
    own, shows, tone = (
        write_picture(tmp_path / "a.png"),
        write_picture(tmp_path / "b.png"),
        write_tone(tmp_path / "c.wav"),
    )
    text = 'logo = "a.png"\n[sounds]\nbuzz = "c.wav"\nright = ""'
    assert load(tmp_path, text).logo == str(own)
    assert load(tmp_path, text, "b.png").logo == str(shows)
    assert load(tmp_path, text).sounds == {"buzz": str(tone), "right": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[studio]\nacent = "#000000"', "line 2.*Did you mean 'accent'"),
        ('\n[studio]\npanel = "blue"', "line 3.*`panel`.*#RRGGBB"),
        ('currency = "€"', "line 1.*needs {amount}"),
        ('based_on = "embers"', "line 1.*Did you mean 'ember'"),
        ('logo = "gone.png"', "line 1.*no such file"),
        ('[sounds]\nbuzz = "ours.toml"', "line 2.*must be a .wav"),
        ('[classroom]\ntext_font = "gone.ttf"', "line 2.*no such file"),
    ],
)
def test_a_fault_names_its_line_and_remedy(tmp_path, text, message):
    with pytest.raises(Unusable, match=f"ours.toml {message}"):
        load(tmp_path, text)


def test_an_unknown_theme_suggests_the_nearest(tmp_path):
    with pytest.raises(Unusable, match="Did you mean 'high-contrast'"):
        load_theme("high contrast", None, tmp_path)


def test_the_first_logs_theme_still_decodes():
    assert msgspec.json.decode('{"currency": "£{amount}", "wording": {}}', type=Theme) == Theme(currency="£{amount}")
