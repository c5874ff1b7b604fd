"""Other machines fetch a show's files from it."""

import hashlib
import os
import sys
from pathlib import Path
from random import Random

import pytest

from graphics.output import Output
from graphics.source import LiveShowSource
from showctl.client.fetcher import Fetcher
from showctl.content.media.cache import MediaCache
from showctl.content.media.files import file_hash
from showctl.errors import Unusable
from showctl.protocol.media import CHUNK_BYTES, Chunk, ChunkRequest, FetchReport, ShowFile
from showctl.protocol.outputs import Briefing
from tests.graphics.drawn import read_picture
from tests.graphics.looking import share_near
from tests.media.shows import CYAN, MAGENTA, RED, as_version_1, media_section, write_media_show
from tests.support import LiveShow, eventually

FILM = Random(1).randbytes(40 * CHUNK_BYTES + 7)


@pytest.fixture
def far_show(tmp_path, monkeypatch):
    """A controller whose paths lead to its files for it alone, and whose cache is its own."""
    if sys.platform != "linux":
        pytest.skip("needs /proc")
    folder = tmp_path / "primary"
    write_media_show(folder, second="media/film.mp4")
    (folder / "media/film.mp4").write_bytes(FILM)
    show = LiveShow(folder, show=Path("/proc/self/cwd/show.toml"))

    def start():
        with monkeypatch.context() as patch:
            patch.chdir(folder)
            patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
            return show.start()

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    show.start_far = start
    yield start()
    show.close()


def ask(listener, sha256, offset=0):
    listener.messages.clear()
    listener.link.post(ChunkRequest(sha256, offset))
    return eventually(lambda: listener.of(Chunk))[0]


def test_the_crew_may_fetch_anything_of_the_shows_and_others_only_what_has_been_shown(far_show):
    logo, question, answer, sheet = (
        file_hash(far_show.folder / name)
        for name in ("art/logo.png", "media/shadow.png", "media/owl.png", "questions.csv")
    )

    def fetchable(listener):
        return {each for each in (logo, question, answer, sheet) if ask(listener, each).data}

    for role in ("host", "output"):
        assert fetchable(far_show.listen(role)) == {logo, question, answer}
    others = [far_show.listen(role) for role in ("audience", "player:Ana", "gateway")]
    for script, expected in (
        ("until pick", {logo}),
        ("pick A1; arm; buzz Ben", {logo, question}),
        ("right", {logo, question, answer}),
    ):
        far_show.play(script)
        assert list(map(fetchable, others)) == [expected] * 3
    assert ask(others[0], answer).data == (far_show.folder / "media/owl.png").read_bytes()
    assert ask(others[0], answer, 2**53).data == b""


def test_a_display_fetches_and_shows_the_logo_the_picture_and_the_answer(far_show, qtbot, tmp_path):
    source = LiveShowSource("output", far_show.port, name="programme")
    output, crew = Output(source, "programme"), far_show.listen()

    def until_seen(colour, share):
        qtbot.waitUntil(
            lambda: bool(output.windows and share_near(output.windows[0].grabWindow(), colour) > share), timeout=60_000
        )

    try:
        until_seen(RED, 0.01)
        far_show.play("until pick; pick A1; arm; buzz Ben")
        until_seen(MAGENTA, 0.1)
        far_show.play("right")
        until_seen(CYAN, 0.1)
        # It has arrived whole, and is known by its own name.
        qtbot.waitUntil(lambda: any("will be text: film.mp4" in alarm for alarm in crew.alarms), timeout=60_000)
        assert Path(output.picture.theme.studio.title_font).parent == tmp_path / "cache/showctl/media"
    finally:
        source.close()
        source.blockSignals(True)
        for window in output.windows:
            window.close()


