import re

from playwright.sync_api import expect
from PySide6.QtGui import QImage

from tests.consoles.web.venue import TELEVISION, Venue

FRAME = {"width": 1280, "height": 720}
LONG_CLUE = ("A rather long clue that goes on and on. " * 8)[:300]
SHEET = f"category,value,clue,response\nA category with a very long title indeed,200,{LONG_CLUE},Brevity\n"
THEME = 'currency = "{amount} pts"\n[wording]\n"Stand by" = "Gleich geht es los"\n[studio]\naccent = "#FF00FF"\n'
OVERFLOWING = """() => [...document.querySelectorAll(".fit")].filter((box) => {
    const [outer, inner] = [box, box.firstChild].map((each) => each.getBoundingClientRect());
    const safe = inner.left >= 64 && inner.right <= 1216 && inner.top >= 36 && inner.bottom <= 684;
    return !safe || inner.width > outer.width + 1 || inner.height > outer.height + 1;
}).map((box) => box.textContent)"""


def picture(page):
    return QImage.fromData(page.screenshot(omit_background=True, animations="disabled"))


def test_the_overlay_is_transparent_themed_and_never_shows_a_fault(live, device, tmp_path):
    (tmp_path / "brand.toml").write_text(THEME, encoding="utf-8")
    names = [f"<b>The Long Team Name</b> {number}" for number in range(12)]
    venue = Venue(live(players=names, questions=SHEET, theme=str(tmp_path / "brand.toml"), **TELEVISION))
    page = device(venue.url("Overlay"), FRAME)
    venue.show.play("slide holding")
    expect(page.locator(".tab")).to_have_text("Gleich geht es los")
    venue.show.play("slide off; until pick; pick A1; arm; buzz 2; wrong")
    expect(page.locator(".pod .amount").nth(1)).to_have_text("−200 pts")
    expect(page.locator(".pod .who")).to_have_text([re.compile(f"^<b>The Long.* {number}$") for number in range(12)])
    expect(page.locator(".clue .words")).to_have_text(LONG_CLUE)
    expect(page.locator(".clue .tab").first).to_have_css("background-color", "rgb(255, 0, 255)")
    assert "Brevity" not in page.content()
    page.evaluate("document.fonts.ready")
    live_picture = picture(page)
    assert page.evaluate(OVERFLOWING) == []
    assert live_picture.pixelColor(640, 200).alpha() == 0
    assert live_picture.pixelColor(80, 520).alpha() == 255

    venue.show.kill()
    with page.expect_websocket():
        # It opens another socket only after the silence has been noticed.
        pass
    assert picture(page) == live_picture
    venue.show.start().play("slide clear")
    expect(page.locator("main > *")).to_have_count(0)
