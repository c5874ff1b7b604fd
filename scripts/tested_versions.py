"""Renews the list of tested versions, or checks that each has a wheel for every supported system and Python."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from typing import NamedTuple

from setup_environment import MIDI, MIN_MACOS, PYTHONS, ROOT, VERSIONS

UV = (sys.executable, "-m", "uv", "--quiet", "--no-config")
HEADING = "# The versions that the starters, CI and the installer use. tested_versions.py writes this file.\n"
MIN_GLIBC_MINOR = 34


class System(NamedTuple):
    name: str
    marker: str
    uv_platform: str
    pip_platforms: tuple[str, ...]


WINDOWS = System("Windows", "sys_platform == 'win32'", "x86_64-pc-windows-msvc", ("win_amd64",))
SYSTEMS = (
    WINDOWS,
    System(
        f"macOS {MIN_MACOS} on Apple silicon",
        "sys_platform == 'darwin' and platform_machine == 'arm64'",
        "aarch64-apple-darwin",
        (f"macosx_{MIN_MACOS}_0_arm64",),
    ),
    System(
        f"macOS {MIN_MACOS} on Intel",
        "sys_platform == 'darwin' and platform_machine == 'x86_64'",
        "x86_64-apple-darwin",
        (f"macosx_{MIN_MACOS}_0_x86_64",),
    ),
    System(
        "Linux",
        "sys_platform == 'linux' and platform_machine == 'x86_64'",
        f"x86_64-manylinux_2_{MIN_GLIBC_MINOR}",
        ("manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(5, MIN_GLIBC_MINOR + 1))),
    ),
)


def wheel_options(system: System, python: str) -> list[str]:
    """The options that make uv choose wheels for another system."""
    return ["--python-platform", system.uv_platform, "--python-version", python, "--only-binary", ":all:"]


def resolve(system: System, python: str, *options: str) -> list[str]:
    """Gives a `name==version` for everything that the project and its tools need on a system."""
    command = [*UV, "pip", "compile", "--no-header", "--no-annotate", *wheel_options(system, python), *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{MIN_MACOS}.0"}
    command += ["--extra", "dev", "pyproject.toml", "-"]
    return subprocess.check_output(command, input=MIDI, cwd=ROOT, env=environment, text=True).split()


def list_lines(pins: dict[System, list[str]]) -> list[str]:
    """Merges each system's pins. Only a package whose version differs between systems has markers."""
    packages: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for system, its_pins in pins.items():
        for pin in its_pins:
            packages[pin.partition("==")[0]][pin].append(f"({system.marker})")
    return [
        pin if len(versions) == 1 else f"{pin} ; {' or '.join(markers)}"
        for _, versions in sorted(packages.items())
        for pin, markers in versions.items()
    ]


def renew(upgrade: bool) -> None:
    kept = [] if upgrade else ["--constraint", str(VERSIONS)]
    pins = {system: resolve(system, PYTHONS[0], *kept) for system in SYSTEMS}
    VERSIONS.write_text(HEADING + "".join(f"{line}\n" for line in list_lines(pins)), encoding="utf-8", newline="\n")


def check() -> None:
    listed = {line.partition(" ;")[0] for line in VERSIONS.read_text(encoding="utf-8").splitlines()}
    with tempfile.TemporaryDirectory() as folder:
        for system in SYSTEMS:
            for python in PYTHONS:
                # pip would read markers as this machine does, so uv says which packages the other system needs.
                pins = resolve(system, python, "--constraint", str(VERSIONS))
                if unlisted := sorted(set(pins) - listed):
                    sys.exit(f"{system.name}, Python {python}: {VERSIONS.name} lacks {', '.join(unlisted)}.")
                command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"]
                command += [f"--platform={platform}" for platform in system.pip_platforms]
                if subprocess.call([*command, "--python-version", python, "--dest", folder, *pins]):
                    sys.exit(f"{system.name}, Python {python}: a wheel is missing.")
                print(f"{system.name}, Python {python}: all {len(pins)} wheels were downloaded.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = "`add` lists new dependencies and keeps the rest. `renew` takes the newest wheel of everything."
    parser.add_argument("action", choices=("add", "renew", "check"), help=actions)
    action = parser.parse_args().action
    if action == "check":
        check()
    else:
        renew(upgrade=action == "renew")


if __name__ == "__main__":
    main()
