"""The crowd, as each display draws it."""

from functools import cache

import numpy as np
import pytest
import zxingcpp
from msgspec import structs
from PySide6.QtCore import QSize

from graphics.layout import LAYOUTS
from graphics.layout.layers import Shot
from screens.crowd import LINK, crowd_views
from showctl.protocol.theme import Theme
from tests.crowd.room import Room
from tests.graphics.looking import canvas_for, in_frame, pixels, texts, visible
from tests.graphics.test_fit import check
from tests.graphics.test_preparing import display

__all__ = ["display"]
views_of = cache(crowd_views)


def codes_in(frame):
    return [code.text for code in zxingcpp.read_barcodes(pixels(frame)[..., :3].astype(np.uint8))]


def with_crowd(view, **changes):
    return structs.replace(view, crowd=structs.replace(view.crowd, **changes))


def shown(canvas, view):
    canvas.picture.show(view, view.time)
    canvas.picture.settle()
    return canvas.draw()


def test_a_relays_address_is_written_with_its_scheme(qapp):
    canvas, link = canvas_for(), "https://quiz.example.com/K7M2QX"
    for name in ("join", "answering"):
        shown(canvas, with_crowd(views_of("fifth-grader")[name], link=link))
        assert link in texts(canvas.picture)


def test_a_phone_can_read_the_code_on_the_slide_and_in_the_corner(qapp):
    canvas, views = canvas_for(size=QSize(1920, 1080)), views_of("fifth-grader")
    for name in ("join", "answering"):
        assert codes_in(shown(canvas, views[name])) == [LINK]
        assert LINK.removeprefix("http://") in texts(canvas.picture)
    assert codes_in(shown(canvas, with_crowd(views["answering"], code_in_corner=False))) == []
    assert codes_in(shown(canvas, with_crowd(views["join"], link=""))) == []
    assert {"Play along on your phone", "148"} <= set(texts(canvas.picture))
    assert codes_in(shown(canvas, with_crowd(views["join"], doors_open=False))) == []
    assert "Joining is closed" in texts(canvas.picture)


@pytest.mark.parametrize("kind", ["programme", "overlay", "stage"])
def test_the_crowds_column_covers_nothing(kind):
    for view in (view for game in ("fifth-grader", "tables") for view in views_of(game).values()):
        layers = LAYOUTS[kind](Shot(view, Theme(), 0, lambda path: True))
        boxes = {slot: layer.box for slot, layer in layers.items() if layer and layer.box.width < 1920}
        if view.slide and view.slide.template == "join":
            continue
        for ours in (boxes.pop(slot) for slot in ("invitation", "crowd") if slot in boxes):
            for slot, box in boxes.items():
                across = min(ours.x + ours.width, box.x + box.width) - max(ours.x, box.x)
                down = min(ours.y + ours.height, box.y + box.height) - max(ours.y, box.y)
                assert min(across, down) <= 0, (slot, view.phase)


def test_the_crowds_scenes_fit(qapp):
    canvas, seen, views = canvas_for(size=QSize(960, 540)), set(), views_of("tables")
    for name in ("choices", "standings", "winner"):
        check(canvas, views[name], seen)
    assert views["winner"].crowd.podium[0].names[0] in texts(canvas.picture)


def test_the_reveal_compares_the_room_with_the_contestant(qapp):
    canvas, view = canvas_for(), views_of("fifth-grader")["revealed"]
    result = view.crowd.question.result
    shown(canvas, view)
    assert {str(result.right), str(result.answered - result.right), result.fastest} <= set(texts(canvas.picture))
    is_room_right, is_ana_right = 2 * result.right >= result.answered, view.stage.result.parts[0].verdict == "right"
    lines = ("It stumped Ana and the room", "Ana beat the room", "The room beat Ana", "Ana and the room both knew it")
    assert lines[2 * is_room_right + is_ana_right] in texts(canvas.picture)


def test_a_leaderboard_moves_from_the_earlier_order_by_show_time(qapp):
    room, canvas = Room(("Gil", "Hal")).play("until pick; pick A1"), canvas_for()
    room.answer("Gil")
    room.play("pass; until pick; pick A2").answer("Hal")
    view = room.play("pass; slide leaderboard").view("audience")

    def order_at(seconds):
        canvas.picture.show(view, view.slide.since + seconds)
        rows = sorted(visible(canvas.picture, "leader"), key=lambda row: in_frame(canvas.picture, row).y())
        return [row.property("entry")["name"] for row in rows]

    assert order_at(1.4) == ["Gil", "Hal"] and "$400" not in texts(canvas.picture)
    assert order_at(3.5) == ["Hal", "Gil"] and "$400" in texts(canvas.picture)


def test_a_new_count_paints_only_its_figure(display):
    views = views_of("fifth-grader")
    answering = views["answering"]
    counts = (
        (views["join"], {"joined": 149}),
        (answering, {"question": structs.replace(answering.crowd.question, answered=149)}),
    )
    for view, change in counts:
        display.picture.show(view, view.time)
        display.picture.settle()
        display.painted_on_air.clear()
        display.picture.show(with_crowd(view, **change), view.time)
        assert display.picture.pending is None
        assert [each.text for each in display.painted_on_air] == ["149"]
