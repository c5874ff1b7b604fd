"""How a show with a crowd is started, rehearsed and checked."""

import json
from ipaddress import IPv4Network
from random import Random

import msgspec
import pytest

from harness import running, running_parts
from showctl.client import connect
from showctl.content.shows.rig import Rig
from showctl.content.shows.show import load_show
from showctl.controller.crowd.addresses import sharing
from showctl.engine.crowd.scoring import standings
from showctl.engine.crowd.simulation import CrowdRehearsal
from tests.marks import needs_posix
from tests.support import PATIENCE, eventually, showctl, write_show

DESK = {"name": "lights", "host": "10.1.0.9"}


@needs_posix("a limit on open files")
def test_a_rehearsal_seats_more_guests_than_the_first_limit_on_open_files_at_the_rigs_address(tmp_path, port):
    show = write_show(tmp_path, crowd={"teams": [{"name": "Red", "code": "77"}]})
    (tmp_path / "rig.toml").write_text(f'[web]\nenabled = false\n[crowd]\nport = {port + 9}\ncode = "quiz"\n')
    few_files = ("sh", "-c", 'ulimit -S -n 100; exec "$@"', "sh")
    arguments = ("run", show, "--headless", "--rehearsal", "--crowd", 120, "--port", port)
    with running(*arguments, prefix=few_files) as run, connect(port=port, timeout=PATIENCE) as crew:
        eventually(lambda: crew.state().crowd.joined == 120)
        assert "consoles.crowd" in dict(running_parts(run))
        assert json.loads(showctl("links", "--json", "--port", port).stdout) == {
            "crowd": f"http://127.0.0.1:{port + 9}/quiz"
        }


@pytest.mark.parametrize("format", ["jeopardy", "fifth-grader"])
def test_simulated_guests_play_to_the_end(tmp_path, format):
    rehearsal = CrowdRehearsal(load_show(write_show(tmp_path, format, crowd={"teams": ["Red", "Blue"]})), 20)
    rehearsal.simulate(Random(1))
    table = standings(rehearsal.show)
    assert table.team_sizes.tolist() == [0, 10, 10] and len(set(table.scores.tolist())) > 3


@pytest.mark.parametrize(
    ("rig", "crew_address", "shared"),
    [
        ({}, "10.1.0.2", ["the crew’s pages"]),
        ({"osc": {"listen": "0.0.0.0:9000"}}, "10.2.0.2", []),
        ({"osc": {"listen": "10.2.0.2:9000", "allow": ["10.0.0.0/8"]}}, "10.2.0.2", []),
        ({"osc": {"listen": "0.0.0.0:9000", "allow": ["10.0.0.0/8"]}}, "10.2.0.2", ["OSC input"]),
        ({"desk": [DESK], "web": {"enabled": False}}, "10.1.0.2", ["the desk 'lights'"]),
    ],
)
def test_go_no_go_knows_what_shares_the_guests_network(rig, crew_address, shared):
    assert list(sharing(IPv4Network("10.1.0.0/16"), msgspec.convert(rig, Rig), crew_address)) == shared
