"""Games played by tapping real pages, against the real controller."""

from playwright.sync_api import expect

from tests.consoles.web.venue import TABLET, TELEVISION, button, buzzer, person, step_until, tap, turned
from tests.support import eventually


def on_lan(url):
    return url.replace("127.0.0.1", "venue.test")


def scribble(page):
    box = page.locator(".pad").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 10, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] + 40)
    page.mouse.up()


def test_a_clue_and_a_final_with_a_reload_mid_question(venue, device):
    venue = venue(players=["Ana", "Ben"], **TELEVISION)
    host, judge = device(on_lan(venue.url("Host")), TABLET), device(on_lan(venue.url("Scorekeeper")), turned(TABLET))
    ana, ben = device(on_lan(venue.url("Ana"))), device(on_lan(venue.url("Ben")))
    assert ana.evaluate("isSecureContext") is False
    venue.show.play("until pick")

    host.locator('[data-cell="A5"]').tap()
    tap(host, "Arm")
    buzzer(ana, "armed").tap()
    expect(buzzer(ana, "won")).to_be_visible()
    expect(person(host, "Ana")).to_contain_text("Responding")
    tap(host, "Right", "Back to the board")
    expect(ana.locator("header .score")).to_have_text("$1,000")
    tap(judge, "More", "Adjust a score", "Ben", "8", "0", "0", "Enter")
    expect(judge.get_by_label("Reason")).to_be_focused()
    judge.keyboard.type("Late arrival")
    tap(judge, "Enter")
    expect(ben.locator("header .score")).to_have_text("$800")
    expect(button(host, "Undo")).to_contain_text("Late arrival")
    tap(host, "More", "Skip to the Final", "Skip to the Final", "Show the category")

    tap(ana, "1", "0", "0", "1")
    expect(ana.locator(".readout")).to_contain_text("Must be from 0 to 1,000")
    expect(button(ana, "Wager")).to_be_disabled()
    tap(ana, "Delete")
    ana.reload()
    tap(ana, "Wager")
    expect(ana.get_by_text("100 is in")).to_be_visible()
    tap(ben, "Max", "Wager")
    tap(host, "Show the clue")

    ana.get_by_label("Your answer").press_sequentially("What is <i>Ma")
    expect(ana.get_by_label("Your answer")).to_have_value("What is <i>Ma")
    ana.reload()
    expect(ana.get_by_label("Your answer")).to_have_value("What is <i>Ma")
    ana.get_by_label("Your answer").fill("What is <i>Mars</i>?")
    ben.get_by_role("tab", name="Draw").tap()
    scribble(ben)
    expect(person(judge, "Ben").locator("path")).to_have_attribute("d", "M100 200L100 200L500 400")
    ben.reload()
    expect(ben.locator(".pad path")).to_have_attribute("d", "M100 200L100 200L500 400")
    expect(person(judge, "Ana").locator(".written")).to_have_text("What is <i>Mars</i>?")

    tap(host, "Pens down")
    # A page ignores taps for a moment after its buttons have moved.
    expect(person(judge, "Ana").get_by_role("button", name="Right")).to_be_enabled()
    tap(judge, "More for Ben", "Withhold")
    expect(person(host, "Ben")).to_contain_text("Withheld")
    person(judge, "Ana").get_by_role("button", name="Right").tap()
    person(judge, "Ben").get_by_role("button", name="Wrong").tap()
    step_until(host, person(host, "Ana").get_by_text("Winner"))
    venue.show.play("expect score Ana 1100; expect score Ben 0; expect winners Ana")
    expect(ben.locator(".banner h2")).to_have_text("Ana")


