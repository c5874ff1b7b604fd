"""The guest's page, in a browser, against a real controller and worker."""

import json
import re
import tomllib
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from consoles.web.assets import PAGES
from showctl.protocol.base import WEB_PORT_OFFSET
from tests.crowd.phones import LiveCrowd
from tests.crowd.room import PLAIN
from tests.support import SCENARIOS

SMALL = {"width": 320, "height": 568}
SMALL_BOARD = {"options": PLAIN | {"categories": 2, "values": [[200, 400]]}}
KEYBOARD_UP = {"width": 320, "height": 270}
MAX_PAGE_BYTES = 140_000
BYTES_LOADED = """async () => {
  await document.fonts.ready;
  return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
}"""
RECORD_SCREENS = """() => {
  const page = document.querySelector("#page");
  window.screens = [];
  new MutationObserver(() => screens.push(page.textContent)).observe(page, { subtree: true, childList: true });
}"""


def sees(page, *texts):
    for text in texts:
        expect(page.locator("#page")).to_contain_text(text)


def tap(page, name):
    page.get_by_role("button", name=name).tap()


def send(page, text):
    page.locator("#entry").fill(text)
    page.keyboard.press("Enter")


class Intercepted:
    """Stands between a page and the worker, to lose what the page sends or to tell it something."""

    def __init__(self, page, link):
        self.is_losing = False
        page.route_web_socket(re.compile("/socket$"), self._connect)
        page.goto(link)

    def _connect(self, socket):
        self.socket, worker = socket, socket.connect_to_server()
        socket.on_message(lambda message: self.is_losing or worker.send(message))

    def tell(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))


def test_the_page_weighs_what_a_relay_is_sized_for(tmp_path, device):
    with LiveCrowd(tmp_path) as show:
        show.phone()
        page = device(show.link)
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        show.play("until pick; pick A1")
        send(page, "No idea")
        show.play("arm; pass")
        sees(page, "Correct response")
        assert MAX_PAGE_BYTES / 2 < page.evaluate(BYTES_LOADED) < MAX_PAGE_BYTES


