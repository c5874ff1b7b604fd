"""Making and changing shows in the launcher."""

import re
import tomllib

import msgspec
import pytest
from msgspec import inspect
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QWidget

from consoles.launcher.option_text import as_text, from_text
from showctl.content.shows import template
from showctl.content.shows.catalogue import formats
from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import load_show
from tests.formats.test_example import installed
from tests.support import SCENARIOS, write_show

__all__ = ["installed"]


def opened(producer, folder, **keys):
    path = write_show(folder, **keys)
    producer.window.open(path)
    producer.click("Rules")
    return path


def fault_at(producer, name):
    """The sentence that is shown under a field."""
    sentence = producer.until(lambda: producer.control(name).accessibleDescription())
    producer.sees(sentence)
    return sentence


@pytest.mark.parametrize("name", formats())
def test_new_show_from_a_sample_is_ready_and_says_that_it_is_one(producer, tmp_path, name):
    producer.click("New show")
    producer.select("Game", formats()[name].title)
    producer.click("Sample")
    producer.click("Create the show")
    producer.sees("Ready")
    producer.click("Details")
    producer.sees("are samples")
    assert load_show(tmp_path / "Quiz shows" / "Quiz night").games[0].format == name
    producer.click("Print cards")
    assert "Quiz night" in producer.until(lambda: producer.opened)[0].read_text(encoding="utf-8")


def test_installed_format_is_offered_with_its_options(installed, producer, tmp_path):
    producer.click("New show")
    producer.select("Game", formats()["buzz-in"].title)
    producer.click("Sample")
    producer.click("Create the show")
    producer.click("Rules")
    producer.type("Points", "25")
    producer.sees("Ready")
    assert load_show(tmp_path / "Quiz shows" / "Quiz night").games[0].options["points"] == 25


def test_dropped_spreadsheet_chooses_its_game_and_the_show_is_remembered(producer, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(SCENARIOS / "grades.csv")])
    drop = QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    producer.window.dropEvent(drop)
    producer.sees("Found 44 questions")
    producer.type("Title", 'Q&A: <b>"4/5"</b>?')
    producer.control("Players").setPlainText("  Zoë \n\nO'Neil\tLi, Jr.\n")
    producer.click("Create the show")
    producer.sees("44 questions.")
    producer.click("Import")
    producer.sees("Imported")
    producer.click("Rules")
    producer.sees("for Zoë, O'Neil and Li, Jr.")
    (folder,) = (tmp_path / "Quiz shows").iterdir()
    assert (folder.name, load_show(folder).games[0].format) == ("Q&A b 4 5 b", "fifth-grader")
    producer.click("All shows")
    producer.click('Q&A: <b>"4/5"</b>?')
    producer.sees("Ready")


def test_edits_are_saved_with_the_files_comments(producer, tmp_path):
    path = write_show(tmp_path)
    path.write_text(f"# Ask Dee about the prizes\n{path.read_text()}")
    producer.window.open(path)
    producer.click("Players")
    producer.control("Players").setPlainText("Dee\nEve")
    producer.click("Rules")
    producer.select("Rules", "TV")
    producer.click("Advanced")
    producer.type("Starting score", "1,500")
    producer.type("Values, round 1", "1, 2, 3, 4, 5")
    producer.type("Values, round 2", "10 20 30 40 50")
    producer.select("Tiebreak", "Share")
    producer.control("Negative scores").click()
    producer.type("Categories", "6")
    assert path.read_text().startswith("# Ask Dee")
    keys = tomllib.loads(path.read_text())
    assert (keys["players"], keys["rules"]) == (["Dee", "Eve"], "tv")
    values = [[1, 2, 3, 4, 5], [10, 20, 30, 40, 50]]
    assert keys["options"] == {"starting_score": 1500, "values": values, "tiebreak": "shared", "negative_scores": False}


def test_classmates_theme_and_logo(producer, tmp_path):
    path = opened(producer, tmp_path, format="fifth-grader")
    producer.type("Classmates", "Mo, Jo Ann")
    producer.click("Branding")
    producer.click("Ember")
    QImage(8, 8, QImage.Format.Format_RGB32).save(str(tmp_path / "logo.png"))
    producer.choose("Choose…", tmp_path / "logo.png")
    producer.sees("logo.png")
    producer.click("Title and files")
    producer.click("The same every time")
    assert load_show(path) != load_show(path)
    producer.click("The same every time")
    plan = load_show(path)
    assert plan == load_show(path)
    assert [player.name for player in plan.games[0].players if not player.competes] == ["Mo", "Jo Ann"]
    assert plan.theme.logo == str(tmp_path / "logo.png")
    assert tomllib.loads(path.read_text())["theme"] == "ember"


