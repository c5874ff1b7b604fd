"""Shows that have been played, and a library to look in."""

from datetime import datetime

from msgspec import structs

from showctl.content.shows.show import load_show
from showctl.engine.rehearsal import Rehearsal
from showctl.library.index import open_index
from showctl.library.sources import ReadAs, Sources
from showctl.library.updating import survey, update
from showctl.log.rows import to_row
from showctl.log.store import create_log
from tests.support import Game, write_show

SHEET = """round,category,clue,response
1,Rivers,The longest in Africa,What is the Nile?
1,Rivers,The widest of all,Amazon
1,Rivers,It flows through Besançon,Doubs
final,Maps,A book of rivers and roads,Atlas
spare,Rivers,It flows through Rome,Tiber
"""
OPTIONS = {"values": [[200, 400, 600]], "daily_doubles": [0], "first_pick": "first-seat"}
NILE_WON = "until pick; pick A1; arm; buzz Ana; wrong; buzz Ben; right"


def rivers(folder, title="Friday quiz", questions=SHEET):
    return write_show(folder, questions=questions, title=title, rules="tv", options=OPTIONS)


def air(show, script, name="show", day=3, run=None, rehearsal=False, sender="producer"):
    """Writes the log that a crew would leave on that day of March 2026."""
    plan, game = structs.replace(load_show(show), rehearsal=rehearsal), Game(show)
    Rehearsal.__init__(game, plan, run or f"{show}/{name}", datetime(2026, 3, day, 20).timestamp())
    records = (structs.replace(record, sender=sender) for record in game.play(script).records)
    create_log(log := show.with_name(f"{name}.showlog"), [to_row(record, plan) for record in records])
    return log


def updated(*shows, banks=(), **others):
    Sources(shows=set(map(str, shows)), banks={str(bank): ReadAs() for bank in banks}, **others).save()
    update()
    return survey()


def search(text, limit=50, without=()):
    with open_index() as index:
        return index.search(text, [file for file in index.files() if file.kind != "log"], limit, without)


def responses(text, **keys):
    return [hit.question.response for hit in search(text, **keys)]
