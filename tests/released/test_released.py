"""Files as each released version stored them. They are never regenerated: a new version gets a new folder."""

import json
import shutil
import tomllib
from pathlib import Path

import msgspec
import pytest

from showctl.content.shows.rig import load_rig
from showctl.content.shows.show import load_show
from showctl.engine.views import Views
from showctl.log.reader import LogReader
from showctl.log.report.writing import write_report
from showctl.log.rows import VERSION
from showctl.protocol.roles import AUDIENCE, PRODUCER
from tests.log.report.support import rows_of_log

HERE = Path(__file__).parent
FOLDERS = [HERE / str(version) for version in range(1, VERSION + 1)]
LOGS = [log for folder in FOLDERS for log in sorted(folder.glob("*.showlog"))]


def holds(read, written):
    """Whether everything that was written is in what was read, which may have more."""
    if isinstance(written, dict):
        return all(holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


@pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}/{log.stem}")
def test_a_released_log_opens_whole_with_its_results(log):
    reader = LogReader(log)
    for _, show in reader.shows():
        views = Views(show)
        assert views.view(PRODUCER).seq == views.view(AUDIENCE).seq == show.seq
    expected = json.loads((log.parent / "results.json").read_text(encoding="utf-8"))[log.stem]
    assert not reader.damage and holds(msgspec.to_builtins(views.summary()), expected)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_released_log_can_be_resumed_and_undone(folder, live):
    show = live()
    show.stop()
    shutil.copy(folder / "corrections.showlog", show.log)
    assert show.start().play("undo; undo").state().scores == {"Ana": 1000, "Ben": 0, "Cy": 2000}


@pytest.mark.parametrize("name", ["slides-and-crowd", "crowd-corrections"])
def test_a_released_crowd_keeps_its_points(name, tmp_path):
    guests = rows_of_log(HERE / "2" / f"{name}.showlog", tmp_path)("guest", "name", "team", "score", "rank")
    assert guests == list(map(tuple, json.loads((HERE / "2" / "guests.json").read_text(encoding="utf-8"))[name]))


def test_a_show_of_version_1_is_read_whole():
    heat, final = load_show(HERE / "1" / "show.toml").games
    assert (len(heat.questions), heat.options["final_seconds"]) == (5, 20)
    assert (len(final.questions), final.advance, final.carry_scores) == (24, (1,), True)


def test_a_show_of_version_2_gives_the_evening_that_it_gave_then():
    now, then = load_show(HERE / "2" / "show.toml"), LogReader(HERE / "2" / "slides-and-crowd.showlog").show().plan
    assert (now.crowd, now.ending, now.theme.currency) == (then.crowd, "both", "{amount} pts")
    assert [(name, each.title, each.text) for name, each in now.slides.items()] == [
        (name, each.title, each.text) for name, each in then.slides.items()
    ]
    for game, played in zip(now.games, then.games, strict=True):
        assert holds(game.options, played.options)
        assert [(each.id, each.accept, each.reject) for each in game.questions] == [
            (each.id, each.accept, each.reject) for each in played.questions
        ]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_released_rig_is_read_whole(folder):
    written = tomllib.loads((folder / "rig.toml").read_text(encoding="utf-8"))
    assert holds(msgspec.to_builtins(load_rig(folder / "rig.toml")), written)


@pytest.mark.parametrize(
    ("name", "standings"),
    [
        ("late-player", [("Ana", 1200), ("Dee", 1005), ("Ben", 1000), ("Cy", 1000)]),
        ("undo-across-games", [("Ana", 1000), ("Ben", 1000), ("Cy", 1000), ("Dee", 1000)]),
        ("old-names", [("Ben", 0), ("Ana", 0)]),
        ("shared-name", [("Cy (2)", 1002), ("Cy", 1001)]),
        ("renamed-to-a-later-name", [("Ana", 1002), ("Cy", 1001)]),
        ("second-person", [("Ana", 1001), ("Cy", 1000)]),
    ],
)
def test_a_log_in_which_version_1_lost_or_doubled_somebody_opens_and_reports(name, standings, tmp_path):
    log = HERE / "1-faults" / f"{name}.showlog"
    for _, show in LogReader(log).shows():
        views = Views(show)
        assert views.view(PRODUCER).seq == views.view(AUDIENCE).seq == views.summary().seq
    write_report(log, tmp_path / "report.html")
    rows = rows_of_log(log, tmp_path)
    assert [row[1:] for row in rows("standing", "game", "player", "score") if row[0] == show.play.number] == standings
    assert len(rows("overall", "player")) == len(set(rows("overall", "player")))


def test_a_spoiled_clue_that_version_1_aired_is_reported_as_aired(tmp_path):
    assert ("Clue 1-A1",) in rows_of_log(HERE / "1-faults" / "swap.showlog", tmp_path)("clue", "clue")


def test_the_set_up_in_a_log_of_version_1_is_known():
    setup = LogReader(HERE / "1-faults" / "set-up.showlog").show().evening.setup
    assert (setup.is_muted("other"), setup.is_muted("main desk"), setup.triggers_on) == (True, False, False)
    assert setup.buzzer_devices[0].buttons == ("Q", "2", "3")