def test_problems_appear_in_place_and_keep_the_show_from_starting(producer, tmp_path):
    opened(producer, tmp_path)
    producer.sees("Ready")
    producer.click("Advanced")
    producer.type("Starting score", "lots")
    assert fault_at(producer, "Starting score") == "'lots' is not a whole number. It has not been saved."
    producer.click("Players")
    producer.control("Players").setPlainText("Ana\nana")
    assert fault_at(producer, "Players").startswith("Two people are called 'ana'")
    producer.sees("1 problem to fix")
    assert not producer.buttons("Start the show")
    producer.control("Players").setPlainText("Ana\nBen")
    producer.until(lambda: producer.buttons("Start the show"))
    assert producer.control("Players").accessibleDescription() == ""


@pytest.mark.parametrize(
    ("keys", "page", "field", "sentence"),
    [
        ({"players": []}, "Players", "Players", "A game has 1 to 12 players, not 0."),
        (
            {"questions": "this,that\nFe,Iron\n"},
            "Rules",
            "Questions file",
            "questions.csv row 1: No header says",
        ),
        (
            {"options": {"values": []}},
            "Rules",
            "Values",
            "“Values” must be a list (at least 1 and at most 10 items), not a list of 0.",
        ),
        (
            {"options": {"final_cell": "Z9"}},
            "Rules",
            "Final cell",
            "Round 2 has no clue at 'Z9' for the Final card. Name a cell of that board.",
        ),
        ({"minutes": -4}, "Title and files", "Planned length", "“Planned length” must be a number"),
        ({"logo": "a.doc"}, "Branding", "Logo", "The logo must be a "),
        ({"game": [{}, {"players": ["Al", "al"]}]}, "Players", "Players", "Two people are called 'al'."),
    ],
)
def test_a_fault_is_marked_at_its_field_and_on_its_page(producer, tmp_path, keys, page, field, sentence):
    opened(producer, tmp_path, **keys)
    producer.click(f"{page}  ✕")
    assert fault_at(producer, field).startswith(sentence)
    assert producer.control(field).property("faulty")
    assert not re.search(r"show\.toml|`| = |\[ \]", producer.text())


def test_a_fault_with_no_field_names_its_line(producer, tmp_path):
    opened(producer, tmp_path, colour="red")
    producer.sees("show.toml line 6: There is no key 'colour'")


@pytest.mark.parametrize(
    "text",
    [
        "title = “Quiz”",
        "",
        'format = "jeopardy"\nplayers = 5\noptions = 3\ngame = 1\ntitle = []\ntheme = 2\nquestions = 4',
        'format = "jeopardy"\n[options]\nvalues = 3\ndice = []\n[[game]]\n[[game]]\nadvance = "x"',
    ],
)
def test_faulty_file_opens_on_every_page_and_is_left_alone(producer, tmp_path, text):
    (tmp_path / "show.toml").write_text(text, encoding="utf-8")
    (tmp_path / "rig.toml").write_text("desk = 5")
    producer.window.open(tmp_path)
    producer.sees("to fix")
    for page in ("Questions", "Rules", "Players", "Branding", "Setup", "Title and files", "Past runs"):
        producer.click(page)
    assert "Something went wrong" not in producer.text()
    assert (tmp_path / "show.toml").read_text(encoding="utf-8") == text


def test_change_made_in_another_program_is_kept(producer, tmp_path):
    path = opened(producer, tmp_path)
    producer.click("Players")
    path.write_text(path.read_text().replace("Test show", "Renamed"))
    producer.control("Players").setPlainText("Dee")
    producer.sees("Renamed")
    assert load_show(path).title == "Renamed"


def test_setup_is_written_to_the_rig(producer, tmp_path):
    opened(producer, tmp_path)
    producer.click("Setup")
    producer.select("Screen", "Full screen")
    producer.click("Add a display")
    producer.select("Display", "podium", which=1)
    producer.type("Seat", "2")
    producer.click("Let phones")
    producer.click("Add buzzers")
    producer.select("Buzzers", "serial", which=1)
    producer.type("Serial port", "COM7")
    producer.click("Add a desk")
    producer.select("Desk", "Eos")
    producer.type("Port", "3037")
    producer.type("Port", "many")
    assert fault_at(producer, "Port") == "'many' is not a whole number. It has not been saved."
    producer.type("Port", "70000")
    assert fault_at(producer, "Port").startswith("“Port” must be a whole number (at least 1 and at most 65,535), not")
    producer.type("Port", "3037")
    assert fault_at(producer, "Cue list").endswith("Add “Cue list”, with a cue list for the quiz alone.")
    assert "rig.toml" not in producer.text()
    producer.sees("2 displays: 1 full screen, 1 in a window")
    producer.sees("Phones: on")
    rig = load_rig(tmp_path / "rig.toml")
    assert rig.output[0].screen and (rig.output[1].kind, rig.output[1].seat) == ("podium", 2)
    assert [msgspec.to_builtins(each)["kind"] for each in rig.buzzer] == ["keyboard", "serial"]
    assert (rig.buzzer[1].port, rig.desk[0].preset, rig.desk[0].port) == ("COM7", "eos", 3037)
    producer.click("Remove", which=-1)
    assert not load_rig(tmp_path / "rig.toml").desk


