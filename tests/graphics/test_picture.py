"""What a display shows, and how it moves."""

from random import Random

import numpy as np
import pytest
from msgspec import structs
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QImage

from graphics.preview import Preview
from graphics.source import ShowSource
from screens.contact_sheet import FORMATS, still
from showctl.protocol.messages import Viewed
from showctl.protocol.outputs import Briefing, OutputSettings
from showctl.protocol.panels import Answer, Banner, Card, Score, Stage
from showctl.protocol.theme import Look, Theme
from tests.graphics.looking import (
    alike,
    canvas_for,
    in_frame,
    pixels,
    scenes,
    share_near,
    texts,
    visible,
    write_picture,
)
from tests.support import Game


def shown(game, kind="programme", **settings):
    canvas = canvas_for(kind, **settings)
    still(canvas, game.view("audience"))
    return texts(canvas.picture)


def showing(stage, **changes):
    return structs.replace(Game().view("audience"), stage=stage, **changes)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("kind", ["programme", "overlay"])
def test_a_hurried_picture_ends_as_a_fresh_one_does(format, kind):
    views, chance, hurried = scenes(format), Random(1), canvas_for(kind)
    for _ in range(3):
        for view in chance.choices(views, k=6):
            hurried.picture.show(view, view.time)
            hurried.picture.advance(chance.choice((0, 0.02, 0.1, 0.3)), view.time)
            hurried.draw()
        fresh = canvas_for(kind)
        assert alike(still(hurried, view), still(fresh, view)), view.phase
        assert texts(hurried.picture) == texts(fresh.picture)


def test_scenes_that_have_left_are_destroyed():
    canvas, views = canvas_for(), scenes("jeopardy")

    def count(item):
        return 1 + sum(map(count, item.childItems()))

    still(canvas, views[0])
    before = count(canvas.picture.root)
    for view in views:
        canvas.picture.show(view, view.time)
    still(canvas, views[0])
    assert count(canvas.picture.root) == before


def test_a_score_counts_up_and_an_undo_turns_it_round():
    game, canvas = Game(rules="tv").play("until pick"), canvas_for("podium")
    picture = canvas.picture
    still(canvas, game.view("audience"))

    def score_after(script, seconds):
        picture.show(game.play(script).view("audience"), 0)
        picture.advance(seconds, 0)
        return int(next(text for text in texts(picture) if text.startswith("$"))[1:].replace(",", ""))

    rising = score_after("adjust Ana 5000", 0.2)
    assert 0 < rising < 5000
    assert 0 < score_after("undo", 0.1) < rising
    assert score_after("wait 0", 1) == 0


def test_a_clue_grows_out_of_its_cell():
    game, canvas = Game(rules="tv").play("until pick"), canvas_for()
    picture = canvas.picture
    still(canvas, game.view("audience"))
    picture.show(game.play("pick F1").view("audience"), 0)
    plate = next(item for item in visible(picture, "art") if item.property("kind") == "screen")
    start = in_frame(picture, plate)
    assert start.left() > 1500 and start.bottom() < 400
    picture.settle()
    assert in_frame(picture, plate).width() == pytest.approx(1728)


@pytest.mark.parametrize("kind", ["programme", "overlay"])
def test_a_buzz_is_on_its_first_frame(kind):
    game, canvas = Game(rules="tv").play("until pick; pick A1; arm"), canvas_for(kind)
    still(canvas, game.view("audience"))
    canvas.picture.show(game.play("buzz Ben Ana@14").view("audience"), 0)
    assert texts(canvas.picture).count("Ben") == 2
    assert "+14 ms" in texts(canvas.picture)
    assert share_near(canvas.draw(), (255, 194, 51)) > 0.02


def test_a_timer_follows_show_time_and_stops_on_hold():
    game, canvas = Game(rules="tv").play("until pick; pick A1; arm"), canvas_for("stage")
    picture, began = canvas.picture, game.now()
    picture.show(game.view("audience"), began)
    picture.advance(1, began + 2.5)
    assert "3" in texts(picture)
    picture.show(game.play("wait 1; hold").view("audience"), began + 1)
    picture.advance(1, began + 60)
    assert "4" in texts(picture)


