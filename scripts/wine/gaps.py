"""Stand-ins for the parts of Windows that our libraries need in order to load, and that Wine 8 lacks."""

import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

RETURNS_ZERO = "kernel32.IsDebuggerPresent"
# Qt asks ICU only for text encodings other than its built-in ones, and we use none.
ICU_FUNCTIONS = """
    UCNV_FROM_U_CALLBACK_SUBSTITUTE UCNV_TO_U_CALLBACK_SUBSTITUTE ucnv_cbFromUWriteUChars ucnv_cbToUWriteUChars
    ucnv_close ucnv_countAvailable ucnv_fromUCountPending ucnv_fromUnicode ucnv_getAvailableName ucnv_getFromUCallBack
    ucnv_getMaxCharSize ucnv_getName ucnv_getStandardName ucnv_getToUCallBack ucnv_open ucnv_reset
    ucnv_setFromUCallBack ucnv_setToUCallBack ucnv_toUCountPending ucnv_toUnicode
"""
COLOUR_FUNCTIONS = "CloseColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile"
# Wine prefers its own libraries unless told otherwise. Python manages without `_wmi`, which calls a missing function.
LIBRARY_OVERRIDES = "ucrtbase,mscms,cfgmgr32=n,b;_wmi.pyd=d"


def fill_gaps(system_folder: Path) -> None:
    """Writes the stand-ins into a new prefix's `system32`, so that the programs under test stay as they are."""
    devices = _forwarded_functions(system_folder / "cfgmgr32.dll")
    libraries = {
        "bcryptprimitives": {"ProcessPrng": "advapi32.SystemFunction036"},  # For wheels written in Rust.
        "cfgmgr32": devices | {"CM_MapCrToWin32Err": RETURNS_ZERO},  # For pyserial.
        "icuuc": dict.fromkeys(ICU_FUNCTIONS.split(), RETURNS_ZERO),
        "mscms": dict.fromkeys(COLOUR_FUNCTIONS.split(), RETURNS_ZERO),  # For Qt's windows.
    }
    for name, functions in libraries.items():
        _write_forwarding_library(system_folder / f"{name}.dll", functions)


def mend_copying(packages: Path) -> None:
    """Keeps a Python's `shutil.copy2` from calling a function that Wine lacks. Only tests use it."""
    (packages / "wine_gaps.pth").write_text("import _winapi; del _winapi.CopyFile2\n", encoding="ascii")


def _forwarded_functions(library: Path) -> dict[str, str]:
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", library], text=True)
    return {name: target for target, name in re.findall(r"Forwarder RVA -- (\w+\.(\w+))", listing)}


def _write_forwarding_library(library: Path, functions: Mapping[str, str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        code, exports = Path(folder, "empty.o"), Path(folder, "exports.def")
        lines = ["EXPORTS", *(f"{name} = {target}" for name, target in functions.items())]
        exports.write_text("\n".join(lines) + "\n", encoding="ascii")
        subprocess.run(["x86_64-w64-mingw32-as", "-o", code], input=b"", check=True)
        subprocess.run(["x86_64-w64-mingw32-ld", "--dll", "--entry=0", "-o", library, code, exports], check=True)
