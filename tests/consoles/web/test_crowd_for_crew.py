"""Two judges, one at a console and one in a browser, with real phones."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from showctl.log.report.audit import audit
from showctl.log.report.journal import read_journal
from tests.consoles.web.venue import TABLET, Venue, button, tap
from tests.crowd.phones import LiveCrowd


@pytest.mark.usefixtures("deft")
def test_the_crew_judge_answers_and_look_after_guests(tmp_path, device, seat):
    with LiveCrowd(tmp_path, {"teams": ["A", "B"], "play": "final"}, lan=True) as show:
        show.link = urlsplit(show.link)._replace(netloc=f"127.0.0.1:{urlsplit(show.link).port}").geturl()
        page, keeper = device(Venue(show).url("Scorekeeper"), TABLET), seat("scorekeeper", show)
        gil, hal = (show.guest(name, team="A") for name in ("Gil", "<b>Hal</b>"))
        keeper.catch_up(show.play("until pick; pick A1"))
        arm = button(page, "Arm").bounding_box()
        tap(page, "Ask the room")
        close, question = f"{keeper.view.stage.card.response} maybe", gil.next("question")["id"]
        hal.send("answer", id=question, text="<i>moon</i>").next("saved")
        expect(page.locator(".room b")).to_have_text("1 of 2 in")
        assert button(page, "Arm").bounding_box() == arm

        crowd, rows = keeper.console.crowd, page.locator(".crowd .rows li")
        keeper.tap("Crowd")
        tap(page, "More")
        page.get_by_role("tab", name="Crowd").tap()
        expect(rows).to_have_count(1)
        keeper.wait(lambda: crowd.rows.shown)
        gil.send("answer", id=question, text=close).next("saved")
        keeper.wait(lambda: keeper.buttons("Crowd: 1"))
        assert [each.row.text for each in crowd.rows.shown] == ["<i>moon</i>", close]
        expect(rows.locator("b")).to_have_text(["<i>moon</i>", close])
        tap(page, "Sort again")
        expect(rows.locator("b")).to_have_text([close, "<i>moon</i>"])

        show.play("arm; pass")
        gil.next("result", right=False)
        keeper.click("Right", crowd.rows.shown[1])
        gil.next("result", right=True, score=200)
        expect(rows.first).to_contain_text("Ruled right")
        rows.first.get_by_role("button", name="Wrong").tap()
        gil.next("result", right=False, score=0)

        keeper.tap("Guests")
        keeper.tap("Find…")
        keeper.press("gi")
        keeper.wait(lambda: [each.row.text for each in crowd.rows.shown] == ["Gil"])
        keeper.press("Return")
        keeper.tap("Rename", crowd)
        keeper.key("Gilly", "Return")
        gil.next("guest", name="Gilly")

        page.get_by_role("tab", name="Guests").tap()
        page.get_by_role("searchbox").press_sequentially("hal")
        expect(rows.locator("b")).to_have_text(["<b>Hal</b>"])
        tap(page, "Move", "B")
        hal.next("guest", team="B")
        show.play("remove-guest 2")
        hal.next("removed")
        tap(page, "Let back")
        expect(button(page, "Remove")).to_be_visible()
        hal.send("join", token=hal.token).next("joined", team="B")
        assert not show.state().held

        lines = [line for line in audit(read_journal(show.log)) if line.correction]
        assert lines[0].text.endswith(close) and lines[2].text == "Guest 1 renamed to Gilly: Gil"
