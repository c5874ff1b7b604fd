from pathlib import PureWindowsPath

import pytest

from installer import libraries
from installer.build import removal_commands
from installer.command_path import changed_path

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
