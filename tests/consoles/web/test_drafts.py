"""What a player typed or drew is never lost, and never replaces a later answer."""

from playwright.sync_api import expect

from tests.consoles.web.venue import TELEVISION, Venue, tap
from tests.support import eventually

FINAL = "until pick; adjust Ana 5; to-final; until wager; wager Ana 5; next"


def saved(show):
    (answer,) = show.producer.view.stage.answers
    return answer.ink or answer.text


def write(phone, text):
    phone.get_by_label("Your answer").fill(text)
    expect(phone.locator(".progress")).to_have_text("✓ Saved")


def type_into_an_outage(phone, wifi, text):
    wifi.flowing.clear()
    phone.get_by_label("Your answer").evaluate(
        "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')); }", text
    )
    expect(phone.locator(".progress")).to_have_text("Not sent")


def test_clearing_a_dot_brings_the_typed_answer_back_even_after_a_reload(venue, device):
    venue = venue(**TELEVISION)
    ana = device(venue.url("Ana"))
    venue.show.play(FINAL)
    write(ana, "Who is Ada?")
    for reload in (False, True):
        ana.get_by_role("tab", name="Draw").tap()
        ana.locator(".pad").tap()
        eventually(lambda: saved(venue.show).startswith("M"))
        if reload:
            ana.reload()
        tap(ana, "Clear")
        expect(ana.locator(".progress")).to_have_text("Your typing counts")
        eventually(lambda: saved(venue.show) == "Who is Ada?")


def test_after_an_undo_an_unsent_fragment_is_offered_and_the_saved_answer_stands(venue, device, proxy):
    venue = venue(**TELEVISION)
    wifi = proxy(venue.port)
    ana = device(venue.url("Ana", wifi))
    venue.show.play(FINAL)
    write(ana, "Who is Ada?")
    type_into_an_outage(ana, wifi, "Who is G")
    venue.show.play("next")
    wifi.flowing.set()
    expect(ana.locator(".toast")).to_contain_text("before your last change was sent. You had: “Who is G”")
    expect(ana.locator(".answer.mine .written")).to_have_text("Who is Ada?")

    venue.show.play("undo")
    for _ in range(2):
        expect(ana.get_by_label("Your answer")).to_have_value("Who is Ada?")
        expect(ana.locator(".progress")).to_have_text("✓ Saved")
        expect(ana.locator(".missed span")).to_have_text("Who is G")
        ana.reload()
    assert saved(venue.show) == "Who is Ada?"
    tap(ana, "Use this")
    eventually(lambda: saved(venue.show) == "Who is G")


def test_a_phone_that_comes_back_does_not_overwrite_what_the_crew_typed_for_it(venue, device, proxy):
    venue = venue(**TELEVISION)
    wifi = proxy(venue.port)
    ana = device(venue.url("Ana", wifi))
    venue.show.play(FINAL)
    write(ana, "Who")
    type_into_an_outage(ana, wifi, "Who is")
    venue.show.play("transcribe Ana From paper")
    wifi.strand()
    expect(ana.get_by_label("Your answer")).to_have_value("From paper")
    expect(ana.locator(".missed span")).to_have_text("Who is")
    assert saved(venue.show) == "From paper"


def test_the_lock_in_sheet_keeps_its_text_through_a_reload_and_a_cancel(venue, device):
    venue = venue(format="fifth-grader")
    ana = device(venue.url("Ana"))
    field = ana.locator(".dialog input")
    venue.show.play("until pick; pick 1; write Ana First thought; next")
    tap(ana, "Lock in")
    expect(field).to_have_value("First thought")
    field.fill("Second")
    ana.reload()
    expect(field).to_be_focused()
    ana.keyboard.type(" thought")
    tap(ana, "Cancel", "Lock in")
    expect(field).to_have_value("Second thought")
    field.press("Enter")
    expect(ana.locator(".answer.mine")).to_contain_text("Second thought")

    venue.show.play("right; until pick; pick 2; next")
    tap(ana, "Lock in")
    expect(field).to_have_value("")


def test_typing_goes_on_through_a_takeover_and_the_field_keeps_its_focus(venue, live, device):
    primary = venue(**TELEVISION)
    standby = Venue(live(settings={"primary_port": primary.show.port}))
    ana = device(primary.url("Ana"))
    field = ana.get_by_label("Your answer")
    primary.show.play(FINAL)
    write(ana, "Who")
    eventually(lambda: "partner" in ana.evaluate("JSON.stringify(localStorage)"))
    eventually(lambda: primary.show.producer.send("fire start").confirmed)

    primary.show.kill()
    primary.gateway.kill()
    expect(ana.get_by_text("No link to the show.")).to_be_visible()
    ana.keyboard.type(" i")
    expect(ana.get_by_text("Not sent", exact=True)).to_be_visible()
    standby.show.play("take-over")
    eventually(lambda: saved(standby.show) == "Who i")
    # A page that loads closes a phone's keyboard, so this one stays until the typing pauses.
    assert ana.url.startswith(primary.origin)
    ana.keyboard.type("s")
    ana.wait_for_url(f"{standby.origin}/*")
    expect(field).to_be_focused()
    ana.keyboard.type(" Ada?")
    eventually(lambda: saved(standby.show) == "Who is Ada?")