def test_a_fifth_grader_turn_with_a_classmate_on_a_phone(venue, device):
    venue = venue(format="fifth-grader", rules="tv", players=["Ana"], options={"classmates": ["Otis", "Mia"]})
    host, ana, otis = device(venue.url("Host"), turned(TABLET)), device(venue.url("Ana")), device(venue.url("Otis"))
    expect(otis.get_by_role("heading", level=1)).to_have_text("Otis")
    venue.show.play("until classmate")
    ana.locator("footer .primary").tap()
    tap(ana, "Otis")
    ana.locator('[data-cell="3 1"]').tap()

    otis.get_by_label("Your answer").fill("The Nile")
    expect(person(host, "Otis")).to_contain_text("The Nile")
    otis.reload()
    expect(otis.get_by_label("Your answer")).to_have_value("The Nile")
    step_until(host, button(host, "Peek"))
    expect(button(ana, "Peek")).to_be_visible()
    expect(ana.get_by_text("The Nile")).to_have_count(0)
    tap(ana, "Peek")
    expect(ana.locator(".answer", has_text="Otis")).to_contain_text("The Nile")

    ana.locator("footer .primary").tap()
    ana.locator(".dialog input").fill("Nile")
    tap(ana, "Enter")
    host.locator("footer .right").tap()
    expect(ana.locator("header .score")).to_have_text("$1,000")
    tap(host, "Otis right")
    step_until(host, host.locator("[data-cell]").first)
    tap(ana, "Walk")
    ana.locator(".dialog .wrong").tap()
    step_until(host, person(host, "Ana").get_by_text("Winner"))
    venue.show.play("expect score Ana 1000")


def test_a_rivals_peek_shows_on_the_peeking_phone_alone(venue, device):
    venue = venue(format="fifth-grader")
    ana, cy = device(venue.url("Ana")), device(venue.url("Cy"))
    venue.show.play("until pick; pick 1; write Ben Lisbon; write Cy Porto; next")
    tap(ana, "Peek", "Ben")
    expect(ana.locator(".answer", has_text="Ben")).to_contain_text("Lisbon")
    expect(cy.locator(".tokens")).to_contain_text("Ben")
    assert "Lisbon" not in cy.content() and "Porto" not in ana.content()


def test_a_double_tap_is_one_command(venue, device):
    venue = venue(**TELEVISION)
    host = device(venue.url("Host"), TABLET)
    expect(button(host, "Start the game")).to_be_enabled()
    # The second tap comes as soon as the first has put another button under the finger.
    host.evaluate("""async () => {
        const primary = () => document.querySelector("footer .primary");
        const first = primary();
        const replaced = new Promise((resolve) =>
            new MutationObserver(() => primary() !== first && resolve()).observe(first.parentNode, {childList: true}));
        first.click();
        first.click();
        await replaced;
        primary().click();
    }""")
    expect(button(host, "Hold")).to_be_enabled()
    host.keyboard.press("h")
    eventually(lambda: venue.show.state().held)
    assert len(venue.show.producer.view.crew.history) == 1


def test_a_second_phone_waits_for_the_crew_and_then_replaces_the_first(venue, device):
    venue = venue(**TELEVISION)
    first, judge = device(venue.url("Ana")), device(venue.url("Scorekeeper"), TABLET)
    expect(buzzer(first, "closed")).to_be_visible()
    second = device(venue.origin)
    second.get_by_label("Your link").fill(f" {venue.link('Ana').lower()} ")
    tap(second, "Join")
    expect(second.get_by_role("alert")).to_contain_text(venue.row("Device").label.split()[-1])
    expect(judge.locator(".notice")).to_contain_text("A new device asks for Ana’s seat")
    tap(judge, "Approve")
    expect(buzzer(second, "closed")).to_be_visible()
    expect(first.get_by_role("alert")).to_contain_text("seat")
    expect(first.locator(".buzzer")).to_have_count(0)


def test_twelve_long_names_fit_and_every_target_is_big_enough(venue, device):
    names = [f"<img src=x> Ünïcode Team No. {number}" for number in range(11)] + ["فريق الصقور"]
    venue = venue(players=names, **TELEVISION)
    host = device(venue.url("Host"), TABLET)
    for script, sign in (("until pick", "[data-cell]"), ("pick A1; arm", ".person button")):
        venue.show.play(script)
        host.locator(sign).first.wait_for()
        for size in (TABLET, turned(TABLET)):
            host.set_viewport_size(size)
            boxes = host.locator("main button").evaluate_all("all => all.map((each) => each.getBoundingClientRect())")
            assert all(box["height"] >= 40 and box["left"] >= 0 and box["right"] <= size["width"] for box in boxes)
    expect(host.locator(".person h3")).to_have_text(names)
