"""Where the crew's page draws things, measured in a browser at the sizes of a tablet and a phone."""

import shlex
from itertools import pairwise, product
from random import Random

import pytest
from playwright.sync_api import expect

from showctl.engine.simulation import next_moves
from tests.consoles.web.venue import PHONE, TABLET, TELEVISION, button, person, tap, turned
from tests.support import Game

SIZES = (TABLET, turned(TABLET), PHONE)
TEAMS = [f"The Quizzical Otters of Table {number}" for number in range(1, 13)]
HARMLESS = {"next", "arm", "answer", "reveal", "save", "wager", "roll", "transcribe", "classmate", "resume", "cell"}
"""These present what comes next or open a form. Any other action is costly."""
BUTTONS = """() => [...document.querySelectorAll("main [data-verb], main [data-cell]")].flatMap((each) => {
    const {left, top, right, bottom} = each.getBoundingClientRect();
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const kind = each.textContent === "Pens down" ? "pens-down" : each.dataset.verb ?? "cell";
    const row = each.closest(".person")?.dataset.player ?? "";
    const place = each.className.match(/at-\\w+/)?.[0] ?? "";
    return each.contains(hit) ? [[kind, row, place, [left, top, right, bottom].map(Math.round)]] : [];
})"""
IN_SIGHT = """(each) => {
    const range = document.createRange();
    range.selectNodeContents(each);
    const {left, top, right, bottom} = range.getBoundingClientRect();
    const card = each.closest(".card");
    const corners = [[left + 2, top + 4], [right - 2, bottom - 4]];
    const box = each.getBoundingClientRect();
    return bottom <= box.bottom + 4 && corners.every(([x, y]) => card.contains(document.elementFromPoint(x, y)));
}"""
WATCH_RULINGS = """() => {
    window.before = performance.now();
    new MutationObserver(() => {
        const isNext = document.querySelector(".person:has(.warm) h3")?.textContent === "Ben";
        if (isNext && document.querySelector('[data-verb="right"]:enabled')) window.readyAt ??= performance.now();
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
CLUE = "This wading bird owes its pink to its diet, and dines with its head upside down in the salt lakes. " * 3
NOTE = "Also accept the lesser flamingo. Do not accept the spoonbill, which is pink for the very same reason. " * 2


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def short_game(chance, **keys):
    """The commands of a whole game, with a hold and an undo, and with its middle left out."""
    game, questions = Game(**keys), 0
    last, skip = (4, "to-final") if keys["format"] == "jeopardy" else (7, "end-game")
    while moves := next_moves(game.show, chance):
        if moves[0].startswith("pick") and (questions := questions + 1) == last:
            moves = ["hold", "resume", "undo", "redo", skip]
        for words in map(shlex.split, moves):
            given = ["buzz", words[1].rpartition("@")[0]] if words[0] == "buzz" else words
            game.send(given)
            yield given


@pytest.mark.parametrize(("format", "rules"), list(product(("jeopardy", "fifth-grader"), ("tv", "home"))))
def test_no_button_moves_and_no_costly_one_takes_the_place_of_another(venue, device, format, rules):
    untimed = {"buzz_seconds": 0, "response_seconds": 0, "final_seconds": 0} if format == "jeopardy" else {}
    keys = {"format": format, "rules": rules, "options": untimed}
    venue = venue(**keys)
    pages = [device(venue.url("Host"), size) for size in SIZES]
    drawn = [[] for _ in pages]
    for words in short_game(Random(3), **keys):
        seq = venue.show.producer.send(words).seq
        for page, states in zip(pages, drawn, strict=True):
            page.wait_for_function("(seq) => document.querySelector('.crew')?.dataset.seq >= seq", arg=seq)
            states.append(page.evaluate(BUTTONS))
    for states in drawn:
        places = {}
        for kind, row, place, box in (each for state in states for each in state):
            if not row and kind != "cell":
                assert places.setdefault((kind, place), box) == box, f"{kind} moved"
        assert {"hold", "undo", "redo", "resume", "right", "wrong", "pens-down"} <= {kind for kind, _ in places}
        for before, after in pairwise(states):
            for (*old, old_box), (*new, new_box) in product(before, after):
                if old != new and new[0] not in HARMLESS:
                    assert not overlap(old_box, new_box), f"{new} is where {old} was"
        boxes = {kind: box for (kind, _), box in places.items()}
        assert not any(overlap(boxes.get("pass", boxes["pens-down"]), boxes[kind]) for kind in ("right", "wrong"))


def test_answers_arriving_move_no_button_and_type_answer_stays(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play("until pick; adjust Ana 100; adjust Ben 200; adjust Cy 300; to-final; until wager")
    venue.show.play("wager Ana 0; wager Ben 0; wager Cy 0; next")
    judge = device(venue.url("Scorekeeper"), TABLET)
    typing = person(judge, "Cy").get_by_role("button", name="Type answer")
    box = typing.bounding_box()
    venue.show.play(f"write Ana {CLUE}; next; transcribe Ben Paper; next")
    expect(person(judge, "Ana")).to_contain_text("Shown")
    assert typing.bounding_box() == box
    typing.tap()
    judge.keyboard.type("From paper\n")
    expect(person(judge, "Cy").locator(".written")).to_have_text("From paper")
    tap(judge, "More for Ana")
    expect(judge.locator(".details .written")).to_have_text(CLUE.strip())


def test_the_response_and_the_note_stay_in_sight_with_twelve_teams(venue, device):
    rows = [f'1,Birds,200,"{CLUE}",What is a flamingo?,"{NOTE}"', f'final,Birds,,"{CLUE}",What is a stork?,"{NOTE}"']
    sheet = "\n".join(["round,category,value,clue,response,notes", *rows])
    venue = venue(
        players=TEAMS, questions=sheet, **TELEVISION | {"options": TELEVISION["options"] | {"daily_doubles": [0]}}
    )
    host = device(venue.url("Host"), TABLET)
    steps = {
        "until pick; pick A1; arm; message Slow down a little": "Buzz in",
        "buzz 12; right": "End the round",
        "next; until wager; wager 12 0; next": "Pens down",
    }
    for script, sign in steps.items():
        venue.show.play(script)
        button(host, sign).first.wait_for()
        for size in (*SIZES, turned(PHONE)):
            host.set_viewport_size(size)
            for part in (".response p", ".notes"):
                host.wait_for_function(f"() => ({IN_SIGHT})(document.querySelector('{part}'))")


def test_the_result_the_marks_and_right_to_left_text(venue, device):
    sheet = "round,category,value,clue,response\n1,ערים,200,One,1\n1,ערים,400,מהי בירת צרפת?,פריז"
    options = TELEVISION["options"] | {"daily_doubles": [1]}
    venue = venue(players=["דנה", "Ben"], questions=sheet, rules="tv", options=options)
    host = device(venue.url("Host") + "/", TABLET)
    venue.show.play("until pick")
    expect(host.locator(".cell .marks")).to_have_text(["Daily Double"])
    expect(host.locator('[data-cell="A1"]')).to_contain_text("Daily Double")
    venue.show.play("pick A2; arm; buzz Ben; wrong; buzz 1; right")
    expect(host.locator(".result.right")).to_have_text("Right: דנה")
    expect(host.locator(".result bdi")).to_have_text("דנה")
    expect(host.locator(".result")).to_have_css("direction", "ltr")
    expect(host.locator(".person .verdict")).to_have_text(["✓ Right", "✕ Wrong"])
    for part in (".clue", ".response p"):
        expect(host.locator(part)).to_have_css("direction", "rtl")


def test_rulings_are_dimmed_for_a_moment_after_another_operators(venue, device):
    venue = venue(**TELEVISION)
    venue.show.play("until pick; pick A1; arm; buzz Ana")
    host = device(venue.url("Host"), TABLET)
    expect(button(host, "Wrong")).to_be_enabled()
    host.evaluate(WATCH_RULINGS)
    venue.show.play("wrong; buzz Ben")
    expect(person(host, "Ben")).to_contain_text("Responding")
    expect(button(host, "Right")).to_be_enabled()
    assert host.evaluate("readyAt - before") >= 1750
