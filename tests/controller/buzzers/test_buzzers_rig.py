import tomllib

import pytest

from showctl.content.shows.rig import load_rig, rewrite_rig
from showctl.controller.buzzers.seats import Seating, devices_of
from showctl.errors import Unusable
from showctl.protocol.buzzers import KEYBOARD, Device, DeviceButton


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rig.toml"


def seating(path, text=None):
    if text is not None:
        path.write_text(text, encoding="utf-8", newline="")
    return Seating(devices_of(load_rig(path).buzzer))


def test_tables_without_buttons_take_the_next_seats(path):
    seats = seating(path, '[[buzzer]]\nkind = "sony-buzz"\n' * 2 + '[[buzzer]]\nkind = "midi"\nname = "keyboard"\n')
    assert [seats.buttons_of(seat) for seat in (1, 5, 9)] == [
        [DeviceButton("sony-buzz", "red 1")],
        [DeviceButton("sony-buzz 2", "red 1")],
        [DeviceButton("keyboard 2", "36")],
    ]


def test_buttons_are_read_as_people_type_them(path):
    seats = seating(path, 'buzzer = [{kind="keyboard", keys=[1, "q"]}, {kind="sony-buzz", buttons=["", " Blue  2"]}]')
    assert seats.buttons_of(1) == [DeviceButton(KEYBOARD, "1")]
    assert seats.buttons_of(2) == [DeviceButton(KEYBOARD, "q"), DeviceButton("sony-buzz", "blue 2")]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('kind = "sony"', "sony-buzz"),
        ('kind = "sony-buzz"\nbuttons = [1]', 'such as "red 1"'),
        ('kind = "joystick"\nbuttons = [0]', "its number, from 1"),
        ('kind = "midi"\nbuttons = [128]', "from 0 to 127"),
        ('kind = "keyboard"\nkeys = ["a", "A"]', "given to 2 seats"),
        ('kind = "serial"\nbaud = 1200', "at least 9,600"),
        ('kind = "serial"\nprot = "COM3"', "port"),
    ],
)
def test_a_faulty_table_is_named_with_its_line_and_a_remedy(path, keys, words):
    with pytest.raises(Unusable, match=r"rig\.toml line \d") as caught:
        seating(path, f"[[buzzer]]\n{keys}\n")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "buzzer = []",
        'buzzer = [{ kind = "sony-buzz" }]',
        '# Hall\r\n[[buzzer]] # front\r\nkind = "sony-buzz"\r\nbounce_ms = 5\r\n\r\n[web]\r\nenabled = false',
        '[[buzzer]]\nkind = "sony-buzz"\n[race]\nmost_wait_ms = 9\n[[buzzer]]\nkind = "sony-buzz"\n',
        '[[buzzer]]\nkind = "keyboard"\n[[buzzer]]\nkind = "keyboard"\nkeys = ["q", "w"]',
    ],
)
def test_what_is_saved_reads_back_the_same_and_keeps_the_rest(path, text):
    changed = seating(path, text).with_device(Device("joystick", "joystick", machine="stage", port="\\\\?\\HID#1"))
    changed = changed.bound(2, DeviceButton("joystick", "7")).bound(1, DeviceButton(KEYBOARD, "Z"))
    rewrite_rig(path, changed.save)
    assert seating(path).devices == changed.devices
    assert [changed.buttons_of(seat) for seat in (1, 2)] == [
        [DeviceButton(KEYBOARD, "Z")],
        [DeviceButton("joystick", "7")],
    ]
    saved = path.read_text(encoding="utf-8")
    assert saved.count("# ") == text.count("# ")
    assert tomllib.loads(saved) | {"buzzer": 0} == tomllib.loads(text) | {"buzzer": 0}


def test_tables_that_were_edited_meanwhile_are_not_written_over(path):
    changed = seating(path, '[[buzzer]]\nkind = "sony-buzz"\n').bound(1, DeviceButton("sony-buzz", "red 4"))
    path.write_text(edited := '[[buzzer]]\nkind = "midi"\n', encoding="utf-8")
    with pytest.raises(Unusable, match="were changed"):
        rewrite_rig(path, changed.save)
    assert path.read_text(encoding="utf-8") == edited
