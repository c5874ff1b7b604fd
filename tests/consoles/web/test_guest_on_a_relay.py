"""The guest's page on a real relay, whose laptop answers only when the test says."""

import re

import pytest
from playwright.sync_api import expect

from relay_harness import running_relay
from showctl.protocol import crowd_wire as wire
from showctl.protocol.relay_wire import Ended
from tests.consoles.web.test_guest import Intercepted, sees, send, tap
from tests.relay_server.laptops import Visitors, whole_state
from tests.support import eventually, need

NO_SHOW = "This link has no show at the moment"


def test_the_page_waits_for_its_show_and_answers_before_it_is_let_back_in(tmp_path, device):
    need("nats-server")
    with running_relay(tmp_path) as relay, Visitors(relay) as visitors:
        page = device("about:blank")
        socket = Intercepted(page, f"{relay.address}/{relay.key.code}")
        sees(page, NO_SHOW)
        laptop, taken = visitors.dial(*relay.key), []
        visitors.run(
            laptop.serve(whole_state(scene=wire.Scene(question=wire.Question("1", "answer", "open", text="Q"))))
        )

        def next_batch():
            # The page's messages pass only while Playwright runs.
            eventually(lambda: page.title() and any(each.number > len(taken) for each in laptop.of(wire.Batch)))
            taken.append(next(each for each in laptop.of(wire.Batch) if each.number == len(taken) + 1))
            return taken[-1]

        def confirm(batch, seat=None, refusals=None):
            joins = [(place, each) for place, each in enumerate(batch.entries) if isinstance(each, wire.Join)]
            guests = {place: wire.Guest(each.key, 1, "Gil", "", 0, 1, seat=seat) for place, each in joins}
            receipt = wire.Receipt("run", batch.worker, batch.number, batch.number, refusals or {}, guests)
            laptop.send(receipt, batch.worker)

        page.get_by_label("Your name").fill("Gil")
        tap(page, "Join")
        confirm(next_batch())
        expect(page.get_by_label("Your answer")).to_be_visible()
        socket.socket.close()
        coming_back = next_batch()
        send(page, "In time")
        answered = next_batch()
        assert answered.entries[0].text == "In time"
        expect(page.locator("#page")).to_contain_text(re.compile("Not saved yet|Sending"))
        confirm(coming_back)
        confirm(answered)
        sees(page, "Saved: In time")

        visitors.run(laptop.fall_silent())
        sees(page, "Waiting for the show…")
        page.reload()
        sees(page, "Waiting for the show…", "Gil")
        send(page, "After a reload")
        sees(page, "Not saved yet, still trying: After a reload")
        visitors.run(laptop.serve(whole_state(scene=wire.Scene(question=wire.Question("2", "answer", "open")))))
        while not isinstance((batch := next_batch()).entries[-1], wire.Answer):
            confirm(batch)
        assert batch.entries[-1].text == "After a reload"
        confirm(batch, refusals={len(batch.entries) - 1: wire.Refused("Answers are closed", "closed")})
        expect(page.locator(".notice")).to_have_text("Your last answer did not count")

        page.reload()
        confirm(next_batch(), wire.Seat("http://192.0.2.1/PLAYER", "Gil", "Gil"))
        sees(page, "You’re through to the stage!", "You do not need this page while you are on stage")
        expect(page.get_by_role("link")).to_have_count(0)

        visitors.run(laptop.fall_silent())
        laptop.send(wire.CrowdState("run", 2, False, True, scene=wire.Scene(over=True, ended=True)))
        sees(page, "Thanks for playing")
        laptop.send(Ended())
        page.reload()
        expect(page.get_by_role("heading")).to_have_text([NO_SHOW, "Quiz"])
        sees(page, "Your score")
        relay.folder.revoke_key(relay.key.code)
        sees(page, "This link is no longer in use")
        expect(page.locator(".notice")).to_have_count(0)
        page.reload()
        sees(page, "This link is no longer in use")


@pytest.mark.parametrize("path", ["/", "/WRONG"])
def test_a_mistyped_link_is_not_blamed_on_the_phones_signal(tmp_path, device, path):
    need("nats-server")
    with running_relay(tmp_path) as relay:
        page = device(relay.address + path)
        sees(page, "There is no show at this address")
        expect(page.locator(".notice")).to_have_count(0)
