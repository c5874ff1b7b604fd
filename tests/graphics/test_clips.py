"""The part of a clip that is played, how loud it is, and where a picture is shown: live and rendered."""

import wave
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QSize

from graphics.media.stills import read_picture
from graphics.render.footage import frame_of
from graphics.sound.loudness import CEILING_DB, TARGET_LUFS, levelled, measure, write_wave
from graphics.sound.synth import RATE
from showctl.content.media.adding import add_media
from showctl.content.shows.previewing import GamePreview
from showctl.content.shows.unfinished import unfinished_game
from showctl.engine.setup import Question
from showctl.protocol.panels import Media
from tests.graphics.looking import canvas_for, pixels, share_near, texts, write_picture, write_video
from tests.graphics.test_outputs import GREEN, MAGENTA, until
from tests.graphics.test_render import frames, loudness, rehearse, render
from tests.graphics.test_sound import sound_server
from tests.support import eventually, write_show

__all__ = ["sound_server", "until"]
MEDIA = Path(__file__).parents[1] / "content" / "misread" / "media"
OPTIONS = {"daily_doubles": [0], "values": [[200, 400, 600]]}


def tone(decibels, seconds=2.0, hertz=997):
    mono = 10 ** (decibels / 20) * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)
    return np.stack([mono, mono], axis=1).astype(np.float32)


def wave_file(path, *parts):
    write_wave(path, [(part * 32767).astype(np.int16) for part in parts])
    return path


def sheet(*rows):
    lines = (f"1,Clips,Clue {number},Response,{row}" for number, row in enumerate(rows, 1))
    return "\n".join(["round,category,clue,response,media,media start,media end,media layout", *lines])


def test_loudness_is_that_of_the_standard_and_leaves_out_pauses():
    assert measure([tone(-23)])[0] == pytest.approx(-23, abs=0.1)
    assert measure([tone(-23, 10), tone(-60, 10)])[0] == pytest.approx(-23, abs=0.2)
    assert measure([tone(-23, hertz=40)])[0] < -27 < -20.5 < measure([tone(-23, hertz=5000)])[0]
    assert measure([tone(-100)])[0] is None and measure([])[0] is None


@pytest.mark.parametrize("decibels", [-3, -18, -38])
def test_loud_and_quiet_clips_come_out_alike_by_the_part_that_is_played(tmp_path, decibels):
    path = wave_file(tmp_path / "a.wav", tone(-1), tone(decibels), tone(-1))
    found, _, seconds = measure(block / 32767 for block in levelled(Media(str(path), "audio", start=2, end=4)))
    assert (found, seconds) == pytest.approx((TARGET_LUFS, 2), abs=0.2)


def test_a_boost_never_clips(tmp_path):
    path = wave_file(tmp_path / "a.wav", tone(-40, 10), tone(-4, 0.002), tone(-40, 10))
    peak = measure(block / 32767 for block in levelled(Media(str(path), "audio")))[1]
    assert 20 * np.log10(peak) == pytest.approx(CEILING_DB, abs=0.1)


def test_a_display_plays_only_the_chosen_part_and_levels_it(live, open_output, until, tmp_path):
    video = write_video(tmp_path / "a.mp4")
    loud, quiet = wave_file(tmp_path / "loud.wav", tone(-6)), wave_file(tmp_path / "quiet.wav", tone(-36))
    show = live(
        rules="tv", questions=sheet(f"{video},1.5,2,full screen", f"{loud},,,", f"{quiet},1,,"), options=OPTIONS
    )
    output, _ = open_output(show)
    window, projector = output.windows[0], output.projector
    show.play("until pick; pick A1")
    until(lambda: share_near(window.grabWindow(), GREEN) > 0.6 and "Clue 1" in texts(output.picture))
    assert share_near(window.grabWindow(), MAGENTA) == 0
    show.play("media play")
    until(lambda: projector.clip.player.position() > 1600 and not projector.clip.player.isPlaying())
    until(lambda: output.picture.view.playback.finished)
    assert projector.clip.player.position() < 2500
    usual = output.speaker.clip_output.volume()
    show.play("pass; until pick; pick A2")
    until(lambda: output.speaker.clip_output.volume() == pytest.approx(usual / 4, rel=0.03))
    show.play("pass; until pick; pick A3")
    until(lambda: projector.louder and output.speaker.clip_output.volume() == usual)
    assert projector.clip.player.audioOutput() is None
    with wave.open(projector.louder.path) as copy:
        samples = np.frombuffer(copy.readframes(10 * RATE), np.int16).reshape(-1, 2) / 32767
    assert measure([samples])[::2] == pytest.approx((TARGET_LUFS, 1), abs=0.2)


