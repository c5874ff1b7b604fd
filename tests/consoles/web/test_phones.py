"""What a player's phone says: what is asked, what to do, and what came of it."""

import segno
from playwright.sync_api import expect

from tests.consoles.web.venue import TELEVISION, button, buzzer, find_row, tap
from tests.support import eventually

SMALL = {"width": 320, "height": 500}
CHOICES = ["Photosynthesis", "Electromagnetism", "Thermodynamically", "Ice"]
BROKEN_WORDS = """(spans) => spans.filter((span) => {
    const range = document.createRange();
    range.selectNodeContents(span);
    return range.getClientRects().length > 1;
}).map((span) => span.textContent)"""


def television(**options):
    return {"rules": "tv", "options": TELEVISION["options"] | options}


def is_whole(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def test_a_clue_shows_whole_with_its_choices_and_picture_and_the_buzzer_never_moves(venue, device, tmp_path):
    segno.make("a picture").save(tmp_path / "picture.png")
    long_clue = "A very long clue goes on. " * 15 + "The end"
    sheet = (
        "round,category,clue,response,choices,media\n"
        f"1,Leaves,What feeds a tree?,Photosynthesis,{'|'.join(CHOICES)},{tmp_path / 'picture.png'}\n"
        f"1,Leaves,{long_clue},Oak,,\n"
        "1,Leaves,מהי בירת צרפת?,פריז,פריז|רומא,\n"
    )
    venue = venue(questions=sheet, **television(daily_doubles=[0]))
    ana, ben = device(venue.url("Ana"), SMALL), device(venue.url("Ben"), SMALL)
    place = ben.locator(".dome").bounding_box()
    assert place["width"] > 140

    venue.show.play("until pick")
    expect(ana.locator(".cue")).to_have_text("Your pick")
    expect(ben.locator(".detail")).to_have_text("Next pick: Ana")
    for phone in (ana, ben):
        expect(phone.locator(".board .cell.open")).to_have_text(["$200", "$400", "$600"])

    venue.show.play("pick A1; arm")
    expect(buzzer(ben, "armed").locator(".choices span")).to_have_text(CHOICES)
    eventually(lambda: ben.locator(".card img").evaluate("(image) => image.naturalWidth"))
    assert ben.locator(".choices span").evaluate_all(BROKEN_WORDS) == []
    is_whole(ben.locator(".card"))
    assert ben.locator(".dome").bounding_box() == place

    venue.show.play("pass; next; pick A2; pass")
    expect(ben.locator(".clue")).to_have_text(long_clue)
    expect(ben.locator(".result")).to_have_text("No answer")
    is_whole(ben.locator(".card"))
    is_whole(ben.locator(".result"))
    assert ben.locator(".dome").bounding_box() == place

    venue.show.play("next; pick A3")
    expect(ben.locator(".clue")).to_have_css("direction", "rtl")
    expect(ben.locator(".choices")).to_have_css("direction", "rtl")


def test_a_right_to_left_name_does_not_turn_a_sentence_round(venue, device):
    venue = venue(format="fifth-grader", players=["שרה", "Ben"])
    ben = device(venue.url("Ben"))
    venue.show.play("until pick; pick 1; next; answer")
    expect(ben.locator(".cue")).to_have_text("שרה locked in")
    expect(ben.locator(".cue")).to_have_css("direction", "ltr")
    expect(ben.locator(".cue bdi")).to_have_css("direction", "rtl")


def test_a_margin_and_a_verdict_belong_to_their_clue(venue, device):
    venue = venue(**television(daily_doubles=[["B1"], 0]))
    ana, ben = device(venue.url("Ana")), device(venue.url("Ben"))
    venue.show.play("until pick; pick A1; arm; buzz Ben Ana@58")
    expect(buzzer(ana, "beaten").locator(".note")).to_have_text("+58 ms")
    expect(ana.locator(".detail")).to_have_text("Responding: Ben")

    venue.show.play("wrong")
    expect(ben.locator(".own-verdict")).to_have_text("✕ You were wrong")
    venue.show.play("buzz Ana Cy@20; right")
    expect(ana.locator(".outcome :is(.result, b)")).to_have_text(["Right: Ana", "✓ You were right", "+$200"])
    expect(ben.locator(".outcome :is(.result, b)")).to_have_text(["Right: Ana", "✕ You were wrong", "−$200"])

    venue.show.play("next; pick A2; arm; buzz Ana Ben@58; right; next; pick B1; wager Ana 5")
    expect(buzzer(ben, "closed")).to_contain_text("Daily Double")
    expect(ben.locator(".detail")).to_have_text("Responding: Ana")
    expect(ben.locator(".note, .outcome")).to_have_count(0)


def test_a_delayed_press_is_told_that_it_arrived_late(venue, device, proxy):
    venue = venue(**TELEVISION)
    wifi = proxy(venue.port)
    ana = device(venue.url("Ana", wifi))
    eventually(lambda: venue.row("Ana").health == "good")
    venue.show.play("until pick; pick A1; arm")

    def race_has_both():
        expect(buzzer(ana, "armed")).to_be_visible()
        wifi.flowing.clear()
        ana.touchscreen.tap(200, 600)
        venue.show.play("buzz Ben")
        eventually(lambda: venue.show.state().responding)
        wifi.flowing.set()
        expect(ana.locator(".buzzer:not([data-state=armed], [data-state=lost])")).to_be_visible()
        return len(venue.show.producer.view.crew.race) == 2

    # A loaded machine may hold the press for so long that it is refused. That is another race, so it is run again.
    while not race_has_both():
        venue.show.play("undo; arm")
    expect(buzzer(ana, "beaten").locator(".note")).to_have_text("Arrived late")
    expect(ana.locator(".status")).not_to_contain_text("ms")


def test_a_wager_is_made_in_sight_of_the_rivals_scores_unless_the_rules_hide_them(venue, device):
    names = [f"The Long-Named Team Number {seat}" for seat in range(1, 13)]
    shown = venue(players=["Ana", *names[1:]], **television(starting_score=100))
    ana = device(shown.url("Ana"), SMALL)
    shown.show.play("until pick; adjust 12 900; to-final; until wager")
    expect(ana.locator(".rivals .name")).to_have_text([names[-1], *names[1:-1]])
    expect(ana.locator(".rivals .score")).to_have_text(["$1,000", *["$100"] * 10])
    is_whole(ana.locator(".rivals li").last)
    is_whole(button(ana, "Wager"))

    hidden = venue(rules="home")
    ana = device(hidden.url("Ana"))
    hidden.show.play("until pick; to-final; until wager")
    expect(button(ana, "Wager")).to_be_visible()
    expect(ana.locator(".rivals li")).to_have_count(0)


def test_a_copy_a_spoken_answer_and_a_save_each_get_their_own_verdict(venue, device):
    venue = venue(format="fifth-grader", rules="tv", players=["Ana"], options={"classmates": ["Kit"]})
    ana, kit = device(venue.url("Ana"), SMALL), device(venue.url("Kit"))
    venue.show.play("until classmate; classmate Kit; pick 1; write Ana Discarded; write Kit Lisbon; next; copy; right")
    expect(ana.locator(".result")).to_have_text("Right: Ana, with Kit’s answer")
    expect(ana.locator(".own-note")).to_have_text("Copied Kit")
    expect(ana.locator(".written")).to_have_text(["Lisbon"])
    expect(kit.locator(".own-verdict")).to_have_text("✓ You were right")

    venue.show.play("until pick; pick 2; write Ana Unspoken; write Kit Porto; next; peek")
    is_whole(ana.locator(".answer", has_text="Porto"))
    venue.show.play("answer; wrong")
    expect(ana.locator(".own-verdict")).to_have_text("✕ You were wrong")
    expect(ana.locator(".answer.mine header")).to_have_text("What you wrote")
    venue.show.play("save; right")
    expect(ana.locator(".result")).to_have_text("Saved by Kit!")
    expect(ana.locator(".own-verdict")).to_have_text("✕ You were wrong")


def test_choices_to_tap_keep_their_words_whole_on_a_small_phone(venue, device):
    sheet = f"grade,subject,question,answer,choices\n1,Science,What feeds a tree?,Ice,{'|'.join(CHOICES)}\n"
    sheet += "".join(f"{grade},Math,Sum {grade} {n},{n},\n" for grade in (*"12345", "million") for n in (1, 2))
    venue = venue(format="fifth-grader", players=["Ana"], questions=sheet, options={"shuffle": False})
    ana = device(venue.url("Ana"), SMALL)
    venue.show.play("until pick; pick 1")
    expect(ana.locator(".picks span")).to_have_text(CHOICES)
    assert ana.locator(".picks span").evaluate_all(BROKEN_WORDS) == []
    is_whole(ana.get_by_label("Your answer"))


def test_whoever_has_no_seat_is_told_why_and_is_asked_for_nothing(venue, device):
    venue = venue(options={"categories": 2}, game=[{}, {"players": ["Di"]}])
    phones = [device(venue.url(name)) for name in ("Ben", "Cy", "Di")]
    venue.show.play("until pick; replace-player Ben Eve; remove-player Cy; to-final; until wager")
    reasons = ["Eve took your place in this game", "You have been removed from this game", "You are not in this game"]
    for script, sign in (("", ".banner"), ("wager Ana 1; wager Eve 1; next", ".card")):
        venue.show.play(script)
        for phone, reason in zip(phones, reasons, strict=True):
            expect(phone.locator(sign)).to_contain_text("Final category")
            expect(phone.locator(".cue")).to_have_text(reason)
            expect(phone.locator("button, textarea")).to_have_count(0)


def test_a_declined_or_replaced_phone_asks_again_only_when_its_owner_taps(venue, device):
    venue = venue(**TELEVISION)
    first = device(venue.url("Ana"))
    expect(buzzer(first, "closed")).to_be_visible()
    second = device(venue.url("Ana"))
    expect(second.get_by_role("heading")).to_have_text("Waiting for the crew")
    venue.show.play("decline Ana")
    expect(second.get_by_role("heading")).to_have_text("Not approved")

    for asking, seated in ((second, first), (first, second)):
        eventually(lambda: not find_row(venue.crew, "Device"))
        tap(asking, "Ask again")
        expect(asking.get_by_role("alert")).to_contain_text(venue.row("Device").label.split()[-1])
        venue.show.play("approve Ana")
        expect(buzzer(asking, "closed")).to_be_visible()
        expect(seated.get_by_role("heading")).to_have_text("This phone was replaced")
        seated.reload()
        expect(seated.get_by_role("heading")).to_have_text("This phone was replaced")
        venue.show.play("refuse approve Ana")


def test_a_press_counts_from_a_phone_whose_events_clock_has_slipped(venue, device):
    venue = venue(**television(daily_doubles=[0, 0]))
    ben = device(venue.url("Ben"))
    ben.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => performance.now() - 600000 })")
    venue.show.play("until pick; pick A1; arm")
    buzzer(ben, "armed").tap()
    expect(buzzer(ben, "won")).to_be_visible()
