"""The manual's example format and the released one, installed as the page says, on the unchanged product."""

import json
import os
import re
import shutil
import sys
import tomllib
from pathlib import Path
from typing import get_type_hints

import pytest
from PySide6.QtCore import QSize

from graphics.canvas import Canvas
from showctl import formats
from showctl.engine.registry import find_format, format_names
from showctl.protocol.outputs import OutputSettings
from tests.consoles.crew import deft, seat
from tests.formats.random_play import assert_blind, outsiders, wander, with_other_questions
from tests.log.report.support import check_against_audit, log_of, results_of_log, rows_of_log
from tests.support import Game, showctl, write_show

__all__ = ["deft", "seat"]
DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "buzz_in.py"
RELEASED = Path(__file__).parents[1] / "released" / "1-format" / "buzz_in.py"
PAGE = (DOCS / "formats.md").read_text(encoding="utf-8")
SHEET = "question,answer\nWhich river runs through Cairo?,The Nile\nWhich metal is Fe?,Iron\n"


@pytest.fixture(params=[EXAMPLE, RELEASED], ids=["example", "released"])
def installed(request, tmp_path, monkeypatch):
    """What `pip install` leaves, for this process and those that it starts."""
    project = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])["project"]
    ((name, target),) = project["entry-points"]["showctl.formats"].items()
    info = tmp_path / "site" / "buzz_in-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[showctl.formats]\n{name} = {target}\n")
    shutil.copy(request.param, info.parent)
    monkeypatch.setenv("PYTHONPATH", str(info.parent), prepend=os.pathsep)
    monkeypatch.syspath_prepend(info.parent)
    format_names.cache_clear()
    yield
    sys.modules.pop("buzz_in", None)
    find_format.cache_clear()
    format_names.cache_clear()


def test_example_is_short_and_imports_only_the_public_names():
    source = EXAMPLE.read_text(encoding="utf-8")
    assert len(source.splitlines()) < 135
    assert set(re.findall(r"^from (showctl\S*) import", source, re.MULTILINE)) == {"showctl", "showctl.formats"}


def test_page_names_everything_that_is_public():
    engine_only = ("verbs", "declaration", "is_open_to", "is_complete")
    names = (*dir(formats.Format), *get_type_hints(formats.Format))
    members = [name for name in names if name[0] != "_" and name not in engine_only]
    assert [name for name in (*formats.__all__, *members) if not re.search(rf"`{name}\b", PAGE)] == []


@pytest.mark.parametrize("name", ["jeopardy", "fifth-grader"])
def test_each_games_page_names_its_options_commands_cues_and_phases(name):
    rules, page = find_format(name), (DOCS / f"{name}.md").read_text(encoding="utf-8")
    words = (*rules.presets["home"].__struct_fields__, *rules.verbs, *rules.looks, *rules.stings, *rules.phases)
    assert [word for word in words if not re.search(rf"`{word}[` ]", page)] == []


def test_new_show_is_rehearsed_to_the_end_and_replays(installed, tmp_path):
    assert "buzz-in" in format_names()
    assert showctl("new", tmp_path / "pub", "--format", "buzz-in").returncode == 0
    assert Game(tmp_path / "pub").play("next; arm; buzz Ana; right").state().scores["Ana"] == 10
    show, log = write_show(tmp_path, "buzz-in", SHEET), tmp_path / "pub.showlog"
    played = json.loads(showctl("rehearse", show, "--log", log, "--json").stdout)
    assert played["over"]
    assert json.loads(showctl("replay", log, "--json").stdout) == played


def test_random_play_with_undo(installed):
    def keeps_secrets(show):
        game = show.game
        answered = game.played if game.phase == "closed" else ()
        for viewer in () if show.play.parked else outsiders(show):
            assert_blind(show, viewer, with_other_questions(game, game.played, answered))

    games = {seed: Game(format="buzz-in", questions=SHEET) for seed in range(4)}
    phases = set().union(*(wander(game, seed, 60, keeps_secrets) for seed, game in games.items()))
    assert phases == set(find_format("buzz-in").phases)


def test_example_plays_live_on_the_consoles_and_the_picture(installed, live, seat, deft):
    show = live(format="buzz-in", questions=SHEET, options={"points": 25})
    host, keeper, audience = seat("host", show), seat("scorekeeper", show), show.client("audience")
    canvas, frames = Canvas(OutputSettings(), QSize(480, 270)), []

    def photograph():
        view = audience.wait_for(lambda view: view.seq >= max(host.view.seq, keeper.view.seq))
        canvas.picture.show(view, view.time)
        canvas.picture.settle()
        frames.append(canvas.draw().copy())
        return view.stage

    host.click("Go on")
    assert (photograph().card.response, host.view.stage.card.response) == ("", "The Nile")
    host.click("Arm")
    keeper.click("Buzz in", keeper.tile("Ben"))
    photograph()
    keeper.click("Wrong")
    keeper.click("Buzz in", keeper.tile("Cy"))
    host.click("Right")
    assert photograph().card.response == "The Nile"
    give_up = next(
        action.label
        for action in Game(format="buzz-in", questions=SHEET).play("next").view().actions
        if action.key == "P"
    )
    for label in ("Go on", give_up, "Go on"):
        host.click(label)
    assert photograph().banner.title == "Cy"
    assert host.scores == {"Ana": 0, "Ben": 0, "Cy": 25}
    assert all(frames.count(frame) == 1 for frame in frames)


def test_example_has_results_for_the_client(installed, tmp_path):
    script = "until arm; arm; buzz Ana; wrong; buzz Ben; right; until arm; arm; buzz Ben; right; next"
    log = log_of(Game(format="buzz-in", questions=SHEET).play(script), tmp_path)
    check_against_audit(results := results_of_log(log), rows_of_log(log, tmp_path))
    (game,) = results.games
    assert (game.headline, len(game.moments)) == ("Ben", 3) and "Ben took the lead on question 1" in game.story[0]
    assert [(each.response, each.outcome) for each in game.hardest] == [("The Nile", "1 of 2 right")]
