"""A live display builds its scenes off air."""

import pytest
from msgspec import structs

from graphics.art.brushes import blank
from graphics.art.store import ArtStore
from graphics.canvas import Canvas
from graphics.prepared_picture import PreparedPicture
from showctl.protocol.outputs import OutputSettings
from showctl.protocol.panels import Media
from showctl.protocol.views import Slide
from tests.graphics.looking import SMALL, alike, canvas_for, scenes, share_near, texts, write_picture


class Display:
    def __init__(self, qtbot):
        self.canvas = Canvas(OutputSettings(), SMALL, PreparedPicture)
        self.picture, self._qtbot = self.canvas.picture, qtbot
        self.painted_on_air = []
        self.picture.art_provider.painted_on_air = self.painted_on_air.append

    def air(self, view):
        self.picture.show(view, view.time)
        self._qtbot.waitUntil(lambda: self.picture.view is view, timeout=60_000)

    def rest(self):
        self.picture.settle()
        self._qtbot.waitUntil(lambda: not self.picture.preparing, timeout=60_000)


@pytest.fixture
def display(qtbot, monkeypatch):
    monkeypatch.setattr("graphics.prepared_picture.MAX_DELAY_SECONDS", 600)
    made = Display(qtbot)
    yield made
    made.canvas.close()


def moment(phase, format="jeopardy"):
    return next(view for view in scenes(format) if view.phase == phase)


def slides(tmp_path):
    media = tuple(Media(str(write_picture(tmp_path / f"{name}.png", name)), "picture") for name in ("magenta", "lime"))
    return Slide("own", name="welcome", title="Welcome"), Slide("own", name="photos", media=media, seconds=5)


def test_new_scenes_paint_no_art_on_air_and_match_a_rendered_video(display, tmp_path):
    titles, immediate = moment("titles"), canvas_for()
    covered = [structs.replace(titles, slide=slide) for slide in slides(tmp_path)]
    for view in (titles, *covered, moment("reading"), moment("turn", "fifth-grader")):
        display.air(view)
        immediate.picture.show(view, view.time)
        for seconds in (0.2, 1000):
            for canvas in (display.canvas, immediate):
                canvas.picture.advance(seconds, view.time)
            assert alike(display.canvas.draw(), immediate.draw()), (view.phase, view.slide, seconds)
        assert display.painted_on_air == []


def test_the_old_scene_stays_until_the_new_one_is_ready_and_undo_withdraws_it(display):
    board, clue = moment("board"), moment("reading")
    display.air(board)
    display.picture.settle()
    before = texts(display.picture)
    display.picture.show(clue, clue.time)
    assert (display.picture.view, texts(display.picture)) == (board, before)
    display.picture.show(board, board.time)
    display.rest()
    assert not display.picture.moving
    assert (display.picture.view, texts(display.picture)) == (board, before)


def test_a_buzz_airs_at_once(display):
    buzz = moment("responding")
    display.air(structs.replace(buzz, armed=True, lamps=(), timer=None))
    display.picture.show(buzz, buzz.time)
    assert buzz.timer
    assert display.picture.view is buzz


def test_the_next_slide_and_the_next_picture_are_painted_ahead(display, tmp_path):
    welcome, photos = slides(tmp_path)
    view = structs.replace(moment("titles"), slide=welcome, next_slide=photos, time=0)
    display.air(view)
    display.rest()
    display.picture.show(structs.replace(view, slide=photos, next_slide=None), 0)
    display.rest()
    assert share_near(display.canvas.draw(), (255, 0, 255)) > 0.5
    for time in (5, 6):
        display.picture.advance(1, time)
    assert share_near(display.canvas.draw(), (0, 255, 0)) > 0.5
    assert display.painted_on_air == []


def test_a_full_store_lets_go_of_what_was_used_longest_ago():
    kept = ArtStore()
    kept.limit_to(2 * blank(10, 10).sizeInBytes())
    for name in "abac":
        if kept.get(name) is None:
            kept.put(name, blank(10, 10))
    assert [kept.get(name) is not None for name in "abc"] == [True, False, True]
