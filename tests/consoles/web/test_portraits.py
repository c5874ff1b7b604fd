"""People's pictures and the client's logo, through a real gateway."""

import re

from playwright.sync_api import expect
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from screens.people import write_logo, write_photo
from tests.consoles.web.venue import TABLET, person
from tests.graphics.looking import share_near

FACE = (0xD9, 0xA2, 0x79)


def picture_of(portrait):
    found = re.search(r"/small/[\w-]+", portrait.get_attribute("style"))
    return found and found[0]


def test_phones_and_the_overlay_get_small_copies_that_stay_with_their_person(qapp, venue, device, tmp_path):
    photo, broken = write_photo(tmp_path / "ana.jpg", QSize(1500, 2000)), tmp_path / "ben.png"
    broken.write_text("No picture")
    people = {"Ana": {"picture": str(photo), "colour": "#123456"}, "Ben": {"picture": str(broken)}}
    place = venue(people=people, logo=str(write_logo(tmp_path / "logo.png", "dark")))
    phone, host = device(place.url("Ana")), device(place.url("Host"), TABLET)
    own = phone.locator("header .portrait")
    address = picture_of(own)
    copy = phone.request.get(place.origin + address).body()
    image = QImage.fromData(copy)
    assert len(copy) < 20_000 and image.size() == QSize(256, 256) and share_near(image, FACE) > 0.1
    logo = QImage.fromData(phone.request.get(place.origin + phone.locator(".client-logo").get_attribute("src")).body())
    assert logo.width() == 700 and share_near(logo, (255, 255, 255)) > 0.5
    assert phone.request.get(place.origin + picture_of(person(host, "Ben").locator(".portrait"))).status == 404
    place.show.play("rename Ana Zoe; replace-player Ben Eli")
    expect(own).to_have_attribute("data-initials", "Z")
    assert picture_of(own) == picture_of(person(host, "Zoe").locator(".portrait")) == address
    assert picture_of(person(host, "Eli").locator(".portrait")) is None
    phone.goto(place.url("Overlay"))
    assert picture_of(phone.locator(".pod", has_text="Zoe").locator(".portrait")) == address
    expect(phone.locator(".top .client-logo")).to_be_visible()
