import json
import re

from tests.support import showctl


def test_a_show_without_lan_has_loopback_links_and_a_revoked_one_changes(live):
    show = live(players=["Ana", "דנה"])
    links = json.loads(showctl("links", "--port", show.port, "--json").stdout)
    assert list(links) == ["host", "scorekeeper", "player:Ana", "player:דנה", "audience"]
    assert all(re.fullmatch(rf"http://127\.0\.0\.1:{show.port + 2}/\w{{10}}", link) for link in links.values())
    show.play("revoke Ana")
    printed = dict(map(str.split, showctl("links", "--port", show.port).stdout.splitlines()))
    assert printed["host"] == links["host"] and printed["player:Ana"] != links["player:Ana"]


def test_it_says_why_there_are_no_links(live, port):
    for tried, reason in ((port, "No show is running"), (live(rig="[web]\nenabled = false").port, "[web]")):
        result = showctl("links", "--port", tried)
        assert (result.returncode, result.stdout) == (2, "") and reason in result.stderr
