"""Outputs with a real controller."""

import json
import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QWindow

from showctl.client.connection import ControllerConnection
from showctl.client.keys import find_credentials
from showctl.protocol.commands import Refusal
from showctl.protocol.messages import CuesFired, Hello
from showctl.protocol.outputs import Briefing
from tests.graphics.looking import share_near, sheet_with, texts, write_picture, write_tone, write_video
from tests.support import eventually

RIG = '[[output]]\nname = "wall"  # the projector\n\n[[output]]\nname = "desk"\nkind = "podium"\nseat = 2\n'
MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def join():
    links = []

    def join_as(show, name):
        heard = []
        links.append(
            ControllerConnection(Hello("output", name), lambda: find_credentials("output", show.port), heard.append)
        )
        return links[-1], lambda: eventually(lambda: [each for each in heard if isinstance(each, Briefing)])[-1]

    yield join_as
    for link in links:
        link.close()


def rows(listener):
    return {row.label: row for row in eventually(lambda: listener.sections.get("Displays")).rows}


def test_one_output_plays_and_another_takes_over(live, join):
    show = live(rig=RIG)
    _, desk = join(show, "desk")
    assert (desk().output.kind, desk().output.seat, desk().sound.level) == ("podium", 2, 80)
    wall_link, wall = join(show, "wall")
    assert wall().sound
    eventually(lambda: desk().sound is None)
    wall_link.close()
    eventually(lambda: desk().sound)


def test_an_unlisted_output_takes_its_kind_from_its_name(live, join):
    show = live()
    briefed = [join(show, name)[1]().output for name in ("podium-3", "key-fill", "Stage", "foyer")]
    assert [(each.kind, each.seat) for each in briefed] == [
        ("podium", 3),
        ("key-fill", 1),
        ("stage", 1),
        ("programme", 1),
    ]


def test_only_outputs_hear_of_media_and_cues(live, tmp_path):
    show = live(questions=sheet_with(write_picture(tmp_path / "the-answer.png")), theme="ember")
    output, audience = show.listen("output"), show.listen("audience")
    show.play("until pick")
    assert [media.kind for media in eventually(lambda: output.of(Briefing))[0].media] == ["picture"]
    assert eventually(lambda: output.of(CuesFired))[0].cues[0].name == "start"
    briefing = eventually(lambda: audience.of(Briefing))[0]
    assert (briefing.theme.studio.panel, briefing.media, briefing.sound) == ("#86123A", (), None)
    assert audience.of(CuesFired) == []


def test_level_and_mute_reach_the_output_and_the_rig(live, join):
    show = live(rig=RIG)
    _, wall = join(show, "wall")
    show.play("sound level 35; sound mute; refuse sound level 101; refuse sound loud; lock; refuse sound device HDMI")
    eventually(lambda: wall().sound.level == 35 and wall().sound.mute)
    assert tomllib.loads(show.rig.read_text())["sound"] == {"level": 35, "mute": True}
    assert "# the projector" in show.rig.read_text()
    with pytest.raises(Refusal, match="may not"):
        show.client("host").send("sound unmute")


def test_the_picture_follows_the_show_through_a_restart(live, open_output, until, qtbot):
    show = live(rules="tv")
    output, source = open_output(show)
    show.play("until pick; pick A1; arm")
    until(lambda: source.view.armed)
    qtbot.keyClick(output.windows[0], Qt.Key.Key_2)
    until(lambda: texts(output.picture).count("Ben") == 2 and not output.picture.moving)
    show.kill()
    until(lambda: not source.live)
    assert "Clue 1-A1" in texts(output.picture)
    show.start().play("right")
    until(lambda: output.picture.view.stage.card.revealed and "$200" in texts(output.picture)[-4:])


def test_a_missing_screen_is_an_alarm_and_a_window(live, open_output, until):
    show = live(rig='[[output]]\nscreen = "HDMI-9"')
    output, _ = open_output(show)
    producer = show.listen()
    until(lambda: any("'HDMI-9' is not connected" in alarm for alarm in producer.alarms))
    assert output.windows[0].visibility() == QWindow.Visibility.Windowed
    assert not any("HDMI" in text for text in texts(output.picture))


def test_a_picture_fills_its_chosen_screen_and_the_rig_remembers(live, tmp_path, monkeypatch):
    screens = [
        {
            "name": name,
            "x": left,
            "y": 0,
            "width": 1280,
            "height": 800,
            "logicalDpi": 96,
            "logicalBaseDpi": 96,
            "dpr": 1,
        }
        for name, left in (("laptop", 0), ("projector", 1280))
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    show = live()
    # The colon after a drive's letter would end the option.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen:configfile=screens.json")
    process, producer = show.start_part("graphics"), show.listen()
    eventually(lambda: rows(producer)["programme"].detail == "In a window, 1024×576")
    show.play("refuse screen programme attic; screen programme projector")
    eventually(lambda: rows(producer)["programme"].detail == "Full screen on projector, 1280×800")
    assert tomllib.loads(show.rig.read_text())["output"] == [{"name": "programme", "screen": "projector"}]
    process.stdin.close()
    assert process.wait(60) == 0
    eventually(lambda: rows(producer)["programme"].detail == "Not running")


def test_media_is_shown_and_bad_files_fall_back_to_text(live, open_output, until, tmp_path):
    files = [write_picture(tmp_path / "a.png"), write_video(tmp_path / "b.mp4"), write_tone(tmp_path / "c.wav")]
    files += [write_picture(tmp_path / "gone.png", "lime"), tmp_path / "broken.mp4"]
    files[-1].write_text("Not a video")
    show = live(
        rules="tv", questions=sheet_with(*files), options={"daily_doubles": [0], "values": [[200, 400, 600, 800, 1000]]}
    )
    files[3].unlink()
    output, _ = open_output(show)
    producer, window = show.listen(), output.windows[0]
    until(lambda: all(name in " ".join(producer.alarms) for name in ("gone.png", "broken.mp4")))

    show.play("until pick; pick A1")
    until(lambda: share_near(window.grabWindow(), MAGENTA) > 0.1)
    show.play("pass; until pick; pick A2")
    until(lambda: "Clue A2" in texts(output.picture) and share_near(window.grabWindow(), MAGENTA) > 0.1)
    show.play("media play")
    until(lambda: share_near(window.grabWindow(), GREEN) > 0.1)
    show.play("media replay; media pause")
    until(lambda: not output.projector.clip.player.isPlaying())
    for cell in ("A4", "A5"):
        show.play(f"pass; until pick; pick {cell}")
        until(lambda cell=cell: f"Clue {cell}" in texts(output.picture) and not output.picture.moving)
        assert share_near(window.grabWindow(), MAGENTA) == share_near(window.grabWindow(), GREEN) == 0