def test_the_crew_see_a_display_fail_to_fetch_then_fetch_and_finish(far_show, tmp_path):
    (tmp_path / "cache").write_text("In the way")
    crew = far_show.listen()
    far_show.play("until pick; pick A1; arm")  # Open buzzers slow the transfer.
    far_show.start_part("graphics")
    eventually(lambda: any("programme could not fetch" in each and "cannot be saved" in each for each in crew.alarms))
    (tmp_path / "cache").unlink()
    eventually(lambda: any(row.health == "waiting" for row in media_section(crew).rows))
    # The film is only filler, so that objection stays.
    eventually(lambda: all("cannot be read" in each for each in media_section(crew).objections))
    assert (tmp_path / f"cache/showctl/media/{hashlib.sha256(FILM).hexdigest()}.mp4").read_bytes() == FILM


def test_a_standby_fetches_ahead_and_serves_after_a_restart_and_a_takeover(far_show, tmp_path, request):
    far_show.stop()
    as_version_1(far_show.log, far_show.folder)
    far_show.start_far()
    standby = LiveShow(tmp_path / "a/second/laptop/standby", show="")
    request.addfinalizer(standby.close)
    crew = standby.start(primary_port=far_show.port).listen()
    eventually(lambda: media_section(crew).rows[0].detail == "6 of 6 files on this machine")
    far_show.kill()
    standby.kill()
    standby.start(primary_port=far_show.port).play("take-over; until pick; pick A2")
    film = standby.producer.view.stage.card.media
    assert (film.file.name, Path(film.path).read_bytes()) == ("film.mp4", FILM)
    output = standby.listen("output")
    logo = eventually(lambda: output.of(Briefing))[0].theme.files[0]
    assert ask(output, logo.sha256).data == (far_show.folder / "art/logo.png").read_bytes()


def named(data, name="a.mp4"):
    return ShowFile(f"/nowhere/{name}", hashlib.sha256(data).hexdigest())


def test_a_file_with_the_wrong_hash_is_never_used_and_is_fetched_again(tmp_path):
    reports, served = [], [FILM[:-1] + b"!"]

    def post(message):
        if isinstance(message, FetchReport):
            reports.append(message)
        else:
            data = served[0][message.offset : message.offset + CHUNK_BYTES]
            fetcher.receive(Chunk(message.sha256, message.offset, len(FILM), data))

    (tmp_path / "a.mp4").write_bytes(b"Another file at the same path")
    file = ShowFile(str(tmp_path / "a.mp4"), named(FILM).sha256)
    fetcher = Fetcher(post, lambda: None, cache=MediaCache(tmp_path / "cache"))
    fetcher.want([file])
    eventually(lambda: reports and reports[-1].failures)
    assert "not the show's file" in reports[-1].failures[0].reason and fetcher.path(file) == ""
    served[0] = FILM
    assert Path(eventually(lambda: fetcher.path(file))).read_bytes() == FILM
    fetcher.close()
    assert [path.suffix for path in (tmp_path / "cache").iterdir()] == [".mp4"]


def test_a_full_cache_drops_what_was_used_longest_ago_but_nothing_that_is_needed(tmp_path):
    cache, files = MediaCache(tmp_path, limit=30), {letter: named(letter.encode() * 10) for letter in "abcde"}

    def add(letter, keep=""):
        download = cache.begin(files[letter], 10, {files[each].sha256 for each in keep})
        download.write(letter.encode() * 10)
        download.finish()
        os.utime(download.target, (ord(letter), ord(letter)))

    for letter in "abc":
        add(letter)
    add("d", keep="a")
    assert [letter for letter, file in files.items() if cache.path(file).exists()] == ["a", "c", "d"]
    with pytest.raises(Unusable, match="over the limit"):
        add("e", keep="acd")
    assert cache.path(ShowFile("a.png", "../" * 21 + "x")) is None


def test_an_overlay_on_another_machine_fetches_and_shows_a_picture(far_show, qapp, qtbot):
    source = LiveShowSource("output", far_show.port, name="overlay")
    output = Output(source, "overlay")
    far_show.play("until pick; pick A1")
    try:
        qtbot.waitUntil(lambda: bool(output.windows and read_picture(output.picture).pictures), timeout=60_000)
    finally:
        source.close()
        source.blockSignals(True)
        for window in output.windows:
            window.close()
        output.deleteLater()