def test_a_show_is_renamed_and_duplicated(producer, tmp_path):
    producer.click("New show")
    producer.click("Create the show")
    producer.sees("Needs questions")
    producer.grid()
    producer.keys("Birds\tIt hoots\tOwl")
    producer.click("Title and files")
    producer.type("Title", "Friday")
    producer.click("Duplicate")
    producer.sees("This is the copy")
    shows = {each.name: load_show(each) for each in (tmp_path / "Quiz shows").iterdir()}
    assert {name: (plan.title, plan.games[0].questions[0].clue) for name, plan in shows.items()} == {
        name: (name, "It hoots") for name in ("Friday", "Friday (copy)")
    }


@pytest.mark.parametrize("source", ["Blank", "Sample"])
def test_adding_any_game_never_lands_on_an_error(producer, tmp_path, source):
    producer.window.open(template.write_show(tmp_path / "show", format="fifth-grader", rules="tv"))
    for number, title in enumerate(("Jeopardy", "5th Grader", "Jeopardy"), 2):
        producer.click("Add a game")
        producer.select("Game", title)
        producer.click(source)
        producer.click("Add the game")
        producer.grid()
        if source == "Sample" and number > 2:
            producer.sees("An earlier game has the sample questions")
        producer.click("Details")
        blank = source == "Blank" or number > 2
        producer.sees(f"Game {number} has no questions yet" if blank else "Game 2: ")
        assert "to fix" not in producer.text()


def test_options_are_offered_only_where_they_apply(producer, tmp_path):
    def offered():
        return [each.accessibleName() for each in producer.visible(QWidget)]

    opened(producer, tmp_path)
    assert "Categories" in offered() and "Final cell" not in offered()
    producer.click("Advanced")
    assert "Final cell" in offered()
    producer.control("Final on the board").click()
    assert "Final cell" not in offered()


def test_removing_a_game_renumbers_who_advances(producer, tmp_path):
    path = opened(producer, tmp_path, game=[{"title": "A"}, {"title": "B"}, {"advance": [1, 2]}])
    producer.click("Remove this game")
    assert len(tomllib.loads(path.read_text())["game"]) == 3
    producer.click("Yes, remove")
    assert tomllib.loads(path.read_text())["game"] == [{"title": "B"}, {"advance": [1]}]


def test_every_presets_options_read_back_from_their_text():
    for preset in (preset for format in formats().values() for preset in format.presets.values()):
        values = msgspec.json.decode(msgspec.json.encode(preset))
        for option in inspect.type_info(type(preset)).fields:
            assert from_text(as_text(values[option.name], option.type), option.type) == values[option.name]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("200,400,600", tuple[int, ...], [200, 400, 600]),
        ("$1,500, $2,500", tuple[int, ...], [1500, 2500]),
        ("25,000", tuple[int, ...], [25000]),
        ("2,5", float, 2.5),
        ("A1, B2; 2", tuple[int | tuple[str, ...], ...], [["A1", "B2"], 2]),
        ("{a = 1}", dict[str, int], {"a": 1}),
    ],
)
def test_options_are_read_as_people_type_them(text, kind, value):
    assert from_text(text, inspect.type_info(kind)) == value


@pytest.mark.parametrize(
    ("format", "titles"),
    [
        ("jeopardy", ["Host starts the clock", "Host shows the response", "Everyone plays the Final"]),
        ("fifth-grader", ["Play on for fun", "Score against the class"]),
    ],
)
def test_the_options_for_a_games_pace_and_length_are_in_plain_sight(producer, tmp_path, format, titles):
    producer.window.open(show := write_show(tmp_path / "show", format, rules="tv"))
    producer.click("Rules")
    for title in titles:
        producer.control(title).click()
    if format == "fifth-grader":
        producer.type("Extra lives", "2")
    options = load_show(show).games[0].options
    keys = ["host_starts_clock", "host_reveals_response", "everyone_plays_final", "play_on", "class_score"]
    assert [options[key] for key in keys if key in options] == [True] * len(titles)
    assert options.get("extra_lives", 2) == 2


def test_a_game_with_an_earlier_games_questions_is_told_so_without_file_syntax(producer, tmp_path):
    show = write_show(tmp_path, game=[{"rules": "tv"}, {"rules": "tv"}])
    producer.window.open(show)
    producer.click("Details")
    producer.sees("too few are left. No question is played twice")
    assert "`" not in producer.text()
