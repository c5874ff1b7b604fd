"""SIGame packs, and their media."""

import zipfile
from urllib.parse import quote

import pytest

from showctl.content.importers.question_file import read_sheet
from showctl.content.shows.show import read_show
from showctl.errors import Unusable
from tests.content.sheets import fields, messages
from tests.graphics.looking import write_picture, write_tone
from tests.support import showctl, write_show

VERSION_4 = """<package xmlns="http://example.test/pack.xsd" version="4"><rounds>
<round name="One"><themes><theme name="Птицы"><questions>
  <question price="100"><scenario><atom>Who is this?</atom><atom type="image">@сова 1.png</atom><atom type="marker"/>
    <atom type="voice">@hoot.wav</atom></scenario>
    <right><answer>Owl</answer><answer>Tawny owl</answer></right><wrong><answer>Eagle</answer></wrong></question>
  <question price="200"><type name="auction"/><info><comments>Say it slowly</comments></info>
    <scenario><atom type="say">It coos</atom></scenario><right><answer>Dove</answer></right></question>
</questions></theme></themes></round>
<round name="Last" type="final"><themes>
  <theme name="Rivers"><questions><question price="0"><scenario><atom>In Vienna</atom></scenario>
    <right><answer>Danube</answer></right></question></questions></theme>
  <theme name="Seas"><questions><question price="0"><scenario><atom>Salty</atom></scenario>
    <right><answer>Dead</answer></right></question></questions></theme>
</themes></round></rounds></package>"""
VERSION_5 = """<package version="5"><rounds><round name="One"><themes><theme name="Birds"><questions>
<question price="300" type="stake"><params>
  <param name="question" type="content"><item>Which?</item><item type="image" isRef="True">сова 1.png</item>
    <item type="audio" isRef="True" placement="background">hoot.wav</item></param>
  <param name="answerOptions" type="group"><param name="A" type="content"><item>Jay</item></param>
    <param name="B" type="content"><item>Owl</item></param></param></params><right><answer>B</answer></right></question>
</questions></theme></themes></round></rounds></package>"""


def pack(folder, content, **members):
    with zipfile.ZipFile(path := folder / "birds.siq", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
        archive.writestr(f"Images/{quote('сова 1.png')}", write_picture(folder / "owl.png").read_bytes())
        archive.writestr("Audio/hoot.wav", write_tone(folder / "hoot.wav").read_bytes())
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_version_4_is_imported_with_its_media(tmp_path):
    source, target = pack(tmp_path, VERSION_4), tmp_path / "show" / "questions.xlsx"
    before = set(tmp_path.iterdir())
    assert "missing" not in showctl("check", source).stderr and set(tmp_path.iterdir()) == before
    assert showctl("import", source, "-o", target).returncode == 0
    sheet = read_sheet(target)
    assert fields(sheet, "round", "category", "value", "clue", "response", "daily_double") == [
        (1, "Птицы", 100, "Who is this?", "Owl", False),
        (1, "Птицы", 200, "It coos", "Dove", True),
        ("final", "Rivers", None, "In Vienna", "Danube", False),
        ("spare", "Seas", None, "Salty", "Dead", False),
    ]
    owl, dove = sheet.questions[:2]
    assert (owl.accept, owl.reject, dove.notes) == (("Tawny owl",), ("Eagle",), "Say it slowly")
    assert (owl.media.hint, owl.answer_media.hint) == ("media/сова 1.png", "media/hoot.wav")
    assert (target.parent / owl.media.hint).read_bytes() == (tmp_path / "owl.png").read_bytes()


def test_version_5_with_choices_and_more_media_than_a_question_shows(tmp_path):
    sheet = read_sheet(pack(tmp_path, VERSION_5))
    assert fields(sheet, "response", "choices", "daily_double") == [("Owl", ("Jay", "Owl"), True)]
    assert sheet.questions[0].media.kind == "picture" and "1 file left out" in messages(sheet)[0]


def test_a_show_that_names_a_pack_with_media_is_told_to_import_it(tmp_path):
    reading = read_show(write_show(tmp_path, questions=pack(tmp_path, VERSION_4)))
    assert "Import it first" in messages(reading, "error")[0]


def test_nothing_is_written_outside_the_show(tmp_path):
    content = VERSION_4.replace("@hoot.wav", "@../../out.wav")
    source = pack(tmp_path, content, **{"Audio/../../out.wav": b"x"})
    before = set(tmp_path.rglob("*"))
    result = showctl("import", source, "-o", tmp_path / "a" / "show" / "questions.csv")
    assert "lacks its file" in result.stderr
    new = {path.relative_to(tmp_path).as_posix() for path in set(tmp_path.rglob("*")) - before if path.is_file()}
    assert new == {"a/show/questions.csv", "a/show/media/сова 1.png"}


@pytest.mark.parametrize(
    ("content", "members", "cause"),
    [
        (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><package/>', dict, "declares XML entities"),
        (lambda: "<package><rounds>", dict, "is damaged"),
        (lambda: " " * 21_000_000, dict, "limit of 20 MB"),
        (lambda: VERSION_4, lambda: {f"Images/{number}": b"" for number in range(10_000)}, "too many files"),
        (lambda: VERSION_4, lambda: {"Video/a.mp4": bytes(150_000_000)}, "over 200 times its size"),
    ],
)
def test_a_pack_past_a_limit_is_refused(tmp_path, content, members, cause):
    with pytest.raises(Unusable, match=cause):
        read_sheet(pack(tmp_path, content(), **members()))
