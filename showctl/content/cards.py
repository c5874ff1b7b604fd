"""The host's cue cards, an answer key and a score sheet: enough to finish a show on paper."""

from pathlib import Path

from showctl.content.files import write_bytes
from showctl.content.printed_games import printed_games
from showctl.engine.setup import ShowPlan
from showctl.engine.show import Show
from showctl.errors import Unusable


def write_cards(plan: ShowPlan, out: Path, run: Show | None = None) -> list[str]:
    """Writes the page, for a `run` that has begun if there is one. Returns what its reader should be told."""
    from showctl.content.pages import environment  # Jinja is slow to import.

    if out.suffix.casefold() not in (".html", ".htm"):
        raise Unusable(f"{out} cannot hold the cards. End its name with .html, and print it from a browser.")
    games = list(printed_games(plan, run))
    names = {player.name for game in games for player in game.state.players}
    names |= {entry.question.category or "" for game in games for each in game.sections for entry in each.entries}
    page = environment("showctl.content", names).get_template("cards.html")
    evening = len(plan.games) > 1
    old = write_bytes(out, page.render(title=plan.title, games=games, evening=evening).encode())
    notices = [f"{game.title}: {text}" if evening else text for game in games for text in game.unknown]
    return [*notices, f"The earlier cards are now {old}."] if old else notices
