"""The rig that a show is running with. A private copy is kept, so that a slip in its file cannot prevent a restart."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from tomlkit import TOMLDocument

from showctl.client.keys import read_private, write_private
from showctl.content.shows.rig import Rig, load_rig, rewrite_rig
from showctl.controller.settings import Settings
from showctl.errors import Unusable


class RigFile:
    def __init__(self, settings: Settings, rig: Rig) -> None:
        self.path, self.rig = settings.rig_path, rig
        self._settings = settings
        self._writing = asyncio.Lock()

    async def rewrite(self, edit: Callable[[TOMLDocument], None]) -> None:
        """Edits the file, and reads it again. Raises `Unusable` if it cannot be saved."""
        async with self._writing:
            self.rig = await asyncio.to_thread(rewrite_rig, self.path, edit)
            await asyncio.to_thread(self.keep_copy)

    def keep_copy(self) -> None:
        with suppress(OSError):
            write_private(_copy_name(self._settings), {self._settings.rig_file: self.rig})


def open_rig(settings: Settings) -> tuple[RigFile, str]:
    """The rig, and an alarm if it is not the one in the file."""
    try:
        return RigFile(settings, load_rig(settings.rig_path)), ""
    except (Unusable, OSError) as error:
        if not settings.restarted:
            raise
        kept = read_private(_copy_name(settings), dict[str, Rig]) or {}
        instead = "the rig as it was" if settings.rig_file in kept else "no rig"
        return RigFile(settings, kept.get(settings.rig_file, Rig())), f"The show goes on with {instead}. {error}"


def _copy_name(settings: Settings) -> str:
    return f"rig-{settings.port}.json"
