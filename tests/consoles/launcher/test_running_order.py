"""The Running order page."""

import tomllib
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QMenu

from consoles.launcher.draft import ShowDraft
from consoles.launcher.order.edited_order import EditedOrder
from consoles.launcher.order.line_list import LINE_MIME_TYPE, LineList
from consoles.launcher.order.wording import summary
from showctl.content.packs.copying import duplicate_show
from showctl.content.packs.packing import write_pack
from showctl.content.shows.show import load_show
from showctl.engine.order import running_order
from showctl.engine.slides import item_label
from showctl.errors import Unusable
from showctl.offline import Listing, OrderPreview
from showctl.protocol.theme import Theme
from tests.consoles.launcher.test_setting_up import fault_at
from tests.graphics.looking import share_near, write_picture, write_tone, write_video
from tests.support import SCENARIOS, write_show

GAMES = [{"title": "Boards"}, {"title": "Ladder", "format": "fifth-grader", "questions": str(SCENARIOS / "grades.csv")}]
ALT, CONTROL = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ControlModifier


class OrderPage:
    def __init__(self, producer, show):
        self.producer, self.show = producer, show
        producer.window.open(show)
        producer.window.activateWindow()
        producer.click("Running order")

    @property
    def list(self):
        return self.producer.visible(LineList)[0]

    @property
    def titles(self):
        return [row.title for row in self.list.rows]

    def played(self):
        """What GO will take, which the page must list too."""
        plan = load_show(self.show)
        labels = [item_label(plan, item) for item in running_order(plan)]
        assert self.titles[: len(labels) + 1] == [*labels, "Only when called up"]
        return ", ".join(labels)

    def box_of(self, title):
        self.list.scrollToItem(item := self.list.item(self.titles.index(title)))
        return self.list.visualItemRect(item)

    def choose(self, title):
        self.producer.qtbot.mouseClick(self.list.viewport(), Qt.MouseButton.LeftButton, pos=self.box_of(title).center())
        self.list.setFocus()

    def add(self, words):
        self.producer.click("Add to the order")
        [menu] = self.producer.visible(QMenu)
        action = next(action for action in menu.actions() if action.text().startswith(words))
        self.producer.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.producer.window.activateWindow()

    def drop_under(self, title, data):
        self.producer.drop(self.list.viewport(), data, self.box_of(title).bottomLeft() + QPoint(20, -4))

    def drag(self, title, under):
        self.choose(title)
        (data := QMimeData()).setData(LINE_MIME_TYPE, b"chosen")
        self.drop_under(under, data)


def test_an_evening_is_put_in_order_and_every_step_can_be_undone(producer, tmp_path):
    show = write_show(tmp_path / "show", game=GAMES)
    show.write_text(f"# For the harbour club\n{show.read_text()}")
    before, page = tomllib.loads(show.read_text()), OrderPage(producer, show)
    for words in ("Rules", "Thanks", "Welcome", "Text slide"):
        page.add(words)
    producer.keys("Fire exits\tBehind you\tPoint")
    assert page.played() == "Welcome, Fire exits, How to play, Boards, Standings, Ladder, Standings, Thank you"
    assert {"Fire exits", "Behind you"} <= set(producer.previewed())
    assert load_show(show).slides["text"].notes == "Point"
    producer.select("Ending", "Each game’s winner")
    page.choose("Boards")
    page.add("Break")
    producer.type("Length, in minutes", "soon")
    assert "is not a number" in fault_at(producer, "Length, in minutes")
    producer.type("Length, in minutes", "20")
    assert producer.control("Preview").view.slide.ends == 20 * 60
    page.choose("Fire exits")
    producer.key(Qt.Key.Key_Down, ALT)
    producer.click("Move down")
    assert page.played() == "Welcome, How to play, Boards, Scores, Fire exits, Break, Ladder, Winners, Thank you"
    producer.click("Show it again later")
    page.drag("Break", under="Scores")
    page.drag("Boards", under="Winners")
    assert page.played() == (
        "Welcome, Ladder, Scores, Break, Fire exits, How to play, Boards, Winners, Fire exits, Thank you"
    )
    page.drag("Welcome", under="Only when called up")
    assert page.titles[-1] == "Welcome" and "welcome" in load_show(show).slides
    page.choose("Thank you")
    producer.key(Qt.Key.Key_Delete)
    assert page.played().endswith("Winners, Fire exits")
    producer.key("Z", CONTROL)
    producer.click("Redo")
    assert "thanks" not in load_show(show).slides
    producer.click("Title and files")
    producer.type("Planned length", "90")
    producer.click("Running order")
    while producer.buttons("Undo"):
        producer.click("Undo")
    assert tomllib.loads(show.read_text()) == before | {"minutes": 90}
    assert show.read_text().startswith("# For the harbour club\n")


