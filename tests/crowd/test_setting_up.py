"""A crowd from the command line, and go/no-go's word on the printed cards."""

from types import SimpleNamespace

import pytest

from showctl.cli import demo, new
from showctl.content.shows.rig import Rig
from showctl.controller.crowd.section import crowd_section
from showctl.controller.joining.adapters import Adapter
from showctl.controller.settings import Settings
from showctl.offline import check_show, load_show
from showctl.protocol.crowd_wire import CrowdRig
from tests.crowd.room import Room


def test_a_new_show_with_a_crowd_says_how_to_join(tmp_path):
    new.command(tmp_path, crowd=True)
    report = check_show(tmp_path)
    assert report.plan.crowd and not report.problems
    assert report.plan.games[0].before[:2] == ("welcome", "join")


@pytest.mark.parametrize(
    ("flags", "has_crowd", "guests"),
    [({}, True, 0), ({"auto": True}, False, 0), ({"format": "evening", "auto": True, "crowd": 9}, True, 9)],
)
def test_a_demo_gains_a_step_only_with_simulated_guests(flags, has_crowd, guests, monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(demo, "supervise", lambda settings, consoles: started.append(settings))
    monkeypatch.setattr(demo.tempfile, "tempdir", str(tmp_path))
    demo.command(headless=True, **flags)
    (settings,) = started
    plan = load_show(settings.show_path)
    assert (plan.crowd is not None, "join" in plan.games[0].before) == (has_crowd, bool(guests))
    assert (settings.simulated_guests, settings.lan) == (guests, False)


@pytest.mark.parametrize(("printed", "warns"), [("http://192.0.2.2:7473/QUIZ", False), ("http://192.0.2.9/QUIZ", True)])
def test_go_no_go_compares_the_link_with_the_cards(printed, warns):
    addresses = SimpleNamespace(
        link="http://192.0.2.2:7473/QUIZ", port=7473, adapter=Adapter("Wi-Fi", "192.0.2.2"), sharing_the_network=list
    )
    addresses.relay = None
    rig, settings = Rig(crowd=CrowdRig(printed=printed)), Settings(log_file="", rig_file="", lan=True)
    section = crowd_section(Room().show, [], addresses, rig, settings, "")
    assert any("table cards" in each for each in section.objections) == warns
