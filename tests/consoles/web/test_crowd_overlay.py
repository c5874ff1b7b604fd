"""The crowd's code and count on the browser overlay of a running show."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.consoles.web.venue import Venue
from tests.crowd.phones import LiveCrowd
from tests.support import eventually


def test_the_overlays_code_is_the_crowds_link_and_its_count_rises(tmp_path, device):
    with LiveCrowd(tmp_path) as show:
        venue = Venue(show)
        page = device(venue.url("Overlay"), {"width": 1280, "height": 720})

        def codes():
            return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))]

        assert eventually(codes) == [show.link]
        show.play("join-code off")
        expect(page.locator(".qr")).to_have_count(0)
        show.play("slide join")
        show.guest("Gil")
        expect(page.locator(".joining .figure")).to_have_text("1")
        assert eventually(codes) == [show.link]
