"""Colours and pictures on the Players page."""

import tomllib

import pytest
from PySide6.QtCore import Qt

from consoles.launcher.draft import ShowDraft
from consoles.launcher.people.renaming import Renaming
from showctl.content.shows.show import load_show
from showctl.content.shows.template import write_show
from showctl.protocol.theme import PEOPLE_COLOURS
from tests.graphics.looking import share_near, write_picture

PLUM = {"colour": PEOPLE_COLOURS["Plum"]}


def test_a_colour_and_a_picture_are_chosen_previewed_and_follow_their_person(producer, tmp_path):
    show = write_show(tmp_path / "show", format="jeopardy")
    assert len({each.colour for each in load_show(show).theme.people[:3]}) == 3

    def people():
        return tomllib.loads(show.read_text())["people"]

    producer.window.open(show)
    producer.click("Players")
    producer.control("People").setCurrentRow(1)
    producer.click("Plum")
    producer.drop(producer.control("Picture"), write_picture(tmp_path / "ben.png", "lime"))
    own = PLUM | {"picture": "media/ben.png"}
    producer.until(lambda: people() == {"Ben": own})
    producer.click("Podium")
    producer.until(lambda: share_near(producer.control("Preview").grab().toImage(), (0, 255, 0)) > 0.05)
    names = producer.control("Players")
    names.find("Ben")
    producer.qtbot.keyClick(names, Qt.Key.Key_Backspace)
    producer.qtbot.keyClicks(names, "Cyril")
    assert people() == {"Cyril": own}
    names.setPlainText("Cyril\nCy")
    assert people() == {"Cyril": own}
    (show.parent / "media/ben.png").unlink()
    names.setPlainText("Cyril\nCy\nDee")
    producer.sees("The picture of 'Cyril' names media")
    names.setPlainText("Cy\nDee")
    assert people() == {} and load_show(show).theme.people


@pytest.mark.parametrize(
    ("edits", "elsewhere", "expected"),
    [
        (["Ana/Be/Cy", "Ana//Cy", "Ana/Cy/Cy", "Ana/Cyd/Cy"], [], {"Ana": 1, "Cyd": 2, "Cy": 3}),
        (["Ana/Cy", "Ana/Cy/", "Ana/Cy/Dee"], [], {"Ana": 1, "Cy": 3}),
        (["Ana/Bo/Cy", "Ana/Cy", "Bo/Ana/Cy"], [], {"Bo": 2, "Ana": 1, "Cy": 3}),
        (["Cy/Ben/Ana"], [], {"Ana": 1, "Ben": 2, "Cy": 3}),
        (["Dee/Eli/Flo"], [], {}),
        (["AnaBen/Cy", "Ana/Ben/Cy"], [], {"Ana": 1, "Ben": 2, "Cy": 3}),
        (["Ana/Bo/Cy"], ["Ben"], {"Ana": 1, "Ben": 2, "Bo": 2, "Cy": 3}),
        (["Ana/Dee/Cy"], ["Dee"], {"Ana": 1, "Cy": 3}),
    ],
)
def test_an_edited_name_keeps_its_choice_and_nobody_else_gets_it(edits, elsewhere, expected):
    renaming = Renaming(["Ana", "Ben", "Cy"], {"Ana": 1, "Ben": 2, "Cy": 3}, elsewhere)
    assert [renaming.people(edit.split("/")) for edit in edits][-1] == expected


@pytest.mark.parametrize(
    "table",
    [
        "",
        "people = 3\n",
        "people = {Ben = {picture = 'b.png'}}\n",
        "people.Ben.picture = 'b.png'\n",
        "[people]\nAna = {colour = '#000001'}\nBen = {picture = 'b.png'}\n",
        "[people.Ana]\ncolour = '#000001'\n[music]\n[people.Ben]\npicture = 'b.png'\n",
    ],
)
def test_people_are_saved_however_the_file_has_them(tmp_path, table):
    (show := tmp_path / "show.toml").write_text(f'title = "Ours"\n{table}[options]\nsize = 1\n')
    draft = ShowDraft(show)
    for people in ({"Ana": PLUM, "Ben": {"picture": "b.png"}, 'The "A. Team"': PLUM}, {"Cy": PLUM}, {}):
        draft.set_people(people)
        assert (draft.keys["title"], draft.keys["people"], draft.keys["options"]) == ("Ours", people, {"size": 1})
