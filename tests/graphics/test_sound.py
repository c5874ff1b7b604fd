import os
import subprocess
import time
from contextlib import ExitStack

import numpy as np
import psutil
import pytest

from graphics.media.multimedia import multimedia_fault
from graphics.sound import THINK, audible, thinking
from graphics.sound.bank import load_sounds
from graphics.sound.synth import RATE
from showctl.protocol.cues import Cue
from showctl.protocol.outputs import Briefing, SoundSettings
from showctl.protocol.theme import Theme
from tests.graphics.looking import write_tone
from tests.support import Game, eventually, need


@pytest.fixture(scope="module")
def ours():
    return load_sounds(Theme())[0]


def test_every_sting_is_different_loud_enough_and_ends_in_silence(ours):
    assert {"buzz", "right", "wrong", "time-up", "daily-double", THINK, "peek", "copy", "save", "winner"} <= set(ours)
    assert len({samples.tobytes() for samples in ours.values()}) == len(ours)
    for name, samples in ours.items():
        assert 10_000 < np.abs(samples).max() < 30_000, name
        assert name == THINK or np.abs(samples[-100:]).max() < 100, name


def test_the_buzz_is_heard_at_once(ours):
    assert np.abs(ours["buzz"][: RATE // 200]).max() > 3000


def test_thinking_music_loops_without_a_click(ours):
    music = ours[THINK].astype(int)
    assert np.abs(music[0] - music[-1]).max() <= np.abs(np.diff(music, axis=0)).max() / 2


def test_a_file_replaces_a_sting_and_a_bad_one_does_not(ours, tmp_path):
    (bad := tmp_path / "bad.wav").write_text("Not a sound")
    tone = str(write_tone(tmp_path / "tone.wav"))
    sounds, unreadable = load_sounds(Theme(sounds={"buzz": tone, "gong": tone, "right": "", "wrong": str(bad)}))
    assert np.abs(np.fft.rfft(sounds["buzz"][:, 0], RATE)).argmax() == 1000
    assert "gong" in sounds and "right" not in sounds
    assert (sounds["wrong"] == ours["wrong"]).all() and unreadable == [str(bad)]


def test_each_sting_sounds_once_and_looks_are_silent():
    assert audible([Cue("winner", True, 1), Cue("winner", True, 2), Cue("end")]) == {"winner"}
    assert audible([Cue("copy", True), Cue("locked", True)]) == {"copy"}
    assert audible([Cue("locked", True)]) == {"locked"}


def test_thinking_music_plays_only_while_the_clock_runs():
    game = Game(rules="tv").play("until pick; adjust Ana 100; to-final; until wager; wager Ana 0; until write")
    assert thinking(game.view("audience"))
    assert not thinking(game.play("hold").view("audience"))
    assert not thinking(Game(rules="tv").play("until pick; pick A1; arm").view("audience"))


@pytest.fixture
def sound_server(tmp_path_factory, monkeypatch):
    """A PulseAudio of the test's own with two devices. It gives a way to hear one of them."""
    need("pulseaudio", "parec")
    folder = tmp_path_factory.mktemp("pa")
    for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/socket")
    modules = [
        f"module-null-sink sink_name={name} sink_properties=device.description={name}" for name in ("Desk", "Hall")
    ]
    modules.append(f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1")
    with ExitStack() as processes:

        def start(*command, **keywords):
            process = processes.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **keywords))
            processes.callback(process.kill)

        def listen(device):
            path = folder / f"{device}.raw"
            with path.open("wb") as file:
                start("parec", "-d", f"{device}.monitor", "--format=s16le", "--latency-msec=20", stdout=file)
            eventually(lambda: path.stat().st_size)
            return lambda: np.abs(np.fromfile(path, np.int16)).max()

        start("pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules))
        eventually((folder / "socket").exists)
        yield listen


def test_a_sting_comes_out_of_the_chosen_device_at_the_chosen_level(sound_server, live):
    desk, hall = sound_server("Desk"), sound_server("Hall")
    show = live(rig='[sound]\ndevice = "hall"\nlevel = 50')
    show.start_part("graphics")
    producer = show.listen()
    eventually(lambda: "Displays" in producer.sections and producer.sections["Displays"].rows[-1].health == "good")

    def heard(device, least):
        show.play("fire right")
        time.sleep(0.5)
        return device() > least

    eventually(lambda: heard(hall, 2000))
    assert hall() < 12_000 and desk() == 0
    show.play("sound device Desk; sound level 100")
    eventually(lambda: heard(desk, 15_000))


def test_an_output_that_is_not_told_to_play_or_is_muted_has_no_volume(open_output):
    output, source = open_output()
    source.take(Briefing(Theme()))
    assert output.speaker is None
    for sound, volume in ((SoundSettings(level=50), 0.25), (SoundSettings(mute=True), 0), (None, 0)):
        source.take(Briefing(Theme(), sound=sound))
        assert output.speaker.clip_output.volume() == volume


def test_stings_and_clips_get_a_buffer_that_outlasts_a_busy_moment(monkeypatch):
    monkeypatch.delenv("PULSE_LATENCY_MSEC", raising=False)
    multimedia_fault.__wrapped__()
    assert int(os.environ["PULSE_LATENCY_MSEC"]) >= 40


def test_music_is_heard_is_named_and_returns_after_its_player_is_killed(sound_server, live, tmp_path):
    hall = sound_server("Hall")
    show = live(rig='[sound]\ndevice = "hall"', music={"walk_in": str(write_tone(tmp_path / "doors.wav"))})
    display, producer = psutil.Process(show.start_part("graphics").pid), show.listen()
    eventually(lambda: hall() > 500 and "doors.wav" in [row.detail for row in producer.sections["Displays"].rows])
    (player,) = display.children()
    player.kill()
    eventually(lambda: player not in display.children())
    desk = sound_server("Desk")
    show.play("sound device Desk")
    eventually(lambda: desk() > 500)
