import shutil

import numpy as np
import pytest

from graphics.render.recording import Recording
from graphics.render.soundtrack import Soundtrack
from graphics.sound import THINK
from graphics.sound.files import length_of
from graphics.sound.loudness import TARGET_LUFS, measure, write_wave
from graphics.sound.mixer import Mixer
from graphics.sound.music import Wanted, wanted_for, with_thinking_music
from graphics.sound.playlist import JOIN_FRAMES, OWN_BEDS, PlaylistReader, own_bed
from graphics.sound.stings import COMPOSITIONS
from graphics.sound.synth import RATE
from graphics.sound.tracks import measure_track
from music.measure import measure_log
from music.meters import Meter
from showctl.content.shows.template import sample_show
from showctl.log.rows import to_row
from showctl.log.store import create_log
from showctl.offline import Timeline
from showctl.protocol.music import MOMENTS, Levels, Music, Playlist
from showctl.protocol.panels import Media
from showctl.protocol.theme import STYLES, Theme
from tests.graphics.looking import sheet_with, write_video
from tests.support import Game, showctl, write_show


def track(path, hertz, seconds=1.0, level=0.3, silence=0.0):
    tone = level * 32767 * np.cos(np.arange(round(seconds * RATE)) * 2 * np.pi * hertz / RATE)
    write_wave(path, [np.pad(tone, round(silence * RATE)).astype(np.int16)[:, None].repeat(2, axis=1)])
    return Media(str(path), "audio")


def mixer_of(*tracks):
    mixer = Mixer()
    mixer.load([Playlist("break", tracks)])
    mixer.follow(Wanted(Music("break", levels=Levels(100)), "studio"))
    return mixer


def part(sound, start, end):
    return sound[round(start * RATE) : round(end * RATE)]


def strength(sound, hertz):
    return np.abs(np.fft.rfft(sound[:, 0] * np.hanning(len(sound)), RATE))[hertz] * 4 / len(sound)


def metered(sound):
    meter = Meter()
    meter.add(sound)
    return meter


def logged(folder, script, **keys):
    # Composing the other stings would take most of the time.
    branding = {"sounds": dict.fromkeys(COMPOSITIONS.keys() - {"right"}, "")}
    game = Game(write_show(folder, rules="tv", branding=branding, **keys)).play(script)
    create_log(folder / "show.showlog", (to_row(record, game.show.plan) for record in game.records))
    return folder / "show.showlog"


def rendered(log, seconds):
    timeline = Timeline(log)
    recording = Recording(timeline, 1, last := len(timeline.records))
    return Soundtrack(recording, 1, last, seconds).mix(0, seconds * RATE) / 32767, list(recording.file_problems())