def test_an_answer_turns_over_only_when_it_is_shown():
    game = Game(format="fifth-grader").play("until pick; pick 3; write Ben Paris; next; copy Ben")
    assert "Paris" not in shown(game)
    assert "Paris" in shown(game.play("right"))


def test_finger_writing_is_drawn():
    def dark(ink):
        stage = Stage(card=Card("1", "", "Why?"), answers=(Answer(1, "Ana", "shown", ink=ink),))
        return share_near(still(canvas_for("overlay", QSize(1280, 720)), showing(stage)), (10, 20, 64))

    assert (
        dark("M0 0" + "".join(f"L{left} {400 * (left % 40 > 0)}" for left in range(0, 1000, 20))) > dark("M5 5") + 0.001
    )


def test_a_plain_format_needs_only_a_banner_a_card_and_scores():
    canvas, scores = canvas_for(), (Score(1, 1, "Ana", 3),)
    for stage, words in (
        (Stage(banner=Banner("titles", "Pub quiz"), scores=scores), "Pub quiz"),
        (Stage(card=Card("1", "Question 1", "Why?"), scores=scores), "Why?"),
        (Stage(heading="Half time", scores=scores), "Half time"),
    ):
        still(canvas, showing(stage, style="something new", currency="{amount} pts"))
        assert {words, "Ana", "3 pts"} <= set(texts(canvas.picture))


def test_a_podium_shows_only_its_own_player():
    assert shown(Game(rules="tv").play("adjust Ben 700"), "podium", seat=2) == ["Ben", "$700"]
    assert shown(Game(), "podium", seat=9) == []


def test_a_podium_keeps_its_seat_when_another_is_empty_and_in_the_standings():
    game = Game(rules="tv", options={"categories": 2}, game=[{}, {}]).play("adjust Cy 700; remove-player Ben")
    assert [shown(game, "podium", seat=seat) for seat in (2, 3)] == [[], ["Cy", "$700"]]
    assert shown(game.play("end-game; next"), "podium", seat=3) == ["Cy", "1", "$700"]


@pytest.mark.parametrize(("response", "lit"), [("paris", "Paris"), ("C", "A"), ("A", "A")])
def test_the_correct_choice_is_lit(response, lit):
    sheet = f"category,clue,response,choices\nCities,Which?,{response},Rome|Paris|A\n"
    canvas = canvas_for()
    still(
        canvas,
        Game(questions=sheet, rules="tv", options={"daily_doubles": [0, 0]})
        .play("until pick; pick A1; pass")
        .view("audience"),
    )
    [plate] = [item for item in visible(canvas.picture, "art") if item.property("kind") == "lit"]
    assert plate.parentItem().childItems()[-1].property("text") == lit


@pytest.mark.parametrize("kind", ["programme", "overlay", "podium", "stage"])
def test_a_rehearsal_is_marked_in_the_themes_words(kind):
    canvas = canvas_for(kind)
    canvas.picture.brief(Theme(wording={"Rehearsal": "Probe"}), canvas.picture.output)
    still(canvas, structs.replace(Game().view("audience"), rehearsal=True))
    assert "Probe" in texts(canvas.picture)


def test_slides_cover_the_game():
    game = Game().play("until pick; slide break 2")
    assert shown(game) == ["Test show", "Back shortly", "1:59"]
    assert shown(game.play("slide clear")) == []
    assert pixels(still(canvas_for("overlay"), game.view("audience"))).max() == 0


def test_a_theme_brings_its_logo_and_background(tmp_path):
    logo, ground = write_picture(tmp_path / "logo.png"), write_picture(tmp_path / "ground.jpg", "lime")
    canvas = canvas_for()
    canvas.picture.brief(Theme(logo=str(logo), studio=Look(background=str(ground))), canvas.picture.output)
    frame = still(canvas, Game().view("audience"))
    assert share_near(frame, (255, 0, 255)) > 0.02
    assert share_near(frame, (0, 255, 0)) > 0.1


