"""The crew's forms and the scorekeeper's links, in a browser."""

import io

import segno
from playwright.sync_api import expect

from tests.consoles.web.venue import TABLET, TELEVISION, button, buzzer, person, tap
from tests.support import eventually

MISSED = "until pick; adjust Ana 900; pick A2; arm; buzz Ana; wrong; pass; next"


def problem(page):
    return page.locator(".dialog").get_by_role("alert")


def overturn(page, reason):
    tap(page, "More", "Overturn")
    page.locator(".dialog .options button").tap()
    page.get_by_label("Reason").fill(reason)


def test_a_stale_confirmation_is_refused_and_says_so(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play(MISSED)
    first, second = (device(venue.url("Scorekeeper"), TABLET) for _ in range(2))
    for page in (first, second):
        overturn(page, "Heard wrongly")
        enter = button(page, "Enter").bounding_box()
        tap(page, "Enter")
        assert button(page, "Overturn").bounding_box()["y"] > enter["y"] + enter["height"]
    expect(second.locator(".warning")).to_contain_text("$500 → $1,300")
    tap(first, "Overturn")
    expect(problem(second)).to_contain_text("has changed since you opened this")
    expect(button(second, "Overturn")).to_be_disabled()
    second.keyboard.press("Enter")
    tap(second, "Start again")
    expect(second.locator(".dialog .options")).to_contain_text("$1,300 → $500")
    venue.show.play("expect score Ana 1300")


def test_a_form_whose_action_goes_says_so_and_keeps_its_text(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play(MISSED)
    judge = device(venue.url("Scorekeeper"), TABLET)
    overturn(judge, "Heard wrongly")
    venue.show.play("pick A1")
    expect(problem(judge)).to_contain_text("not possible now")
    expect(button(judge, "Enter")).to_be_disabled()
    judge.locator(".hold").tap()
    expect(judge.locator(".prompt.held")).to_be_visible()
    expect(judge.locator(".hold")).to_be_disabled()
    assert venue.show.state().held
    venue.show.play("resume; pass; next")
    expect(problem(judge)).to_have_count(0)
    expect(judge.get_by_label("Reason")).to_have_value("Heard wrongly")
    tap(judge, "Enter", "Overturn")
    expect(person(judge, "Ana").locator(".score")).to_have_text("$1,300")


def test_the_keyboard_works_in_forms_and_a_filled_pad_starts_afresh(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play("until pick; adjust Ana 5000; adjust Ben 5000; to-final; until wager; wager Ben 700")
    judge = device(venue.url("Scorekeeper"), TABLET)

    def wager(name):
        return venue.show.producer.view.stage.answers[["Ana", "Ben"].index(name)].wager

    person(judge, "Ana").locator(".at-enter").tap()
    for digit in "200":
        button(judge, digit).click()
    judge.keyboard.press("Enter")
    eventually(lambda: wager("Ana") == 200)
    person(judge, "Ben").locator(".at-enter").tap()
    expect(judge.locator("output")).to_have_text("700")
    for key in ("3", "5", "9", "Backspace", "Enter"):
        judge.keyboard.press(key)
    eventually(lambda: wager("Ben") == 35)

    menu = judge.get_by_role("button", name="More", exact=True)
    menu.tap()
    tap(judge, "Adjust a score")
    expect(button(judge, "Ana")).to_be_enabled()
    judge.keyboard.press("Tab")
    expect(button(judge, "Ana")).to_be_focused()
    judge.keyboard.type("\n-50\nToo slow")
    expect(judge.locator(".given b")).to_have_text(["Ana", "-50"])
    expect(button(judge, "Enter")).to_be_enabled()
    judge.keyboard.press("Enter")
    expect(judge.locator(".dialog")).to_have_text([])
    expect(person(judge, "Ana").locator(".score")).to_have_text("$4,950")
    menu.tap()
    tap(judge, "End the game")
    expect(judge.locator(".warning")).to_contain_text("End the game now")
    judge.keyboard.press("Escape")
    expect(judge.locator(".dialog")).to_have_count(0)


def test_the_forms_for_players_and_a_refused_name_keeps_its_text(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play("until pick")
    judge = device(venue.url("Scorekeeper"))
    tap(judge, "More", "Rename a player", "Ana")
    expect(judge.get_by_label("Name")).to_have_value("Ana")
    judge.keyboard.type("Ben\n")
    expect(problem(judge)).to_contain_text("already a player called Ben")
    expect(judge.get_by_label("Name")).to_have_value("Ben")
    judge.keyboard.type("ita\n")
    expect(person(judge, "Benita")).to_be_visible()
    tap(judge, "More", "Replace a player")
    judge.get_by_role("button", name="Ben", exact=True).tap()
    judge.keyboard.type("Dee\n")
    expect(judge.locator(".dialog")).to_have_count(0)
    tap(judge, "More", "Remove a player", "Cy")
    expect(judge.locator(".given")).to_contain_text("Cy")
    tap(judge, "Remove a player")
    expect(judge.locator(".dialog")).to_have_count(0)
    tap(judge, "More", "Add a player")
    judge.keyboard.type("Eve\n")
    expect(judge.locator(".person h3")).to_have_text(["Benita", "Dee", "Eve"])

    tap(judge, "More")
    box = button(judge, "Rename a player").bounding_box()
    venue.show.play("pick A1")
    expect(button(judge, "Add a player")).to_be_disabled()
    assert button(judge, "Rename a player").bounding_box() == box


def test_the_scorekeeper_hands_out_one_link_at_a_time_also_after_revoke(venue, device):
    venue = venue(**TELEVISION)
    judge, old = device(venue.url("Scorekeeper"), TABLET), venue.row("Ben").link
    tap(judge, "More")
    judge.get_by_role("tab", name="Status").tap()
    for label, buttons in (("Host", 1), ("Scorekeeper or judge", 0)):
        row = judge.locator(".lines li", has=judge.get_by_text(label, exact=True))
        expect(row.get_by_role("button", name="Revoke")).to_have_count(buttons)
    judge.get_by_role("tab", name="Links").tap()
    judge.locator(".lines li", has_text="Ben").get_by_role("button").tap()
    expect(judge.locator(".address")).to_have_text(old)
    assert venue.link("Ana") not in judge.content()
    tap(judge, "Revoke")
    expect(judge.locator(".warning")).to_contain_text("Revoke the link for Ben?")
    tap(judge, "Revoke")
    new = eventually(lambda: link if (link := venue.row("Ben").link) != old else None)
    expect(judge.locator(".address")).to_have_text(new)
    judge.wait_for_function("() => document.querySelector('.join-link img').naturalWidth > 0")
    code = io.BytesIO()
    segno.make_qr(new).save(code, kind="svg", light="white", omitsize=True)
    assert (
        judge.request.get(venue.origin + judge.get_by_alt_text("QR code").get_attribute("src")).body()
        == code.getvalue()
    )

    expect(buzzer(device(venue.url("Ben")), "closed")).to_be_visible()
    device(venue.url("Ben"))
    expect(judge.locator(".notice button")).to_have_count(2)
    expect(judge.locator(".notice button.right")).to_contain_text("Approve")
    expect(judge.locator(".notice button.wrong")).to_contain_text("Decline")


def test_an_edit_starts_from_the_present_text(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play("until pick")
    judge = device(venue.url("Scorekeeper"), TABLET)
    tap(judge, "More", "Edit a question", "1 A2")
    expect(button(judge, "Answer")).to_be_visible()
    expect(button(judge, "Choices")).to_have_count(0)
    tap(judge, "Question")
    expect(judge.get_by_label("As it should read")).to_have_value("Clue 1-A2")
    judge.get_by_label("As it should read").fill("Who hoots?")
    judge.keyboard.press("Enter")
    expect(judge.locator(".dialog")).to_have_count(0)
    assert venue.show.play("pick A2").producer.view.stage.card.text == "Who hoots?"


def test_an_answer_stays_under_its_writers_name_after_a_replacement(venue, device):
    venue = venue(options={"categories": 2})
    host = device(venue.url("Host"), TABLET)
    venue.show.play("until pick; to-final; until wager; wager Ana 1; wager Ben 1; wager Cy 1; next")
    venue.show.play("write Ana Atlas; next; replace-player Ana Dee")
    expect(host.locator(".prompt")).to_contain_text("before Dee took over")
    expect(person(host, "Ana")).to_contain_text("Atlas")


def test_the_rundown_lists_a_round_that_was_skipped(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play("until pick; adjust Ana 100; to-final")
    tap(page := device(venue.url("Scorekeeper"), TABLET), "More")
    page.get_by_text("Rundown", exact=True).tap()
    expect(page.locator("li", has_text="Double Jeopardy!")).to_contain_text("Skipped")
