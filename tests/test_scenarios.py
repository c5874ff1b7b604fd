"""The rules by example, and eight televised games whose scores J! Archive publishes."""

import re

import pytest

from showctl.client.script import play_script
from showctl.log.reader import LogReader
from showctl.log.rows import to_row
from showctl.log.store import create_log
from tests.support import SCENARIOS, Game

NAMES = sorted(path.stem for path in SCENARIOS.glob("*.script"))


def script(name):
    return (SCENARIOS / f"{name}.script").read_text(encoding="utf-8")


def played(name):
    game = Game(SCENARIOS / f"{name}.toml")
    play_script(script(name), name, game)
    return game


@pytest.mark.parametrize("name", NAMES)
def test_scenario_passes_and_its_log_replays_to_the_same_state(name, tmp_path):
    game = played(name)
    create_log(tmp_path / "game.showlog", [to_row(record, game.show.plan) for record in game.records])
    assert LogReader(tmp_path / "game.showlog").show().play == game.show.play


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith("televised")])
def test_televised_game_gives_its_published_coryat_scores(name):
    show = played(name).show
    published = re.findall(r"([ABC]) (-?\d+)", script(name).splitlines()[-1])
    coryat = show.rules.statistics(show.game)["Coryat score"]
    assert {show.game.name(player): score for player, score in coryat.items()} == {n: int(s) for n, s in published}


def test_televised_game_reaches_its_scores_through_the_live_controller(live):
    show = live(show=SCENARIOS / "televised-0002.toml")
    show.play(script("televised-0002"))
    assert show.state().scores == {"A": 21800, "B": 0, "C": 19201}
