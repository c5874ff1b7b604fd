"""Puts the installed program together, and packs it with NSIS."""

import io
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from graphics.identity import APPLICATION_ID
from installer.fetch import PYTHON_SERIES, fetch, fetch_python, install_wheels
from installer.libraries import missing_imports
from installer.manual import write_manual
from installer.notices import gather_notices
from installer.pictures import write_icon, write_side_picture
from installer.trim import trim
from setup_environment import ROOT, require_programs

HERE = Path(__file__).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PROGRAM_FOLDER = "showctl-program"
"""All but the uninstaller goes in here, so that nothing is overwritten in a folder that holds other things."""
DEBIAN_PACKAGES = {"makensis": "nsis", "x86_64-w64-mingw32-objdump": "binutils-mingw-w64-x86-64", "git": "git"}
MAX_INSTALLER_BYTES = 200_000_000
MAX_WINDOWS_PATH = 259


def build(work: Path, output_folder: Path) -> Path:
    """Builds the installer, and leaves what it installs in `work / PROGRAM_FOLDER`."""
    require_programs(DEBIAN_PACKAGES)
    _assemble(work / PROGRAM_FOLDER, work)
    installer = pack(work / PROGRAM_FOLDER, PROJECT["version"], output_folder)
    if installer.stat().st_size >= MAX_INSTALLER_BYTES:
        sys.exit(f"{installer} is over {MAX_INSTALLER_BYTES / 1e6:.0f} MB.")
    return installer


def _assemble(program: Path, work: Path) -> None:
    fetch(program)
    install_wheels(program, "--no-deps", str(_build_wheel(work)))
    notices = gather_notices(program, work / "notices")
    trim(program)
    (program / "Licences.txt").write_text(notices, encoding="utf-8-sig", newline="\r\n")
    # With this file, Python ignores PYTHONHOME, PYTHONPATH and the packages of any other Python on the machine.
    (program / f"python{PYTHON_SERIES.replace('.', '')}._pth").write_text("DLLs\nLib\nLib\\site-packages\n")
    shutil.copy(HERE / "command_path.py", program)
    write_manual(program / "Manual")
    write_icon(program / "showctl.ico")
    _write_command(program / "Scripts" / "showctl.exe")
    if missing := missing_imports(program):
        sys.exit("These DLLs are neither bundled nor known to be a part of Windows:\n" + "\n".join(missing))
    fetch_python(work / "compiler")
    # Bytecode that is checked by a file's time would be out of date on a disk that rounds times.
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(work)]
    subprocess.run([work / "compiler/bin/python", "-I", "-m", "compileall", *options, program / "Lib"], check=True)


def _build_wheel(work: Path) -> Path:
    """Builds from a copy of the tracked files, since the wheel would take any file in a package's folder."""
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]:
        (work / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, work / "source" / name)
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "./source"], cwd=work, check=True)
    (wheel,) = work.glob("showctl-*.whl")
    return wheel


def _write_command(path: Path) -> None:
    """Writes the kind of program that pip makes for a command, but which finds Python from its own folder."""
    module, function = PROJECT["scripts"]["showctl"].split(":")
    with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
        archive.writestr("__main__.py", f"from {module} import {function}\n{function}()\n")
    launcher = (files("distlib") / "t64.exe").read_bytes()
    path.parent.mkdir()
    path.write_bytes(launcher + b'#!<launcher_dir>\\"..\\python.exe"\r\n' + script.getvalue())


def pack(program: Path, version: str, output_folder: Path, compress: bool = True) -> Path:
    work, installer = program.parent, output_folder.resolve() / f"showctl-{version}-setup.exe"
    names = [PureWindowsPath(path.relative_to(work)) for path in sorted(program.rglob("*")) if path.is_file()]
    (work / "remove.nsh").write_text(removal_commands(names), encoding="utf-8-sig")
    write_side_picture(work / "side.bmp")
    settings = {
        "APPLICATION_ID": APPLICATION_ID,
        "COMPRESS": "auto" if compress else "off",
        "INSTALLED_KILOBYTES": _installed_bytes(program) // 1024,
        "MAX_FOLDER_CHARACTERS": MAX_WINDOWS_PATH - 1 - max(len(str(name)) for name in names),
        "OUTPUT": installer,
        "PROGRAM_FOLDER": PROGRAM_FOLDER,
        "VERSION": version,
        "WORK": work.resolve(),
    }
    installer.parent.mkdir(parents=True, exist_ok=True)
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, HERE / "showctl.nsi"], check=True)
    return installer


def removal_commands(names: list[PureWindowsPath]) -> str:
    """NSIS commands that delete these files and no others, and then those of their folders that are empty."""
    folders = sorted({folder for name in names for folder in name.parents[:-1]}, reverse=True)
    commands = [*(("Delete", name) for name in names), *(("RMDir", folder) for folder in folders)]
    return "".join('{} "$INSTDIR\\{}"\n'.format(command, str(name).replace("$", "$$")) for command, name in commands)


def describe(installer: Path, program: Path) -> str:
    megabytes, installed = installer.stat().st_size / 1e6, _installed_bytes(program) / 1e6
    return f"{installer} is {megabytes:.0f} MB, and installs {installed:.0f} MB."


def _installed_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
