import os

import av
import numpy as np
import pytest
from PySide6.QtGui import QImage

from tests.graphics.looking import pixels, sheet_with, write_tone, write_video
from tests.support import showctl, write_show

SCRIPT = "until pick\npick A1\narm\nwait 1\nbuzz Ben\nwait 1\nright\n"


def rehearse(folder, script, **keys):
    (folder / "script").write_text(script)
    log = folder / "show.showlog"
    result = showctl("rehearse", write_show(folder, rules="tv", **keys), folder / "script", "--log", log)
    assert result.returncode == 0, result.stderr
    return log


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return rehearse(tmp_path_factory.mktemp("render"), SCRIPT, options={"tie_window_ms": 0})


def render(log, target, *options):
    bare = {name: value for name, value in os.environ.items() if not name.startswith(("QT_", "DISPLAY", "WAYLAND"))}
    result = showctl("render", log, "-o", target, "--height", 360, *options, env=bare)
    assert result.returncode == 0, result.stderr
    assert "qml" not in result.stderr
    return target


def frames(path):
    with av.open(str(path)) as container:
        return np.array([frame.to_ndarray(format="rgba") for frame in container.decode(video=0)]).astype(np.int16)


def loudness(path):
    """For each tenth of a second."""
    with av.open(str(path)) as container:
        resampler = av.AudioResampler("s16", "mono", 48_000)
        pieces = [each.to_ndarray()[0] for frame in container.decode(audio=0) for each in resampler.resample(frame)]
    sound = np.abs(np.concatenate(pieces))
    return sound[: len(sound) // 4800 * 4800].reshape(-1, 4800).max(axis=1)


def test_an_mp4_is_as_long_as_the_show_with_the_buzz_on_its_frame(log, tmp_path):
    before = log.read_bytes()
    video = frames(render(log, tmp_path / "show.mp4", "--fps", 25))
    assert video.shape == (125, 360, 640, 4)
    gold = (np.abs(video[:, 290:340, 260:380, :3] - (255, 194, 51)).max(axis=3) < 40).mean(axis=(1, 2))
    assert np.flatnonzero(gold > 0.4)[[0, -1]].tolist() == [25, 49]
    assert len(loudness(tmp_path / "show.mp4")) == 50
    assert log.read_bytes() == before


def test_prores_keeps_the_overlays_alpha(log, tmp_path):
    video = frames(render(log, tmp_path / "show.mov", "--fps", 24))
    with av.open(str(tmp_path / "show.mov")) as container:
        assert container.streams.video[0].codec_context.profile == "4444"
        assert container.duration == 5_000_000
    still = pixels(QImage(str(render(log, tmp_path / "end.png", "--kind", "overlay"))))
    assert len(video) == 120
    assert (still[..., 3].min(), still[..., 3].max()) == (0, 255)
    assert np.abs(video[-1, ..., 3] - still[..., 3]).max() <= 2


def test_clips_are_seen_and_heard_when_they_played(tmp_path):
    sheet = sheet_with(write_video(tmp_path / "a.mp4"), write_tone(tmp_path / "b.wav"))
    (tmp_path / "quiet.toml").write_text('[sounds]\nstart = ""\ntime-up = ""')
    script = "until pick\npick A1\nwait 1\nmedia play\nwait 2\npass\nuntil pick\npick A2\nwait 1\nmedia play\n"
    log = rehearse(
        tmp_path,
        script,
        questions=sheet,
        theme="quiet.toml",
        options={"daily_doubles": [0], "values": [[200, 400, 600, 800, 1000]]},
    )
    video = frames(render(log, tmp_path / "show.mp4", "--fps", 25))
    green = (np.abs(video[:, 140, 200, :3] - (0, 255, 0)).max(axis=1) < 60).nonzero()[0]
    assert green[0] == 50
    assert np.flatnonzero(loudness(tmp_path / "show.mp4") > 3000)[[0, -1]].tolist() == pytest.approx([40, 49], abs=1)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.gif", (), "must end in"),
        ("a.mp4", ("--at", 3), "--at makes a still"),
        ("a.png", ("--at", 999), "no record 999"),
        ("a.mp4", ("--fps", 7), "--fps must be"),
        ("a.mp4", ("--from", 5, "--to", 2), "must not come before"),
        ("file/a.png", (), "cannot be written"),
    ],
)
def test_a_bad_request_is_explained_and_leaves_nothing(log, tmp_path, name, options, message):
    (tmp_path / "file").touch()
    result = showctl("render", log, "-o", tmp_path / name, *options)
    assert (result.returncode, message in result.stderr, "Traceback" in result.stderr) == (2, True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