def test_a_guest_plays_jeopardy_to_the_end_through_a_reload_and_a_dead_worker(tmp_path, device):
    with LiveCrowd(tmp_path, {"teams": [f"Table {number}" for number in range(1, 501)]}) as show:
        hal = show.guest("Hal", team="Table 7")
        page = device(show.link, SMALL)
        page.get_by_label("Your name").fill("spam.com")
        tap(page, "Join")
        expect(page.get_by_role("alert")).to_have_text("Choose a table")
        page.get_by_role("searchbox").fill("432")
        page.get_by_role("radio", name="Table 432").tap()
        tap(page, "Join")
        expect(page.get_by_role("alert")).to_have_text("Please choose another name")
        page.get_by_label("Your name").fill("<b>Gil")
        tap(page, "Join")
        sees(page, "You’re in, <b>Gil", "Table 432")

        show.play("until pick; pick A1")
        expect(page.get_by_role("heading", name="Clue 1-A1")).to_be_focused()
        page.set_viewport_size(KEYBOARD_UP)
        page.get_by_label("Your answer").fill("Respo")
        page.reload()
        expect(page.get_by_label("Your answer")).to_have_value("Respo")
        expect(page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
        send(page, "No idea")
        expect(page.get_by_role("status")).to_have_text("Saved: No idea")
        show.worker.kill()
        send(page, "Response 1-A1")
        sees(page, "Not saved yet, still trying: Response 1-A1")
        show.start_worker()
        hal = show.phone().send("join", token=hal.token)
        page.evaluate("() => dispatchEvent(new Event('online'))")
        sees(page, "Saved: Response 1-A1")
        show.play("arm; buzz Ana")
        sees(page, "Answers are closed")
        show.play("right")
        sees(page, "Right +$200", "Rank 1 of 2")

        show.play("next; to-final; until wager")
        send(page, "1.5")
        expect(page.get_by_role("alert")).to_have_text("Wager a whole number from $0 to $2,000")
        send(page, "1,500")
        sees(page, "Saved: $1,500")
        show.play("wager Ana 0; next")
        sees(page, "Your wager: $1,500")
        page.reload()
        sees(page, "Your wager: $1,500")
        send(page, "Response F-1")
        sees(page, "Saved: Response F-1")
        show.play("next; wrong Ana; until end")
        sees(page, "You came first!", "Right +$1,500", "Top guests1<b>Gil$1,700", "Top tables1Table 432$1,700")
        assert hal.next("result", response="Response F-1")["rank"] == 2
        assert page.evaluate("() => document.documentElement.scrollWidth") == SMALL["width"]


def test_a_table_shares_a_fifth_grader_answer_and_the_page_says_only_what_is_true(tmp_path, device):
    Image.new("RGB", (40, 30)).save(tmp_path / "shape.png")
    header, _, *rows = (SCENARIOS / "grades.csv").read_text(encoding="utf-8").splitlines()
    sheet = "\n".join([f"{header},choices,media", "1,Math,Which shape?,Oblong,Circle|Oblong|Star,shape.png", *rows])
    crowd = {"teams": ["Owls", {"name": "Bees", "code": "Hum"}], "team_score": "shared", "generated_names": True}
    branding = {"wording": {"Join": "Mitspielen", "Saved: {answer}": "{answer} gespeichert"}}
    with LiveCrowd(tmp_path, crowd, format="fifth-grader", questions=sheet, branding=branding) as show:
        hal = show.guest("", team="Bees", code="Hum")
        page = device("about:blank", SMALL)
        network = Intercepted(page, f"{show.link}?team=Bees&code=Hum")
        tap(page, "Mitspielen")
        sees(page, "You’re in", "Bees")
        show.play("until pick; pick 1")
        question = hal.next("question")["id"]
        page.wait_for_function("() => document.querySelector('.picture')?.naturalWidth === 40")
        expect(page.locator("#spoken")).to_contain_text("This question has a picture")
        expect(page.get_by_role("button", name="Star")).to_be_in_viewport(ratio=1)
        hal.send("answer", id=question, text="Star")
        sees(page, f"From {hal.of('joined')[0]['name']}, for your table: Star")

        network.is_losing = True
        tap(page, "Oblong")
        sees(page, "Sending: Oblong")
        network.tell("received", id=question, text="Oblong")
        network.tell("shared", id=question, text="Oblong", by="")
        sees(page, "Received, not saved yet: Oblong")
        network.is_losing = False
        page.reload()
        sees(page, "Oblong gespeichert")
        expect(page.get_by_role("button", name="Oblong")).to_have_attribute("aria-pressed", "true")

        network.is_losing = True
        tap(page, "Circle")
        show.play("next")
        expect(page.get_by_role("button", name="Star")).to_be_disabled()
        network.is_losing = False
        page.reload()
        expect(page.get_by_role("alert")).to_have_text("Answers are closed")
        sees(page, "Oblong gespeichert")
        show.play("answer; right")
        sees(page, "Right +$100", "Your table’s answerOblong")
        show.play("undo")
        sees(page, "Your score $0", "Answers are closed")

        show.play("redo; until pick; pick 2")
        page.get_by_label("Your answer").fill("Never sent by hand")
        page.clock.set_fixed_time(0)
        network.tell("clock", id=hal.next("question")["id"], clock={"seconds": 9, "left": 0.5, "running": True})
        sees(page, "Never sent by hand gespeichert")
        show.play("rename-guest 2 Kim")
        sees(page, "Your name is now Kim")
        show.play("remove-guest Kim")
        sees(page, "You have been removed from this game")
        show.play("restore-guest Kim")
        page.clock.fast_forward(15_000)
        sees(page, "Your score $100")


def test_a_table_wins_the_all_tables_game_and_its_phone_is_offered_the_buzzer(tmp_path, device):
    games = [{}, {"advance": [1]}]
    with LiveCrowd(
        tmp_path, {"teams": ["Owls", "Bees"]}, players=[], game=games, after=["thanks"], **SMALL_BOARD
    ) as show:
        show.play("doors close").phone()
        page = device(f"{show.link}?team=Owls", SMALL)
        sees(page, "Joining is closed")
        show.play("doors open")
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        sees(page, "You’re in, Gil")
        show.play("until pick; pick A1")
        send(page, show.producer.view.stage.card.response)
        sees(page, "Saved:")
        show.play("next")
        sees(page, "Right +$200")
        show.play("end-game")
        expect(page.get_by_role("heading", name="Owls")).to_be_focused()
        show.play("next; advance")
        buzzer = page.get_by_role("link", name="Open your buzzer")
        expect(buzzer).to_have_attribute("href", re.compile(f":{show.port + WEB_PORT_OFFSET}/."))
        show.play("undo")
        expect(buzzer).to_be_hidden()
        show.play("advance; next; until pick; pick A1; arm; buzz Owls; right")
        expect(buzzer).to_be_visible()
        show.play("end-game")
        sees(page, "Thanks for playing")
        expect(page.locator(".verdict")).to_have_count(0)


def test_a_result_does_not_stay_under_another_question_or_game(tmp_path, device):
    options = SMALL_BOARD["options"] | {"daily_doubles": [["B2"]]}
    with LiveCrowd(tmp_path, {}, game=[{}, {}], options=options) as show:
        show.phone()
        page = device(show.link, SMALL)
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        sees(page, "You’re in, Gil")
        verdict, clue = page.locator(".verdict"), "until pick; pick {}; arm; buzz Ana; right"
        show.play(clue.format("A1"))
        expect(verdict).to_be_visible()
        show.play("next; pick B2; wager Ana 100")
        sees(page, "Look at the big screen")
        show.play("right; next")
        sees(page, "The next question will appear here")
        expect(verdict).to_have_count(0)
        show.play(clue.format("A2") + "; void 1 A2")
        sees(page, "This question does not count")
        show.play("undo")
        expect(verdict).to_be_visible()
        show.play("end-game; next; next; until pick")
        sees(page, "Jeopardy!", "The next question will appear here")
        expect(verdict).to_have_count(0)


def test_a_screen_that_is_late_does_not_answer_the_next_question(tmp_path, device):
    with LiveCrowd(tmp_path, {}, players=[], **SMALL_BOARD) as show:
        hal = show.guest("Hal")
        page = device(show.link, SMALL)
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        show.play("until pick; pick A1")
        send(page, "Mars")
        sees(page, "Saved: Mars")
        page.evaluate("() => { onTime = requestAnimationFrame; requestAnimationFrame = (draw) => (late = draw) }")
        show.play("next; next; pick A2")
        hal.next("question", text="Clue 1-A2")
        page.get_by_label("Your answer").press("Enter")
        page.evaluate("() => { requestAnimationFrame = onTime; window.late?.() }")
        sees(page, "Clue 1-A2", "You can change it until it closes")


def test_every_phrase_on_the_page_can_be_reworded():
    source = "".join(path.read_text(encoding="utf-8") for path in (PAGES / "guest").glob("*.js"))
    groups = tomllib.loads((Path(__file__).parents[3] / "config" / "phrases.toml").read_text(encoding="utf-8"))
    said = set(re.findall(r'\bsay\(\s*"([^"]+)"', source))
    assert said and said <= {*groups["any"], *groups["crowd"]}


def test_a_phone_keeps_the_winner_secret_until_the_podium_has_risen(tmp_path, device):
    with LiveCrowd(tmp_path, players=[], **SMALL_BOARD) as show:
        show.guest("Hal")
        page = device(show.link, SMALL)
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        sees(page, "You’re in")
        show.play("until pick; adjust Gil 300")
        sees(page, "$300", "Rank 1 of 2")
        show.play("to-final; next; next")
        sees(page, "Your wager")
        show.play("next; next")
        sees(page, "Correct response")
        expect(page.locator("#page")).not_to_contain_text("Rank")
        page.evaluate(RECORD_SCREENS)
        show.play("next")
        sees(page, "You came first!", "Rank 1 of 2")
        *earlier, _ = dict.fromkeys(page.evaluate("screens"))
        assert "Look at the big screen" in earlier[-1]
        assert not any("first" in each or "Rank" in each for each in earlier)


def test_a_phone_names_the_best_under_the_podiums_title(tmp_path, device):
    with LiveCrowd(tmp_path, **SMALL_BOARD) as show:
        hal, page = show.guest("Hal"), device(show.link)
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        sees(page, "You’re in")
        show.play("until pick; pick A1")
        hal.send("answer", id="1", text="Response 1-A1").next("saved")
        show.play("arm; pass; slide podium")
        sees(page, "The best in the room", "Rank 2 of 2")
        expect(page.get_by_role("listitem")).to_have_text(["1Hal$200"])


def test_the_result_says_that_a_late_answer_did_not_count(tmp_path, device):
    with LiveCrowd(tmp_path, **SMALL_BOARD) as show:
        show.guest("Hal")
        page = device("about:blank")
        network = Intercepted(page, show.link)
        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        sees(page, "You’re in")
        show.play("until pick; pick A1")
        network.is_losing = True
        send(page, "Response 1-A1")
        show.play("arm; buzz Ana; right")
        sees(page, "Correct response")
        network.is_losing = False
        page.reload()
        sees(page, "No answer", "Your answer did not countAnswers are closed")
