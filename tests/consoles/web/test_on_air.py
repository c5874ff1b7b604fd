"""Every display and both overlays say the same thing. Each test reads what is drawn."""

import pytest
from msgspec import structs
from PySide6.QtCore import QSize

from consoles.web.scores import score_rows
from graphics.art.lettering import MIN_LEGIBLE_SIZE
from screens.browser_overlay import BrowserOverlay
from screens.contact_sheet import FORMATS
from screens.slides import slide_views
from showctl.engine.director import Origin
from showctl.engine.races import Press
from showctl.protocol.panels import Banner, Card, Media, Score, Stage
from tests.crowd.room import Room
from tests.graphics.drawn import Part, drawn_in_browser, drawn_in_qt
from tests.graphics.looking import canvas_for, scenes, write_picture
from tests.support import Game

PLAIN = {"daily_doubles": [0, 0], "first_pick": "first-seat"}
FRAME = {"width": 1920, "height": 1080}
FAULTS = """(smallest) => {
    const boxes = [...document.querySelectorAll(".fit")].filter((box) => box.textContent);
    const inks = boxes.map((box) => box.firstChild.getBoundingClientRect());
    const marks = [...document.querySelectorAll(".badge")].map((mark) => mark.getBoundingClientRect());
    const meet = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 3
        && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 3;
    return boxes.flatMap((box, index) => {
        const [outer, ink] = [box.getBoundingClientRect(), inks[index]];
        const faults = {
            unsafe: ink.left < 95 || ink.right > 1825 || ink.top < 53 || ink.bottom > 1027,
            overflows: ink.width > outer.width + 1 || ink.height > outer.height + 1,
            small: parseFloat(getComputedStyle(box.firstChild).fontSize) < smallest,
            covered: [...inks, ...marks].some((each) => each !== ink && meet(ink, each)),
        };
        return Object.keys(faults).filter((name) => faults[name]).map((name) => `${name}: ${box.textContent}`);
    });
}"""
LEFT_EDGE = """(wanted) => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(wanted));
    const [range, start] = [new Range(), walker.currentNode.data.indexOf(wanted)];
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + wanted.length);
    return range.getBoundingClientRect().left;
}"""


@pytest.fixture(scope="module")
def overlay(browser):
    page, errors = browser.new_page(viewport=FRAME), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield BrowserOverlay(page)
    page.close()
    assert errors == []


@pytest.fixture(scope="module", params=["programme", "overlay", "chroma", "stage", "browser"])
def surface(request):
    return request.param


@pytest.fixture(scope="module")
def look(surface, qapp, overlay):
    """Gives what one surface draws for a game or a view."""
    canvas = None if surface == "browser" else canvas_for(surface)

    def read(shown):
        view = shown.view("audience") if isinstance(shown, Game) else shown
        return drawn_in_qt(canvas, view) if canvas else drawn_in_browser(overlay.show(view))

    return read


def board(rules="tv", **keys):
    return Game(rules=rules, options=PLAIN, **keys).play("until pick")


def showing(stage):
    return structs.replace(Game().view("audience"), stage=stage)


@pytest.mark.parametrize(
    ("script", "result", "marks"),
    [
        ("pass", Part(["No answer"]), {}),
        ("arm; buzz Ben; wrong; pass", Part(["No right answer"], ["wrong"]), {"Ben": ["wrong"]}),
        ("arm; buzz Ben; wrong; buzz Cy; right", Part(["Right: Cy"], ["right"]), {"Ben": ["wrong"], "Cy": ["right"]}),
    ],
)
def test_the_result_is_beside_the_response(look, script, result, marks):
    game = board().play(f"pick A1; {script}")
    drawn = look(game)
    assert (drawn.response, drawn.result) == (Part([game.view().stage.card.response]), result)
    assert {name: pod.marks for name, pod in drawn.pods.items() if pod.marks} == marks


