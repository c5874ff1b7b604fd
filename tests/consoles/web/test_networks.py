"""Pages on slow links, cut links, and controllers that go away."""

from playwright.sync_api import expect

from tests.consoles.web.venue import TABLET, TELEVISION, Venue, button, buzzer, person, tap
from tests.support import eventually

PRESS_AT = """(instant) => {
    // Made at its instant, so that it is stamped then, even if the page is busy before or after.
    setTimeout(() => {
        while (Date.now() < instant);
        window.pressed = Date.now();
        document.querySelector(".buzzer").dispatchEvent(new PointerEvent("pointerdown"));
    }, instant - Date.now() - 30);
}"""


def test_the_earlier_press_on_the_slower_link_wins(venue, device, proxy):
    delay_ms = 100
    venue = venue(players=["Ana", "Ben"], **TELEVISION)
    slow, quick = device(venue.url("Ana", proxy(venue.port, delay_ms / 1000))), device(venue.url("Ben"))
    eventually(lambda: all(venue.row(name).health == "good" for name in ("Ana", "Ben")))
    eventually(lambda: int(venue.row("Ana").detail.split()[0]) >= delay_ms)
    venue.show.play("until pick; pick A1; arm")

    def lead_of_the_slow_phone():
        for page in (slow, quick):
            expect(buzzer(page, "armed")).to_be_visible()
        instant = slow.evaluate("Date.now()") + 600
        slow.evaluate(PRESS_AT, instant)
        quick.evaluate(PRESS_AT, instant + delay_ms // 2)
        eventually(lambda: len(venue.show.producer.view.crew.race) == 2 and venue.show.state().responding)
        return quick.evaluate("pressed") - slow.evaluate("pressed")

    # A loaded machine may fire a timer late. That is another race than the one under test, so it is run again.
    while not 30 <= (lead := lead_of_the_slow_phone()) <= 70:
        venue.show.play("undo; arm")
    assert venue.show.state().responding == "Ana"
    expect(buzzer(slow, "won")).to_be_visible()
    margin = int(buzzer(quick, "beaten").locator(".note").inner_text().split()[0])
    assert abs(margin - lead) < 30


def test_an_early_touch_locks_the_buzzer_out_before_the_finger_lifts(venue, device):
    venue = venue(rules="tv", options=TELEVISION["options"] | {"early_lockout_ms": 5000})
    ana = device(venue.url("Ana"))
    venue.show.play("until pick; pick A1")
    expect(ana.locator(".buzzer .about")).to_contain_text(venue.show.producer.view.stage.card.text)
    ana.mouse.move(10, 700)
    ana.mouse.down()
    expect(buzzer(ana, "locked")).to_contain_text("Too early")


def test_nothing_from_an_outage_is_delivered_after_it(venue, device, proxy):
    venue = venue(**TELEVISION)
    wifi = proxy(venue.port)
    host, ana = device(venue.url("Host", wifi), TABLET), device(venue.url("Ana", wifi))
    venue.show.play("until pick; pick A1; arm")
    expect(buzzer(ana, "armed")).to_be_visible()
    expect(button(host, "No answer")).to_be_enabled()
    steps = venue.show.producer.view.crew.history

    wifi.flowing.clear()
    ana.touchscreen.tap(200, 400)
    button(host, "No answer").dispatch_event("click")
    for page in (host, ana):
        expect(page.locator(".outage")).to_contain_text("No link to the show")
    expect(button(host, "No answer")).to_be_disabled()
    expect(buzzer(ana, "lost")).to_be_disabled()
    eventually(lambda: venue.row("Ana").detail.startswith("Last heard") and venue.row("Host").health == "lost")

    wifi.flowing.set()
    expect(buzzer(ana, "armed")).to_be_visible()
    expect(button(host, "No answer")).to_be_enabled()
    eventually(lambda: venue.row("Ana").health == venue.row("Host").health == "good")
    assert venue.show.state().phase == "armed" and venue.show.producer.view.crew.history == steps
    buzzer(ana, "armed").tap()
    expect(person(host, "Ana")).to_contain_text("Responding")


def test_a_draft_outlives_the_gateway_and_the_controller_and_counts_when_time_ends(venue, device, proxy):
    venue = venue(**TELEVISION)
    wifi = proxy(venue.port)
    ana = device(venue.url("Ana", wifi))
    venue.show.play("until pick; adjust Ana 5; to-final; until wager; wager Ana 5; next")
    ana.get_by_label("Your answer").fill("Who is")
    expect(ana.get_by_text("Saved")).to_be_visible()
    wifi.delay = 0.3
    ana.get_by_label("Your answer").fill("Who is Ada?")
    venue.gateway.kill()
    venue.show.kill()
    expect(ana.get_by_text("No link to the show.")).to_be_visible()

    wifi.delay = 0
    venue.show.start()
    venue.start_gateway()
    ana.reload()
    expect(ana.get_by_label("Your answer")).to_have_value("Who is Ada?")
    expect(ana.get_by_text("Saved")).to_be_visible()
    venue.show.play("next; next")
    assert venue.show.client("audience").view.stage.answers[0].text == "Who is Ada?"


def test_pages_move_to_the_standby_and_keep_their_places(venue, live, device):
    primary = venue(**TELEVISION)
    standby = Venue(live(settings={"primary_port": primary.show.port}))
    host, ana = device(primary.url("Host"), TABLET), device(primary.url("Ana"))
    overlay = device(primary.url("Overlay"), TABLET)
    first_address = ana.url
    primary.show.play("until pick; pick A1")
    eventually(lambda: primary.show.producer.send("fire start").confirmed)
    for page in (host, ana, overlay):
        eventually(lambda each=page: "partner" in each.evaluate("JSON.stringify(localStorage)"))
    eventually(lambda: primary.show.producer.send("fire start").confirmed)

    primary.show.kill()
    primary.gateway.kill()
    expect(ana.locator(".outage")).to_be_visible()
    standby.show.play("take-over")
    for page in (host, ana):
        page.wait_for_url(f"{standby.origin}/*")
    ana.reload()
    tap(host, "Arm")
    buzzer(ana, "armed").tap()
    tap(host, "Right")
    expect(overlay.locator(".pod", has_text="Ana")).to_contain_text("$200")

    # The old primary comes back, and may for a moment believe that it runs the show.
    primary.show.start()
    primary.start_gateway()
    ana.goto(first_address, wait_until="commit")
    ana.wait_for_url(f"{standby.origin}/*")
    expect(ana.locator("header .score")).to_have_text("$200")


def test_a_phone_that_changes_address_or_sleeps_gets_its_seat_back(venue, device, proxy):
    venue = venue(**TELEVISION)
    wifi = proxy(venue.port)
    ana = device(venue.url("Ana", wifi))
    expect(buzzer(ana, "closed")).to_be_visible()
    wifi.strand()
    venue.show.play("until pick; pick A1; arm")
    expect(buzzer(ana, "armed")).to_be_visible()
    with ana.expect_websocket():
        # What a sleep leaves behind: the wall clock has run on, and the monotonic one has not.
        ana.evaluate("() => { const before = Date.now; Date.now = () => before() + 600_000; }")
    buzzer(ana, "armed").tap()
    expect(buzzer(ana, "won")).to_be_visible()


def test_a_takeover_from_a_living_primary_carries_an_unsent_wager_along(venue, live, device):
    primary = venue(**TELEVISION)
    standby = Venue(live(settings={"primary_port": primary.show.port}))
    ana = device(primary.url("Ana"))
    primary.show.play("until pick; adjust Ana 500; to-final; until wager")
    tap(ana, "4", "2")
    eventually(lambda: "partner" in ana.evaluate("JSON.stringify(localStorage)"))
    eventually(lambda: primary.show.producer.send("fire start").confirmed)
    standby.show.play("take-over")
    ana.wait_for_url(f"{standby.origin}/*")
    tap(ana, "Wager")
    eventually(lambda: standby.crew.link.view.stage.answers[0].wager == 42)
