"""Removes what showctl does not use from a fetched Python and its wheels."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from installer.libraries import binaries, with_dependencies

OUR_PACKAGES = ("showctl", "consoles", "graphics")
# Windows has the universal C runtime. The other files of conda's folders are for compilers and for Tk.
KEPT_AT_TOP = ("DLLs", "Lib", "python*.exe", "python3*.dll", "zlib.dll", "vcruntime140*.dll", "msvcp140*.dll")
UNUSED = (
    *(f"DLLs/{name}" for name in ("*test*", "xx*", "_tkinter.pyd", "_msi.pyd", "*.ico")),
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "msilib", "test", "tkinter", "turtle*", "venv")),
    "Lib/site-packages/bin",
    "Lib/site-packages/.lock",
    # The fonts ask for this helper, but we read their files ourselves.
    "Lib/site-packages/fontpkg",
    "Lib/site-packages/numpy/**/tests",
    "Lib/site-packages/sdl2/test",
    "Lib/site-packages/sdl2/examples",
    # It names the folder where the installer was built.
    "Lib/site-packages/*/direct_url.json",
    "Lib/site-packages/*/uv_*.json",
    "**/__pycache__",
    "**/*.lib",
    "**/*.pyi",
)
# Qt's modules import these from C++, where no search of our source finds them.
INDIRECT_QT_MODULES = ("QtNetwork", "QtOpenGL")
INDIRECT_QML_MODULES = ("QtQml", "QtQml.Models", "QtQml.WorkerScript")
QT_PLUGINS = (
    "iconengines/*",
    *(f"imageformats/q{name}.dll" for name in ("gif", "ico", "jpeg", "svg", "tiff", "webp")),
    "multimedia/*",
    "platforms/qoffscreen.dll",
    "platforms/qwindows.dll",
)
# Only the newest copy, beside python.exe, may stay: a library crashes if another has loaded an older one first.
CPP_RUNTIME = ("concrt140.dll", "msvcp140*.dll", "vc*140*.dll")


def trim(program: Path) -> None:
    packages = program / "Lib" / "site-packages"
    _remove(_matching(program, UNUSED))
    # Python's extensions find their libraries beside them, without conda's additions to PATH.
    _remove(_matching(program / "Library" / "bin", ("api-ms-*", "ucrtbase.dll", "zlib.dll", *CPP_RUNTIME)))
    extensions = binaries(program / "DLLs")
    for library in with_dependencies(extensions, program / "Library" / "bin") - set(extensions):
        library.rename(program / "DLLs" / library.name)
    _remove(set(program.iterdir()) - _matching(program, KEPT_AT_TOP))
    _remove(
        _matching(packages / "PySide6", CPP_RUNTIME)
        | _matching(packages / "shiboken6", (*CPP_RUNTIME, "include", "lib"))
    )
    _trim_qt(packages)
    sdl = packages / "sdl2dll" / "dll"
    _remove(set(sdl.iterdir()) - {sdl / "SDL2.dll"})
    # NSIS would install an empty folder, and the uninstaller knows only of those with files.
    for folder in sorted(program.glob("**/"), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()


def _trim_qt(packages: Path) -> None:
    """Keeps the modules that our source imports, the plugins that we name, and the libraries that those need."""
    qt = packages / "PySide6"
    modules = _imported(packages, "*.py", r"PySide6(?:\.| import )(Qt\w+)") | set(INDIRECT_QT_MODULES)
    qml_modules = _imported(packages, "*.qml", r"(?m)^import (Qt[\w.]+)") | set(INDIRECT_QML_MODULES)
    kept = _matching(qt, ("*.py", "support/*.py")) | _matching(qt / "plugins", QT_PLUGINS)
    kept |= {qt / f"{module}.pyd" for module in modules}
    for module in qml_modules:
        folder = qt / "qml" / module.replace(".", "/")
        kept |= {folder / "qmldir", *folder.glob("*.dll"), *folder.glob("*.qml")}
    kept |= with_dependencies(kept & set(binaries(qt)), qt)
    _remove(path for path in list(qt.rglob("*")) if path.is_file() and path not in kept)


def _imported(packages: Path, files: str, pattern: str) -> set[str]:
    sources = (path for name in OUR_PACKAGES for path in (packages / name).rglob(files))
    return {name for path in sources for name in re.findall(pattern, path.read_text(encoding="utf-8"))}


def _matching(folder: Path, patterns: Iterable[str]) -> set[Path]:
    return {path for pattern in patterns for path in folder.glob(pattern)}


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
