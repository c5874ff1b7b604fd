"""The preview beside a question, and Play from here."""

import socket
import tempfile

import pytest
from msgspec import structs
from PySide6.QtWidgets import QApplication, QPushButton

from consoles.launcher.draft import ShowDraft
from consoles.launcher.preview import QuestionPreview
from consoles.launcher.running import RunningShow
from consoles.launcher.tasks import Tasks
from consoles.style import make_application
from showctl.client import connect
from showctl.offline import Question
from showctl.protocol.panels import Media
from tests.graphics.looking import share_near, texts, write_picture, write_video
from tests.support import PATIENCE, eventually, write_show

RINGS = Question("It has <b>rings</b>", "Saturn", round=1, category="Planets")
MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)


@pytest.fixture
def preview(qtbot, qapp, tmp_path, port):
    make_application()
    tasks, running = Tasks(qapp), RunningShow(qapp, port)
    made = QuestionPreview(ShowDraft(write_show(tmp_path / "show", rules="tv")), tasks, running)
    made.running = running
    qtbot.addWidget(made)
    made.show()
    made.show_question(0, None)
    qtbot.waitUntil(lambda: made.programme.picture is not None, timeout=PATIENCE * 1000)
    yield made
    running.stop()
    qtbot.waitUntil(lambda: not running.what, timeout=PATIENCE * 1000)
    tasks.close()


def on_air(preview):
    eventually(lambda: QApplication.processEvents() or preview.programme.drawn is preview.programme.view)
    return texts(preview.programme.picture)


def button(preview, text):
    return next(each for each in preview.findChildren(QPushButton) if each.text() == text)


def test_it_follows_the_question_and_the_show(preview, tmp_path):
    assert "Test show" in on_air(preview)
    assert not button(preview, "Play from here").isEnabled()
    preview.show_question(0, RINGS, "1 A2")
    assert {RINGS.clue, "Planets", "$400", "Ana"} <= set(on_air(preview))
    assert "Saturn" not in on_air(preview)
    button(preview, "Answer").click()
    preview.show_question(0, structs.replace(RINGS, response="Saturn!"), "1 A2")
    assert "Saturn!" in on_air(preview)
    write_show(tmp_path / "show", rules="tv", players=["Dee", "Eli"])
    preview.refresh()
    assert "Dee" in on_air(preview)


def test_it_shows_a_picture_and_a_clip_at_its_start(preview, qtbot, tmp_path):
    def shows(media, colour):
        preview.show_question(0, structs.replace(RINGS, media=media), "1 A2")
        qtbot.waitUntil(lambda: bool(share_near(preview.programme.grab().toImage(), colour) > 0.03), timeout=30_000)

    video = str(write_video(tmp_path / "clip.mp4"))
    shows(Media(str(write_picture(tmp_path / "still.png")), "picture"), MAGENTA)
    shows(Media(video, "video", start=2), GREEN)
    shows(Media(video, "video"), MAGENTA)
    (tmp_path / "bad.mp4").write_text("not a video")
    for media in (Media(str(tmp_path / "bad.mp4"), "video"), Media(str(tmp_path / "gone.png"), "picture")):
        preview.show_question(0, structs.replace(RINGS, media=media), "1 A2")
        assert RINGS.clue in on_air(preview)


def test_play_from_here_reaches_no_desk_and_leaves_no_log(preview, qtbot, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    running = preview.running
    with socket.socket(type=socket.SOCK_DGRAM) as desk:
        desk.bind(("127.0.0.1", 0))
        desk.setblocking(False)
        rig = f'output = []\n[[desk]]\nname = "Lights"\nhost = "127.0.0.1"\nport = {desk.getsockname()[1]}'
        (tmp_path / "show" / "rig.toml").write_text(rig)
        preview.show_question(0, RINGS, "1 A2")
        button(preview, "Play from here").click()
        qtbot.waitUntil(lambda: running.ready, timeout=PATIENCE * 1000)
        assert not button(preview, "Play from here").isEnabled()
        with connect("producer", port=running.port, timeout=PATIENCE) as producer:
            state = producer.state()
            assert (producer.view.stage.card.text, producer.view.rehearsal, state.held) == (RINGS.clue, True, False)
            producer.send("arm")
        running.stop()
        qtbot.waitUntil(lambda: not running.what, timeout=PATIENCE * 1000)
        with pytest.raises(BlockingIOError):
            desk.recv(1024)
    assert not [*tmp_path.rglob("*.showlog"), *scratch.glob("showctl-rehearsal-*")]