@pytest.mark.parametrize(
    ("ending", "result"), [("wrong", Part(["Wrong: Ana"], ["wrong"])), ("right", Part(["Saved by Otis!"], ["right"]))]
)
def test_a_wrong_spoken_answer_puts_no_cross_on_the_correct_one(look, ending, result):
    game = Game(format="fifth-grader", rules="tv").play("until classmate; classmate Otis; pick 1; write Otis Seven")
    drawn = look(game.play(f"next; answer; wrong; save; {ending}"))
    assert (drawn.response, drawn.result) == (Part([game.view().stage.card.response]), result)
    assert drawn.pods["Ana"].marks == ["wrong"]
    assert (drawn.slates["Otis"].texts, drawn.slates["Otis"].marks) == (["Save", "Seven"], [ending])


@pytest.mark.parametrize("count", [3, 12])
def test_a_home_final_shows_every_answer_together(look, count):
    seats = range(1, count + 1)
    game = board("home", players=[f"Table {seat}" for seat in seats]).play("to-final; until wager")
    game.play(";".join(f"wager {seat} {seat}0" for seat in seats)).play("until write")
    game.play(";".join(f"write {seat} Guess {seat}" for seat in seats)).play("until right")
    game.play(";".join(f"{'right' if seat % 2 else 'wrong'} {seat}" for seat in seats))
    while game.view("audience").stage.answers[0].wager is None:
        game.play("next")
    assert look(game).slates == {
        f"Table {seat}": Part([f"Guess {seat}", f"Wager ${seat}0"], ["right" if seat % 2 else "wrong"])
        for seat in seats
    }


def test_the_winner_of_a_tiebreak_is_ranked_first_and_alone(look):
    game = Game(options={"categories": 2}, game=[{}, {"players": ["Cy", "Di"]}])
    game.play("adjust Cy -1; end-game; tiebreak; arm; buzz Ben; right; next; next")
    assert [(name, pod.texts[0]) for name, pod in look(game).pods.items()] == [("Ben", "1"), ("Ana", "2"), ("Cy", "3")]


def test_equal_scores_share_a_place(look):
    scores = (Score(1, 1, "A", 5, place=3), Score(2, 2, "B", 9, place=1), Score(3, 3, "C", 9, place=1))
    pods = look(showing(Stage(banner=Banner("standings", "Standings"), scores=scores))).pods
    assert [[name, *pod.texts] for name, pod in pods.items()] == [["B", "1", "$9"], ["C", "1", "$9"], ["A", "3", "$5"]]


def test_a_picture_clue_shows_its_picture_and_a_missing_one_leaves_no_mark(look, tmp_path):
    for path, count in ((write_picture(tmp_path / "flag.png"), 1), (tmp_path / "gone.png", 0)):
        drawn = look(showing(Stage(card=Card(path.name, "Flags", "Whose?", media=Media(str(path), "picture")))))
        assert drawn.pictures == count and "Whose?" in drawn.texts


@pytest.mark.parametrize("surface", ["overlay", "stage", "browser"], indirect=True)
def test_a_clue_with_no_words_is_not_an_empty_strap(look):
    assert look(showing(Stage(card=Card("1", "Birds", "")))).texts == ["Birds"]
    assert (
        "Listen to the clip" in look(showing(Stage(card=Card("1", "Birds", "", media=Media("a.wav", "audio"))))).texts
    )


def test_the_board_says_what_is_left_and_who_picks(look, surface):
    drawn = look(board().play("pick A1; pass; next"))
    assert "Next pick: Ana" in drawn.texts
    if surface != "stage":
        assert [cell.texts for cell in drawn.cells[:6]] == [[], ["$400"], ["$600"], ["$800"], ["$1,000"], ["$200"]]


def test_a_tie_shows_its_automatic_dice_and_no_margin(look):
    game = board("home").play("pick A1; arm; buzz Ana Ben@0 Cy@58")
    rolls, drawn = game.view().stage.dice.rolls, look(game)
    assert drawn.rolls == {roll.name: Part([], [f"{roll.pips} pips"], roll.won) for roll in rolls}
    notes = {name: pod.texts[1:] for name, pod in drawn.pods.items()}
    assert notes == {roll.name: [] if roll.won else ["Tie"] for roll in rolls} | {"Cy": ["+58 ms"]}


