import sqlite3
import stat
from contextlib import closing

import pytest

from showctl.client import Refusal
from showctl.client.connection import ControllerConnection
from showctl.client.keys import local_credentials, private_path
from showctl.controller.joining.adapters import Adapter, ranked
from showctl.protocol.joining import UNKNOWN_LINK
from showctl.protocol.messages import Hello
from tests.consoles.web.venue import SECTION, find_row, token
from tests.marks import WINDOWS
from tests.support import eventually


@pytest.fixture
def relay():
    """Says hello as the gateway does for a browser, and waits for the answer."""
    links = []

    def hello(show, link, device="first", key="gateway", role="audience"):
        links.append(
            each := ControllerConnection(Hello(role, "web", link, device), lambda: local_credentials(key, show.port))
        )
        eventually(lambda: each.live or each.rejection)
        return each

    yield hello
    for link in links:
        link.close()


def link_of(crew, label):
    return token(eventually(lambda: find_row(crew, label)))


def test_only_the_gateways_key_carries_a_link_and_it_has_no_rights_of_its_own(live, relay):
    show = live(lan=True)
    link = link_of(show.listen(), "Host")
    assert relay(show, link, role="producer").view.role == "host"
    assert relay(show, link, key="audience").rejection
    for role in ("host", "player:Ana", "producer"):
        assert relay(show, "", role=role).rejection
    gateway = relay(show, "", role="gateway")
    assert gateway.view.crew is None and gateway.view.actions == ()
    assert gateway.submit(["next"]).result().refusal


def test_one_device_has_a_seat_until_the_crew_approve_another(live, relay):
    show = live(lan=True)
    crew = show.listen("scorekeeper")
    link = link_of(crew, "Ben")
    first, second, third = (relay(show, link, device) for device in ("first", "second", "third"))
    assert first.view.player == 2 and second.view is None
    eventually(lambda: "Ben’s seat" in crew.sections[SECTION].notice)
    with pytest.raises(Refusal, match="Add the device"):
        show.producer.send("approve Ben")
    show.play(f"decline 2 {third.rejection[-4:-1]}; approve ben")
    eventually(lambda: second.live and first.rejection and "kept this seat" in third.rejection)
    assert relay(show, link, "second").live
    show.kill()
    show.start()
    assert "moved this seat" in relay(show, link, "first").rejection
    assert "kept this seat" in relay(show, link, "third").rejection
    show.play("refuse approve Ben")
    assert "may not" in show.listen("host").link.submit(["revoke", "Ben"]).result().refusal


def test_a_revoked_link_is_dead_at_once_and_its_successor_is_free(live, relay):
    show = live(lan=True)
    crew = show.listen()
    old = link_of(crew, "Ana")
    phone = relay(show, old)
    show.play("lock; revoke player:Ana; refuse revoke Nobody")
    eventually(lambda: phone.rejection == UNKNOWN_LINK and link_of(crew, "Ana") != old)
    assert relay(show, link_of(crew, "Ana"), "second").view.player == 1


def test_links_outlive_a_restart_stay_out_of_the_log_and_belong_to_one_show(live, relay):
    show = live(lan=True)
    link = link_of(show.listen(), "Ana")
    relay(show, link, "DEVICE-SECRET")
    show.play("revoke Ben").kill()
    show.start()
    assert "Another device" in relay(show, link, "second").rejection
    assert relay(show, link, "DEVICE-SECRET").live
    show.stop()
    with closing(sqlite3.connect(show.log)) as log:
        everything = "".join(log.iterdump())
    assert "revoke Ben" in everything and link not in everything and "DEVICE-SECRET" not in everything
    (kept,) = private_path("").glob(f"admissions-{show.port}-*")
    assert WINDOWS or stat.S_IMODE(kept.stat().st_mode) == 0o600
    show.start(fresh=True)
    assert relay(show, link, "DEVICE-SECRET").rejection == UNKNOWN_LINK


