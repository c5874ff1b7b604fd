"""Prepares a rehearsal that opens on one question, in a folder of its own and on a rig with no desks."""

import secrets
import time
from pathlib import Path

import tomlkit
from msgspec import structs

from showctl.content.shows.rig import load_rig
from showctl.content.shows.toml_file import TomlFile
from showctl.content.shows.unfinished import unfinished_game
from showctl.engine.lead_in import LeadIn
from showctl.engine.setup import Question
from showctl.errors import Unusable
from showctl.log.rows import to_row
from showctl.log.store import create_log
from showctl.protocol.commands import Refusal
from showctl.protocol.roles import PRODUCER

DESK_KEYS = ("desk", "osc", "trigger")
PLACE = ("round", "grade", "category", "value")


def prepare_rehearsal(show: Path, rig: Path, index: int, question: Question, slot: str, folder: Path) -> Path:
    """Writes a log and a rig into `folder`, and returns the log, which `showctl run` resumes. Raises `Unusable`."""
    plan = unfinished_game(show, index, with_questions=True)
    [game] = plan.games
    questions, question = _including(game.questions, question)
    plan = structs.replace(plan, games=(structs.replace(game, questions=questions),), rehearsal=True)
    try:
        lead_in = LeadIn(plan, question, slot, secrets.token_hex(8), time.time())
        lead_in.to_question(PRODUCER)
    except Refusal as refusal:
        raise Unusable(f"This question cannot be rehearsed by itself. {refusal}") from None
    (folder / "rig.toml").write_text(_without_desks(rig), encoding="utf-8")
    log = folder / "rehearsal.showlog"
    create_log(log, (to_row(record, lead_in.show.plan) for record in lead_in.records))
    return log


def _including(questions: tuple[Question, ...], wanted: Question) -> tuple[tuple[Question, ...], Question]:
    """The questions with the wanted one among them once. The sheet's reading of it has its media's hashes."""

    def likeness(question: Question) -> tuple[bool, ...]:
        media = question.media and Path(question.media.path).name, wanted.media and Path(wanted.media.path).name
        return (media[0] == media[1], *(getattr(question, key) == getattr(wanted, key) for key in PLACE))

    same = [each for each in questions if each.identity[:2] == wanted.identity[:2]]
    if not same:
        return (*questions, wanted), wanted
    found = max(same, key=likeness)
    return tuple(each for each in questions if each is found or each.identity != found.identity), found


def _without_desks(path: Path) -> str:
    """The rig's displays, buzzers, sound and phones. One that cannot be read gives the default rig."""
    try:
        rig = load_rig(path)
    except Unusable:
        return ""
    keys = {key: value for key, value in TomlFile(path).data.items() if key not in DESK_KEYS} if path.exists() else {}
    for key in ("certificate", "private_key"):
        if name := getattr(rig.web, key):
            keys["web"][key] = str(path.parent / name)
    return tomlkit.dumps(keys)
