"""A copy of the rig that a show is running with, so that a slip in its file cannot prevent a restart."""

from contextlib import suppress

from showctl.client.keys import read_private, write_private
from showctl.content.shows.rig import Rig, load_rig
from showctl.controller.settings import Settings
from showctl.errors import Unusable


def open_rig(settings: Settings) -> tuple[Rig, str]:
    """The rig, and an alarm if it is not the one in the file."""
    try:
        rig = load_rig(settings.rig_path)
    except (Unusable, OSError) as error:
        if not settings.restarted:
            raise
        kept = read_private(_name(settings), dict[str, Rig]) or {}
        instead = "the rig as it was" if settings.rig_file in kept else "no rig"
        return kept.get(settings.rig_file, Rig()), f"The show goes on with {instead}. {error}"
    return rig, ""


def keep_rig(settings: Settings, rig: Rig) -> None:
    with suppress(OSError):
        write_private(_name(settings), {settings.rig_file: rig})


def _name(settings: Settings) -> str:
    return f"rig-{settings.port}.json"
