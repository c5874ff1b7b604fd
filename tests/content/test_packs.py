"""Packing a show for the venue, opening a pack, and duplicating a show."""

import shutil
import zipfile

import pytest

from showctl.content.checks.check import check_show
from showctl.content.media.show_files import files_in
from showctl.content.packs.copying import duplicate_show
from showctl.content.packs.unpacking import open_pack
from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import load_show
from showctl.errors import Unusable
from tests.graphics.looking import sheet_with, write_picture, write_tone
from tests.support import showctl, write_show

RIG = '[[desk]]\nname = "sound"\npreset = "qlab"\ncue_list = "Q"\npasscode = 4821  # was 4821\n'


@pytest.fixture
def show(tmp_path):
    """It names files inside its folder and outside it."""
    (outside := tmp_path / "home" / "elsewhere").mkdir(parents=True)
    (folder := tmp_path / "home" / "show").mkdir()
    (outside / "ours.toml").write_text('logo = "logo.png"\n[sounds]\nbuzz = "horn.wav"\n')
    write_picture(outside / "logo.png", "red"), write_tone(outside / "horn.wav", 0.2), write_tone(folder / "tune.wav")
    for name, text in (("rig.toml", RIG), ("show.showlog", "log"), ("server.key", "key"), ("budget.txt", "private")):
        (folder / name).write_text(text)
    (folder / "media").mkdir()
    write_picture(folder / "media" / "removed-slide.png")
    sheet = sheet_with(write_picture(outside / "owl.png"), "tune.wav")
    return write_show(folder, questions=sheet, theme="../elsewhere/ours.toml", rules="tv")


def played(path):
    plan = load_show(path)
    return [(each.clue, each.response) for each in plan.games[0].questions], sorted(
        each.sha256 for each in files_in(plan)
    )


def test_a_pack_plays_the_same_anywhere_and_holds_nothing_private(show, tmp_path):
    before, result = played(show), showctl("pack", show, "-o", tmp_path / "quiz.zip")
    assert result.returncode == 0 and "passcode of the desk 'sound' is left out" in result.stderr
    with zipfile.ZipFile(tmp_path / "quiz.zip") as pack:
        assert not {"show.showlog", "server.key", "budget.txt", "media/removed-slide.png"} & set(pack.namelist())
        assert b"4821" not in pack.read("rig.toml")
    shutil.rmtree(tmp_path / "home")
    opened = open_pack(tmp_path / "quiz.zip", tmp_path / "venue")
    assert played(opened.show) == before and all(before[1])
    assert not [each for each in check_show(opened.show).problems if "missing" in each.message]
    assert load_rig(opened.show.with_name("rig.toml")).desk[0].preset == "qlab"
    assert "sends cues to 127.0.0.1" in opened.notices[-1]
    assert open_pack(tmp_path / "quiz.zip", tmp_path / "venue").show.parent.name == "quiz 2"


def test_a_duplicate_has_everything_but_the_past_runs(show, tmp_path):
    before, copy = played(show), duplicate_show(show, tmp_path / "copy", "Next week")
    shutil.rmtree(tmp_path / "home")
    assert played(copy) == before and load_show(copy).title == "Next week"
    assert not list(copy.parent.glob("*.showlog")) and copy.with_name("rig.toml").read_text() == RIG


SHOW = 'format = "jeopardy"\nplayers = ["Ana"]\nquestions = "%s"\n'


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"show.toml": SHOW % "q.csv", "../out.csv": "x"}, "not a plain file inside the show"),
        ({"show.toml": SHOW % "q.csv", "/out.csv": "x"}, "not a plain file inside the show"),
        ({"show.toml": SHOW % "q.csv", "q.csv": "x", "Q.CSV": "y"}, "two files called"),
        ({"show.toml": SHOW % "../../../theirs.csv"}, "which is outside it"),
        ({"notes.txt": "x"}, "it has no show.toml"),
    ],
)
def test_a_pack_that_reaches_outside_is_refused_and_leaves_nothing(tmp_path, members, cause):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as pack:
        for name, text in members.items():
            pack.writestr(name, text)
    with pytest.raises(Unusable, match=cause):
        open_pack(tmp_path / "bad.zip", tmp_path / "venue")
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["bad.zip"]


def test_half_a_pack_is_called_damaged(show, tmp_path):
    showctl("pack", show, "-o", pack := tmp_path / "quiz.zip")
    pack.write_bytes(pack.read_bytes()[:-200])
    with pytest.raises(Unusable, match="is damaged"):
        open_pack(pack, tmp_path / "venue")