@pytest.mark.parametrize("decibels", [-4, -36])
def test_a_loud_clip_and_a_quiet_one_reach_the_speakers_alike(sound_server, live, tmp_path, decibels):
    clip = wave_file(tmp_path / "a.wav", tone(0, 1), tone(decibels, 20))
    rig, silent = '[sound]\ndevice = "hall"\nlevel = 100', {"sounds": {"start": ""}}
    show = live(rules="tv", questions=sheet(f"{clip},1,,"), options=OPTIONS, rig=rig, branding=silent)
    show.start_part("graphics")
    show.play("until pick; pick A1")

    def is_level():
        """A clip that is played before it has been measured is played as it is, so this tries again."""
        peak = sound_server("Hall")
        show.play("media replay")
        with suppress(AssertionError):
            eventually(peak, seconds=3)
        show.play("media pause")
        return peak() == pytest.approx(32767 * 10 ** (TARGET_LUFS / 20), rel=0.1)

    eventually(is_level)


def test_a_rendered_clip_is_trimmed_and_levelled_and_a_gif_moves(tmp_path):
    sound = wave_file(tmp_path / "a.wav", tone(-90, 1), tone(-3, 2))
    script = "until pick\npick A1\nwait 3\nmedia play\nwait 2\npass\nuntil pick\npick A2\nwait 4\nhold\n"
    log = rehearse(tmp_path, script, questions=sheet(f"{sound},1,2,", f"{MEDIA / 'anim.gif'},,,"), options=OPTIONS)
    video = render(log, tmp_path / "show.mp4", "--fps", 24)
    tenths = loudness(video)
    assert tenths[31:39] == pytest.approx(32767 * 10 ** (TARGET_LUFS / 20), rel=0.1) and tenths[42:49].max() < 50
    middle = frames(video)[168:212, 80:250, 40:340, :3]
    assert np.abs(middle[1:] - middle[:-1]).mean(axis=(1, 2, 3)).max() > 2


def test_videos_are_upright_and_round_and_a_phone_photo_is_shown(qapp, tmp_path):
    portrait, dvd = (frame_of(str(MEDIA / name), 0) for name in ("portrait.mp4", "dvd.mp4"))
    assert portrait.height() > portrait.width() and dvd.width() / dvd.height() == pytest.approx(16 / 9, abs=0.05)
    direct, added = read_picture(str(MEDIA / "phone.heic"), QSize(99, 99)), add_media(MEDIA / "phone.heic", tmp_path)
    assert added.hint == "media/phone.jpg"
    assert np.abs(pixels(direct) - pixels(read_picture(added.path, QSize(99, 99)))).mean() < 3


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader"])
def test_a_picture_stands_beside_the_text_or_fills_the_screen(qapp, tmp_path, format):
    preview, path = GamePreview(unfinished_game(write_show(tmp_path, format), 0)), write_picture(tmp_path / "a.png")
    canvas, shares = canvas_for(), []
    for full_screen in (None, True):
        question = Question("Whose?", "Ours", grade=1, media=Media(str(path), "picture", full_screen=full_screen))
        for revealed in (False, True):
            canvas.picture.show(preview.question(question, revealed=revealed), 0)
            canvas.picture.settle()
            shown = " ".join(texts(canvas.picture))
            assert ("Whose?" in shown, "Ours" in shown) == (True, revealed)
            shares += [] if revealed else [share_near(canvas.draw(), MAGENTA)]
    assert 0.05 < shares[0] < 0.25 < 0.45 < shares[1]
