"""The printed cards lead to the link that the show has on the night."""

import io

import pytest
import zxingcpp
from PIL import Image

from showctl.controller.crowd import links
from showctl.errors import Unusable
from showctl.offline import load_rig, load_show, write_table_cards
from tests.chromium import file_address
from tests.crowd.phones import LiveCrowd
from tests.support import eventually, write_show

TEAMS = [{"name": "<i>Tom & Zoë", "code": "4417"}, "Table 2"]


def test_a_scanned_card_joins_its_table(device, tmp_path):
    show = LiveCrowd(tmp_path, {"teams": TEAMS}, rig='[crowd]\nhostname = "127.0.0.1"')
    write_table_cards(load_show(tmp_path / "show.toml"), tmp_path / "rig.toml", show.port, tmp_path / "cards.html")
    card = device(file_address(tmp_path / "cards.html"), {"width": 800, "height": 700}).locator(".card").first
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(card.screenshot())))
    with show:
        assert load_rig(tmp_path / "rig.toml").crowd.printed == show.link
        assert all(words in card.inner_text() for words in ("<i>Tom & Zoë", "4417", show.link.removeprefix("http://")))
        show.phone()
        phone = device(code.text)
        phone.get_by_label("Your name").fill("Gil")
        phone.get_by_role("button", name="Join").click()
        (guest,) = eventually(lambda: show.producer.view.crowd.guests)
        assert (guest.name, guest.team) == ("Gil", "<i>Tom & Zoë")


def test_cards_need_an_address(tmp_path, monkeypatch):
    monkeypatch.setattr(links, "find_adapters", list)
    with pytest.raises(Unusable, match="on no network"):
        write_table_cards(load_show(write_show(tmp_path, crowd={})), tmp_path / "rig.toml", 7470, tmp_path / "a.html")
