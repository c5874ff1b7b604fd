"""Adds the folder of showctl.exe to the user's PATH, or takes it out. The installed Python runs this.

NSIS could do it, but it cuts a string off after 1,024 characters, and many a PATH is longer.
"""

import sys
from contextlib import suppress
from pathlib import Path


def changed_path(path: str, folder: str, wanted: bool) -> str:
    entries = [entry for entry in path.split(";") if entry.casefold() != folder.casefold()] if path else []
    return ";".join([*entries, folder] if wanted else entries)


if sys.platform == "win32" and __name__ == "__main__":
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        path, kind = "", winreg.REG_EXPAND_SZ
        with suppress(FileNotFoundError):
            path, kind = winreg.QueryValueEx(key, "Path")
        folder = str(Path(__file__).with_name("Scripts"))
        winreg.SetValueEx(key, "Path", 0, kind, changed_path(path, folder, sys.argv[1] == "add"))
