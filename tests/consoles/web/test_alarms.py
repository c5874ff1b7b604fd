"""Alarms and outages, on the host's tablet."""

from playwright.sync_api import expect

from showctl.protocol.parts import PartAlive, PartName
from tests.consoles.web.venue import TABLET
from tests.controller.test_faults import FAULTY
from tests.controller.test_thawing import rules
from tests.support import install_format


def test_the_newest_of_many_alarms_is_in_sight(venue, device, tmp_path, monkeypatch):
    install_format(tmp_path, monkeypatch, FAULTY)
    venue = venue(format="faulty")
    host = device(venue.url("Host"), TABLET)
    venue.show.play("until pick;" + ";".join(f"refuse end-round {number}" for number in range(8)))
    expect(host.locator(".alarm")).to_have_count(8)
    # This alarm is in a later section than the others.
    (reader := venue.show.listen("buzzers").link).post(PartAlive(PartName("buzzers"), stalled_seconds=9))
    newest = host.locator(".alarm").first
    expect(newest).to_contain_text("Alarm 1 of 9The buzzer reader is not responding.")
    expect(newest).to_be_in_viewport(ratio=1)
    reader.close()
    expect(host.locator(".alarm")).to_have_count(8)


def test_a_page_with_no_link_does_not_say_that_the_buzzers_are_open(venue, device, proxy):
    venue = venue(**rules(600))
    network = proxy(venue.port)
    host = device(venue.url("Host", network), TABLET)
    venue.show.play("until pick; pick A1; arm")
    expect(host.locator(".prompt")).to_contain_text("The buzzers are open.")
    network.flowing.clear()
    expect(host.locator(".outage")).to_be_visible()
    expect(host.locator(".prompt")).not_to_contain_text("open")
    expect(host.locator(".timer")).to_have_count(0)
    network.flowing.set()
    expect(host.locator(".prompt")).to_contain_text("The buzzers are open.")
    expect(host.locator(".timer")).to_be_visible()
