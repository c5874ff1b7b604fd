"""A show's slides as they are read, and what becomes of one whose file cannot air."""

import pytest

from showctl.content.checks.check import check_show
from showctl.content.packs.copying import duplicate_show
from showctl.content.shows.show import load_show
from showctl.content.shows.template import sample_show
from tests.graphics.looking import write_picture
from tests.support import eventually, write_show


@pytest.mark.parametrize(
    ("keys", "level", "words"),
    [
        ({"before": ["welcom"]}, "error", "Did you mean 'welcome'"),
        ({"before": ["break"]}, "error", "break_minutes"),
        ({"slides": {"off": {}}}, "error", "is taken"),
        ({"slides": {"our raffle": {}}}, "error", "under `title`"),
        ({"slides": {"a": {"titel": "x"}}}, "error", "title"),
        ({"slides": {"a": {"media": ["a.mp4", "b.png"]}}}, "error", "Only pictures can take turns"),
        ({"slides": {"a": {"media": "talk.pptx"}}}, "warning", "not a picture or a video"),
        ({"after": ["prizes"]}, "warning", "has no prizes"),
    ],
)
def test_check_names_a_faulty_slide(keys, level, words, tmp_path):
    problems = check_show(write_show(tmp_path, **keys)).problems
    assert any(each.level == level and words in each.message for each in problems), problems


def test_a_copy_of_a_show_has_its_slides_files(tmp_path):
    plan = load_show(duplicate_show(sample_show("evening"), tmp_path / "copy", "Ours"))
    files = [media for slide in plan.slides.values() for media in slide.media]
    assert len(files) == 5 and all(each.sha256 and each.path.startswith(str(tmp_path)) for each in files)


def test_a_file_that_cannot_air_is_named_and_gives_way_to_text_until_it_is_replaced(live, tmp_path):
    slides = {"logo": {"media": "logo.png"}, "film": {"media": "film.mp4", "text": "With thanks"}}
    path = write_show(tmp_path, before=["logo", "film"], slides=slides)
    (tmp_path / "film.mp4").write_bytes(b"<html>Not found")
    show = live(show=path)
    crew, room = show.listen(), show.client("audience")
    eventually(lambda: all(name in " ".join(crew.alarms) for name in ("logo.png", "film.mp4")))
    for messages in (crew.sections["Media"].objections, [each.message for each in check_show(path).problems]):
        assert all(
            any(name in each and f"'{name[:4]}'" in each for each in messages) for name in ("logo.png", "film.mp4")
        )
    assert (room.view.slide.title, room.view.slide.media) == ("Logo", ())

    show.play("next")
    view = room.wait_for(lambda view: view.playback and view.playback.finished)
    assert (view.slide.text, view.clip) == ("With thanks", None)

    write_picture(tmp_path / "logo.png")
    write_show(tmp_path, before=["logo", "film"], slides=slides | {"film": {"text": "Thank you all"}})
    show.play("reload")
    room.wait_for(lambda view: view.slide.text == "Thank you all")
    show.play("undo")
    room.wait_for(lambda view: view.slide.media)
    eventually(lambda: not crew.sections["Media"].alarms)
