"""Gathers the licence notices of everything that the installer bundles into one text file."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

INTRODUCTION = Path(__file__).with_name("notices.txt")
NOTICE_NAME = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
NOT_TEXT = (".docx", ".py", ".pyc", ".rtf")
UNBUNDLED_CONDA_PACKAGES = (
    "ca-certificates",
    "packaging",
    "pip",
    "setuptools",
    "tk",
    "tzdata",
    "ucrt",
    "vc",
    "vcomp14",
    "wheel",
)
# Some wheels leave out the notices of what is in them. Debian keeps each project's own in one file.
DEBIAN_NOTICES = {
    "FFmpeg, in PyAV and Qt": "libavcodec-dev",
    "x264, in PyAV": "libx264-dev",
    "x265, in PyAV": "libx265-dev",
    "dav1d, in PyAV": "libdav1d-dev",
    "LAME, in PyAV": "libmp3lame-dev",
    "libvpl, in PyAV": "libvpl-dev",
    "libvpx, in PyAV": "libvpx-dev",
    "libwebp, in PyAV and Qt": "libwebp-dev",
    "Opus, in PyAV": "libopus-dev",
    "SVT-AV1, in PyAV": "libsvtav1-dev",
    "GCC's runtime, in PyAV and pi-heif": "gcc-mingw-w64-base",
    "MinGW-w64's runtime, in PyAV and pi-heif": "mingw-w64-common",
    "Qt Base, and the code of others in it": "qt6-base-dev",
    "Qt Quick, and the code of others in it": "qt6-declarative-dev",
    "Qt Multimedia, and the code of others in it": "qt6-multimedia-dev",
    "PCRE2, in Qt": "libpcre2-dev",
    "double-conversion, in Qt": "libdouble-conversion-dev",
    "MD4C, in Qt": "libmd4c-dev",
    "pySerial": "python3-serial",
    "distlib, whose launcher is showctl.exe": "python3-distlib",
    "NSIS, which made the installer": "nsis-common",
}
VMAF_NOTICE = "Copyright (c) 2020 Netflix, Inc."
VMAF_LICENCE = "BSD-2-Clause-Patent"
PACKAGE_WITH_VMAF_LICENCE = "ipmctl"
"""Debian 12 has no libvmaf, so its licence's standard text comes from a package that shares it."""
COMMON_LICENCES = ("GPL-3", "GPL-2", "LGPL-3", "LGPL-2.1", "LGPL-2", "Apache-2.0", "MPL-2.0")

Section = tuple[str, str]


def gather_notices(program: Path, work: Path) -> str:
    """Reads an untrimmed `program`. `work` is a folder for downloads."""
    wheels = distributions(path=[str(program / "Lib" / "site-packages")])
    vmaf_terms = licence_text(VMAF_LICENCE, _debian_notice(PACKAGE_WITH_VMAF_LICENCE, work))
    sections = [
        *sorted(map(_wheel_section, wheels), key=lambda section: section[0].casefold()),
        *_conda_sections(program),
        *((title, _debian_notice(package, work)) for title, package in DEBIAN_NOTICES.items()),
        ("libvmaf, in PyAV", f"License: {VMAF_LICENCE}\n\n{VMAF_NOTICE}\n\n{vmaf_terms}"),
        *((name, _read([Path("/usr/share/common-licenses", name)])) for name in COMMON_LICENCES),
    ]
    rule = "=" * 100
    contents = "".join(f"  {title}\n" for title, _ in sections)
    texts = "".join(f"\n{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in sections)
    return f"{INTRODUCTION.read_text(encoding='utf-8')}\n{contents}{texts}"


def licence_text(name: str, debian_notice: str) -> str:
    """The terms of one licence in a Debian copyright file, without the holders or the other licences."""
    terms = re.search(rf"^License: {re.escape(name)}\n((?: .*\n)+)", debian_notice, re.MULTILINE)
    if not terms:
        sys.exit(f"Debian's notice no longer has the text of {name}. Take it from another package.")
    return re.sub(r"^ (?:\.$)?", "", terms[1], flags=re.MULTILINE)


def _wheel_section(wheel: Distribution) -> Section:
    fields = ("License-Expression", "License", "Author", "Author-email", "Home-page", "Project-URL")
    lines = [f"{field}: {value}" for field in fields for value in wheel.metadata.get_all(field, [])]
    files = [
        file for file in wheel.files or () if file.parts[0].endswith(".dist-info") and NOTICE_NAME.search(str(file))
    ]
    # We use Qt under the LGPL, so its commercial terms do not apply.
    notices = _read(Path(file.locate()) for file in files if "Qt-Commercial" not in file.name)
    return f"{wheel.name} {wheel.version}", "\n".join([*lines, "", notices])


def _conda_sections(program: Path) -> Iterable[Section]:
    for record in sorted((program / "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] not in UNBUNDLED_CONDA_PACKAGES:
            notices = _read(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            yield f"{package['name']} {package['version']}", f"License: {package['license']}\n\n{notices}"


def _debian_notice(package: str, work: Path) -> str:
    (folder := work / package).mkdir(parents=True)
    subprocess.run(["apt-get", "download", "-qq", "-o", "APT::Sandbox::User=root", package], cwd=folder, check=True)
    subprocess.run(["dpkg-deb", "--extract", *folder.glob("*.deb"), folder], check=True)
    return (folder / "usr/share/doc" / package / "copyright").read_text(encoding="utf-8")


def _read(files: Iterable[Path]) -> str:
    texts = (file for file in sorted(files) if file.is_file() and file.suffix.lower() not in NOT_TEXT)
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in texts)
