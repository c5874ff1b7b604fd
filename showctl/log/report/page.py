"""The report as one page that needs no other file."""

from base64 import b64encode
from importlib.resources import files
from itertools import groupby

from showctl.content.pages import environment
from showctl.log.report import chart
from showctl.log.report.clues import WITHHELD_REMARK
from showctl.log.report.results import Results, time_of_day
from showctl.protocol.views import money

COLOURS = (
    "#1d5fd1", "#d9480f", "#0b8a5c", "#9c36b5", "#a87900", "#0c8599",
    "#d6336c", "#5c7c0a", "#4c4fd6", "#8a5a3c", "#495057", "#b02020",
)  # fmt: skip


def _clock(wall: float, pattern: str = "%H:%M:%S") -> str:
    return time_of_day(wall).strftime(pattern)


def as_page(results: Results) -> bytes:
    currency = results.plan.theme.currency
    players = list(dict.fromkeys(player for game in results.games for player in game.state.competitors))
    pages = environment("showctl.log.report", results.names)
    pages.filters |= {
        "money": lambda amount: money(currency, amount),
        "clock": _clock,
        "colour": lambda player: COLOURS[players.index(player) % len(COLOURS)] if player in players else "#868e96",
        "ms": lambda span: "–" if span is None else f"{span:,.0f} ms",
        "by_round": lambda clues: groupby(clues, lambda clue: clue.round),
    }
    typeface = files("fontpkg_barlow_condensed").joinpath("files/BarlowCondensed-SemiBold.ttf").read_bytes()
    page = pages.get_template("report.html", globals={"withheld_remark": WITHHELD_REMARK})
    return page.render(results=results, chart=chart, typeface=b64encode(typeface).decode()).encode()
