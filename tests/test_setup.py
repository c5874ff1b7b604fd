import os
import re
import subprocess
import sys
import tomllib
from itertools import chain
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import setup_environment
from setup_environment import PYTHONS, ROOT, VERSIONS
from tests.support import need


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has Qt's libraries to install")
def test_a_missing_system_library_is_named_with_its_package(tmp_path, monkeypatch):
    need("gcc")
    qt = tmp_path / "lib" / "python3" / "site-packages" / "PySide6" / "Qt" / "lib"
    qt.mkdir(parents=True)
    build = ["gcc", "-shared", "-x", "c", "/dev/null", "-x", "none", "-Wl,--no-as-needed", "-o"]
    subprocess.run([*build, "absent.so", "-Wl,-soname,libxcb-absent.so.7"], cwd=tmp_path, check=True)
    subprocess.run([*build, qt / "libQt6Widgets.so.6", "absent.so"], cwd=tmp_path, check=True)
    monkeypatch.setattr(setup_environment, "VENV", tmp_path)
    advice = setup_environment.missing_libraries(windows=True)
    assert "libxcb-absent.so.7" in advice and advice.endswith("sudo apt install libxcb-absent7")


def test_every_dependency_has_a_tested_version_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = VERSIONS.read_text(encoding="utf-8").splitlines()[1:]
    assert all(re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+)?", line) for line in lines)
    pins = [Requirement(line) for line in lines]
    for wanted in map(Requirement, chain(project["dependencies"], *project["optional-dependencies"].values())):
        versions = [next(iter(pin.specifier)).version for pin in pins if pin.name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted.name} is not listed. Run: python scripts/tested_versions.py add"
        assert all(version in wanted.specifier for version in versions), wanted


@pytest.mark.parametrize(
    ("system", "kernel", "python", "build", "said"),
    [
        ("darwin", "22.1.0", (3, 11), "macosx-11.0-arm64", ""),
        ("darwin", "21.6.0", (3, 12), "macosx-11.0-arm64", "needs macOS 13"),
        ("darwin", "23.0.0", (3, 9), "macosx-10.9-universal2", "needs Python 3.11 to 3.14"),
        ("linux", "6.1.0", (3, 15), "linux-x86_64", "needs Python 3.11 to 3.14"),
        ("win32", "11", (3, 14), "win-amd64", ""),
        ("win32", "11", (3, 14), "win-arm64", "Intel and AMD"),
    ],
)
def test_a_python_without_wheels_is_refused_with_the_remedy(monkeypatch, system, kernel, python, build, said):
    monkeypatch.setattr(setup_environment, "sys", SimpleNamespace(platform=system, version_info=python))
    monkeypatch.setattr("platform.release", lambda: kernel)
    monkeypatch.setattr("sysconfig.get_platform", lambda: build)
    reason = setup_environment.unsuitable()
    assert said in reason and bool(reason) == bool(said)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("macos", "pythons", "status", "said"),
    [
        ("12.7.6", ["python3.12"], 1, "needs macOS 13 or later, and this is 12.7.6"),
        ("13.0", [], 1, "Install Python 3.14"),
        ("26.1", ["python3", "python3.15"], 1, "Install Python 3.14"),
        *[("15.2", ["python3", f"python{each}"], 0, f"python{each} scripts/launch.py") for each in PYTHONS],
    ],
)
def test_the_macos_starter_finds_a_supported_python_or_says_what_to_do(tmp_path, macos, pythons, status, said):
    programs = {"sw_vers": f"echo {macos}", "dirname": 'echo "${1%/*}"'} | {
        name: f'echo {name} "$@"' for name in pythons
    }
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    # Without the folders that it adds, where this machine may have a Python of its own.
    script = re.sub(r"(?m)^PATH=.*", "", (ROOT / "scripts" / "start-macos.command").read_text())
    command = ["/bin/sh", "-c", script, ROOT / "scripts" / "starter"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, input="\n", capture_output=True, text=True)
    assert done.returncode == status and said in done.stdout and "python3 " not in done.stdout
