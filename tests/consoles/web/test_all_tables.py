"""An all-tables game and the final that follows it, on a guest's phone and the host's tablet."""

import json

from playwright.sync_api import expect

from tests.consoles.web.test_guest import sees, send, tap
from tests.consoles.web.venue import TABLET, Venue
from tests.crowd.phones import LiveCrowd
from tests.support import showctl

OPTIONS = {"categories": 2, "values": [[200, 400]], "daily_doubles": [0], "buzz_seconds": 0, "final_seconds": 0}


def test_a_table_wins_from_a_phone_which_then_buzzes_in_the_next_game(tmp_path, device):
    keys = {"players": [], "rules": "tv", "options": OPTIONS, "game": [{}, {"advance": [1]}]}
    with LiveCrowd(tmp_path, {"teams": ["Owls", "Foxes"], "team_score": "shared"}, **keys) as show:
        show.guest("Hal", team="Foxes")
        Venue(show)
        links = json.loads(showctl("links", "--json", "--port", show.port).stdout)
        host, phone = device(links["host"], TABLET), device(f"{show.link}?team=Owls")
        phone.get_by_label("Your name").fill("Gil")
        tap(phone, "Join")
        sees(phone, "You’re in, Gil")

        show.play("until pick; pick A1")
        send(phone, "Response 1-A1")
        expect(host.get_by_text("The room has 1 of 2 answers in")).to_be_visible()
        tap(host, "Close answers and reveal")
        sees(phone, "Right +$200")
        show.play("to-final; next")
        sees(phone, "Make your wager")
        send(phone, "400")
        sees(phone, "Saved: $400")
        show.play("next")
        sees(phone, "Clue F-1")
        send(phone, "Response F-1")
        sees(phone, "Saved: Response F-1")
        show.play("until end; expect score Owls 600")
        expect(host.get_by_text("Congratulate Owls!")).to_be_visible()
        expect(phone.get_by_role("heading", name="Owls")).to_be_visible()

        show.play("next; advance; next; until pick; pick A1; arm")
        with phone.context.expect_page() as opened:
            phone.get_by_role("link", name="Open your buzzer").tap()
        expect(opened.value.get_by_role("heading", name="Owls")).to_be_visible()
        buzzer = opened.value.locator(".buzzer")
        expect(buzzer).to_contain_text("Buzz", ignore_case=True)
        buzzer.tap()
        expect(host.get_by_text("Call on Owls")).to_be_visible()
