"""What the view tells the displays, and the host, of the crowd."""

from msgspec import structs

from showctl.content.shows.show import read_show
from showctl.engine.crowd.events import DoorsSet, GuestChanged
from showctl.protocol.crowd import Place
from tests.crowd.room import Room
from tests.support import write_show

NAMES = ("Gil", "Hal", "Ivy", "Jo", "Kit", "Lou")


def after_one_clue(right, guests=NAMES, **keys):
    room = Room(guests, **keys).play("until pick; pick A1")
    for name in guests:
        room.answer(name, None if name in right else "no idea")
    return room.play("pass")


def test_the_podium_has_those_who_scored_counts_a_long_tie_and_hides_a_hidden_name():
    assert after_one_clue(()).panel.podium == ()
    room = after_one_clue(NAMES[:5])
    room.note(GuestChanged(2, structs.replace(room.crowd.guest(2), hidden=True))).play("slide podium")
    assert room.panel.podium == (Place(1, ("Gil", "Guest 2", "Ivy"), 5, 200),)
    assert room.view("host").stage.prompt == "First: Gil, Guest 2, Ivy and 2 more, with $200."


def test_the_host_reads_the_podium_upwards_and_the_finale_names_the_best_table():
    guests, crowd = {"Gil": "Owls", "Hal": "Foxes", "Ivy": "Foxes"}, {"teams": ["Owls", "Foxes", "Empty"]}
    room = after_one_clue(("Gil", "Hal"), guests, crowd=crowd, after=["winners"], slides={"podium": {"notes": "Drum!"}})
    assert room.play("slide leaderboard").view("host").stage.prompt.startswith("First: Owls, with $200.")
    assert room.play("slide podium").view("host").stage.prompt.startswith("Drum! Second: Foxes, with $100. First: Owls")
    last = room.play("slide winners").view("audience").slide.rows[-1]
    assert (last.label, last.text, last.amount) == ("The best in the room", "Owls", "$200")
    assert "Play along" in room.play("slide rules").view("audience").slide.rows[-1].text


def test_the_code_is_in_the_corner_only_while_guests_can_join_and_the_crew_want_it():
    room = Room(crowd={"limit": 4})
    assert room.panel.code_in_corner
    assert not room.play("until pick; pick A1; join-code off; undo").panel.code_in_corner
    assert room.play("join-code on").panel.code_in_corner
    assert not room.note(DoorsSet(False)).panel.code_in_corner
    room.note(DoorsSet(True)).join("Jo")
    assert room.panel.is_full and not room.panel.code_in_corner


def test_the_crowds_slide_in_a_show_without_one_is_a_warning(tmp_path):
    problems = read_show(write_show(tmp_path, before=["leaderboard"])).problems
    assert [each.level for each in problems if "shows the crowd, and this show has none" in each.message] == ["warning"]
