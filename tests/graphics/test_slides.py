"""The show's own slides, as each display draws them."""

import pytest
from msgspec import structs
from PySide6.QtCore import QSize

from graphics.render.camera import Camera
from graphics.render.recording import Recording
from screens.slides import slide_views
from showctl.offline import Timeline
from showctl.protocol.outputs import OutputSettings
from tests.graphics.looking import canvas_for, share_near, texts, visible, write_picture, write_video
from tests.graphics.test_fit import check
from tests.graphics.test_outputs import GREEN, MAGENTA, until
from tests.graphics.test_render import rehearse
from tests.support import Game, Listener

__all__ = ["until"]
TINY = QSize(320, 180)


def at(canvas, view, seconds):
    """The frame so long after the slide went up."""
    canvas.picture.show(view, view.slide.since + seconds)
    canvas.picture.settle()
    return canvas.draw()


def airing(name, **keys):
    return Game(slides={name: keys}).play(f"wait 7; slide {name}").view("audience")


@pytest.mark.parametrize(("kind", "format"), [("programme", "jeopardy"), ("overlay", "fifth-grader")])
def test_the_longest_slides_fit_beside_the_logo(qapp, tmp_path, kind, format):
    canvas, seen = canvas_for(kind, QSize(960, 540)), set()
    views, theme = slide_views(tmp_path, format, ["W" * 30, "Al"], hard=True)
    canvas.picture.brief(theme, canvas.picture.output)
    for view in views.values():
        check(canvas, view, seen)
        assert visible(canvas.picture, "logo"), view.slide.name


def test_sponsors_take_turns_by_show_time(tmp_path):
    logos = [str(write_picture(tmp_path / f"{colour}.png", colour)) for colour in ("magenta", "lime")]
    view, canvas = airing("sponsors", media=logos, seconds=4), canvas_for(size=TINY)
    for seconds, shown, hidden in ((3.9, MAGENTA, GREEN), (4.1, GREEN, MAGENTA), (8.1, MAGENTA, GREEN)):
        frame = at(canvas, view, seconds)
        assert share_near(frame, shown) > 0.1 and share_near(frame, hidden) == 0


def test_more_prizes_than_fit_take_turns():
    view = airing("prizes", text="\n".join(f"Prize {number}" for number in range(1, 15)))
    at(canvas := canvas_for(size=TINY), view, 1)
    assert texts(canvas.picture) == ["Prizes", *(f"Prize {number}" for number in range(1, 13))]
    at(canvas, view, 7)
    assert texts(canvas.picture) == ["Prizes", "Prize 13", "Prize 14"]


@pytest.mark.parametrize("kind", ["programme", "overlay", "stage"])
def test_a_break_counts_down_and_then_says_so(kind):
    view, canvas = Game().play("slide break 2").view("audience"), canvas_for(kind, TINY)
    at(canvas, view, 59)
    assert all(words in " ".join(texts(canvas.picture)) for words in ("Back shortly", "1:01"))
    at(canvas, view, 120)
    said = " ".join(texts(canvas.picture))
    assert "Starting soon" in said and "Back shortly" not in said and "0:00" not in said


@pytest.mark.parametrize("name", ["gone.png", "gone.mp4"])
def test_a_slide_whose_file_has_gone_airs_its_words(tmp_path, name):
    path = (write_picture if name.endswith("png") else write_video)(tmp_path / name)
    view, canvas = airing("film", title="Our year", text="In pictures", media=str(path)), canvas_for(size=TINY)
    path.unlink()
    at(canvas, view, 1)
    assert texts(canvas.picture) == ["Our year", "In pictures"]
    at(canvas, structs.replace(view, slide=structs.replace(view.slide, title="", text="")), 1)
    assert texts(canvas.picture) == ["Test show"]


def test_a_video_fills_the_display_and_gives_way_to_its_words(live, open_output, until, tmp_path):
    (broken := tmp_path / "broken.mp4").write_bytes(b"not a video")
    film = {"title": "Our year", "media": str(write_video(tmp_path / "a.mp4"))}
    show = live(slides={"film": film, "broken": {"title": "Our sponsor", "media": str(broken)}})
    output, _ = open_output(show)
    show.play("slide film")
    until(lambda: output.picture.view.slide and texts(output.picture) == ["Our year"])
    assert output.picture.view.playback.finished
    assert output.projector.clip.player.audioOutput() is output.speaker.clip_output
    show.play("media replay; media pause")
    until(lambda: max(share_near(output.windows[0].grabWindow(), each) for each in (MAGENTA, GREEN)) > 0.8)
    show.play("slide broken")
    until(lambda: texts(output.picture) == ["Our sponsor"])
    crew = Listener("producer", show.port)
    until(lambda: any("will be text: broken.mp4" in alarm for alarm in crew.alarms))
    crew.link.close()


def test_a_rendered_slide_video_is_on_its_frame(tmp_path):
    slides = {"film": {"media": str(write_video(tmp_path / "a.mp4"))}}
    timeline = Timeline(rehearse(tmp_path, "slide film\n", slides=slides))
    last = len(timeline.records)
    camera = Camera(Recording(timeline, 1, last), OutputSettings(), TINY)
    camera.jump_to(1, settled=False)
    for seconds, colour in ((0.9, MAGENTA), (1.1, GREEN)):
        camera.advance_to(timeline.records[-1].time + seconds, last)
        assert share_near(camera.draw()[0], colour) > 0.8