def test_a_slides_files_are_copied_into_the_show_and_go_with_it(producer, tmp_path):
    page = OrderPage(producer, show := write_show(tmp_path / "show", before=["sponsors"]))
    assert "has no sponsors" in fault_at(producer, "Pictures or video")
    logos = [str(write_picture(tmp_path / f"{colour}.png", colour)) for colour in ("red", "lime")]
    producer.monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (logos, ""))
    producer.click("Add files")
    producer.click("Up: lime.png")
    producer.type("Seconds for each", "4")
    producer.click("red.png")
    producer.until(lambda: share_near(producer.control("Preview").grab().toImage(), (255, 0, 0)) > 0.01)
    producer.drop(producer.control("Music"), tmp_path / "red.png")
    producer.sees("red.png is a picture. Choose a sound.")
    producer.drop(producer.control("Music"), write_tone(tmp_path / "tune.wav"))
    page.drop_under("Test show", write_video(tmp_path / "Last Year.mp4"))
    producer.until(lambda: "Video last year" in page.titles)
    assert page.played() == "Sponsors, Test show, Video last year"
    producer.control("Title").setFocus()
    producer.keys("Hello")
    assert "Hello" in producer.previewed()
    files = ["media/lime.png", "media/red.png", "media/tune.wav", "media/Last Year.mp4"]
    copy = load_show(duplicate_show(show, tmp_path / "copy", "Copy"))
    assert [each.hint for slide in copy.slides.values() for each in slide.files if each.sha256] == files
    assert copy.slides["sponsors"].seconds == 4
    write_pack(show, tmp_path / "pack.zip")
    with ZipFile(tmp_path / "pack.zip") as pack:
        assert set(files) < set(pack.namelist())


def test_a_problem_is_marked_at_its_slide_and_its_field(producer, tmp_path):
    slides = {"band": {"title": "The band", "music": "gone.mp3"}}
    page = OrderPage(producer, write_show(tmp_path / "show", before=["band", "wlecome"], slides=slides))
    producer.until(lambda: [row.level for row in page.list.rows[:3]] == ["warning", "error", ""])
    assert "gone.mp3" in fault_at(producer, "Music")
    page.choose("Wlecome")
    producer.sees("There is no slide 'wlecome'")
    producer.click("Remove")
    assert page.played() == "The band, Test show"


@pytest.mark.parametrize("ending", ["winners", "both", "standings"])
def test_the_preview_of_each_line_is_what_go_leads_to(ending, tmp_path):
    games = [GAMES[0] | {"before": ["rules"]}, GAMES[1] | {"before": ["rules"], "break_minutes": 5, "advance": [1]}]
    listing = Listing.read(write_show(tmp_path, game=games, ending=ending))
    views = [OrderPreview(Theme()).view(listing.plan, line) for line in listing.lines]
    shown = [view.slide.label if view.slide else view.stage.banner.kind for view in views]
    ends = {"winners": ["Winners"], "both": ["Winners", "standings"], "standings": ["standings"]}[ending]
    assert shown == ["How to play", "titles", "standings", "Break", "How to play", "titles", *ends]
    assert views[0].slide.rows != views[4].slide.rows
    assert ending == "standings" or [row.text for row in views[6].slide.rows] == ["Ana", "Winner of game 1"]


def test_the_welcome_stays_first_and_the_thanks_last_as_games_come_and_go(tmp_path):
    show = write_show(tmp_path, before=["welcome", "rules"], after=["thanks"])
    draft = ShowDraft(show)

    def labels():
        return ", ".join(line.item.name or line.label for line in Listing.read(show).lines)

    draft.add_game(GAMES[1] | {"before": ["rules"]})
    draft.set_game(0, title="Boards")
    assert labels() == "welcome, rules, Boards, Scores, rules, Ladder, winners, thanks"
    draft.set("after", None)
    draft.set_game(1, after=["thanks"])
    draft.add_game({"title": "Final", "format": "jeopardy", "advance": [1]})
    assert labels().endswith("Ladder, Scores, Final, winners, thanks")
    order = EditedOrder(draft)
    order.select(2)
    with pytest.raises(Unusable, match="“Final” takes the winners of “Boards”"):
        order.move(len(order.listing.in_order))
    order.step(1)
    assert [game.get("advance") for game in draft.games] == [None, None, [2]]
    draft.remove_game(2)
    draft.remove_game(0)
    assert labels() == "welcome, rules, Test show, thanks"


def test_comments_outlast_the_slide_that_they_follow(tmp_path):
    show = write_show(tmp_path)
    slides = 'before = [\n  "a", # first\n  "b",\n]\n[slides.a]\ntext = """\n#1 prize"""\n# About B\n[slides.B]\n'
    show.write_text(show.read_text() + slides)
    order = EditedOrder(ShowDraft(show))
    order.remove()
    order.set("b", "title", "Bar")
    assert tomllib.loads(text := show.read_text())["slides"] == {"B": {"title": "Bar"}}
    assert "# first" in text and "# About B" in text


def test_a_show_with_a_crowd_can_add_its_slides_and_previews_them_with_made_up_scores(producer, tmp_path):
    page = OrderPage(producer, write_show(tmp_path / "show", crowd={"teams": ["Owls", "Foxes"]}))
    page.add("Leaderboard")
    assert "Leaderboard" in page.played()
    assert {"Owls", "Foxes"} <= set(producer.previewed())


@pytest.mark.parametrize("slide", ["rules", "players"])
@pytest.mark.parametrize("name", ["jeopardy", "fifth-grader"])
def test_a_slide_above_the_break_is_for_the_next_game_even_one_without_questions(slide, name, tmp_path):
    later = {"format": name, "questions": "none.csv", "before": [slide], "break_minutes": 5, "advance": [1]}
    listing = Listing.read(write_show(tmp_path, game=[GAMES[0] | {"after": [slide]}, later]))
    lines = [line for line in listing.in_order if line.item.name == slide]
    above, below = (OrderPreview(Theme()).view(listing.plan, line).slide.rows for line in lines)
    assert above and set(above) <= set(below)
    assert [summary(listing, line)[:10] for line in lines] == ["For game 2"] * 2
