"""A Wine prefix: a Windows of one's own, with its own drive C, registry and processes."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from setup_environment import require_programs
from wine.gaps import LIBRARY_OVERRIDES, fill_gaps

DEBIAN_PACKAGES = {"wine": "wine wine64", "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64", "ip": "iproute2"}
# No debugger's dialog after a crash, no offer to download .NET or a browser, no entries in Linux's menus, and no sound.
SWITCHED_OFF = "winedbg.exe,mscoree,mshtml,winemenubuilder.exe,winealsa.drv,winepulse.drv=d"
# Wine would ask this driver about the disk at each look at a file, which doubles the time that Python takes to start.
SLOW_DRIVER = "mountmgr.sys=d"
PASSED_ON = ("DISPLAY", "XAUTHORITY", "HOME", "PATH")
# Wine keeps these variables from Windows programs, unless their names begin with WINE, which it then takes off.
RESERVED_NAME = re.compile(r"^(QT_.*|PATH|TEMP|TMP)$")


class Prefix:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.drive = self.folder / "drive_c"

    def windows_path(self, path: Path) -> PureWindowsPath:
        """Gives the name by which a Windows program knows a file: on C inside the prefix, and on Z elsewhere."""
        path = path.resolve()
        if path.is_relative_to(self.drive):
            return PureWindowsPath("C:/", path.relative_to(self.drive))
        return PureWindowsPath("Z:", path)

    def start(self, *command: object, env: Mapping[str, str] | None = None, **keywords: Any) -> subprocess.Popen[Any]:
        """Starts a Windows program, as `subprocess.Popen` does. SIGINT is its Ctrl-C.

        A `Path` in the command is given its Windows name, and `env` adds to a nearly empty environment.
        Python's output must go to a pipe or a terminal, since Wine gives it no valid handle for a file.
        """
        return subprocess.Popen(self._command(*command), env=self._environment(env), **keywords)

    def run(
        self, *command: object, env: Mapping[str, str] | None = None, **keywords: Any
    ) -> subprocess.CompletedProcess[Any]:
        """Is to `start` what `subprocess.run` is to `subprocess.Popen`."""
        return subprocess.run(self._command(*command), env=self._environment(env), **keywords)

    def _command(self, *words: object) -> list[str]:
        return ["wine", *(str(self.windows_path(word) if isinstance(word, Path) else word) for word in words)]

    def _environment(self, added: Mapping[str, str] | None = None) -> dict[str, str]:
        inherited = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        settings = {
            "LANG": "C.UTF-8",
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{LIBRARY_OVERRIDES};{SWITCHED_OFF};{SLOW_DRIVER}",
            "WINEPREFIX": str(self.folder),
        }
        renamed = {RESERVED_NAME.sub(r"WINE\g<0>", name): value for name, value in (added or {}).items()}
        return inherited | settings | renamed

    def _server(self, option: str) -> None:
        subprocess.run(["wineserver", option], env=self._environment(), stdout=subprocess.DEVNULL)


@contextmanager
def open_prefix(folder: Path) -> Iterator[Prefix]:
    """Starts the prefix in `folder`, making it if it is new, and ends all its programs when the block ends.

    Call `use_own_network` first, and set DISPLAY if the programs are to open windows.
    """
    require_programs(DEBIAN_PACKAGES)
    prefix = Prefix(folder)
    system_folder = prefix.drive / "windows" / "system32"
    folder.mkdir(parents=True, exist_ok=True)
    prefix._server("--persistent")
    try:
        # Wine's services start now. If a later program started them, they would hold its output open.
        quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        prefix.run("wineboot", env=None, check=True, **quietly)
        if not (system_folder / "icuuc.dll").exists():
            prefix.run("winecfg", "-v", "win10", env=None, check=True, **quietly)
            fill_gaps(system_folder)
        yield prefix
    finally:
        prefix._server("--kill")
        prefix._server("--wait")
