"""How a controller is started."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from showctl.protocol.base import DEFAULT_PORT


class Settings(Struct, frozen=True, kw_only=True):
    log_file: str
    rig_file: str
    show_file: str = ""
    port: int = DEFAULT_PORT
    lan: bool = False
    fresh: bool = False
    keep_ended: bool = True
    """Resume the log even if its show has ended."""
    rehearsal: bool = False
    autoplay: Literal["", "paced", "fast"] = ""
    restarted: bool = False

    @property
    def log_path(self) -> Path:
        return Path(self.log_file)

    @property
    def rig_path(self) -> Path:
        return Path(self.rig_file)