def test_a_link_follows_its_player_through_a_rename_and_into_a_later_game(live, relay):
    games = [{"players": ["Ana", "Ben"]}, {"format": "jeopardy", "players": ["Dee", "Ben"]}]
    show = live(lan=True, game=games)
    crew = show.listen()
    ben, dee = relay(show, link_of(crew, "Ben")), relay(show, link_of(crew, "Dee"))
    show.play("rename Ana Host; add-player Eve")
    eve = relay(show, link_of(crew, "Eve"))
    assert [row.name for row in eve.view.stage.scores if row.player == eve.view.player] == ["Eve"]
    assert dee.view.actions == ()
    show.play("until pick; end-game; next; next")
    eventually(lambda: ben.view.game == dee.view.game == 2)
    assert [row.player for row in ben.view.stage.scores] == [dee.view.player, ben.view.player]


def test_the_crew_see_each_device_and_the_host_sees_no_higher_link(live, relay):
    show = live(lan=True)
    host = show.listen("host")
    assert "hotspot" in eventually(lambda: host.sections.get(SECTION)).help
    assert find_row(host, "Scorekeeper").link == ""
    phone = relay(show, link_of(host, "Cy"))
    eventually(lambda: "ms delay" in find_row(host, "Cy").detail)
    eventually(lambda: "hotspot" not in host.sections[SECTION].help)
    phone.close()
    eventually(lambda: find_row(host, "Cy").detail.startswith("Last heard"))
    assert "Cy’s device is not connected." in host.sections[SECTION].objections


def test_the_terminal_shows_a_code_and_a_link_for_the_host_and_each_seat(live):
    show = live(lan=True, rig='[web]\nhostname = "quiz.test"')
    printed = ""
    while "Overlay:" not in printed:
        printed += show.process.stdout.readline().decode()
    crew = show.listen()
    for label in ("Host", "Ana", "Ben", "Cy"):
        assert f"http://quiz.test:{show.port + 2}/{link_of(crew, label)}" in printed
    assert "█" in printed


def test_without_lan_only_the_audiences_link_is_listed_until_somebody_joins(live, relay):
    show = live()
    crew = show.listen()
    section = eventually(lambda: crew.sections.get(SECTION))
    assert [row.label for row in section.rows] == ["Overlay", "Scores as JSON"]
    assert "Phones under Setup" in section.help and section.rows[0].link.startswith("http://127.0.0.1:")
    link = section.links["player:Ana"].rpartition("/")[2]
    relay(show, link), relay(show, link, "second")
    approve, decline = eventually(lambda: find_row(crew, "Device")).actions
    assert (approve.tone, decline.tone) == ("right", "wrong")


def test_the_chosen_network_is_kept_in_the_rig(live):
    show = live(lan=True, rig='# Mine\n[web]\nadapter = "Unplugged"\n')
    crew = show.listen()
    network = eventually(lambda: find_row(crew, "Network"))
    show.play("refuse adapter Nonsense")
    if not network.actions:
        pytest.skip("this machine is on no network")
    assert "Unplugged is not connected" in network.detail
    (address,) = network.actions[0].inputs[0].choices[-1].words
    show.play(f"lock; refuse adapter {address}; unlock; adapter {address}")
    eventually(lambda: "Unplugged" not in find_row(crew, "Network").detail)
    assert f"//{address}:" in find_row(crew, "Host").link
    assert show.rig.read_text().startswith("# Mine") and "Unplugged" not in show.rig.read_text()


def test_wifi_is_preferred_to_cables_and_both_to_virtual_networks():
    best_first = [
        Adapter("Intel(R) Wi-Fi 6", "192.168.1.20"),
        Adapter("eth0", "10.101.0.5"),
        Adapter("docker0", "172.17.0.1"),
        Adapter("en5", "169.254.3.3"),
    ]
    assert ranked([Adapter("lo", "127.0.0.1"), *reversed(best_first)]) == best_first
