"""The Branding page, and Setup's consoles and cues."""

import socket
import tomllib
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import psutil
import pytest
from PySide6.QtWidgets import QToolButton

from consoles.launcher.branding.theme_choice import ThemeChoice
from showctl.content.shows import template
from showctl.content.shows.catalogue import formats, phrases
from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import load_show
from showctl.devices.osc.wire import Osc, decode
from tests.consoles.launcher.test_setting_up import fault_at
from tests.graphics.looking import share_near, write_picture, write_tone
from tests.support import PATIENCE, Listener, write_show


def test_every_part_of_the_branding_is_previewed_and_saved_in_the_show(producer, tmp_path, qtbot):
    producer.window.open(show := write_show(tmp_path / "show"))
    producer.click("Branding")
    themes = producer.window.findChild(ThemeChoice).findChildren(QToolButton)
    # Each small picture is of its own theme, and so is not blank.
    qtbot.waitUntil(
        lambda: len({each.icon().pixmap(128).toImage().pixel(64, 36) for each in themes}) == len(themes),
        timeout=PATIENCE * 1000,
    )
    producer.type("Main colour", "mauvish")
    assert "is not a colour" in fault_at(producer, "Main colour")
    producer.type("Main colour", "rgb(75, 30, 120)")
    producer.type("Accent colour", "#0f0")
    producer.drop(producer.control("Background"), write_picture(tmp_path / "stage.png", "red"))
    producer.sees("stage.png")
    producer.select("Font for titles", "Bitter")
    font = next(Path(str(files("fontpkg_kalam") / "files")).glob("*.ttf"))
    producer.choose("Board", font)
    producer.select("Font for questions", "Choose a font")
    producer.select("Scores", "Something else")
    producer.type("200 is shown as", "200 kr")
    assert "200 kr" in producer.previewed()
    assert share_near(producer.control("Preview").grab().toImage(), (255, 0, 0)) > 0.05
    producer.select("Reword a phrase", "Standings")
    producer.keys("Top {name}\n")
    assert fault_at(producer, "Standings").startswith("This phrase cannot fill in {name}")
    producer.type("Standings", "Tabelle")
    producer.choose("Standings", write_tone(tmp_path / "horn.wav"))
    assert "Tabelle" in producer.previewed()
    producer.click("Sounds")
    producer.select("Thinking music", "No sound")
    producer.select("Buzz", "Choose a file")
    producer.until(lambda: "horn.wav" in show.read_text())
    theme = load_show(show).theme
    assert (theme.studio.panel, theme.classroom.accent, theme.studio.title_font) == ("#4B1E78", "#00FF00", "Bitter")
    assert all(Path(file.path).parent == show.parent / "media" for file in theme.used_files())
    assert len(theme.used_files()) == 3 and theme.sounds["think"] == ""
    producer.type("Standings", "")
    assert "wording" not in tomllib.loads(show.read_text())["branding"]


def test_every_phrase_that_is_offered_is_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "themes.md").read_text(encoding="utf-8")
    offered = phrases([*formats(), "crowd"])
    assert [key for key in offered if f"`{key}`" not in manual] == ["2nd Grade", "3rd Grade", "4th Grade"]


@pytest.fixture
def desk():
    with socket.socket(type=socket.SOCK_DGRAM) as made:
        made.bind(("127.0.0.1", 0))
        made.settimeout(PATIENCE)
        yield made


def test_cues_are_mapped_tried_and_printed_before_there_are_questions(producer, tmp_path, desk):
    producer.window.open(template.write_show(tmp_path / "show", format="jeopardy", blank=True))
    producer.click("Setup")
    producer.click("Add a desk")
    producer.type("Port", str(desk.getsockname()[1]))
    producer.click("Cues")
    assert producer.control("Cue: Buzz").placeholderText().startswith("/showctl/cue/buzz 1")
    producer.type("Cue: Buzz", "podium 1")
    assert "begins with /" in fault_at(producer, "Cue: Buzz")
    producer.click("Test Buzz")
    producer.sees("Nothing was sent")
    producer.type("Cue: Buzz", "/podium/{seat} 0.5 “a; b”; /horn")
    producer.click("Test Buzz")
    producer.sees("Sent /podium/1")
    assert [decode(desk.recv(999))[0] for _ in range(2)] == [Osc("/podium/1", (0.5, "a; b")), Osc("/horn", ())]
    producer.click("Hold")
    assert load_rig(tmp_path / "show" / "rig.toml").desk[0].cues["hold"] == ()
    producer.click("Print the cue sheet")
    assert "/podium/" in producer.until(lambda: producer.opened)[0].read_text(encoding="utf-8")
    producer.select("Desk", "Eos")
    producer.type("Port", str(desk.getsockname()[1]))
    producer.click("Cues")
    producer.click("Test Buzz")
    producer.sees("until you give its cue list")
    producer.type("Cue list", "90")
    producer.click("Test Buzz")
    producer.sees("was not reached")


def test_a_new_show_opens_one_console_until_it_is_given_a_crew(producer, tmp_path):
    def consoles():
        producer.until(lambda: producer.window.running.ready)
        crew = Listener("producer", producer.window.running.port)
        producer.until(
            lambda: crew.sections and not [each for each in crew.sections["System"].objections if "No " in each]
        )
        crew.link.close()
        lines = []
        for each in psutil.Process().children(recursive=True):
            # One may end while it is being looked at.
            with suppress(psutil.Error, OSError):
                lines.append(each.cmdline())
        found = sorted(line[line.index("consoles") + 1] for line in lines if "consoles" in line)
        producer.stop()
        return found

    producer.window.open(template.write_show(tmp_path / "show", format="jeopardy"))
    producer.click("Setup")
    producer.sees("Buzzers: keys 1, 2, 3… in seat order")
    producer.click("Start the show")
    assert consoles() == ["scorekeeper"]
    producer.select("Run by", "A crew")
    producer.click("Start the show")
    assert consoles() == ["host", "producer", "scorekeeper"]
