"""Files that are there but will not play, as `check` and go/no-go see them."""

import json
import subprocess

import pytest

from showctl.content.media.decoding import examine
from showctl.content.media.files import file_hash
from showctl.content.media.verdicts import judge
from showctl.protocol.media import ShowFile
from showctl.protocol.outputs import OutputReport
from tests.graphics.looking import alike, canvas_for
from tests.media.samples import CLIPS, PICTURES, SOUNDS, write_sample
from tests.media.shows import media_section, write_media_show
from tests.support import Game, eventually, showctl

STATES_NO_LENGTH = (".aac",)
MAY_END_IN_ZEROS = (".bmp", ".wav", ".aiff", ".wma", ".wmv")


@pytest.mark.parametrize("suffix", [*PICTURES, *SOUNDS, *CLIPS])
def test_a_whole_file_passes_and_part_of_one_does_not(suffix, tmp_path):
    path = write_sample(tmp_path / f"100%d{suffix}")
    whole, verdict = path.read_bytes(), examine(path)
    assert (verdict.fault, verdict.has_sound) == ("", suffix in SOUNDS)
    half = whole[: len(whole) // 2]
    broken = [b"", b"<html>Not found"]
    broken += [] if suffix in STATES_NO_LENGTH else [half, whole[: len(whole) * 4 // 5]]
    broken += [] if suffix in MAY_END_IN_ZEROS else [half.ljust(len(whole), b"\0")]
    for data in broken:
        path.write_bytes(data)
        assert examine(path).fault, len(data)


def test_a_picture_may_have_the_wrong_ending_or_something_after_its_end(tmp_path):
    for real, named in ((".png", ".jpg"), (".jpg", ".png"), (".webp", ".jpg"), (".jpg", ".jpg")):
        data = write_sample(tmp_path / f"real{real}").read_bytes()
        (path := tmp_path / f"named{named}").write_bytes(data + b"a phone's clip" * 999 * (real == named))
        assert not examine(path).fault, (real, named)


def test_a_file_is_decoded_once(tmp_path, monkeypatch):
    path = write_sample(tmp_path / "song.mp3")
    files = [ShowFile(str(path), file_hash(path))]
    first = judge(files)
    monkeypatch.setattr(subprocess, "run", None)
    assert judge(files) == first and first[files[0]].has_sound


def test_check_and_go_no_go_object_to_half_a_picture_and_to_a_sound_with_no_device(live, tmp_path, monkeypatch):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    monkeypatch.setenv("PIPEWIRE_REMOTE", f"{tmp_path}/none")
    path = write_media_show(tmp_path / "quiz", second="media/lark.mp3")
    write_sample(path.parent / "media/lark.mp3")
    whole = (picture := write_sample(path.parent / "media/shadow.png")).read_bytes()
    picture.write_bytes(whole[: len(whole) // 2])
    damage, silence = "media/shadow.png is cut short", "audio device, so lark.mp3 would not be heard"
    problems = " ".join(each["message"] for each in json.loads(showctl("check", path, "--json").stdout)["problems"])
    assert damage in problems and silence in problems and "owl.png" not in problems

    show = live(show=path)
    crew = show.listen()
    show.start_part("graphics")

    def objections():
        return " ".join(media_section(crew).objections)

    eventually(lambda: damage in objections() and silence in objections())
    assert any("half copied: shadow.png" in alarm for alarm in crew.alarms)
    picture.write_bytes(whole)
    show.play("reload")
    show.listen("output").link.post(OutputReport("In a window", devices=("Speakers",)))
    eventually(lambda: not objections() and not media_section(crew).alarms)


def test_half_a_picture_leaves_no_blank_on_air(qapp, tmp_path):
    path = write_media_show(tmp_path)
    whole = (picture := write_sample(tmp_path / "media/shadow.png")).read_bytes()
    view = Game(path).play("until pick; pick A1").view("audience")

    def on_air():
        canvas = canvas_for()
        canvas.picture.stills.load_ahead([str(picture)])
        eventually(lambda: canvas.picture.stills.unreadable)
        canvas.picture.show(view, view.time)
        canvas.picture.settle()
        return canvas.draw().copy()

    picture.write_bytes(whole[: len(whole) // 2])
    damaged = on_air()
    picture.unlink()
    assert alike(damaged, on_air())
