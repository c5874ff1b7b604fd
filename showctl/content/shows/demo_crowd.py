"""A copy of a sample show with a crowd."""

import shutil
from pathlib import Path

import tomlkit

from showctl.content.shows.show import SHOW_NAME
from showctl.content.shows.template import with_join_slide

TABLES = 6
REAL_PHONES = 50


def sample_with_crowd(sample: Path, folder: Path, simulated_guests: int, *, join_slide: bool) -> Path:
    """Returns its show file. Every sample is copied, since they share questions."""
    shutil.copytree(sample.parent, folder / "shows", copy_function=shutil.copyfile)
    show = folder / "shows" / sample.name / SHOW_NAME
    document = tomlkit.parse(show.read_text(encoding="utf-8"))
    teams = [f"Table {number}" for number in range(1, TABLES + 1)]
    document["crowd"] = {"teams": teams, "limit": simulated_guests + REAL_PHONES}
    if join_slide:
        document["before"] = with_join_slide(document.get("before", []))
    show.write_text(document.as_string(), encoding="utf-8")
    return show
