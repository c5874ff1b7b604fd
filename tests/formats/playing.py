"""Ways to ask a rehearsed game what happened."""

import tempfile
from pathlib import Path

import msgspec
import pytest

from showctl.content.shows.show import read_show
from showctl.engine.director import Origin
from showctl.engine.views import find_viewer
from showctl.log.report.journal import read_journal
from showctl.log.report.results import results_of
from showctl.log.report.tables import tables
from showctl.protocol.commands import Refusal
from tests.log.report.support import log_of
from tests.support import write_show


def give(game, line, role="producer"):
    game.send(line, Origin(role, find_viewer(game.show, role)))


def refusal(game, line, role="producer"):
    """Why the command was refused. It must have changed nothing."""
    before = game.show
    with pytest.raises(Refusal) as caught:
        give(game, line, role)
    assert game.show is before
    return str(caught.value)


def scores(game):
    return list(game.state().scores.values())


def offered(game, role="producer"):
    return {action.words[0] for action in game.view(role).actions if not action.disabled}


def action(game, verb, role="producer"):
    return next(each for each in game.view(role).actions if each.words[0] == verb)


def stage(game, role="audience"):
    return game.view(role).stage


def cells(game, role="audience"):
    return {cell.name: cell for group in stage(game, role).board.groups for cell in group.cells}


def answers(game, role="audience"):
    return {answer.name: answer for answer in stage(game, role).answers}


def sent(game, role):
    """Every byte that the role is sent."""
    return msgspec.json.encode(game.view(role)).decode()


def cues(game, script):
    """What the script fires, as `name` or `name Player`."""
    start = len(game.records)
    game.play(script)
    return [f"{cue.name} {cue.player}".strip() for record in game.records[start:] for cue in record.cues]


def report_rows(game, kind):
    with tempfile.TemporaryDirectory() as folder:
        return tables(results_of(read_journal(log_of(game, Path(folder)))))[kind]


def problems(level, **keys):
    """What `check` says of a show, as one text."""
    with tempfile.TemporaryDirectory() as folder:
        found = read_show(write_show(Path(folder), **keys)).problems
    return "\n".join(problem.message for problem in found if problem.level == level)
