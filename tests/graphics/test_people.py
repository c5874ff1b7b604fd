"""Portraits, the class and the client's logo, as the room sees them."""

from itertools import product

import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from graphics.layout import LAYOUTS
from graphics.layout.layers import TITLE_SAFE, Shot
from graphics.media.emblems import logo_of, portrait_of
from screens.contact_sheet import HARD_NAMES, still
from screens.people import write_logo, write_photo
from showctl.content.checks.check import check_show
from showctl.engine.views import Views
from showctl.protocol.theme import PEOPLE_COLOURS, Theme, initials
from tests.graphics.looking import canvas_for, in_frame, share_near, texts, visible, write_picture
from tests.graphics.test_fit import check
from tests.support import Game, write_show

SHIRT, SKY, WHITE, LIME = (0x2D, 0x4A, 0x7A), (0x8F, 0xC4, 0xE8), (255, 255, 255), (0, 255, 0)


def test_a_photo_is_upright_and_a_logo_is_whole(qapp, tmp_path):
    photo = portrait_of(str(write_photo(tmp_path / "photo.jpg", QSize(600, 800))))
    assert share_near(photo.copy(200, 470, 112, 40), SHIRT) > 0.9 and share_near(photo.copy(0, 0, 512, 30), SKY) > 0.9
    logo = portrait_of(str(write_logo(tmp_path / "logo.png", "white")))
    assert share_near(logo, (0xF5, 0x7A, 0x2A)) > 0 and share_near(logo.copy(0, 0, 30, 512), WHITE) == 1


@pytest.mark.parametrize(
    ("words", "ground", "mark", "plate"),
    [
        ("black", "transparent", "orange", "#ffffff"),
        ("black", "white", "orange", "#ffffff"),
        ("white", "#400000", "white", "#400000"),
        ("white", "transparent", "orange", "#10162b"),
        ("gold", "transparent", "navy", "#10162b"),
    ],
)
def test_a_logo_is_trimmed_and_gets_the_plate_that_shows_it(qapp, tmp_path, words, ground, mark, plate):
    image = QImage(900, 900, QImage.Format.Format_ARGB32)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        painter.fillRect(20, 40, 160, 160, QColor(mark))
        for left in range(200, 580, 40):
            painter.fillRect(left, 60, 20, 120, QColor(words))
    image.save(str(tmp_path / "logo.png"))
    logo = logo_of(str(tmp_path / "logo.png"))
    assert (logo.aspect, logo.ground.name()) == (3.5, plate)


@pytest.mark.parametrize(("players", "classmates"), [(1, 5), (3, 5), (6, 0), (12, 15)])
def test_the_logo_is_large_and_has_a_place_of_its_own(qapp, tmp_path, players, classmates):
    options = {"classmates": [f"Classmate {number}" for number in range(classmates)]}
    view = (
        Game(format="fifth-grader", players=HARD_NAMES[:players], options=options).play("next; next").view("audience")
    )
    for shape, kind in product(("wide", "badge"), ("programme", "overlay", "podium")):
        theme = Theme(logo=str(write_logo(tmp_path / f"{shape}.png", shape)))
        layers = LAYOUTS[kind](Shot(view, theme, 1, bool))
        boxes = {
            slot: QRectF(each.box.x, each.box.y, each.box.width, each.box.height)
            for slot, each in layers.items()
            if each
        }
        logo = boxes.pop("logo")
        assert logo.width() >= (280 if shape == "wide" else 100) and logo.right() <= TITLE_SAFE.x + TITLE_SAFE.width
        assert not [slot for slot, box in boxes.items() if slot != "backdrop" and box.intersects(logo)]


def test_a_dozen_long_names_fit_beside_their_portraits_and_the_logo(qapp, tmp_path):
    game = Game(players=HARD_NAMES, people={}, logo=str(write_logo(tmp_path / "logo.png", "dark")))
    theme = game.show.plan.theme
    assert {each.colour for each in theme.people[:12]} == set(PEOPLE_COLOURS.values())
    canvas = canvas_for(size=QSize(1280, 720))
    canvas.picture.brief(theme, canvas.picture.output)
    check(canvas, game.play("until pick").view("audience"), set())
    portraits = [in_frame(canvas.picture, each) for each in visible(canvas.picture, "portrait")]
    names = [in_frame(canvas.picture, each) for each in visible(canvas.picture, "words") if each.property("text")]
    assert len(portraits) == 12 and not any(one.intersects(other) for one, other in product(portraits, names))


def test_a_podium_has_its_persons_picture_through_changes_of_seat_and_game(qapp, tmp_path):
    people = {"Ben": {"picture": str(write_picture(tmp_path / "ben.png", "lime"))}}
    game, canvas = Game(people=people), canvas_for("podium", seat=2)
    canvas.picture.brief(game.show.plan.theme, canvas.picture.output)
    for script, seen in (("rename Ben Bo", True), ("replace-player Bo Ben", False), ("replace-player Ben Bo", True)):
        assert (share_near(still(canvas, game.play(script).view("audience")), LIME) > 0.05) == seen, script


def test_the_class_is_shown_in_words_through_a_miss_and_playing_on(qapp):
    options = {"classmates": ["Kit", "Lou", "Max"], "play_on": True}
    game = Game(format="fifth-grader", rules="tv", players=["Ana"], options=options)

    def labels():
        return [each.label for each in game.view("audience").stage.helpers]

    assert labels() == ["Classmate"] * 3
    game.play("until classmate; classmate Lou; pick 1 1; until answer; answer")
    while game.view("audience").phase != "board":
        game.play(next(verb for verb in ("wrong", "save", "next") if verb in Views(game.show).summary().offered))
        assert labels() == ["Ready", "At the podium", "Ready"]
    game.play("pick 1 2; until answer; answer; right; until classmate; classmate Kit")
    for kind in ("programme", "overlay"):
        still(canvas := canvas_for(kind), game.view("audience"))
        assert "Kit/At the podium/Lou/Has helped/Max/Ready" in "/".join(texts(canvas.picture))
    game.play("undo")
    assert labels() == ["Ready", "Has helped", "Ready"]


def test_a_missing_or_damaged_picture_is_named_and_does_not_stop_the_show(tmp_path):
    (tmp_path / "ben.png").write_text("No picture")
    report = check_show(write_show(tmp_path, people={"Ana": {"picture": "gone.jpg"}, "Ben": {"picture": "ben.png"}}))
    said = [problem.message for problem in report.problems if "The picture of" in problem.message]
    assert not report.errors and len(said) == 2
    assert "'Ana'" in said[0] and "gone.jpg" in said[0] and "'Ben'" in said[1] and "ben.png" in said[1]


def test_initials():
    names = ("Ana", "The Lab Rats", "Table no. 12", "kim & kay", "The", "?")
    assert list(map(initials, names)) == ["A", "LR", "T12", "KK", "T", "?"]