def test_other_shapes_are_letterboxed():
    frame = pixels(still(canvas_for(size=QSize(640, 480)), Game().view("audience")))[..., :3]
    assert frame[:60].max() == frame[420:].max() == 0
    assert frame[60].max() > 0 and frame[419].max() > 0


def test_an_overlay_window_has_real_alpha(open_output, qtbot):
    output, source = open_output()
    source.take(Viewed(Game().view("audience")))
    source.take(Briefing(Theme(), OutputSettings(kind="overlay")))
    window = output.windows[0]
    qtbot.waitUntil(lambda: bool(texts(output.picture)) and not output.picture.moving, timeout=60_000)
    alpha = pixels(window.grabWindow())[..., 3]
    assert window.format().hasAlpha() and alpha[0].max() == 0 and alpha.max() == 255


def test_the_key_is_the_overlays_alpha_and_the_fill_is_the_overlay_on_black(open_output, qtbot):
    view = Game(rules="tv").play("until pick; pick A1; arm; buzz Ben; hold").view("audience")
    output, source = open_output()
    source.take(Briefing(Theme(), OutputSettings(kind="key-fill")))
    for window in output.windows:
        window.resize(1280, 720)

    source.take(Viewed(view))
    fill, key = output.windows
    qtbot.waitUntil(lambda: fill.canvas.draw().size() == QSize(1280, 720), timeout=60_000)
    overlay = still(fill.canvas, view)
    assert alike(overlay, still(canvas_for("overlay", QSize(1280, 720)), view))
    expected = pixels(overlay, QImage.Format.Format_RGBA8888_Premultiplied)
    assert {0, 255} < set(np.unique(expected[..., 3]))

    def on_screen(window):
        grabbed = window.screen().grabWindow(window.winId())
        return None if grabbed.isNull() else pixels(grabbed.toImage())[..., :3]

    qtbot.waitUntil(lambda: np.array_equal(on_screen(key), expected[..., [3, 3, 3]]), timeout=20_000)
    qtbot.waitUntil(lambda: np.array_equal(on_screen(fill), expected[..., :3]), timeout=20_000)


@pytest.mark.parametrize("format", FORMATS)
def test_a_chroma_overlay_has_no_green_of_its_own_and_no_shadow(format):
    chroma, overlay = canvas_for("chroma"), canvas_for("overlay")
    view = next(view for view in scenes(format) if view.stage.card and view.stage.card.verdict == "right")
    frame, alpha = pixels(still(chroma, view))[..., :3], pixels(still(overlay, view))[..., 3]
    green = frame[..., 1] - frame[..., [0, 2]].max(axis=2) > 25
    assert not green[alpha == 255].any()
    assert (frame[(alpha > 0) & (alpha < 100)] == (0, 177, 64)).all(axis=1).mean() > 0.8


def test_on_green_the_save_and_a_tick_keep_a_colour():
    canvas = canvas_for("chroma", QSize(1280, 720))
    game = Game(format="fifth-grader").play("until pick; pick 1; next; answer; right")
    frame = still(canvas, game.view("audience"))
    ticks = [item for item in visible(canvas.picture, "badge") if item.property("name") == "right"]
    assert len(ticks) == 2
    for item in (visible(canvas.picture, "token")[-1], *ticks):
        place = item.mapToScene(QPointF(item.width() * 0.16, item.height() * 0.36)).toPoint()
        colour = frame.pixelColor(place)
        assert colour.hsvSaturationF() > 0.2 and 200 < colour.hsvHue() < 300


def test_the_preview_follows_its_feed(qtbot):
    source = ShowSource()
    preview = Preview(source)
    qtbot.addWidget(preview)
    preview.resize(400, 400)
    preview.show()
    source.take(Viewed(Game(rules="tv").play("until pick").view("audience")))
    source.take(Briefing(Theme(studio=Look(panel="#FF00FF", flat=True))))
    qtbot.waitUntil(lambda: bool(share_near(preview.grab().toImage(), (255, 0, 255)) > 0.1), timeout=60_000)
    assert pixels(preview.grab().toImage())[:80, :, :3].max() == 0