def test_the_meter_finds_a_click_a_gap_and_a_peak_between_samples():
    sound = np.sin(np.arange(RATE, dtype=np.float32) * np.pi / 2 + np.pi / 4)[:, None].repeat(2, axis=1)
    assert metered(sound).true_peak == pytest.approx(1, abs=0.03)
    sound = np.cos(np.arange(RATE, dtype=np.float32) / 20)[:, None].repeat(2, axis=1) / 10
    sound[RATE // 2 : RATE // 2 + 960] = 0
    assert metered(sound).silent.sum() == 2 and metered(sound).clicks[0] == pytest.approx(0.5, abs=0.001)


def test_tracks_are_levelled_and_join_with_no_gap_or_click_and_a_bad_one_is_skipped(tmp_path):
    (tmp_path / "bad.mp3").write_text("Not a sound")
    bad, gone = Media(str(tmp_path / "bad.mp3"), "audio"), Media(str(tmp_path / "gone.mp3"), "audio")
    loud, quiet = track(tmp_path / "a.wav", 331, 2, 0.9, silence=1), track(tmp_path / "b.wav", 443, 1.003, 0.02)
    mixer = mixer_of(loud, bad, gone, quiet)
    sound = mixer.take(5 * RATE, 0)
    assert not metered(sound).clicks and not metered(sound).silent[1:].any()
    for start, hertz in ((2.1, 443), (3.1, 331)):
        assert strength(part(sound, start, start + 0.8), hertz) > 0.1
        assert measure([part(sound, start, start + 0.8)])[0] == pytest.approx(TARGET_LUFS, abs=0.7)
    assert mixer.unplayable == {bad}


def test_a_display_that_starts_late_plays_just_what_the_others_would(tmp_path):
    tracks = track(tmp_path / "a.wav", 331, 0.7), track(tmp_path / "b.wav", 443, 1.1)
    whole, late = mixer_of(*tracks).take(6 * RATE, 0), mixer_of(*tracks)
    pieces = np.concatenate([late.take(RATE // 10, 4 + tenth / 10) for tenth in range(20)])
    assert np.abs(part(pieces, 1.3, 2) - part(whole, 5.3, 6)).max() < 1e-4


def test_music_does_not_jump_when_a_restart_sets_show_time_back(tmp_path):
    tracks = track(tmp_path / "a.wav", 331, 0.7), track(tmp_path / "b.wav", 443, 1.1)
    mixer = mixer_of(*tracks)
    heard = np.concatenate([mixer.take(3 * RATE, 0), mixer.take(RATE, 0.5)])
    assert np.abs(heard - mixer_of(*tracks).take(4 * RATE, 0)).max() < 1e-4


def test_our_own_bed_stands_in_when_no_track_can_be_played(tmp_path):
    mixer = mixer_of(Media(str(tmp_path / "gone.mp3"), "audio"))
    assert np.abs(mixer.take(RATE, 100)).max() > 0.05 and mixer.track == "Built-in music"


@pytest.mark.parametrize("bed", [own_bed(THINK, ""), *(own_bed(name, style) for name in MOMENTS for style in STYLES)])
def test_each_of_our_beds_loops_with_no_gap_or_click(bed):
    pieces = PlaylistReader(tuple, bed, set()).pieces(lambda: length_of(bed.path) - 0.5)
    meter = metered(np.concatenate([next(pieces).sound for _ in range(6)]))
    assert not meter.clicks and not meter.silent.any()


def test_a_bed_keeps_exact_time_as_it_loops():
    measures = measure_track(str(OWN_BEDS / "think.opus"))
    assert measures.last - measures.first - JOIN_FRAMES == 8 * RATE


def test_thinking_music_takes_the_place_of_the_bed_unless_the_theme_has_none():
    game = Game(rules="tv", music={}).play(
        "until pick; adjust Ana 100; to-final; until wager; wager Ana 0; until write"
    )
    view = game.view("audience")
    assert wanted_for(view, with_thinking_music((), Theme())).music.playlist == THINK
    assert wanted_for(view, with_thinking_music((), Theme(sounds={THINK: ""}))).music.playlist == "questions"


def test_a_render_ducks_clears_a_music_question_and_fades_in_a_folder_that_has_moved(tmp_path):
    (folder := tmp_path / "show").mkdir()
    track(folder / "bed.wav", 101), track(folder / "clip.wav", 1000)
    script = "until pick; wait 2; fire right; wait 3; pick A1; wait 1; media play; wait 1; undo; wait 2; fade-all 1"
    logged(folder, script, questions=sheet_with("clip.wav"), music={"questions": ["gone.mp3", "bed.wav"]})
    log = shutil.move(folder, tmp_path / "moved") / "show.showlog"
    sound, problems = rendered(log, 11)
    usual, under_sting, under_clip, back, faded = (
        strength(part(sound, at, at + 0.2), 101) for at in (1.5, 2.15, 6.3, 8.7, 10.1)
    )
    assert under_sting == pytest.approx(usual * 0.316, rel=0.1) and back == pytest.approx(usual, rel=0.05)
    assert under_clip < usual / 100 and faded == 0 and strength(part(sound, 6.3, 6.5), 1000) > 0.1
    assert len(problems) == 1 and problems[0].startswith("gone.mp3 is left out")
    assert measure_log(log, 2).is_clean


def test_in_a_rehearsal_the_music_returns_when_a_slides_video_ends(tmp_path):
    (script := tmp_path / "script.txt").write_text("next\nwait 2\nwait 7\nnext\n")
    assert showctl("rehearse", sample_show("evening"), script, "--log", tmp_path / "show.showlog").returncode == 0
    assert [record.time for record in Timeline(tmp_path / "show.showlog").records] == pytest.approx(
        [0, 0, 6, 9], abs=0.1
    )
    sound, _ = rendered(tmp_path / "show.showlog", 9)
    assert np.abs(part(sound, 8, 8.5)).max() > 0.05


def test_a_silent_video_keeps_the_music(tmp_path):
    track(tmp_path / "bed.wav", 101), write_video(tmp_path / "logo.mp4")
    slides = {"doors": {"media": "logo.mp4"}}
    log = logged(tmp_path, "slide doors", slides=slides, music={"walk_in": "bed.wav"})
    assert strength(part(rendered(log, 2)[0], 1.5, 2), 101) > 0.05
