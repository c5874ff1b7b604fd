"""A player's phone shows the slide that the room sees."""

import re

from playwright.sync_api import expect

from tests.consoles.web.venue import TELEVISION
from tests.graphics.looking import write_picture


def test_a_phone_shows_slides_as_plain_text_and_gives_the_buzzer_back(venue, device, tmp_path):
    logo = str(write_picture(tmp_path / "logo.png"))
    slides = {"prizes": {"text": "First: <b>Cake</b>"}, "sponsors": {"media": logo}}
    venue = venue(slides=slides, **TELEVISION)
    page = device(venue.url("Ana"))
    venue.show.play("slide prizes")
    expect(page.locator(".slide-screen li span")).to_have_text("<b>Cake</b>")
    venue.show.play("slide sponsors")
    expect(page.locator(".slide-screen > img")).not_to_have_js_property("naturalWidth", 0, timeout=60_000)
    venue.show.play("slide break 30")
    expect(page.locator(".countdown")).to_have_text(re.compile(r"^2\d:\d\d$"))
    venue.show.play("slide off")
    expect(page.locator(".buzzer")).to_be_visible()
