"""No text is clipped, hidden under other text or outside the title-safe area, in any scene."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from msgspec import structs
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont

from graphics.art.lettering import MIN_LEGIBLE_SIZE, Words, set_words
from graphics.art.provider import ArtProvider
from graphics.art.typesetting import typeset
from graphics.layout.straps import question_in_brief
from graphics.media.stills import Stills
from screens.contact_sheet import FORMATS, HARD_CLUES, still
from showctl.content.shows.theme import load_theme
from showctl.protocol.panels import Banner, Card, Score, Stage
from tests.graphics.looking import canvas_for, in_frame, pixels, request_of, scenes, texts, visible
from tests.marks import needs_posix
from tests.support import Game

SAFE = QRectF(96, 54, 1728, 972).adjusted(-1, -1, 1, 1)
SMALLEST_WHOLE = 12
"""For text that is never shortened, such as a clue of 300 characters over a dozen answers."""


def check(canvas, view, seen):
    still(canvas, view)
    picture, art_provider = canvas.picture, canvas.picture.art_provider
    inks = {}
    # A board is dimmed behind a category or the dice.
    dimmed = view.stage.board and (view.stage.dice or view.stage.banner) and picture.output.kind == "programme"
    for item in visible(picture, "words"):
        if not (text := item.property("text")):
            continue
        address, request = item.property("address").removeprefix("image://art/"), request_of(item)
        image, margin = item.childItems()[0], request.margin
        ink = QRectF(image.x(), image.y(), image.width(), image.height()).adjusted(margin, margin, -margin, -margin)
        where = f"{text!r} in {view.phase}"
        assert QRectF(-2, -2, item.width() + 4, item.height() + 4).contains(ink), where
        assert SAFE.contains(in_frame(picture, item, ink)), where
        # Pawns that share a rung stand in front of each other.
        if item.parentItem().property("pawn") is None:
            inks[item] = where, in_frame(picture, item, ink).adjusted(3, 4, -3, -4)
        if request not in seen:
            seen.add(request)
            alpha = pixels(art_provider.requestImage(address, QSize(), QSize()))[..., 3]
            assert alpha.max() > 100, where
            assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 32, f"{where} is cut off"
            size = set_words(request, art_provider.style.look, 1).size
            assert size >= (SMALLEST_WHOLE if request.whole else MIN_LEGIBLE_SIZE), where
    for item in visible(picture, "badge"):
        if item.property("name") and not dimmed:
            mark = in_frame(picture, item).adjusted(3, 3, -3, -3)
            assert not [where for where, ink in inks.values() if ink.intersects(mark)]
    for item in visible(picture, "art"):
        assert item.width() == 1920 or SAFE.contains(in_frame(picture, item)), (view.phase, item.property("kind"))
    if not dimmed:
        for (one, ink), (other, other_ink) in combinations(inks.values(), 2):
            assert not ink.intersects(other_ink), (one, other)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("height", "hard"), [(720, True), (1080, False)])
def test_every_programme_scene_fits(format, height, hard):
    canvas, seen = canvas_for(size=QSize(height * 16 // 9, height)), set()
    for view in scenes(format, hard=hard):
        check(canvas, view, seen)
        assert texts(canvas.picture)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("kind", "theme", "height"),
    [
        ("overlay", "midnight", 1080),
        ("podium", "midnight", 720),
        ("stage", "ember", 720),
        ("programme", "high-contrast", 720),
    ],
)
def test_every_other_scene_fits(format, kind, theme, height):
    canvas, seen = canvas_for(kind, QSize(height * 16 // 9, height)), set()
    canvas.picture.brief(load_theme(theme, None, Path()), canvas.picture.output)
    for view in scenes(format, hard=True):
        check(canvas, view, seen)


def test_the_longest_ladder_and_the_widest_grade_board_fit():
    options = {"spaces_per_grade": 5, "ladder": [1000 * step for step in range(1, 27)], "safe_amounts": [5000]}
    check(
        canvas_for(size=QSize(1280, 720)),
        Game(format="fifth-grader", options=options).play("until pick").view("audience"),
        set(),
    )


@pytest.mark.parametrize(("kind", "most"), [("programme", 30), ("overlay", 12), ("stage", 12)])
@pytest.mark.parametrize("count", [16, 24, 48])
def test_the_standings_of_a_large_evening_fit(kind, most, count):
    scores = tuple(
        Score(place, place, f"Table {place}", 200 * (60 - place), place=place) for place in range(1, count + 1)
    )
    view = structs.replace(Game().view("audience"), stage=Stage(banner=Banner("standings", "Standings"), scores=scores))
    canvas = canvas_for(kind, QSize(1280, 720))
    check(canvas, view, set())
    assert [text for text in texts(canvas.picture) if "Table" in text] == [score.name for score in scores[:most]]


@pytest.mark.parametrize("text", [*HARD_CLUES, "x" * 300, "a\nb\nc", " ", "🙂" * 40])
def test_any_text_fits_a_card(text):
    style = ArtProvider(Stills()).style
    setting = set_words(Words(text, 1600, 500, 100, 36, "text", "text", 0.5, "", True), style.look, 1)
    assert setting.width <= 1600 and setting.height <= 500
    assert setting.size >= 40


def test_a_right_to_left_sentence_ends_on_the_left():
    words = Words("שלום עולם.", 1600, 200, 100, 36, "text", "text", 0.5, "")
    setting = set_words(words, ArtProvider(Stills()).style.look, 1)
    line = setting.layout.lineAt(0)
    assert line.cursorToX(len(words.text))[0] < line.cursorToX(0)[0]


def test_choices_follow_a_right_to_left_question_and_a_name_does_not_turn_a_sentence():
    card, name = Card("1", "", "NASA היא סוכנות החלל של מי?", choices=("USA", "רוסיה")), "חכמי חלם הגדולים"
    stage = Stage(card=card, prompt=f"Over to {name}", scores=(Score(1, 1, name, 0),))
    canvas = canvas_for("overlay")
    still(canvas, structs.replace(Game().view("audience"), stage=stage))

    def left_edge(sentence, wanted):
        request = request_of(
            next(each for each in visible(canvas.picture, "words") if sentence in each.property("text"))
        )
        layout, place = set_words(request, canvas.picture.art_provider.style.look, 1).layout, request.text.index(wanted)
        return layout.lineForTextPosition(place + 1).cursorToX(place + 1)[0]

    assert left_edge("NASA", "של") < left_edge("NASA", "NASA")
    assert left_edge("NASA", "רוסיה") < left_edge("NASA", "USA") < left_edge("NASA", "A:")
    assert left_edge("Over", "Over") < left_edge("Over", name)


@needs_posix("the system's fonts for Qt's off-screen windows")
@pytest.mark.parametrize("width", range(500, 1000, 100))
def test_a_strap_breaks_between_choices_in_a_language_without_spaces(qapp, width):
    choices = ("東京都新宿区", "大阪府中央区", "京都府左京区", "北海道札幌市")
    text = question_in_brief(Card("1", "", "Where?", "", choices))
    layout = typeset(text, QFont(), 40, width, 400, 1.2, legible=20, whole=True).layout
    starts = [text[layout.lineAt(line).textStart() :] for line in range(1, layout.lineCount())]
    assert len(starts) > 1 and all(re.match(r"\W*[A-D]:", start) for start in starts)
