import re
from pathlib import PureWindowsPath

import pytest

from installer import libraries
from installer.build import removal_commands
from installer.command_path import changed_path
from installer.manual import write_manual
from installer.notices import licence_text

FOLDER = r"C:\Zoë's quiz\Scripts"


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin", r"C:\a;;C:\b;", ";".join([r"C:\some tool"] * 500)], ids=len)
def test_the_path_gets_our_folder_once_and_is_then_given_back_as_it_was(path):
    added = changed_path(changed_path(path, FOLDER.upper(), True), FOLDER, True)
    assert added.startswith(path) and added.endswith(FOLDER) and added.casefold().count("quiz") == 1
    assert changed_path(added, FOLDER, False) == path


def test_the_uninstaller_names_each_file_and_then_removes_inner_folders_first():
    assert removal_commands([PureWindowsPath("app/Lib/$1.py"), PureWindowsPath("app/python.exe")]).splitlines() == [
        r'Delete "$INSTDIR\app\Lib\$$1.py"',
        r'Delete "$INSTDIR\app\python.exe"',
        r'RMDir "$INSTDIR\app\Lib"',
        r'RMDir "$INSTDIR\app"',
    ]


def test_a_library_is_missing_unless_windows_has_it_or_would_find_it(tmp_path, monkeypatch):
    needs = {
        "vcruntime140.dll": "kernel32.dll api-ms-win-crt-heap-l1-1-0.dll",
        "Lib/site-packages/av/core.pyd": "vcruntime140.dll codec.dll qt6core.dll",
        "Lib/site-packages/av.libs/codec.dll": "",
        "Lib/site-packages/PySide6/Qt6Core.dll": "msvcp140.dll",
    }
    for name, names in needs.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(names)
    monkeypatch.setattr(libraries, "imports", lambda binary: set(binary.read_text().split()))
    assert sorted(line.split()[-1] for line in libraries.missing_imports(tmp_path)) == ["msvcp140.dll", "qt6core.dll"]


def test_one_licence_is_taken_whole_from_a_debian_notice_without_its_holders():
    notice = (
        "Files: *\nLicense: Ours and Theirs\n Both.\n\n"
        "Files: src/*\nCopyright: Somebody\nLicense: Ours\n 1. Use it,\n    freely.\n .\n No warranty.\n\n"
        "License: Theirs\n Pay.\n"
    )
    assert licence_text("Ours", notice) == "1. Use it,\n   freely.\n\nNo warranty.\n"
    with pytest.raises(SystemExit, match="the text of Mine"):
        licence_text("Mine", notice)


def test_every_link_of_the_installed_manual_leads_to_a_file_and_a_heading(tmp_path):
    write_manual(tmp_path)
    pages = {path.resolve(): path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html")}
    links = [(page, link) for page, text in pages.items() for link in re.findall(r'(?:href|src)="([^":]*)"', text)]

    def is_good(page, link):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        return target.is_file() and (not anchor or f'id="{anchor}"' in pages[target])

    assert len(links) > len(pages) > 20
    assert [(page.name, link) for page, link in links if not is_good(page, link)] == []
