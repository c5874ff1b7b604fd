"""The host's cue cards, an answer key and a score sheet: enough to finish a show on paper."""

from pathlib import Path

from showctl.content.boards import sections
from showctl.content.files import write_bytes
from showctl.content.shows.show import arranged
from showctl.engine.setup import ShowPlan
from showctl.errors import Unusable

MAX_SPARES_PRINTED = 12


def write_cards(plan: ShowPlan, out: Path) -> Path | None:
    """Writes the page, and returns where a file that was in the way has been moved to."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Slow to import.

    if out.suffix.casefold() not in (".html", ".htm"):
        raise Unusable(f"{out} cannot hold the cards. End its name with .html, and print it from a browser.")
    games = [(state, sections(game, state)) for game, state in arranged(plan)]
    for section in (section for _, found in games for section in found if section.spare):
        del section.entries[MAX_SPARES_PRINTED:]
    pages = Environment(loader=PackageLoader("showctl.content"), autoescape=True, undefined=StrictUndefined)
    return write_bytes(out, pages.get_template("cards.html").render(title=plan.title, games=games).encode())
