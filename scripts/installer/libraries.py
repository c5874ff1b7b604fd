"""Reads which DLLs a Windows program needs, and finds those that are neither bundled nor a part of Windows."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

# In every edition of Windows 10 from 1809, though the N editions need Microsoft's Media Feature Pack for mf*.
# The C++ runtime (vcruntime, msvcp) is not here, since a new Windows does not have it.
WINDOWS_LIBRARIES = """
    advapi32 authz avicap32 avrt bcrypt bcryptprimitives cfgmgr32 comdlg32 crypt32 d2d1 d3d9 d3d11 d3d12 dnsapi dwmapi
    dwrite dxgi dxva2 evr gdi32 icuuc imm32 iphlpapi kernel32 mf mfplat mfreadwrite mpr mscms msvcrt ncrypt netapi32
    ntdll ole32 oleaut32 pdh powrprof propsys psapi rpcrt4 secur32 setupapi shell32 shlwapi uiautomationcore user32
    userenv uxtheme version winhttp winmm ws2_32 wtsapi32
"""


def binaries(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.suffix.lower() in (".dll", ".exe", ".pyd")]


def imports(binary: Path) -> set[str]:
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", binary])
    return {name.decode().lower() for name in re.findall(rb"DLL Name: (\S+)", listing)}


def with_dependencies(wanted: Iterable[Path], folder: Path) -> set[Path]:
    """Gives the `wanted` binaries, and all the DLLs in `folder` that they need."""
    offered = _by_name(folder)
    found = set(waiting := list(wanted))
    while waiting:
        more = {offered[name] for name in imports(waiting.pop()) & offered.keys()} - found
        found |= more
        waiting += more
    return found


def missing_imports(program: Path) -> list[str]:
    """Describes each import that Windows would not find, looking only where it would look."""
    packages = program / "Lib" / "site-packages"
    system = {f"{name}.dll" for name in WINDOWS_LIBRARIES.split()}
    missing = []
    for binary in sorted(binaries(program)):
        folders = [program, binary.parent]
        if binary.is_relative_to(packages):
            # A wheel adds its own folders to the search as it is imported.
            package = binary.relative_to(packages).parts[0]
            folders += [packages / package, packages / f"{package}.libs"]
            folders += [packages / "shiboken6"] if package == "PySide6" else []
        absent = imports(binary) - system - {name for folder in folders for name in _by_name(folder)}
        missing += [
            f"{binary.relative_to(program)} needs {name}"
            for name in sorted(absent)
            if not name.startswith("api-ms-win-")
        ]
    return missing


def _by_name(folder: Path) -> dict[str, Path]:
    return {path.name.lower(): path for path in folder.glob("*.dll")}