def test_a_delayed_press_says_that_it_arrived_late(look):
    game = board().play("pick A1; arm; wait 1")
    game.director.press([Press(1, game.now(), "phone"), Press(3, game.now() + 0.017, "phone", 0, 60)], Origin("phone"))
    game.wait(0.1)
    assert look(game).pods == {"Ana": Part(["$0"], lit=True), "Ben": Part(["$0"]), "Cy": Part(["$0", "Arrived late"])}


def test_letters_keep_their_case(look):
    banner, scores = Banner("category", "µm, mW and pH", "Maße"), (Score(1, 1, "McCoy", 0),)
    assert {"µm, mW and pH", "Maße", "McCoy"} <= set(look(showing(Stage(banner=banner, scores=scores))).texts)


def test_long_names_lose_their_middle_and_can_be_told_apart(look):
    names = [f"The Worshipful Company of Quiz Wranglers and Friends, No. {seat}" for seat in range(1, 13)]
    pods = look(board(players=names)).pods
    assert [(name[:8], "…" in name, name.rpartition(" ")[2]) for name in pods] == [
        ("The Wors", True, str(seat)) for seat in range(1, 13)
    ]


def test_an_empty_seat_leaves_no_pod(look):
    assert list(look(board().play("remove-player Ben")).pods) == ["Ana", "Cy"]


@pytest.mark.parametrize("format", FORMATS)
def test_the_two_overlays_agree_on_every_scene(qapp, overlay, format):
    canvas = canvas_for("overlay", QSize(320, 180))
    for view in scenes(format):
        qt, web = drawn_in_qt(canvas, view), drawn_in_browser(overlay.show(view))
        for drawn in (qt, web):
            drawn.texts.sort()
            drawn.marks.sort()
        assert qt == web, view.phase


def test_the_two_overlays_agree_on_every_slide(qapp, overlay, tmp_path):
    views, theme = slide_views(tmp_path, "jeopardy", ["Ana", "<b>Ben</b>"])
    canvas = canvas_for("overlay", QSize(320, 180))
    for name, view in views.items():
        page = overlay.show(view, theme)
        assert sorted(drawn_in_qt(canvas, view).texts) == sorted(drawn_in_browser(page).texts), name
        assert page.evaluate(FAULTS, MIN_LEGIBLE_SIZE) == [], name


@pytest.mark.parametrize("format", FORMATS)
def test_every_browser_scene_fits_and_is_legible(overlay, format):
    for view in scenes(format, hard=True):
        assert overlay.show(view).evaluate(FAULTS, MIN_LEGIBLE_SIZE) == [], view.phase


def test_hebrew_runs_right_to_left_in_the_browser_and_a_name_does_not_turn_a_sentence(overlay):
    card = Card("1", "", "NASA היא סוכנות החלל של מי?", choices=("אמריקה", "רוסיה"))
    page = overlay.show(
        showing(Stage(card=card, prompt="Over to חכמי חלם הגדולים", scores=(Score(1, 1, "חכמי חלם הגדולים", 0),)))
    )
    for left, right in (("?", "NASA"), ("רוסיה", "אמריקה"), ("אמריקה", "A:"), ("Over", "חכמי")):
        assert page.evaluate(LEFT_EDGE, left) < page.evaluate(LEFT_EDGE, right)


def test_the_scores_as_json_keep_the_seat_in_the_standings():
    game = Game(options={"categories": 2}, game=[{}, {}]).play("adjust Cy 5; end-game; next")
    rows = [(row["name"], row["seat"], row["place"]) for row in score_rows(game.view("audience"))]
    assert rows == [("Cy", 3, 1), ("Ana", 1, 2), ("Ben", 2, 2)]


def test_the_crowds_count_its_result_and_its_podium_are_on_every_surface(look):
    room = Room().play("until pick; pick A1")
    assert (room.answer("Gil"), room.answer("Hal", "my own words")) == ("", "")
    assert {"2", "of 3 have answered"} <= set(look(room).texts)
    revealed = look(room.play("pass")).texts
    assert {"50% right", "Right", "Wrong", "Gil"} <= set(revealed) and "my own words" not in "".join(revealed)
    assert {"Gil", "$200"} <= set(look(room.play("slide podium")).texts)
