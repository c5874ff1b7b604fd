"""What the host sees of the running order, on a console and on a tablet."""

from playwright.sync_api import expect

from tests.consoles.web.venue import TABLET, button, tap

PRIZES = {"text": "First place: <b>A hamper</b>", "notes": "Hold it up."}


def test_the_host_reads_the_slide_sees_what_is_next_and_finds_the_way_back(venue, device, seat):
    venue = venue(before=["prizes", "rules"], slides={"prizes": PRIZES})
    tablet, console = device(venue.url("Host"), TABLET), seat("host", venue.show)
    expect(tablet.locator(".on-air li")).to_have_text("First place: <b>A hamper</b>")
    expect(tablet.locator(".up-next")).to_contain_text("How to play")
    expect(tablet.locator(".prompt")).to_contain_text("Hold it up.")
    tap(tablet, "Show: How to play")
    console.wait(lambda: console.buttons("Open Test show"))

    venue.show.play("until pick; slide prizes")
    expect(button(tablet, "Back to the game")).to_be_visible()
    expect(tablet.locator(".board")).to_have_count(0)
    stage = console.console.stage
    console.wait(lambda: console.buttons("Back to the game"))
    assert stage.slide.isVisible() and not stage.board.isVisible()
    console.click("Back to the game")
    console.wait(stage.board.isVisible)
    expect(tablet.locator(".board")).to_be_visible()
