"""A show's folder is moved, renamed or opened on another system."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from showctl.client import Refusal
from showctl.content.media.show_files import all_files, find_files
from showctl.content.shows.reloading import read_again
from showctl.errors import Unusable
from showctl.log.reader import LogReader
from showctl.protocol.outputs import Briefing
from tests.graphics.looking import share_near, write_picture
from tests.media.shows import MAGENTA, RED, as_version_1, media_section, write_media_show
from tests.support import LiveShow, eventually, showctl

NAMES = {"logo.png", "ours.ttf", "horn.wav", "shadow.png", "owl.png"}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder whose log stands at the open picture question. Its `outside.png` is not in the show's own folder."""
    top = tmp_path_factory.mktemp("played") / "top"
    show = write_media_show(top / "quiz", second="../outside.png")
    write_picture(top / "outside.png", "yellow")
    (top / "script").write_text("until pick\npick A1\n")
    assert showctl("rehearse", show, top / "script", "--log", top / "quiz/show.showlog").returncode == 0
    return top.rename(top.with_name("gone")), top


@pytest.fixture(params=["new", "released", "windows"])
def moved(request, played, tmp_path):
    top = Path(shutil.copytree(played[0], tmp_path / "elsewhere"))
    if request.param != "new":
        as_version_1(top / "quiz/show.showlog", played[1], "C:\\Users\\Ana" if request.param == "windows" else None)
    return top


def found_names(log):
    show = LogReader(log).show()
    return {file.name for file in find_files(log, show, all_files(show)).found}


@pytest.mark.parametrize("log", ["renamed/show.showlog", "renamed/logs/a.showlog", "logs/a.showlog", "a.showlog"])
def test_every_file_and_the_show_file_are_found_from_the_log(moved, log):
    (moved / "quiz").rename(moved / "renamed")
    (moved / log).parent.mkdir(exist_ok=True)
    log = (moved / "renamed/show.showlog").rename(moved / log)
    assert found_names(log) == NAMES | {"outside.png"}
    plan = LogReader(log).show().plan
    fresh = read_again(plan, log, None)
    assert (fresh.source, fresh.games[0].questions) == (str(moved / "renamed/show.toml"), plan.games[0].questions)


def test_a_file_is_known_by_its_hash_whatever_its_name(moved):
    (moved / "quiz/media").rename(moved / "quiz/Pictures")
    (moved / "quiz/Pictures/owl.png").rename(moved / "quiz/Pictures/BIRD.PNG")
    (moved / "quiz/art/logo.png").rename(moved / "quiz/art/Logo.PNG")
    assert found_names(moved / "quiz/show.showlog") >= NAMES


def test_another_shows_files_are_never_taken(moved):
    log = (moved / "quiz/show.showlog").rename(moved / "a.showlog")
    shutil.rmtree(moved / "quiz")
    other = write_media_show(moved / "last week").parent
    for name in ("media/shadow.png", "media/owl.png", "art/logo.png"):
        write_picture(other / name, "blue")
    (other / "questions.csv").write_text("category,clue,response\nOld,Asked before,Yes\n")
    assert not found_names(log) & {"shadow.png", "owl.png", "logo.png"}
    with pytest.raises(Unusable, match="showctl run SHOW_FOLDER --log"):
        read_again(LogReader(log).show().plan, log, None)


def test_a_moved_show_resumes_with_its_files_and_reloads(moved, tmp_path, request):
    show = LiveShow(tmp_path / "far/from/the/show", show=moved / "quiz/show.toml")
    request.addfinalizer(show.close)
    (moved / "quiz/show.showlog").rename(show.log)
    show.start()
    assert show.producer.view.stage.card.media.path == str(moved / "quiz/media/shadow.png")
    crew, output = show.listen(), show.listen("output")
    theme = eventually(lambda: output.of(Briefing))[0].theme
    assert (theme.logo, theme.sounds["buzz"]) == (str(moved / "quiz/art/logo.png"), str(moved / "quiz/art/horn.wav"))
    assert theme.studio.title_font == str(moved / "quiz/art/ours.ttf")
    assert media_section(crew).rows[0].detail == "6 of 6 files on this machine"

    sheet = moved / "quiz/questions.csv"
    sheet.write_text(sheet.read_text().replace("It hangs", "It dangles"))
    show.play("reload")
    eventually(lambda: crew.sections["Questions"].rows[-1].detail == "1 question changed.")

    (moved / "quiz/media/owl.png").rename(tmp_path / "owl.png")
    eventually(lambda: any("owl.png" in alarm for alarm in crew.alarms))
    assert "owl.png is missing" in media_section(crew).objections[0]
    (tmp_path / "owl.png").rename(moved / "quiz/media/owl.png")
    eventually(lambda: not media_section(crew).alarms and not media_section(crew).objections)

    shutil.rmtree(moved)
    with pytest.raises(Refusal, match="show file is no longer at"):
        show.producer.send("reload")


@pytest.mark.parametrize("moved", ["windows"], indirect=True)
def test_a_moved_log_is_rendered_and_replayed_with_its_files_and_a_lost_one_is_named(moved, live, tmp_path):
    log, still = moved / "quiz/show.showlog", tmp_path / "still.png"
    assert showctl("render", log, "-o", still, "--height", 360).stderr == ""
    assert share_near(QImage(str(still)), MAGENTA) > 0.1 and share_near(QImage(str(still)), RED) > 0.001
    view = json.loads(showctl("replay", log, "--role", "host", "--json").stdout)
    assert view["stage"]["card"]["media"]["path"] == str(moved / "quiz/media/shadow.png")
    replay = live()
    replay.stop()
    replay.log = log
    replay.start(replay_speed=1000.0)
    replay.producer.wait_for(lambda seen: seen.stage.card and seen.stage.card.media.path.startswith(str(moved)), 60)

    (moved / "quiz/media/shadow.png").unlink()
    (moved / "quiz/art/logo.png").write_text("No picture")
    result = showctl("render", log, "-o", still, "--height", 360)
    assert result.returncode == 0
    assert "shadow.png is left out, because it is not at C:\\Users\\Ana\\quiz\\media\\shadow.png" in result.stderr
    assert "logo.png cannot be decoded" in result.stderr
