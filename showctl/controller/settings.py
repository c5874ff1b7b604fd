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
    demo: bool = False
    simulated_guests: int = 0
    autoplay: Literal["", "paced", "fast"] = ""
    restarted: bool = False
    primary_port: int | None = None
    primary_host: str | None = None
    """For a standby: the controller to follow."""
    replay_speed: float | None = None
    """Serve the log as it was recorded, and write nothing."""

    @property
    def show_path(self) -> Path | None:
        return Path(self.show_file) if self.show_file else None

    @property
    def log_path(self) -> Path:
        return Path(self.log_file)

    @property
    def rig_path(self) -> Path:
        return Path(self.rig_file)
